"""A torch module to an ONNX model."""

import contextlib
import gc
import io
import logging
import warnings
from collections.abc import Iterator

import onnx
import torch
from onnxscript import ir
from torch import nn

from sceneparse.export.interface import Interface

OPSET = 18  # In later ones, ONNX Runtime lacks CUDA kernels and silently falls back to the CPU.


def trace(module: nn.Module, interface: Interface) -> ir.Model:
    free = tuple(dict.fromkeys(axes, torch.export.Dim.DYNAMIC) for axes in interface.inputs.values())
    with quiet():
        exported = torch.export.export(module, interface.traced, dynamic_shapes=(free,), strict=False)
        program = torch.onnx.export(exported, opset_version=OPSET, verbose=False)
    assert program
    graph = program.model.graph
    for node in graph.all_nodes():
        node.metadata_props.clear()  # Stack traces, with this machine's paths in them.
    graph.metadata_props.clear()
    _name(graph, interface)
    program.model.metadata_props.update(interface.metadata.properties())
    return program.model


def keep_outputs(model: ir.Model, names: list[str]) -> onnx.ModelProto:
    for value in [value for value in model.graph.outputs if value.name not in names]:
        model.graph.outputs.remove(value)
    ir.passes.common.RemoveUnusedNodesPass()(model)
    return ir.to_proto(model)


def _name(graph: ir.Graph, interface: Interface) -> None:
    ends = [*zip(graph.inputs, interface.inputs.items(), strict=True)]
    ends += zip(graph.outputs, interface.outputs.items(), strict=True)
    inner = [*graph.initializers.values(), *(value for node in graph.all_nodes() for value in node.outputs)]
    for value in [*graph.inputs, *inner]:
        if value.name in interface.inputs or value.name in interface.outputs:
            value.name = f"inner/{value.name}"  # A blob may be called "relu", as torch calls its values.
    for value, (name, axes) in ends:
        value.name = name
        if value.shape is not None:
            value.shape = ir.Shape([axes.get(axis, size) for axis, size in enumerate(value.shape)])


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """The exporter chatters about optional packages and its own internals."""
    logging.disable(logging.ERROR)
    gc.disable()  # Tracing makes millions of small objects, and collecting them would slow it.
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        gc.enable()
        logging.disable(logging.NOTSET)
