"""Compares gPb with Felzenszwalb's segmenter on SIFT Flow's validation images, at equal mean segment counts.

The score is the best possible pixel accuracy: each segment takes its commonest true label.
"""

import time
from pathlib import Path
from typing import Any

import click
import numpy as np

from sceneparse import regions
from sceneparse.classes import UNLABELLED
from sceneparse.data.siftflow import read_siftflow
from sceneparse.regions.contours.ucm import contour_merges

# Scale, sigma and min_size: the best found on training images for about 30, 100 and 200 segments.
FELZENSZWALB_SETTINGS = ((130, 0.8, 324), (90, 0.8, 95), (60, 0.8, 49))


def timed(function: Any, photos: Any, *settings: float) -> tuple[list[Any], float]:
    function(photos[0], *settings)  # Compiles it.
    start = time.perf_counter()
    results = [function(photo, *settings) for photo in photos]
    return results, (time.perf_counter() - start) / len(photos)


def print_row(name: str, segmentations: list[Any], masks: Any, seconds: float) -> None:
    right = labelled = 0
    for segments, mask in zip(segmentations, masks, strict=True):
        counts = np.zeros((segments.max() + 1, UNLABELLED + 1), np.int64)
        np.add.at(counts, (segments, mask), 1)
        right += counts[:, :UNLABELLED].max(axis=1).sum()
        labelled += counts[:, :UNLABELLED].sum()
    count = np.mean([segments.max() + 1 for segments in segmentations])
    print(f"{name:<30}{count:>9.1f}{right / labelled:>10.2%}{seconds * 1000:>10.1f}")


@click.command(help=__doc__)
@click.option(
    "--data", required=True, type=click.Path(exists=True, path_type=Path), help="SIFT Flow's folder."
)
@click.option("--images", type=click.IntRange(1), help="Use only this many, evenly spread.")
def main(data: Path, images: int | None) -> None:
    samples = read_siftflow(data).splits["val"]
    count = min(images or len(samples), len(samples))
    photos, masks = zip(*(samples[at * len(samples) // count].read() for at in range(count)), strict=True)
    hierarchies, gpb_seconds = timed(contour_merges, photos)
    falling_levels = np.sort(np.concatenate([merges.levels for merges in hierarchies]))[::-1]
    print(f"{f'{count} images':<30}{'segments':>9}{'accuracy':>10}{'ms/image':>10}")
    for settings in FELZENSZWALB_SETTINGS:
        segmentations, seconds = timed(regions.felzenszwalb, photos, *settings)
        print_row(f"felzenszwalb{settings}", segmentations, masks, seconds)
        # Each merge above the threshold leaves one more segment.
        threshold = falling_levels[sum(segments.max() for segments in segmentations)]
        print_row(
            f"gpb({threshold:.4f})", [merges.cut(threshold) for merges in hierarchies], masks, gpb_seconds
        )


if __name__ == "__main__":
    main()
