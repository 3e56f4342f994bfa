from pathlib import Path

import click

from sceneparse.cli.common import (
    PATH,
    Command,
    device_option,
    model_argument,
    optimize_option,
    weights_option,
)
from sceneparse.cli.spec_options import export_options
from sceneparse.spec.options import Options


@click.command("export", cls=Command)
@model_argument
@weights_option
@click.option("--out", required=True, type=PATH, metavar="FILE.onnx", help="The file to write.")
@click.option("--probabilities", is_flag=True, help="Give each pixel's class probabilities too.")
@export_options
@device_option
@optimize_option
def command(
    model: str,
    weights: Path | None,
    out: Path,
    probabilities: bool,
    options: Options,
    device: str,
    optimize: bool,
) -> None:
    """Write a model as one ONNX file, checked against PyTorch.

    MODEL is a run folder, a weights file, or a .prototxt or netspec's name with --weights.
    """
    from sceneparse.models import open_trained

    opened = open_trained(model, weights, options)
    from sceneparse.export.exporting import export

    done = export(opened, out, probabilities, device, optimize)
    click.echo(f"Wrote {done.path} ({done.path.stat().st_size / 1e6:.2f} MB)")
    for title, lines in (
        ("input", done.inputs),
        ("photos", [done.photos] if done.photos else []),
        ("output", done.outputs),
        ("host", done.host_steps),
    ):
        for line in lines:
            click.echo(f"  {title:<7}{line}")
    click.echo(
        f"  agrees with PyTorch within {done.difference:.0e}, on inputs of {', '.join(done.checked_at)}"
    )
