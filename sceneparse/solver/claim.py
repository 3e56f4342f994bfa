"""Decides whether a command may use a run folder, and keeps other processes out of it."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import asdict, dataclass
from typing import Any

from filelock import FileLock, Timeout
from google.protobuf import json_format

from sceneparse.data.dataset import Dataset
from sceneparse.errors import UserError, some
from sceneparse.files import digest, remove_leftovers, replacing
from sceneparse.spec.net import NetSpec
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run


@dataclass(frozen=True)
class Configuration:
    fixed: dict[str, Any]  # what may never change, by the name that an error gives it
    max_iter: int
    seed: int  # the solver's, or the one that was drawn for it
    data: str  # where the dataset was last

    @classmethod
    def read(cls, run: Run) -> Configuration | None:
        path = run.configuration
        return cls(**json.loads(path.read_bytes())) if path.is_file() else None

    def write(self, run: Run) -> None:
        with replacing(run.configuration, durably=True) as temporary:
            temporary.write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")


def fixed_parts(
    solver: SolverParameter, spec: NetSpec, dataset: Dataset, pixels: str, weights: Weights | None
) -> dict[str, Any]:
    """Files count by their content, so they may move."""
    solver = deepcopy(solver)
    for field in ("net", "train_net", "test_net", "weights", "max_iter"):
        solver.ClearField(field)
    net = json_format.MessageToJson(NetSpec(spec.text, spec.file).message, sort_keys=True)
    return {
        **json_format.MessageToDict(solver, preserving_proto_field_name=True),
        "the net": _hashed(net, *map(digest, spec.python_files())),
        "the data": _hashed(pixels, json.dumps([dataset.classes.names, dataset.classes.values])),
        "--weights": weights and weights.path and digest(weights.path),
    }


def _hashed(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def refuse_strangers(run: Run) -> None:
    if (run.folder.is_file() or any(run.folder.glob("[!.]*"))) and not run.configuration.exists():
        raise UserError("it already holds other files. Choose another --out, or delete it.", run.folder)


def settled(run: Run, wanted: Configuration) -> Configuration:
    """With the seed of the run that it continues. One that saved no weights has nothing to lose."""
    refuse_strangers(run)
    earlier = Configuration.read(run)
    if earlier is None or not (run.weights() or run.state.exists()):
        return wanted
    changed = [x for x in {**earlier.fixed, **wanted.fixed} if earlier.fixed.get(x) != wanted.fixed.get(x)]
    if changed := changed + ["max_iter, which may only rise"] * (wanted.max_iter < earlier.max_iter):
        problem = f"it already holds a run, which differs in {some(changed)}."
        raise UserError(f"{problem} Choose another --out, or delete it.", run.folder)
    return Configuration(wanted.fixed, wanted.max_iter, earlier.seed, wanted.data)


@contextmanager
def locked(run: Run) -> Iterator[None]:
    run.folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(run.lock, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        problem = "another process is training in it. Wait for that, or choose another --out."
        raise UserError(problem, run.folder) from None
    try:
        remove_leftovers(run.folder)
        yield
    finally:
        lock.release()
