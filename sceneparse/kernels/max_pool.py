"""Max pooling over squares that do not overlap, noting each winner for the backward pass."""

from typing import Any

from numba import prange

from sceneparse.kernels import simd
from sceneparse.kernels.launch import parallel_kernel
from sceneparse.kernels.simd import LANES

MAX_SIDE = 8  # of a square, so that a winner fits in a byte


@parallel_kernel
def max_pool(
    threads: int,
    x: Any,
    shape: tuple[int, ...],
    side: int,
    rows: int,
    columns: int,
    pooled: Any,
    winners: Any,
) -> None:
    """x is channels-last of `shape`. A winner is row × MAX_SIDE + column in its square; ties go first."""
    images, height, width, channels = shape
    for line in prange(images * rows):
        top = line % rows * side
        for column in range(columns):
            corner = ((line // rows * height + top) * width + column * side) * channels
            for at in range(0, channels, LANES):
                best, winner = simd.load_first(x, corner + at, channels - at), simd.splat(x, 0)
                for down in range(min(side, height - top)):
                    for across in range(min(side, width - column * side)):
                        values = simd.load_first(
                            x, corner + (down * width + across) * channels + at, channels - at
                        )
                        wins = simd.exceeds(values, best)
                        best = simd.choose(wins, values, best)
                        winner = simd.choose(wins, simd.splat(x, down * MAX_SIDE + across), winner)
                simd.store_first(pooled, (line * columns + column) * channels + at, channels - at, best)
                simd.store_bytes(winners, (line * columns + column) * channels + at, channels - at, winner)
