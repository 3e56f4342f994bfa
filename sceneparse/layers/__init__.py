"""Every built-in layer. Importing a layer's module registers it."""

from sceneparse.layers import (  # noqa: F401
    accuracy,
    activations,
    argmax,
    colour,
    concat,
    convolution,
    crop,
    eltwise,
    local_norm,
    loss,
    masked_pooling,
    pooling,
    preseg_average,
    pyramid,
    segment_loss,
    softmax,
    sources,
    upsample,
)
from sceneparse.layers.base import Layer, LayerError, Trait
from sceneparse.layers.registry import LAYERS

__all__ = ["LAYERS", "Layer", "LayerError", "Trait"]
