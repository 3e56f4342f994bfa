import copy

from sceneparse.graph.graph import Node
from sceneparse.layers.local_norm import LocalNorm
from sceneparse.layers.pyramid import LaplacianPyramid
from sceneparse.lowered.fused_blur import fused_blur
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def fuse_blur(node: Node, edit: Editor) -> str | None:
    """A separable filter takes one pass over the image, where its shifted slices take one for each tap."""
    layer = known(node, LocalNorm) or known(node, LaplacianPyramid)
    if not layer or layer.blur is fused_blur:
        return None
    fused = copy.copy(layer)
    fused.blur = fused_blur
    edit.add(node, fused, *node.inputs)
    return f"{node.name} filters in one pass"
