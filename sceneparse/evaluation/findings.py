"""What a report shows of one run."""

from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray
from PIL import Image

from sceneparse.evaluation.scores import Confusion


@dataclass(frozen=True)
class Example:
    """One image, in miniature."""

    accuracy: float
    photo: Image.Image
    truth: Image.Image
    segments: Image.Image | None
    prediction: Image.Image


@dataclass
class Findings:
    name: str
    records: list[dict[str, Any]]  # of metrics.jsonl
    iteration: int  # of the weights
    filters: dict[str, NDArray[Any]]  # each Deconvolution's weight
    split: str = ""
    confusion: Confusion | None = None  # None for a net with no images
    examples: dict[str, Example] = field(default_factory=dict)
    mapped: str = ""  # the example that the maps are of
    maps: list[Image.Image] = field(default_factory=list)  # each class's probability
