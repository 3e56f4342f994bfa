import logging
import os

import pytest
import torch
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from sceneparse.cli import main
from sceneparse.data.generated import write_scenes

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

# pytest gives this logger a handler, which would make torch describe all that it traces.
logging.getLogger("torch.__trace").propagate = True
logging.getLogger("torch.__trace").disabled = True

if "PYTEST_XDIST_WORKER" in os.environ:
    torch.set_num_threads(1)


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCENEPARSE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def two_threads():
    before = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    write_scenes(folder, training=20, testing=4, size=48)
    return folder


@pytest.fixture(scope="session")
def cli():
    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run


@pytest.fixture(scope="session")
def run(tmp_path_factory, cli, scenes):
    """A trained PreSegAverage net."""
    folder = tmp_path_factory.mktemp("trained") / "run"
    cli(
        "train",
        "--solver",
        "demo",
        "--data",
        scenes,
        "--out",
        folder,
        "--set",
        "max_iter=60",
        "--device",
        "cpu",
    )
    return folder


@pytest.fixture(scope="session")
def exported(tmp_path_factory, cli, run):
    path = tmp_path_factory.mktemp("exported") / "model.onnx"
    cli("export", run, "--out", path, "--probabilities")
    return path
