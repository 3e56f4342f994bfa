"""What a command says about a spec."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sceneparse.errors import UserError, suggest

if TYPE_CHECKING:
    from sceneparse.spec.net import NetSpec


@dataclass(frozen=True)
class Options:
    variables: Mapping[str, str] = field(default_factory=dict)
    stages: Sequence[str] = ()
    level: int | None = None
    crop: str | None = None
    channels: str | None = None
    mean: Sequence[float] = ()
    scale: float | None = None
    size: tuple[int, int] | None = None
    classes: Path | None = None

    def applied(self, spec: NetSpec) -> NetSpec:
        if self.crop not in (None, "corner", "aligned"):
            raise UserError(
                f'"{self.crop}" is not a choice for crop. {suggest(self.crop, ("corner", "aligned"))}'
            )
        state = {"stage": self.stages, "level": self.level} if self.stages or self.level is not None else None
        spec = spec.with_choices(
            train_state=state,
            test_state=state,
            crop=self.crop and self.crop.upper(),
            channels=self.channels and self.channels.upper(),
            mean_value=self.mean,
            scale=self.scale,
            resize=self.size and {"height": self.size[0], "width": self.size[1]},
        )
        if (self.channels or self.mean or self.scale is not None or self.size) and not spec.stand_in("test"):
            problem = "--mean, --scale and --size go with --channels, on a spec with Caffe's inputs."
            raise UserError(f"{problem} A SceneData layer's net does its own preprocessing.", spec.file)
        return spec

    def refuse_unused(self, known: set[str], file: str) -> None:
        for name in self.variables:
            if name not in known:
                problem = f"--var {name} fills nothing: there is no ${{{name}}}."
                raise UserError(f"{problem} {suggest(name, known)}", file)
