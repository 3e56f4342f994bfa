from dataclasses import replace
from pathlib import Path

import click

from sceneparse.cli.common import PATH, Command, device_option, segments_option
from sceneparse.errors import UserError
from sceneparse.weights.run import Run


@click.command("report", cls=Command)
@click.argument("folders", nargs=-1, required=True, type=PATH, metavar="RUN...")
@click.option("--out", type=PATH, metavar="FILE", help="[default: RUN/report.html, or comparison.html]")
@click.option("--data", type=PATH, metavar="DIR", help="The dataset.  [default: the first run's]")
@click.option("--net", type=PATH, metavar="FILE", help="For Python layers: the .prototxt beside them.")
@segments_option
@device_option
def command(
    folders: tuple[Path, ...],
    out: Path | None,
    data: Path | None,
    net: Path | None,
    segments: Path | None,
    device: str,
) -> None:
    """Write a run's HTML report again, or compare several runs on the same images."""
    from sceneparse.evaluation.report import refuse_overwriting, write_report
    from sceneparse.solver.findings import findings_of, reopened

    runs = [Run(folder) for folder in folders]
    refuse_overwriting(out := out or (runs[0].report if len(runs) == 1 else Path("comparison.html")))
    learners = [reopened(run, data, net, device) for run in runs]
    first = learners[0].dataset
    for run, learner in zip(runs[1:], learners[1:], strict=True):
        if (learner.dataset.classes.names, learner.dataset.choices) != (first.classes.names, first.choices):
            raise UserError(f"its classes or fold are not those of {folders[0]}. Leave it out.", run.folder)
        learner.dataset = first
    found = [findings_of(run, learner, segments) for run, learner in zip(runs, learners, strict=True)]
    if len({each.name for each in found}) < len(found):
        found = [replace(each, name=str(folder)) for each, folder in zip(found, folders, strict=True)]
    write_report(found, out)
    click.echo(out)
