"""The shipped models, trained again."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reproducing.experiment import Experiment, percentages
from sceneparse.data.dataset import Dataset, shuffled

_SHORT = {"max_iter": 200, "warmup_iter": 10, "base_lr": 0.005}


class Zoo:
    def __init__(self, siftflow: Dataset | None, stanford: Dataset | None, out: Path) -> None:
        self.rows: list[tuple[str, Experiment]] = []
        if siftflow:
            for name in ("compact", "dinov2"):
                self.rows.append(("SIFT Flow", Experiment(out / "siftflow" / name, name, siftflow)))
        if stanford:
            whole = Experiment(
                out / "stanford" / "dinov2", "dinov2", stanford, settings={**_SHORT, "max_iter": 500}
            )
            # Of 100 labelled images, a tenth go to validation.
            drawn = shuffled(stanford.splits["train"], seed=3)
            few = replace(stanford, splits={**stanford.splits, "train": drawn[:90], "val": drawn[90:100]})
            tuned = Experiment(out / "stanford-100" / "dinov2", "dinov2", few, "dinov2", dict(_SHORT))
            self.rows += [("Stanford", whole), ("100 of Stanford, fine-tuned", tuned)]

    def experiments(self) -> list[Experiment]:
        return [experiment for _, experiment in self.rows]

    def table(self) -> Iterator[list[str]]:
        yield ["model", "data", "pixel / class", "mean IoU", "a photo"]
        for title, experiment in self.rows:
            scores = experiment.scores()
            figures = percentages(scores), f"{100 * scores['mean_iou']:.1f}"
            yield [f"`{experiment.netspec}`", title, *figures, f"{experiment.photo_milliseconds():.0f} ms"]
