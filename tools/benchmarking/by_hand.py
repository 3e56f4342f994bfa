"""The shipped models as a skilled user would write them in PyTorch, from the papers' tables.

Each module is named after the spec's layer, so that both can be given the same weights.
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

CLASSES = 33
_YUV = [[0.299, 0.587, 0.114], [-0.1471377, -0.2888623, 0.436], [0.615, -0.5149857, -0.1000143]]
_BINOMIAL = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]
_GAUSSIAN = torch.softmax(-((torch.arange(-7, 8) / 3.75) ** 2) / 2, 0).tolist()


def blur(x: Tensor, taps: list[float], stride: int = 1) -> Tensor:
    kernel, size = x.new_tensor([taps] * 3), len(taps)
    x = functional.pad(x, (size // 2, (size - 1) // 2) * 2, mode="replicate")
    x = functional.conv2d(x, kernel.view(3, 1, size, 1), stride=(stride, 1), groups=3)
    return functional.conv2d(x, kernel.view(3, 1, 1, size), stride=(1, stride), groups=3)


def normalised_pyramid(
    rgb: Tensor, count: int, depth: int, window: list[float], floor: float
) -> list[Tensor]:
    """The first `count` levels of a pyramid of `depth`."""
    with torch.autocast(rgb.device.type, enabled=False):
        x, levels = functional.conv2d(rgb, rgb.new_tensor(_YUV).view(3, 3, 1, 1)), []
        taps = 2 * x.new_tensor([_BINOMIAL] * 3)
        for _ in range(min(count, depth - 1)):
            coarse = blur(x, _BINOMIAL, 2)
            doubled = functional.pad(coarse, (1, 1, 1, 1), mode="replicate")
            doubled = functional.conv_transpose2d(doubled, taps.view(3, 1, 5, 1), stride=(2, 1), groups=3)
            doubled = functional.conv_transpose2d(doubled, taps.view(3, 1, 1, 5), stride=(1, 2), groups=3)
            levels.append(x - doubled[:, :, 4 : 4 + x.shape[2], 4 : 4 + x.shape[3]])
            x = coarse
        centred = [level - blur(level, window) for level in [*levels, x][:count]]
        return [x / blur(x * x, window).clamp(min=floor**2).sqrt() for x in centred]


def segment_average(x: Tensor, segments: Tensor) -> Tensor:
    images, channels, height, width = x.shape
    starts = torch.arange(images, device=x.device)[:, None, None, None] * (height * width // 32)
    index = (segments + starts).flatten()  # No segment is smaller than 32 pixels.
    rows = x.permute(0, 2, 3, 1).reshape(-1, channels).float()
    sums = rows.new_zeros(images * (height * width // 32), channels)
    sums = sums.scatter_add(0, index[:, None].expand_as(rows), rows)
    areas = rows.new_zeros(sums.shape[0]).scatter_add(0, index, torch.ones_like(rows[:, 0]))
    means = (sums / areas.clamp(min=1)[:, None]).index_select(0, index)
    return means.view(images, height, width, channels).permute(0, 3, 1, 2)


def cross_entropy(scores: Tensor, labels: Tensor) -> Tensor:
    rows = scores.permute(0, 2, 3, 1).reshape(-1, scores.shape[1])  # a view, and faster than N×C×H×W
    return functional.cross_entropy(rows, labels.flatten(), ignore_index=255)


class Wang(nn.Module):
    """`levels` counts the pyramid's; with 0, the net reads RGB."""

    def __init__(self, levels: int, presegmented: bool = False, frozen: bool = False) -> None:
        super().__init__()
        self.levels, self.presegmented = levels, presegmented
        width = 16 if levels else 32
        self.conv1, self.conv2 = nn.Conv2d(3, 16, 7, padding=3), nn.Conv2d(16, width, 7, padding=3)
        self.ups = {"up0": 4, "up1": 8, "up2": 16} if levels == 3 else {"up": 4}
        for name, side in self.ups.items():
            self.add_module(name, nn.ConvTranspose2d(width, width, side, side))
        self.requires_grad_(not frozen)
        if presegmented:
            self.conv3 = nn.Conv2d(width * len(self.ups), 32, 5, padding=2)
            self.classifier = nn.Conv2d(32, CLASSES, 1)
        else:
            self.score = nn.Conv2d(width, CLASSES, 1)

    def forward(self, rgb: Tensor, segments: Tensor) -> Tensor:
        levels = (
            normalised_pyramid(rgb, self.levels, 3, [1 / 8] * 8, 2) if self.levels else [(rgb - 127.5) / 64]
        )
        maps = []
        for name, x in zip(self.ups, levels, strict=True):
            for convolution in (self.conv1, self.conv2):
                x = functional.max_pool2d(convolution(x).relu_(), 2)
            maps.append(self.get_submodule(name)(x))
        if not self.presegmented:
            return sum(map(self.score, maps[1:]), self.score(maps[0]))
        features = torch.cat(maps, 1) if len(maps) > 1 else maps[0]
        return segment_average(self.classifier(self.conv3(features).relu_()), segments)


