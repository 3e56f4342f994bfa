"""A solver's spec, with the command line's overrides, checked before any work starts."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from google.protobuf import text_format

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec import variables
from sceneparse.spec.net import NetSpec
from sceneparse.spec.outline import outline_of
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.spec.text import explain, parse_into, read_spec

TYPES = ("SGD", "Nesterov", "AdaGrad", "RMSProp", "AdaDelta", "Adam", "AdamW", "SOAP")
POLICY_FIELDS = {
    "fixed": (),
    "step": ("gamma", "stepsize"),
    "multistep": ("gamma", "stepvalue"),
    "exp": ("gamma",),
    "inv": ("gamma", "power"),
    "poly": ("power",),
    "sigmoid": ("gamma", "stepsize"),
    "cosine": (),
}
_CHOICES = {"type": TYPES, "lr_policy": tuple(POLICY_FIELDS), "regularization_type": ("L2", "L1")}
_SPELLINGS = {name: pair for pair in (("net", "train_net"), ("type", "solver_type")) for name in pair}
_LEAST = {
    **dict.fromkeys(("iter_size", "stepsize", "average_loss", "restart_iter"), 1),
    **dict.fromkeys(("max_iter", "warmup_iter", "test_interval", "display", "snapshot"), 0),
    **dict.fromkeys(
        ("base_lr", "gamma", "momentum", "momentum2", "delta", "weight_decay", "rms_decay", "average_decay"),
        0,
    ),
}


class SolverSpec:
    def __init__(
        self, path: Path, overrides: Sequence[tuple[str, str]] = (), values: Mapping[str, str] | None = None
    ) -> None:
        self.path = path
        template = read_spec(path)
        self.variables = variables.names_in(template)
        self.message = SolverParameter()
        text = variables.fill(template, values or {}, str(path))
        self._outline = outline_of(text)
        parse_into(self.message, text, self._outline, str(path))
        self._overridden: dict[str, str] = {}
        for field, value in overrides:
            self._override(field, value)
        self._upgrade()
        self._check()

    def place(self, field: str) -> Place:
        if field in self._overridden:
            return Place(f"--set {field}={self._overridden[field]}")
        return Place(str(self.path), self._outline.line_of(field))

    def read_net(self, values: Mapping[str, str]) -> NetSpec:
        solver = self.message
        field = "net" if solver.net else "train_net"
        test = self.find("test_net", solver.test_net[0]) if solver.test_net else None
        spec = NetSpec.read(self.find(field, getattr(solver, field)), values, test)
        return spec.with_choices(
            train_state=solver.train_state if solver.HasField("train_state") else None,
            test_state=next(iter(solver.test_state), None),
        )

    def find(self, field: str, name: str) -> Path:
        """Beside the solver first, so that a copied folder trains the copy; then as Caffe would."""
        named = Path(name)
        beside = [self.path.parent / named, self.path.parent / named.name]
        for candidate in [named, *beside] if field in self._overridden else [*beside, named]:
            if candidate.is_file():
                return candidate
        nearby = [path.name for path in self.path.parent.glob(f"*{named.suffix}") if path != self.path]
        problem = f'"{named}" is not beside the solver or in the working folder.'
        raise UserError(f"{problem} {suggest(named.name, nearby)}", self.place(field))

    def _override(self, field: str, value: str) -> None:
        repeated = field in self._overridden
        self._overridden[field] = value
        fields = SolverParameter.DESCRIPTOR.fields_by_name
        if field not in fields:
            raise UserError(f'"{field}" is not a solver field. {suggest(field, fields)}', self.place(field))
        if fields[field].type == fields[field].TYPE_STRING:
            value = json.dumps(value.strip("\"'"), ensure_ascii=False)
        for cleared in () if repeated else _SPELLINGS.get(field, (field,)):
            self.message.ClearField(cleared)
        try:
            text_format.Merge(f"{field}: {value}", self.message)
        except text_format.ParseError as error:
            raise UserError(explain(error, f"{field}: {value}"), self.place(field)) from None

    def _upgrade(self) -> None:
        solver = self.message
        for new, old in set(_SPELLINGS.values()):
            if solver.HasField(new) and solver.HasField(old):
                raise UserError(f"it has both {new} and {old}. Keep one.", self.place(old))
        if solver.HasField("solver_type"):
            solver.type = TYPES[solver.solver_type]
            solver.ClearField("solver_type")

    def _check(self) -> None:
        solver = self.message
        given = {field.name: value for field, value in solver.ListFields()}
        for field, example in (("net", '"net.prototxt"'), ("base_lr", "0.001"), ("max_iter", "1000")):
            if given.keys().isdisjoint(_SPELLINGS.get(field, (field,))):
                raise UserError(f"a solver needs {field}. Add, say, `{field}: {example}`.", self.place(field))
        for field, choices in _CHOICES.items():
            if (value := getattr(solver, field)) not in choices:
                raise UserError(f'unknown {field} "{value}". {suggest(value, choices)}', self.place(field))
        for field in POLICY_FIELDS[solver.lr_policy]:
            if field not in given:
                raise UserError(
                    f'lr_policy "{solver.lr_policy}" needs {field}. Add it.', self.place("lr_policy")
                )
        for field, least in _LEAST.items():
            if not least <= given.get(field, least) < math.inf:
                raise UserError(f"{field} is {given[field]}. Make it {least} or more.", self.place(field))
        for field in ("momentum", "momentum2", "rms_decay", "average_decay"):
            if given.get(field, 0) >= 1:
                raise UserError(f"{field} is {given[field]}. Keep it below 1.", self.place(field))
        if solver.momentum and solver.type in ("AdaGrad", "RMSProp"):
            raise UserError(f"{solver.type} has no momentum. Remove it.", self.place("momentum"))
        if min(solver.test_iter, default=0) < 0:
            raise UserError("test_iter is below 0. Make it 0 or more.", self.place("test_iter"))
        if list(solver.stepvalue) != sorted(solver.stepvalue):
            raise UserError("the stepvalues are out of order. List them rising.", self.place("stepvalue"))
