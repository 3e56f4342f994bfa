"""A net's spec, and the flat list of layers that it gives in a phase."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec import variables
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import TEST, TRAIN, LayerParameter, NetParameter, NetStateRule
from sceneparse.spec.text import parse_into, read_text

PHASES = {"train": TRAIN, "test": TEST}


@dataclass(frozen=True, eq=False)
class LayerSpec:
    """One use of a layer. Inside a block, `name` and the blobs carry that use's prefix."""

    message: LayerParameter
    outline: Outline
    file: str
    name: str
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]

    def place(self, *field: str | int) -> Place:
        return Place(self.file, self.outline.line_of(*field), self.name or None)


class NetSpec:
    """`folder` is where Python layers may be imported from. Without one, the spec runs no code."""

    def __init__(
        self, text: str, file: str, folder: Path | None = None, values: Mapping[str, str] | None = None
    ) -> None:
        self.template, self.file, self.folder = text, file, folder
        self.variables = variables.names_in(text)
        self.values = {name: value for name, value in (values or {}).items() if name in self.variables}
        self.text = variables.fill(text, self.values, file)
        self.message = NetParameter()
        self.outline = parse_into(self.message, self.text, file)
        if not self.message.layer:
            raise UserError("this spec has no layers. Add some: layer { ... }.", Place(file, 1))
        self._blocks = {block.name: index for index, block in enumerate(self.message.block)}
        for index, block in enumerate(self.message.block):
            if not block.name or self._blocks[block.name] != index:
                raise UserError("each block needs a name of its own.", self.place("block", index))

    @classmethod
    def read(cls, path: Path, values: Mapping[str, str] | None = None) -> "NetSpec":
        return cls(read_text(path), str(path), path.resolve().parent, values)

    def with_values(self, values: Mapping[str, str]) -> "NetSpec":
        return NetSpec(self.template, self.file, self.folder, {**self.values, **values})

    def place(self, *field: str | int) -> Place:
        return Place(self.file, self.outline.line_of(*field))

    def layers(self, phase: str) -> list[LayerSpec]:
        if phase not in PHASES:
            raise UserError(f'"{phase}" is not a phase. {suggest(phase, PHASES)}')
        return list(self._expand(self._written(list(self.message.layer), self.outline, phase), phase, ()))

    def _written(self, messages: list[LayerParameter], holder: Outline, phase: str) -> Iterator[LayerSpec]:
        outlines = holder.all("layer")
        for index, message in enumerate(messages):
            outline = outlines[index] if index < len(outlines) else holder
            name = message.name or "".join(message.top[:1])
            layer = LayerSpec(message, outline, self.file, name, tuple(message.bottom), tuple(message.top))
            if message.include and message.exclude:
                raise UserError(
                    "it has both include and exclude rules. Keep one kind.", layer.place("exclude")
                )
            included = not message.include or any(_holds(rule, phase) for rule in message.include)
            if included and not any(_holds(rule, phase) for rule in message.exclude):
                yield layer

    def _expand(
        self, layers: Iterator[LayerSpec], phase: str, within: tuple[str, ...]
    ) -> Iterator[LayerSpec]:
        for layer in layers:
            kind = layer.message.type
            if kind in within:
                raise UserError(f'block "{kind}" uses itself. Remove this layer.', layer.place("type"))
            if kind in self._blocks:
                yield from self._expand(self._inside(layer, phase), phase, (*within, kind))
            else:
                yield layer

    def _inside(self, use: LayerSpec, phase: str) -> Iterator[LayerSpec]:
        index = self._blocks[use.message.type]
        block = self.message.block[index]
        for field, _ in use.message.ListFields():
            if field.name not in ("name", "type", "bottom", "top", "include", "exclude"):
                raise UserError(f"{field.name} belongs on a layer inside the block.", use.place(field.name))
        if (len(use.bottoms), len(use.tops)) != (len(block.bottom), len(block.top)):
            raise UserError(
                f'block "{block.name}" has bottoms {list(block.bottom)} and tops {list(block.top)}. '
                "Give this layer one blob for each.",
                use.place(),
            )
        layers = list(self._written(list(block.layer), self.outline.all("block")[index], phase))
        last_writer = {top: layer for layer in layers for top in layer.tops}
        for top in block.top:
            if top not in last_writer:
                problem = f'no layer of block "{block.name}" makes its top "{top}".'
                raise UserError(f"{problem} {suggest(top, last_writer)}", self.place("block", index, "top"))
        # Only the last write of a top takes the outer name, so a block never changes its caller's blobs.
        names = dict(zip(block.bottom, use.bottoms, strict=True))
        outer_tops = dict(zip(block.top, use.tops, strict=True))
        for layer in layers:
            bottoms = tuple(names.get(bottom, f"{use.name}/{bottom}") for bottom in layer.bottoms)
            for top in layer.tops:
                leaves = top in outer_tops and last_writer[top] is layer
                names[top] = outer_tops[top] if leaves else f"{use.name}/{top}"
            tops = tuple(names[top] for top in layer.tops)
            yield replace(layer, name=f"{use.name}/{layer.name}", bottoms=bottoms, tops=tops)


def _holds(rule: NetStateRule, phase: str) -> bool:
    return not rule.HasField("phase") or rule.phase == PHASES[phase]
