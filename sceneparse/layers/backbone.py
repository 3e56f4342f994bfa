import hashlib
from contextlib import suppress
from fractions import Fraction
from itertools import dropwhile
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.nn import functional

from sceneparse.files import replacing
from sceneparse.layers.base import ONE_OR_MORE, Layer, LayerError, Trait
from sceneparse.layers.colour import require_rgb
from sceneparse.layers.pretrained import load_pretrained
from sceneparse.layers.registry import register


@register
class Backbone(Layer):
    """A pretrained model on the image (RGB, 0 to 255). Only the stages that learn are saved."""

    tops = ONE_OR_MORE
    settings = ("backbone_param",)
    traits = Trait.PURE
    has_one_param_entry = True

    def setup(self, *bottoms: torch.Size) -> None:
        settings = self.spec.backbone_param
        if not settings.model or len(settings.stage) != len(self.spec.top) or not 0 < settings.zoom <= 16:
            raise LayerError(
                "give a model, a stage for each top, and any zoom from 0 to 16.", "backbone_param"
            )
        require_rgb(bottoms[0])
        self.pretrained = load_pretrained(settings)
        self.model = self.pretrained.model
        self._attention = self.model.config._attn_implementation
        self._cache: tuple[Path, torch.dtype] | None = None
        self._grids: dict[torch.Size, list[torch.Size]] = {}  # each stage's, by the size of a padded image
        _keep_as_constants(self.model, _learning(self.model, settings.train_from))

    def train(self, mode: bool = True) -> Backbone:
        return self  # Its batch statistics and dropout stay as they are for inference.

    def keep_features(self, folder: Path, dtype: torch.dtype) -> None:
        """From now on, if it is frozen, each image's features are computed once, in this type."""
        if not list(self.parameters()):
            digest = hashlib.sha256(
                f"{self.spec.backbone_param.stage} {self.spec.backbone_param.zoom} {dtype}".encode()
            )
            digest.update(f"{self.pretrained.mean} {self.pretrained.deviation}".encode())
            for constant in self.model.buffers():
                digest.update(constant.cpu().numpy().tobytes())
            self._cache = folder / digest.hexdigest()[:32], dtype

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        if not self._cache:
            return self._features(x)
        dtype = self._cache[1] if torch.is_autocast_enabled(x.device.type) else x.dtype
        rows = []
        for image in x:
            # Padding differs from batch to batch, so it must not reach the model or the key.
            own = _unpadded(image) if self.trains else image
            stages = self._kept(own, *self._cache)
            rows.append(stages if own.shape == image.shape else self._padded(stages, image))
        return tuple(
            torch.stack(stage).to(x.device, dtype).permute(0, 3, 1, 2) for stage in zip(*rows, strict=True)
        )

    def _padded(self, stages: list[Tensor], image: Tensor) -> list[Tensor]:
        """Their last rows and columns, repeated to the size that this image would give."""
        if image.shape not in self._grids:
            with FakeTensorMode(allow_non_fake_inputs=True):
                tops = self._features(torch.empty(1, *image.shape, dtype=image.dtype, device=image.device))
            self._grids[image.shape] = [top.shape[2:] for top in tops]
        return [
            stage[torch.arange(rows).clamp(max=stage.shape[0] - 1)][
                :, torch.arange(columns).clamp(max=stage.shape[1] - 1)
            ]
            for stage, (rows, columns) in zip(stages, self._grids[image.shape], strict=True)
        ]

    def _features(self, x: Tensor) -> tuple[Tensor, ...]:
        if (zoom := self.spec.backbone_param.zoom) != 1:
            numerator, denominator = Fraction(zoom).limit_denominator(1000).as_integer_ratio()
            x = functional.interpolate(
                x, [side * numerator // denominator for side in x.shape[2:]], mode="bilinear"
            )
        mean, deviation = (
            255 * x.new_tensor(each)[:, None, None]
            for each in (self.pretrained.mean, self.pretrained.deviation)
        )
        # On a CPU, fused attention is twice as fast as plain in float32, and half as fast in bfloat16.
        plain = torch.compiler.is_exporting() or (x.is_cpu and torch.is_autocast_enabled("cpu"))
        self.model.config._attn_implementation = "eager" if plain else self._attention
        return tuple(self.model((x - mean) / deviation).feature_maps)

    @torch.no_grad()
    def _kept(self, image: Tensor, folder: Path, dtype: torch.dtype) -> list[Tensor]:
        """H×W×C for each stage."""
        digest = hashlib.sha256(image.permute(1, 2, 0).float().contiguous().cpu().numpy().data).hexdigest()
        path = folder / f"{digest[:32]}-{image.shape[1]}.safetensors"
        with suppress(OSError, SafetensorError):
            return [stage for _, stage in sorted(load_file(path).items())]
        with torch.autocast(image.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
            stages = [
                x[0].permute(1, 2, 0).to("cpu", dtype).contiguous() for x in self._features(image[None])
            ]
        with suppress(OSError), replacing(path) as temporary:  # A full disk only costs time.
            temporary.write_bytes(save({f"{index:03}": stage for index, stage in enumerate(stages)}))
        return stages


def _unpadded(image: Tensor) -> Tensor:
    """Without the copies of its last row and column that grew it to the size of its batch."""
    for axis in (1, 2):
        changes = image.diff(dim=axis).any((0, 3 - axis)).nonzero()
        length = int(changes.max()) + 2 if len(changes) else 1
        # Rounded up, since a photo's own last lines may be alike.
        image = image.narrow(axis, 0, min(max(-(-length // 8) * 8, 32), image.shape[axis]))
    return image


def _learning(model: Any, first: str) -> set[nn.Parameter]:
    """The parameters from this stage on."""
    parameters, names = list(model.parameters()), model.config.stage_names
    if not first or not (index := names.index(first)):
        return set(parameters) if first else set()
    stages = [
        each for each in model.modules() if isinstance(each, nn.ModuleList) and len(each) == len(names) - 1
    ]
    if not stages:
        raise LayerError('this model can only learn from "stem" on.', "backbone_param", "train_from")
    start = next(stages[0][index - 1].parameters())
    return set(dropwhile(lambda parameter: parameter is not start, parameters))


def _keep_as_constants(model: nn.Module, learning: set[nn.Parameter]) -> None:
    """All else follows the net to its device, and stays out of weights files."""
    for module in model.modules():
        for name, tensor in [*module.named_parameters(recurse=False), *module.named_buffers(recurse=False)]:
            if tensor not in learning:
                delattr(module, name)
                module.register_buffer(name, tensor.detach(), persistent=False)
