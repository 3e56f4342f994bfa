import pytest

from sceneparse import UserError
from tests.specs import conv, inputs, layer, net_from, up


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * 2_000_001, "limit for a spec is 2 MB"),
        (layer("r", "ReLU", "data", tops="data") * 5000, "5,000 layers"),
        (conv("a", "data", 40000, 1) + conv("b", "a", 40000, 1), "parameters. The limit"),
        (up("a", "data", 1, 6000), "values for each image"),
    ],
    ids=["bytes", "layers", "parameters", "values"],
)
def test_specs_past_a_limit(text, words):
    with pytest.raises(UserError, match=words):
        net_from(inputs(data=(1, 3, 8, 8)) + text)
