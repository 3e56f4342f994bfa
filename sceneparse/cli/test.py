import json
from pathlib import Path

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    device_option,
    fold_option,
    labels_option,
    model_argument,
    optimize_option,
    segments_option,
    weights_option,
)
from sceneparse.cli.spec_options import export_options
from sceneparse.cli.tables import echo_table
from sceneparse.errors import UserError
from sceneparse.spec.options import Options


@click.command("test", cls=Command)
@model_argument
@weights_option
@click.option("--data", required=True, type=PATH, metavar="DIR", help="The dataset's folder.")
@click.option("--split", type=click.Choice(["train", "val", "test"]), default="test", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with scores as fractions.")
@labels_option
@fold_option
@segments_option
@export_options
@device_option
@optimize_option
def command(
    model: str,
    weights: Path | None,
    data: Path,
    split: str,
    as_json: bool,
    labels: str | None,
    fold: int | None,
    segments: Path | None,
    options: Options,
    device: str,
    optimize: bool,
) -> None:
    """Score a model on labelled photos.

    MODEL is an .onnx file, or anything that `export` takes.
    """
    from sceneparse.cli.loading import open_predictor
    from sceneparse.data.layouts import open_dataset
    from sceneparse.evaluation.scores import headline
    from sceneparse.inference.scoring import score

    if not data.exists():  # Said before an export takes its time.
        raise UserError("no such folder. Check the path.", data)
    predictor, workers = open_predictor(
        model, weights, options, device, optimize, None, lambda: open_dataset(data, labels, fold)
    )
    dataset = open_dataset(data, labels, fold, predictor.trained_on)
    predictor.check_segments(segments is not None)
    if segments:
        dataset = dataset.with_segments(segments, split)
    scores = score(predictor, dataset, split, workers)
    if as_json:
        click.echo(json.dumps(scores))
        return
    rows = [("class", "pixels", "accuracy", "IoU", "objects", "found")]
    for row in scores["classes"]:
        accuracy, iou, found = (
            "-" if row[key] is None else f"{row[key]:.2%}" for key in ("accuracy", "iou", "object_accuracy")
        )
        rows.append((row["name"], f"{row['pixels']:,}", accuracy, iou, f"{row['objects']:,}", found))
    echo_table(rows, text_columns=1)
    click.echo(f"\n{scores['images']} {split} images: {headline(scores)}")
