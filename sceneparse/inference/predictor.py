"""A photo to its labels."""

import threading
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sceneparse.data.sizes import resampled, shrunk_size
from sceneparse.errors import PHOTO_OPTIONS, UserError, shape_text
from sceneparse.inference.metadata import Metadata
from sceneparse.inference.session import device_of, open_session
from sceneparse.regions.ranges import Regions


class Predictor:
    """Call it with uint8 RGB (H, W, 3) for labels (H, W). Threads may share one.

    A label is a class's index or, after training on a user's own masks, its value in those.
    `segments`, (H, W) ids, take the place of the spec's segmenter.
    """

    def __init__(self, model: str | Path, device: str = "auto", threads: int | None = None) -> None:
        self.path = Path(model)
        self._session = open_session(self.path, device, threads)
        metadata = Metadata.read(self._session.get_modelmeta().custom_metadata_map, self.path)
        if metadata.classes is None:
            problem = 'its spec has "Input" layers, so it takes blobs and not photos.'
            raise UserError(
                f"{problem} Export it again with, say, {PHOTO_OPTIONS}.",
                self.path,
            )
        self.classes, self.segmenter = metadata.classes, metadata.segmenter
        self.labeling, self.trained_on = metadata.labeling, metadata.data
        self.most_pixels, self._one_at_a_time = metadata.most_pixels, threading.Lock()
        self.device = device_of(self._session)
        self._inputs = {each.name for each in self._session.get_inputs()}

    def __call__(self, rgb: NDArray[np.uint8], segments: NDArray[Any] | None = None) -> NDArray[np.int32]:
        small, regions = self._prepared(rgb, segments)
        if self.labeling and regions:
            probabilities = self._run("probabilities", small, regions)
            labels = self.classes.to_labels(self.labeling(probabilities, small, regions))
        else:
            labels = self._run("labels", small, regions)
        return resampled(labels, np.shape(rgb)[:2])

    def probabilities(
        self, rgb: NDArray[np.uint8], segments: NDArray[Any] | None = None
    ) -> NDArray[np.float32]:
        """(classes, H, W). Those of a CRF's net are from before the CRF."""
        if "probabilities" not in [output.name for output in self._session.get_outputs()]:
            raise UserError("it gives only labels. Export it again with --probabilities.", self.path)
        small, regions = self._prepared(rgb, segments)
        found = self._run("probabilities", small, regions)
        if self.labeling and regions:
            found = self.labeling.of_pixels(found, regions)
        return resampled(found, np.shape(rgb)[:2])

    def check_segments(self, given: bool) -> None:
        """Raises unless the net can run with, or without, the user's own segments."""
        if given and (not self.segmenter or self.segmenter.gives_tree):
            kind = "a tree of segments" if self.segmenter else "no segments"
            raise UserError(f"this net uses {kind}, so it cannot take yours. Leave them out.", self.path)
        if not given and self.segmenter and self.segmenter.reads_files:
            raise UserError("this net's segments are the user's own. Pass them, as --segments.", self.path)

    def _prepared(
        self, rgb: NDArray[np.uint8], segments: NDArray[Any] | None
    ) -> tuple[NDArray[np.uint8], Regions | None]:
        rgb = np.asarray(rgb)
        if rgb.dtype != np.uint8 or rgb.ndim != 3 or rgb.shape[2] != 3 or not rgb.size:
            raise UserError(
                f"a photo must be uint8 RGB of H×W×3, not {rgb.dtype} of {shape_text(rgb.shape)}."
            )
        self.check_segments(segments is not None)
        if segments is not None and np.shape(segments) != rgb.shape[:2]:
            raise UserError(f"segments must be the photo's H×W, not {shape_text(np.shape(segments))}.")
        if (size := shrunk_size(rgb.shape[:2], self.most_pixels)) != rgb.shape[:2]:
            rgb = np.asarray(Image.fromarray(rgb).resize(size[::-1], Image.Resampling.BILINEAR))
        if segments is not None:
            return rgb, Regions(
                np.unique(resampled(np.asarray(segments), rgb.shape[:2]), return_inverse=True)[1]
            )
        return rgb, self.segmenter(rgb) if self.segmenter else None

    def _run(self, output: str, rgb: NDArray[np.uint8], regions: Regions | None) -> NDArray[Any]:
        inputs = {"image": np.ascontiguousarray(rgb)[None]}
        if self.segmenter and regions:
            segments, *tables = self.segmenter.blobs([regions])
            inputs.update(zip(self.segmenter.blob_names(), [segments[:, 0], *tables], strict=True))
        # Large photos take turns, so that many threads need no more memory than one.
        with self._one_at_a_time if 4 * rgb[..., 0].size > self.most_pixels else nullcontext():
            return self._session.run([output], {name: inputs[name] for name in self._inputs})[0][0]
