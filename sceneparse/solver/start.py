"""The weights that training starts from."""

import contextlib
import logging
import shlex
from collections.abc import Sequence
from pathlib import Path

from sceneparse.classes import Classes
from sceneparse.errors import UserError
from sceneparse.graph import loading
from sceneparse.graph.build import Builder
from sceneparse.layers.convolution import Deconvolution
from sceneparse.layers.fillers import is_random
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights

log = logging.getLogger(__name__)


def start_weights(builder: Builder, weights: Weights | None, classes: Classes, data: Path) -> list[str]:
    """Loads or fills every parameter. Returns the layers that start fresh."""
    resized = (
        _sized_by_class_count(builder, weights, classes)
        if weights and weights.classes.names != classes.names
        else []
    )
    fresh = loading.start(builder.store, weights, skipped=resized)
    source = builder.spec.message.starts_from
    run = f"runs/{source or 'RUN'}"
    first = f"sceneparse train --solver {source or 'SOLVER'} --data {shlex.quote(str(data))} --out {run}"
    advice = f"First run `{first}`, then add `--weights {run}` to this command."
    if stuck := [name for name in fresh if _frozen_without_values(builder, name)]:
        lack = f"{weights.path} has no weights for it" if weights else "no --weights were given"
        problem = f"it is frozen (lr_mult: 0) and {lack}, so it would stay untrained."
        raise UserError(f"{problem} {advice}", builder.store.owners[stuck[0]][1].place())
    if source and not weights:
        raise UserError(
            f"this net starts from {source}'s weights. {advice}", builder.spec.place("starts_from")
        )
    if resized:
        log.info(
            "The classes are new, so the layers sized by their count start fresh: %s.", ", ".join(resized)
        )
    if weights:
        loading.report(builder.store, fresh, weights)
    return fresh


def _frozen_without_values(builder: Builder, name: str) -> bool:
    layer = builder.store.owners[name][0]
    if not layer.fillers or (isinstance(layer, Deconvolution) and loading.stays_zero(layer)):
        return False
    weight, filler = layer.fillers[0]
    is_main = weight is next(layer.parameters())
    return is_main and not weight.requires_grad and (is_random(filler) or not weight.any())


def _sized_by_class_count(builder: Builder, weights: Weights, classes: Classes) -> list[str]:
    mine = {name: [blob.shape for blob in blobs] for name, blobs in builder.store.blobs().items()}
    if not weights.classes:  # A .caffemodel does not tell its count, but its last layer to differ shows it.
        changes = [change for name in mine if (change := _changes(weights, name, mine[name]))]
        is_count = changes and len(changes[-1]) == 1 and min(changes[-1])[1] == len(classes)
        return [name for name in mine if is_count and _changes(weights, name, mine[name]) == changes[-1]]
    if CLASSES in builder.spec.variables:
        # Twice the count keeps any `group` valid.
        other = Builder(builder.spec.with_values({CLASSES: str(2 * len(classes))}))
        with contextlib.suppress(UserError):  # Something else, such as class weights, fixes the count.
            other.graph("train")
            other.graph("test")
        return [
            name
            for name, blobs in other.store.blobs().items()
            if [blob.shape for blob in blobs] != mine[name]
        ]
    # The spec spells the count out, so look for sizes that went from the old count to the new.
    return [
        name for name in mine if _changes(weights, name, mine[name]) == {(len(weights.classes), len(classes))}
    ]


def _changes(weights: Weights, layer: str, shapes: Sequence[Sequence[int]]) -> set[tuple[int, int]]:
    """The sizes that differ, as stored and as now."""
    return {
        (old, new)
        for blob, shape in zip(weights.blobs.get(layer, []), shapes, strict=False)
        for old, new in zip(blob.shape[::-1], shape[::-1], strict=False)
        if old != new
    }
