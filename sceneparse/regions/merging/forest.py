"""Disjoint sets: each item points at another of its set, and the set's root at itself."""

from typing import Any

import numpy as np

from sceneparse.regions.compiled import compiled


@compiled
def root(forest: Any, item: int) -> int:
    while forest[item] != item:
        forest[item] = forest[forest[item]]
        item = forest[item]
    return item


@compiled
def join(forest: Any, sizes: Any, first: int, second: int) -> int:
    """Takes two roots, and gives the one that remains."""
    larger = first if sizes[first] >= sizes[second] else second
    forest[first] = forest[second] = larger
    sizes[larger] = sizes[first] + sizes[second]
    return larger


@compiled
def components(count: int, pairs: Any) -> Any:
    """Each item's set once the `pairs` are joined, numbered in the order of the sets' first items."""
    forest, sizes = np.arange(count), np.ones(count, np.int64)
    for index in range(len(pairs)):
        first, second = root(forest, pairs[index, 0]), root(forest, pairs[index, 1])
        if first != second:
            join(forest, sizes, first, second)
    numbers, found = np.full(count, -1), 0
    for item in range(count):
        top = root(forest, item)
        if numbers[top] < 0:
            numbers[top] = found
            found += 1
        numbers[item] = numbers[top]
    return numbers
