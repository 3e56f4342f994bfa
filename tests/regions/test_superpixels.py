import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import data, segmentation

from sceneparse import regions
from sceneparse.data.generated import draw_scene
from sceneparse.regions.graph_based import _merge_alike


@pytest.mark.parametrize("settings", [(100, 0.8, 50), (20, 0.5, 10), (300, 2, 200), (100, 0, 50)])
@pytest.mark.parametrize("photo", [data.astronaut, data.chelsea, data.camera])
def test_a_photo_gets_skimages_segments(photo, settings):
    image = photo()[:201, 30:290]
    np.testing.assert_array_equal(
        regions.felzenszwalb(image, *settings), segmentation.felzenszwalb(image, *settings)
    )


@given(
    seed=st.integers(0, 1000),
    size=st.tuples(st.integers(1, 40), st.integers(1, 40)),
    levels=st.sampled_from([1, 2, 4, 256]),
    block=st.integers(1, 5),
    settings=st.tuples(st.sampled_from([1, 50, 500]), st.sampled_from([0, 0.3, 0.8, 3]), st.integers(0, 60)),
)
def test_tiny_flat_and_tied_images_too(seed, size, levels, block, settings):
    coarse = np.random.default_rng(seed).integers(0, levels, (*size, 3)) * (256 // levels)
    image = coarse.repeat(block, 0).repeat(block, 1)[: size[0], : size[1]].astype(np.uint8)
    np.testing.assert_array_equal(
        regions.felzenszwalb(image, *settings), segmentation.felzenszwalb(image, *settings)
    )


def test_floats():
    image = data.astronaut()[:64, :64] / 255
    np.testing.assert_array_equal(regions.felzenszwalb(image), segmentation.felzenszwalb(image, 100, 0.8, 50))


def test_compiled_code_is_cached_and_frees_the_gil():
    assert _merge_alike.targetoptions["nogil"]
    assert _merge_alike.stats.cache_path


def test_slic_follows_its_fineness():
    photo = draw_scene(np.random.default_rng(0), 64, 80)[0]
    coarse, fine = (regions.slic(photo, n_segments=count) for count in (10, 100))
    assert coarse.max() < fine.max()
    assert np.unique(fine).tolist() == list(range(fine.max() + 1))
