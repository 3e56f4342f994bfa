"""Compares an ONNX file with the spec as PyTorch runs it."""

from pathlib import Path

import numpy as np
import torch

from sceneparse.errors import UserError, first_line, shape_text
from sceneparse.export.interface import Interface
from sceneparse.inference.session import open_session

TOLERANCE = 1e-4  # of an output's largest value
# Scores of some tens lose this much to rounding alone, when many are summed.
_PROBABILITY_TOLERANCE = 1e-3
# Of the mean value, on average, after a layer for which rounding may settle a near tie either way.
_JUMP_TOLERANCE = 1e-2


class MismatchError(Exception):
    pass


@torch.no_grad()
def largest_difference(path: Path, interface: Interface, device: str) -> float:
    """Over all the trials and outputs, relative to the output's largest value."""
    reference, classes = interface.module(interface.graph), interface.metadata.classes
    try:
        session = open_session(path, device)
    except UserError as error:
        if device == "cuda":
            raise
        raise MismatchError(f"ONNX Runtime cannot load it: {str(error).partition(': ')[2]}") from None
    largest, jumps = 0.0, any(node.layer.jumps for node in interface.graph.nodes)
    for trial in interface.trials:
        at = f"for an input of {shape_text(trial[0].shape)}"
        expected = dict(zip(interface.outputs, (tensor.numpy() for tensor in reference(*trial)), strict=True))
        try:
            results = session.run(
                None, {name: x.numpy() for name, x in zip(interface.inputs, trial, strict=True)}
            )
        except Exception as error:  # ONNX Runtime's errors share no closer base.
            raise MismatchError(f"ONNX Runtime fails {at}: {first_line(error)}") from None
        for (name, want), got in zip(expected.items(), results, strict=True):
            if got.shape != want.shape:
                raise MismatchError(
                    f'"{name}" is {shape_text(got.shape)}, not {shape_text(want.shape)}, {at}'
                )
            if classes and name == "labels":  # Rounding may settle a near tie either way.
                chosen = np.take_along_axis(expected["probabilities"], classes.to_indices(got)[:, None], 1)
                want, got = expected["probabilities"].max(1, keepdims=True), chosen
            errors, sizes = np.abs(got.astype(float) - want), np.abs(want)
            difference = float(errors.max() / max(sizes.max(), 1e-20))
            is_close = difference <= (_PROBABILITY_TOLERANCE if classes else TOLERANCE)
            if not (is_close or (jumps and errors.mean() <= _JUMP_TOLERANCE * sizes.mean())):
                raise MismatchError(f'"{name}" differs by {difference:.1e} of its largest value {at}')
            largest = max(largest, difference)
    return largest
