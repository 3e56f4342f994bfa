"""What a run tells its user: a log, files of metrics and a progress bar."""

import json
import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from statistics import fmean
from typing import Any

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from sceneparse.evaluation.scores import TITLES, headline
from sceneparse.solver import state
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.terminal import console
from sceneparse.weights.run import Run

log = logging.getLogger(__name__)


@contextmanager
def logging_to(handler: logging.Handler) -> Iterator[None]:
    logger = logging.getLogger("sceneparse")
    level = logger.level
    logger.setLevel(min(level or logging.INFO, logging.INFO))
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        handler.close()


class LogFile(logging.FileHandler):
    def __init__(self, run: Run) -> None:
        super().__init__(run.log, encoding="utf-8", errors="backslashreplace")
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def handleError(self, record: logging.LogRecord) -> None:
        raise  # A full disk is the command's error, and not a traceback for each line.


class Journal:
    """It writes files only within `recording`."""

    def __init__(self, run: Run, solver: SolverParameter, shown: bool) -> None:
        self.run, self.solver = run, solver
        self._records = False
        self._board: Any = None
        self.losses: deque[float] = deque(maxlen=solver.average_loss)
        self.started = time.perf_counter()
        self.working, self.waiting = 0.0, 0.0
        # The first epoch, which fills caches, can be ten times as slow as the rest.
        self._recent_seconds: deque[float] = deque(maxlen=100)
        self.bar = Progress(
            "Training",
            BarColumn(20),
            MofNCompleteColumn(),
            "{task.description}",
            TimeRemainingColumn(),
            "left",
            console=console(),
            transient=True,
            disable=not (shown and console().is_terminal),
            refresh_per_second=4,
            speed_estimate_period=120,
        )
        self._task = self.bar.add_task("", total=solver.max_iter)

    @contextmanager
    def recording(self, resumed: state.Progress | None) -> Iterator[None]:
        """Figures from after the step that a run resumes at are dropped."""
        with self.run.metrics.open("ab") as metrics:
            metrics.truncate(min(resumed.metrics_bytes if resumed else 0, metrics.tell()))
        if resumed:
            self.started -= resumed.seconds
            self.bar.reset(self._task, completed=resumed.iteration)
        if find_spec("tensorboard"):
            from torch.utils.tensorboard import SummaryWriter

            self._board = SummaryWriter(self.run.events, purge_step=resumed.iteration + 1 if resumed else 0)
        self._records = True
        with self.bar, self._board or nullcontext():
            yield

    def step(self, iteration: int, loss: float, rate: float, images: int, seconds: float) -> None:
        self.losses.append(loss)
        self._recent_seconds.append(seconds)
        self.working += seconds
        loss, pace = sum(self.losses) / len(self.losses), fmean(self._recent_seconds)
        speed = images / pace
        self.bar.update(self._task, completed=iteration, description=f"loss {loss:.3f}  {speed:.0f} images/s")
        # With no bar to watch, a silent run would look hung.
        every = self.solver.display or max(self.solver.max_iter // 20, 1)
        if iteration % every == 0 or iteration == self.solver.max_iter:
            left = round(pace * (self.solver.max_iter - iteration))
            message = "Step %d/%d: loss %.4f, rate %.3g, %.1f images/s, %d:%02d left"
            log.info(message, iteration, self.solver.max_iter, loss, rate, speed, *divmod(left, 60))
            self._record(iteration, loss=loss, rate=rate, images_per_second=speed)

    def validated(self, iteration: int, scores: dict[str, Any], is_best: bool) -> None:
        outputs = "".join(f", {name} {value:.4f}" for name, value in scores["outputs"].items())
        log.info("Validation at step %d: %s%s%s", iteration, headline(scores), outputs, " (best)" * is_best)
        self._record(
            iteration, validation={name: value for name, value in scores.items() if name != "classes"}
        )

    def restart(self) -> None:
        self.losses.clear()
        self.bar.reset(self._task)

    def tried(self, seed: int, iteration: int, scores: dict[str, Any]) -> None:
        log.info("Seed %d at step %d: %s", seed, iteration, headline(scores))
        self._record(iteration, seed=seed, trial={key: scores[key] for key in TITLES})

    def finished(self) -> None:
        waited = self.waiting / max(self.working, 1e-9)
        log.info(
            "Trained in %.0f s, of which the steps spent %.1f%% waiting for data.",
            self.elapsed(),
            100 * waited,
        )

    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    def _record(self, iteration: int, **values: Any) -> None:
        if not self._records:
            return
        if self._board and "trial" not in values:
            scores = {
                f"validation/{key}": values["validation"][key] for key in TITLES if "validation" in values
            }
            for name, value in (scores or {f"training/{key}": x for key, x in values.items()}).items():
                self._board.add_scalar(name, value, iteration)
            self._board.flush()
        with self.run.metrics.open("a") as metrics:
            print(
                json.dumps({"step": iteration, "seconds": round(self.elapsed(), 2), **values}), file=metrics
            )
