import json
from pathlib import Path

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    device_option,
    model_argument,
    optimize_option,
    variables_option,
    weights_option,
)
from sceneparse.cli.tables import echo_table


@click.command("test", cls=Command)
@model_argument
@weights_option
@click.option("--data", required=True, type=PATH, metavar="DIR", help="The dataset's folder.")
@click.option("--split", type=click.Choice(["train", "val", "test"]), default="test", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with scores as fractions.")
@variables_option
@device_option
@optimize_option
def command(
    model: str,
    weights: Path | None,
    data: Path,
    split: str,
    as_json: bool,
    variables: dict[str, str],
    device: str,
    optimize: bool,
) -> None:
    """Score a model on labelled photos.

    MODEL is an .onnx file, or anything that `export` takes.
    """
    from sceneparse.cli.loading import open_predictor
    from sceneparse.data.siftflow import read_siftflow
    from sceneparse.evaluation.scores import headline
    from sceneparse.inference.scoring import score

    dataset = read_siftflow(data)
    predictor, workers = open_predictor(
        model, weights, variables, device, optimize, len(dataset.split(split))
    )
    scores = score(predictor, dataset, split, workers)
    if as_json:
        click.echo(json.dumps(scores))
        return
    rows = [("class", "pixels", "accuracy", "IoU")]
    for row in scores["classes"]:
        accuracy, iou = ("-" if row[key] is None else f"{row[key]:.2%}" for key in ("accuracy", "iou"))
        rows.append((row["name"], f"{row['pixels']:,}", accuracy, iou))
    echo_table(rows, text_columns=1)
    click.echo(f"\n{scores['images']} {split} images: {headline(scores)}")
