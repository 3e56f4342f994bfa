"""An image to segments. Each function gives ids from 0, without gaps, as an (H, W) array."""

from sceneparse.regions.superpixels import felzenszwalb, slic

__all__ = ["felzenszwalb", "slic"]
