"""gPb-owt-ucm: Arbeláez, Maire, Fowlkes and Malik, "Contour Detection and Hierarchical Image Segmentation".

Oriented maps are 8×H×W. Plane k is for boundaries whose normal is k × 22.5° from rightwards to downwards.
"""

import numpy as np

ORIENTATIONS = 8
_ANGLES = np.arange(ORIENTATIONS) * np.pi / ORIENTATIONS
NORMALS = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], axis=1)  # rows, columns
