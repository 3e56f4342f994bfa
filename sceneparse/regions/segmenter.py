from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sceneparse import regions

if TYPE_CHECKING:
    from sceneparse.spec.schema_pb2 import SegmenterParameter

_MAY_BE_ZERO = ("sigma", "min_size")


@dataclass(frozen=True)
class Segmenter:
    """A function of `sceneparse.regions` with its settings, as a spec or an ONNX file states them."""

    method: str
    settings: dict[str, Any]

    def __post_init__(self) -> None:
        if self.method not in regions.__all__:
            raise ValueError(f'unknown segmenter "{self.method}". Upgrade sceneparse.')
        for name, value in self.settings.items():
            if not (value > 0 or (value == 0 and name in _MAY_BE_ZERO)):
                raise ValueError(f"{name} is {value}. Make it larger than 0.")

    @classmethod
    def from_spec(cls, spec: "SegmenterParameter") -> "Segmenter":
        method = str(spec.WhichOneof("method"))
        settings = getattr(spec, method)
        return cls(method, {name: getattr(settings, name) for name in settings.DESCRIPTOR.fields_by_name})

    def __call__(self, rgb: NDArray[np.uint8]) -> NDArray[np.int64]:
        return getattr(regions, self.method)(rgb, **self.settings)

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value:g}" for name, value in sorted(self.settings.items()))
        return f"{self.method}({settings})"
