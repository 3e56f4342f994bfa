"""Scores from one confusion matrix over all the labelled pixels of a split."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes

TITLES = {
    "pixel_accuracy": "pixel accuracy",
    "class_accuracy": "class accuracy",
    "mean_iou": "mean IoU",
    "object_accuracy": "objects found",
}


class Confusion:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.counts = np.zeros((len(classes), len(classes)), np.int64)  # truth by prediction
        self.objects, self.found = np.zeros((2, len(classes)), np.int64)
        self.images = 0

    def add(self, truth: NDArray[np.uint8], predicted: NDArray[Any]) -> None:
        """One image's labels, both (H, W)."""
        size = len(self.classes)
        pairs = truth.astype(np.intp).ravel() * size + predicted.ravel()
        self.counts += np.bincount(pairs, minlength=(UNLABELLED + 1) * size)[: size * size].reshape(
            size, size
        )
        self.images += 1
        self._add_objects(truth, predicted)

    def _add_objects(self, truth: NDArray[np.uint8], predicted: NDArray[Any]) -> None:
        """An object is a connected region of one class. It is found if most of its pixels are right."""
        from skimage.measure import label  # Slow to import.

        objects = label(truth, background=UNLABELLED, connectivity=2).ravel()
        kinds = np.zeros(objects.max() + 1, np.uint8)
        kinds[objects] = truth.ravel()
        found = 2 * np.bincount(objects, (truth == predicted).ravel()) > np.bincount(objects)
        self.objects += np.bincount(kinds[1:], minlength=len(self.classes))
        self.found += np.bincount(kinds[1:][found[1:]], minlength=len(self.classes))

    def scores(self) -> dict[str, Any]:
        """Fractions. A class absent from the truth has no scores, and is left out of the means."""
        right, pixels = self.counts.diagonal(), self.counts.sum(1)
        present = pixels > 0
        accuracy = right / np.maximum(pixels, 1)
        iou = right / np.maximum(pixels + self.counts.sum(0) - right, 1)
        found = self.found / np.maximum(self.objects, 1)
        return {
            "pixel_accuracy": float(right.sum() / max(int(pixels.sum()), 1)),
            "class_accuracy": float(accuracy.sum() / max(int(present.sum()), 1)),
            "mean_iou": float(iou.sum() / max(int(present.sum()), 1)),
            "object_accuracy": float(found.sum() / max(int(present.sum()), 1)),
            "images": self.images,
            "classes": [
                {
                    "name": name,
                    "pixels": int(pixels[index]),
                    "accuracy": float(accuracy[index]) if present[index] else None,
                    "iou": float(iou[index]) if present[index] else None,
                    "objects": int(self.objects[index]),
                    "object_accuracy": float(found[index]) if present[index] else None,
                }
                for index, name in enumerate(self.classes.names)
            ],
        }


def headline(scores: dict[str, Any]) -> str:
    return ", ".join(f"{title} {scores[key]:.2%}" for key, title in TITLES.items())
