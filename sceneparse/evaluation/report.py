"""One self-contained HTML page about a run, or comparing several."""

import base64
import io
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import jinja2
from PIL import Image

from sceneparse.errors import UserError
from sceneparse.evaluation import charts
from sceneparse.evaluation.findings import Findings
from sceneparse.evaluation.scores import TITLES
from sceneparse.files import replacing

_SIGNATURE = b'<meta name="generator" content="sceneparse">'
_SHOWN = 4  # of the best images, and of the worst


def refuse_overwriting(path: Path) -> None:
    if path.exists() and not (path.is_file() and _SIGNATURE in path.read_bytes()):
        raise UserError(
            "this is not an earlier report, and would be overwritten. Choose another --out.", path
        )


def write_report(runs: Sequence[Findings], path: Path) -> None:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        embedded=_embedded,
        mosaic=charts.filter_mosaic,
        percent=lambda share: "-" if share is None else f"{100 * share:.1f}",
    )
    scored = [run for run in runs if run.confusion]
    ranked = _ranked(scored)
    worst = min(_SHOWN, len(ranked) // 2)
    page = environment.get_template("report.html.jinja").render(
        runs=runs,
        scored=[(run, run.confusion.scores()) for run in scored if run.confusion],
        titles=TITLES,
        colours=charts.RUN_COLOURS,
        curves=_data_url("image/svg+xml", charts.curves(runs)),
        galleries={"best": ranked[: min(_SHOWN, len(ranked) - worst)], "worst": ranked[::-1][:worst]},
    )
    with replacing(path) as temporary:
        temporary.write_text(page, encoding="utf-8", errors="replace")


def _ranked(runs: Sequence[Findings]) -> list[str]:
    """The images that have labels, best first, by their mean accuracy over the runs."""
    names = runs[0].examples if runs else {}
    means = {name: statistics.fmean(run.examples[name].accuracy for run in runs) for name in names}
    return sorted((name for name in means if not math.isnan(means[name])), key=lambda name: -means[name])


def _embedded(picture: Image.Image, kind: str = "png") -> str:
    picture.save(encoded := io.BytesIO(), kind, quality=88)
    return _data_url(f"image/{kind}", encoded.getvalue())


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
