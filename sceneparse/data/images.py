"""Finds and decodes image files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from sceneparse.errors import UserError, first_line

MOST_PIXELS = 80_000_000

_HEIC = (".heic", ".heif")
_RAW = (".dng", ".cr2", ".cr3", ".nef", ".arw")
# Those that cannot be read are listed so that they are refused by name, not passed over.
_SUFFIXES = {
    *(".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".ppm", ".pgm", ".avif"),
    *_HEIC,
    *_RAW,
}


def is_image(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


def images_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            yield from [path] * is_image(path)
        elif not path.name.startswith((".", "__MACOSX", "@eaDir")):
            yield from images_under(path)


def read_upright(path: Path) -> Image.Image:
    too_large = f"it has more pixels than the limit of {MOST_PIXELS // 10**6} million. Scale it down."
    if path.suffix.lower() in _RAW:  # Pillow would take its thumbnail for the photo.
        raise UserError("a camera's raw files cannot be read. Save it as JPEG or PNG.", path)
    try:
        with Image.open(path) as stored:
            if stored.width * stored.height > MOST_PIXELS:
                raise UserError(too_large, path)
            return ImageOps.exif_transpose(stored)
    except Image.DecompressionBombError:
        raise UserError(too_large, path) from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = "its format is unknown" if isinstance(error, UnidentifiedImageError) else first_line(error)
        cause = "HEIC is not supported" if path.suffix.lower() in _HEIC else cause
        raise UserError(
            f"this is not a readable image ({cause}). Save it again as JPEG or PNG.", path
        ) from None


def read_photo(path: Path) -> NDArray[np.uint8]:
    """The photo as a viewer shows it: upright, 8-bit RGB, (H, W, 3)."""
    upright = read_upright(path)
    if upright.mode.startswith("I;16"):  # Pillow would clip these values, not scale them.
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    upright.info.pop("transparency", None)  # Pillow would warn of it.
    return np.asarray(upright.convert("RGB"))
