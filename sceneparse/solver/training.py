"""Checks everything that a run needs, then sets it going."""

import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from logging.handlers import MemoryHandler
from pathlib import Path

from google.protobuf import text_format

from sceneparse.data.dataset import Dataset
from sceneparse.data.layouts import open_dataset
from sceneparse.errors import UserError
from sceneparse.graph.devices import describe, has_bfloat16, torch_device
from sceneparse.models import refuse_unused
from sceneparse.solver.checks import refuse_occupied
from sceneparse.solver.feed import Feed
from sceneparse.solver.journal import logging_to
from sceneparse.solver.learner import Learner
from sceneparse.solver.loop import Loop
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
    data: Path | Dataset | None = None,
    weights: str | Path | None = None,
    out: Path | None = None,
    overrides: Sequence[tuple[str, str]] = (),
    variables: Mapping[str, str] | None = None,
    device: str = "auto",
    optimize: bool = True,
    labels: str | None = None,
    fold: int | None = None,
    segments: Path | None = None,
    restarts: int = 1,
) -> Run:
    variables = variables or {}
    solver_spec = SolverSpec(netspecs.locate(solver, netspecs.SOLVER_FILE), overrides, variables)
    settings = solver_spec.message
    # Any class count serves until the data, which the spec may name, gives the true one.
    spec = NetSpec.read(solver_spec.net_path(), {CLASSES: "2", **variables})
    refuse_unused(variables, spec.variables | solver_spec.variables, spec.file)
    run = Run(out or Path("runs") / solver_spec.path.resolve().parent.name)
    refuse_occupied(run)
    chosen = torch_device(device)
    given = Weights.read(locate_weights(weights)) if weights else None
    if not isinstance(data, Dataset):
        data = open_dataset(data or _source(spec), labels, fold, given.data if given else None)
    spec = spec.with_values({CLASSES: str(len(data.classes)), **variables})
    if settings.random_seed < 0:
        settings.random_seed = secrets.randbits(31)
    if settings.precision == settings.AUTO:
        settings.precision = settings.BFLOAT16 if has_bfloat16(chosen) else settings.FLOAT32

    # The run folder is made only once nothing is left to go wrong, so the log waits in memory.
    early_log = MemoryHandler(capacity=1)
    with logging_to(early_log):
        learner = Learner(spec, settings, data, given, chosen, optimize, settings.random_seed)
        feeds = _feeds(learner, settings, segments, restarts)
        learner.fit_to(feeds[0])
        refuse_occupied(run)
        run.folder.mkdir(parents=True, exist_ok=True)
        log_file = logging.FileHandler(run.log, "w", encoding="utf-8")
        log_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        early_log.setTarget(log_file)

    def learners(first: Learner) -> Iterator[Learner]:
        yield first
        for seed in range(first.seed + 1, first.seed + restarts):
            other = Learner(spec, settings, first.dataset, given, chosen, optimize, seed)
            other.fit_to(feeds[0])
            yield other

    loop = Loop(settings, run, *feeds)
    with logging_to(log_file), loop.journal.bar:
        run.metrics.write_text("")
        run.net.write_text(spec.text, encoding="utf-8")
        if restarts > 1:
            learner = loop.best_of(learners(learner))
        settings.net, settings.random_seed = run.net.name, learner.seed
        run.solver.write_text(text_format.MessageToString(settings), encoding="utf-8")
        loop.finish(learner)
    return run


def _feeds(learner: Learner, settings: SolverParameter, segments: Path | None, restarts: int) -> list[Feed]:
    """For training and for validation."""
    dataset, data = learner.dataset, learner.train_data
    methods = [
        x.layer.spec.scene_data_param.segmenter.WhichOneof("method") for x in (data, learner.test_data)
    ]
    if ("files" in methods) != bool(segments):
        raise UserError(
            "segmenter { files {} } and --segments DIR go together. Give both or neither.", data.place
        )
    if segments:
        own = [split for split, method in zip(("train", "val"), methods, strict=True) if method == "files"]
        dataset = dataset.with_segments(segments, *own)
    val = dataset.split("val") if restarts > 1 else dataset.splits["val"] if settings.test_interval else []
    log.info(
        "Training on %s, in %s: %d images of %d classes, with %d for validation.",
        describe(learner.device),
        SolverParameter.Precision.Name(settings.precision).lower(),
        len(dataset.split("train")),
        len(dataset.classes),
        len(val),
    )
    feeds = []
    for name, node, graph, samples in (
        ("training", data, learner.to_loss, dataset.split("train")),
        ("validation", learner.test_data, learner.to_scores, val),
    ):
        segmented = bool(graph.labeling or set(node.outputs[2:]) & set(graph.inputs.values()))
        feeds.append(Feed(node, samples, segmented, learner.device, f"Preparing {name} images"))
    return feeds


def _source(spec: NetSpec) -> Path:
    for layer in spec.layers("train"):
        if layer.message.scene_data_param.source:
            return Path(spec.file).parent / layer.message.scene_data_param.source
    raise UserError("the spec names no dataset. Pass --data DIR.", spec.place("layer"))
