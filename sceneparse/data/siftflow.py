"""SIFT Flow and Barcelona as distributed: Images/, a folder of MATLAB labels, and TestSet1.txt."""

import zlib
from collections.abc import Container
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat
from scipy.io.matlab import MatReadError

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.dataset import Dataset, Sample, hold_out_validation
from sceneparse.data.pairing import composed, paired
from sceneparse.errors import Place, UserError, first_line
from sceneparse.spec.text import read_text

IMAGES, LABELS, TEST_LIST = "Images", "SemanticLabels", "TestSet1.txt"
_LABEL_FOLDERS = {"semantic": (LABELS, "LabelsSemantic"), "geometric": ("GeoLabels", "LabelsGeo")}


def is_siftflow(folder: Path) -> bool:
    return any((folder / name).exists() for name in (TEST_LIST, *chain(*_LABEL_FOLDERS.values())))


def read_siftflow(folder: Path, labels: str = "semantic") -> Dataset:
    spellings = _LABEL_FOLDERS[labels]
    masks = next((name for name in spellings if (folder / name).is_dir()), spellings[0])
    for part in (IMAGES, masks, TEST_LIST):
        if not (folder / part).exists():
            layout = f"{IMAGES}/, {masks}/ and {TEST_LIST}"
            raise UserError(f"it has no {part}. Give the folder that holds SIFT Flow's {layout}.", folder)
    problems: list[UserError] = []
    photos = paired(folder / IMAGES, folder / masks, ".mat", problems)
    stored = _variable(min(mask for _, mask in photos.values()), "names", simplify=True)
    names = [str(name).strip() for name in np.atleast_1d(stored)]
    read_mask = partial(_read_mask, class_count=len(names))
    samples = [Sample(name, photo, mask, read_mask) for name, (photo, mask) in photos.items()]
    tested = _test_names(folder / TEST_LIST, photos, problems)
    train, val = hold_out_validation([sample for sample in samples if sample.name not in tested])
    test = [sample for sample in samples if sample.name in tested]
    return Dataset(
        folder, Classes.named(names), {"train": train, "val": val, "test": test}, {"labels": labels}, problems
    )


def _test_names(path: Path, photos: Container[str], problems: list[UserError]) -> set[str]:
    names = set()
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if entry := line.strip():
            listed = PurePosixPath(entry.replace("\\", "/"))
            if (name := composed(str(listed.parent / listed.stem))) not in photos:
                problem = f'"{entry}" is not under {IMAGES}/, with labels. Correct this line.'
                problems.append(UserError(problem, Place(str(path), number)))
            names.add(name)
    if not names:  # The test images would be trained on.
        raise UserError("it lists no test images. Copy it again.", path)
    return names


def _variable(path: Path, name: str, simplify: bool = False) -> Any:
    try:
        return loadmat(path, variable_names=[name], simplify_cells=simplify)[name]
    except KeyError:
        raise UserError(f'it holds no "{name}". Label files hold "S" and "names".', path) from None
    except (
        MatReadError,
        NotImplementedError,
        OSError,
        TypeError,
        ValueError,
        IndexError,
        zlib.error,
    ) as error:
        raise UserError(
            f"this is not a readable MATLAB file ({first_line(error)}). Copy it again.", path
        ) from None


def _read_mask(path: Path, class_count: int) -> NDArray[np.uint8]:
    stored = _variable(path, "S")
    for value in (stored.min(), stored.max()):
        if not 0 <= value <= class_count:
            problem = f"it holds the label {value}, and there are {class_count} classes."
            raise UserError(f"{problem} Use 1 to {class_count}, and 0 for unlabelled.", path)
    return np.ascontiguousarray(np.where(stored == 0, UNLABELLED, stored - 1), dtype=np.uint8)
