from pathlib import Path

import click

from sceneparse.cli.common import (
    Command,
    device_option,
    model_argument,
    optimize_option,
    weights_option,
)
from sceneparse.cli.spec_options import spec_options
from sceneparse.cli.tables import echo_table
from sceneparse.errors import shape_text
from sceneparse.spec.options import Options


@click.command("time", cls=Command)
@model_argument
@weights_option
@click.option("--phase", type=click.Choice(["train", "test"]), default="train", show_default=True)
@click.option("--precision", type=click.Choice(["float32", "bfloat16"]), default="float32", show_default=True)
@click.option("--iterations", type=click.IntRange(min=1), default=10, show_default=True)
@spec_options
@device_option
@optimize_option
def command(
    model: str,
    weights: Path | None,
    phase: str,
    precision: str,
    iterations: int,
    options: Options,
    device: str,
    optimize: bool,
) -> None:
    """Time each layer's forward and backward pass, on generated inputs of the spec's size.

    MODEL is a .prototxt, a netspec's name, a run folder or a weights file. Layers that the optimiser
    has merged share a row; --no-optimize times the spec's own.
    """
    from sceneparse.models import open_model

    opened = open_model(model, weights, options)
    from sceneparse.graph import devices, loading
    from sceneparse.graph.build import Builder
    from sceneparse.graph.examples import example_inputs
    from sceneparse.graph.timing import time_nodes
    from sceneparse.passes import optimised

    chosen, builder = devices.torch_device(device), Builder(opened.spec)
    graph = builder.graph(phase)
    loading.start(builder.store, opened.weights)
    inputs = example_inputs(graph)
    times = time_nodes(
        optimised(graph, phase) if optimize else graph, inputs, chosen, precision == "bfloat16", iterations
    )

    shape = shape_text(next(iter(inputs.values())).shape)
    click.echo(f"{shape} on {devices.describe(chosen)}, in {precision}; medians of {iterations} runs\n")
    rows = [(each.node.name, type(each.node.layer).__name__, each.forward, each.backward) for each in times]
    rows.append(("total", "", sum(each.forward for each in times), sum(each.backward for each in times)))
    cells = [
        (name, kind, f"{forward * 1e3:.2f}", f"{backward * 1e3:.2f}")
        for name, kind, forward, backward in rows
    ]
    echo_table([("layer", "type", "forward ms", "backward ms"), *cells], text_columns=2)
