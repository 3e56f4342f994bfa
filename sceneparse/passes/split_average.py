from sceneparse.graph.graph import Node
from sceneparse.layers.preseg_average import PreSegAverage
from sceneparse.lowered.regions import CompactIds, SegmentMeans, SegmentSpread
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def split_average(node: Node, edit: Editor) -> str | None:
    """Opens PreSegAverage up, so that other passes can put work between its halves."""
    if not known(node, PreSegAverage):
        return None
    ids = edit.add(node, CompactIds(), node.inputs[1])
    edit.add(node, SegmentSpread(), edit.add(node, SegmentMeans(), node.inputs[0], ids), ids)
    return f"{node.name} becomes a table of segment means, and their spreading"
