"""classes.txt: a name on each line, optionally followed by R G B."""

import re
from dataclasses import dataclass
from pathlib import Path

from sceneparse.classes import UNLABELLED, Classes, Colour
from sceneparse.errors import Place, UserError
from sceneparse.spec.text import read_text

NAME = "classes.txt"

_VOID = ("void", "unlabelled", "unlabeled")
_LINE = re.compile(r"(.*?)(?:[\s,;:]+(\d+)[\s,;]+(\d+)[\s,;]+(\d+))?")


@dataclass(frozen=True)
class ClassFile:
    """Line n, from 0, describes the mask value n."""

    names: list[str]
    colours: list[Colour | None]

    @property
    def classes(self) -> Classes:
        """One for every line, as a Caffe net has."""
        drawn = Classes.named(self.names).colours
        return Classes(
            tuple(self.names), tuple(own or other for own, other in zip(self.colours, drawn, strict=True))
        )

    @property
    def void(self) -> set[int]:
        return {line for line, name in enumerate(self.names) if name.casefold() in _VOID}


def read_classes(path: Path) -> ClassFile:
    found = ClassFile([], [])
    if not (text := read_text(path, strict=True).rstrip()):
        raise UserError("this file is empty. Write a class's name on each line.", path)
    for number, line in enumerate(text.split("\n"), 1):
        place, parts = Place(str(path), number), _LINE.fullmatch(" ".join(line.split()))
        assert parts
        name, colour = parts[1], parts[2] and (int(parts[2]), int(parts[3]), int(parts[4]))
        if not name:
            raise UserError("this line names no class, so later ones would be off by one. Remove it.", place)
        if name.lstrip("-").isdecimal() and colour:
            raise UserError("this line has numbers and no name. Write a name, then any R G B.", place)
        if colour and (max(colour) > 255 or colour in found.colours):
            raise UserError("give each class a colour of its own, as R G B from 0 to 255.", place)
        if number > UNLABELLED + 1:
            raise UserError(f"there are too many classes. Merge some: the limit is {UNLABELLED}.", place)
        found.names.append(name)
        found.colours.append(colour or None)
    return found
