"""A spec's layers in today's syntax, however they were written."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from sceneparse.errors import Place, UserError
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.layer_types import from_old_name
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import (
    BlobShape,
    InputParameter,
    LayerParameter,
    NetParameter,
    ParamSpec,
    V1LayerParameter,
)

_PARAM_LISTS = {
    "param": "name",
    "blobs_lr": "lr_mult",
    "weight_decay": "decay_mult",
    "blob_share_mode": "share_mode",
}


def written_layers(net: NetParameter, outline: Outline, file: str) -> list[LayerSpec]:
    if net.layer and net.layers:
        problem = 'this spec has both "layer" and the older "layers". Write them all in one way.'
        raise UserError(problem, Place(file, outline.line_of("layers")))
    return [
        *_inputs(net, outline, file),
        *located(net.layer, outline, "layer", file),
        *located([_upgraded(layer) for layer in net.layers], outline, "layers", file),
    ]


def located(messages: Sequence[LayerParameter], holder: Outline, field: str, file: str) -> list[LayerSpec]:
    pairs = zip_longest(messages, holder.all(field)[: len(messages)])
    return [LayerSpec.of(message, outline or holder, file) for message, outline in pairs]


def _upgraded(old: V1LayerParameter) -> LayerParameter:
    given: dict[str, Any] = {field.name: value for field, value in old.ListFields()}
    if "type" in given:
        given["type"] = from_old_name(V1LayerParameter.LayerType.Name(old.type))
    rows = zip_longest(*(given.pop(name, ()) for name in _PARAM_LISTS))
    return LayerParameter(
        param=[ParamSpec(**dict(zip(_PARAM_LISTS.values(), row, strict=True))) for row in rows], **given
    )


def _inputs(net: NetParameter, outline: Outline, file: str) -> Iterator[LayerSpec]:
    if not (net.input or net.input_dim or net.input_shape):
        return
    dims, line = net.input_dim, outline.line_of("input")
    shapes = [*net.input_shape, *(BlobShape(dim=dims[at : at + 4]) for at in range(0, len(dims), 4))]
    if len(shapes) != len(net.input) or len(dims) % 4 or (dims and net.input_shape):
        raise UserError("give each input one input_shape, or else four input_dim.", Place(file, line))
    layer = LayerParameter(
        name="input", type="Input", top=net.input, input_param=InputParameter(shape=shapes)
    )
    yield LayerSpec.of(layer, Outline("layer", line), file)
