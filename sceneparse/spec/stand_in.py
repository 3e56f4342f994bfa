"""Caffe's ways of feeding a net, as SceneData and the layers that do the same preprocessing."""

import ast
from contextlib import suppress
from dataclasses import replace
from typing import Any

from google.protobuf.message import Message

from sceneparse.errors import PHOTO_OPTIONS, UserError
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.layer_types import LIST_TYPES, TYPES
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import (
    ChannelsParameter,
    Choices,
    LayerParameter,
    ResizeParameter,
    SceneDataParameter,
)

_SETTINGS = ("data", "hdf5_data", "memory_data", "image_data", "dense_image_data", "transform")
_SAY_NO_MEAN = ("Python", "HDF5Data", "MemoryData")  # Their preprocessing is done out of the spec's sight.


def is_caffe_data(layer: LayerSpec) -> bool:
    kind = layer.message.type
    return not layer.bottoms and kind not in TYPES and (kind == "Python" or kind.endswith("Data"))


def _judges(layer: LayerSpec) -> bool:
    return layer.message.type.endswith(("Loss", "Accuracy"))


def _given(message: Message) -> dict[str, Any]:
    return {field.name: value for field, value in message.ListFields()}


class StandIn:
    def __init__(
        self, sources: list[LayerSpec], rest: list[LayerSpec], choices: Choices, trains: bool
    ) -> None:
        self._rest, self._choices, self._trains = rest, choices, trains
        labels = {name for layer in rest if _judges(layer) for name in layer.bottoms[1:]}
        tops = [top for source in sources for top in source.tops]
        self.image = next((top for top in tops if top not in labels), tops[0])
        others = sorted((top for top in tops if top != self.image), key=lambda top: top not in labels)
        self._label, self._absent = others[:1], others[1:]
        self.source = next(source for source in sources if self.image in source.tops)
        message = self.source.message
        self.kind, self.is_list = message.type, message.type in LIST_TYPES
        #: The fields of all its `*_param` messages, whose names agree.
        self.fields = {
            k: v for name in _SETTINGS for k, v in _given(getattr(message, f"{name}_param")).items()
        }
        if self.kind == "Input":
            shapes = [list(shape.dim) for shape in message.input_param.shape] or [[]]
            shape = shapes[self.source.tops.index(self.image) % len(shapes)]
            if len(shape) != 4 or shape[1] not in (1, 3):
                raise UserError("a photo fills an input of N×3×H×W, or N×1×H×W.", self.source.place())
            self.fields.update(zip(("batch_size", "channels", "height", "width"), shape, strict=True))

    @classmethod
    def of(cls, layers: list[LayerSpec], choices: Choices, trains: bool) -> StandIn | None:
        takes_photos = choices.own_reader or choices.HasField("channels")
        sources = [x for x in layers if is_caffe_data(x) or (takes_photos and x.message.type == "Input")]
        if not any(source.tops for source in sources):
            return None
        return cls(sources, [layer for layer in layers if layer not in sources], choices, trains)

    def layers(self) -> list[LayerSpec]:
        self._check()
        image, photo, (order, mean, scale) = self.image, f"{self.image}/photo", self.preprocessing()
        steps: list[dict[str, Any]] = [
            {"type": "SceneData", "top": [photo, *self._label], "scene_data_param": self._reader()},
            {"type": "Channels", "bottom": [photo], "top": [image], "channels_param": {"order": order}},
            {
                "type": "MeanSubtraction",
                "bottom": [image],
                "top": [image],
                "mean_param": {"mean_value": mean, "scale": scale},
            },
        ]
        names, line = (self.source.name, f"{image}/channels", f"{image}/mean"), self.source.outline.line
        made = [
            LayerSpec.of(LayerParameter(name=name, **step), Outline("layer", line), self.source.file)
            for name, step in zip(names, steps, strict=True)
        ]
        return made + [kept for layer in self._rest if (kept := self._without_absent(layer))]

    def preprocessing(self) -> tuple[int, list[float], float]:
        """The channel order, the mean (none, if it is to be measured) and the scale."""
        choices, fields = self._choices, self.fields
        is_grey = fields.get("force_gray") or not fields.get("is_color", True)
        order = ChannelsParameter.GREY if is_grey else ChannelsParameter.BGR
        mean = list(
            fields.get("mean_value", [] if self.kind in _SAY_NO_MEAN or "mean_file" in fields else [0])
        )
        if self.kind == "Python":
            with suppress(KeyError, SyntaxError, TypeError, ValueError):
                mean = list(map(float, ast.literal_eval(self.source.message.python_param.param_str)["mean"]))
        return (
            choices.channels if choices.HasField("channels") else order,
            list(choices.mean_value) or mean,
            choices.scale if choices.HasField("scale") else fields.get("scale", 1),
        )

    def size(self) -> tuple[int, int] | None:
        """The size of the images that the net is given, if the spec tells."""
        resized = self._resize()
        sizes = [self._crop(), resized, (self.fields.get("height", 0), self.fields.get("width", 0))]
        first = [resized] if self._choices.HasField("resize") and not self._trains else []
        return next((size for size in first + sizes if all(size)), None)

    def values_text(self) -> str:
        order, mean, scale = self.preprocessing()
        values = ", ".join(f"{value:g}" for value in mean) or "the training images' mean"
        return f"as {ChannelsParameter.Order.Name(order)} from 0 to 255, less {values}, times {scale:g}"

    def description(self) -> str:
        resized = "resized to {}×{}, ".format(*self._resize()) if all(self._resize()) else ""
        absent = f" Nothing gives {', '.join(self._absent)}, so what reads that is left out." * bool(
            self._absent
        )
        return (
            f'In place of "{self.source.name}" ({self.kind}), the net gets photos '
            f"{resized}{self.values_text()}. "
            f"--channels, --mean and --scale change that.{absent}"
        )

    def _check(self) -> None:
        choices, place = self._choices, self.source.place()
        stated = choices.HasField("channels") and choices.mean_value
        if not (self.is_list or choices.own_reader or choices.HasField("channels")):
            raise UserError(
                f"sceneparse cannot run Caffe's {self.kind} data layer. Pass --data DIR, and its own reader "
                "stands in. To export, give the deploy spec. See docs/caffe.md.",
                place,
            )
        if self.kind == "Input" and not stated:
            problem = "the spec does not say how a photo becomes this input."
            raise UserError(f"{problem} Give both of, say, {PHOTO_OPTIONS} (0 for no mean).", place)
        if self.is_list and "mean_file" in self.fields and not choices.mean_value:
            raise UserError("a mean_file is not supported here. Give mean_value instead.", place)
        if "channels" in self.fields and (self.fields["channels"] == 1) != (
            choices.channels == ChannelsParameter.GREY
        ):
            raise UserError(
                f"it has {self.fields['channels']} channel(s). Choose --channels to match.", place
            )

    def _crop(self) -> tuple[int, int]:
        side = self.fields.get("crop_size", 0)
        return side or self.fields.get("crop_height", 0), side or self.fields.get("crop_width", 0)

    def _resize(self) -> tuple[int, int]:
        chosen = self._choices.resize
        return chosen.height or self.fields.get("new_height", 0), chosen.width or self.fields.get(
            "new_width", 0
        )

    def resize(self) -> ResizeParameter | None:
        height, width = self._resize()
        return ResizeParameter(height=height, width=width) if height or width else None

    def _reader(self) -> SceneDataParameter:
        fields, choices = self.fields, self._choices
        reader = SceneDataParameter(
            batch_size=fields.get("batch_size", 1), stands_for=self.kind, resize=self.resize()
        )
        reader.height, reader.width = self.size() or (choices.height or 256, choices.width or 256)
        reader.shuffle = fields.get("shuffle", not self.is_list) or choices.own_reader
        if self._trains:
            augment, (order, mean, _) = reader.augment, self.preprocessing()
            augment.mirror = fields.get("mirror", False)
            augment.scale_factors.extend(fields.get("scale_factors", ()))
            if all(self._crop()):
                augment.crop_height, augment.crop_width = self._crop()
                fill = [min(max(round(value), 0), 255) for value in (mean * 3)[:3]]
                augment.fill.extend(fill[::-1] if order == ChannelsParameter.BGR else fill)
        return reader

    def _without_absent(self, layer: LayerSpec) -> LayerSpec | None:
        absent = [name for name in layer.bottoms if name in self._absent]
        if not absent:
            return layer
        if layer.message.type == "Silence":
            kept = tuple(name for name in layer.bottoms if name not in absent)
            return replace(layer, bottoms=kept) if kept else None
        if _judges(layer):
            return None
        problem = f'it reads "{absent[0]}", and a dataset gives only a photo and its labels.'
        raise UserError(f"{problem} Feed this net from Python, through Input layers.", layer.place("bottom"))
