"""Checks everything that a run needs, then sets it going."""

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from copy import deepcopy
from logging.handlers import MemoryHandler
from pathlib import Path

from google.protobuf import text_format

from sceneparse.data.caffe_inputs import fitted
from sceneparse.data.checking import check
from sceneparse.data.dataset import Dataset
from sceneparse.data.layouts import open_dataset
from sceneparse.data.segment_files import find_segments
from sceneparse.errors import UserError, raise_together
from sceneparse.evaluation.report import write_report
from sceneparse.files import digest, replacing
from sceneparse.graph.devices import has_bfloat16
from sceneparse.solver import claim, inputs
from sceneparse.solver.findings import findings_of
from sceneparse.solver.journal import LogFile, logging_to
from sceneparse.solver.learner import Learner
from sceneparse.solver.loop import Loop
from sceneparse.solver.state import Progress
from sceneparse.solver.team import Team, assembled
from sceneparse.spec import netspecs
from sceneparse.spec.net import NetSpec
from sceneparse.spec.options import Options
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
    options: Options | None = None,
    device: str = "auto",
    optimize: bool = True,
    labels: str | None = None,
    fold: int | None = None,
    segments: Path | None = None,
    restarts: int = 1,
) -> Run:
    """Starts a run, or continues it."""
    options = options or Options()
    variables = options.variables
    solver_spec = SolverSpec(netspecs.locate(solver, netspecs.SOLVER_FILE), overrides, variables)
    settings = solver_spec.message
    # Any class count serves until the data, which the spec may name, gives the true one.
    spec = options.applied(solver_spec.read_net({CLASSES: "2", **variables}))
    options.refuse_unused(spec.variables | solver_spec.variables, spec.file)
    run = Run(out or Path("runs") / solver_spec.path.resolve().parent.name)
    with assembled(device) as team:
        team.from_leader(lambda: claim.refuse_strangers(run))
        weights = weights or (settings.weights and solver_spec.find("weights", settings.weights))
        given = Weights.read(locate_weights(weights)) if weights else None
        if isinstance(data, Path):
            data = open_dataset(data, labels, fold, given.data if given else None)
        spec = fitted(spec, data)
        data = data or inputs.specs_own_data(spec, given, labels, fold, CLASSES in variables)
        raise_together((census := check(data)).problems)
        spec = spec.with_values({CLASSES: str(len(data.classes)), **variables})
        own = [find_segments(segments, each.name) for each in data.splits["train"]] if segments else []
        fixed = claim.fixed_parts(settings, spec, data, census.digest + "".join(map(digest, own)), given)
        fixed |= {"--optimize": optimize, "--restarts": restarts, "the number of processes": team.size}
        seed = settings.random_seed if settings.random_seed >= 0 else secrets.randbits(31)
        wanted = claim.Configuration(fixed, settings.max_iter, seed, str(data.folder.resolve()))
        if settings.precision == settings.AUTO:
            settings.precision = settings.BFLOAT16 if has_bfloat16(team.device) else settings.FLOAT32

        def learner_from(seed: int) -> Learner:
            return Learner(spec, settings, data, given, team, optimize, seed)

        _carry_out(run, wanted, settings, team, learner_from, segments, restarts)
    return run


def _carry_out(
    run: Run,
    wanted: claim.Configuration,
    settings: SolverParameter,
    team: Team,
    learner_from: Callable[[int], Learner],
    segments: Path | None,
    restarts: int,
) -> None:
    def look() -> tuple[claim.Configuration, Progress | None, bool]:
        configuration, resumed = claim.settled(run, wanted), Progress.read(run.state)
        return (
            configuration,
            resumed,
            bool(resumed and resumed.iteration >= wanted.max_iter and run.report.exists()),
        )

    configuration, resumed, is_finished = seen = team.from_leader(look)
    if is_finished:
        log.info("%s is finished. A higher max_iter would continue it.", run.folder)
        return
    # The run folder is made only once nothing is left to go wrong, so the log waits in memory.
    early_log = MemoryHandler(capacity=1)
    with logging_to(early_log), ExitStack() as held:
        learner = learner_from(resumed.seed if resumed else configuration.seed)
        if reader := learner.spec.stand_in("train"):
            log.info("%s", reader.description())
        feeds = inputs.feeds(learner, settings, segments, restarts)
        learner.fit_to(feeds[0])
        loop = Loop(settings, run, *feeds, team)
        if team.leads:
            held.enter_context(claim.locked(run))
            if look() != seen:
                raise UserError("another process has just trained in it. Run this again.", run.folder)
            configuration.write(run)
            run.report.unlink(missing_ok=True)
            early_log.setTarget(log_file := LogFile(run))
            held.callback(log_file.close)
            held.enter_context(loop.journal.recording(resumed))

        def rivals(first: Learner) -> Iterator[Learner]:
            yield first
            for other in map(learner_from, range(first.seed + 1, first.seed + restarts)):
                other.fit_to(feeds[0])
                yield other

        if restarts > 1 and not resumed:
            learner = loop.best_of(rivals(learner))
        if team.leads:
            _write_specs(run, learner.spec, settings, learner.seed)
        try:
            loop.finish(learner, resumed)
        except KeyboardInterrupt:
            saved = Progress.read(run.state)
            log.warning("Stopped. The same command goes on from step %d.", saved.iteration if saved else 0)
            raise
        if team.leads:
            learner.step.forget()
            write_report([findings_of(run, learner, segments, feeds[1])], run.report)
            log.info("Report: %s", run.report)


def _write_specs(run: Run, spec: NetSpec, settings: SolverParameter, seed: int) -> None:
    settings = deepcopy(settings)
    for field in ("train_net", "test_net", "train_state", "test_state", "weights"):
        settings.ClearField(field)  # The run's own spec holds these.
    settings.net, settings.random_seed = run.net.name, seed
    for path, text in ((run.net, spec.text), (run.solver, text_format.MessageToString(settings))):
        with replacing(path) as temporary:
            temporary.write_text(text, encoding="utf-8")
