"""What an ONNX file says about itself. docs/export.md gives the format."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sceneparse.classes import Classes
from sceneparse.data.sizes import MOST_WORKING_PIXELS
from sceneparse.errors import UserError
from sceneparse.labeling.labeling import Labeling
from sceneparse.regions.segmenter import Segmenter

FORMAT_VERSION = 1
_KEY = "sceneparse"


@dataclass(frozen=True)
class Metadata:
    classes: Classes | None = None  # None for a spec with Input layers, which gives blobs and no labels
    segmenter: Segmenter | None = None
    labeling: Labeling | None = None
    data: dict[str, Any] = field(default_factory=dict)  # the choices of the dataset that it was trained on
    most_pixels: int = MOST_WORKING_PIXELS

    def properties(self) -> dict[str, str]:
        return {_KEY: json.dumps({"format_version": FORMAT_VERSION, **asdict(self)})}

    @classmethod
    def read(cls, properties: Mapping[str, str], path: Path) -> Metadata:
        if _KEY not in properties:
            raise UserError("sceneparse did not export this file. Give one from `sceneparse export`.", path)
        stored = json.loads(properties[_KEY])
        if stored["format_version"] > FORMAT_VERSION:
            raise UserError("this export is in a newer format. Upgrade sceneparse.", path)
        return cls(
            stored["classes"] and Classes.from_json(stored["classes"]),
            stored["segmenter"] and Segmenter(**stored["segmenter"]),
            stored["labeling"] and Labeling(**stored["labeling"]),
            stored["data"],
            stored["most_pixels"],
        )
