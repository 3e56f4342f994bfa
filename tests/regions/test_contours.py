import numpy as np
import pytest
from scipy import linalg, ndimage
from scipy.cluster.vq import vq
from skimage.measure import block_reduce
from skimage.morphology import local_minima

from sceneparse.regions.contours.grids import enlarged, halved
from sceneparse.regions.contours.half_discs import histogram_gradient
from sceneparse.regions.contours.spectral import _FALLOFF, affinities, smoothest_modes
from sceneparse.regions.contours.textons import _nearest
from sceneparse.regions.contours.ucm import _orientation, oriented_watershed


@pytest.mark.parametrize("radius", [1, 4, 6])
def test_half_discs_against_convolution(radius):
    bins = np.random.default_rng(radius).integers(0, 4, (30, 37))
    bins[:16] = 4
    votes = (bins == np.arange(6)[:, None, None]).astype(float)
    rows, columns = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    disc = (rows**2 + columns**2 <= radius**2) & ((rows != 0) | (columns != 0))
    for plane, found in enumerate(histogram_gradient((votes * 255).astype(np.uint8), radius)):
        side = (rows * np.sin(plane * np.pi / 8) + columns * np.cos(plane * np.pi / 8)).round(6)
        half = disc * (np.sign(side) + 1) / disc.sum()  # The diameter is shared between the halves.
        g, h = (ndimage.correlate(votes, mask[None]) for mask in (half, half[::-1, ::-1]))
        np.testing.assert_allclose(found, ((g - h) ** 2 / (g + h + 1e-12)).sum(axis=0) / 2, atol=1e-5)


def test_resampling():
    planes = np.random.default_rng(0).integers(0, 256, (2, 6, 8), np.uint8)
    np.testing.assert_allclose(halved(planes), block_reduce(planes, (1, 2, 2), np.mean), atol=0.5)
    zoomed = ndimage.zoom(planes.astype(float), (1, 3, 3), order=1, mode="nearest", grid_mode=True)
    np.testing.assert_allclose(
        enlarged(planes.astype(np.float32), 3, (17, 22)), zoomed[:, :17, :22], atol=1e-3
    )


def test_nearest_textons():
    random = np.random.default_rng(0)
    points, centres = random.random((10, 1300), np.float32), random.random((10, 32), np.float32)
    np.testing.assert_array_equal(_nearest(points, centres), vq(points.T, centres.T)[0])


def test_a_contour_weakens_only_the_links_that_cross_it():
    contours, grid = np.zeros((20, 20), np.float32), np.arange(2, 20, 4)
    contours[:, 8] = 0.25
    rows, columns = (axis.ravel() for axis in np.meshgrid(grid, grid, indexing="ij"))
    distances = np.hypot(rows - rows[:, None], columns - columns[:, None])
    crossing = (columns < 8) != (columns < 8)[:, None]
    expected = ((distances > 0) & (distances <= 8)) * np.where(crossing, np.exp(-0.25 / _FALLOFF), 1)
    np.testing.assert_allclose(affinities(contours, grid, grid).toarray(), expected)


@pytest.mark.parametrize("side", [6, 18])
def test_eigenvectors_against_a_dense_solver(side):
    contours = np.random.default_rng(side).random((side, side), np.float32) / 8
    weights = affinities(contours, np.arange(side), np.arange(side))
    degrees = np.diag(weights.sum(axis=0))
    expected_values, expected = linalg.eigh(degrees - weights.toarray(), degrees, subset_by_index=(1, 16))
    values, vectors = smoothest_modes(weights)
    np.testing.assert_allclose(values, expected_values, rtol=1e-4)
    np.testing.assert_allclose(abs(vectors.T @ degrees @ expected), np.eye(16), atol=0.02)


def test_each_minimum_has_one_basin():
    strength = np.random.default_rng(0).random((8, 25, 31), np.float32)
    basins, _, _ = oriented_watershed(strength)
    minima = local_minima(strength.max(axis=0), connectivity=1)
    np.testing.assert_array_equal(np.sort(basins[minima]), np.arange(basins.max() + 1))


@pytest.mark.parametrize("plane", range(8))
def test_a_straight_arc_gets_its_own_orientation(plane):
    rows, columns = np.mgrid[:21, :21] - 10
    basins = (rows * np.sin(plane * np.pi / 8) + columns * np.cos(plane * np.pi / 8) > 0.01).astype(np.int64)
    neighbour = (10, 11) if basins[10, 11] else (11, 10)
    assert _orientation(basins, 10, 10, *neighbour) == plane


def test_an_arc_ignores_contours_that_run_across_it():
    strength = np.zeros((8, 9, 12), np.float32)
    strength[4], strength[0] = 0.9 - abs(np.arange(12) - 5.5) / 10, 0.125
    _, _, strengths = oriented_watershed(strength)
    assert strengths.tolist() == [0.125] * 9
