"""From gradients to new weights, in Caffe's order: clip, average, decay, update."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn

from sceneparse.graph.store import Multipliers
from sceneparse.solver.eigenbasis import Eigenbasis
from sceneparse.spec.schema_pb2 import SolverParameter


class Rule:
    """Updates a group of parameters that have the same multipliers."""

    def __init__(self, solver: SolverParameter, weights: list[Tensor], multipliers: Multipliers) -> None:
        self.solver, self.weights, self.multipliers = solver, weights, multipliers
        self.decay = solver.weight_decay * multipliers.decay
        self.history = [torch.zeros_like(weight) for weight in weights]

    def add_decay(self, target: list[Tensor], scale: float) -> None:
        if self.decay:
            pull = (
                torch._foreach_sign(self.weights) if self.solver.regularization_type == "L1" else self.weights
            )
            torch._foreach_add_(target, pull, alpha=scale * self.decay)

    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        raise NotImplementedError

    def state(self) -> list[Tensor]:
        return self.history


class SGD(Rule):
    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(gradients, 1)
        # Unlike PyTorch, Caffe keeps the rate inside the history.
        torch._foreach_mul_(self.history, self.solver.momentum)
        torch._foreach_add_(self.history, gradients, alpha=rate)
        torch._foreach_sub_(self.weights, self.history)


class Nesterov(Rule):
    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(gradients, 1)
        torch._foreach_mul_(self.history, self.solver.momentum)
        torch._foreach_add_(self.history, gradients, alpha=rate)
        torch._foreach_add_(self.weights, self.history, alpha=-self.solver.momentum)
        torch._foreach_add_(self.weights, gradients, alpha=-rate)


class AdaGrad(Rule):
    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(gradients, 1)
        self.gather_squares(gradients)
        spreads = torch._foreach_add(torch._foreach_sqrt(self.history), self.solver.delta)
        torch._foreach_addcdiv_(self.weights, gradients, spreads, value=-rate)

    def gather_squares(self, gradients: list[Tensor]) -> None:
        torch._foreach_addcmul_(self.history, gradients, gradients)


class RMSProp(AdaGrad):
    def gather_squares(self, gradients: list[Tensor]) -> None:
        _average_squares(self.history, gradients, self.solver.rms_decay)


class Squaring(Rule):
    """A rule with a second history, of squares."""

    def __init__(self, solver: SolverParameter, weights: list[Tensor], multipliers: Multipliers) -> None:
        super().__init__(solver, weights, multipliers)
        self.squares = [torch.zeros_like(weight) for weight in weights]

    def state(self) -> list[Tensor]:
        return [*self.history, *self.squares]


class AdaDelta(Squaring):
    """Its history is of the squared updates."""

    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(gradients, 1)
        _average_squares(self.squares, gradients, self.solver.momentum)
        past, present = (torch._foreach_add(each, self.solver.delta) for each in (self.history, self.squares))
        torch._foreach_mul_(gradients, torch._foreach_sqrt(torch._foreach_div(past, present)))
        _average_squares(self.history, gradients, self.solver.momentum)
        torch._foreach_add_(self.weights, gradients, alpha=-rate)


def _average_squares(averages: list[Tensor], values: list[Tensor], memory: float) -> None:
    torch._foreach_mul_(averages, memory)
    torch._foreach_addcmul_(averages, values, values, value=1 - memory)


class Adam(Squaring):
    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(gradients, 1)
        self.descend(gradients, rate, step, self.solver.momentum, self.solver.delta)

    def descend(self, gradients: list[Tensor], rate: float, step: int, momentum: float, delta: float) -> None:
        torch._foreach_lerp_(self.history, gradients, 1 - momentum)
        _average_squares(self.squares, gradients, self.solver.momentum2)
        spreads = torch._foreach_sqrt(self.squares)
        torch._foreach_add_(spreads, delta)
        correction = self.spread_bias(step) / (1 - momentum ** (step + 1))
        torch._foreach_addcdiv_(self.weights, self.history, spreads, value=-rate * correction)

    def modern_momentum(self) -> float:
        """Caffe's default is 0. The rules that it lacks have their own."""
        return self.solver.momentum if self.solver.HasField("momentum") else 0.9

    def spread_bias(self, step: int) -> float:
        return math.sqrt(1 - self.solver.momentum2 ** (step + 1))


