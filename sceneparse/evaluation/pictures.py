"""Labels as images."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from sceneparse.classes import Classes, Colour

_GAP = 6


def palette_image(labels: NDArray[Any], classes: Classes) -> Image.Image:
    """Its values are the class indices; the palette only colours them."""
    return _coloured(labels, classes.colours)


def mask_image(indices: NDArray[Any], classes: Classes) -> Image.Image:
    """Its values are those of the masks that the classes came from."""
    labels, colours = classes.to_labels(indices), dict(zip(classes.labels, classes.colours, strict=True))
    if max(classes.labels) > 255:
        return Image.fromarray(labels.astype(np.uint16))
    return _coloured(labels, [colours.get(label, (0, 0, 0)) for label in range(256)])


def _coloured(values: NDArray[Any], colours: Sequence[Colour]) -> Image.Image:
    image = Image.fromarray(values.astype(np.uint8))
    image.putpalette(bytes(channel for colour in colours for channel in colour).ljust(768, b"\0"))
    return image


def overlay(photo: NDArray[np.uint8], labels: NDArray[Any], classes: Classes) -> Image.Image:
    """The photo tinted by its labels, beside a legend of the classes found, largest first."""
    coloured = palette_image(labels, classes)
    areas = np.array(coloured.histogram())
    found = [int(index) for index in np.argsort(-areas, kind="stable") if areas[index]]
    return with_legend(Image.blend(Image.fromarray(photo), coloured.convert("RGB"), 0.6), classes, found)


def with_legend(picture: Image.Image, classes: Classes, shown: Sequence[int]) -> Image.Image:
    size = min(max(picture.height // 36, 13), 96)
    entries = [_legend_entry(classes.names[index], classes.colours[index], size) for index in shown]
    width = picture.width + max(entry.width for entry in entries)
    page = Image.new("RGB", (width, max(picture.height, len(entries) * entries[0].height + _GAP)), "white")
    page.paste(picture)
    for row, entry in enumerate(entries):
        page.paste(entry, (picture.width, row * entry.height))
    return page


@lru_cache(maxsize=512)
def _legend_entry(name: str, colour: Colour, size: int) -> Image.Image:
    font, margin = ImageFont.load_default(size), size // 2
    entry = Image.new("RGB", (size + 3 * margin + round(font.getlength(name)), size + margin + 2), "white")
    pen = ImageDraw.Draw(entry)
    pen.rectangle((margin, margin, margin + size, margin + size), colour)
    pen.text((size + 2 * margin, margin + size // 2), name, "black", font, anchor="lm")
    return entry


def comparison(rows: Sequence[Sequence[NDArray[Any]]], classes: Classes) -> Image.Image:
    """A row of pictures for each (photo, segments, prediction, truth)."""
    pictures = [
        [
            Image.fromarray(photo),
            segment_borders(photo, segments),
            *(palette_image(x, classes) for x in labels),
        ]
        for photo, segments, *labels in rows
    ]
    return with_legend(
        _grid(["photo", "segments", "prediction", "truth"], pictures), classes, range(len(classes))
    )


def segment_borders(photo: NDArray[np.uint8], segments: NDArray[Any]) -> Image.Image:
    border = (np.diff(segments, axis=0, prepend=segments[:1]) != 0) | (
        np.diff(segments, axis=1, prepend=segments[:, :1]) != 0
    )
    return Image.fromarray(np.where(border[..., None], np.uint8(255), photo))


def _grid(titles: Sequence[str], rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    """Pictures of one size, under a title for each column."""
    width, height, top = rows[0][0].width + _GAP, rows[0][0].height + _GAP, 24
    page = Image.new("RGB", (len(titles) * width + _GAP, len(rows) * height + top), "white")
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(14)
    for column, title in enumerate(titles):
        pen.text((column * width + (width + _GAP) // 2, top // 2), title, "black", font, anchor="mm")
        for index, row in enumerate(rows):
            page.paste(row[column], (column * width + _GAP, index * height + top))
    return page
