"""What a command's MODEL and WEIGHTS stand for."""

from dataclasses import dataclass, replace
from pathlib import Path

from sceneparse.classes import Classes
from sceneparse.data.caffe_inputs import fitted
from sceneparse.data.class_file import read_classes
from sceneparse.data.dataset import Dataset
from sceneparse.errors import UserError
from sceneparse.spec import netspecs
from sceneparse.spec.net import NetSpec
from sceneparse.spec.options import Options
from sceneparse.spec.variables import CLASSES
from sceneparse.weights.file import Weights
from sceneparse.weights.run import Run, locate_weights


@dataclass(frozen=True)
class Model:
    spec: NetSpec
    weights: Weights | None


def open_model(
    model: str | Path,
    weights: str | Path | None = None,
    options: Options | None = None,
    dataset: Dataset | None = None,
) -> Model:
    """`dataset` stands in for a data layer of Caffe's."""
    path, options = Path(model), options or Options()
    if path.suffix.lower() == ".onnx":
        raise UserError(
            "an ONNX file holds no spec. Give the run folder or .prototxt that it came from.", path
        )
    if path.suffix.lower() == ".caffemodel":
        raise UserError("these are weights. Give their .prototxt as MODEL, and this as --weights.", path)
    given = Weights.read(locate_weights(weights)) if weights else None
    run = Run(path)
    if path.suffix.lower() == ".safetensors" or run.weights() or run.log.exists():
        own = Weights.read(locate_weights(path))
        if options.variables:
            raise UserError(
                "its spec has no variables left to fill. Give the .prototxt with --weights.", path
            )
        spec, given = NetSpec(own.spec, str(own.path)), given or own
    else:
        spec = _with_its_training(netspecs.locate(model, netspecs.NET_FILE), given, options)
    if given and options.classes:
        given = replace(given, classes=read_classes(options.classes).classes)
    return Model(fitted(options.applied(spec), dataset), given)


def open_trained(
    model: str | Path, weights: str | Path | None, options: Options, dataset: Dataset | None = None
) -> Model:
    """For labelling, where a netspec's name alone means the weights that ship with it."""
    if not weights and (weights := netspecs.shipped_weights(model)):
        shipped = open_model(model, weights)
        assert shipped.weights
        if shipped.spec.message != NetSpec(shipped.weights.spec, str(weights)).message:
            problem = "this spec was edited, so the shipped weights are not for it."
            raise UserError(
                f"{problem} Train it, or pass --weights {model} to use them anyway.", shipped.spec.file
            )
    return open_model(model, weights, options, dataset)


def _with_its_training(path: Path, weights: Weights | None, options: Options) -> NetSpec:
    """The spec, with the variables and choices that the weights were trained with."""
    values = dict(weights.variables) if weights else {}
    if weights and weights.classes != Classes.numbered(0):
        values[CLASSES] = str(len(weights.classes))
    spec = NetSpec.read(path, {**values, **options.variables})
    options.refuse_unused(spec.variables, spec.file)
    trained = NetSpec(weights.spec, str(weights.path)) if weights and weights.spec else None
    if trained is None or spec.message.choices:
        return spec
    chosen = {
        field.name: value for field, value in trained.choices.ListFields() if field.name in ("crop", "found")
    }
    if reader := trained.stand_in("test"):
        channels, mean, scale = reader.preprocessing()
        chosen.update(
            own_reader=True, channels=channels, mean_value=mean, scale=scale, resize=reader.resize()
        )
        chosen.update(height=trained.choices.height, width=trained.choices.width)
    return spec.with_choices(**chosen)
