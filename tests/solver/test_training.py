import json
import shutil

import numpy as np
import pytest
import torch
from scipy.io import loadmat, savemat

from sceneparse import Net, UserError
from sceneparse.data.siftflow import read_siftflow
from sceneparse.layers.convolution import Convolving
from sceneparse.solver.frozen import Step, frozen_blobs
from sceneparse.solver.training import train
from sceneparse.weights.file import Weights
from tests.specs import DATA, conv, layer, loss, net_from, pool, up, write_project

SMALL = (
    DATA
    + conv("hidden", "centred", 7, 3, "pad: 1")
    + conv("score", "hidden", "${CLASSES}", 1)
    + loss("score")
)


def blobs_of(run):
    return {
        name: [torch.from_numpy(blob) for blob in blobs]
        for name, blobs in Weights.read(run.last).blobs.items()
    }


@pytest.fixture
def trained(tmp_path, scenes):
    def go(name, net=SMALL, solver="", data=scenes, **options):
        path = write_project(tmp_path / "specs" / name, net, f"base_lr: 0.01 max_iter: 24 {solver}")
        return train(path, data, out=tmp_path / name, device="cpu", **options)

    return go


def test_the_run_folder(trained):
    run = trained("run", solver="test_interval: 10 snapshot: 12 display: 6")
    assert "num_output: 7" in run.net.read_text()
    assert "Validation at step 10" in run.log.read_text()
    assert "Training on the CPU" in run.log.read_text()
    assert [Weights.read(path).iteration for path in (run.snapshot(12), run.snapshot(24), run.last)] == [
        12,
        24,
        24,
    ]
    records = [json.loads(line) for line in run.metrics.read_text().splitlines()]
    scores = {each["step"]: each["validation"]["pixel_accuracy"] for each in records if "validation" in each}
    assert list(scores) == [0, 10, 20, 24]
    assert Weights.read(run.weights()).iteration == max([24, 20, 10], key=scores.get)


def test_the_saved_solver_repeats_the_run(trained, scenes, tmp_path):
    first, other = trained("first"), trained("other")
    again = train(first.solver, scenes, out=tmp_path / "again", device="cpu")
    torch.testing.assert_close(blobs_of(again), blobs_of(first), rtol=0, atol=0)
    assert not torch.equal(blobs_of(other)["score"][0], blobs_of(first)["score"][0])
    assert first.weights() == first.last


def test_iter_size_joins_batches(trained):
    """With every pixel labelled, two batches of 2 are one of 4."""
    halves = trained("halves", solver="random_seed: 1 iter_size: 2")
    whole = trained("whole", SMALL.replace("batch_size: 2", "batch_size: 4"), "random_seed: 1")
    torch.testing.assert_close(blobs_of(halves), blobs_of(whole))


def test_the_mean_is_the_training_images(trained, scenes):
    photos = [sample.read()[0] for sample in read_siftflow(scenes).split("train")]
    np.testing.assert_allclose(blobs_of(trained("run"))["centred"][0], np.mean(photos, (0, 1, 2)), rtol=1e-5)


def test_bfloat16_trains_alike(trained):
    full, mixed = (
        trained(name, solver=f"random_seed: 1 precision: {name}") for name in ("FLOAT32", "BFLOAT16")
    )
    torch.testing.assert_close(blobs_of(mixed), blobs_of(full), rtol=0, atol=0.01)
    assert not torch.equal(blobs_of(mixed)["score"][0], blobs_of(full)["score"][0])


