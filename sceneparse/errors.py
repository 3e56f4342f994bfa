"""Mistakes that a user can put right, and where they are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

PHOTO_OPTIONS = "--channels bgr --mean 104,117,123"


@dataclass(frozen=True)
class Place:
    file: str
    line: int | None = None
    layer: str | None = None

    def __str__(self) -> str:
        position = self.file if self.line is None else f"{self.file}:{self.line}"
        return position if self.layer is None else f'{position}: layer "{self.layer}"'


class UserError(Exception):
    """Reads `FILE:LINE: what is wrong, and what to do`. Commands show it without a traceback."""

    def __init__(self, message: str, place: Place | Path | str | None = None) -> None:
        super().__init__(message if place is None else f"{place}: {message}")


def raise_together(problems: Sequence[UserError]) -> None:
    if len(problems) > 1:
        raise UserError("\n".join([*map(str, problems), f"Put these {len(problems)} problems right first."]))
    if problems:
        raise problems[0]


def suggest(wrong: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the nearest known name, or all of them when none is near."""
    by_lower_case = {name.lower(): name for name in known}
    if nearest := get_close_matches(wrong.lower(), by_lower_case, n=1, cutoff=0.8 if otherwise else 0.6):
        return f'Did you mean "{by_lower_case[nearest[0]]}"?'
    if otherwise or not by_lower_case:
        return otherwise or "There are none to choose from."
    return f"Choose from: {', '.join(sorted(by_lower_case.values()))}."


def shape_text(shape: Iterable[object]) -> str:
    return "×".join(str(size) for size in shape) or "scalar"


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def some(names: Iterable[str], most: int = 8) -> str:
    names = list(names)
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
