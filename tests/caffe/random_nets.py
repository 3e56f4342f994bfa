"""Seeded random nets of Caffe's own layers."""

import random

import numpy as np

from tests.layers.cases import random_filler
from tests.specs import GAUSSIAN, conv, inputs, layer

RECORDED = range(16)


def _steps(draw, name, x, channels):
    """Ways to go from blob x to blob `name`, of any size from 3×3, with the channels that each gives."""
    kernel, outputs, group = draw.choice([1, 3]), draw.choice([2, 4, 6]), draw.choice([1, 2])
    window = f"pad: {kernel // 2} group: {group} bias_term: {draw.choice(['true', 'false'])}"
    scale = f"scale_param {{ bias_term: true {random_filler('filler')} {random_filler('bias_filler')} }}"
    pooling = f"pool: {draw.choice(['MAX', 'AVE'])} kernel_size: {draw.choice([2, 3])} stride: 2 pad: 1"
    norm = f"lrn_param {{ local_size: 3 norm_region: {draw.choice(['ACROSS_CHANNELS', 'WITHIN_CHANNEL'])} }}"
    in_place = [
        layer(f"{name}{kind}", kind, name, text, name)
        for kind, text in (("BatchNorm", ""), ("Scale", scale), ("ReLU", ""))
    ]
    a, b, down = (
        f"{name}a",
        f"{name}b",
        layer(f"{name}p", "Pooling", x, "pooling_param { kernel_size: 2 stride: 2 }"),
    )
    yield conv(name, x, outputs, kernel, window) + "".join(in_place[: draw.randrange(4)]), outputs
    yield conv(name, x, outputs, 3, "pad: 2 dilation: 2") + "".join(in_place[1:]), outputs
    yield layer(name, "Pooling", x, f"pooling_param {{ {pooling} }}"), channels
    yield layer(name, draw.choice(["Sigmoid", "TanH", "ELU", "PReLU", "Softmax"]), x), channels
    yield layer(name, "LRN", x, norm), channels
    yield layer(name, "Power", x, "power_param { power: 2 scale: 0.5 shift: -1 }"), channels
    yield layer(a, "Scale", x, scale) + conv(name, a, outputs, 1), outputs
    yield layer(a, "Slice", x, tops=f"{a} {b}") + layer(name, "Concat", f"{b} {x} {a}"), 2 * channels
    yield (
        conv(a, x, channels, 3, "pad: 1")
        + layer(
            name, "Eltwise", f"{x} {a}", f"eltwise_param {{ operation: {draw.choice(['SUM', 'PROD'])} }}"
        ),
        channels,
    )
    yield (
        down
        + conv(a, f"{name}p", outputs, 4, f"stride: 2 group: {group}", "Deconvolution")
        + layer(name, "Crop", f"{a} {x}", "crop_param { offset: 1 }"),
        outputs,
    )
    yield (
        down
        + conv(a, f"{name}p", 4, 2, "stride: 2", "Deconvolution")
        + layer(b, "Crop", f"{a} {x}")
        + conv(name, b, outputs, 3, "pad: 1"),
        outputs,
    )


def random_job(seed):
    draw = random.Random(seed)
    shape, channels, blob = (2, 2, draw.randint(5, 9), draw.randint(5, 9)), 2, "x"
    text = "force_backward: true\n" + inputs(x=shape)
    for index in range(draw.randint(4, 7)):
        step, channels = draw.choice(list(_steps(draw, f"n{index}", blob, channels)))
        text, blob = text + step, f"n{index}"
    ends = [
        ("InnerProduct", f"inner_product_param {{ num_output: 3 {GAUSSIAN} }}"),
        ("Flatten", ""),
        ("TanH", ""),
    ]
    kind, settings = draw.choice(ends)
    return {
        "name": f"random{seed}",
        "net": text + layer("top", kind, blob, settings),
        "inputs": {"x": np.random.default_rng(seed).standard_normal(shape).astype(np.float32)},
        "backward": ["x"],
        "phase": ("train", "test")[seed % 2],
    }
