"""Caffe's lists: a photo and its mask on each line."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from sceneparse.data.pairing import Pair, composed
from sceneparse.errors import Place, UserError
from sceneparse.spec.text import read_text


def listed_pairs(
    path: Path, locate: Callable[[str], Path | None], named: Mapping[str, Pair] | None = None
) -> Iterator[Pair | UserError]:
    """Each line's files, or what is wrong with it.

    `locate` gives the file of a name, if there is one. A line may instead be a key of `named`.
    """
    for number, line in enumerate(read_text(path, strict=True).split("\n"), 1):
        line = line.strip().replace("\\", "/")
        if not line or line.startswith("#"):
            continue
        # Names may hold spaces, so every gap is tried.
        gaps = [at for at, each in enumerate(line) if each.isspace() or each in ",;"]
        located = ([locate(name.strip().strip('"')) for name in (line[:at], line[at + 1 :])] for at in gaps)
        pairs = ((photo, mask) for photo, mask in located if photo and mask)
        if found := (named or {}).get(composed(line)) or next(pairs, None):
            yield found
            continue
        missing = [name for name in line.split() if not locate(name)]
        problem = f'"{missing[0]}" is not a file' if missing else "it needs two names"
        advice = "Give a photo and its mask on each line."
        if named and not gaps:
            problem, advice = f'"{line}" is not the stem of a photo and a mask', "Correct this line."
        yield UserError(f"{problem}. {advice}", Place(str(path), number))
