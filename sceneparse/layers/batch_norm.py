"""Caffe's batch normalisation, and the two that its forks call BN."""

import torch
from torch import Tensor, nn
from torch._subclasses.fake_tensor import FakeTensor

from sceneparse.layers.base import Layer, LayerError, require_image, widened
from sceneparse.layers.registry import register
from sceneparse.layers.scale import BY_CHANNEL, Rescaling, aligned
from sceneparse.spec.schema_pb2 import BNParameter, LayerParameter


def _statistic(shape: tuple[int, ...], value: float = 0) -> nn.Parameter:
    return nn.Parameter(torch.full(shape, float(value)), requires_grad=False)


class Normalising(Rescaling):
    follows_phase = True
    eps: float

    def choose(self, uses_batch: bool, bottom: torch.Size) -> None:
        self.uses_batch = uses_batch
        if not uses_batch and len(bottom) == 4:
            self.traits = BY_CHANNEL

    def gain(self) -> tuple[Tensor | None, Tensor | None]:
        """What it multiplies by and adds, after normalising by the batch."""
        return None, None

    def remember(self, mean: Tensor, variance: Tensor, count: int) -> None:
        """Takes one batch's statistics into the stored ones."""

    def forward(self, x: Tensor) -> Tensor:
        if x.dim() == 1:
            return self.forward(x[:, None])[:, 0]
        if not self.uses_batch:
            slope, shift = self.coefficients()
            return torch.addcmul(aligned(shift, x), x, aligned(slope, x))
        factor, term = self.gain()
        if torch.compiler.is_exporting():  # ONNX Runtime's own operator needs stored statistics.
            axes = [0, *range(2, x.dim())]
            x = x - x.mean(axes, keepdim=True)
            x = x / ((x * x).mean(axes, keepdim=True) + self.eps).sqrt()
            return x if factor is None or term is None else x * aligned(factor, x) + aligned(term, x)
        if factor is None or term is None:  # Without these, bfloat16 would give coarse statistics.
            term = widened(x.new_zeros(x.shape[1]))
            factor = term + 1
        top, mean, inverse = torch.native_batch_norm(x, factor, term, None, None, True, 0, self.eps)
        if self.training and not isinstance(x, FakeTensor):
            with torch.no_grad():
                self.remember(mean, (inverse**-2 - self.eps).clamp(min=0), x.numel() // x.shape[1])
        return top


@register
class BatchNorm(Normalising):
    """Its mean and variance are stored as sums, with their total weight as the third blob."""

    settings = ("batch_norm_param",)

    def setup(self, *bottoms: torch.Size) -> None:
        settings, channels = self.spec.batch_norm_param, tuple(bottoms[0][1:2]) or (1,)
        self.eps, self.memory = settings.eps, settings.moving_average_fraction
        self.means, self.variances, self.total = _statistic(channels), _statistic(channels), _statistic((1,))
        self.choose(
            not settings.use_global_stats if settings.HasField("use_global_stats") else self.trains,
            bottoms[0],
        )

    def coefficients(self) -> tuple[Tensor, Tensor]:
        share = torch.where(self.total == 0, 0, 1 / self.total)
        factor = (self.variances * share + self.eps).rsqrt()
        return factor, -self.means * share * factor

    def remember(self, mean: Tensor, variance: Tensor, count: int) -> None:
        self.total.mul_(self.memory).add_(1)
        self.means.mul_(self.memory).add_(mean)
        self.variances.mul_(self.memory).add_(variance, alpha=count / max(count - 1, 1))


@register
class BN(Normalising):
    """SegNet's: it stores no statistics, so it either uses the batch's or only scales and shifts."""

    settings = ("bn_param",)

    @classmethod
    def variant(cls, spec: LayerParameter, *bottoms: torch.Size) -> type[Layer]:
        given = {field.name for field, _ in spec.bn_param.ListFields()}
        segnet = given & {"bn_mode", "scale_filler", "shift_filler"}
        pspnet = given - segnet
        if segnet and pspnet:
            problem = f"{min(segnet)} is of SegNet's BN, and {min(pspnet)} of PSPNet's. Keep one kind."
            raise LayerError(problem, "bn_param")
        return StoringBN if pspnet or len(spec.param) > 2 else cls

    def setup(self, *bottoms: torch.Size) -> None:
        self.eps = 1e-9
        self.make_gain(bottoms[0], "scale_filler", "shift_filler")
        self.choose(self.spec.bn_param.bn_mode == BNParameter.LEARN, bottoms[0])

    def make_gain(self, bottom: torch.Size, *fillers: str) -> None:
        require_image(bottom)
        self.factor, self.term = (
            self.filled((1, bottom[1], 1, 1), getattr(self.spec.bn_param, name), "bn_param", name)
            for name in fillers
        )

    def gain(self) -> tuple[Tensor, Tensor]:
        return self.factor.flatten(), self.term.flatten()

    def coefficients(self) -> tuple[Tensor, Tensor]:
        return self.gain()


class StoringBN(BN):
    """PSPNet's: scale, shift, mean and variance."""

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.bn_param
        self.eps, self.memory = settings.eps, settings.momentum
        self.make_gain(bottoms[0], "slope_filler", "bias_filler")
        self.requires_grad_(not settings.frozen)
        self.mean, self.variance = _statistic(self.term.shape), _statistic(self.term.shape, settings.frozen)
        self.choose(self.trains and not settings.frozen, bottoms[0])

    def coefficients(self) -> tuple[Tensor, Tensor]:
        factor = self.factor * (self.variance + self.eps).rsqrt()
        return factor.flatten(), (self.term - self.mean * factor).flatten()

    def remember(self, mean: Tensor, variance: Tensor, count: int) -> None:
        self.mean.view(-1).lerp_(mean, 1 - self.memory)
        self.variance.view(-1).lerp_(variance, 1 - self.memory)
