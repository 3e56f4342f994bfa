"""A solver's spec, with the command line's overrides, checked before any work starts."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from google.protobuf import text_format

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec import variables
from sceneparse.spec.schema_pb2 import SolverParameter
from sceneparse.spec.text import explain, parse_into, read_text

TYPES = ("SGD", "Adam", "AdamW", "SOAP")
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
_LEAST = {
    **dict.fromkeys(("iter_size", "stepsize", "test_iter", "average_loss", "restart_iter"), 1),
    **dict.fromkeys(("max_iter", "warmup_iter", "test_interval", "display", "snapshot"), 0),
    **dict.fromkeys(("base_lr", "gamma", "momentum", "momentum2", "delta", "weight_decay"), 0),
}


class SolverSpec:
    def __init__(
        self, path: Path, overrides: Sequence[tuple[str, str]] = (), values: Mapping[str, str] | None = None
    ) -> None:
        self.path = path
        template = read_text(path)
        self.variables = variables.names_in(template)
        self.message = SolverParameter()
        self._outline = parse_into(self.message, variables.fill(template, values or {}, str(path)), str(path))
        self._overridden: dict[str, str] = {}
        for field, value in overrides:
            self._override(field, value)
        self._check()

    def place(self, field: str) -> Place:
        if field in self._overridden:
            return Place(f"--set {field}={self._overridden[field]}")
        return Place(str(self.path), self._outline.line_of(field))

    def net_path(self) -> Path:
        """Beside the solver first, so that a copied folder trains the copy; then as Caffe would."""
        named = Path(self.message.net)
        beside = [self.path.parent / named, self.path.parent / named.name]
        for candidate in [named, *beside] if "net" in self._overridden else [*beside, named]:
            if candidate.is_file():
                return candidate
        nearby = [path.name for path in self.path.parent.glob("*.prototxt") if path != self.path]
        problem = f'"{named}" is not beside the solver or in the working folder.'
        raise UserError(f"{problem} {suggest(named.name, nearby)}", self.place("net"))

    def _override(self, field: str, value: str) -> None:
        repeated = field in self._overridden
        self._overridden[field] = value
        fields = SolverParameter.DESCRIPTOR.fields_by_name
        if field not in fields:
            raise UserError(f'"{field}" is not a solver field. {suggest(field, fields)}', self.place(field))
        if fields[field].type == fields[field].TYPE_STRING:
            setattr(self.message, field, value.strip("\"'"))
            return
        if not repeated:
            self.message.ClearField(field)
        try:
            text_format.Merge(f"{field}: {value}", self.message)
        except text_format.ParseError as error:
            raise UserError(explain(error, f"{field}: {value}"), self.place(field)) from None

    def _check(self) -> None:
        solver = self.message
        given = {field.name: value for field, value in solver.ListFields()}
        for field, example in (("net", '"net.prototxt"'), ("base_lr", "0.001"), ("max_iter", "1000")):
            if field not in given:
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
        for field in ("momentum", "momentum2"):
            if given.get(field, 0) >= 1:
                raise UserError(f"{field} is {given[field]}. Keep it below 1.", self.place(field))
        if list(solver.stepvalue) != sorted(solver.stepvalue):
            raise UserError("the stepvalues are out of order. List them rising.", self.place("stepvalue"))
