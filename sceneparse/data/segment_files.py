"""Segments that the user supplies: an image or a NumPy array for each photo."""

from pathlib import Path

import numpy as np
from PIL import Image

from sceneparse.errors import UserError, first_line, shape_text
from sceneparse.regions.ranges import Regions

_SUFFIXES = (".png", ".tif", ".tiff", ".npy")  # JPEG would blur the ids.


def find_segments(folder: Path, name: str) -> Path:
    """`name` may have subfolders, which `folder` may leave out."""
    for stem in (name, Path(name).name):
        endings = [ending for suffix in _SUFFIXES for ending in (suffix, suffix.upper())]
        if found := [path for ending in endings if (path := folder / f"{stem}{ending}").is_file()]:
            if not all(path.samefile(found[0]) for path in found):
                raise UserError(
                    f"{' and '.join(path.name for path in found)} are both here. Keep one.", folder
                )
            return found[0]
    raise UserError(f"it has no segments for {name}. Add {name}.png, .tif or .npy.", folder)


def read_segments(path: Path, size: tuple[int, ...]) -> Regions:
    """Each distinct value, or colour, is one segment."""
    try:
        stored = np.load(path) if path.suffix.lower() == ".npy" else np.asarray(Image.open(path))
    except (OSError, ValueError, EOFError, SyntaxError) as error:
        raise UserError(
            f"these segments cannot be read ({first_line(error)}). Save them again.", path
        ) from None
    if stored.shape[:2] != size or stored.shape[2:] > (4,):
        sizes = f"{shape_text(stored.shape)}, and their photo {shape_text(size)}"
        raise UserError(f"these segments are {sizes}. Make them the same size.", path)
    ids = np.zeros(size, np.int64)
    for plane in np.atleast_3d(stored).transpose(2, 0, 1):
        values = np.unique(plane, return_inverse=True)[1]
        ids = np.unique(ids * (values.max() + 1) + values, return_inverse=True)[1]
    return Regions(ids)
