"""Scores a net in training on the validation images."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import torch
from numpy.typing import NDArray

from sceneparse.classes import Classes
from sceneparse.data.scene import Scene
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
def labelled(
    program: Program, feed: Feed, batches: int | None = None
) -> Iterator[tuple[Scene, NDArray[Any], dict[str, float]]]:
    """Each scene, its predicted labels, and the single numbers of its batch."""
    program.eval()
    labeling = program.graph.labeling
    for scenes, tensors in islice(feed.in_order(), batches):
        outputs = program(**program.wanted(tensors))
        answers = outputs.pop(_ANSWER).cpu().numpy()
        numbers = {name: value.item() for name, value in outputs.items()}
        for scene, answer in zip(scenes, answers, strict=True):
            labels = labeling(answer, scene.image, scene.regions) if labeling and scene.regions else answer[0]
            yield scene, labels, numbers


def validate(program: Program, feed: Feed, classes: Classes, batches: int | None) -> dict[str, Any]:
    confusion = Confusion(classes)
    totals: Counter[str] = Counter()
    for scene, labels, numbers in labelled(program, feed, batches):
        confusion.add(scene.labels, labels)
        totals.update(numbers)
    return {
        **confusion.scores(),
        "outputs": {name: total / confusion.images for name, total in totals.items()},
    }
