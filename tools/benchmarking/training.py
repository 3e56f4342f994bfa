"""One training step, forward and backward, by each contestant."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from benchmarking import by_hand
from benchmarking.caffe import caffe_step
from benchmarking.measuring import Size, alternate, gain, milliseconds, peak_megabytes, photos
from sceneparse import Net, regions
from sceneparse.solver.frozen import Step

HEADER = (
    *("model", "batch", "ours", "eager", "compiled", "gain", "our MB", "their MB"),
    *("as written", "Caffe", "gain on Caffe"),
)


@dataclass(frozen=True)
class Case:
    size: Size
    images: int
    mixed: bool = False

    def __str__(self) -> str:
        return f"{self.images} of {self.size[0]}×{self.size[1]}{', bfloat16' * self.mixed}"


def batch_for(case: Case, device: torch.device) -> dict[str, Tensor]:
    rgb = photos(case.images, case.size)
    segments = np.stack([regions.felzenszwalb(photo) for photo in rgb])[..., None]
    labels = np.where(segments % 9, (segments // 3 + rgb[..., :1] // 128) % by_hand.CLASSES, 255)
    arrays = {"data": rgb, "label": labels.astype(np.uint8), "segments": segments}
    return {name: torch.from_numpy(array).to(device).permute(0, 3, 1, 2) for name, array in arrays.items()}


def row(name: str, case: Case, device: torch.device, seconds: float, caffe: Path | None) -> list[str]:
    batch, nets = batch_for(case, device), []
    for optimize in (True, False):
        torch.manual_seed(0)
        nets.append(Net(name, optimize=optimize).to(device))
    # The solver's own step: after its first call, frozen layers come from memory, as in later epochs.
    ours, plain = Step(nets[0].graph, budget=1 << 32), Step(nets[1].graph, budget=0)
    theirs = by_hand.with_weights(by_hand.MODELS[name]().to(device), nets[0].params)

    def their_loss(model: nn.Module = theirs) -> Tensor:
        return by_hand.cross_entropy(model(batch["data"].float(), batch["segments"]), batch["label"].long())

    def stepping(module: nn.Module, loss_of: Callable[[], Tensor]) -> Callable[[], tuple[float, float]]:
        def step() -> tuple[float, float]:
            module.zero_grad()
            with torch.autocast(device.type, torch.bfloat16, enabled=case.mixed):
                loss = loss_of()
            loss.backward()
            gradients = [each.grad for each in module.parameters() if each.grad is not None]
            return loss.item(), nn.utils.get_total_norm(gradients).item()

        return step

    torch.compiler.reset()
    steps = {
        "ours": stepping(ours, lambda: ours(range(case.images), batch)),
        "eager": stepping(theirs, their_loss),
        "compiled": stepping(theirs, torch.compile(their_loss, dynamic=False)),
    }
    usual = case == Case((256, 256), 8)
    if name in by_hand.AS_IN_THE_PAPER and case == Case((256, 256), 1):  # More would fill the memory.
        written = by_hand.with_weights(by_hand.AS_IN_THE_PAPER[name]().to(device), nets[0].params)
        steps["as written"] = stepping(written, lambda: their_loss(written))
    elif usual and name.startswith("wang"):
        steps["as written"] = stepping(plain, lambda: plain(range(case.images), batch))
    expected, *results = (step() for step in steps.values())
    for result in results:
        np.testing.assert_allclose(result, expected, rtol=0.05 if case.mixed else 0.005, err_msg=name)

    with caffe_step(caffe if usual else None, name, nets[1], batch) as in_caffe:
        times = alternate({**steps, **in_caffe}, seconds)
    fastest = min(("eager", "compiled"), key=lambda each: np.median(times[each]))
    return [
        f"`{name}`",
        str(case),
        *(milliseconds(times[each]) for each in ("ours", "eager", "compiled")),
        gain(times["ours"], times[fastest]),
        *(f"{peak_megabytes(steps[each], device):,.0f}" for each in ("ours", fastest)),
        *(milliseconds(times[each]) if each in times else "" for each in ("as written", "Caffe")),
        gain(times["ours"], times["Caffe"]) if in_caffe else "",
    ]
