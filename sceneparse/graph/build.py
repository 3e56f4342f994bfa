"""A spec's layers to a graph, with every mistake traced to its line."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sceneparse.errors import UserError, first_line, shape_text, suggest
from sceneparse.graph.crops import crop_question, settle_crop
from sceneparse.graph.graph import Blob, Graph, Node
from sceneparse.graph.labelling import checked_labeling
from sceneparse.graph.shapes import blob_like, fake_mode, make_node
from sceneparse.graph.store import ParameterStore
from sceneparse.graph.wiring import check_wiring
from sceneparse.layers import Layer, LayerError
from sceneparse.layers.registry import layer_class
from sceneparse.layers.reshaping import StopGradient
from sceneparse.layers.sources import Source
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.net import NetSpec
from sceneparse.spec.outline import Outline
from sceneparse.spec.schema_pb2 import TRAIN

log = logging.getLogger(__name__)

MOST_PARAMETERS, MOST_VALUES = 1_000_000_000, 2_000_000_000

# It logs a traceback for each shape error, which we report ourselves.
logging.getLogger("torch._subclasses.fake_tensor").setLevel(logging.CRITICAL)


class Builder:
    """Builds the graphs of one spec. They all use the same parameters, which start unfilled.

    With `shapes_only`, a question that only the values depend on is a warning.
    """

    def __init__(self, spec: NetSpec, shapes_only: bool = False) -> None:
        self.spec, self._shapes_only = spec, shapes_only
        self.store = ParameterStore()
        self._parameters: dict[object, int] = {}
        self._stateful: dict[
            tuple[Outline, bool], Layer
        ] = {}  # by the layer's text, and its phase if it matters

    def graph(self, phase: str) -> Graph:
        graph, specs = Graph(), self.spec.layers(phase)
        blobs: dict[str, Blob] = {}
        weights: dict[Blob, float] = {}
        stateful: dict[str, LayerSpec] = {}
        silenced: set[Blob] = set()
        open_crops = []
        for index, spec in enumerate(specs):
            with self._reporting(spec):
                kind = layer_class(spec.message, self.spec.folder)
                spec = _with_checked_fields(kind, spec)
                bottoms = self._stopped(spec, _bottoms(spec, blobs, specs[index + 1 :]), graph)
                trains = spec.message.phase == TRAIN if spec.message.HasField("phase") else phase == "train"
                node = self._node(kind, spec, bottoms, trains, stateful)
                check_wiring(node, graph)
                self._check_size(node)
            open_crops += [node] * settle_crop(node, graph, self.spec.choices)
            if not node.outputs:
                silenced.update(node.inputs)
                continue
            (graph.sources if isinstance(node.layer, Source) else graph.nodes).append(node)
            for position, blob in enumerate(node.outputs):
                if blob.name in blobs and blob.name not in spec.bottoms:
                    problem = f'an earlier layer already makes "{blob.name}". Give this top another name.'
                    raise UserError(problem, spec.place("top", position))
                blobs[blob.name] = blob
            weights.update(zip(node.outputs, spec.message.loss_weight or [kind.loss_weight], strict=False))
        if not graph.nodes:
            raise UserError(f"no layer computes anything in the {phase} phase. Add one.", self.spec.place())
        if open_crops:
            if not self._shapes_only:
                raise crop_question(open_crops)
            log.warning("%s", crop_question(open_crops))
        graph.inputs = {blob.name: blob for node in graph.sources for blob in node.outputs}
        _name_outputs(graph, weights, silenced)
        if phase == "test":
            graph.labeling = checked_labeling(self.spec, graph)
        return graph

    def _check_size(self, node: Node) -> None:
        """Parameters are not filled yet, so they take no memory until this has passed."""
        self._parameters.update((each, each.numel()) for each in node.layer.parameters())
        if (count := sum(self._parameters.values())) > MOST_PARAMETERS:
            raise LayerError(f"it brings the net to {count:,} parameters. The limit is {MOST_PARAMETERS:,}.")
        for blob in node.outputs:
            if blob.shape[1:].numel() > MOST_VALUES:
                problem = f'"{blob.name}" is {shape_text(blob.shape)}.'
                raise LayerError(f"{problem} The limit is {MOST_VALUES:,} values for each image.")

    def _stopped(self, spec: LayerSpec, bottoms: list[Blob], graph: Graph) -> list[Blob]:
        if len(spec.message.propagate_down) not in (0, len(bottoms)):
            raise LayerError(
                f"give one propagate_down for each of its {len(bottoms)} bottoms.", "propagate_down"
            )
        for index, flows in enumerate(spec.message.propagate_down):
            if not (flows or self.spec.message.force_backward) and bottoms[index].dtype.is_floating_point:
                graph.nodes.append(
                    make_node(bottoms[index].name, StopGradient(), [bottoms[index]], spec.place())
                )
                bottoms[index] = graph.nodes[-1].outputs[0]
        return bottoms

    def _node(
        self,
        kind: type[Layer],
        spec: LayerSpec,
        bottoms: list[Blob],
        trains: bool,
        stateful: dict[str, LayerSpec],
    ) -> Node:
        shapes = [blob.shape for blob in bottoms]
        kind = kind.variant(spec.message, *shapes)
        layer = self._stateful.get(key := (spec.outline, trains and kind.follows_phase))
        is_new = layer is None
        if layer is None:
            layer = kind(spec.message)
            layer.trains = trains
            layer.setup(*shapes)
        if layer.state_dict():
            namesake = stateful.setdefault(spec.message.name or spec.name, spec)
            if namesake.outline is not spec.outline:
                problem = (
                    f"the layer on line {namesake.place().line} has the same name, and weights go by name."
                )
                raise LayerError(f"{problem} Rename one.", "name")
        if is_new and (self.store.adopt(layer, spec) or list(layer.buffers())):
            self._stateful[key] = layer
        layer.check(*shapes)
        if not isinstance(layer, Source):
            return make_node(spec.name, layer, bottoms, spec.place(), spec.tops)
        with fake_mode():
            outputs = tuple(map(blob_like, spec.tops, layer.examples(), strict=False))
        return Node(spec.name, layer, (), outputs, spec.place())

    @contextmanager
    def _reporting(self, spec: LayerSpec) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except ValueError as error:
            raise UserError(str(error), spec.place(*getattr(error, "field", ()))) from error
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if Path(frame.filename).parent == self.spec.folder]
            where = f" at {own[-1].filename}:{own[-1].lineno}" if own else ""
            problem = f"it failed{where} with {type(error).__name__}: {first_line(error).rstrip('.')}."
            advice = "A forward must use torch operations only." if own else "Check its bottoms and settings."
            raise UserError(f"{problem} {advice}", spec.place()) from error


def _with_checked_fields(kind: type[Layer], spec: LayerSpec) -> LayerSpec:
    if kind.loss_weight and not spec.tops:  # As in Caffe, a loss may leave its top unnamed.
        spec = replace(spec, tops=(spec.name or "loss",))
    for field, given, allowed in (("bottom", spec.bottoms, kind.bottoms), ("top", spec.tops, kind.tops)):
        counts = range(allowed, allowed + 1) if isinstance(allowed, int) else allowed
        if len(given) not in counts:
            most = "" if len(counts) == 1 else " or more" if len(counts) > 9 else f" to {counts[-1]}"
            problem = f"{kind.__name__} takes {counts[0]}{most} {field}(s), and this has {len(given)}."
            raise LayerError(f"{problem} {'Add' if len(given) < counts[0] else 'Remove'} some.", field)
    readable = [*kind.settings, *(["python_param"] if spec.message.type == "Python" else [])]
    for descriptor, _ in spec.message.ListFields():
        if descriptor.name.endswith("_param") and descriptor.name not in readable:
            advice = f"It reads {' and '.join(readable)}." if readable else "Remove it."
            problem = f"{kind.__name__} does not read {descriptor.name}. {advice}"
            if not any(spec.message.HasField(name) for name in readable):
                raise LayerError(problem, descriptor.name)
            log.warning(
                "%s: %s", spec.place(descriptor.name), problem
            )  # A leftover, which Caffe passes over.
    if len(spec.message.loss_weight) not in (0, len(spec.tops)):
        raise LayerError(f"give one loss_weight for each of its {len(spec.tops)} tops.", "loss_weight")
    return spec


def _bottoms(spec: LayerSpec, blobs: dict[str, Blob], later: list[LayerSpec]) -> list[Blob]:
    for index, name in enumerate(spec.bottoms):
        if name not in blobs:
            maker = next((other for other in later if name in other.tops and name not in other.bottoms), None)
            advice = f'Move layer "{maker.name}" above this one.' if maker else suggest(name, blobs)
            raise LayerError(f'no earlier layer of this phase makes "{name}". {advice}', "bottom", index)
    return [blobs[name] for name in spec.bottoms]


def _name_outputs(graph: Graph, weights: dict[Blob, float], silenced: set[Blob]) -> None:
    """The outputs are the blobs that nothing reads, and those that count towards the loss."""
    read = silenced | {blob for node in graph.nodes for blob in node.inputs}
    for node in reversed(graph.nodes):  # The last blob of a name keeps that name.
        for blob in reversed(node.outputs):
            if blob not in read or weights.get(blob):
                name = f"{node.name}/{blob.name}" if blob.name in graph.outputs else blob.name
                graph.outputs = {name: blob, **graph.outputs}
                if weights.get(blob):
                    graph.loss_weights[name] = weights[blob]
