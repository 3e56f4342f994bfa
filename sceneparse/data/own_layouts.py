"""Finds the photos and masks of a user's dataset: in folders, in lists, or laid out as Pascal VOC is."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sceneparse.data.images import images_under
from sceneparse.data.list_files import listed_pairs
from sceneparse.data.pairing import Pair, by_name, name_of
from sceneparse.errors import UserError

_SPLITS = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation"), "val"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_MASK_FOLDERS = ("labels", "masks", "annotations")


@dataclass(frozen=True)
class Entry:
    name: str
    split: str | None  # None where the layout does not say
    pair: Pair


def children(folder: Path) -> dict[str, Path]:
    """By their names in lower case."""
    return {path.name.lower(): path for path in sorted(folder.iterdir())} if folder.is_dir() else {}


def find_entries(folder: Path, problems: list[UserError]) -> list[Entry]:
    inside = children(folder)
    is_voc = {"jpegimages", "segmentationclass"} <= inside.keys()
    beside = children(folder / "ImageSets" / "Segmentation") if is_voc else inside
    lists = {path: split for name, split in _SPLITS.items() if (path := beside.get(f"{name}.txt"))}
    # Lists may leave photos out, and so does VOC, which has masks for only some.
    unpaired = [] if lists else problems
    if is_voc:
        entries = list(_matched(inside["jpegimages"], inside["segmentationclass"], None, unpaired, True))
    else:
        holders = [(folder, None), *((inside[name], _SPLITS[name]) for name in _SPLITS if name in inside)]
        entries = [entry for holder in holders for entry in _in_folders(*holder, unpaired, bool(lists))]
    if not lists:
        return entries
    listed = list(_listed(folder, lists, {entry.name: entry.pair for entry in entries}, problems))
    if "train" not in lists.values():
        taken = {entry.pair[0] for entry in listed}
        listed += [Entry(each.name, None, each.pair) for each in entries if each.pair[0] not in taken]
    return listed


def _in_folders(folder: Path, split: str | None, problems: list[UserError], has_lists: bool) -> list[Entry]:
    inside = children(folder)
    if "images" not in inside:
        return []
    present = [inside[name] for name in _MASK_FOLDERS if name in inside and inside[name].is_dir()]
    filled = [path for path in present if any(images_under(path))]
    if len(filled) == 1:
        return list(_matched(inside["images"], filled[0], split, problems))
    if has_lists:
        return []
    if filled:
        raise UserError(f"both {filled[0].name}/ and {filled[1].name}/ hold images. Keep one.", folder)
    raise UserError("it has images/ and no masks. Put PNG files in labels/, masks/ or annotations/.", folder)


def _matched(
    images: Path, labels: Path, split: str | None, problems: list[UserError], spare_photos: bool = False
) -> Iterator[Entry]:
    photos = by_name(images, problems)
    masks = {_split_off(name): path for name, path in by_name(labels, problems).items()}
    unused = set(masks.values())
    for relative, photo in photos.items():
        inner, name = _split_off(relative)
        if mask := masks.get((inner, name)) or masks.get((None, name)):
            unused.discard(mask)
            yield Entry(name, split or inner, (photo, mask))
        elif not spare_photos:
            problems.append(UserError(f"it has no mask. Add {labels / relative}.png, or remove it.", photo))
    problems += [UserError(f"it has no photo in {images}. Add one, or remove it.", x) for x in sorted(unused)]


def _split_off(name: str) -> tuple[str | None, str]:
    first, _, rest = name.partition("/")
    return (_SPLITS[first.lower()], rest) if rest and first.lower() in _SPLITS else (None, name)


def _listed(
    folder: Path, lists: dict[Path, str], named: dict[str, Pair], problems: list[UserError]
) -> Iterator[Entry]:
    def locate(name: str) -> Path | None:
        # DeepLab's lists begin with a slash, and mean the dataset's folder.
        return next((path for path in (folder / name.lstrip("/"), folder / name) if path.is_file()), None)

    names, first_lists = {pair: name for name, pair in named.items()}, dict[Path, Path]()
    for path, split in lists.items():
        for pair in listed_pairs(path, locate, named):
            if isinstance(pair, UserError):
                problems.append(pair)
            elif (other := first_lists.setdefault(pair[0].resolve(), path)) != path:
                problems.append(UserError(f"it is in {other.name} and {path.name}. Keep it in one.", pair[0]))
            else:
                is_inside = pair[0].is_relative_to(folder)
                relative = pair[0].relative_to(folder) if is_inside else PurePosixPath(pair[0].name)
                yield Entry(names.get(pair) or name_of(relative), split, pair)
