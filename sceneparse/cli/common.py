"""What the commands share: options, and how a mistake is shown."""

import sys
import warnings
from pathlib import Path
from typing import Any

import click

from sceneparse.errors import UserError
from sceneparse.memory import exit_quickly, keep_freed_memory
from sceneparse.terminal import show_logs

PATH = click.Path(path_type=Path)


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        show_logs()
        keep_freed_memory()
        exit_quickly()
        warnings.filterwarnings("ignore", "Image size")  # Pillow's; our own lower limit follows it.
        try:
            return super().invoke(ctx)
        except UserError as error:
            sys.exit(str(error))
        except OSError as error:
            if error.filename is None and isinstance(error, BrokenPipeError):
                raise
            sys.exit(
                f"{error.filename or 'sceneparse'}: {error.strerror or error}. Check the path and the disk."
            )


def assignments(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[tuple[str, str]]:
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f'"{text}" is not {option.metavar}.')
    return [(name.strip(), value) for name, _, value in (text.partition("=") for text in given)]


model_argument = click.argument("model")
weights_option = click.option(
    "--weights", type=PATH, metavar="WEIGHTS", help="A run folder, a .safetensors file or a .caffemodel."
)
device_option = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="auto is CUDA where it works.",
)
labels_option = click.option(
    "--labels",
    type=click.Choice(["semantic", "geometric"]),
    help="Which of the dataset's labels.  [default: those that the weights were trained on, or semantic]",
)
fold_option = click.option(
    "--fold",
    type=click.IntRange(1, 5),
    help="Which fifth of Stanford Background is for testing.  [default: the weights' fold, or 1]",
)
segments_option = click.option(
    "--segments", type=PATH, metavar="DIR", help="Your own segments: a .png, .tif or .npy for each photo."
)
optimize_option = click.option(
    "--optimize/--no-optimize", default=True, help="--no-optimize runs the spec as written."
)
