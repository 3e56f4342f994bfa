"""Segments on disk, keyed by the image's pixels and the segmenter's settings."""

import hashlib
import zlib

import numpy as np
from numpy.typing import NDArray

from sceneparse import __version__
from sceneparse.files import cache_folder, replacing
from sceneparse.regions.ranges import Regions
from sceneparse.regions.segmenter import Segmenter


def cached_segments(image: NDArray[np.uint8], segmenter: Segmenter) -> Regions:
    key = hashlib.sha256(f"{__version__} {segmenter} {image.shape}".encode() + image.tobytes()).hexdigest()
    path = cache_folder("segments") / key[:2] / f"{key[2:]}.zlib"
    try:
        stored = zlib.decompress(path.read_bytes())
    except FileNotFoundError, zlib.error:
        found = segmenter(image)
        stored = b"".join(
            part.astype("<i4").tobytes() for part in (found.ids, found.ranges) if part is not None
        )
        with replacing(path) as temporary:
            temporary.write_bytes(zlib.compress(stored, 1))
    ids, ranges = np.split(np.frombuffer(stored, "<i4"), [image[..., 0].size])
    return Regions(ids.reshape(image.shape[:2]), ranges.reshape(-1, 2).copy() if ranges.size else None)
