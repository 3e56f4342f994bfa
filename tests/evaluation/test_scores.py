import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from sceneparse.classes import Classes
from sceneparse.evaluation.scores import Confusion


@given(st.integers(0, 1000))
def test_scores_by_brute_force(seed):
    random = np.random.default_rng(seed)
    truth, predicted = (
        random.choice([0, 1, 3, 255], (3, 9, 9)).astype(np.uint8),
        random.integers(0, 5, (3, 9, 9)),
    )
    confusion = Confusion(Classes.numbered(5))
    for pair in zip(truth, predicted, strict=True):
        confusion.add(*pair)
    truth, predicted = truth[truth != 255], predicted[truth != 255]
    ious = [
        ((truth == c) & (predicted == c)).sum() / ((truth == c) | (predicted == c)).sum() for c in (0, 1, 3)
    ]
    scores = confusion.scores()
    assert scores["pixel_accuracy"] == pytest.approx((truth == predicted).mean())
    assert scores["class_accuracy"] == pytest.approx(
        np.mean([(predicted[truth == c] == c).mean() for c in (0, 1, 3)])
    )
    assert scores["mean_iou"] == pytest.approx(np.mean(ious))
    assert (scores["images"], scores["classes"][2]["iou"]) == (3, None)


def test_colours_differ():
    assert len(set(Classes.numbered(255).colours)) == 255


@given(st.integers(0, 1000))
def test_objects_by_brute_force(seed):
    random = np.random.default_rng(seed)
    truth, predicted = (
        random.choice([0, 1, 3, 255], (2, 9, 9)).astype(np.uint8),
        random.integers(0, 4, (2, 9, 9)),
    )
    confusion, found = Confusion(Classes.numbered(4)), {0: [], 1: [], 3: []}
    for labels, guess in zip(truth, predicted, strict=True):
        confusion.add(labels, guess)
        for kind, verdicts in found.items():
            objects, count = ndimage.label(labels == kind, np.ones((3, 3)))
            verdicts += [(guess[objects == each] == kind).mean() > 0.5 for each in range(1, count + 1)]
    assert confusion.scores()["object_accuracy"] == pytest.approx(
        np.mean([np.mean(x) for x in found.values()])
    )
