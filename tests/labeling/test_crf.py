import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sceneparse.labeling.crf import crf_energy
from sceneparse.labeling.expansion import Potts

SEEDS = st.integers(0, 10_000)


def random_problem(random):
    nodes, scale = random.integers(1, 8), 10.0 ** random.integers(-6, 12)
    pairs = [pair for pair in itertools.combinations(range(nodes), 2) if random.random() < 0.6]
    edges = np.array(pairs, np.intp).reshape(-1, 2).T
    return Potts(
        random.random((nodes, 4)) * scale, edges, random.random(len(pairs)) * scale * random.random()
    )


def energy(problem, labels):
    paid = sum(
        w for (a, b), w in zip(problem.edges.T, problem.weights, strict=True) if labels[a] != labels[b]
    )
    return paid + sum(problem.costs[node, label] for node, label in enumerate(labels))


def best_move(problem, labels, alpha):
    return min(energy(problem, moved) for moved in itertools.product(*((label, alpha) for label in labels)))


@given(SEEDS)
def test_each_move_is_optimal_and_raises_nothing(seed):
    random = np.random.default_rng(seed)
    problem = random_problem(random)
    labels = random.integers(0, 4, len(problem.costs))
    for alpha in range(4):
        moved = problem.expanded(labels, alpha)
        assert ((moved == labels) | (moved == alpha)).all()
        assert problem.energy(moved) <= problem.energy(labels)
        assert energy(problem, moved) == pytest.approx(best_move(problem, labels, alpha), rel=1e-6)
        labels = moved


@given(SEEDS)
def test_no_move_improves_the_result(seed):
    problem = random_problem(np.random.default_rng(seed))
    labels = problem.minimised()
    assert min(best_move(problem, labels, alpha) for alpha in range(4)) >= energy(problem, labels) * (
        1 - 1e-6
    )


@given(SEEDS)
def test_the_energy_of_segments_is_that_of_their_pixels(seed):
    random = np.random.default_rng(seed)
    ids = np.unique(random.integers(0, 5, random.integers(1, 7, 2)), return_inverse=True)[1]
    rgb, probabilities = random.integers(0, 256, (*ids.shape, 3), np.uint8), random.random((3, *ids.shape))
    labels, expected = random.integers(0, 3, ids.max() + 1), 0
    for pixel in np.ndindex(ids.shape):
        mean, label = probabilities[:, ids == ids[pixel]].mean(1), labels[ids[pixel]]
        expected += np.exp(-2 * mean[label]) * (label != mean.argmax())
        for other in ((pixel[0] + 1, pixel[1]), (pixel[0], pixel[1] + 1)):
            if np.less(other, ids.shape).all() and labels[ids[other]] != label:
                expected += 4 * np.exp(-3 * np.linalg.norm((rgb[pixel].astype(int) - rgb[other]) / 255))
    assert crf_energy(probabilities, rgb, ids, alpha=2, beta=3, gamma=4).energy(labels) == pytest.approx(
        expected
    )
