"""Label every pixel of a photo: Caffe-style specs, trained in PyTorch, deployed as ONNX."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sceneparse import regions
    from sceneparse.errors import UserError
    from sceneparse.inference.predictor import Predictor
    from sceneparse.layers import Layer, Trait
    from sceneparse.net import Net

__version__ = "0.1.0"
__all__ = ["Layer", "Net", "Predictor", "Trait", "UserError", "regions"]

_HOMES = {
    "Layer": "layers",
    "Net": "net",
    "Predictor": "inference.predictor",
    "Trait": "layers",
    "UserError": "errors",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that Predictor never pays for torch.
    if name == "regions":
        return import_module("sceneparse.regions")
    if name in _HOMES:
        return getattr(import_module(f"sceneparse.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'sceneparse' has no attribute {name!r}")
