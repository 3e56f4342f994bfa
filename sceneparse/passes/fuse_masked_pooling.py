from sceneparse.graph.graph import Node
from sceneparse.layers.masked_pooling import MaskedPooling
from sceneparse.lowered.fused_masked_pooling import FusedMaskedPooling
from sceneparse.passes.rewriting import Editor, rewriting


@rewriting
def fuse_masked_pooling(node: Node, edit: Editor) -> str | None:
    """The largest features are found in place, without a copy of those under each segment."""
    if type(node.layer) is not MaskedPooling:
        return None
    edit.add(node, FusedMaskedPooling(node.layer.spec), *node.inputs)
    return f"{node.name} pools in one pass"
