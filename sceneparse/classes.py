"""The names and colours of the classes that a model tells apart."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

#: The label of a pixel that has no class. It also bounds the class count.
UNLABELLED = 255

Colour = tuple[int, int, int]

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

    @classmethod
    def named(cls, names: Sequence[str]) -> "Classes":
        colours = (_FAMILIAR.get(name, _distinct(index)) for index, name in enumerate(names))
        return cls(tuple(names), tuple(colours))

    @classmethod
    def numbered(cls, count: int) -> "Classes":
        return cls.named([f"class {index}" for index in range(count)])

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Classes":
        return cls(tuple(stored["names"]), tuple((r, g, b) for r, g, b in stored["colours"]))

    def __len__(self) -> int:
        return len(self.names)


def _distinct(index: int) -> Colour:
    # Golden-ratio steps keep any run of hues far apart.
    red, green, blue = colorsys.hsv_to_rgb(
        index * 0.618034 % 1, (0.9, 0.55)[index % 2], (1, 0.8, 0.55)[index % 3]
    )
    return round(red * 255), round(green * 255), round(blue * 255)
