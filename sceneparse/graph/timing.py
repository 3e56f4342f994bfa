"""The forward and backward time of each node."""

import statistics
import time
from collections import defaultdict
from dataclasses import dataclass

import torch
from torch import Tensor

from sceneparse.graph.graph import Graph, Node
from sceneparse.graph.program import Program

_WARM_UP = 2


@dataclass(frozen=True)
class NodeTime:
    node: Node
    forward: float  # median seconds
    backward: float


class _Stopwatch(Program):
    """Cuts autograd's graph at each node, so that the backward pass can be run a node at a time."""

    def __init__(self, graph: Graph, device: torch.device) -> None:
        super().__init__(graph)
        self.device = device
        self.seconds: dict[tuple[Node, str], list[float]] = defaultdict(list)
        self._tape: list[tuple[Node, list[Tensor], tuple[Tensor, ...]]] = []

    def now(self) -> float:
        if self.device.type == "cuda":
            torch.cuda.synchronize()
        return time.perf_counter()

    def run(self, node: Node, bottoms: list[Tensor]) -> tuple[Tensor, ...]:
        leaves = [bottom.detach().requires_grad_(bottom.requires_grad) for bottom in bottoms]
        started = self.now()
        tops = super().run(node, leaves)
        self.seconds[node, "forward"].append(self.now() - started)
        self._tape.append((node, leaves, tops))
        return tops

    def backward(self, outputs: dict[str, Tensor]) -> None:
        starts = self.graph.loss_weights or outputs
        gradients = {self.graph.outputs[name]: torch.ones_like(outputs[name]) for name in starts}
        while self._tape:
            node, leaves, tops = self._tape.pop()
            pairs = [
                (top, gradients.pop(blob))
                for blob, top in zip(node.outputs, tops, strict=True)
                if blob in gradients and top.requires_grad
            ]
            started = self.now()
            if pairs:
                torch.autograd.backward([top for top, _ in pairs], [gradient for _, gradient in pairs])
            self.seconds[node, "backward"].append(self.now() - started if pairs else 0)
            for blob, leaf in zip(node.inputs, leaves, strict=True):
                if leaf.grad is not None:
                    gradients[blob] = gradients[blob] + leaf.grad if blob in gradients else leaf.grad


def time_nodes(
    graph: Graph, inputs: dict[str, Tensor], device: torch.device, mixed: bool, runs: int
) -> list[NodeTime]:
    stopwatch = _Stopwatch(graph, device).to(device)
    inputs = {name: tensor.to(device) for name, tensor in inputs.items()}
    for _ in range(_WARM_UP + runs):
        stopwatch.zero_grad()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            outputs = stopwatch(**inputs)
        stopwatch.backward(outputs)
    return [
        NodeTime(
            node,
            *(statistics.median(stopwatch.seconds[node, way][_WARM_UP:]) for way in ("forward", "backward")),
        )
        for node in graph.nodes
    ]
