from typing import Any

from numba import prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import parallel_kernel
from sceneparse.kernels.simd import LANES


@parallel_kernel
def masked_max(threads: int, rows: Any, sources: Any, targets: Any, pooled: Any, reached: Any) -> None:
    """Each target's row of `pooled` becomes the largest of the rows that its entries list."""
    channels, listed = len(pooled) // len(reached), len(sources) // len(targets)
    for thread in prange(threads):
        for entry in range(len(targets)):
            target = targets[entry]
            if target * threads // len(reached) != thread:
                continue
            for at in range(0, channels, LANES):
                best = simd.load_first(rows, sources[entry * listed] * channels + at, channels - at)
                for source in sources[entry * listed + 1 : (entry + 1) * listed]:
                    best = simd.larger(simd.load_first(rows, source * channels + at, channels - at), best)
                if reached[target]:
                    best = simd.larger(simd.load_first(pooled, target * channels + at, channels - at), best)
                simd.store_first(pooled, target * channels + at, channels - at, best)
            reached[target] = True
