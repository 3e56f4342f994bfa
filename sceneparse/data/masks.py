"""Label images, and what their values stand for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes, Colour
from sceneparse.data.images import read_upright
from sceneparse.errors import UserError, some

MOST_VALUE = 2**16 - 1


@dataclass(frozen=True)
class Mask:
    kind: str  # "palette", "grey" or "colour"
    values: NDArray[np.integer]  # H×W; a colour is one number, as `packed` gives

    @classmethod
    def read(cls, path: Path) -> Mask:
        if path.suffix.lower() in (".jpg", ".jpeg", ".jfif"):
            raise UserError("JPEG blurs labels into wrong ones. Export the mask again as PNG.", path)
        image = read_upright(path)
        planes = np.atleast_3d(np.asarray(image) != 0 if image.mode == "1" else np.asarray(image))
        if planes.shape[2] > 2 and (planes[..., :2] != planes[..., 1:3]).any():
            return cls("colour", packed(planes[..., :3]))
        values = planes[..., 0]
        if values.dtype.kind != "u":
            if not ((values >= 0) & (values <= MOST_VALUE) & (values % 1 == 0)).all():
                raise UserError(f"its labels must be whole numbers from 0 to {MOST_VALUE}.", path)
            values = values.astype(np.uint16)
        return cls("palette" if image.mode in ("P", "PA") else "grey", values)

    def areas(self) -> dict[int, int]:
        """The pixels of each value. Counting runs of a value is many times faster than counting pixels."""
        flat = self.values.ravel()
        starts = np.flatnonzero(np.append(True, flat[1:] != flat[:-1]))
        found, kinds = np.unique(flat[starts], return_inverse=True)
        totals = np.bincount(kinds, np.diff(starts, append=flat.size)).astype(int)
        return dict(zip(found.tolist(), totals.tolist(), strict=True))


def packed(colours: NDArray[np.uint8] | Colour) -> NDArray[np.int32]:
    red, green, blue = np.moveaxis(np.asarray(colours, np.int32), -1, 0)
    return red << 16 | green << 8 | blue


@dataclass(frozen=True)
class MaskReader:
    """Call it with a mask's path for class indices, or UNLABELLED."""

    classes: Classes
    ignored: Collection[int] = ()
    colours: Mapping[Colour, int] = field(default_factory=dict)  # each one's label
    prefers_colours: bool = False  # for a grey mask that could be read either way

    def __call__(self, path: Path) -> NDArray[np.uint8]:
        mask = Mask.read(path)
        found = list(mask.areas())
        by_value = dict.fromkeys([*self.ignored, UNLABELLED], UNLABELLED)
        by_value |= {label: at for at, label in enumerate(self.classes.labels) if label not in self.ignored}
        if mask.kind == "colour":
            table = {int(packed(colour)): by_value[label] for colour, label in self.colours.items()}
            if strangers := [f"{x >> 16} {x >> 8 & 255} {x & 255}" for x in found if x not in table]:
                advice = "Give each class its R G B in classes.txt, and save masks without smoothing."
                raise UserError(f"no class has the colour {some(strangers, 3)}. {advice}", path)
            indices = np.array([table[value] for value in found], np.uint8)
            return indices[np.searchsorted(found, mask.values)]
        greys = {
            red: by_value[label] for (red, *others), label in self.colours.items() if others == [red] * 2
        }
        is_painted = mask.kind == "grey" and greys.keys() >= set(found)
        table = greys if is_painted and (self.prefers_colours or set(found) - by_value.keys()) else by_value
        if strangers := [str(value) for value in found if value not in table]:
            raise UserError(self._unknown(strangers), path)
        indices = np.zeros(found[-1] + 1, np.uint8)
        indices[found] = [table[value] for value in found]
        return indices[mask.values]

    def _unknown(self, values: list[str]) -> str:
        labels = self.classes.labels
        is_range = max(labels) - min(labels) == len(labels) - 1
        known = f"{min(labels)} to {max(labels)}" if is_range else some(map(str, labels))
        spare = f", and {UNLABELLED} for unlabelled" * (UNLABELLED not in labels)
        return (
            f"it holds the label {some(values, 3)}, and there are {len(labels)} classes. Use {known}{spare}."
        )
