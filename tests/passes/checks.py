import torch

from sceneparse.regions import gradient_tree
from sceneparse.regions.ranges import Regions
from tests.specs import pair_from


def fired(net):
    return {name for name, _ in net.graph.rewrites}


def random_inputs(net, classes, size, images=2):
    if (data := net.graph.data_node()) and data.layer.segmenter and data.layer.segmenter.gives_tree:
        photos = torch.randint(256, (images, *size, 3), dtype=torch.uint8).numpy()
        blobs = data.layer.segmenter.blobs([Regions.of_tree(gradient_tree(photo, 20)) for photo in photos])
        tables = {top.name: torch.from_numpy(blob) for top, blob in zip(data.outputs[2:], blobs, strict=True)}
    else:
        tables = {}
    draws = {
        "data": lambda: torch.randn(images, 3, *size, dtype=torch.float64),
        "label": lambda: torch.randint(classes, (images, 1, *size)).masked_fill(
            torch.rand(images, 1, *size) < 0.2, 255
        ),
        "segments": lambda: torch.randint(4, (images, 1, *size)) * 3,
    }
    return {name: tables[name] if name in tables else draws[name]() for name in net.graph.inputs}


def results(net, inputs):
    """Every output, and the gradient of a fixed mix of them for the image and every parameter."""
    data = inputs["data"].clone().requires_grad_()
    with torch.random.fork_rng([]):  # Each net drops the same values.
        outputs = net(**{**inputs, "data": data})
    mix = sum(
        (top * torch.arange(1, top.numel() + 1).view(top.shape).cos()).sum() for top in outputs.values()
    )
    learned = {
        f"{name}.{index}": each for name, blobs in net.params.items() for index, each in enumerate(blobs)
    }
    learned = {"data": data, **{name: each for name, each in learned.items() if each.requires_grad}}
    gradients = (
        torch.autograd.grad(mix, list(learned.values()), materialize_grads=True) if mix.requires_grad else []
    )
    return {
        **outputs,
        **{f"{name}.grad": gradient for name, gradient in zip(learned, gradients, strict=False)},
    }


def assert_exact(text, sizes, classes=3, phase="train"):
    """Returns the optimised net, having compared it with the spec as written."""
    written, optimised = pair_from(text, phase=phase)
    for size in sizes:
        inputs = random_inputs(written, classes, size)
        torch.testing.assert_close(results(optimised, inputs), results(written, inputs), rtol=1e-8, atol=1e-9)
    return optimised
