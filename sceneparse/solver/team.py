"""The processes that train one net together, as torchrun starts them."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import torch
from torch import distributed, nn

from sceneparse.graph.devices import torch_device

_PATIENCE = timedelta(hours=6)  # The others wait while the leader validates.


@dataclass(frozen=True)
class Team:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        """Only the leader validates, and touches the run folder."""
        return self.rank == 0

    def from_leader[T](self, work: Callable[[], T]) -> T:
        results: list[Any] = [work() if self.leads else None]
        if self.size > 1:
            distributed.broadcast_object_list(results)
        return results[0]

    def mean(self, value: float) -> float:
        if self.size == 1:
            return value
        total = torch.tensor(value, device=self.device)
        distributed.all_reduce(total)
        return total.item() / self.size

    def joined(self, module: nn.Module) -> nn.Module:
        """Its backward pass averages the gradients of all the processes."""
        if self.size == 1:
            return module
        return nn.parallel.DistributedDataParallel(
            module, broadcast_buffers=False, find_unused_parameters=True
        )


@contextmanager
def assembled(device: str) -> Iterator[Team]:
    chosen, size = torch_device(device), int(os.environ.get("WORLD_SIZE", 1))
    if size == 1:
        yield Team(chosen)
        return
    if chosen.type == "cuda":
        torch.cuda.set_device(chosen := torch.device("cuda", int(os.environ["LOCAL_RANK"])))
    distributed.init_process_group(distributed.get_default_backend_for_device(chosen), timeout=_PATIENCE)
    if distributed.get_rank():
        logging.disable(logging.WARNING)
    try:
        yield Team(chosen, distributed.get_rank(), size)
    finally:
        distributed.destroy_process_group()
