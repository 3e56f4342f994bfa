from sceneparse.graph.graph import Node
from sceneparse.layers.batch_norm import BatchNorm
from sceneparse.layers.scale import BY_CHANNEL, Scale
from sceneparse.lowered.scaled_norm import ScaledNorm
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def scale_in_norm(node: Node, edit: Editor) -> str | None:
    """PyTorch's batch normalisation scales and shifts in the same pass over the values."""
    scale = known(node, Scale)
    before = edit.private_producer(node.inputs[0]) if scale and scale.traits == BY_CHANNEL else None
    norm = known(before, BatchNorm)
    if not (scale and before and norm and norm.uses_batch):
        return None
    edit.add(node, ScaledNorm(norm, scale), before.inputs[0], name=f"{before.name}+{node.name}")
    return f"{before.name} and {node.name} are one layer"
