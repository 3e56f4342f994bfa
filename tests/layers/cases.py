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


CASES = [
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
]
