"""What a command's MODEL and WEIGHTS stand for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sceneparse.errors import UserError, suggest
from sceneparse.spec import netspecs
from sceneparse.spec.net import NetSpec
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run, locate_weights


@dataclass(frozen=True)
class Model:
    spec: NetSpec
    weights: Weights | None


def open_model(
    model: str | Path, weights: str | Path | None = None, variables: Mapping[str, str] | None = None
) -> Model:
    path, variables = Path(model), variables or {}
    if path.suffix.lower() == ".onnx":
        raise UserError(
            "an ONNX file holds no spec. Give the run folder or .prototxt that it came from.", path
        )
    given = Weights.read(locate_weights(weights)) if weights else None
    run = Run(path)
    if path.suffix.lower() == ".safetensors" or run.weights() or run.log.exists():
        own = Weights.read(locate_weights(path))
        if variables:
            raise UserError(
                "its spec has no variables left to fill. Give the .prototxt with --weights.", path
            )
        return Model(NetSpec(own.spec, str(own.path)), given or own)
    trained_with = dict(given.variables) if given else {}
    if given and given.classes:
        trained_with[CLASSES] = str(len(given.classes))
    spec = NetSpec.read(netspecs.locate(model, netspecs.NET_FILE), {**trained_with, **variables})
    refuse_unused(variables, spec.variables, spec.file)
    return Model(spec, given)


def refuse_unused(given: Iterable[str], known: set[str], file: str) -> None:
    for name in given:
        if name not in known:
            raise UserError(
                f"--var {name} fills nothing: there is no ${{{name}}}. {suggest(name, known)}", file
            )
