"""The layout of a run folder."""

from dataclasses import dataclass
from pathlib import Path

from sceneparse.errors import UserError
from sceneparse.spec.netspecs import NET_FILE, SOLVER_FILE, shipped_weights


@dataclass(frozen=True)
class Run:
    folder: Path

    @property
    def net(self) -> Path:
        return self.folder / NET_FILE

    @property
    def solver(self) -> Path:
        return self.folder / SOLVER_FILE

    @property
    def log(self) -> Path:
        return self.folder / "train.log"

    @property
    def metrics(self) -> Path:
        return self.folder / "metrics.jsonl"

    @property
    def best(self) -> Path:
        return self.folder / "best.safetensors"

    @property
    def last(self) -> Path:
        return self.folder / "last.safetensors"

    @property
    def state(self) -> Path:
        return self.folder / "state.safetensors"

    @property
    def configuration(self) -> Path:
        return self.folder / "configuration.json"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def events(self) -> Path:
        return self.folder / "tensorboard"

    @property
    def lock(self) -> Path:
        return self.folder / ".lock"

    def snapshot(self, iteration: int) -> Path:
        return self.folder / "snapshots" / f"iter_{iteration}.safetensors"

    def weights(self) -> Path | None:
        """The best on validation, or the last where none ran."""
        return next((path for path in (self.best, self.last) if path.is_file()), None)


def locate_weights(given: str | Path) -> Path:
    if shipped := shipped_weights(given):
        return shipped
    path = Path(given)
    if not path.exists():
        raise UserError("no such run folder or weights file. Check the path, or train it first.", path)
    if found := (Run(path).weights() if path.is_dir() else path):
        return found
    raise UserError("this folder holds no weights. Give the folder of a run that has saved some.", path)
