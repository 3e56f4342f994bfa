"""The steps of a run, with validation and snapshots between them."""

import logging
import math
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from sceneparse.errors import UserError
from sceneparse.solver.feed import Feed, NoFeed
from sceneparse.solver.journal import Journal
from sceneparse.solver.learner import Learner
from sceneparse.solver.rates import learning_rate
from sceneparse.solver.state import Progress, restore
from sceneparse.solver.team import Team
from sceneparse.solver.validation import validate
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run

log = logging.getLogger(__name__)

_MOST_UNSAVED = 300  # seconds


class DivergedError(UserError):
    def __init__(self, iteration: int, run: Run) -> None:
        problem = f"the loss or the weights stopped being finite at step {iteration}."
        super().__init__(f"{problem} Lower base_lr, or set warmup_iter or clip_gradients.", run.folder)


class Loop:
    def __init__(
        self, solver: SolverParameter, run: Run, train_feed: Feed | NoFeed, val_feed: Feed | None, team: Team
    ) -> None:
        self.solver, self.run, self.train_feed, self.val_feed = solver, run, train_feed, val_feed
        self.team, self.journal = team, Journal(run, solver, shown=team.leads)
        self._saved_at = time.monotonic()
        is_balanced = isinstance(train_feed, Feed) and train_feed.sampler.balanced
        self.criterion = "class_accuracy" if is_balanced else "pixel_accuracy"
        self.best_accuracy = -1.0

    def best_of(self, learners: Iterable[Learner]) -> Learner:
        """Trains each for the first steps of the schedule, saving nothing."""
        solver = self.solver
        best: tuple[float, Learner] | None = None
        for learner in learners:
            self.journal.restart()
            try:
                self._advance(learner, min(solver.restart_iter or -(-solver.max_iter // 10), solver.max_iter))
            except DivergedError:
                log.info("Seed %d diverged.", learner.seed)
                continue
            finally:
                learner.step.forget()
            scores = self.team.from_leader(partial(self._scores, learner))
            self.journal.tried(learner.seed, learner.iteration, scores)
            if best is None or scores[self.criterion] > best[0]:
                best = scores[self.criterion], learner
        if best is None:
            raise DivergedError(learner.iteration + 1, self.run)
        log.info("Continuing from seed %d.", best[1].seed)
        self.journal.restart()
        return best[1]

    def finish(self, learner: Learner, resumed: Progress | None) -> None:
        solver = self.solver
        if resumed:
            restore(learner.state(), self.run.state, self.team)
            learner.iteration, self.best_accuracy = resumed.iteration, resumed.best_accuracy
            log.info("Resuming at step %d.", resumed.iteration)
        elif solver.test_interval and (solver.test_initialization or learner.iteration):
            self._validate(learner)
        while learner.iteration < solver.max_iter:
            periods = [period for period in (solver.test_interval, solver.snapshot) if period]
            stops = [(learner.iteration // period + 1) * period for period in periods]
            self._advance(learner, min([*stops, solver.max_iter]), saves=True)
            at_end = learner.iteration == solver.max_iter
            if solver.test_interval and (learner.iteration % solver.test_interval == 0 or at_end):
                self._validate(learner)
            if self.team.leads and solver.snapshot and learner.iteration % solver.snapshot == 0:
                self._weights(learner).write(self.run.snapshot(learner.iteration))
            if not at_end:
                self._save(learner)
        self._save(learner)
        self.journal.finished()

    def _save(self, learner: Learner) -> None:
        """The state goes last: whatever is cut off before it, a resumed run writes again."""
        if self.team.leads:
            self._weights(learner).write(self.run.last)
            figures = self.best_accuracy, self.journal.elapsed(), self.run.metrics.stat().st_size
            Progress(learner.seed, learner.iteration, *figures).write(self.run.state, learner.state())
        self._saved_at = time.monotonic()

    def _advance(self, learner: Learner, stop: int, saves: bool = False) -> None:
        parts, team = self.solver.iter_size, self.team
        mine = range(learner.iteration * parts * team.size + team.rank, stop * parts * team.size, team.size)
        batches = self.train_feed.shuffled(mine, learner.seed)
        learner.step.train()
        while learner.iteration < stop:
            started, loss, images = time.perf_counter(), 0.0, 0
            learner.reseed()
            for _ in range(parts):
                asked = time.perf_counter()
                draws, tensors = next(batches)
                self.journal.waiting += time.perf_counter() - asked
                loss, images = (
                    loss + learner.accumulate(draws, tensors) / parts,
                    images + len(draws) * team.size,
                )
            if not math.isfinite(loss := team.mean(loss)):
                raise DivergedError(learner.iteration + 1, self.run)
            rate = learning_rate(self.solver, learner.iteration)
            learner.update(rate)
            self.journal.step(learner.iteration, loss, rate, images, time.perf_counter() - started)
            if saves and learner.iteration < stop and time.monotonic() - self._saved_at > _MOST_UNSAVED:
                self._save(learner)

    def _validate(self, learner: Learner) -> None:
        if not (self.val_feed and self.team.leads):
            return
        scores = self._scores(learner)
        accuracy = scores[self.criterion]
        is_best = learner.iteration > 0 and accuracy >= self.best_accuracy
        if is_best:
            self.best_accuracy = accuracy
            self._weights(learner).write(self.run.best)
        self.journal.validated(learner.iteration, scores, is_best)

    def _scores(self, learner: Learner) -> dict[str, Any]:
        assert self.val_feed
        batches = next(iter(self.solver.test_iter), 0) or None
        with learner.average.in_place():
            return validate(learner.validation, self.val_feed, learner.dataset.classes, batches)

    def _weights(self, learner: Learner) -> Weights:
        weights = learner.weights()
        if not all(np.isfinite(blob).all() for group in weights.blobs.values() for blob in group):
            raise DivergedError(learner.iteration, self.run)
        return weights
