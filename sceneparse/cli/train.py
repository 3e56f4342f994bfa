from pathlib import Path

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    assignments,
    device_option,
    optimize_option,
    variables_option,
    weights_option,
)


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
@variables_option
@device_option
@optimize_option
def command(
    solver: str,
    data: Path | None,
    weights: Path | None,
    out: Path | None,
    overrides: list[tuple[str, str]],
    variables: dict[str, str],
    device: str,
    optimize: bool,
) -> None:
    """Train a net, and print the path of its weights."""
    from sceneparse.solver.training import train

    click.echo(train(solver, data, weights, out, overrides, variables, device, optimize).weights())
