"""Segments on disk, keyed by the image's pixels and the segmenter's settings."""

import hashlib
import zlib

import numpy as np
from numpy.typing import NDArray

from sceneparse.files import cache_folder, replacing
from sceneparse.regions.segmenter import Segmenter


def cached_segments(image: NDArray[np.uint8], segmenter: Segmenter) -> NDArray[np.int32]:
    key = hashlib.sha256(repr((segmenter, image.shape)).encode() + image.tobytes()).hexdigest()
    path = cache_folder("segments") / key[:2] / f"{key[2:]}.zlib"
    try:
        return np.frombuffer(zlib.decompress(path.read_bytes()), "<i4").reshape(image.shape[:2])
    except (FileNotFoundError, zlib.error):
        segments = segmenter(image).astype("<i4")
    with replacing(path) as temporary:
        temporary.write_bytes(zlib.compress(segments.tobytes(), 1))
    return segments
