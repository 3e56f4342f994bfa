"""The learning rate at each step."""

import math
from bisect import bisect_right
from collections.abc import Callable

from sceneparse.spec.schema_pb2 import SolverParameter

POLICIES: dict[str, Callable[[SolverParameter, int], float]] = {
    "fixed": lambda solver, step: 1,
    "step": lambda solver, step: solver.gamma ** (step // solver.stepsize),
    "multistep": lambda solver, step: solver.gamma ** bisect_right(solver.stepvalue, step),
    "exp": lambda solver, step: solver.gamma**step,
    "inv": lambda solver, step: (1 + solver.gamma * step) ** -solver.power,
    "poly": lambda solver, step: (1 - step / solver.max_iter) ** solver.power,
    # The logistic function, in a form that cannot overflow.
    "sigmoid": lambda solver, step: (1 + math.tanh(solver.gamma * (step - solver.stepsize) / 2)) / 2,
    "cosine": lambda solver, step: (1 + math.cos(math.pi * step / solver.max_iter)) / 2,
}


def learning_rate(solver: SolverParameter, step: int) -> float:
    """For the step after `step` finished ones. Warm-up scales whatever the policy gives."""
    warmth = min(1, (step + 1) / max(solver.warmup_iter, 1))
    return solver.base_lr * warmth * POLICIES[solver.lr_policy](solver, step)
