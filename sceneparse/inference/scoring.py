"""An exported model's scores on a split."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import UNLABELLED, Classes
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.data.segment_files import read_segments
from sceneparse.errors import UserError, raise_together, some
from sceneparse.evaluation.scores import Confusion
from sceneparse.inference.predictor import Predictor
from sceneparse.terminal import tracked
from sceneparse.threads import map_ahead


def score(predictor: Predictor, dataset: Dataset, split: str, workers: int) -> dict[str, Any]:
    raise_together(dataset.problems)
    classes, renumbered = _matched(dataset, predictor.classes)

    def label(sample: Sample) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
        photo, truth = sample.read()
        own = read_segments(sample.segments, truth.shape).ids if sample.segments else None
        return renumbered[truth], predictor.classes.to_indices(predictor(photo, own))

    samples, confusion = dataset.split(split), Confusion(classes)
    for truth, predicted in tracked(map_ahead(label, samples, workers), len(samples), "Scoring"):
        confusion.add(truth, predicted)
    return confusion.scores()


def _matched(dataset: Dataset, mine: Classes) -> tuple[Classes, NDArray[np.uint8]]:
    """The classes to report, and the model's index for each of the dataset's.

    Names must agree where both have them. Masks without names may lack some of an unnamed model's labels.
    """
    theirs, table = dataset.classes, np.arange(UNLABELLED + 1, dtype=np.uint8)
    if theirs.names == mine.names or (theirs.labels == mine.labels and theirs.are_named != mine.are_named):
        return theirs if theirs.are_named else mine, table
    if not (theirs.are_named or mine.are_named) and set(theirs.labels) <= set(mine.labels):
        table[: len(theirs)] = mine.to_indices(np.array(theirs.labels, np.int32))
        return mine, table
    lists = [f"{len(each)} ({some(each.names, 4)})" for each in (theirs, mine)]
    problem = f"its classes are not the model's: it has {lists[0]}, and the model {lists[1]}."
    raise UserError(f"{problem} Test on data with the same classes.txt as the training data.", dataset.folder)
