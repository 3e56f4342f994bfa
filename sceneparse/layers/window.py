"""The kernel, stride and padding that convolution and pooling share."""

from dataclasses import dataclass

from google.protobuf.message import Message

from sceneparse.layers.base import LayerError, Span

type Pair = tuple[int, int]


@dataclass(frozen=True)
class Window:
    kernel: Pair
    stride: Pair = (1, 1)
    pad: Pair = (0, 0)
    dilation: Pair = (1, 1)

    @classmethod
    def read(cls, settings: Message, message: str) -> Window:
        return cls(*((sizes[0], sizes[1]) for sizes in read_window(settings, message, axes=2)))

    def extent(self, axis: int) -> int:
        return self.dilation[axis] * (self.kernel[axis] - 1) + 1

    def reach(self, span: Span, axis: int) -> Span:
        first, last = (end * self.stride[axis] - self.pad[axis] for end in span)
        return first, last + self.extent(axis) - 1

    def transposed_reach(self, span: Span, axis: int) -> Span:
        first, last = (end + self.pad[axis] for end in span)
        return (first - self.extent(axis)) // self.stride[axis] + 1, last // self.stride[axis]


def read_window(settings: Message, message: str, axes: int) -> list[tuple[int, ...]]:
    """The kernel, stride, pad and dilation along each axis."""
    dilation = (
        "hole" if any(field.name.startswith("hole") for field, _ in settings.ListFields()) else "dilation"
    )
    fields = (("kernel_size", None, 1), ("stride", 1, 1), ("pad", 0, 0), (dilation, 1, 1))
    return [read_sizes(settings, message, axes, *field) for field in fields]


def read_sizes(
    settings: Message, message: str, axes: int, field: str, default: int | None, least: int
) -> tuple[int, ...]:
    """A field that is given once, once for each axis, or as STEM_h and STEM_w."""
    given, stem = {each.name: value for each, value in settings.ListFields()}, field.partition("_")[0]
    values = given.get(field, [])
    values = [values] if isinstance(values, int) else list(values)
    apart = [given.get(f"{stem}_h"), given.get(f"{stem}_w")]
    if apart != [None, None]:
        apart = [side or 0 for side in apart] if stem == "pad" else apart
        if values or None in apart:
            raise LayerError(f"give either {field}, or both {stem}_h and {stem}_w.", message, field)
        values = apart
    if not values and default is None:
        raise LayerError(f"it needs {message} {{ {field}: ... }}.", message)
    values = values or [default]
    if len(values) not in (1, axes) or min(values) < least:
        raise LayerError(f"give {field} once, or once for each axis, as {least} or more.", message, field)
    return tuple(values * (axes // len(values)))
