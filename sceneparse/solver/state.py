"""All that a run needs to go on as if it had never stopped."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from sceneparse.errors import UserError
from sceneparse.files import replacing
from sceneparse.solver.team import Team

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Progress:
    seed: int
    iteration: int
    best_accuracy: float
    seconds: float
    metrics_bytes: int

    def write(self, path: Path, tensors: list[Tensor]) -> None:
        copies = {
            str(at): x.detach().cpu().clone(memory_format=torch.contiguous_format)
            for at, x in enumerate(tensors)
        }
        description = json.dumps({"format_version": FORMAT_VERSION, **asdict(self)})
        with replacing(path, durably=True) as temporary:
            temporary.write_bytes(save(copies, {"sceneparse_state": description}))

    @classmethod
    def read(cls, path: Path) -> Progress | None:
        if not path.exists():
            return None
        try:
            with safe_open(path, framework="pt") as stored:
                fields = json.loads(stored.metadata()["sceneparse_state"])
        except SafetensorError as error:
            problem = f"this is not a whole safetensors file ({error})."
            raise UserError(f"{problem} Copy it again, or start a new run with --weights.", path) from None
        if fields.pop("format_version") > FORMAT_VERSION:
            raise UserError("this run is in a newer format. Upgrade sceneparse.", path)
        return cls(**fields)


@torch.no_grad()
def restore(tensors: list[Tensor], path: Path, team: Team) -> None:
    stored = team.from_leader(lambda: load_file(path))
    for index, tensor in enumerate(tensors):
        tensor.copy_(stored[str(index)])
