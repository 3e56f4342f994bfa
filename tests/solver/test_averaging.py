import numpy as np
import torch

from sceneparse.solver.averaging import Average


def test_it_is_a_weighted_mean_of_the_steps():
    weight, steps = torch.full((3,), 100.0), torch.randn(6, 3)
    average = Average([weight], 0.8)
    for count, values in enumerate(steps, 1):
        weight.copy_(values)
        average.update(count)
    with average.in_place():
        np.testing.assert_allclose(weight, np.average(steps, 0, 0.8 ** np.arange(6)[::-1]), atol=1e-6)
    assert torch.equal(weight, steps[-1])
