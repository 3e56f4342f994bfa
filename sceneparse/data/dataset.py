"""What every reader gives: classes, and labelled photos in splits."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.images import read_photo
from sceneparse.errors import UserError, shape_text

SPLITS = ("train", "val", "test")
_MOST_FOR_VALIDATION = 200


@dataclass(frozen=True)
class Sample:
    name: str
    photo: Path
    mask: Path
    read_mask: Callable[[Path], NDArray[np.uint8]]  # to class indices, or UNLABELLED

    def read(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        image, labels = read_photo(self.photo), self.read_mask(self.mask)
        if labels.shape != image.shape[:2]:
            sizes = f"{shape_text(labels.shape)}, and its photo {shape_text(image.shape[:2])}"
            raise UserError(f"these labels are {sizes}. Make them the same size.", self.mask)
        return image, labels


@dataclass(frozen=True)
class Dataset:
    folder: Path
    classes: Classes
    splits: dict[str, list[Sample]]

    def __post_init__(self) -> None:
        if len(self.classes) > UNLABELLED:
            raise UserError(
                f"it has {len(self.classes)} classes. Merge some: the limit is {UNLABELLED}.", self.folder
            )

    def split(self, name: str) -> list[Sample]:
        if not self.splits[name]:
            raise UserError(f"it has no {name} images. Add some, or choose another split.", self.folder)
        return self.splits[name]


def hold_out_validation(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """Training and validation images: a tenth, and at most 200, go to validation.

    A seeded hash of the names decides, not the solver's seed, so a net never validates on images
    that the net it started from has trained on.
    """
    drawn = sorted(samples, key=lambda sample: hashlib.sha256(f"0:{sample.name}".encode()).digest())
    held = {sample.name for sample in drawn[: min(_MOST_FOR_VALIDATION, (len(samples) + 8) // 10)]}
    return [s for s in samples if s.name not in held], [s for s in samples if s.name in held]
