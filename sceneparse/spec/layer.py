from dataclasses import dataclass

from sceneparse.errors import Place
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import LayerParameter


@dataclass(frozen=True, eq=False)
class LayerSpec:
    """One use of a layer. Inside a block, `name` and the blobs carry that use's prefix."""

    message: LayerParameter
    outline: Outline
    file: str
    name: str
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]

    @classmethod
    def of(cls, message: LayerParameter, outline: Outline, file: str) -> LayerSpec:
        name = message.name or "".join(message.top[:1])
        return cls(message, outline, file, name, tuple(message.bottom), tuple(message.top))

    def place(self, *field: str | int) -> Place:
        return Place(self.file, self.outline.line_of(*field), self.name or None)
