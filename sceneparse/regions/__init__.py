"""An image to segments, or to a tree of them. Segments are ids from 0, without gaps, in an (H, W) array."""

from sceneparse.regions.hierarchies import gpb, gpb_contours, gpb_tree, gradient_tree
from sceneparse.regions.superpixels import felzenszwalb, slic
from sceneparse.regions.tree import SegmentTree

__all__ = ["SegmentTree", "felzenszwalb", "gpb", "gpb_contours", "gpb_tree", "gradient_tree", "slic"]
