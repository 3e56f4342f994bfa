"""Inputs to measure on, and the measuring itself."""

import ctypes
import re
import statistics
import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from skimage import data

type Size = tuple[int, int]  # width and height
type Times = dict[str, list[float]]


@cache
def photos(count: int, size: Size) -> NDArray[np.uint8]:
    """Real photos, because the segmenter's time depends on them."""
    sources = [data.coffee(), data.astronaut(), data.chelsea(), data.rocket()]
    sources += [photo[:, ::-1] for photo in sources]
    return np.array([Image.fromarray(sources[index % 8]).resize(size) for index in range(count)])


def alternate(contestants: Mapping[str, Callable[[], object]], seconds: float) -> Times:
    """Takes turns for about this long, and at least three times, so that drift hits all alike."""
    times: Times = {name: [] for name in contestants}
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline or min(map(len, times.values())) < 3:
        for name, work in contestants.items():
            started = time.perf_counter()
            work()
            if torch.cuda.is_initialized():
                torch.cuda.synchronize()
            times[name].append(time.perf_counter() - started)
    return times


def milliseconds(times: list[float]) -> str:
    median = statistics.median(times) * 1e3
    return f"{median:,.0f}" if median >= 20 else f"{median:.1f}"


def gain(ours: list[float], theirs: list[float]) -> str:
    """The median of each round's ratio, then its quartiles."""
    ratios = np.array(theirs) / ours
    return "{:.1f}× ({:.1f} to {:.1f})".format(*np.percentile(ratios, [50, 25, 75]))


def peak_megabytes(work: Callable[[], object], device: torch.device) -> float:
    """What the work adds to the process's memory at its peak. On a CPU this needs Linux."""
    if device.type == "cuda":
        torch.cuda.reset_peak_memory_stats()
        allocated = torch.cuda.memory_allocated()
        work()
        return (torch.cuda.max_memory_allocated() - allocated) / 2**20

    def peak() -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 2**10

    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = peak()
    work()
    return peak() - before
