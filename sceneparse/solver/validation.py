"""Scores a net in training on the validation images."""

from collections import Counter
from itertools import islice
from typing import Any

import torch

from sceneparse.classes import Classes
from sceneparse.evaluation.scores import Confusion
from sceneparse.graph.graph import Graph, Node
from sceneparse.graph.labelling import with_labels
from sceneparse.graph.program import Program
from sceneparse.solver.feed import Feed

_ANSWER = "<answer>"  # cannot clash with a blob's name by accident


def validation_graph(test: Graph, data: Node) -> Graph:
    """The labels, or what its labeling needs, and the spec's own single-number outputs, such as a loss."""
    graph, labels, probabilities = with_labels(test, data)
    numbers = {name: blob for name, blob in test.outputs.items() if not blob.shape}
    return graph.computing({_ANSWER: probabilities if test.labeling else labels, **numbers})


@torch.no_grad()
def validate(program: Program, feed: Feed, classes: Classes, batches: int | None) -> dict[str, Any]:
    program.eval()
    confusion, labeling = Confusion(classes), program.graph.labeling
    totals: Counter[str] = Counter()
    for scenes, tensors in islice(feed.in_order(), batches):
        outputs = program(**program.wanted(tensors))
        for scene, answer in zip(scenes, outputs.pop(_ANSWER).cpu().numpy(), strict=True):
            labels = labeling(answer, scene.image, scene.regions) if labeling and scene.regions else answer[0]
            confusion.add(scene.labels, labels)
        totals.update({name: value.item() * len(scenes) for name, value in outputs.items()})
    return {
        **confusion.scores(),
        "outputs": {name: total / confusion.images for name, total in totals.items()},
    }
