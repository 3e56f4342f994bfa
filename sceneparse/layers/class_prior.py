import torch
from torch import Tensor

from sceneparse.layers.base import LayerError, require_image
from sceneparse.layers.registry import register
from sceneparse.layers.scale import BY_CHANNEL, Rescaling, aligned

_RAREST = 1e-4  # A rarer class is too seldom seen to be learned, and would only win false pixels.


@register
class ClassPrior(Rescaling):
    """Lowers each class's score by `balance` times the log of its share of the training pixels."""

    settings = ("class_prior_param",)
    traits = BY_CHANNEL
    shares: Tensor

    def setup(self, *bottoms: torch.Size) -> None:
        require_image(bottoms[0])
        self.balance = self.spec.class_prior_param.balance
        if not 0 <= self.balance <= 1:
            raise LayerError("balance must be from 0 to 1.", "class_prior_param", "balance")
        self.register_buffer("shares", torch.ones(bottoms[0][1]))

    def count(self, pixels: Tensor) -> None:
        self.shares.copy_(pixels / pixels.sum().clamp(min=1))

    def coefficients(self) -> tuple[Tensor, Tensor]:
        shares = torch.where(
            self.shares > 0, self.shares.clamp(min=_RAREST), 1
        )  # An unseen class gains nothing.
        return torch.ones_like(shares), -self.balance * shares.log()

    def forward(self, x: Tensor) -> Tensor:
        return x + aligned(self.coefficients()[1], x)
