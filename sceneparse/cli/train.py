import os
from typing import Any

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    assignments,
    device_option,
    fold_option,
    labels_option,
    optimize_option,
    segments_option,
    weights_option,
)
from sceneparse.cli.spec_options import training_options


@click.command("train", cls=Command)
@click.option("--solver", required=True, metavar="SOLVER", help="A solver file, or a netspec's name.")
@click.option("--data", type=PATH, metavar="DIR", help="The dataset's folder.")
@weights_option
@click.option(
    "--out", type=PATH, metavar="RUN", help="The run folder.  [default: runs/ and the solver's folder name]"
)
@click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=assignments,
    help="Override a solver field.",
)
@click.option(
    "--restarts",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Train briefly from N seeds, and continue the best on validation.",
)
@labels_option
@fold_option
@segments_option
@training_options
@device_option
@optimize_option
def command(**arguments: Any) -> None:
    """Train a net, and print the path of its weights. The same command resumes a run that was stopped."""
    from sceneparse.solver.training import train

    run = train(**arguments)
    if not int(os.environ.get("RANK", 0)):
        click.echo(run.weights())
