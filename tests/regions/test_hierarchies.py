import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from skimage import data, measure

from sceneparse import regions

SIZES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 150), (200, 2), (11, 12), (38, 51), (67, 93)]
TREES = [regions.gpb_tree, regions.gradient_tree]


def patchwork(size, seed):
    """Blocks of random colours: flat for even seeds, so that there are ties, and noisy for odd ones."""
    random = np.random.default_rng([seed, *size])
    block = random.integers(1, 12)
    image = random.integers(0, 200, (*size, 3)).repeat(block, 0).repeat(block, 1)[: size[0], : size[1]]
    return (image + random.integers(0, 30, image.shape) * (seed % 2)).astype(np.uint8)


def assert_connected_and_gapless(segments, size):
    assert segments.shape == size and segments.dtype == np.int64
    pieces = measure.label(segments, background=-1, connectivity=1).max()
    np.testing.assert_array_equal(np.unique(segments), np.arange(pieces))


def nests_in(fine, coarse):
    return len(set(zip(fine.flat, coarse.flat, strict=True))) == len(np.unique(fine))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("seed", "min_size"), list(enumerate([0, 1, 7, 30, 100])))
@pytest.mark.parametrize("build", TREES)
def test_tree_invariants(build, seed, min_size, size):
    tree = build(patchwork(size, seed), min_size)
    assert_connected_and_gapless(tree.leaves, size)
    leaves, nodes = tree.leaves.max() + 1, len(tree.parents)
    assert tree.parents.dtype == np.int64 and tree.parents[-1] == nodes - 1
    assert (tree.parents[:-1] > np.arange(nodes - 1)).all()
    children = np.bincount(tree.parents[:-1], minlength=nodes)
    assert not children[:leaves].any() and (children[leaves:] >= 2).all()
    assert not tree.levels[:leaves].any() and (tree.levels[tree.parents] >= tree.levels).all()
    assert np.bincount(tree.leaves.ravel()).min() >= min(min_size, tree.leaves.size)
    members = [tree.leaves == node for node in range(nodes)]
    for node in range(nodes - 1):
        members[tree.parents[node]] |= members[node]
    assert all(measure.label(mask, connectivity=1).max() == 1 for mask in members)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", range(2))
def test_higher_thresholds_only_merge_segments(seed, size):
    cuts = [regions.gpb(patchwork(size, seed), threshold) for threshold in (0, 0.02, 0.05, 0.15, 1)]
    for segments in cuts:
        assert_connected_and_gapless(segments, size)
    assert all(nests_in(fine, coarse) for fine, coarse in pairwise(cuts))
    assert not cuts[-1].any()


def test_cutting_the_tree_gives_the_segments():
    photo = data.astronaut()[::6, ::6]
    tree, segments = regions.gpb_tree(photo, min_size=1), regions.gpb(photo, 0.06)
    nodes = tree.leaves
    for _ in tree.parents:
        nodes = np.where(tree.levels[tree.parents[nodes]] <= 0.06, tree.parents[nodes], nodes)
    assert segments.max() > 5 and nests_in(nodes, segments) and nests_in(segments, nodes)


@pytest.mark.parametrize("size", [(1, 1), (38, 51), (101, 143)])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (31, 140, 222)])
def test_a_flat_image_is_one_segment(colour, size):
    image = np.full((*size, 3), colour, np.uint8)
    assert not regions.gpb_contours(image).any() and not regions.gpb(image, 0).any()
    assert all(len(build(image).parents) == 1 for build in TREES)


@pytest.mark.parametrize("build", TREES)
def test_the_last_merge_joins_a_disc_to_its_background(build):
    disc = np.hypot(*(np.mgrid[:80, :90] - 41)) < 25
    noise = np.random.default_rng(0).integers(0, 20, (80, 90, 3))
    tree = build((np.where(disc[..., None], (200, 60, 40), (40, 120, 200)) + noise).astype(np.uint8))
    nodes, top = tree.leaves, len(tree.parents) - 1
    for _ in tree.parents:
        nodes = np.where(tree.parents[nodes] == top, nodes, tree.parents[nodes])
    assert ((nodes == nodes[41, 41]) == disc).mean() > 0.99


def test_a_change_of_texture_alone_is_a_contour():
    rows, columns = np.mgrid[:64, :96]
    stripes = np.where(columns < 48, rows, columns) // 2 % 2 * 80 + 80
    contours = regions.gpb_contours(np.dstack([stripes] * 3).astype(np.uint8))
    assert contours.dtype == np.float32 and contours.min() >= 0 and contours.max() <= 1
    assert abs(contours[16:48, 16:80].mean(axis=0).argmax() + 16 - 47.5) < 3


def test_threads_give_the_same_segments():
    photos = [data.astronaut()[start::7, ::7] for start in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for photo, segments in zip(photos, list(pool.map(regions.gpb, photos)), strict=True):
            np.testing.assert_array_equal(segments, regions.gpb(photo))


def test_a_grey_image_is_its_three_channel_copy():
    grey = data.camera()[::10, ::10]
    np.testing.assert_array_equal(regions.gpb(grey), regions.gpb(np.dstack([grey] * 3)))


def test_importing_loads_nothing_slow():
    code = (
        "import sys, sceneparse.regions; assert not {'numba', 'scipy', 'skimage', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
