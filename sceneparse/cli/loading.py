"""Any MODEL as a Predictor, by way of a cached export where it is not an ONNX file already."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sceneparse import __version__
from sceneparse.errors import PHOTO_OPTIONS, UserError
from sceneparse.files import cache_folder
from sceneparse.inference.predictor import Predictor
from sceneparse.spec.options import Options
from sceneparse.threads import cores

if TYPE_CHECKING:
    from sceneparse.data.dataset import Dataset
    from sceneparse.models import Model

log = logging.getLogger(__name__)


def open_predictor(
    model: str,
    weights: Path | None,
    options: Options,
    device: str,
    optimize: bool,
    photos: int | None,
    data: Callable[[], Dataset] | None = None,
) -> tuple[Predictor, int]:
    """A predictor, and how many photos to work on at once, out of so many."""
    path = Path(model)
    if path.suffix.lower() != ".onnx":
        from sceneparse.models import open_trained

        opened = open_trained(model, weights, options)
        reader = opened.spec.stand_in("test")
        if data and reader and not (reader.is_list or opened.spec.choices.own_reader or options.channels):
            opened = open_trained(model, weights, options, data())
            log.info("%s", reader.description())
        if not any(layer.message.type == "SceneData" for layer in opened.spec.layers("test")):
            problem = "the spec does not say how a photo becomes its input."
            raise UserError(
                f"{problem} Say so, as in {PHOTO_OPTIONS}. See docs/caffe.md.", opened.spec.place()
            )
        path = cached_export(opened, optimize)
    elif weights or options != Options() or not optimize:
        raise UserError("an ONNX file is complete as it is. Leave out the options that go with a spec.", path)
    # Segmenting uses one core, so whole photos in parallel keep the cores busiest.
    workers = min(photos or 8, cores(), 8)
    predictor = Predictor(path, device, threads=max(cores() // workers, 1))
    log.info("Running on %s.", "CUDA" if predictor.device == "cuda" else "the CPU")
    return predictor, workers


def cached_export(model: Model, optimize: bool = True) -> Path:
    files = [model.weights.path] if model.weights and model.weights.path else []
    files += model.spec.python_files()
    parts = [
        f"{__version__} {optimize} {model.weights and model.weights.classes}".encode(),
        model.spec.text.encode(),
        *(file.read_bytes() for file in files),
    ]
    key = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
    path = cache_folder("exports") / f"{key}.onnx"
    if not path.exists():
        log.info("Exporting to ONNX. Later commands will reuse the export.")
        from sceneparse.export.exporting import export

        export(model, path, optimize=optimize)
    return path
