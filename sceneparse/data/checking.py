"""Reads every file of a dataset, to find all that is wrong with it at once."""

import hashlib
import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.data.images import read_photo
from sceneparse.errors import UserError
from sceneparse.terminal import tracked
from sceneparse.threads import cores, map_ahead


@dataclass(frozen=True)
class Census:
    sizes: Counter[tuple[int, ...]]
    pixels: dict[str, NDArray[np.int64]]  # by split, then by label, up to UNLABELLED
    photos: NDArray[np.int64]  # how many show each label
    digest: str  # of the pixels of the training and validation images, in order
    problems: list[UserError]


def check(dataset: Dataset) -> Census:
    sizes: Counter[tuple[int, ...]] = Counter()
    pixels = {split: np.zeros(UNLABELLED + 1, np.int64) for split in dataset.splits}
    photos, digest, problems = np.zeros(UNLABELLED + 1, np.int64), hashlib.sha256(), list(dataset.problems)
    for split, samples in dataset.splits.items():
        for found in tracked(map_ahead(_read, samples, cores()), len(samples), f"Checking {split} images"):
            if isinstance(found, list):
                problems += found
                continue
            size, areas, checksum = found
            sizes[size] += 1
            pixels[split] += areas
            photos += areas > 0
            digest.update(f"{split} {checksum}".encode() * (split != "test"))
    if sizes and not problems and len(dataset.classes) < 2:
        problem = "its masks have fewer than two classes. Label what is around the objects too."
        problems.append(UserError(problem, dataset.folder))
    return Census(sizes, pixels, photos, digest.hexdigest(), problems)


def _read(sample: Sample) -> tuple[tuple[int, ...], NDArray[np.int64], int] | list[UserError]:
    try:
        photo, labels = sample.read()
    except UserError as first:
        problems = {str(first): first}
        for read, path in ((read_photo, sample.photo), (sample.read_mask, sample.mask)):
            try:
                read(path)
            except UserError as error:
                problems[str(error)] = error
        return list(problems.values())
    checksum = zlib.crc32(labels.tobytes(), zlib.crc32(photo.data))
    return labels.shape, np.bincount(labels.ravel(), minlength=UNLABELLED + 1), checksum
