"""A step as one CUDA graph, because launching a small net's kernels takes longer than running them."""

from collections.abc import Hashable, Mapping
from contextvars import copy_context
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from sceneparse.graph.graph import Graph
from sceneparse.graph.program import Program
from sceneparse.layers import Layer
from sceneparse.layers.backbone import Backbone
from sceneparse.layers.dummy_data import DummyData
from sceneparse.layers.preseg_average import PreSegAverage
from sceneparse.layers.segments import TABLE_ROOM, table_size
from sceneparse.lowered.regions import CompactIds

_MOST_RECORDINGS = 16
_NEED_THE_HOST = (Backbone, DummyData, PreSegAverage)


def can_replay(graph: Graph) -> bool:
    """A replay runs no Python, so a user's own layer, which may do anything, rules it out."""
    layers = [each for node in graph.nodes for each in node.layer.modules() if isinstance(each, Layer)]
    segments = {node.inputs[0] for node in graph.nodes if isinstance(node.layer, CompactIds)}
    return segments <= set(graph.inputs.values()) and all(
        type(layer).__module__.startswith("sceneparse.") and not isinstance(layer, _NEED_THE_HOST)
        for layer in layers
    )


class Replay(nn.Module):
    """Gives the total loss. Inputs of a shape that comes a second time are recorded."""

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        compacting = [node for node in graph.nodes if isinstance(node.layer, CompactIds)]
        ids = {f"<ids {index}>": node.outputs[0] for index, node in enumerate(compacting)}
        self.ids = Program(graph.computing(ids)) if ids else None
        self.rest = Program(graph.computing(graph.outputs, given=ids))
        self._recordings: dict[Hashable, _Recording] = {}
        self._seen: set[Hashable] = set()
        self._room = 0

    def forward(self, tensors: Mapping[str, Tensor]) -> Tensor:
        ids = self.ids(**self.ids.wanted(tensors)) if self.ids else {}
        inputs = self.rest.wanted({**tensors, **ids})
        for each in ids.values():  # A layer adds one segment at most.
            self._room = max(self._room, 1 << (table_size(each) + len(self.rest.layers)).bit_length())
        shapes = tuple((each.shape, each.dtype) for each in inputs.values())
        key = (shapes, self._room, self.training, torch.is_autocast_enabled("cuda"))
        if key in self._seen and key not in self._recordings and self._has_room():
            self._recordings[key] = self._record(inputs)
        self._seen.add(key)
        if recording := self._recordings.get(key):
            return _Replayed.apply(recording, inputs, *recording.weights)
        return self.rest.total_loss(self.rest(**inputs))

    def _has_room(self) -> bool:
        """A recording holds on to its memory, and a step that needs much of it has little to gain."""
        total = torch.cuda.get_device_properties().total_memory
        return len(self._recordings) < _MOST_RECORDINGS and 4 * torch.cuda.max_memory_allocated() < total

    def _record(self, inputs: Mapping[str, Tensor]) -> _Recording:
        context = copy_context()
        context.run(TABLE_ROOM.set, self._room)
        pool = next((each.graph.pool() for each in self._recordings.values()), None)
        return context.run(_Recording, self.rest, inputs, pool)


class _Recording:
    def __init__(self, program: Program, inputs: Mapping[str, Tensor], pool: Any) -> None:
        self.graph = torch.cuda.CUDAGraph()
        self.inputs = {name: tensor.clone() for name, tensor in inputs.items()}
        self.weights = [each for each in program.parameters() if each.requires_grad]
        torch.clear_autocast_cache()  # Weights that were cast earlier would never be cast again.
        with torch.cuda.graph(self.graph, pool, capture_error_mode="thread_local"):
            loss = program.total_loss(program(**self.inputs))
            with torch.autocast("cuda", enabled=False):
                gradients = torch.autograd.grad(loss, self.weights, materialize_grads=True)
            # Laid out as their weights are, they are all scaled by one kernel, and kept with no copy.
            self.gradients = [
                torch.empty_like(weight).copy_(each) if each.stride() != weight.stride() else each
                for weight, each in zip(self.weights, gradients, strict=True)
            ]
        torch.clear_autocast_cache()
        self.loss = loss.detach()


class _Replayed(torch.autograd.Function):
    """Its backward pass must come before the next replay, which overwrites the gradients."""

    @staticmethod
    def forward(context: Any, recording: _Recording, inputs: dict[str, Tensor], *weights: Tensor) -> Tensor:
        for name, tensor in inputs.items():
            recording.inputs[name].copy_(tensor)
        recording.graph.replay()
        context.gradients = recording.gradients
        return recording.loss.clone()

    @staticmethod
    @once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        return None, None, *torch._foreach_mul(context.gradients, gradient)
