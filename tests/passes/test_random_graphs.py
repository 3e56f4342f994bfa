"""On random graphs in float64, the optimised net's outputs and gradients are the written net's."""

import os
import random

import pytest

from sceneparse.lowered import fused_pooling, tiles
from tests.passes.checks import assert_exact
from tests.specs import conv, inputs, layer, loss, pool, up

GRAPHS = int(os.environ.get("SCENEPARSE_RANDOM_GRAPHS", 150))
CLASSES = 5


class RandomSpec:
    """Branches that go down and come back up, joined, then a head. Any blob may gain a second reader."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.text = inputs(data=(2, 3, 24, 24), label=(2, 1, 24, 24), segments=(2, 1, 24, 24))
        self.channels = {"data": 3}
        width, joining = self.pick(2, 3, 6, 17), self.pick("Concat", "Eltwise")
        branches = [self.branch(width) for _ in range(self.pick(1, 1, 2, 3))]
        if joining == "Eltwise" and self.chance(0.6):
            kernel = self.pick(1, 1, 3)
            branches = [self.convolve(blob, CLASSES, kernel) for blob in branches]
        self.head(branches[0] if len(branches) == 1 else self.join(joining, branches))

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def add(self, write, channels):
        name = f"b{len(self.channels)}"
        self.text += write(name)
        self.channels[name] = channels
        if self.chance(0.05):
            self.text += layer(f"{name}_aside", self.pick("TanH", "Softmax"), name)
        return name

    def plain(self, kind, bottoms, settings=""):
        return self.add(lambda name: layer(name, kind, bottoms, settings), self.channels[bottoms.split()[0]])

    def convolve(self, blob, outputs, kernel):
        bias = self.chance(0.8)
        sharing = f'param {{ name: "{self.channels[blob]} {outputs} {kernel}" }}'
        outside = self.pick("", "", sharing, sharing, "param { lr_mult: 0 }")
        more = f"pad: {kernel // 2} bias_term: {str(bias).lower()}"
        blob = self.add(lambda name: conv(name, blob, outputs, kernel, more, outside=outside), outputs)
        return (
            blob
            if kernel % 2
            else self.plain("Crop", f"{blob} data", f"crop_param {{ offset: {self.pick(0, 1)} }}")
        )

    def activate(self, blob):
        slope = self.pick(0, 0, 0, 0.1, -0.3)
        return (
            self.plain("ReLU", blob, f"relu_param {{ negative_slope: {slope} }}")
            if self.chance(0.8)
            else self.plain("TanH", blob)
        )

    def branch(self, width):
        blob, scale = "data", 1
        if self.chance(0.3):
            blob = self.plain(
                *self.pick(
                    ("RGBToYUV", blob), ("MeanSubtraction", blob, "mean_param { mean_value: 0.5 scale: 2 }")
                )
            )
        for _ in range(self.pick(1, 2)):
            side, method = self.pick(2, 2, 2, 3, 4), self.pick("", "", "", "pool: AVE")
            blob = self.activate(self.convolve(blob, self.pick(2, 4, 16), self.pick(1, 3, 5)))
            blob = self.add(
                lambda name, blob=blob, side=side, method=method: pool(name, blob, side, method),
                self.channels[blob],
            )
            scale *= side
        if self.chance(0.3):
            blob = self.plain(
                "Upsample", self.convolve(blob, width, 1), f"upsample_param {{ scale: {scale} }}"
            )
        else:
            more = self.pick("", "", "bias_term: false")
            blob = self.add(lambda name: up(name, blob, width, scale, more), width)
        return self.plain("Crop", f"{blob} data")

    def join(self, kind, blobs):
        if kind == "Concat":
            return self.add(
                lambda name: layer(name, kind, " ".join(blobs)), sum(self.channels[blob] for blob in blobs)
            )
        coefficients = f"coeff: {[self.pick(1, -1, 0.5) for _ in blobs]}"
        return self.plain(
            kind, " ".join(blobs), f"eltwise_param {{ {self.pick('', coefficients, 'operation: PROD')} }}"
        )

    def head(self, blob):
        if self.chance(0.6):
            blob = self.activate(self.convolve(blob, self.pick(4, 18), self.pick(1, 2, 3, 5, 7)))
        if self.channels[blob] != CLASSES:
            blob = self.convolve(blob, CLASSES, self.pick(1, 1, 1, 3))
        if self.chance(0.5):
            blob = self.plain(
                "PreSegAverage", f"{self.plain('Softmax', blob) if self.chance(0.2) else blob} segments"
            )
        if self.chance(0.85):
            weights = self.pick("", "class_weighting: [0.5, 2, 0, 1, 1]")
            mode = self.pick("VALID", "VALID", "FULL", "BATCH_SIZE", "NONE")
            self.text += loss(blob, f"ignore_label: 255 normalization: {mode} {weights}")
        if self.chance(0.3):
            self.text += layer("prob", "Softmax", blob)


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_random_graph(seed, monkeypatch, two_threads):
    spec = RandomSpec(seed)
    monkeypatch.setattr(tiles, "SQUARES_IN_A_TILE", spec.pick(1, 13, 96))
    monkeypatch.setattr(fused_pooling, "BYTES_PER_THREAD", spec.pick(1, 1 << 22))
    sizes = [(24, 48), *((spec.random.randint(1, most), spec.random.randint(1, most)) for most in (6, 40))]
    assert_exact(spec.text, sizes, CLASSES, phase=spec.pick("train", "test"))
