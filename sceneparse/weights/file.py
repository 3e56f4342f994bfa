"""A safetensors file that describes itself. docs/training.md gives the format."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from sceneparse.classes import Classes
from sceneparse.errors import UserError
from sceneparse.files import replacing
from sceneparse.weights.caffemodel import read_caffemodel

FORMAT_VERSION = 1
_PLAIN_FIELDS = ("spec", "variables", "iteration", "data")


@dataclass
class Weights:
    blobs: dict[str, list[NDArray[Any]]]  # by layer name: the parameters in Caffe's order, then buffers
    spec: str  # empty for a .caffemodel
    classes: Classes
    variables: dict[str, str] = field(default_factory=dict)
    iteration: int = 0
    data: dict[str, Any] = field(default_factory=dict)  # the dataset's choices
    path: Path | None = None

    def write(self, path: Path) -> None:
        tensors = {
            f"{layer}.{index}": blob
            for layer, blobs in self.blobs.items()
            for index, blob in enumerate(blobs)
        }
        description = {"format_version": FORMAT_VERSION, "classes": asdict(self.classes)}
        description.update({name: getattr(self, name) for name in _PLAIN_FIELDS})
        with replacing(path, durably=True) as temporary:
            temporary.write_bytes(save(tensors, {"sceneparse": json.dumps(description)}))

    @classmethod
    def read(cls, path: Path) -> Weights:
        if path.suffix.lower() != ".safetensors":
            return cls(read_caffemodel(path), "", Classes.numbered(0), path=path)
        blobs: dict[str, list[NDArray[Any]]] = {}
        try:
            with safe_open(path, framework="numpy") as stored:
                description = json.loads((stored.metadata() or {}).get("sceneparse", "null"))
                if description is None:
                    raise UserError("sceneparse did not write these weights. Give a run folder's.", path)
                if description["format_version"] > FORMAT_VERSION:
                    raise UserError("these weights are in a newer format. Upgrade sceneparse.", path)
                for key in sorted(stored.keys(), key=lambda key: int(key.rpartition(".")[2])):
                    blobs.setdefault(key.rpartition(".")[0], []).append(stored.get_tensor(key))
        except SafetensorError as error:
            raise UserError(f"this is not a whole safetensors file ({error}). Copy it again.", path) from None
        classes = Classes.from_json(description["classes"])
        fields = {name: value for name, value in description.items() if name in _PLAIN_FIELDS}
        return cls(blobs, classes=classes, path=path, **fields)
