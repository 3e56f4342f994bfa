import numpy as np
from numpy.typing import NDArray


def felzenszwalb(
    rgb: NDArray[np.uint8], scale: float = 100, sigma: float = 0.8, min_size: int = 50
) -> NDArray[np.int64]:
    """scikit-image's partition, several times as fast, and without holding the GIL."""
    from sceneparse.regions.graph_based import segment  # numba is slow to import.

    image = np.atleast_3d(rgb)
    if image.dtype == np.uint8:
        return segment(image, 1 / 255, scale, sigma, min_size)
    from skimage.util import img_as_float64

    return segment(img_as_float64(image), 1.0, scale, sigma, min_size)


def slic(
    rgb: NDArray[np.uint8], n_segments: int = 300, compactness: float = 10, sigma: float = 0
) -> NDArray[np.int64]:
    from skimage import segmentation  # Slow to import.

    return segmentation.slic(rgb, n_segments, compactness, sigma=sigma, start_label=0)
