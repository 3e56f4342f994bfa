"""A net's spec, and the flat list of layers that it gives in a phase."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from google.protobuf import text_format

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec import variables
from sceneparse.spec.blocks import Blocks
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.layer_types import refuse_lacking
from sceneparse.spec.outline import outline_of
from sceneparse.spec.schema_pb2 import TEST, TRAIN, Choices, NetParameter, NetState, NetStateRule
from sceneparse.spec.stand_in import StandIn, is_caffe_data
from sceneparse.spec.text import parse_into, read_spec
from sceneparse.spec.upgrade import written_layers

MOST_LAYERS = 5000
PHASES = {"train": TRAIN, "test": TEST}


class NetSpec:
    """`folder` is where Python layers may be imported from. Without one, the spec runs no code.

    `test` is the spec of the test phase, where a solver names two.
    """

    def __init__(
        self,
        text: str,
        file: str,
        folder: Path | None = None,
        values: Mapping[str, str] | None = None,
        test: NetSpec | None = None,
    ) -> None:
        self.template, self.file, self.folder, self._test = text, file, folder, test
        self.variables: set[str] = variables.names_in(text) | (test.variables if test else set())
        self.values = {name: value for name, value in (values or {}).items() if name in self.variables}
        self._filled = variables.fill(text, self.values, file)
        self.outline = outline_of(self._filled)
        refuse_lacking(self.outline, file)
        self.message = NetParameter()
        parse_into(self.message, self._filled, self.outline, file)
        self._written = written_layers(self.message, self.outline, file)
        if not self._written:
            raise UserError("this spec has no layers. Add some: layer { ... }.", Place(file, 1))
        self._blocks = Blocks(self.message.block, self.outline, file)
        self.choices = Choices()
        for choices in self.message.choices:
            if choices.mean_value:
                self.choices.ClearField("mean_value")
            self.choices.MergeFrom(choices)

    @classmethod
    def read(cls, path: Path, values: Mapping[str, str] | None = None, test: Path | None = None) -> NetSpec:
        return cls(
            read_spec(path),
            str(path),
            path.resolve().parent,
            values,
            cls.read(test, values) if test else None,
        )

    @cached_property
    def text(self) -> str:
        """One text that says all that this spec does, with its variables filled in."""
        if not self._test:
            return self._filled
        joined = deepcopy(self.message)
        for field in ("layer", "layers", "input", "input_shape", "input_dim", "state"):
            joined.ClearField(field)
        known = {block.name for block in joined.block}
        joined.block.extend(block for block in self._test.message.block if block.name not in known)
        for phase, number in PHASES.items():
            for layer in self._selected(phase):
                joined.layer.append(layer.message)
                del joined.layer[-1].include[:], joined.layer[-1].exclude[:]
                joined.layer[-1].include.add(phase=number)
        return text_format.MessageToString(joined)

    def with_values(self, values: Mapping[str, str]) -> NetSpec:
        test = self._test and self._test.with_values(values)
        return NetSpec(self.template, self.file, self.folder, {**self.values, **values}, test)

    def with_choices(self, **choices: Any) -> NetSpec:
        """They go at the end, so that every line stays where it was."""
        added = text_format.MessageToString(Choices(**choices), as_one_line=True)
        text = f"{self.template}\nchoices {{ {added} }}\n"
        return NetSpec(text, self.file, self.folder, self.values, self._test) if added else self

    def place(self, *field: str | int) -> Place:
        return Place(self.file, self.outline.line_of(*field))

    def layers(self, phase: str) -> list[LayerSpec]:
        stand_in = self.stand_in(phase)
        return list(map(self._located, stand_in.layers() if stand_in else self.written(phase)))

    def python_files(self) -> list[Path]:
        """Those that its Python layers may import."""
        layers = [layer for phase in PHASES for layer in self.written(phase)]
        if not (self.folder and any(layer.message.type == "Python" for layer in layers)):
            return []
        packages = [marker.parent for marker in self.folder.glob("*/__init__.py")]
        return sorted([*self.folder.glob("*.py"), *(path for x in packages for path in x.rglob("*.py"))])

    def stand_in(self, phase: str) -> StandIn | None:
        """What takes the place of the spec's own inputs, if they are Caffe's or are to be photos."""
        return StandIn.of(self.written(phase), self.choices, trains=phase == "train")

    def written(self, phase: str) -> list[LayerSpec]:
        """The layers, before anything stands in for a data layer."""
        if phase not in PHASES:
            raise UserError(f'"{phase}" is not a phase. {suggest(phase, PHASES)}')
        expanded = self._holder(phase)._blocks.expand(self._selected(phase), self._rule(phase))
        if len(layers := list(islice(expanded, MOST_LAYERS + 1))) > MOST_LAYERS:
            raise UserError(
                f"this is past the limit of {MOST_LAYERS:,} layers. Use fewer.", layers[-1].place()
            )
        if all(layer.bottoms for layer in layers):  # Caffe's specs are often written for one phase.
            layers = [
                *filter(is_caffe_data, self._selected("test" if phase == "train" else "train")),
                *layers,
            ]
        return [use for layer in layers for use in _uses(layer)]

    def _located(self, layer: LayerSpec) -> LayerSpec:
        """With the folder or revision that its Backbone's model stands for."""
        if not (model := layer.message.backbone_param.model):
            return layer
        message = deepcopy(layer.message)
        if self.folder and (self.folder / model).is_dir():
            message.backbone_param.model = str((self.folder / model).resolve())
        elif model in self.choices.found:
            message.backbone_param.MergeFrom(self.choices.found[model])
        return replace(layer, message=message)

    def _holder(self, phase: str) -> NetSpec:
        return self._test if self._test and phase == "test" else self

    def _selected(self, phase: str) -> list[LayerSpec]:
        return list(filter(self._rule(phase), self._holder(phase)._written))

    def _rule(self, phase: str) -> partial[bool]:
        state = deepcopy(self._holder(phase).message.state)
        state.MergeFrom(self.choices.train_state if phase == "train" else self.choices.test_state)
        state.phase = PHASES[phase]
        return partial(_is_in, state)


def _is_in(state: NetState, layer: LayerSpec) -> bool:
    def holds(rule: NetStateRule) -> bool:
        return (
            (not rule.HasField("phase") or rule.phase == state.phase)
            and (not rule.HasField("min_level") or rule.min_level <= state.level)
            and (not rule.HasField("max_level") or rule.max_level >= state.level)
            and set(rule.stage) <= set(state.stage)
            and set(rule.not_stage).isdisjoint(state.stage)
        )

    include, exclude = layer.message.include, layer.message.exclude
    if include and exclude:
        raise UserError("it has both include and exclude rules. Keep one kind.", layer.place("exclude"))
    return (not include or any(map(holds, include))) and not any(map(holds, exclude))


def _uses(layer: LayerSpec) -> list[LayerSpec]:
    """A convolution applies its filters to each of its bottoms in turn."""
    if (
        layer.message.type not in ("Convolution", "Deconvolution")
        or not len(layer.bottoms) == len(layer.tops) > 1
    ):
        return [layer]
    return [replace(layer, bottoms=(x,), tops=(y,)) for x, y in zip(layer.bottoms, layer.tops, strict=True)]