@pytest.mark.parametrize("name", ["wang-3.1", "wang-4.1-warm"])
def test_a_net_that_needs_weights_names_the_command(name, scenes, tmp_path):
    source = {"wang-3.1": "wang-1", "wang-4.1-warm": "wang-3.1"}[name]
    with pytest.raises(
        UserError, match=f"sceneparse train --solver {source} --data .*--weights runs/{source}"
    ):
        train(name, scenes, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


FROZEN = "param { lr_mult: 0 } param { lr_mult: 0 }"
ON_FROZEN = (
    DATA.replace("batch_size: 2", "batch_size: 4 augment { mirror: true }")
    + conv("hidden", "centred", 7, 3, "pad: 1", outside=FROZEN)
    + pool("coarse", "hidden")
    + up("up", "coarse", 5, 2)
    + conv("head", "up", "${CLASSES:-7}", 3, "pad: 1")
    + layer("mean", "PreSegAverage", "head segments")
    + loss("mean")
)


@pytest.mark.parametrize("budget", [0, 1, 100])
def test_the_optimiser_and_frozen_cache_change_nothing(trained, budget):
    source = trained("source")
    solver = f"random_seed: 1 frozen_cache_mb: {budget}"
    fast = trained("fast", ON_FROZEN, solver, weights=source.folder)
    written = trained("written", ON_FROZEN, solver, weights=source.folder, optimize=False)
    torch.testing.assert_close(blobs_of(fast), blobs_of(written))
    torch.testing.assert_close(blobs_of(fast)["hidden"], blobs_of(source)["hidden"], rtol=0, atol=0)


@pytest.mark.parametrize(("budget", "images_seen"), [(1 << 30, 3), (7 * 24 * 24 * 4, 5), (1, 6)])
def test_frozen_layers_run_once_within_the_budget(budget, images_seen):
    net, seen = net_from(ON_FROZEN, optimize=False), []
    first = next(node.layer for node in net.graph.nodes if isinstance(node.layer, Convolving))
    first.register_forward_hook(lambda layer, bottoms, top: seen.append(len(top)))
    step, ids = Step(net.graph, budget), torch.zeros(3, 1, 48, 48, dtype=torch.int64)
    batch = {"data": torch.rand(3, 3, 48, 48), "label": ids, "segments": ids}
    assert step("abc", batch) == step("abc", batch)
    assert sum(seen) == images_seen


@pytest.mark.parametrize("optimize", [False, True])
def test_frozen_features_are_kept_at_low_resolution(optimize):
    assert [blob.shape[1:] for blob in frozen_blobs(Net("wang-3.1", optimize=optimize).graph)] == [
        (32, 64, 64)
    ]
    assert frozen_blobs(Net("wang-2.2", optimize=optimize).graph) == []


@pytest.mark.parametrize("names", ["abcdefg", "abcdefghi"])
def test_new_classes_restart_only_the_layers_sized_by_them(trained, scenes, tmp_path, names):
    other = shutil.copytree(scenes, tmp_path / "data")
    for path in other.rglob("*.mat"):
        savemat(path, {"S": loadmat(path)["S"], "names": np.array(list(names), dtype=object)})
    log = trained("tuned", data=other, weights=trained("source").folder).log.read_text()
    assert "count start fresh: score." in log
    assert "centred, hidden. Starting fresh: score." in log


@pytest.mark.parametrize(
    ("net", "words"),
    [
        (SMALL.replace("${CLASSES}", "5"), r':4: layer "score": .* 5 channels, for 7 classes'),
        (DATA + conv("score", "centred", 7, 1), "no loss"),
        (SMALL + layer("late", "Softmax", "scores", "include { phase: TEST }"), 'Did you mean "score"'),
        (
            DATA + conv("s", "centred", 7, 1) + layer("m", "PreSegAverage", "s label") + loss("m"),
            "depend on the labels",
        ),
        (ON_FROZEN, "frozen"),
    ],
)
def test_refused_before_any_work(trained, tmp_path, net, words):
    with pytest.raises(UserError, match=words):
        trained("run", net)
    assert not (tmp_path / "run").exists()


def test_restarts_continue_the_best_seed_as_if_unbroken(trained):
    run = trained("several", solver="random_seed: 5 restart_iter: 4 momentum: 0.9", restarts=3)
    records = [json.loads(line) for line in run.metrics.read_text().splitlines()]
    trials = {each["seed"]: each["trial"]["pixel_accuracy"] for each in records if "trial" in each}
    assert (list(trials), len(set(trials.values()))) == ([5, 6, 7], 3)
    alone = trained("alone", solver=f"random_seed: {max(trials, key=trials.get)} momentum: 0.9")
    torch.testing.assert_close(blobs_of(run), blobs_of(alone), rtol=0, atol=0)


def test_balanced_sampling_leaves_no_class_favoured(trained):
    """A net that sees nothing learns only how often each class counts."""
    blind = SMALL.replace("scale: 0.01", "scale: 0").replace("batch_size: 2", "batch_size: 16 SAMPLING")
    spreads = []
    for sampling in ("NATURAL", "BALANCED"):
        spec = blind.replace("SAMPLING", f"sampling: {sampling}")
        run = trained(
            sampling, spec, "random_seed: 1 momentum: 0.5", overrides=[("base_lr", "0.3"), ("max_iter", "80")]
        )
        probabilities = torch.softmax(net_scores(run), 0)
        spreads.append((probabilities.max() / probabilities.min()).item())
    assert spreads[0] > 5
    assert spreads[1] < 1.3


def net_scores(run):
    blobs = blobs_of(run)
    return blobs["score"][0][:, :, 0, 0] @ blobs["hidden"][1] + blobs["score"][1]


@pytest.mark.parametrize("rule", ["SGD", "AdamW", "SOAP"])
def test_absent_connections_stay_absent(trained, rule):
    sparse = SMALL.replace("pad: 1", "pad: 1 connect { maps: 2 channel: 0 } connect { fan_in: 2 }")
    weight = blobs_of(trained("run", sparse, f'type: "{rule}" weight_decay: 0.1'))["hidden"][0]
    reads = weight.abs().sum((2, 3)) > 0
    assert reads[:2].tolist() == [[True, False, False]] * 2
    assert reads[2:].sum(1).tolist() == [2] * 5
