"""Felzenszwalb and Huttenlocher's segmentation, with scikit-image's result to the pixel.

That takes its arithmetic too: float64 costs summed in the same order, and float32 thresholds.
An edge is a number: 4 × its pixel + its direction (right, down, down-right, up-right).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.regions.compiled import compiled
from sceneparse.regions.merging.forest import join

_BATCH = 256  # edges that are sifted together


def segment(image: NDArray[Any], unit: float, scale: float, sigma: float, min_size: int) -> NDArray[np.int64]:
    """`image` is H×W×C, and `unit` brings its values to the range from 0 to 1."""
    height, width = image.shape[:2]
    pixels = np.ascontiguousarray(image).view()
    pixels.flags.writeable = False  # numba would compile once for each state of this flag.
    costs = _edge_costs(pixels, unit, _gaussian(sigma))
    steps = np.array([1, width, width + 1, 1 - width])
    # Sorting plain integers is several times as fast as argsort, so each edge rides in its cost's last bits.
    edge_mask = (1 << (len(costs) - 1).bit_length()) - 1
    keys = _sort_keys(costs, edge_mask)
    keys.sort()
    parents, sizes, borders = _merge_alike(keys, edge_mask, costs, steps, scale / 255, min_size)
    borders = borders[costs[borders].argsort(kind="stable")]
    merged = parents.copy()
    if _absorb_small(borders, costs, steps, merged, sizes.copy(), min_size):
        merged = parents
        _absorb_small(_in_skimage_order(borders, costs, height, width), costs, steps, merged, sizes, min_size)
    return _numbered(merged).reshape(height, width)


def _gaussian(sigma: float) -> NDArray[np.float64]:
    if sigma <= 1e-15:
        return np.ones(1)
    radius = int(4 * sigma + 0.5)
    weights = np.exp(-0.5 / (sigma * sigma) * np.arange(-radius, radius + 1) ** 2)
    return weights / weights.sum()


def _in_skimage_order(borders: Any, costs: Any, height: int, width: int) -> Any:
    """Its sort is unstable, so the only way to break ties as it does is to sort the very same array."""
    edges = np.arange(len(costs), dtype=np.uint32).reshape(height, width, 4)
    listed = np.concatenate(
        [edges[:, :-1, 0], edges[:-1, :, 1], edges[:-1, :-1, 2], edges[1:, :-1, 3]], axis=None
    )
    ordered = listed[costs[listed].argsort()]
    is_border = np.zeros(len(costs), bool)
    is_border[borders] = True
    return ordered[is_border[ordered]]


@compiled
def _reflected(index: int, size: int) -> int:
    index %= 2 * size
    return index if index < size else 2 * size - 1 - index


@compiled
def _smooth_row(image: Any, row: int, unit: float, weights: Any, line: Any, smooth: Any) -> None:
    """Fills `smooth` (C×W)."""
    height, width, channels = image.shape
    radius, length, rows = len(weights) // 2, width * channels, image.reshape(height, -1)
    inside, centre = line[radius * channels :], rows[row]
    for at in range(length):
        inside[at] = centre[at] * unit * weights[radius]
    for tap in range(radius):
        above, below = (
            rows[_reflected(row + tap - radius, height)],
            rows[_reflected(row + radius - tap, height)],
        )
        for at in range(length):
            inside[at] += (above[at] * unit + below[at] * unit) * weights[tap]
    plane = np.empty(width + 2 * radius)
    for channel in range(channels):
        for column in range(width):
            plane[np.uintp(radius + column)] = inside[np.uintp(column * channels + channel)]
        for margin in range(radius):
            plane[margin] = plane[radius + _reflected(margin - radius, width)]
            plane[radius + width + margin] = plane[radius + _reflected(width + margin, width)]
        result, middle = smooth[channel], plane[radius:]
        for column in range(width):
            result[column] = middle[column] * weights[radius]
        for tap in range(radius):
            left, right = plane[tap:], plane[2 * radius - tap :]
            for column in range(width):
                result[column] += (left[column] + right[column]) * weights[tap]


@compiled
def _distances(first: Any, second: Any, shift: int, squares: Any, costs: Any, start: int) -> None:
    """From each pixel of one smoothed row to the pixel `shift` further along another."""
    count = first.shape[1] - shift
    squares[:] = 0
    for channel in range(len(first)):
        here, there = first[channel], second[channel, shift:]
        for column in range(count):
            squares[column] += (here[column] - there[column]) * (here[column] - there[column])
    for column in range(count):
        squares[column] = np.sqrt(squares[column])
    for column in range(count):
        costs[np.uintp(start + 4 * column)] = squares[column]


@compiled
def _edge_costs(image: Any, unit: float, weights: Any) -> Any:
    """An edge that would leave the image costs infinity."""
    height, width, channels = image.shape
    costs = np.empty(4 * height * width)
    line, squares = np.empty((width + len(weights)) * channels), np.empty(width)
    above, current = np.empty((channels, width)), np.empty((channels, width))
    for row in range(height):
        start = 4 * row * width
        costs[start : start + 4 * width] = np.inf
        _smooth_row(image, row, unit, weights, line, current)
        _distances(current, current, 1, squares, costs, start)
        if row:
            _distances(above, current, 0, squares, costs, start - 4 * width + 1)
            _distances(above, current, 1, squares, costs, start - 4 * width + 2)
            _distances(current, above, 1, squares, costs, start + 3)
        above, current = current, above
    return costs


@compiled
def _sort_keys(costs: Any, edge_mask: int) -> Any:
    bits, keys = costs.view(np.int64), np.empty(len(costs), np.int64)
    for edge in range(len(costs)):
        keys[edge] = bits[edge] & ~edge_mask | edge
    return keys


@compiled
def _root(parents: Any, pixel: Any) -> Any:
    root = parents[parents[np.uint32(pixel)]]
    while parents[root] != root:
        parents[root] = parents[parents[root]]
        root = parents[root]
    parents[np.uint32(pixel)] = root
    return root


@compiled
def _merge_alike(keys: Any, edge_mask: int, costs: Any, steps: Any, scale: float, min_size: int) -> Any:
    """Gives the forest, the sizes, and the edges that are left on the border of a small segment.

    The order among equal costs makes no difference here: a merge leaves its segment open to that cost.
    """
    pixels, count = len(costs) // 4, len(keys)
    while count and not costs[keys[count - 1] & edge_mask] < np.inf:
        count -= 1
    parents, sizes = np.arange(pixels).astype(np.uint32), np.ones(pixels, np.uint32)
    thresholds = np.full(pixels, scale, np.float32)
    refused, refusals = np.empty(count + 1, np.uint32), 0
    sifted = np.empty(_BATCH, np.uint32)
    for start in range(0, count, _BATCH):
        # Most edges lie within a segment already. Dropping those without a branch spares mispredictions.
        left = 0
        for index in range(start, min(start + _BATCH, count)):
            edge = np.uint32(keys[np.uintp(index)] & edge_mask)
            here, there = np.uint32(edge >> 2), np.uint32((edge >> 2) + steps[np.uint32(edge & 3)])
            first, second = parents[parents[parents[here]]], parents[parents[parents[there]]]
            parents[here], parents[there] = first, second
            sifted[np.uintp(left)] = edge
            left += first != second
        for index in range(left):
            edge = sifted[index]
            first, second = (
                _root(parents, edge >> 2),
                _root(parents, (edge >> 2) + steps[np.uint32(edge & 3)]),
            )
            if first == second:
                continue
            if costs[edge] < min(thresholds[first], thresholds[second]):
                root = join(parents, sizes, first, second)
                thresholds[root] = costs[edge] + scale / sizes[root]
            else:
                refused[refusals] = edge
                refusals += 1
    borders = 0
    for index in range(refusals):
        edge = refused[index]
        first, second = _root(parents, edge >> 2), _root(parents, (edge >> 2) + steps[np.uint32(edge & 3)])
        refused[np.uintp(borders)] = edge
        borders += min(sizes[first], sizes[second]) < min_size
    return parents, sizes, refused[:borders]


@compiled
def _absorb_small(borders: Any, costs: Any, steps: Any, parents: Any, sizes: Any, min_size: int) -> bool:
    """Says whether the order among equal costs could have changed the result."""
    tied, start = False, 0
    partners, rounds = np.empty(len(parents), np.uint32), np.full(len(parents), -1, np.int32)
    while start < len(borders):
        stop = start + 1
        while stop < len(borders) and costs[borders[stop]] == costs[borders[start]]:
            stop += 1
        for index in range(start, stop if stop > start + 1 else start):
            edge = borders[index]
            first, second = _root(parents, edge >> 2), _root(parents, (edge >> 2) + steps[edge & 3])
            for one, other in ((first, second), (second, first)):
                if one != other and sizes[one] < min_size:
                    tied |= rounds[one] == start and partners[one] != other
                    rounds[one], partners[one] = start, other
        for index in range(start, stop):
            edge = borders[index]
            first, second = _root(parents, edge >> 2), _root(parents, (edge >> 2) + steps[edge & 3])
            if first != second and min(sizes[first], sizes[second]) < min_size:
                join(parents, sizes, first, second)
        start = stop
    return tied


@compiled
def _numbered(parents: Any) -> Any:
    """Segments are numbered in the order of their first pixels."""
    numbers, segments, count = np.full(len(parents), -1, np.int32), np.empty(len(parents), np.int64), 0
    for pixel in range(len(parents)):
        root = _root(parents, pixel)
        if numbers[root] < 0:
            numbers[root] = count
            count += 1
        segments[pixel] = numbers[root]
    return segments
