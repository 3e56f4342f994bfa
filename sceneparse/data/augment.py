"""Random changes to a training scene, made alike to its image, labels and segments."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sceneparse.classes import UNLABELLED
from sceneparse.data.scene import Scene
from sceneparse.data.sizes import shrunk_size, working_size
from sceneparse.spec.schema_pb2 import AugmentParameter, ResizeParameter

_GREY = (128, 128, 128)


def varies_freely(settings: AugmentParameter) -> bool:
    """Whether an image seldom comes out the same twice."""
    return any(value for field, value in settings.ListFields() if field.name != "mirror")


def mirrored(scene: Scene) -> Scene:
    def flipped(array: NDArray[Any]) -> NDArray[Any]:
        return array.take(np.arange(array.shape[1])[::-1], axis=1)

    regions = scene.regions and replace(scene.regions, ids=flipped(scene.regions.ids))
    return Scene(flipped(scene.image), flipped(scene.labels), regions)


def windowed(scene: Scene, most: tuple[int, int], random: np.random.Generator) -> Scene:
    """A random part, of at most so many rows and columns."""
    corner = random.integers(np.subtract(scene.labels.shape, most).clip(min=0), endpoint=True)
    window = tuple(slice(start, start + side) for start, side in zip(corner, most, strict=True))
    regions = scene.regions and replace(scene.regions, ids=scene.regions.ids[window])
    return Scene(scene.image[window], scene.labels[window], regions)


def jittered(scene: Scene, settings: AugmentParameter, random: np.random.Generator) -> Scene:
    """New area is grey, unlabelled and a segment of its own."""
    image = Image.fromarray(scene.image)
    if settings.brightness or settings.contrast or settings.colour:
        image = image.point(_colour_table(float(scene.image[::4, ::4].mean()), settings, random))
    if not (
        settings.rotate or settings.scale or settings.scale_factors or settings.shift or any(_crop(settings))
    ):
        return replace(scene, image=np.asarray(image))
    size, matrix = _placement(image.size, settings, random)

    def moved(picture: Image.Image, resample: Image.Resampling, fill: Any) -> NDArray[Any]:
        return np.asarray(picture.transform(size, Image.Transform.AFFINE, matrix, resample, fillcolor=fill))

    def moved_ids(ids: NDArray[Any], fill: int) -> NDArray[Any]:
        # One type for labels and segments, because Pillow rounds positions differently for each.
        return moved(Image.fromarray(ids.astype(np.int32)), Image.Resampling.NEAREST, fill).astype(ids.dtype)

    regions = scene.regions and replace(
        scene.regions, ids=moved_ids(scene.regions.ids, scene.regions.spare_id())
    )
    return Scene(
        moved(image, Image.Resampling.BILINEAR, tuple(settings.fill) or _GREY),
        moved_ids(scene.labels, UNLABELLED),
        regions,
    )


def resized(scene: Scene, settings: ResizeParameter, most_pixels: int) -> Scene:
    height, width = scene.labels.shape
    size = shrunk_size(working_size(settings, height, width), most_pixels)[::-1]
    if size == (width, height):
        return scene
    image = Image.fromarray(scene.image)
    if settings.height:  # Caffe's data layers do not smooth first.
        matrix = (width / size[0], 0, 0, 0, height / size[1], 0)
        image = image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    labels = Image.fromarray(scene.labels).resize(size, Image.Resampling.NEAREST)
    return Scene(np.asarray(image.resize(size, Image.Resampling.BILINEAR)), np.asarray(labels))


def _crop(settings: AugmentParameter) -> tuple[int, int]:
    return settings.crop_width or settings.crop_size, settings.crop_height or settings.crop_size


def _colour_table(mean: float, settings: AugmentParameter, random: np.random.Generator) -> list[int]:
    brightness, contrast = 1 + random.uniform(-1, 1, 2) * (settings.brightness, settings.contrast)
    gains = brightness * (1 + random.uniform(-1, 1, (3, 1)) * settings.colour)
    return (
        (((np.arange(256) - mean) * contrast + mean) * gains)
        .round()
        .clip(0, 255)
        .astype(int)
        .ravel()
        .tolist()
    )


def _placement(
    size: tuple[int, int], settings: AugmentParameter, random: np.random.Generator
) -> tuple[tuple[int, int], list[float]]:
    """The new size, and the map from a new pixel's position to its old one."""
    angle = math.radians(random.uniform(-1, 1) * settings.rotate)
    zoom = 1 + random.uniform(-1, 1) * settings.scale
    if settings.scale_factors:
        zoom = random.choice(settings.scale_factors)
    new = (_crop(settings)[0] or size[0], _crop(settings)[1] or size[1])
    linear = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]]) / zoom
    # A whole-numbered corner in the zoomed image keeps a plain crop sharp.
    zoomed = np.multiply(size, zoom)
    slack = (zoomed - new).round()
    corner = random.integers(slack.clip(max=0) * bool(settings.scale), slack.clip(min=0), endpoint=True)
    corner += random.integers(-settings.shift, settings.shift, 2, endpoint=True)
    centre = (corner + np.divide(new, 2)) / zoom
    return new, np.column_stack([linear, centre - linear @ np.divide(new, 2)]).ravel().tolist()
