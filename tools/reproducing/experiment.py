"""One cell or row of a table: a net, trained once and scored once."""

import json
import logging
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import torch

from sceneparse import Predictor
from sceneparse.cli.loading import cached_export
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.files import replacing
from sceneparse.graph.devices import torch_device
from sceneparse.inference.scoring import score
from sceneparse.models import Model
from sceneparse.solver.learner import Learner
from sceneparse.solver.team import Team
from sceneparse.solver.training import train
from sceneparse.solver.validation import validate
from sceneparse.spec import netspecs
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import NetParameter
from sceneparse.spec.solver import SolverSpec
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run, locate_weights

log = logging.getLogger("sceneparse")


@dataclass(eq=False)
class Experiment:
    folder: Path
    netspec: str
    dataset: Dataset
    start: Experiment | str | None = None  # or the name of shipped weights
    settings: dict[str, object] = field(default_factory=dict)  # of the solver, where they differ
    variables: dict[str, str] = field(default_factory=dict)
    edit: Callable[[NetParameter], None] | None = None
    trains: bool = True  # or else it labels with the weights of its start
    tests: dict[str, list[Sample]] = field(default_factory=dict)  # beside the dataset's val and test

    def spec(self) -> NetSpec:
        values = {CLASSES: str(len(self.dataset.classes)), **self.variables}
        spec = NetSpec.read(netspecs.folder(self.netspec) / netspecs.NET_FILE, values)
        if self.edit:
            self.edit(spec.message)
        return NetSpec(str(spec.message), spec.file) if self.edit else spec

    def run(self, most_steps: int | None = None) -> Run:
        """Trains it, or what is left of it."""
        if isinstance(self.start, Experiment) and not self.trains:
            return self.start.run(most_steps)
        if not Run(self.folder).report.exists():
            start = self.start.run(most_steps).folder if isinstance(self.start, Experiment) else self.start
            log.info("Training %s.", self.folder)
            settings = {**self.settings, **({"max_iter": most_steps} if most_steps else {})}
            with tempfile.TemporaryDirectory() as temporary:
                net = Path(temporary) / netspecs.NET_FILE
                net.write_text(self.spec().text, encoding="utf-8")
                overrides = [(name, str(value)) for name, value in {**settings, "net": net}.items()]
                train(netspecs.folder(self.netspec), self.dataset, start, self.folder, overrides)
        return Run(self.folder)

    def scores(self, split: str = "test") -> dict[str, Any]:
        def measure() -> dict[str, Any]:
            learner, samples = self._learner(), {**self.dataset.splits, **self.tests}[split]
            if self.spec().message.HasField(
                "prediction"
            ) or learner.test_data.layer.spec.scene_data_param.HasField("resize"):
                # Only the export labels such a net's photos at their own size.
                return score(
                    Predictor(self.export()), replace(self.dataset, splits={split: samples}), split, 1
                )
            return validate(
                learner.validation, learner.feed(samples, trains=False), self.dataset.classes, None
            )

        return self._remembered(f"scores-{split}", measure)

    def training_minutes(self) -> float:
        """The run's steps at the median time of a step now, so that a busy machine does not count."""

        def measure() -> float:
            learner, solver = self._learner(), SolverSpec(self.run().solver).message
            samples = self.dataset.splits["train"][:16]
            feed, seconds = learner.feed(samples, trains=True), []
            batches = feed.shuffled(range(15), seed=0)
            for step in range(15):
                started = time.perf_counter()
                learner.accumulate(*next(batches))
                learner.updater.apply(0, step)
                seconds.append(time.perf_counter() - started)
            return statistics.median(seconds[4:]) * solver.max_iter / 60

        return self._remembered("training-minutes", measure) if self.trains else 0

    def export(self) -> Path:
        return cached_export(Model(self.spec(), self._weights()))

    def photo_milliseconds(self) -> float:
        """From a decoded test photo to its labels, through the ONNX export, with any segmenting."""

        def measure() -> float:
            predictor, seconds = Predictor(self.export()), []
            for photo, _ in [sample.read() for sample in self.dataset.splits["test"][:16]]:
                started = time.perf_counter()
                predictor(photo)
                seconds.append(time.perf_counter() - started)
            return statistics.median(seconds[1:]) * 1e3

        return self._remembered("photo-milliseconds", measure)

    def _weights(self) -> Weights:
        return Weights.read(locate_weights(self.run().folder))

    def _learner(self) -> Learner:
        solver, team = SolverSpec(self.run().solver).message, Team(torch_device("auto"))
        with torch.random.fork_rng([]):
            return Learner(self.spec(), solver, self.dataset, self._weights(), team, True, seed=0)

    def _remembered(self, name: str, measure: Callable[[], Any]) -> Any:
        """Kept with the weights, so that deleting a run forgets what was measured on it."""
        path = self.run().folder / "measured" / f"{self.folder.name}-{name}.json"
        if not path.exists():
            with replacing(path) as temporary:
                temporary.write_text(json.dumps(measure()))
        return json.loads(path.read_text())


def use_gpb(spec: NetParameter) -> None:
    spec.layer[0].scene_data_param.segmenter.gpb.SetInParent()


def percentages(scores: dict[str, Any]) -> str:
    return f"{100 * scores['pixel_accuracy']:.1f} / {100 * scores['class_accuracy']:.1f}"
