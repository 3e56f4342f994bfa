import numpy as np
import pytest
from scipy import ndimage, sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from sceneparse.regions.merging.mean_boundary import mean_boundary_merges
from sceneparse.regions.merging.merges import Merges
from sceneparse.regions.merging.volume import flood


def grid_edges(pixels):
    across = np.stack([pixels[:, :-1], pixels[:, 1:]], axis=-1).reshape(-1, 2)
    return np.concatenate([across, np.stack([pixels[:-1], pixels[1:]], axis=-1).reshape(-1, 2)])


def flooded(across, down):
    gradient = np.full((len(across), down.shape[1], 2), np.inf, np.float32)
    gradient[:, :-1, 0], gradient[:-1, :, 1] = across, down
    return flood(gradient)


@pytest.mark.parametrize("seed", range(10))
def test_mean_boundaries_against_brute_force(seed):
    random = np.random.default_rng(seed)
    pixels = np.arange(42).reshape(6, 7)
    sides = grid_edges(pixels).repeat(random.integers(1, 4, 71), axis=0)
    strengths = random.random(len(sides))
    merges, segments = mean_boundary_merges(pixels, sides, strengths), np.arange(42)
    for pair, level in zip(merges.pairs, merges.levels, strict=True):
        now = np.sort(segments[sides])
        borders = {
            (a, b): strengths[(now == (a, b)).all(axis=1)].mean() for a, b in set(map(tuple, now)) if a != b
        }
        weakest = min(borders, key=borders.get)
        assert tuple(sorted(segments[pair])) == weakest and level == pytest.approx(borders[weakest])
        segments[segments == weakest[1]] = weakest[0]


@pytest.mark.parametrize("seed", range(5))
def test_flooding_follows_the_minimum_spanning_tree(seed):
    random = np.random.default_rng(seed)
    across, down = random.random((9, 7), np.float32), random.random((8, 8), np.float32)
    edges, costs = grid_edges(np.arange(72).reshape(9, 8)), np.concatenate([across, down], axis=None)
    expected = minimum_spanning_tree(sparse.csr_matrix((costs, tuple(edges.T)), shape=(72, 72)))
    assert set(map(tuple, flooded(across, down).pairs)) == set(zip(*expected.nonzero(), strict=True))


@pytest.mark.parametrize("seed", range(5))
def test_volumes_along_a_line_against_brute_force(seed):
    walls = np.random.default_rng(seed).random(40, np.float32)
    floors = np.minimum(np.append(walls, np.inf), np.append(np.inf, walls))
    merges = flooded(walls[None], np.empty((0, 41)))
    for (left, right), level in zip(merges.pairs, merges.levels, strict=True):
        lakes = np.append(0, np.cumsum(walls >= walls[left]))
        surfaces = np.full(41, walls[left])
        volumes = ndimage.sum_labels(surfaces - floors, lakes, [lakes[left], lakes[right]])
        assert level == pytest.approx(volumes.min(), abs=1e-5)


@pytest.fixture
def strip():
    """Regions of 16, 1, 4 and 16 pixels in a row."""
    row = np.arange(4).repeat([16, 1, 4, 16])[None]
    return Merges(row, np.array([[2, 3], [0, 1], [1, 2]]), np.array([0.3, 0.4, 0.8]))


def test_a_small_segment_joins_the_leaf_that_it_merges_with(strip):
    tree = strip.tree(min_size=4)
    assert tree.leaves.tolist() == [[0] * 17 + [1] * 4 + [2] * 16]
    assert tree.parents.tolist() == [4, 3, 3, 4, 4] and tree.levels.tolist() == [0, 0, 0, 0.3, 0.8]


def test_small_segments_merge_early(strip):
    merges = strip.discounted(16)
    assert merges.pairs.tolist() == [[0, 1], [2, 3], [1, 2]]
    assert merges.levels == pytest.approx([0.4 / 4, 0.3 / 2, 0.8])
