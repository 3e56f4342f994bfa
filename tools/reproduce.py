#!/usr/bin/env python3
"""Trains and scores a paper's models or the shipped ones, and prints their table for the docs.

Run it again after an interruption: finished runs and scores are kept.
"""

from pathlib import Path

import click
from reproducing.farabet import Farabet
from reproducing.wang import Wang
from reproducing.zoo import Zoo

from sceneparse.cli.common import PATH, Command
from sceneparse.data.layouts import open_dataset


@click.command(cls=Command, help=__doc__)
@click.argument("paper", type=click.Choice(["wang", "farabet", "zoo"]))
@click.option("--data", type=PATH, metavar="DIR", help="SIFT Flow's folder.")
@click.option(
    "--stanford", type=PATH, metavar="DIR", help="Stanford Background's folder, for farabet and zoo."
)
@click.option("--out", type=PATH, metavar="DIR", default="runs/reproduce", show_default=True)
@click.option(
    "--train",
    "patterns",
    multiple=True,
    metavar="PATTERN",
    help="Only train the runs that match, such as 'full/*', and those they start from. For sharing out work.",
)
@click.option(
    "--steps", type=click.IntRange(min=1), help="Train every run for only this many steps, as a trial."
)
def main(
    paper: str,
    data: Path | None,
    stanford: Path | None,
    out: Path,
    patterns: tuple[str, ...],
    steps: int | None,
) -> None:
    siftflow, out = open_dataset(data) if data else None, out / (f"{paper}-{steps}-steps" if steps else paper)
    plan: Wang | Farabet | Zoo
    if paper == "wang" and siftflow:
        plan = Wang(siftflow, out)
    elif paper != "wang" and (siftflow or stanford):
        plan = (Zoo if paper == "zoo" else Farabet)(
            siftflow, open_dataset(stanford) if stanford else None, out
        )
    else:
        raise click.UsageError("Name the dataset with --data.")
    for experiment in plan.experiments():
        if not patterns or any(map(experiment.folder.match, patterns)):
            experiment.run(steps)
    if not patterns:
        header, *rows = plan.table()
        for cells in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
            click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
