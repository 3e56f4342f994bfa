"""A photo to its labels."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sceneparse.errors import UserError, shape_text
from sceneparse.inference.metadata import Metadata
from sceneparse.inference.session import device_of, open_session

#: Memory grows with the pixels, so a larger photo is labelled at this many and its labels enlarged.
MAX_PIXELS = 2048 * 2048


class Predictor:
    """Call it with uint8 RGB (H, W, 3) for class indices (H, W). Threads may share one."""

    def __init__(self, model: str | Path, device: str = "auto", threads: int | None = None) -> None:
        self.path = Path(model)
        self._session = open_session(self.path, device, threads)
        metadata = Metadata.read(self._session.get_modelmeta().custom_metadata_map, self.path)
        if metadata.classes is None:
            problem = 'its spec has "Input" layers, so it takes blobs and not photos.'
            raise UserError(f"{problem} Run it with ONNX Runtime itself.", self.path)
        self.classes, self.segmenter = metadata.classes, metadata.segmenter
        self.device = device_of(self._session)

    def __call__(self, rgb: NDArray[np.uint8]) -> NDArray[np.int32]:
        return self._run("labels", rgb)

    def probabilities(self, rgb: NDArray[np.uint8]) -> NDArray[np.float32]:
        """(classes, H, W)."""
        if "probabilities" not in [output.name for output in self._session.get_outputs()]:
            raise UserError("it gives only labels. Export it again with --probabilities.", self.path)
        return self._run("probabilities", rgb)

    def _run(self, output: str, rgb: NDArray[np.uint8]) -> NDArray[Any]:
        rgb = np.asarray(rgb)
        if rgb.dtype != np.uint8 or rgb.ndim != 3 or rgb.shape[2] != 3 or not rgb.size:
            raise UserError(
                f"a photo must be uint8 RGB of H×W×3, not {rgb.dtype} of {shape_text(rgb.shape)}."
            )
        height, width = rgb.shape[:2]
        scale = math.sqrt(MAX_PIXELS / (height * width))
        if scale < 1:
            rgb = np.asarray(
                Image.fromarray(rgb).resize((max(int(width * scale), 1), max(int(height * scale), 1)))
            )
        inputs = {"image": np.ascontiguousarray(rgb)[None]}
        if self.segmenter:
            inputs["segments"] = self.segmenter(rgb)[None]  # type: ignore[assignment]
        result = self._session.run([output], inputs)[0][0]
        if scale < 1:
            for axis, size in ((-2, height), (-1, width)):
                result = result.take(((np.arange(size) + 0.5) * result.shape[axis] / size).astype(int), axis)
        return result
