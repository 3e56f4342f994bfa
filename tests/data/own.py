"""Writes datasets as users have them."""

import numpy as np
from PIL import Image

from sceneparse.data.generated import draw_scene

COLOURS = np.array([(0, 0, 0), (128, 128, 128), (200, 30, 40)], np.uint8)


def scene(index, size=(32, 40)):
    """A photo, and labels from 0 to 2."""
    photo, labels = draw_scene(np.random.default_rng(index), *size)
    return photo, np.array([0, 0, 1, 2, 2, 1, 2], np.uint8)[labels]


def save(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(path)


def write(
    folder, count=12, photo="images/{}.png", mask="masks/{}.png", encode=np.asarray, size=(32, 40), first=0
):
    for index in range(first, first + count):
        image, labels = scene(index, size)
        save(folder / photo.format(index), image)
        save(folder / mask.format(index), encode(labels))
    return folder


def palette(labels):
    image = Image.fromarray(labels)
    image.putpalette(COLOURS[::-1].tobytes())
    return image
