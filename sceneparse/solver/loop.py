"""The steps of a run, with validation and snapshots between them."""

import logging
import math
import time
from dataclasses import dataclass

import numpy as np
import torch

from sceneparse.classes import Classes
from sceneparse.errors import UserError
from sceneparse.graph.build import Builder
from sceneparse.graph.loading import capture
from sceneparse.graph.program import Program
from sceneparse.solver.feed import Feed
from sceneparse.solver.frozen import Step
from sceneparse.solver.journal import Journal
from sceneparse.solver.rates import learning_rate
from sceneparse.solver.updates import Updater
from sceneparse.solver.validation import validate
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run

log = logging.getLogger(__name__)


@dataclass
class Loop:
    solver: SolverParameter
    builder: Builder
    classes: Classes
    training: Step
    train_feed: Feed
    validation: Program
    val_feed: Feed
    best_accuracy: float = -1

    def run(self, run: Run) -> None:
        solver, journal = self.solver, Journal(run, self.solver)
        updater = Updater(solver, self.builder.store.multipliers)
        batches = self.train_feed.shuffled(range(solver.max_iter * solver.iter_size), solver.random_seed)
        mixed = solver.precision == SolverParameter.BFLOAT16
        with journal.bar:
            if solver.test_initialization:
                self._validate(0, run, journal)
            self.training.train()
            for step in range(solver.max_iter):
                started, loss, images = time.perf_counter(), 0.0, 0
                for _ in range(solver.iter_size):
                    asked = time.perf_counter()
                    draws, tensors = next(batches)
                    journal.waiting += time.perf_counter() - asked
                    with torch.autocast(self.train_feed.device.type, torch.bfloat16, enabled=mixed):
                        part = self.training(draws, tensors)
                    part.backward()
                    loss, images = loss + part.item() / solver.iter_size, images + len(draws)
                if not math.isfinite(loss):
                    raise self._diverged(step + 1, run)
                rate = learning_rate(solver, step)
                updater.apply(rate, step)
                journal.step(step + 1, loss, rate, images, time.perf_counter() - started)
                self._between_steps(step + 1, run, journal)
        self._weights(solver.max_iter, run).write(run.last)
        journal.finished()

    def _between_steps(self, iteration: int, run: Run, journal: Journal) -> None:
        solver = self.solver
        if solver.test_interval and (iteration % solver.test_interval == 0 or iteration == solver.max_iter):
            self._validate(iteration, run, journal)
            self.training.train()
        if solver.snapshot and iteration % solver.snapshot == 0:
            weights = self._weights(iteration, run)
            weights.write(run.snapshot(iteration))
            weights.write(run.last)

    def _validate(self, iteration: int, run: Run, journal: Journal) -> None:
        if not self.val_feed.bank:
            return
        scores = validate(self.validation, self.val_feed, self.classes, self.solver.test_iter or None)
        is_best = iteration > 0 and scores["pixel_accuracy"] >= self.best_accuracy
        if is_best:
            self.best_accuracy = scores["pixel_accuracy"]
            self._weights(iteration, run).write(run.best)
        journal.validated(iteration, scores, is_best)

    def _weights(self, iteration: int, run: Run) -> Weights:
        weights = capture(self.builder, self.classes, iteration)
        if not all(np.isfinite(blob).all() for group in weights.blobs.values() for blob in group):
            raise self._diverged(iteration, run)
        return weights

    def _diverged(self, iteration: int, run: Run) -> UserError:
        problem = f"the loss or the weights stopped being finite at step {iteration}."
        return UserError(f"{problem} Lower base_lr, or set warmup_iter or clip_gradients.", run.folder)
