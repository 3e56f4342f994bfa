from torch import Tensor

from sceneparse.layers.batch_norm import BatchNorm, Normalising
from sceneparse.layers.scale import Scale


class ScaledNorm(Normalising):
    """A BatchNorm on the batch's statistics, and the Scale after it."""

    def __init__(self, norm: BatchNorm, scale: Scale) -> None:
        super().__init__()
        self.norm, self.scale, self.eps, self.uses_batch = norm, scale, norm.eps, True

    def gain(self) -> tuple[Tensor, Tensor]:
        return self.scale.coefficients()

    def remember(self, mean: Tensor, variance: Tensor, count: int) -> None:
        self.norm.remember(mean, variance, count)
