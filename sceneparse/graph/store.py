"""The one owner of a net's parameters, under the spec's layer names."""

from collections.abc import Callable
from dataclasses import dataclass

from torch import Tensor, nn

from sceneparse.errors import UserError, shape_text
from sceneparse.layers import Layer
from sceneparse.spec.layer import LayerSpec
from sceneparse.spec.schema_pb2 import ParamSpec


@dataclass(frozen=True)
class Multipliers:
    rate: float
    decay: float


class ParameterStore(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList()
        self.owners: dict[str, tuple[Layer, LayerSpec]] = {}
        self.multipliers: dict[nn.Parameter, Multipliers] = {}
        self._shared: dict[str, nn.Parameter] = {}
        self._namesakes: list[tuple[Layer, Layer, LayerSpec]] = []

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> ParameterStore:
        super()._apply(fn, recurse)
        for namesakes in self._namesakes:  # A move to another device or type gives each its own buffers.
            _tie_all(*namesakes)
        return self

    def params(self) -> dict[str, list[nn.Parameter]]:
        found = {name: _parameters(layer) for name, (layer, _) in self.owners.items()}
        return {name: parameters for name, parameters in found.items() if parameters}

    def blobs(self) -> dict[str, list[Tensor]]:
        """Everything that a weights file holds."""
        return {name: [*_parameters(layer), *_buffers(layer)] for name, (layer, _) in self.owners.items()}

    def adopt(self, layer: Layer, spec: LayerSpec) -> bool:
        """Ties a new layer to the parameters that it shares. Says whether it has any state at all."""
        slots = list(layer.named_parameters(remove_duplicate=False))
        if len(spec.message.param) > len(slots):
            problem = f"it has {len(spec.message.param)} param entries and {len(slots)} parameters."
            raise UserError(f"{problem} Remove the extra.", spec.place("param", len(slots)))
        if not slots and not _buffers(layer):
            return False
        name = spec.message.name or spec.name
        if name in self.owners:  # The same layer, as stated for another phase.
            self._namesakes.append((layer, self.owners[name][0], spec))
            _tie_all(*self._namesakes[-1])
            self.layers.append(layer)
            return True
        for index, (slot, parameter) in enumerate(slots):
            entry = 0 if layer.has_one_param_entry else index
            settings = spec.message.param[entry] if entry < len(spec.message.param) else ParamSpec()
            if settings.name in self._shared:
                self._check_agreement(self._shared[settings.name], settings, spec, index)
                _tie(layer, slot, self._shared[settings.name], spec, index)
                continue
            if settings.name:
                self._shared[settings.name] = parameter
            parameter.requires_grad_(parameter.requires_grad and settings.lr_mult != 0)
            self.multipliers[parameter] = Multipliers(settings.lr_mult, settings.decay_mult)
        self.owners[name] = layer, spec
        self.layers.append(layer)
        return True

    def _check_agreement(
        self, shared: nn.Parameter, settings: ParamSpec, spec: LayerSpec, index: int
    ) -> None:
        first = self.multipliers[shared]
        for field, value in (("lr_mult", first.rate), ("decay_mult", first.decay)):
            if settings.HasField(field) and getattr(settings, field) != value:
                problem = f'"{settings.name}" is shared, and has {field} {value:g} where it first appears.'
                raise UserError(f"{problem} Make them agree.", spec.place("param", index, field))


def _tie_all(layer: Layer, owner: Layer, spec: LayerSpec) -> None:
    mine, theirs = layer.state_dict(keep_vars=True), owner.state_dict(keep_vars=True)
    if list(mine) != list(theirs):
        raise UserError(
            "its namesake in the other phase has other parameters. Rename one.", spec.place("name")
        )
    for index, slot in enumerate(mine):
        _tie(layer, slot, theirs[slot], spec, index)


def _parameters(layer: Layer) -> list[nn.Parameter]:
    return [parameter for _, parameter in layer.named_parameters(remove_duplicate=False)]


def _buffers(layer: Layer) -> list[Tensor]:
    return [
        tensor for tensor in layer.state_dict(keep_vars=True).values() if not isinstance(tensor, nn.Parameter)
    ]


def _tie(layer: Layer, slot: str, shared: Tensor, spec: LayerSpec, index: int) -> None:
    path, _, attribute = slot.rpartition(".")
    holder = layer.get_submodule(path)
    own = getattr(holder, attribute)
    if own.shape != shared.shape:
        problem = f"it shares a parameter of {shape_text(shared.shape)}, and needs {shape_text(own.shape)}."
        raise UserError(f"{problem} Make the layers alike, or share no name.", spec.place("param", index))
    setattr(holder, attribute, shared)
    layer.fillers = [(parameter, filler) for parameter, filler in layer.fillers if parameter is not own]
