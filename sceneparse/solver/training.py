"""Checks everything that a run needs, then sets it going."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from logging.handlers import MemoryHandler
from pathlib import Path

import torch
from google.protobuf import text_format

from sceneparse.data.dataset import Dataset
from sceneparse.data.siftflow import read_siftflow
from sceneparse.errors import UserError
from sceneparse.graph.build import Builder
from sceneparse.graph.devices import describe, has_bfloat16, keep_freed_memory, torch_device
from sceneparse.graph.graph import Graph
from sceneparse.graph.labelling import scores_node
from sceneparse.graph.program import Program
from sceneparse.layers.judging import Judging
from sceneparse.models import refuse_unused
from sceneparse.passes import optimised
from sceneparse.solver.feed import Feed, sole_data_node
from sceneparse.solver.frozen import Step
from sceneparse.solver.journal import logging_to
from sceneparse.solver.loop import Loop
from sceneparse.solver.start import start_weights
from sceneparse.solver.validation import validation_graph
from sceneparse.spec import netspecs
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.spec.solver import SolverSpec
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run, locate_weights

log = logging.getLogger(__name__)


def train(
    solver: str | Path,
    data: Path | None = None,
    weights: str | Path | None = None,
    out: Path | None = None,
    overrides: Sequence[tuple[str, str]] = (),
    variables: Mapping[str, str] | None = None,
    device: str = "auto",
    optimize: bool = True,
) -> Run:
    variables = variables or {}
    solver_spec = SolverSpec(netspecs.locate(solver, netspecs.SOLVER_FILE), overrides, variables)
    settings = solver_spec.message
    # Any class count serves until the data, which the spec may name, gives the true one.
    spec = NetSpec.read(solver_spec.net_path(), {CLASSES: "2", **variables})
    refuse_unused(variables, spec.variables | solver_spec.variables, spec.file)
    run = Run(out or Path("runs") / solver_spec.path.resolve().parent.name)
    _refuse_occupied(run)
    chosen = torch_device(device)
    dataset = read_siftflow(data or _source(spec))
    spec = spec.with_values({CLASSES: str(len(dataset.classes)), **variables})
    if settings.random_seed < 0:
        settings.random_seed = secrets.randbits(31)
    if settings.precision == settings.AUTO:
        settings.precision = settings.BFLOAT16 if has_bfloat16(chosen) else settings.FLOAT32
    keep_freed_memory()

    # The run folder is made only once nothing is left to go wrong, so the log waits in memory.
    early_log = MemoryHandler(capacity=1)
    with logging_to(early_log):
        torch.manual_seed(settings.random_seed)
        given = Weights.read(locate_weights(weights)) if weights else None
        loop = _prepare(spec, settings, dataset, given, chosen, optimize)
        _refuse_occupied(run)
        run.folder.mkdir(parents=True, exist_ok=True)
        log_file = logging.FileHandler(run.log, "w", encoding="utf-8")
        log_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        early_log.setTarget(log_file)
    with logging_to(log_file):
        run.metrics.write_text("")
        run.net.write_text(spec.text, encoding="utf-8")
        settings.net = run.net.name
        run.solver.write_text(text_format.MessageToString(settings), encoding="utf-8")
        loop.run(run)
    return run


def _prepare(
    spec: NetSpec,
    settings: SolverParameter,
    dataset: Dataset,
    weights: Weights | None,
    device: torch.device,
    optimize: bool,
) -> Loop:
    builder = Builder(spec)
    training, testing = builder.graph("train"), builder.graph("test")
    train_data, test_data = (sole_data_node(graph, spec.place()) for graph in (training, testing))
    _check_trainable(training, spec)
    for graph in (training, testing):
        _check_class_count(graph, dataset, also_scores=graph is testing)
    fresh = start_weights(builder, weights, dataset.classes, dataset.folder)
    to_loss, to_scores = training.to_loss(), validation_graph(testing, test_data)
    if optimize:
        to_loss, to_scores = optimised(to_loss, "train"), optimised(to_scores, "test")
    step, check = Step(to_loss, optimize * settings.frozen_cache_mb << 20), Program(to_scores)
    for module in (builder.store, step, check):
        module.to(device)

    train_feed = Feed(train_data, dataset.split("train"), device)
    val_feed = Feed(test_data, dataset.splits["val"] if settings.test_interval else [], device)
    message = "Training on %s, in %s: %d images of %d classes, with %d for validation."
    log.info(
        message,
        describe(device),
        SolverParameter.Precision.Name(settings.precision).lower(),
        len(train_feed.bank),
        len(dataset.classes),
        len(val_feed.bank),
    )
    train_feed.prepare("Reading and segmenting training images")
    val_feed.prepare("Reading and segmenting validation images")
    _measure(training, [builder.store.owners[name][0] for name in fresh], train_feed)
    return Loop(settings, builder, dataset.classes, step, train_feed, check, val_feed)


@torch.no_grad()
def _measure(graph: Graph, fresh: list[torch.nn.Module], feed: Feed) -> None:
    for node in graph.nodes:
        if node.layer in fresh and node.layer.needs_measuring():
            prefix = Program(graph.computing({"bottom": node.inputs[0]}))
            node.layer.measure(
                prefix(**prefix.wanted(feed.tensors(batch)))["bottom"].float() for batch in feed.in_order()
            )
            fresh.remove(node.layer)


def _source(spec: NetSpec) -> Path:
    for layer in spec.layers("train"):
        if layer.message.scene_data_param.source:
            return Path(spec.file).parent / layer.message.scene_data_param.source
    raise UserError("the spec names no dataset. Pass --data DIR.", spec.place("layer"))


def _refuse_occupied(run: Run) -> None:
    """A folder is free if it is empty, or holds only a run that stopped before saving any weights."""
    abandoned = run.log.exists() and run.weights() is None
    if run.folder.exists() and not abandoned and (run.folder.is_file() or any(run.folder.iterdir())):
        what = "a run" if run.weights() else "other files"
        raise UserError(f"it already holds {what}. Choose another --out, or delete it.", run.folder)


def _check_trainable(graph: Graph, spec: NetSpec) -> None:
    if not graph.loss_weights:
        raise UserError('the net has no loss. End it with a "SoftmaxWithLoss" layer.', graph.nodes[-1].place)
    if not any(
        parameter.requires_grad for node in graph.to_loss().nodes for parameter in node.layer.parameters()
    ):
        raise UserError(
            "no layer before the loss can learn. Give one an lr_mult above 0.", spec.place("layer")
        )


def _check_class_count(graph: Graph, dataset: Dataset, also_scores: bool) -> None:
    data = graph.data_node()
    assert data
    scores = [node.inputs[0] for node in graph.nodes if isinstance(node.layer, Judging)]
    for blob in [*scores, scores_node(graph, data)[1]] if also_scores else scores:
        if blob.shape[1] != len(dataset.classes):
            makers = [node for node in graph.computing({"": blob}).nodes if list(node.layer.parameters())]
            problem = f'"{blob.name}" has {blob.shape[1]} channels, for {len(dataset.classes)} classes.'
            raise UserError(f"{problem} Write num_output: ${{{CLASSES}}}.", (makers or [data])[-1].place)
