"""An exported model's scores on a split."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sceneparse.classes import Classes
from sceneparse.data.dataset import Dataset, Sample
from sceneparse.data.segment_files import read_segments
from sceneparse.errors import UserError
from sceneparse.evaluation.scores import Confusion
from sceneparse.inference.predictor import Predictor
from sceneparse.terminal import tracked
from sceneparse.threads import map_ahead


def score(predictor: Predictor, dataset: Dataset, split: str, workers: int) -> dict[str, Any]:
    theirs, mine = dataset.classes.names, predictor.classes.names
    is_unnamed = mine == Classes.numbered(len(theirs)).names  # as a .caffemodel's classes are
    if theirs != mine and not is_unnamed:
        lists = [
            f"{len(names)} ({', '.join(names[:4])}{', ...' * (len(names) > 4)})" for names in (theirs, mine)
        ]
        problem = f"its classes are not the model's: it has {lists[0]}, and the model {lists[1]}."
        raise UserError(f"{problem} Test on data like the training data.", dataset.folder)

    def label(sample: Sample) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
        photo, truth = sample.read()
        own = read_segments(sample.segments, truth.shape).ids if sample.segments else None
        return truth, predictor(photo, own)

    samples, confusion = dataset.split(split), Confusion(dataset.classes)
    for truth, predicted in tracked(map_ahead(label, samples, workers), len(samples), "Scoring"):
        confusion.add(truth, predicted)
    return confusion.scores()
