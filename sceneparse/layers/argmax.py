import torch
from torch import Tensor

from sceneparse.layers.base import Layer, LayerError, Trait, checked_axis
from sceneparse.layers.registry import register


@register
class ArgMax(Layer):
    """As in Caffe, the indices are floats, and a tie goes to the last."""

    settings = ("argmax_param",)
    traits = Trait.PER_PIXEL
    jumps = True

    def setup(self, *bottoms: torch.Size) -> None:
        settings, shape = self.spec.argmax_param, bottoms[0]
        self.axis = checked_axis(settings.axis, shape, "argmax_param") if settings.HasField("axis") else None
        self.count, self.gives_values = settings.top_k, settings.out_max_val
        choices = shape[1:].numel() if self.axis is None else shape[self.axis]
        if not 1 <= self.count <= choices:
            raise LayerError(f"top_k must be from 1 to {choices}.", "argmax_param", "top_k")
        if self.axis != 1:
            self.traits = Trait.NONE

    def forward(self, x: Tensor) -> Tensor:
        if self.axis is not None:
            return self._best(x, self.axis)[self.gives_values]
        indices, values = self._best(x.flatten(1), 1)
        top = torch.stack([indices, values] if self.gives_values else [indices], 1)
        return top.reshape(*top.shape, *[1] * (x.dim() - 3))

    def _best(self, x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
        backwards = x.flip(axis)
        if self.count == 1:
            order = backwards.argmax(axis, keepdim=True)
        elif torch.compiler.is_exporting():  # ONNX's TopK keeps ties in order; PyTorch's need not.
            order = backwards.topk(self.count, axis).indices
        else:
            order = backwards.argsort(dim=axis, descending=True, stable=True).narrow(axis, 0, self.count)
        indices = (x.shape[axis] - 1 - order).to(torch.promote_types(x.dtype, torch.float32))
        return indices, backwards.gather(axis, order)
