"""Runs a deploy net in Caffe, for tools/check_caffe.py. It must suit Caffe's Python 3.6."""

import sys
import timeit
from pathlib import Path
from typing import Any

import caffe  # type: ignore[import-not-found]
import numpy as np

random = np.random.RandomState(0)


def randomise(net: Any) -> None:
    """At scales that keep the values of a deep net finite, and its softmax from saturating."""
    for layer in net.layers:
        for index, blob in enumerate(layer.blobs):
            shape = blob.data.shape
            if layer.type == "BatchNorm":
                blob.data[...] = random.uniform(*((-1, 1), (2, 6), (2, 3))[index], size=shape)
            elif len(shape) > 1:
                bound = np.sqrt(5 / blob.data[0].size)
                blob.data[...] = np.resize(random.uniform(-bound, bound, min(blob.data.size, 1000003)), shape)
            else:
                is_gain = layer.type == "Scale" and index == 0
                blob.data[...] = random.uniform(*((0.7, 1.3) if is_gain else (-0.1, 0.1)), size=shape)


def main(spec: str, weights: str, out: str, runs: str) -> None:
    net = caffe.Net(spec, caffe.TEST)
    if Path(weights).exists():
        net.copy_from(weights)
    else:
        randomise(net)
        net.save(weights)
    blob = net.blobs[net.inputs[0]].data
    blob[...] = image = random.standard_normal(blob.shape).astype(np.float32)
    results = {name: values.copy() for name, values in net.forward().items()}
    seconds = timeit.repeat(net.forward, number=1, repeat=int(runs))
    np.savez(out, **results, **{"<input>": image, "<seconds>": seconds})


if __name__ == "__main__":
    main(*sys.argv[1:])
