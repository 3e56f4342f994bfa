"""Replaces each use of a block with the block's layers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import BlockParameter
from sceneparse.spec.upgrade import located

type Rule = Callable[[LayerSpec], bool]


class Blocks:
    def __init__(self, messages: Sequence[BlockParameter], net: Outline, file: str) -> None:
        self._blocks: dict[str, tuple[BlockParameter, Outline]] = {}
        for block, outline in zip(messages, net.all("block"), strict=True):
            if not block.name or block.name in self._blocks:
                raise UserError("each block needs a name of its own.", Place(file, outline.line))
            self._blocks[block.name] = block, outline

    def expand(
        self, layers: Iterable[LayerSpec], wanted: Rule, within: tuple[str, ...] = ()
    ) -> Iterator[LayerSpec]:
        for layer in layers:
            kind = layer.message.type
            if kind in within:
                raise UserError(f'block "{kind}" uses itself. Remove this layer.', layer.place("type"))
            if kind in self._blocks:
                yield from self.expand(self._inside(layer, wanted), wanted, (*within, kind))
            else:
                yield layer

    def _inside(self, use: LayerSpec, wanted: Rule) -> Iterator[LayerSpec]:
        block, outline = self._blocks[use.message.type]
        for field, _ in use.message.ListFields():
            if field.name not in ("name", "type", "bottom", "top", "include", "exclude"):
                raise UserError(f"{field.name} belongs on a layer inside the block.", use.place(field.name))
        if (len(use.bottoms), len(use.tops)) != (len(block.bottom), len(block.top)):
            raise UserError(
                f'block "{block.name}" has bottoms {list(block.bottom)} and tops {list(block.top)}. '
                "Give this layer one blob for each.",
                use.place(),
            )
        layers = list(filter(wanted, located(block.layer, outline, "layer", use.file)))
        last_writer = {top: layer for layer in layers for top in layer.tops}
        for top in block.top:
            if top not in last_writer:
                problem = f'no layer of block "{block.name}" makes its top "{top}".'
                raise UserError(
                    f"{problem} {suggest(top, last_writer)}", Place(use.file, outline.line_of("top"))
                )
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
