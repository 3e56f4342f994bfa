"""What an exported file takes and gives."""

from dataclasses import dataclass

from torch import Tensor, nn

from sceneparse.graph.graph import Graph
from sceneparse.inference.metadata import Metadata


@dataclass
class Interface:
    graph: Graph
    inputs: dict[str, dict[int, str]]  # each input's free axes, with their names
    outputs: dict[str, dict[int, str]]  # the names of those axes that are known to follow an input's
    traced: tuple[Tensor, ...]  # the inputs to trace with
    trials: list[tuple[Tensor, ...]]  # the inputs on which the file must agree with PyTorch
    metadata: Metadata

    def module(self, graph: Graph) -> nn.Module:
        """Runs `graph`, which is this one's or a rewriting of it, from the inputs to the outputs."""
        raise NotImplementedError
