"""What every reader gives: classes, and labelled photos in splits."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.images import read_photo
from sceneparse.data.segment_files import find_segments
from sceneparse.errors import UserError, shape_text

_MOST_FOR_VALIDATION = 200


@dataclass(frozen=True)
class Sample:
    name: str
    photo: Path
    mask: Path
    read_mask: Callable[[Path], NDArray[np.uint8]]  # to class indices, or UNLABELLED
    segments: Path | None = None  # the user's own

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
    #: Which `labels` and `fold` these are. A model remembers them, so that it is tested on the same.
    choices: dict[str, Any] = field(default_factory=dict)
    #: What was found wrong while listing the files. Reading them may show more.
    problems: Sequence[UserError] = ()

    def __post_init__(self) -> None:
        if len(self.classes) > UNLABELLED:
            raise UserError(
                f"it has {len(self.classes)} classes. Merge some: the limit is {UNLABELLED}.", self.folder
            )

    def split(self, name: str) -> list[Sample]:
        if not self.splits[name]:
            raise UserError(f"it has no {name} images. Add some, or choose another split.", self.folder)
        return self.splits[name]

    def with_segments(self, folder: Path, *splits: str) -> Dataset:
        found = {
            split: [replace(each, segments=find_segments(folder, each.name)) for each in self.splits[split]]
            for split in splits
        }
        return replace(self, splits={**self.splits, **found})


def shuffled(samples: Sequence[Sample], seed: int) -> list[Sample]:
    """By a hash of the names, so that the order is the same everywhere."""
    return sorted(samples, key=lambda sample: hashlib.sha256(f"{seed}:{sample.name}".encode()).digest())


def hold_out_validation(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """Training and validation images: a tenth, and at most 200, go to validation.

    The solver's seed plays no part, so a net never validates on images that the net it started from
    has trained on.
    """
    count = min(_MOST_FOR_VALIDATION, (len(samples) + 8) // 10)
    held = {sample.name for sample in shuffled(samples, seed=0)[:count]}
    return [s for s in samples if s.name not in held], [s for s in samples if s.name in held]
