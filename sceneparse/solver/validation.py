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

_LABELS = "<labels>"  # cannot clash with a blob's name by accident


def validation_graph(test: Graph, data: Node) -> Graph:
    """The labels, and the spec's own single-number outputs, such as a loss."""
    graph, labels, _ = with_labels(test, data)
    numbers = {name: blob for name, blob in test.outputs.items() if not blob.shape}
    return graph.computing({_LABELS: labels, **numbers})


@torch.no_grad()
def validate(program: Program, feed: Feed, classes: Classes, batches: int | None) -> dict[str, Any]:
    program.eval()
    confusion = Confusion(classes)
    totals: Counter[str] = Counter()
    for arrays in islice(feed.in_order(), batches):
        outputs = program(**program.wanted(feed.tensors(arrays)))
        for truth, predicted in zip(arrays[1], outputs.pop(_LABELS).cpu().numpy(), strict=True):
            confusion.add(truth[..., 0], predicted[0])
        totals.update({name: value.item() * len(arrays[0]) for name, value in outputs.items()})
    return {
        **confusion.scores(),
        "outputs": {name: total / confusion.images for name, total in totals.items()},
    }
