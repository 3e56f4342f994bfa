"""Scores from one confusion matrix over all the labelled pixels of a split."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes

_TITLES = {"pixel_accuracy": "pixel accuracy", "class_accuracy": "class accuracy", "mean_iou": "mean IoU"}


class Confusion:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.counts = np.zeros((len(classes), len(classes)), np.int64)  # truth by prediction
        self.images = 0

    def add(self, truth: NDArray[np.uint8], predicted: NDArray[Any]) -> None:
        """One image's labels, both (H, W)."""
        size = len(self.classes)
        pairs = truth.astype(np.intp).ravel() * size + predicted.ravel()
        self.counts += np.bincount(pairs, minlength=(UNLABELLED + 1) * size)[: size * size].reshape(
            size, size
        )
        self.images += 1

    def scores(self) -> dict[str, Any]:
        """Fractions. A class absent from the truth has no scores, and is left out of the means."""
        right, pixels = self.counts.diagonal(), self.counts.sum(1)
        present = pixels > 0
        accuracy = right / np.maximum(pixels, 1)
        iou = right / np.maximum(pixels + self.counts.sum(0) - right, 1)
        return {
            "pixel_accuracy": float(right.sum() / max(pixels.sum(), 1)),
            "class_accuracy": float(accuracy.sum() / max(present.sum(), 1)),
            "mean_iou": float(iou.sum() / max(present.sum(), 1)),
            "images": self.images,
            "classes": [
                {
                    "name": name,
                    "pixels": int(pixels[index]),
                    "accuracy": float(accuracy[index]) if present[index] else None,
                    "iou": float(iou[index]) if present[index] else None,
                }
                for index, name in enumerate(self.classes.names)
            ],
        }


def headline(scores: dict[str, Any]) -> str:
    return ", ".join(f"{title} {scores[key]:.2%}" for key, title in _TITLES.items())
