"""Works out a dataset's classes from its classes.txt and from what its masks hold."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.class_file import ClassFile
from sceneparse.data.masks import MOST_VALUE, Mask, MaskReader
from sceneparse.errors import UserError
from sceneparse.terminal import tracked
from sceneparse.threads import cores, map_ahead


def mask_reader(masks: Sequence[Path], listed: ClassFile | None) -> MaskReader:
    held = dict(
        zip(masks, tracked(map_ahead(_held, masks, cores()), len(masks), "Reading masks"), strict=True)
    )
    numbered = {path: areas for path, (kind, areas) in held.items() if kind in ("grey", "palette")}
    totals: Counter[int] = Counter()
    for areas in numbered.values():
        totals.update(areas)
    may_be_binary = listed is None or len(listed.names) == 2
    if may_be_binary:
        _refuse_unclear_white(numbered, totals)
    is_binary = may_be_binary and sorted(totals) in ([0, UNLABELLED], [0, MOST_VALUE])
    if listed is None:
        return MaskReader(Classes.of_values(sorted(totals) if is_binary else _values(totals)))

    labels = sorted(totals) if is_binary else list(range(len(listed.names)))
    if is_binary and (listed.colours[0] == (255,) * 3 or listed.colours[1] == (0,) * 3):
        labels.reverse()
    lines, every = [line for line in range(len(labels)) if line not in listed.void], listed.classes
    classes = Classes(
        tuple(every.names[line] for line in lines),
        tuple(every.colours[line] for line in lines),
        tuple(labels[line] for line in lines),
    )
    colours = {colour: label for colour, label in zip(listed.colours, labels, strict=True) if colour}
    are_painted = all((value,) * 3 in colours for value in totals)
    return MaskReader(classes, {labels[line] for line in listed.void}, colours, are_painted)


def _held(path: Path) -> tuple[str, dict[int, int]]:
    with suppress(UserError):  # The check reports it, with all the others.
        mask = Mask.read(path)
        return mask.kind, mask.areas()
    return "unreadable", {}


def _values(totals: Counter[int]) -> list[int]:
    """A small gap is a class that no mask shows yet. Large ones mean that the labels are spread out."""
    found = sorted(totals.keys() - {UNLABELLED})
    is_dense = found and found[-1] < min(2 * len(found) + 1, UNLABELLED)
    return list(range(found[-1] + 1)) if is_dense else found


def _refuse_unclear_white(masks: dict[Path, dict[int, int]], totals: Counter[int]) -> None:
    """In these two cases, 255 is most likely a class, and would be taken for unlabelled."""
    if totals.keys() == {0, 1, UNLABELLED} and not any({1, UNLABELLED} <= x.keys() for x in masks.values()):
        white = [path for path, areas in masks.items() if areas.keys() == {0, UNLABELLED}]
        if white:
            other = next(path for path, areas in masks.items() if 1 in areas)
            raise UserError(f"it holds 0 and 255, and {other} 0 and 1. Save two classes one way.", white[0])
    ends = totals[0] + totals[UNLABELLED]
    if totals[UNLABELLED] and len(totals) > 16 and ends > 0.9 * totals.total() > totals[0]:
        problem = "this black and white mask has smoothed edges, whose greys would each be a class."
        raise UserError(f"{problem} Save masks with only 0 and 255.", max(masks, key=lambda x: len(masks[x])))
