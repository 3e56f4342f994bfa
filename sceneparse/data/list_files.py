"""Caffe's lists: a photo and its mask on each line."""

from collections.abc import Callable, Iterator
from pathlib import Path

from sceneparse.errors import Place, UserError
from sceneparse.spec.text import read_text


def listed_pairs(path: Path, locate: Callable[[str], Path | None]) -> Iterator[tuple[Path, Path] | UserError]:
    """Each line's files, or what is wrong with it. `locate` gives the file of a name, if there is one."""
    for number, line in enumerate(read_text(path, strict=True).split("\n"), 1):
        line = line.strip().replace("\\", "/")
        if not line or line.startswith("#"):
            continue
        # Names may hold spaces, so every gap is tried.
        splits = [(line[:at].strip(), line[at:].strip()) for at, each in enumerate(line) if each.isspace()]
        located = ([locate(name.strip('"')) for name in split] for split in splits)
        found = next(((photo, mask) for photo, mask in located if photo and mask), None)
        missing = [name for name in line.split() if not locate(name)] if not found else []
        problem = f'"{missing[0]}" is not a file' if missing else "it needs two names"
        yield found or UserError(
            f"{problem}. Give a photo and its mask on each line.", Place(str(path), number)
        )
