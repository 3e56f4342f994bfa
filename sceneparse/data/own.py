"""A user's own photos and masks as a dataset."""

import hashlib
from pathlib import Path

from sceneparse.data import class_file
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.data.mask_survey import mask_reader
from sceneparse.data.own_layouts import children, find_entries
from sceneparse.errors import UserError

_DRAWN = ("val", "test", *["train"] * 8)


def read_own(folder: Path) -> Dataset:
    problems: list[UserError] = []
    entries = find_entries(folder, problems)
    if not (entries or problems):
        layouts = "images/ beside labels/, masks/ or annotations/; train.txt; or Pascal VOC's JPEGImages/"
        raise UserError(f"it holds no dataset. Give the folder that has {layouts}.", folder)
    listed = children(folder).get(class_file.NAME)
    reader = mask_reader(
        [entry.pair[1] for entry in entries], class_file.read_classes(listed) if listed else None
    )
    given = {entry.split for entry in entries}
    splits: dict[str, list[Sample]] = {"train": [], "val": [], "test": []}
    for entry in entries:
        split = entry.split or "train"
        if split == "train" and (drawn := _drawn_split(entry.name)) not in given:
            split = drawn
        splits[split].append(Sample(entry.name, *entry.pair, reader))
    return Dataset(folder, reader.classes, splits, problems=problems)


def _drawn_split(name: str) -> str:
    """By its own name alone, so that adding photos moves no other."""
    digest = hashlib.sha256(name.encode(errors="surrogateescape")).digest()
    return _DRAWN[int.from_bytes(digest) % len(_DRAWN)]
