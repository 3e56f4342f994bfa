"""Tells which dataset a folder holds."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sceneparse.data.dataset import Dataset
from sceneparse.data.own import read_own
from sceneparse.data.siftflow import is_siftflow, read_siftflow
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
    kind = labels or trained_on.get("labels", "semantic")
    if folder.is_file():
        raise UserError("this is a file. Unpack it, and give the folder.", folder)
    if not folder.exists():
        raise UserError("no such folder. Check the path.", folder)
    if not is_stanford(folder):
        if fold:
            raise UserError("only Stanford Background has folds. Leave out --fold.", folder)
        if is_siftflow(folder):
            return read_siftflow(folder, kind)
        if labels == "geometric":
            raise UserError("it has only one kind of labels. Leave out --labels.", folder)
        return read_own(folder)
    fold = fold or trained_on.get("fold", 1)
    if fold != trained_on.get("fold", fold):
        problem = f"the model was trained on fold {trained_on['fold']}, and so on fold {fold}'s test images."
        raise UserError(f"{problem} Leave out --fold, or train for this fold from the start.", folder)
    return read_stanford(folder, kind, fold)
