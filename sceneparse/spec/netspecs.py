"""The specs that ship with sceneparse."""

from pathlib import Path

from sceneparse.errors import UserError, suggest

NET_FILE = "net.prototxt"
SOLVER_FILE = "solver.prototxt"
WEIGHTS_FILE = "weights.safetensors"

_PACKAGE = Path(__file__).resolve().parent.parent
# Inside the package in a wheel; beside it in a checkout.
_ROOT = _PACKAGE / "netspecs" if (_PACKAGE / "netspecs").is_dir() else _PACKAGE.parent / "netspecs"


def names() -> list[str]:
    return sorted(path.parent.name for path in _ROOT.glob(f"*/{NET_FILE}"))


def folder(name: str) -> Path:
    if name not in names():
        raise UserError(f'"{name}" is not a shipped netspec. {suggest(name, names())}')
    return _ROOT / name


def shipped_weights(given: str | Path) -> Path | None:
    """If this is a netspec's name, and not also a path to something of the user's."""
    is_name = str(given) in names() and not (Path(given).is_file() or any(Path(given).glob("*.prototxt")))
    return path if is_name and (path := folder(str(given)) / WEIGHTS_FILE).is_file() else None


def locate(given: str | Path, file_name: str) -> Path:
    """The file that a path, a folder or a netspec's name stands for."""
    path = Path(given)
    for candidate in (path, path / file_name):
        if candidate.is_file():
            return candidate
    if str(given) in names():
        return folder(str(given)) / file_name
    if path.is_dir():
        raise UserError(f"this folder has no {file_name}. Name the file itself.", path)
    if len(path.parts) == 1 and path.suffix[1:2].isalpha() is False:
        raise UserError(f"no such file, folder or netspec. {suggest(str(given), names())}", path)
    raise UserError("no such file or folder. Check the path.", path)