class AdamW(Adam):
    """Caffe has none, so this is PyTorch's."""

    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(self.weights, -rate)
        self.descend(
            gradients, rate, step, self.modern_momentum(), self.solver.delta * self.spread_bias(step)
        )


class SOAP(Adam):
    """AdamW in the eigenbasis of the gradients, which needs far fewer steps where inputs are correlated."""

    def __init__(self, solver: SolverParameter, weights: list[Tensor], multipliers: Multipliers) -> None:
        super().__init__(solver, weights, multipliers)
        self.bases = [Eigenbasis(weight) for weight in weights]

    def state(self) -> list[Tensor]:
        tables = [table for basis in self.bases for table in (basis.covariances, basis.vectors)]
        return [*super().state(), *(matrix for table in tables for matrix in table.values())]

    def apply(self, gradients: list[Tensor], rate: float, step: int) -> None:
        self.add_decay(self.weights, -rate)
        momentum, momentum2 = self.modern_momentum(), self.solver.momentum2
        scale = rate * self.spread_bias(step) / (1 - momentum ** (step + 1))
        for basis, gradient, history in zip(self.bases, gradients, self.history, strict=True):
            basis.observe(gradient, step, momentum2, history)
        turned = [basis.rotated(each) for basis, each in zip(self.bases, gradients, strict=True)]
        torch._foreach_lerp_(self.history, turned, 1 - momentum)
        _average_squares(self.squares, turned, momentum2)
        spreads = torch._foreach_sqrt(self.squares)
        torch._foreach_add_(spreads, self.solver.delta)
        ratios = torch._foreach_div(self.history, spreads)
        # The history may lie along a vector that has only just turned to it, and has no squares yet.
        torch._foreach_clamp_min_(ratios, -3)
        torch._foreach_clamp_max_(ratios, 3)
        steps = [basis.rotated(each, back=True) for basis, each in zip(self.bases, ratios, strict=True)]
        # A weight with no gradient, such as an absent connection's, stays as it is.
        moves = torch._foreach_sign(torch._foreach_abs(gradients))
        torch._foreach_addcmul_(self.weights, steps, moves, value=-scale)


RULES = {rule.__name__: rule for rule in (SGD, Nesterov, AdaGrad, RMSProp, AdaDelta, Adam, AdamW, SOAP)}


class Updater:
    def __init__(self, solver: SolverParameter, multipliers: Mapping[nn.Parameter, Multipliers]) -> None:
        groups: dict[Multipliers, list[Tensor]] = {}
        for parameter, its_multipliers in multipliers.items():
            if parameter.requires_grad:
                groups.setdefault(its_multipliers, []).append(parameter)
        self.solver = solver
        self.rules = [RULES[solver.type](solver, weights, shared) for shared, weights in groups.items()]

    @torch.no_grad()
    def apply(self, rate: float, step: int) -> None:
        """Uses up the gradients that `iter_size` backward passes have summed."""
        grouped = [[_take_gradient(weight) for weight in rule.weights] for rule in self.rules]
        gradients = [gradient for group in grouped for gradient in group]
        if self.solver.clip_gradients >= 0:
            norm = nn.utils.get_total_norm(gradients).clamp(min=1e-30)
            torch._foreach_mul_(gradients, (self.solver.clip_gradients / norm).clamp(max=1))
        if self.solver.iter_size > 1:
            torch._foreach_div_(gradients, self.solver.iter_size)
        for rule, group in zip(self.rules, grouped, strict=True):
            rule.apply(group, rate * rule.multipliers.rate, step)


def _take_gradient(weight: Tensor) -> Tensor:
    gradient, weight.grad = weight.grad, None
    return torch.zeros_like(weight) if gradient is None else gradient
