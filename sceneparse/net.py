"""A spec as a torch module."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from torch import nn

from sceneparse.classes import Classes
from sceneparse.graph import loading
from sceneparse.graph.build import Builder
from sceneparse.graph.program import Program
from sceneparse.models import open_model
from sceneparse.passes import optimised
from sceneparse.spec.options import Options


class Net(Program):
    """Call it with tensors by blob name; it returns the output blobs by name.

    `model` is a .prototxt, a netspec's name, a run folder or a weights file. In the test phase,
    `weights` must cover every layer. `optimize=False` runs the spec as written.
    `variables` fills the spec's `${NAME}`s. `stages`, `level` and `crop` are the commands' options.
    """

    def __init__(
        self,
        model: str | Path,
        phase: str = "train",
        weights: str | Path | None = None,
        optimize: bool = True,
        variables: Mapping[str, object] | None = None,
        stages: Sequence[str] = (),
        level: int | None = None,
        crop: str | None = None,
    ) -> None:
        values = {name: str(value) for name, value in (variables or {}).items()}
        opened = open_model(model, weights, Options(values, stages, level, crop))
        builder = Builder(opened.spec)
        graph = builder.graph(phase).from_blobs()
        fresh = loading.start(builder.store, opened.weights)
        if opened.weights and phase == "test":
            loading.require_loaded(builder.store, fresh, opened.weights)
        elif opened.weights:
            loading.report(builder.store, fresh, opened.weights)
        super().__init__(optimised(graph, phase) if optimize else graph)
        self.store = builder.store
        self._builder = builder
        self._classes = opened.weights.classes if opened.weights else Classes.numbered(0)
        self._data = opened.weights.data if opened.weights else {}
        self.train(phase == "train")

    @property
    def params(self) -> dict[str, list[nn.Parameter]]:
        """By layer name, in Caffe's order and shapes."""
        return self.store.params()

    def save(self, path: str | Path) -> None:
        """Writes a .safetensors file that every command takes as weights, or as a model."""
        loading.capture(self._builder, self._classes, data=self._data).write(Path(path))
