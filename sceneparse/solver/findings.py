"""Runs a trained net on its validation images, to gather what its report shows."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.caffe_inputs import fitted
from sceneparse.data.dataset import Dataset
from sceneparse.data.layouts import open_dataset
from sceneparse.data.scene import Scene
from sceneparse.data.sizes import resampled, shrunk_size
from sceneparse.errors import UserError, raise_together
from sceneparse.evaluation.findings import Example, Findings
from sceneparse.evaluation.pictures import palette_image, segment_borders
from sceneparse.evaluation.scores import Confusion
from sceneparse.graph.devices import torch_device
from sceneparse.graph.labelling import with_labels
from sceneparse.graph.program import Program
from sceneparse.layers.convolution import Deconvolution
from sceneparse.models import open_model
from sceneparse.passes import optimised
from sceneparse.solver.claim import Configuration
from sceneparse.solver.feed import Feed
from sceneparse.solver.inputs import specs_own_data
from sceneparse.solver.learner import Learner
from sceneparse.solver.team import Team
from sceneparse.solver.validation import labelled
from sceneparse.spec.solver import SolverSpec
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run, locate_weights

_MOST_IMAGES, _MOST_WITHOUT_VALIDATION = 200, 24
_MINIATURE = 256 * 256  # pixels


def findings_of(run: Run, learner: Learner, segments: Path | None, feed: Feed | None = None) -> Findings:
    """Leaves the learner with the run's best weights. `feed` is that of its validation, if one is at hand."""
    learner.load(weights := Weights.read(locate_weights(run.folder)))
    lines = run.metrics.read_text().splitlines(keepends=True)
    filters = {
        node.name: node.layer.weight.detach().cpu().numpy()
        for node in learner.to_loss.nodes
        if isinstance(node.layer, Deconvolution) and node.layer.weight.dim() == 4
    }
    records = [json.loads(line) for line in lines if line.endswith("\n")]
    findings = Findings(run.folder.resolve().name, records, weights.iteration, filters)
    if not learner.has_data:
        return findings
    dataset = learner.dataset
    split, most = ("val", _MOST_IMAGES) if dataset.splits["val"] else ("train", _MOST_WITHOUT_VALIDATION)
    samples = (dataset.with_segments(segments, split) if segments else dataset).splits[split][:most]
    feed = feed or learner.feed(samples, trains=False)
    findings.split = "validation" if split == "val" else "training"
    findings.confusion, variety = Confusion(dataset.classes), 0
    for sample, (scene, labels, _) in zip(
        samples, islice(labelled(learner.validation, feed), most), strict=True
    ):
        findings.confusion.add(scene.labels, labels)
        findings.examples[sample.name] = _example(scene, labels, dataset.classes)
        if (count := len(np.bincount(scene.labels.ravel()).nonzero()[0])) > variety:
            variety, findings.mapped, richest = count, sample.name, scene
    findings.maps = _class_maps(learner, feed, richest)
    return findings


def reopened(run: Run, data: Path | None, net: Path | None, device: str) -> Learner:
    """`net` is the run's spec as the user has it, beside any Python layers."""
    if not (configuration := Configuration.read(run)):
        raise UserError("this is not a run folder. Give one that `sceneparse train` wrote.", run.folder)
    model = open_model(net, run.folder) if net else open_model(run.folder)
    assert model.weights
    dataset: Dataset | None = None
    reader = model.spec.stand_in("train")
    if data or (model.weights.classes and not (reader and Path(configuration.data).is_file())):
        if not (data or Path(configuration.data).is_dir()):
            raise UserError(f"its dataset is no longer at {configuration.data}. Pass --data DIR.", run.folder)
        dataset = open_dataset(data or Path(configuration.data), trained_on=model.weights.data)
        raise_together(dataset.problems)
    spec = fitted(model.spec, dataset)
    dataset = dataset or specs_own_data(spec, model.weights, None, None, count_is_given=True)
    if dataset.classes.names != model.weights.classes.names:
        raise UserError(f"its classes are not those of {run.folder}. Give that run's data.", dataset.folder)
    solver, team = SolverSpec(run.solver).message, Team(torch_device(device))
    return Learner(spec, solver, dataset, model.weights, team, optimize=True, seed=0)


def _example(scene: Scene, labels: NDArray[Any], classes: Classes) -> Example:
    size = shrunk_size(scene.labels.shape, _MINIATURE)
    photo, known = Image.fromarray(scene.image).resize(size[::-1]), scene.labels != UNLABELLED
    return Example(
        float((labels == scene.labels)[known].mean()) if known.any() else float("nan"),
        photo,
        palette_image(resampled(scene.labels, size), classes),
        segment_borders(np.asarray(photo), resampled(scene.regions.ids, size)) if scene.regions else None,
        palette_image(resampled(labels, size), classes),
    )


@torch.no_grad()
def _class_maps(learner: Learner, feed: Feed, scene: Scene) -> list[Image.Image]:
    graph, _, probabilities = with_labels(learner.testing, learner.test_data)
    program = Program(optimised(graph.computing({"maps": probabilities}), "test")).to(learner.device).eval()
    maps = program(**program.wanted(feed.tensors(feed.bank.blobs([scene]))))["maps"][0].cpu().numpy()
    if graph.labeling and scene.regions:
        maps = graph.labeling.of_pixels(maps, scene.regions)
    small = resampled(maps, shrunk_size(scene.labels.shape, _MINIATURE // 4))
    return [Image.fromarray((each.clip(0, 1) * 255).round().astype(np.uint8)) for each in small]
