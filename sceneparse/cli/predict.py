import gc
import sys
from pathlib import Path

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    device_option,
    model_argument,
    optimize_option,
    segments_option,
    weights_option,
)
from sceneparse.cli.spec_options import export_options
from sceneparse.errors import UserError
from sceneparse.spec.options import Options
from sceneparse.terminal import tracked


@click.command("predict", cls=Command)
@model_argument
@click.argument("photos", nargs=-1, required=True, type=PATH, metavar="IMAGE_OR_FOLDER...")
@weights_option
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder for the results.")
@segments_option
@export_options
@device_option
@optimize_option
def command(
    model: str,
    photos: tuple[Path, ...],
    weights: Path | None,
    out: Path,
    segments: Path | None,
    options: Options,
    device: str,
    optimize: bool,
) -> None:
    """Label photos.

    Each gets DIR/STEM.png, whose values are class indices, and DIR/STEM.overlay.jpg to look at.
    MODEL is an .onnx file, or anything that `export` takes.
    """
    gc.set_threshold(100_000)  # Most of one photo's time is imports, whose objects are no garbage.
    from sceneparse.cli.loading import open_predictor
    from sceneparse.inference.photos import label_all, plan

    jobs = plan(photos, out, segments)
    predictor, workers = open_predictor(model, weights, options, device, optimize, len(jobs))
    predictor.check_segments(segments is not None)
    failures = 0
    for result in tracked(label_all(predictor, jobs, workers), len(jobs), "Labelling"):
        if isinstance(result, UserError):
            failures += 1
            print(result, file=sys.stderr)
        else:
            print(result.labels)
    if failures:
        raise UserError(f"{failures} of {len(jobs)} photos could not be read.")
