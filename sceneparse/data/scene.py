from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED
from sceneparse.regions.ranges import Regions


@dataclass(frozen=True)
class Scene:
    """A sample in memory."""

    image: NDArray[np.uint8]  # H×W×3
    labels: NDArray[np.uint8]  # H×W
    regions: Regions | None = None

    def grown(self, height: int, width: int) -> Scene:
        """The new area is unlabelled, and a segment of its own."""
        if self.labels.shape == (height, width):
            return self
        margins, regions = (
            ((0, height - self.labels.shape[0]), (0, width - self.labels.shape[1])),
            self.regions,
        )
        return Scene(
            np.pad(self.image, (*margins, (0, 0)), mode="edge"),
            np.pad(self.labels, margins, constant_values=UNLABELLED),
            regions
            and replace(regions, ids=np.pad(regions.ids, margins, constant_values=regions.spare_id())),
        )
