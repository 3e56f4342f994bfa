from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sceneparse import regions
from sceneparse.regions.ranges import Regions

if TYPE_CHECKING:
    from sceneparse.spec.schema_pb2 import SegmenterParameter

_TREES = ("gradient_tree", "gpb_tree")
_METHODS = ("felzenszwalb", "slic", "gpb", "files", *_TREES)
_MAY_BE_ZERO = ("sigma", "min_size", "threshold")


@dataclass(frozen=True)
class Segmenter:
    """A function of `sceneparse.regions` with its settings, as a spec or an ONNX file states them."""

    method: str
    settings: dict[str, Any]
    grid: int = 3
    strides: Sequence[int] = ()

    def __post_init__(self) -> None:
        if self.method not in _METHODS:
            raise ValueError(f'unknown segmenter "{self.method}". Upgrade sceneparse.')
        for name, value in [
            *self.settings.items(),
            ("grid", self.grid),
            *(("stride", x) for x in self.strides),
        ]:
            if not (value > 0 or (value == 0 and name in _MAY_BE_ZERO)):
                raise ValueError(f"{name} is {value}. Make it larger than 0.")
        if self.settings.get("threshold", 0) > 1:
            raise ValueError("threshold runs from 0 (finest) to 1 (one segment). Lower it.")
        if self.strides and not self.gives_tree:
            raise ValueError(f"only {' and '.join(_TREES)} take a stride. Remove it.")
        if len(set(self.strides)) < len(self.strides):
            raise ValueError("a stride is given twice. Keep one: its top may have many readers.")

    @classmethod
    def from_spec(cls, spec: SegmenterParameter) -> Segmenter | None:
        if (method := spec.WhichOneof("method")) is None:
            return None
        given = getattr(spec, method)
        settings = {name: getattr(given, name) for name in given.DESCRIPTOR.fields_by_name}
        return cls(method, settings, spec.grid, list(spec.stride))

    @property
    def gives_tree(self) -> bool:
        return self.method in _TREES

    @property
    def reads_files(self) -> bool:
        return self.method == "files"

    def __call__(self, rgb: NDArray[np.uint8]) -> Regions:
        found = getattr(regions, self.method)(rgb, **self.settings)
        return Regions.of_tree(found) if self.gives_tree else Regions(found)

    def blob_names(self) -> list[str]:
        return ["segments", *["tree"] * self.gives_tree, *(f"cells_{stride}" for stride in self.strides)]

    def blobs(self, batch: Sequence[Regions]) -> list[NDArray[Any]]:
        """N×C×H×W arrays, in the order of `blob_names`, for images of one size."""
        segments = np.stack([each.ids for each in batch])[:, None]
        if not self.gives_tree:
            return [segments]
        from sceneparse.regions.cells import cell_tables  # numba is slow to import.

        ranges = [each.ranges for each in batch if each.ranges is not None]
        count = max(2, *map(len, ranges))  # Empty ranges make the trees equally long.
        tree = np.stack([np.pad(each, ((0, count - len(each)), (0, 0))).T for each in ranges])
        return [segments, tree[..., None].astype(np.int64), *cell_tables(batch, self.grid, self.strides)]

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value:g}" for name, value in sorted(self.settings.items()))
        return f"{self.method}({settings})"
