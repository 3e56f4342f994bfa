"""Tells which dataset a folder holds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sceneparse.data.dataset import Dataset
from sceneparse.data.siftflow import read_siftflow
from sceneparse.data.stanford import is_stanford, read_stanford
from sceneparse.errors import UserError


def open_dataset(
    folder: Path,
    labels: str | None = None,
    fold: int | None = None,
    trained_on: Mapping[str, Any] | None = None,
) -> Dataset:
    """What is not chosen here follows `trained_on`, the choices of a model's own dataset."""
    trained_on = trained_on or {}
    labels = labels or trained_on.get("labels", "semantic")
    if folder.is_file():
        raise UserError("this is a file. Unpack it, and give the folder.", folder)
    if not is_stanford(folder):
        if fold:
            raise UserError("only Stanford Background has folds. Leave out --fold.", folder)
        return read_siftflow(folder, labels)
    fold = fold or trained_on.get("fold", 1)
    if fold != trained_on.get("fold", fold):
        problem = f"the model was trained on fold {trained_on['fold']}, and so on fold {fold}'s test images."
        raise UserError(f"{problem} Leave out --fold, or train for this fold from the start.", folder)
    return read_stanford(folder, labels, fold)
