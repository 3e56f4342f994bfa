"""Reads the layer names and blobs of a .caffemodel, of any age or fork."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError, Message
from numpy.typing import NDArray

from sceneparse.errors import UserError, shape_text
from sceneparse.spec.schema_pb2 import StoredBlob, StoredNet

_OTHER_KINDS = {
    b"\x89HDF": "this is an HDF5 snapshot. Have Caffe save it as a .caffemodel",
    b"version https://git-lfs": "this is a Git LFS pointer, not the weights. Run `git lfs pull`",
}


def read_caffemodel(path: Path) -> dict[str, list[NDArray[Any]]]:
    net = StoredNet()
    _parse(net, path, "a whole .caffemodel")
    layers: list[Any] = [*net.layers, *(x.oldest if x.HasField("oldest") else x for x in net.old_layers)]
    found = {
        layer.name.decode(errors="replace"): [_values(blob, path) for blob in layer.blobs]
        for layer in layers
        if layer.blobs
    }
    if not found:
        raise UserError("this file holds no weights. Give a .caffemodel or a .safetensors file.", path)
    return found


def read_mean_file(path: Path) -> list[float]:
    """The mean of each channel of a .binaryproto."""
    blob = StoredBlob()
    _parse(blob, path, "a .binaryproto")
    return _values(blob, path).mean((-2, -1), dtype=float).ravel().tolist()


def _parse(message: Message, path: Path, kind: str) -> None:
    content = path.read_bytes()
    for start, problem in _OTHER_KINDS.items():
        if content.startswith(start):
            raise UserError(f"{problem}.", path)
    try:
        message.ParseFromString(content)
    except DecodeError:
        raise UserError(f"this is not {kind}. Copy it again.", path) from None


def _values(blob: StoredBlob, path: Path) -> NDArray[Any]:
    is_old = any(blob.HasField(field) for field in ("num", "channels", "height", "width"))
    shape = [blob.num, blob.channels, blob.height, blob.width] if is_old else list(blob.shape.dim)
    content, kind = (b"".join(blob.doubles), "<f8") if blob.doubles else (b"".join(blob.floats), "<f4")
    if len(content) != math.prod(shape) * np.dtype(kind).itemsize:
        raise UserError(f"a blob of {shape_text(shape)} lacks its values. Copy the file again.", path)
    return np.frombuffer(content, kind).reshape(shape)
