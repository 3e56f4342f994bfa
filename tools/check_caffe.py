#!/usr/bin/env python3
"""Opens every net under CORPUS, and prints a table of what loads and why the rest is refused.

With --caffe, each deploy net that Caffe runs is compared with it, in PyTorch and in ONNX Runtime. It has the
weights beside it, or else random ones.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import numpy as np
import torch

from sceneparse import Net, UserError
from sceneparse.classes import Classes
from sceneparse.cli.common import PATH, Command
from sceneparse.data.dataset import Dataset
from sceneparse.export.exporting import export
from sceneparse.graph.build import Builder
from sceneparse.graph.shapes import output_shapes
from sceneparse.inference.session import open_session
from sceneparse.models import open_model
from sceneparse.spec.options import Options
from sceneparse.spec.solver import SolverSpec
from sceneparse.spec.text import read_text
from sceneparse.spec.variables import names_in

TOLERANCE = 1e-4
_IN_CAFFE = Path(__file__).resolve().parent / "in_caffe" / "deploy.py"


def opened(path: Path) -> str:
    """Any number serves for a variable, and any dataset for a data layer."""
    text = read_text(path)
    if re.search(r"^\s*base_lr", text, re.MULTILINE):
        solver = SolverSpec(path).message
        return f"loads: {solver.type}, {solver.lr_policy}"
    options = Options(dict.fromkeys(names_in(text), "21"))
    has_data = not any(
        x.message.type == "Input" for x in open_model(path, None, options).spec.written("test")
    )
    dataset = Dataset(Path(), Classes.numbered(0), {}) if has_data else None
    builder = Builder(open_model(path, None, options, dataset).spec)
    graphs = [builder.graph(phase) for phase in ("train", "test")]
    return f"loads{' with --data' * bool(graphs[1].data_node())}"


def compared(path: Path, caffe: Path, side: int | None, runs: int, folder: Path) -> str:
    written = open_model(path, None, Options(crop="corner")).spec
    if written.stand_in("test"):
        return ""
    graph = Builder(written).graph("test")
    if len(graph.inputs) != 1:
        return ""
    ((name, blob),) = graph.inputs.items()
    shapes = [[1, blob.shape[1], each, each] for each in range(side, blob.shape[2], 32)] if side else []
    shape = next((x for x in shapes if output_shapes(graph, {name: x})), [1, *blob.shape[1:]])
    # The copy states the size to work at, in whichever way the spec gave its own.
    sizes, spec = iter(shape), folder / path.name
    spec.write_text(re.sub(r"(?m)^([^#\n]*)", lambda line: _resized(line[1], sizes), read_text(path)))
    weights = (
        trained if (trained := path.with_suffix(".caffemodel")).exists() else folder / "random.caffemodel"
    )
    ran = subprocess.run(
        [caffe, _IN_CAFFE, spec, weights, folder / "caffe.npz", str(runs)], capture_output=True
    )
    if ran.returncode:
        if found := re.search(r'no field named "\w+"|Unknown layer type: \w+', ran.stderr.decode()):
            return f"not for Caffe 1.0: {found[0]}"
        raise UserError(f"Caffe failed: {ran.stderr.decode()[-500:]}", path)
    theirs = dict(np.load(folder / "caffe.npz"))
    image, seconds = theirs.pop("<input>"), theirs.pop("<seconds>")
    with torch.no_grad():
        in_torch = Net(spec, "test", weights, crop="corner")(**{name: torch.from_numpy(image)})
    session = open_session(
        export(open_model(spec, weights, Options(crop="corner")), folder / "net.onnx").path, "cpu"
    )
    in_onnx = dict(zip(theirs, session.run(list(theirs), {name: image}), strict=True))
    worst = [
        max(
            float(np.abs(np.asarray(ours[key]) - want).max() / np.abs(want).max())
            for key, want in theirs.items()
        )
        for ours in (in_torch, in_onnx)
    ]
    result = f"{'agrees' if max(worst) <= TOLERANCE else 'DIFFERS'} at {shape[2]}×{shape[3]}"
    result += f": PyTorch {worst[0]:.0e}, ONNX Runtime {worst[1]:.0e}"
    if runs:
        ours, caffes = _median_seconds(lambda: session.run(None, {name: image}), runs), np.median(seconds)
        result += f"; {ours * 1e3:.1f} ms against Caffe's {caffes * 1e3:.1f}, {caffes / ours:.1f}×"
    return result


def _resized(line: str, sizes: Iterator[int]) -> str:
    return re.sub(r"(\b(?:input_)?dim: *)(\d+)", lambda dim: f"{dim[1]}{next(sizes, dim[2])}", line)


def _median_seconds(work: Callable[[], object], runs: int) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=runs + 1)[1:])


@click.command(cls=Command, help=__doc__)
@click.argument("corpus", type=PATH)
@click.option("--caffe", type=PATH, metavar="PYTHON", help="A Python that can import caffe.")
@click.option("--only", "patterns", multiple=True, metavar="PATTERN", help="Only the files that match.")
@click.option("--side", type=int, help="Shrink larger inputs towards this side, where the net allows.")
@click.option("--time", "runs", default=0, metavar="RUNS", help="Also time the export beside Caffe.")
def main(corpus: Path, caffe: Path | None, patterns: tuple[str, ...], side: int | None, runs: int) -> None:
    click.echo("| file | here | beside Caffe |\n| --- | --- | --- |")
    differs = False
    for path in sorted(corpus.rglob("*.prototxt")):
        if patterns and not any(map(path.match, patterns)):
            continue
        try:
            here = opened(path)
        except UserError as error:
            here = f"refused: {str(error).replace(f'{path}:', 'line ')}".replace("\n", " ")
        beside = ""
        if caffe and (here == "loads" or "--crop" in here):
            with tempfile.TemporaryDirectory() as folder:
                beside = compared(path, caffe, side, runs, Path(folder))
        differs |= "DIFFERS" in beside
        click.echo(f"| {path.relative_to(corpus)} | {here} | {beside} |")
    sys.exit(differs)


if __name__ == "__main__":
    main()
