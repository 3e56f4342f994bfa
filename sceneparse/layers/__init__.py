"""Every built-in layer. Importing a layer's module registers it."""

from sceneparse.layers import (  # noqa: F401
    accuracy,
    activations,
    argmax,
    backbone,
    batch_norm,
    class_prior,
    colour,
    concat,
    convolution,
    coordinates,
    crop,
    dropout,
    dummy_data,
    eltwise,
    inner_product,
    interp,
    local_norm,
    loss,
    lrn,
    masked_pooling,
    pooling,
    preseg_average,
    pyramid,
    random_mirror,
    reshaping,
    scale,
    segment_loss,
    softmax,
    sources,
    unpooling,
    upsample,
    value_loss,
)
from sceneparse.layers.base import Layer, LayerError, Trait
from sceneparse.layers.registry import LAYERS

__all__ = ["LAYERS", "Layer", "LayerError", "Trait"]
