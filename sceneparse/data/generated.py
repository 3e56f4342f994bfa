"""Generated landscapes with exact labels, for the demo and for checking exports."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.io import savemat

from sceneparse.data.siftflow import IMAGES, LABELS, TEST_LIST

_PAINT = {
    "sky": (130, 180, 235),
    "sun": (250, 225, 110),
    "mountain": (120, 115, 140),
    "grass": (115, 165, 70),
    "road": (95, 95, 95),
    "building": (175, 110, 85),
    "tree": (45, 100, 50),
}
NAMES = tuple(_PAINT)
_ROUGHNESS = np.array([2, 2, 7, 10, 4, 5, 16])


def draw_scene(
    random: np.random.Generator, height: int, width: int
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A photo (H, W, 3) and its labels (H, W), which index NAMES."""
    canvas = Image.new("L", (width, height), NAMES.index("sky"))
    pen, between = ImageDraw.Draw(canvas), random.uniform

    def polygon(name: str, *corners: tuple[float, float]) -> None:
        pen.polygon([(x * width, y * height) for x, y in corners], NAMES.index(name))

    def disc(name: str, x: float, y: float, radius: float) -> None:
        pen.circle((x * width, y * height), radius * min(height, width), NAMES.index(name))

    horizon, bend = between(0.45, 0.65), between(0.3, 0.7)
    disc("sun", between(0.1, 0.9), between(0.08, 0.2), between(0.06, 0.1))
    polygon("mountain", (0, 1), *((x, horizon - between(0, 0.28)) for x in np.linspace(0, 1, 7)), (1, 1))
    polygon("grass", (0, horizon), (1, horizon + between(-0.04, 0.04)), (1, 1), (0, 1))
    polygon(
        "road", (bend - 0.02, horizon), (bend + 0.02, horizon), (between(0.6, 0.8), 1), (between(0.2, 0.4), 1)
    )
    for _ in range(random.integers(1, 3)):
        left, base = between(0, 0.8), horizon + between(0.03, 0.15)
        right, eaves = left + between(0.14, 0.25), base - between(0.12, 0.25)
        polygon(
            "building",
            (left, base),
            (left, eaves),
            ((left + right) / 2, eaves - 0.07),
            (right, eaves),
            (right, base),
        )
    for _ in range(random.integers(1, 4)):
        x, y = between(0, 1), horizon + between(0, 0.25)
        polygon("tree", (x - 0.012, y), (x + 0.012, y), (x + 0.012, y + 0.16), (x - 0.012, y + 0.16))
        disc("tree", x, y, between(0.07, 0.12))

    labels = np.asarray(canvas)
    paint = (np.array(list(_PAINT.values())) + random.normal(0, 9, (len(NAMES), 3))) * between(0.75, 1.1)
    grain = random.normal(0, 1, (height, width, 1)) * _ROUGHNESS[labels, None]
    haze = np.linspace(12, -12, height)[:, None, None]
    return (paint[labels] + grain + haze).clip(0, 255).astype(np.uint8), labels


def write_scenes(folder: Path, training: int, testing: int, size: int, seed: int = 0) -> None:
    """A dataset in SIFT Flow's layout."""
    random = np.random.default_rng(seed)
    names = [f"scenes/{index:04}" for index in range(training + testing)]
    for part in (IMAGES, LABELS):
        (folder / part / "scenes").mkdir(parents=True, exist_ok=True)
    for name in names:
        photo, labels = draw_scene(random, size, size)
        Image.fromarray(photo).save(folder / IMAGES / f"{name}.jpg", quality=92)
        stored = {"S": labels.astype(np.uint16) + 1, "names": np.array(NAMES, dtype=object)}
        savemat(folder / LABELS / f"{name}.mat", stored, do_compression=True)
    (folder / TEST_LIST).write_text("".join(f"{name}.jpg\n" for name in names[training:]))
