"""Which input channels each map of a sparsely connected convolution reads."""

from collections.abc import Sequence

import torch
from torch import Tensor

from sceneparse.layers.base import LayerError
from sceneparse.spec.schema_pb2 import ConnectParameter


def connections(entries: Sequence[ConnectParameter], outputs: int, channels: int) -> Tensor:
    """Ones and zeros, as outputs × channels × 1 × 1. A spec always gives the same; weights keep their own."""
    table, done, random = torch.zeros(outputs, channels), 0, torch.Generator().manual_seed(0)
    for index, entry in enumerate(entries):
        field = ("convolution_param", "connect", index)
        allowed = torch.tensor(sorted(set(entry.channel)) or range(channels))
        maps = entry.maps if entry.HasField("maps") else outputs - done
        fan_in = entry.fan_in if entry.HasField("fan_in") else len(allowed)
        if allowed.max() >= channels:
            raise LayerError(
                f"the channels here are 0 to {channels - 1}. Choose from those.", *field, "channel"
            )
        if not 1 <= fan_in <= len(allowed):
            raise LayerError(f"fan_in must be from 1 to {len(allowed)}.", *field, "fan_in")
        if not 1 <= maps <= outputs - done:
            raise LayerError(
                f"{outputs - done} of the {outputs} maps are left to connect here.", *field, "maps"
            )
        for row in table[done : done + maps]:
            row[allowed[torch.randperm(len(allowed), generator=random)[:fan_in]]] = 1
        done += maps
    if done < outputs:
        message = f"connect covers {done} of the {outputs} maps. Leave maps out of the last entry."
        raise LayerError(message, "convolution_param", "connect")
    return table[:, :, None, None]
