"""From a spec's `type` to a layer class, including users' Python layers."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from sceneparse.errors import first_line, suggest
from sceneparse.layers.base import Layer, LayerError
from sceneparse.spec.schema_pb2 import LayerParameter, PythonParameter

LAYERS: dict[str, type[Layer]] = {}

_PORTING = "A layer written for pycaffe needs porting: see docs/python-layers.md#porting-from-pycaffe."


def register[L: type[Layer]](layer: L) -> L:
    LAYERS[layer.__name__] = layer
    return layer


def python_layer(named: PythonParameter, folder: Path | None) -> type[Layer]:
    if not (named.module and named.layer):
        message = 'it needs python_param { module: "FILE_WITHOUT_PY" layer: "CLASS" }.'
        raise LayerError(message, "python_param")
    if named.module.partition(".")[0] == "sceneparse":
        choices = LAYERS
    elif folder is None:
        raise LayerError(
            f'it imports "{named.module}", and a spec inside weights or a run folder never runs code. '
            "Name your own spec instead: `export net.prototxt --weights RUN`, and likewise predict and test.",
            "python_param",
        )
    else:
        members = vars(_import(named.module, folder))
        choices = {name: member for name, member in members.items() if _is_layer(member)}
        if named.layer in members and named.layer not in choices:
            message = f"{named.layer} must subclass sceneparse.Layer. {_PORTING}"
            raise LayerError(message, "python_param", "layer")
    if named.layer not in choices:
        message = f'"{named.module}" has no layer "{named.layer}". {suggest(named.layer, choices)}'
        raise LayerError(message, "python_param", "layer")
    return choices[named.layer]


def layer_class(spec: LayerParameter, folder: Path | None) -> type[Layer]:
    if spec.type == "Python":
        return python_layer(spec.python_param, folder)
    if spec.type not in LAYERS:
        problem = f'unknown type "{spec.type}".' if spec.type else "it has no type."
        raise LayerError(f"{problem} {suggest(spec.type, LAYERS)}", "type")
    return LAYERS[spec.type]


def _is_layer(member: object) -> bool:
    return isinstance(member, type) and issubclass(member, Layer) and member is not Layer


def _import(name: str, folder: Path) -> ModuleType:
    beside = folder / f"{name.replace('.', '/')}.py"
    sys.path.insert(0, str(folder))
    try:
        # A module of its own for each file: two specs may each have a `layers.py`.
        spec = importlib.util.spec_from_file_location(f"_sceneparse_user_{abs(hash(beside))}", beside)
        if not (beside.is_file() and spec and spec.loader):
            return importlib.import_module(name)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == name.partition(".")[0]:
            nearby = suggest(name, [path.stem for path in folder.glob("*.py")], otherwise="Put it there.")
            message = f"there is no {beside.name} beside the spec, and no such installed module. {nearby}"
            message += f" {_PORTING}"
        elif isinstance(error, ModuleNotFoundError) and error.name == "caffe":
            message = f"{beside.name} imports caffe. {_PORTING}"
        else:
            message = (
                f"importing {name} failed with {type(error).__name__}: {first_line(error)}. Fix that file."
            )
        raise LayerError(message, "python_param", "module") from error
    finally:
        sys.path.remove(str(folder))
