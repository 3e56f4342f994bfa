"""Stanford Background as distributed: images/ and labels/."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.dataset import Dataset, Sample, hold_out_validation, shuffled
from sceneparse.data.pairing import paired
from sceneparse.errors import UserError, first_line

FOLDS = 5

_KINDS = {
    "semantic": (
        ".regions.txt",
        ("sky", "tree", "road", "grass", "water", "building", "mountain", "foreground"),
    ),
    "geometric": (".surfaces.txt", ("sky", "horizontal", "vertical")),
}


def is_stanford(folder: Path) -> bool:
    return any(any(folder.glob(f"labels/*{ending}")) for ending, _ in _KINDS.values())


def read_stanford(folder: Path, labels: str = "semantic", fold: int = 1) -> Dataset:
    """There is no official split, so each fold tests on a seeded fifth."""
    ending, names = _KINDS[labels]
    read_mask = partial(_read_mask, class_count=len(names))
    problems: list[UserError] = []
    pairs = paired(folder / "images", folder / "labels", ending, problems)
    samples = [Sample(name, photo, mask, read_mask) for name, (photo, mask) in pairs.items()]
    tested = {sample.name for sample in shuffled(samples, seed=1)[fold - 1 :: FOLDS]}
    train, val = hold_out_validation([sample for sample in samples if sample.name not in tested])
    splits = {"train": train, "val": val, "test": [sample for sample in samples if sample.name in tested]}
    return Dataset(folder, Classes.named(names), splits, {"labels": labels, "fold": fold}, problems)


def _read_mask(path: Path, class_count: int) -> NDArray[np.uint8]:
    if not path.stat().st_size:
        raise UserError("this file is empty. Copy it again.", path)
    try:
        stored = np.loadtxt(path, np.int32, ndmin=2, encoding="utf-8-sig")
        largest = stored.max()
    except ValueError as error:
        problem = f"this is not a UTF-8 table of whole numbers ({first_line(error).partition(';')[0]})."
        raise UserError(f"{problem} Copy it again.", path) from None
    if largest >= class_count:
        problem = f"it holds the label {largest}, and there are {class_count} classes."
        raise UserError(f"{problem} Use 0 to {class_count - 1}, and -1 for unlabelled.", path)
    return np.where(stored < 0, UNLABELLED, stored).astype(np.uint8)
