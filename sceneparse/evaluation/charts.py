"""The drawn parts of a report."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from PIL import Image

from sceneparse.evaluation.findings import Findings
from sceneparse.evaluation.scores import TITLES

RUN_COLOURS = [matplotlib.colors.to_hex(each) for each in matplotlib.colors.TABLEAU_COLORS]
_MOST_ROWS, _MOST_COLUMNS = 8, 32


def curves(runs: Sequence[Findings]) -> bytes:
    """An SVG picture of the loss, and of each validation score."""
    validated = any("validation" in record for run in runs for record in run.records)
    keys = ["loss", *list(TITLES)[: 3 * validated]]
    figure = Figure(figsize=(12, 2.9))
    figure.subplots_adjust(0.05, 0.17, 0.99 if validated else 0.5, 0.89, wspace=0.25)
    for key, axes in zip(keys, figure.subplots(1, len(keys), squeeze=False)[0], strict=True):
        for index, run in enumerate(runs):
            # With restarts, the last figure for a step is not always the winner's, so trials are left out.
            start = max((at + 1 for at, record in enumerate(run.records) if "trial" in record), default=0)
            rows = [{**record, **record.get("validation", {})} for record in run.records[start:]]
            points = [(row["step"], row[key] * (1 if key == "loss" else 100)) for row in rows if key in row]
            marker = "." if len(points) < 30 else ""
            axes.plot(*zip(*points, strict=True), color=RUN_COLOURS[index % len(RUN_COLOURS)], marker=marker)
        axes.set(title=f"{TITLES[key]} on validation, %" if key in TITLES else "training loss", xlabel="step")
        axes.title.set_fontsize(10)
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return picture.getvalue()


def filter_mosaic(weight: NDArray[Any]) -> Image.Image:
    """A row for each of the first input channels, and a column for each output's."""
    if weight.shape[1] == 1:
        weight = weight.swapaxes(0, 1)
    shown = weight[:_MOST_ROWS, :_MOST_COLUMNS]
    scaled = shown / max(np.percentile(np.abs(shown), 99), 1e-12)
    tiles = matplotlib.colormaps["RdBu_r"](scaled / 2 + 0.5, bytes=True)[..., :3]
    zoom = max(28 // max(shown.shape[2:]), 1)
    tiles = np.pad(
        tiles.repeat(zoom, 2).repeat(zoom, 3), [(0, 0), (0, 0), (2, 2), (2, 2), (0, 0)], constant_values=255
    )
    return Image.fromarray(np.concatenate(np.concatenate(tiles, 1), 1))
