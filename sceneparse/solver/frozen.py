"""The training step, which computes the frozen start of a net once for each image."""

import logging
from collections.abc import Hashable, Mapping, Sequence

import torch
from torch import Tensor

from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.graph.program import Program
from sceneparse.layers import Trait
from sceneparse.layers.convolution import Deconvolution
from sceneparse.solver.replay import Replay, can_replay

log = logging.getLogger(__name__)


def frozen_blobs(graph: Graph) -> list[Blob]:
    """The blobs worth keeping: the smallest that spare the frozen layers' work."""
    makers: dict[Blob, Node] = {}
    costly: set[Blob] = set()
    for node in graph.nodes:
        parameters = list(node.layer.parameters())
        settled = all(blob in makers or blob in graph.inputs.values() for blob in node.inputs)
        if settled and Trait.PURE in node.layer.traits and not any(each.requires_grad for each in parameters):
            makers.update(dict.fromkeys(node.outputs, node))
            if parameters or costly.intersection(node.value_inputs):
                costly.update(node.outputs)

    def smallest(blob: Blob) -> list[Blob]:
        if blob not in costly:
            return []
        node = makers[blob]
        cheap = isinstance(node.layer, Deconvolution) or not list(node.layer.parameters())
        if cheap and len(node.outputs) == 1:
            earlier = [each for bottom in node.value_inputs for each in smallest(bottom)]
            if sum(each.shape.numel() for each in earlier) < blob.shape.numel():
                return earlier
        return [blob]

    learning = [node for node in graph.nodes if node.outputs[0] not in makers]
    return list(dict.fromkeys(each for node in learning for blob in node.inputs for each in smallest(blob)))


class Step(torch.nn.Module):
    """From a batch to its loss. What does not fit in `budget` bytes is computed every time."""

    def __init__(self, graph: Graph, budget: int, replays: bool = False) -> None:
        super().__init__()
        kept = {f"<kept {index}>": blob for index, blob in enumerate(frozen_blobs(graph) if budget else [])}
        self.frozen = Program(graph.computing(kept)) if kept else None
        self.rest = Program(graph.computing(graph.outputs, given=kept))
        self.replay = Replay(self.rest.graph) if replays and can_replay(self.rest.graph) else None
        self._budget = self._room = budget
        self._results: dict[Hashable, dict[str, Tensor]] = {}
        if kept:
            names = ", ".join(blob.name for blob in kept.values())
            log.info("The frozen layers run once for each image; up to %d MB keeps %s.", budget >> 20, names)

    def forward(self, images: Sequence[Hashable], tensors: Mapping[str, Tensor]) -> Tensor:
        """`images` tell apart the inputs that may differ: the same key must mean the same pixels."""
        if self.frozen:
            tensors = {**tensors, **self._frozen_results(self.frozen, images, tensors)}
        if self.replay:
            return self.replay(tensors)
        return self.rest.total_loss(self.rest(**self.rest.wanted(tensors)))

    def forget(self, for_good: bool = False) -> None:
        self._results, self._room = {}, 0 if for_good else self._budget

    @torch.no_grad()
    def _frozen_results(
        self, frozen: Program, images: Sequence[Hashable], tensors: Mapping[str, Tensor]
    ) -> dict[str, Tensor]:
        inputs = frozen.wanted(tensors)
        size = next(iter(inputs.values())).shape[2:]  # An image is padded to suit its batch.
        results = []
        for index, image in enumerate(images):
            # One at a time, so that rounding does not depend on which others were kept.
            if (result := self._results.get((image, size))) is None:
                result = frozen(**{name: tensor[index : index + 1] for name, tensor in inputs.items()})
                if (needed := sum(blob.nbytes for blob in result.values())) <= self._room:
                    self._room -= needed
                    self._results[image, size] = result = {name: x.clone() for name, x in result.items()}
            results.append(result)
        return {name: torch.cat([result[name] for result in results]) for name in frozen.graph.outputs}
