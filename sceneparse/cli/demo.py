import logging
import shutil
from pathlib import Path

import click

from sceneparse.cli.common import PATH, Command, device_option
from sceneparse.errors import UserError
from sceneparse.weights.run import Run

log = logging.getLogger(__name__)

_MARK = ".sceneparse-demo"


@click.command("demo", cls=Command)
@click.option("--out", type=PATH, default="sceneparse-demo", show_default=True, metavar="DIR")
@device_option
def command(out: Path, device: str) -> None:
    """Train, export, score and draw a small net, on generated scenes. Then label a real photo."""
    from sceneparse.data.generated import write_scenes
    from sceneparse.data.siftflow import read_siftflow
    from sceneparse.evaluation.pictures import comparison
    from sceneparse.evaluation.scores import headline
    from sceneparse.export.exporting import export
    from sceneparse.inference.predictor import Predictor
    from sceneparse.inference.scoring import score
    from sceneparse.models import open_model
    from sceneparse.solver.training import train
    from sceneparse.spec import netspecs

    data, run, model, picture = out / "data", out / "run", out / "model.onnx", out / "result.png"
    if out.exists() and any(out.iterdir()) and not (out / _MARK).exists():
        raise UserError("this folder holds other files. Choose another --out.", out)
    shutil.rmtree(run, ignore_errors=True)
    out.mkdir(parents=True, exist_ok=True)
    (out / _MARK).touch()

    log.info("Generating scenes.")
    write_scenes(data, training=160, testing=24, size=128)
    # A run this short would not repay compiling the kernels.
    train(netspecs.folder("demo"), data, out=run, device=device, optimize=False)
    log.info("Exporting to ONNX.")
    export(open_model(run), model)
    predictor, dataset = Predictor(model, device), read_siftflow(data)
    scores = score(predictor, dataset, "test", workers=1)
    assert predictor.segmenter
    shown = [sample.read() for sample in dataset.split("test")[:3]]
    rows = [(photo, predictor.segmenter(photo).ids, predictor(photo), truth) for photo, truth in shown]
    comparison(rows, dataset.classes).save(picture)
    _label_a_real_photo(photo := out / "photo.png")
    click.echo(f"{scores['images']} unseen scenes: {headline(scores)}")
    click.echo(f"Picture: {picture}\nPhoto:   {photo}\nModel:   {model}\nReport:  {Run(run).report}")


def _label_a_real_photo(path: Path) -> None:
    """In PyTorch, which spares the time of an export."""
    import torch
    from skimage import data

    from sceneparse.evaluation.pictures import overlay
    from sceneparse.export.exporting import interface_of
    from sceneparse.models import open_model
    from sceneparse.spec import netspecs

    log.info("Labelling a real photo with the shipped compact model.")
    interface = interface_of(open_model(netspecs.folder("compact") / netspecs.WEIGHTS_FILE))
    assert interface.metadata.classes
    with torch.no_grad():
        labels = interface.module(interface.graph)(torch.tensor(photo := data.rocket())[None])[0][0]
    overlay(photo, labels.numpy(), interface.metadata.classes).save(path)
