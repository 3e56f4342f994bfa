"""The `sceneparse` command. Each command imports what it needs only when it runs."""

import click

from sceneparse import __version__
from sceneparse.cli import check, demo, export, inspect, new, predict, report, test, time, train


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Label every pixel of a photo, with nets written as Caffe-style specs."""


for module in (check, demo, export, inspect, new, predict, report, test, time, train):
    main.add_command(module.command)
