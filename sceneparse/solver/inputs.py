"""Finds a run's data, and makes its feeds."""

import logging
from pathlib import Path

from sceneparse.classes import Classes
from sceneparse.data.caffe_inputs import listed_classes, listed_dataset
from sceneparse.data.dataset import Dataset
from sceneparse.data.layouts import open_dataset
from sceneparse.errors import UserError
from sceneparse.graph.build import Builder
from sceneparse.graph.devices import describe
from sceneparse.layers.judging import Judging
from sceneparse.solver.feed import Feed, NoFeed
from sceneparse.solver.learner import Learner
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights

log = logging.getLogger(__name__)


def specs_own_data(
    spec: NetSpec, weights: Weights | None, labels: str | None, fold: int | None, count_is_given: bool
) -> Dataset:
    layers = spec.layers("train")
    if reader := spec.stand_in("train"):
        classes = listed_classes(reader)
        if not (classes or count_is_given) and CLASSES in spec.variables:
            problem = (
                f"nothing gives ${{{CLASSES}}}. Put a classes.txt beside its list, or pass --var {CLASSES}=N."
            )
            raise UserError(problem, reader.source.place())
        judges = [node for node in Builder(spec).graph("train").nodes if isinstance(node.layer, Judging)]
        if not judges:
            raise UserError('the net has no loss. End it with a "SoftmaxWithLoss" layer.', layers[-1].place())
        count = judges[0].inputs[0].shape[1]
        classes = classes or (
            weights.classes if weights and len(weights.classes) == count else Classes.numbered(count)
        )
        ignored = {
            label for node in judges if isinstance(node.layer, Judging) for label in node.layer.ignored
        }
        return listed_dataset(reader, spec.stand_in("test"), classes, ignored)
    for layer in layers:
        if source := layer.message.scene_data_param.source:
            return open_dataset(
                Path(spec.file).parent / source, labels, fold, weights.data if weights else None
            )
    if any(layer.message.type in ("SceneData", "Input") for layer in layers):
        raise UserError("the spec names no dataset. Pass --data DIR.", spec.place("layer"))
    return Dataset(Path(), Classes.numbered(0), {"train": [], "val": [], "test": []})


def feeds(
    learner: Learner, settings: SolverParameter, segments: Path | None, restarts: int
) -> tuple[Feed | NoFeed, Feed | None]:
    """For training and for validation."""
    dataset = learner.dataset
    where = f"{describe(learner.device)}, in {SolverParameter.Precision.Name(settings.precision).lower()}"
    where += f", in each of {learner.team.size} processes" * (learner.team.size > 1)
    val = dataset.split("val") if restarts > 1 else dataset.splits["val"] if settings.test_interval else []
    if not learner.has_data:
        log.info("Training on %s, on the net's own DummyData, with no validation.", where)
        return NoFeed(), None
    nodes = {"train": learner.train_data, "val": learner.test_data}
    own = [
        split for split, node in nodes.items() if node.layer.spec.scene_data_param.segmenter.HasField("files")
    ]
    if bool(own) != bool(segments):
        problem = "segmenter { files {} } and --segments DIR go together."
        raise UserError(f"{problem} Give both or neither.", learner.train_data.place)
    if segments:
        dataset = dataset.with_segments(segments, *own)
    counts = len(dataset.split("train")), len(dataset.classes), len(val)
    log.info("Training on %s: %d images of %d classes, with %d for validation.", where, *counts)
    train = learner.feed(dataset.splits["train"], trains=True)
    return train, learner.feed(dataset.splits["val"], trains=False) if val else None
