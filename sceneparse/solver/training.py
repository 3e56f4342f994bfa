"""Checks everything that a run needs, then sets it going."""

import logging
import secrets
from collections.abc import Iterator, Sequence
from logging.handlers import MemoryHandler
from pathlib import Path

from google.protobuf import text_format

from sceneparse.data.caffe_inputs import fitted
from sceneparse.data.dataset import Dataset
from sceneparse.data.layouts import open_dataset
from sceneparse.graph.devices import has_bfloat16, torch_device
from sceneparse.solver import inputs
from sceneparse.solver.checks import refuse_occupied
from sceneparse.solver.journal import logging_to
from sceneparse.solver.learner import Learner
from sceneparse.solver.loop import Loop
from sceneparse.spec import netspecs
from sceneparse.spec.options import Options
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
    options: Options | None = None,
    device: str = "auto",
    optimize: bool = True,
    labels: str | None = None,
    fold: int | None = None,
    segments: Path | None = None,
    restarts: int = 1,
) -> Run:
    options = options or Options()
    variables = options.variables
    solver_spec = SolverSpec(netspecs.locate(solver, netspecs.SOLVER_FILE), overrides, variables)
    settings = solver_spec.message
    # Any class count serves until the data, which the spec may name, gives the true one.
    spec = options.applied(solver_spec.read_net({CLASSES: "2", **variables}))
    options.refuse_unused(spec.variables | solver_spec.variables, spec.file)
    run = Run(out or Path("runs") / solver_spec.path.resolve().parent.name)
    refuse_occupied(run)
    chosen = torch_device(device)
    weights = weights or (settings.weights and solver_spec.find("weights", settings.weights))
    given = Weights.read(locate_weights(weights)) if weights else None
    if isinstance(data, Path):
        data = open_dataset(data, labels, fold, given.data if given else None)
    spec = fitted(spec, data)
    data = data or inputs.specs_own_data(spec, given, labels, fold, CLASSES in variables)
    spec = spec.with_values({CLASSES: str(len(data.classes)), **variables})
    if settings.random_seed < 0:
        settings.random_seed = secrets.randbits(31)
    if settings.precision == settings.AUTO:
        settings.precision = settings.BFLOAT16 if has_bfloat16(chosen) else settings.FLOAT32

    # The run folder is made only once nothing is left to go wrong, so the log waits in memory.
    early_log = MemoryHandler(capacity=1)
    with logging_to(early_log):
        learner = Learner(spec, settings, data, given, chosen, optimize, settings.random_seed)
        if reader := spec.stand_in("train"):
            log.info("%s", reader.description())
        feeds = inputs.feeds(learner, settings, segments, restarts)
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
        run.net.write_text(learner.spec.text, encoding="utf-8")
        if restarts > 1:
            learner = loop.best_of(learners(learner))
        for field in ("train_net", "test_net", "train_state", "test_state", "weights"):
            settings.ClearField(field)  # The run's own spec holds these.
        settings.net, settings.random_seed = run.net.name, learner.seed
        run.solver.write_text(text_format.MessageToString(settings), encoding="utf-8")
        loop.finish(learner)
    return run