class Farabet(nn.Module):
    """`coarse` moves the classifier to low resolution. Otherwise the layers run as the paper has them."""

    def __init__(self, scales: int = 3, superpixels: bool = False, coarse: bool = True) -> None:
        super().__init__()
        self.scales, self.superpixels, self.step = scales, superpixels, 4 if coarse else 1
        self.conv1, self.conv2, self.conv3 = (nn.Conv2d(*ends, 7) for ends in ((3, 16), (16, 64), (64, 256)))
        self.requires_grad_(not superpixels)
        if superpixels:
            self.hidden, self.classifier = nn.Conv2d(768, 1024, 1), nn.Conv2d(1024, CLASSES, 1)
        else:
            self.linear = nn.Conv2d(256 * scales, CLASSES, 1)

    def forward(self, rgb: Tensor, segments: Tensor) -> Tensor:
        maps = []
        for level, x in enumerate(normalised_pyramid(rgb, self.scales, self.scales, _GAUSSIAN, 8)):
            for each in (self.conv1, self.conv2, self.conv3):
                x = functional.conv2d(x, each.weight * (each.weight != 0), each.bias, padding=3)  # sparse
                x = x if each is self.conv3 else functional.max_pool2d(x.tanh(), 2)
            maps.append(_upsample(x, (4 << level) // self.step))
        features = torch.cat(maps, 1) if len(maps) > 1 else maps[0]
        if not self.superpixels:
            return _upsample(self.linear(features), self.step)
        scores = self.classifier(self.hidden(features).tanh())
        if self.training:
            return _upsample(scores, self.step)
        return segment_average(_upsample(scores.softmax(1), self.step), segments)


class Compact(nn.Module):
    """For training, without its dropout."""

    def __init__(self) -> None:
        super().__init__()
        layers = {
            **{
                "down2": (3, 16),
                "down4": (16, 32),
                "down8": (32, 64),
                "more8": (64, 64),
                "down16": (66, 128),
            },
            **{"more16": (128, 128), "down32": (128, 192), "mid32": (192, 192), "more32": (192, 192)},
            **{"back32": (192, 128), "side16": (128, 128), "mix16": (128, 96), "back16": (96, 64)},
            **{"side8": (64, 64), "mix8": (64, 64)},
        }
        for name, ends in layers.items():
            side, stride = 1 if name.startswith(("back", "side")) else 3, 1 + name.startswith("down")
            self.add_module(name, nn.Conv2d(*ends, side, stride, side // 2, bias=False))
            self.add_module(f"{name}/scale", nn.BatchNorm2d(ends[1]))
        self.scene, self.classifier = nn.Linear(192, 192), nn.Conv2d(64, CLASSES, 1)

    def forward(self, rgb: Tensor, segments: Tensor) -> Tensor:
        def unit(name: str, x: Tensor) -> Tensor:
            return self.get_submodule(f"{name}/scale")(self.get_submodule(name)(x))

        x = (rgb - 120) / 64
        for name in ("down2", "down4", "down8"):
            x = unit(name, x).relu_()
        out8 = (x + unit("more8", x)).relu_()
        centres = [(2 * torch.arange(size, device=x.device) + 1) / size - 1 for size in x.shape[2:]]
        places = torch.stack(torch.meshgrid(*centres, indexing="ij")).expand(len(x), -1, -1, -1).to(x.dtype)
        x = torch.cat([out8, places.contiguous(memory_format=torch.channels_last)], 1)
        x = unit("down16", x).relu_()
        out16 = (x + unit("more16", x)).relu_()
        x = unit("down32", out16).relu_()
        x = (x + unit("more32", unit("mid32", x).relu_())).relu_()
        x = x + self.scene(x.mean((2, 3)))[:, :, None, None]
        x = unit("mix16", (_upsample(unit("back32", x), 2) + unit("side16", out16)).relu_()).relu_()
        x = unit("mix8", (_upsample(unit("back16", x), 2) + unit("side8", out8)).relu_()).relu_()
        return _upsample(self.classifier(x), 8)


def _upsample(x: Tensor, scale: int) -> Tensor:
    return functional.interpolate(x, scale_factor=float(scale)) if scale > 1 else x


MODELS: dict[str, Callable[[], nn.Module]] = {
    "wang-1": lambda: Wang(0),
    "wang-2.1": lambda: Wang(1),
    "wang-2.2": lambda: Wang(3),
    "wang-3.1": lambda: Wang(0, presegmented=True, frozen=True),
    "wang-3.2": lambda: Wang(1, presegmented=True, frozen=True),
    "wang-3.3": lambda: Wang(3, presegmented=True, frozen=True),
    "wang-4.1": lambda: Wang(0, presegmented=True),
    "wang-4.1-warm": lambda: Wang(0, presegmented=True),
    "compact": Compact,
    "farabet": Farabet,
    "farabet-single": lambda: Farabet(scales=1),
    "farabet-superpixels": lambda: Farabet(superpixels=True),
}
AS_IN_THE_PAPER = {"farabet": lambda: Farabet(coarse=False)}


def with_weights(model: nn.Module, params: dict[str, list[nn.Parameter]]) -> nn.Module:
    for name, parameters in params.items():
        if name.endswith("/norm"):  # Its statistics play no part in a training step.
            continue
        for mine, given in zip(model.get_submodule(name).parameters(), parameters, strict=True):
            mine.data.copy_(given.data)
    return model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
