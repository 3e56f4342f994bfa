"""Matches photos with their masks."""

import unicodedata
from pathlib import Path, PurePath

from sceneparse.data.images import images_under
from sceneparse.errors import UserError

type Pair = tuple[Path, Path]


def name_of(relative: PurePath) -> str:
    return composed(relative.with_suffix("").as_posix())


def composed(text: str) -> str:
    """macOS spells an accented letter as two characters."""
    return unicodedata.normalize("NFC", text)


def by_name(folder: Path, problems: list[UserError]) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in images_under(folder):
        if (other := found.setdefault(name_of(path.relative_to(folder)), path)) != path:
            problems.append(UserError(f"{other.name} has the same stem. Keep one, or rename one.", path))
    return found


def paired(images: Path, labels: Path, ending: str, problems: list[UserError]) -> dict[str, Pair]:
    """For a published dataset, whose label files have the photo's name and a known ending."""
    photos, found = by_name(images, problems), {}
    if not photos:
        raise UserError("it holds no photos. Unpack the dataset again.", images)
    for name, photo in photos.items():
        if (mask := labels / f"{photo.relative_to(images).with_suffix('')}{ending}").is_file():
            found[name] = photo, mask
        else:
            problems.append(
                UserError(f"its labels, {mask}, are missing. Add them, or remove the photo.", photo)
            )
    if not found:
        raise UserError(f"it holds no {ending} file for any photo. Unpack the dataset again.", labels)
    return found
