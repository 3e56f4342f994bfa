"""The options that complete a spec. A command gets them as one `options`."""

import math
from collections.abc import Callable
from functools import reduce, wraps
from typing import Any

import click

from sceneparse.cli.common import PATH, assignments
from sceneparse.spec.options import Options

type Callback = Callable[..., None]


def _numbers(text: str) -> list[float]:
    numbers = [float(part) for part in text.split(",")]
    if len(numbers) not in (1, 3) or not all(map(math.isfinite, numbers)):
        raise ValueError("give one number, or three with commas between.")
    return numbers


def _size(text: str) -> tuple[int, int]:
    height, _, width = text.lower().replace("×", "x").partition("x")
    if not (
        height.isdecimal()
        and width.isdecimal()
        and 0 < min(int(height), int(width)) <= max(int(height), int(width)) <= 8192
    ):
        raise ValueError("give HEIGHTxWIDTH, as in 360x480, with each up to 8192.")
    return int(height), int(width)


_OF_SPECS = {
    "variables": click.option(
        "--var",
        "variables",
        multiple=True,
        metavar="NAME=VALUE",
        callback=lambda *arguments: dict(assignments(*arguments)),
        help="Fill ${NAME} in the spec.",
    ),
    "stages": click.option(
        "--stage", "stages", multiple=True, metavar="NAME", help="Add a stage, for include rules."
    ),
    "level": click.option(
        "--level", type=click.IntRange(-(2**31), 2**31 - 1), metavar="N", help="The level, for include rules."
    ),
    "crop": click.option(
        "--crop", type=click.Choice(["corner", "aligned"]), help="What a Crop with no crop_param means."
    ),
}
_OF_PHOTOS = {
    "channels": click.option(
        "--channels",
        type=click.Choice(["bgr", "rgb", "grey"], case_sensitive=False),
        help="For a Caffe spec: the order of its input's channels.",
    ),
    "mean": click.option(
        "--mean", type=_numbers, metavar="A,B,C", help="What it takes from each channel, in that order."
    ),
    "scale": click.option("--scale", type=float, help="What it then multiplies by."),
    "size": click.option("--size", type=_size, metavar="HxW", help="The size that it resizes photos to."),
}
_CLASSES = {
    "classes": click.option("--classes", type=PATH, metavar="FILE", help="Its classes: a name on each line.")
}


def _gathering(options: dict[str, Any]) -> Callable[[Callback], Callback]:
    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def gathered(**arguments: Any) -> None:
            given = {name: value for name in options if (value := arguments.pop(name)) is not None}
            command(options=Options(**given), **arguments)

        return reduce(lambda inner, option: option(inner), reversed(options.values()), gathered)

    return decorate


spec_options = _gathering(_OF_SPECS)
training_options = _gathering(_OF_SPECS | _OF_PHOTOS)
export_options = _gathering(_OF_SPECS | _OF_PHOTOS | _CLASSES)
