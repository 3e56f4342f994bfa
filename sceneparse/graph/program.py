"""Runs a graph."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from sceneparse.errors import UserError, suggest
from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.graph.shapes import as_tops


class Program(nn.Module):
    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self.graph = graph
        self.layers = nn.ModuleList(node.layer for node in graph.nodes)
        self._ids = graph.id_inputs()
        last_reader = {blob: node for node in graph.nodes for blob in node.inputs}
        kept = set(graph.outputs.values())
        self._spent = [
            {blob for blob in node.inputs if last_reader[blob] is node} - kept for node in graph.nodes
        ]

    def forward(self, /, **inputs: Tensor) -> dict[str, Tensor]:
        """Gives every output that these inputs are enough for."""
        values = {self._input(name): self._prepared(name, tensor) for name, tensor in inputs.items()}
        for node, spent in zip(self.graph.nodes, self._spent, strict=True):
            if all(blob in values for blob in node.inputs):
                values.update(
                    zip(node.outputs, self.run(node, [values[b] for b in node.inputs]), strict=True)
                )
            for blob in spent:
                values.pop(blob, None)
        outputs = {name: values[blob] for name, blob in self.graph.outputs.items() if blob in values}
        if not outputs:
            missing = ", ".join(f"{name}=..." for name in self.graph.inputs if name not in inputs)
            raise UserError(f"no output can be computed from these inputs. Also pass {missing}.")
        return outputs

    def run(self, node: Node, bottoms: list[Tensor]) -> tuple[Tensor, ...]:
        return as_tops(node.layer(*bottoms))

    def wanted(self, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """Those of the tensors that are inputs of this graph."""
        return {name: tensor for name, tensor in tensors.items() if name in self.graph.inputs}

    def total_loss(self, outputs: Mapping[str, Tensor]) -> Tensor:
        """What the solver minimises: the sum of every output times its `loss_weight`."""
        return torch.stack(
            [outputs[name].sum() * weight for name, weight in self.graph.loss_weights.items()]
        ).sum()

    def _input(self, name: str) -> Blob:
        if name not in self.graph.inputs:
            raise UserError(f'the net has no input "{name}". {suggest(name, self.graph.inputs)}')
        return self.graph.inputs[name]

    def _prepared(self, name: str, tensor: Tensor) -> Tensor:
        tensor = torch.as_tensor(tensor)
        if self.graph.inputs[name] in self._ids:
            return tensor
        if tensor.dtype == torch.bfloat16 and torch.is_autocast_enabled(tensor.device.type):
            return tensor
        dtype = next((parameter.dtype for parameter in self.parameters()), None)
        tensor = tensor.to(dtype or (tensor.dtype if tensor.is_floating_point() else torch.float32))
        if tensor.dim() != 4 or torch.compiler.is_exporting():
            return tensor
        return tensor.contiguous(memory_format=torch.channels_last)
