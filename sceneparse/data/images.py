from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from sceneparse.errors import UserError, first_line


def read_upright(path: Path) -> Image.Image:
    try:
        with Image.open(path) as stored:
            return ImageOps.exif_transpose(stored)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        problem = f"this is not a readable image ({first_line(error)}). Save it again as JPEG or PNG."
        raise UserError(problem, path) from None


def read_photo(path: Path) -> NDArray[np.uint8]:
    """The photo as a viewer shows it: upright, 8-bit RGB, (H, W, 3)."""
    upright = read_upright(path)
    if upright.mode.startswith("I;16"):  # Pillow would clip these values, not scale them.
        upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
    return np.asarray(upright.convert("RGB"))
