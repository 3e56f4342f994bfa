"""Gives a store its starting values: from a weights file where there is one, else from the fillers."""

import logging
import warnings
from collections.abc import Collection, Mapping, Sequence
from itertools import dropwhile
from typing import Any

import torch
from torch import Tensor

from sceneparse.classes import Classes
from sceneparse.errors import UserError, shape_text, some, suggest
from sceneparse.graph.build import Builder
from sceneparse.graph.store import ParameterStore
from sceneparse.layers.convolution import Deconvolution
from sceneparse.layers.fillers import fill
from sceneparse.weights.file import Weights

log = logging.getLogger(__name__)


@torch.no_grad()
def start(store: ParameterStore, weights: Weights | None, skipped: Collection[str] = ()) -> list[str]:
    """Returns the layers that did not get all their values from the weights."""
    loaded = _load(store, weights, skipped) if weights else set()
    for layer, _ in store.owners.values():
        for parameter, filler in layer.fillers:
            if parameter not in loaded:
                fill(parameter, filler)
                layer.after_filling(parameter, filler)
    fresh = [name for name, blobs in store.blobs().items() if not loaded.issuperset(blobs)]
    for name in fresh:
        layer = store.owners[name][0]
        if isinstance(layer, Deconvolution) and stays_zero(layer) and layer.weight not in loaded:
            layer.start_bilinear()
            log.warning(
                '"%s" is frozen and has no filler, so it starts bilinear, from each channel to itself.', name
            )
    return fresh


def capture(
    builder: Builder, classes: Classes, iteration: int = 0, data: Mapping[str, Any] | None = None
) -> Weights:
    blobs = {
        name: [blob.detach().cpu().contiguous().numpy() for blob in group]
        for name, group in builder.store.blobs().items()
    }
    return Weights(blobs, builder.spec.text, classes, builder.spec.values, iteration, dict(data or {}))


def same_shapes(mine: Sequence[Any], stored: Sequence[Any]) -> bool:
    """Old Caffe gave every blob four axes, by putting 1s in front."""
    shapes = [[list(dropwhile(lambda size: size == 1, x.shape)) for x in side] for side in (mine, stored)]
    return shapes[0] == shapes[1]


def stays_zero(layer: Deconvolution) -> bool:
    return not layer.weight.requires_grad and not layer.spec.convolution_param.HasField("weight_filler")


def require_loaded(store: ParameterStore, fresh: list[str], weights: Weights) -> None:
    """For testing and export, where a layer left to its filler would give nonsense."""
    if fresh:
        problem = f"{weights.path} has no weights for {some(fresh)}."
        if store.owners[fresh[0]][0].needs_measuring():
            raise UserError(
                f"{problem} Say what the net was trained with: --mean A,B,C.",
                store.owners[fresh[0]][1].place(),
            )
        unused = weights.blobs.keys() - store.owners
        advice = (
            f"Give the weights that this spec was trained to. {suggest(fresh[0], unused) if unused else ''}"
        )
        raise UserError(f"{problem} {advice}".strip(), store.owners[fresh[0]][1].place())


def report(store: ParameterStore, fresh: list[str], weights: Weights) -> None:
    loaded = [name for name in store.owners if name not in fresh]
    level = logging.WARNING if fresh else logging.INFO
    log.log(
        level,
        "Loaded from %s: %s. Starting fresh: %s.",
        weights.path,
        *(", ".join(names) or "nothing" for names in (loaded, fresh)),
    )


def _load(store: ParameterStore, weights: Weights, skipped: Collection[str]) -> set[Tensor]:
    blobs = store.blobs()
    if blobs and not blobs.keys() & weights.blobs.keys():
        problem = f"none of its layers ({some(weights.blobs)}) is in the spec ({some(blobs)})."
        raise UserError(f"{problem} Weights load by layer name: give another file.", weights.path)
    loaded: set[Tensor] = set()
    for name, mine in blobs.items():
        if name in skipped or name not in weights.blobs:
            continue
        stored, is_strict = weights.blobs[name], store.owners[name][1].message.strict_dim
        if not same_shapes(mine, stored) and (
            is_strict or [x.numel() for x in mine] != [x.size for x in stored]
        ):
            have, want = (" and ".join(shape_text(blob.shape) for blob in side) for side in (stored, mine))
            problem = f"it needs {want}, and {weights.path} has {have}."
            advice = "Give matching weights, or rename the layer to train it afresh."
            raise UserError(f"{problem} {advice}", store.owners[name][1].place())
        for blob, values in zip(mine, stored, strict=True):
            with warnings.catch_warnings(action="ignore"):  # That they are read-only does not matter.
                blob.copy_(torch.from_numpy(values).reshape(blob.shape))
        loaded.update(mine)
    return loaded
