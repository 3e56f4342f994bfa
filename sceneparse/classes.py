"""The names and colours of the classes that a model tells apart."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: The label of a pixel that has no class. It also bounds the class count.
UNLABELLED = 255

type Colour = tuple[int, int, int]

_FAMILIAR: dict[str, Colour] = {
    "building": (178, 84, 62),
    "car": (236, 48, 140),
    "field": (196, 200, 72),
    "grass": (124, 208, 80),
    "mountain": (132, 108, 160),
    "plant": (52, 170, 130),
    "river": (40, 190, 200),
    "road": (92, 92, 100),
    "rock": (120, 88, 48),
    "sand": (238, 214, 160),
    "sea": (28, 80, 190),
    "sidewalk": (188, 180, 180),
    "sky": (140, 198, 250),
    "sun": (255, 224, 32),
    "tree": (28, 116, 44),
    "water": (28, 80, 190),
}


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...]
    colours: tuple[Colour, ...]
    #: Each class's label in its dataset's masks. Empty where that is its index.
    values: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.values == tuple(range(len(self))):
            object.__setattr__(self, "values", ())

    @classmethod
    def named(cls, names: Sequence[str]) -> Classes:
        colours = (_FAMILIAR.get(name, _distinct(index)) for index, name in enumerate(names))
        return cls(tuple(names), tuple(colours))

    @classmethod
    def numbered(cls, count: int) -> Classes:
        return cls.of_values(range(count))

    @classmethod
    def of_values(cls, values: Sequence[int]) -> Classes:
        return replace(cls.named([f"class {value}" for value in values]), values=tuple(values))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Classes:
        colours = tuple((r, g, b) for r, g, b in stored["colours"])
        return cls(tuple(stored["names"]), colours, tuple(stored.get("values", ())))

    @property
    def labels(self) -> tuple[int, ...]:
        return self.values or tuple(range(len(self)))

    @property
    def are_named(self) -> bool:
        return self.names != Classes.of_values(self.labels).names

    def name_of(self, label: int) -> str:
        return self.names[self.labels.index(label)]

    def to_labels(self, indices: NDArray[Any]) -> NDArray[Any]:
        return np.array(self.values, np.int32)[indices] if self.values else indices

    def to_indices(self, labels: NDArray[Any]) -> NDArray[Any]:
        if not self.values:
            return labels
        table = np.zeros(max(self.values) + 1, np.int32)
        table[list(self.values)] = np.arange(len(self))
        return table[labels]

    def __len__(self) -> int:
        return len(self.names)


def _distinct(index: int) -> Colour:
    # Golden-ratio steps keep any run of hues far apart.
    red, green, blue = colorsys.hsv_to_rgb(
        index * 0.618034 % 1, (0.9, 0.55)[index % 2], (1, 0.8, 0.55)[index % 3]
    )
    return round(red * 255), round(green * 255), round(blue * 255)
