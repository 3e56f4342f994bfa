from sceneparse.graph.graph import Node
from sceneparse.layers import Trait
from sceneparse.lowered.regions import SegmentMeans
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def average_first(node: Node, edit: Editor) -> str | None:
    """A mean commutes with a linear, per-pixel layer, which then runs once for each segment."""
    linear = edit.private_producer(node.inputs[0]) if known(node, SegmentMeans) else None
    if not linear or len(linear.inputs) > 1 or Trait.PER_PIXEL | Trait.LINEAR not in linear.layer.traits:
        return None
    if linear.inputs[0].shape[1] > 8 * linear.outputs[0].shape[1] and linear.outputs[0].shape[1] < 16:
        return None  # So narrow a result is cheaper to compute than its many inputs are to sum.
    edit.move(linear, edit.move(node, linear.inputs[0]))
    return f"{linear.name} runs on {node.name}'s segment means"
