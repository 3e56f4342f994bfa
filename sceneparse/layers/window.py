"""The kernel, stride and padding that convolution and pooling share."""

from dataclasses import dataclass

from sceneparse.layers.base import LayerError, Span
from sceneparse.spec.schema_pb2 import ConvolutionParameter, PoolingParameter

Pair = tuple[int, int]


@dataclass(frozen=True)
class Window:
    kernel: Pair
    stride: Pair = (1, 1)
    pad: Pair = (0, 0)
    dilation: Pair = (1, 1)

    @classmethod
    def read(cls, settings: ConvolutionParameter | PoolingParameter, message: str) -> "Window":
        def pair(both: str, stem: str, default: int | None, least: int) -> Pair:
            given = {field.name: value for field, value in settings.ListFields()}
            values = given.get(both, [])
            values = [values] if isinstance(values, int) else list(values)
            apart = [given.get(f"{stem}_h"), given.get(f"{stem}_w")]
            if apart != [None, None]:
                apart = [side or 0 for side in apart] if stem == "pad" else apart
                if values or None in apart:
                    raise LayerError(f"give either {both}, or both {stem}_h and {stem}_w.", message, both)
                values = apart
            if not values and default is None:
                raise LayerError(f"it needs {message} {{ {both}: ... }}.", message)
            values = values or [default]
            if len(values) > 2 or min(values) < least:
                raise LayerError(f"give {both} once or twice, as {least} or more.", message, both)
            return values[0], values[-1]

        return cls(
            pair("kernel_size", "kernel", None, 1),
            pair("stride", "stride", 1, 1),
            pair("pad", "pad", 0, 0),
            pair("dilation", "dilation", 1, 1),
        )

    def extent(self, axis: int) -> int:
        return self.dilation[axis] * (self.kernel[axis] - 1) + 1

    def reach(self, span: Span, axis: int) -> Span:
        first, last = (end * self.stride[axis] - self.pad[axis] for end in span)
        return first, last + self.extent(axis) - 1

    def transposed_reach(self, span: Span, axis: int) -> Span:
        first, last = (end + self.pad[axis] for end in span)
        return (first - self.extent(axis)) // self.stride[axis] + 1, last // self.stride[axis]
