from pathlib import Path
from typing import TYPE_CHECKING

import click

from sceneparse.cli.common import PATH, Command, model_argument, optimize_option
from sceneparse.cli.spec_options import spec_options
from sceneparse.cli.tables import echo_table
from sceneparse.errors import UserError, shape_text
from sceneparse.spec.options import Options

if TYPE_CHECKING:
    from sceneparse.graph.graph import Graph
    from sceneparse.spec.net import NetSpec


@click.command("inspect", cls=Command)
@model_argument
@click.option("--phase", type=click.Choice(["train", "test"]), default="train", show_default=True)
@click.option("--data", type=PATH, metavar="DIR", help="A dataset, to stand in for a data layer of Caffe's.")
@click.option("--draw", type=PATH, metavar="FILE", help="Draw the net, as .png, .svg or .pdf.")
@spec_options
@optimize_option
def command(
    model: str, phase: str, data: Path | None, draw: Path | None, options: Options, optimize: bool
) -> None:
    """Check a spec, and show each layer's shape, parameters, operations and receptive field.

    Then it lists what the optimiser does to the net.

    MODEL is a .prototxt, a netspec's name, a run folder or a weights file.
    """
    from sceneparse.data.layouts import open_dataset
    from sceneparse.models import open_model

    if draw and draw.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise UserError("a drawing's name must end in .png, .svg or .pdf. Choose another --draw.", draw)
    spec = open_model(model, None, options, open_dataset(data) if data else None).spec
    from sceneparse.graph.build import Builder

    builder = Builder(spec, shapes_only=True)
    phases = [each for each in ("train", "test") if each == phase or _is_another(spec, each, phase)]
    graphs = {each: builder.graph(each) for each in phases}
    click.echo(f"{spec.message.name or spec.file}, {phase} phase\n")
    _echo_layers(graphs[phase])
    if optimize:
        _echo_passes(graphs[phase], phase)
    if draw:
        from sceneparse.graph import drawing

        drawing.draw(graphs[phase], draw)


def _is_another(spec: NetSpec, phase: str, shown: str) -> bool:
    """Whether this phase has layers of its own to check, and inputs to check them with."""
    mine, theirs = (
        [layer.outline for layer in spec.written(each) if layer.bottoms] for each in (phase, shown)
    )
    return mine != theirs and any(not layer.bottoms for layer in spec.written(phase))


def _echo_passes(graph: Graph, phase: str) -> None:
    from sceneparse.data.augment import varies_freely
    from sceneparse.passes import optimised
    from sceneparse.solver.frozen import frozen_blobs

    graph = optimised(graph, phase)
    rows = list(graph.rewrites)
    data = graph.data_node()
    repeats = data and not varies_freely(data.layer.spec.scene_data_param.augment)
    if phase == "train" and repeats and graph.loss_weights and (kept := frozen_blobs(graph.to_loss())):
        rows.append(
            ("frozen-prefix", f"training keeps {', '.join(blob.name for blob in kept)} between epochs")
        )
    click.echo()
    echo_table([("pass", "what it did"), *rows] if rows else [("No pass applies.",)], text_columns=2)


def _echo_layers(graph: Graph) -> None:
    from sceneparse.graph.summary import summarise

    summaries = summarise(graph)
    rows = [("layer", "type", "top", "shape", "parameters", "operations", "receptive field")]
    for summary in summaries:
        node = summary.node
        parameters = f"{summary.parameters:,}" if summary.parameters else "shared" * summary.shares
        if summary.parameters and not any(parameter.requires_grad for parameter in node.layer.parameters()):
            parameters = f"frozen {parameters}"
        first = (node.name, type(node.layer).__name__, parameters, _count(summary.operations))
        for index, (top, field) in enumerate(zip(node.outputs, summary.receptive_fields, strict=True)):
            name, kind, *costs = first if index == 0 else ("", "", "", "")
            rows.append(
                (name, kind, top.name, shape_text(top.shape), costs[0], costs[1], shape_text(field or "-"))
            )
    echo_table(rows, text_columns=4)
    total, operations = sum(row.parameters for row in summaries), sum(row.operations for row in summaries)
    click.echo(f"\n{total:,} parameters, and {_count(operations) or 0} operations for one image")


def _count(number: int) -> str:
    for size, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:.1f} {suffix}"
    return str(number or "")
