"""At least one case for every layer in the registry."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from tests.layers import references as ref
from tests.specs import GAUSSIAN, inputs, layer

SHAPES = {
    "x": (2, 4, 7, 9),
    "y": (2, 4, 7, 9),
    "z": (2, 4, 7, 9),
    "rgb": (2, 3, 7, 9),
    "small": (2, 2, 4, 5),
    "label": (2, 1, 7, 9),
    "segments": (2, 1, 7, 9),
    "leaves": (2, 1, 7, 9),
    "tree": (2, 2, 6, 1),
    "cells": (2, 4, 8, 3),
    "table": (2, 4, 6, 1),
    "gains": (2, 4),
    "line": (2, 4, 9),
    "volume": (2, 4, 3, 5, 4),
    "mask": (2, 2, 4, 5),
}


@dataclass(frozen=True)
class Case:
    kind: str
    settings: str
    reference: Callable  # of the bottoms, then the parameters
    bottoms: str = "x"
    tops: str = "top"
    differentiable: bool = True
    in_caffe: bool = True
    any_size: bool = True

    def __str__(self):
        return f"{self.kind}-{self.settings.replace(GAUSSIAN, '')}".replace(" ", "")

    def spec(self):
        shapes = {name: SHAPES[name] for name in self.bottoms.split()}
        return inputs(**shapes) + layer("tested", self.kind, self.bottoms, self.settings, self.tops)

    def bottom_values(self):
        random = np.random.default_rng(0)
        draws = {
            "label": lambda shape: random.integers(0, 4, shape),
            "segments": lambda shape: random.choice([0, 3, 4, 900, 2**22], shape),
            "mask": lambda shape: np.broadcast_to(random.permutation(63)[:20].reshape(4, 5), shape),
            "leaves": lambda shape: random.integers(0, 5, shape),
            "tree": lambda shape: np.sort(random.integers(0, 5, shape), 1),
            "cells": lambda shape: random.integers((-1, 0, 0), (6, 63, 63), shape),
        }
        return {
            name: draws.get(name, random.standard_normal)(SHAPES[name]).astype(np.float32)
            for name in self.bottoms.split()
        }


def filtering(kind, settings, reference, **options):
    text = f"convolution_param {{ num_output: 6 {settings} {GAUSSIAN} }}"
    return Case(kind, text, lambda *blobs: reference(*blobs, **options))


def pooling(kernel, stride, pad=0, method="MAX", rounding="CEIL"):
    text = f"pool: {method} kernel_size: {kernel} stride: {stride} pad: {pad}"
    text += " round_mode: FLOOR" if rounding == "FLOOR" else ""
    options = {"average": method == "AVE", "rounding": getattr(math, rounding.lower())}
    return Case(
        "Pooling",
        f"pooling_param {{ {text} }}",
        lambda x: ref.pooling(x, kernel, stride, pad, **options),
        in_caffe=rounding == "CEIL",
    )


def loss(settings, in_caffe=True, **options):
    def reference(scores, labels):
        return ref.cross_entropy(scores, labels, **options)

    return Case("SoftmaxWithLoss", f"loss_param {{ {settings} }}", reference, "x label", in_caffe=in_caffe)


def flat_argmax(x):
    order = np.argsort(-x.reshape(2, -1))[:, :3]
    return np.stack([order, np.take_along_axis(x.reshape(2, -1), order, 1)], 1)[..., None]


def random_filler(field):
    return f'{field} {{ type: "uniform" min: 0.5 max: 2 }}'


def by_channel(values):
    return values.reshape(-1, 1, 1)


def standardised(x, eps):
    return (x - x.mean((0, 2, 3), keepdims=True)) / np.sqrt(x.var((0, 2, 3), keepdims=True) + eps)


def fork(kind, settings, reference, *blobs, **options):
    return Case(kind, settings, reference, *blobs, in_caffe=False, **options)


def unpooling(method, bottoms="small"):
    text = f"unpooling_param {{ unpool: {method} kernel_size: 3 stride: 2 unpool_h: 7 unpool_w: 9 }}"
    return fork("Unpooling", text, lambda *blobs: ref.unpooling(method, *blobs), bottoms, any_size=False)


SEGNET_BN = f"{random_filler('scale_filler')} {random_filler('shift_filler')}"
PSPNET_BN = f"{random_filler('slope_filler')} {random_filler('bias_filler')} eps: 0.5"

FROM_CAFFE = [
    Case("Sigmoid", "", special.expit),
    Case("ELU", "elu_param { alpha: 0.7 }", lambda x: np.where(x > 0, x, 0.7 * np.expm1(x))),
    Case("PReLU", f"prelu_param {{ {random_filler('filler')} }}", lambda x, a: np.where(x > 0, x, by_channel(a) * x)),
    Case("PReLU", "prelu_param { channel_shared: true }", lambda x, _: np.where(x > 0, x, x / 4)),
    Case("Power", "power_param { power: 1.5 scale: 0.5 shift: 4 }", lambda x: (4 + x / 2) ** 1.5),
    Case("Dropout", "phase: TEST", lambda x: x),
    Case("LRN", "lrn_param { local_size: 3 alpha: 0.6 k: 2 }", lambda x: ref.lrn(x, (1, 3, 1, 1), 0.6, 2)),
    Case("LRN", "lrn_param { alpha: 0.6 k: 2 norm_region: WITHIN_CHANNEL }", lambda x: ref.lrn(x, (1, 1, 5, 5), 0.6, 1)),
    Case("InnerProduct", f"inner_product_param {{ num_output: 3 {GAUSSIAN} }}", lambda x, w, b: x.reshape(2, -1) @ w.T + b, any_size=False),
    Case("InnerProduct", f"inner_product_param {{ num_output: 3 axis: -1 transpose: true bias_term: false {GAUSSIAN} }}", np.matmul, any_size=False),
    Case("BatchNorm", "batch_norm_param { use_global_stats: false eps: 0.1 }", lambda x, *_: standardised(x, 0.1)),
    Case("BatchNorm", "batch_norm_param { use_global_stats: true eps: 0.25 }", lambda x, *_: 2 * x),
    Case("Scale", f"scale_param {{ bias_term: true {random_filler('filler')} {random_filler('bias_filler')} }}", lambda x, a, b: x * by_channel(a) + by_channel(b)),
    Case("Scale", f"scale_param {{ axis: 2 num_axes: -1 {random_filler('filler')} }}", np.multiply, any_size=False),
    Case("Scale", f"scale_param {{ num_axes: 0 {random_filler('filler')} }}", np.multiply),
    Case("Scale", "scale_param { axis: 0 }", lambda x, gains: x * gains[..., None, None], "x gains", any_size=False),
    Case("Bias", f"bias_param {{ {random_filler('filler')} }}", lambda x, b: x + by_channel(b)),
    Case("Bias", "bias_param { axis: 0 }", np.add, "x y"),
    Case("Split", "", lambda x: (x, x), "x", "top other"),
    Case("Slice", "", lambda x: (x[:, :2], x[:, 2:]), "x", "top other"),
    Case("Slice", "slice_param { slice_dim: 3 slice_point: 2 slice_point: 3 }", lambda x: tuple(np.split(x, [2, 3], 3)), "x", "top b c"),
    Case("Concat", "concat_param { concat_dim: 2 }", lambda *xs: np.concatenate(xs, 2), "x y"),
    Case("Flatten", "", lambda x: x.reshape(len(x), -1)),
    Case("Flatten", "flatten_param { axis: 0 end_axis: -3 }", lambda x: x.reshape(-1, *x.shape[2:])),
    Case("Reshape", "reshape_param { shape { dim: [0, 2, -1, 0] } }", lambda x: x.reshape(len(x), 2, -1, x.shape[3])),
    Case("Reshape", "reshape_param { shape { dim: [2, 2] } axis: -4 num_axes: 1 }", lambda x: x.reshape(len(x), 2, 2, *x.shape[2:])),
    Case("EuclideanLoss", "", lambda x, y: np.sum((x - y) ** 2) / 2 / len(x), "x y"),
    Case("SigmoidCrossEntropyLoss", "", lambda x, t: np.sum(np.logaddexp(0, x) - x * t) / len(x), "small mask"),
    Case("SigmoidCrossEntropyLoss", "loss_param { ignore_label: 36 normalize: true }", lambda x, t: np.mean((np.logaddexp(0, x) - x * t)[t != 36]), "small mask"),
    Case("Convolution", f"convolution_param {{ num_output: 2 kernel_size: 3 {GAUSSIAN} }}", lambda x, w, b: ref.convolution(x[:, :, None], w[:, :, None], b)[:, :, 0], "line", any_size=False),
    Case("Convolution", f"convolution_param {{ num_output: 2 kernel_size: 3 axis: 2 {GAUSSIAN} }}", lambda x, w, b: np.stack([ref.convolution(each, w, b) for each in x]), "volume", any_size=False),
    Case("Pooling", "pooling_param { kernel_size: 3 stride: 2 pad: 1 }", lambda x: ref.pooling_with_mask(x, 3, 2, 1), "x", "top mask"),
    Case("Pooling", "pooling_param { kernel_size: 2 stride: 2 }", lambda x: ref.pooling_with_mask(x, 2, 2, 0), "x", "top mask"),
]  # fmt: skip
FROM_FORKS = [
    fork("Pooling", "pooling_param { kernel_size: 2 stride: 2 ceil_mode: false }", lambda x: ref.pooling(x, 2, 2, 0, rounding=math.floor)),
    fork("Pooling", "phase: TEST pooling_param { pool: STOCHASTIC global_pooling: true }", lambda x: (x**2).sum((2, 3), keepdims=True) / x.sum((2, 3), keepdims=True)),
    fork("Convolution", f"convolution_param {{ num_output: 2 kernel_size: 3 hole: 2 {GAUSSIAN} }}", lambda *blobs: ref.convolution(*blobs, dilation=2)),
    fork("BN", f"bn_param {{ {SEGNET_BN} }}", lambda x, a, b: standardised(x, 1e-9) * a + b),
    fork("BN", f"bn_param {{ bn_mode: INFERENCE {SEGNET_BN} }}", lambda x, a, b: x * a + b),
    fork("BN", f"bn_param {{ frozen: true {PSPNET_BN} }}", lambda x, a, b, *_: x / 1.5**0.5 * a + b),
    fork("Interp", "interp_param { zoom_factor: 3 }", lambda x: ref.interp(x, *(3 * n - 2 for n in x.shape[2:]))),
    fork("Interp", "interp_param { shrink_factor: 2 pad_beg: -1 }", lambda x: ref.interp(x[:, :, 1:, 1:], *(n // 2 for n in x.shape[2:]))),
    fork("Interp", "interp_param { height: 5 width: 1 }", lambda x: ref.interp(x, 5, 1)),
    fork("Interp", "", lambda small, x: ref.interp(small, *x.shape[2:]), "small x"),
    fork("Upsample", "upsample_param { pad_out_h: true pad_out_w: true }", lambda *blobs: ref.unpooling("MAX", *blobs), "small mask", any_size=False),
    fork("Upsample", "upsample_param { upsample_h: 7 upsample_w: 9 }", lambda *blobs: ref.unpooling("MAX", *blobs), "small mask", any_size=False),
    unpooling("MAX", "small mask"),
    *map(unpooling, ("MAX", "AVE", "TILE")),
    fork("SegAccuracy", "seg_accuracy_param { ignore_label: 1 ignore_label: 2 }", lambda *blobs: ref.seg_accuracy(*blobs, (1, 2)), "x label", differentiable=False),
    fork("SoftmaxWithLoss", "softmaxloss_param { ignore_label: 2 }", lambda *blobs: ref.cross_entropy(*blobs, ignore=2), "x label"),
    fork("SoftmaxWithLoss", "loss_param { weight_by_label_freqs: false class_weighting: [1, 2, 3, 4] }", ref.cross_entropy, "x label"),
]  # fmt: skip

CASES = [
    *FROM_CAFFE,
    *FROM_FORKS,
    fork("Channels", "", lambda x: x[:, ::-1], "rgb"),
    fork("Channels", "channels_param { order: GREY }", lambda x: ref.yuv(x)[:, :1], "rgb"),
    filtering("Convolution", "kernel_size: 3 pad: 1", ref.convolution, pad=(1, 1)),
    filtering(
        "Convolution",
        "kernel_h: 3 kernel_w: 2 stride_h: 2 stride_w: 1 pad_h: 2 pad_w: 0 dilation: 2 group: 2 bias_term: false",
        ref.convolution,
        **{"stride": (2, 1), "pad": (2, 0), "dilation": 2, "group": 2},
    ),
    filtering("Deconvolution", "kernel_size: 4 stride: 4", ref.deconvolution, stride=4),
    filtering(
        "Deconvolution",
        "kernel_size: 4 stride: 2 pad: 1 group: 2",
        ref.deconvolution,
        stride=2,
        pad=1,
        group=2,
    ),
    pooling(2, 2),
    pooling(3, 2, 1),
    pooling(3, 2, 2),
    pooling(2, 2, 1),
    pooling(2, 2, rounding="FLOOR"),
    pooling(2, 2, method="AVE"),
    pooling(4, 3, 1, "AVE"),
    pooling(3, 2, 2, "AVE"),
    Case(
        "Pooling", "pooling_param { pool: AVE global_pooling: true }", lambda x: x.mean((2, 3), keepdims=True)
    ),
    Case("Pooling", "pooling_param { global_pooling: true }", lambda x: x.max((2, 3), keepdims=True)),
    Case("ReLU", "", lambda x: np.maximum(x, 0)),
    Case("ReLU", "relu_param { negative_slope: -0.2 }", lambda x: np.where(x > 0, x, -0.2 * x)),
    Case("TanH", "", np.tanh),
    Case(
        "Eltwise",
        "eltwise_param { coeff: 1 coeff: -2 coeff: 0.5 }",
        lambda x, y, z: x - 2 * y + z / 2,
        "x y z",
    ),
    Case("Eltwise", "eltwise_param { operation: PROD }", np.multiply, "x y"),
    Case("Eltwise", "eltwise_param { operation: MAX }", lambda *xs: np.max(xs, 0), "x y z"),
    Case("Concat", "", lambda *xs: np.concatenate(xs, 1), "x rgb"),
    Case("Concat", "concat_param { axis: -1 }", lambda *xs: np.concatenate(xs, 3), "x y"),
    Case("Crop", "", lambda x, _: x[:, :, :4, :5], "x small"),
    Case(
        "Crop",
        "crop_param { axis: 1 offset: 1 offset: 2 offset: 3 }",
        lambda x, _: x[:, 1:3, 2:6, 3:8],
        "x small",
    ),
    Case("Softmax", "", lambda x: special.softmax(x, 1)),
    Case("Softmax", "softmax_param { axis: 2 }", lambda x: special.softmax(x, 2)),
    loss(""),
    loss("ignore_label: 2", ignore=2),
    loss("ignore_label: 2 normalization: FULL", ignore=2, divisor=np.size),
    loss("normalize: false", divisor=len),
    loss("normalization: NONE", divisor=lambda labels: 1),
    loss("ignore_label: 0 class_weighting: [1, 0.5, 2, 3]", in_caffe=False, ignore=0, weights=[1, 0.5, 2, 3]),
    Case("ArgMax", "argmax_param { axis: 1 }", lambda x: x.argmax(1)[:, None], differentiable=False),
    Case("ArgMax", "argmax_param { top_k: 3 out_max_val: true }", flat_argmax, differentiable=False),
    Case("Accuracy", "", lambda *blobs: ref.accuracy(*blobs)[0], "x label", differentiable=False),
    Case(
        "Accuracy",
        "accuracy_param { top_k: 2 ignore_label: 1 }",
        lambda *blobs: ref.accuracy(*blobs, top_k=2, ignore=1),
        "x label",
        "top by_class",
        differentiable=False,
    ),
    Case(
        "MeanSubtraction",
        "mean_param { mean_value: [1, 2, 3] scale: 0.5 }",
        lambda x: (x - np.array([1, 2, 3])[:, None, None]) / 2,
        "rgb",
        in_caffe=False,
    ),
    Case("RGBToYUV", "", ref.yuv, "rgb", in_caffe=False),
    Case("LaplacianPyramid", "", lambda x: ref.pyramid(x, 3), "rgb", "fine middle rest", in_caffe=False),
    Case(
        "LocalNorm",
        "local_norm_param { size: 4 floor: 0.9 }",
        lambda x: ref.local_norm(x, 4, 0.9),
        in_caffe=False,
    ),
    Case(
        "LocalNorm",
        "local_norm_param { size: 5 floor: 0.9 window: GAUSSIAN }",
        lambda x: ref.local_norm(x, 5, 0.9, gaussian=True),
        in_caffe=False,
    ),
    Case("MaskedPooling", "", ref.masked_pooling, "x tree cells", in_caffe=False),
    Case(
        "SegmentLoss",
        "loss_param { ignore_label: 2 class_weighting: [1, 0.5, 2, 3] }",
        lambda *blobs: ref.segment_loss(*blobs, 2, [1, 0.5, 2, 3]),
        "table label leaves tree",
        in_caffe=False,
    ),
    Case("Upsample", "upsample_param { scale: 3 }", lambda x: x.repeat(3, 2).repeat(3, 3), in_caffe=False),
    Case("PreSegAverage", "", ref.segment_average, "x segments", in_caffe=False),
    Case("Coordinates", "", ref.with_coordinates, in_caffe=False),
    Case("ClassPrior", "class_prior_param { balance: 0.5 }", lambda x: x, in_caffe=False),
    Case("RandomMirror", "phase: TEST", lambda x: x, in_caffe=False),
]
