from sceneparse.graph.graph import Node
from sceneparse.kernels.cross_entropy import MAX_CLASSES
from sceneparse.layers.activations import ReLU
from sceneparse.lowered.composed import ComposedConvolution
from sceneparse.lowered.fused_tail import FusedLoss, FusedMeans
from sceneparse.lowered.regions import BlockLoss, SegmentMeans
from sceneparse.passes.patterns import pixel_loss
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def fuse_tail(node: Node, edit: Editor) -> str | None:
    """The full-resolution end of a net runs in tiles that stay in the cache, forward and backward."""
    loss = pixel_loss(node) or known(node, BlockLoss)
    if not (loss or known(node, SegmentMeans)):
        return None
    if loss and node.inputs[0].shape[1] > MAX_CLASSES:
        return None
    parts, bottoms = [node], node.inputs[:1]
    before = edit.private_producer(bottoms[0])
    relu = known(before, ReLU)
    rectify = not loss and relu is not None and relu.slope == 0
    if before and rectify:
        parts, bottoms = [before, *parts], before.inputs
        before = edit.private_producer(bottoms[0])
    convolution = known(before, ComposedConvolution)
    if before and convolution:
        parts, bottoms = [before, *parts], before.inputs
    fused = FusedLoss(convolution, loss) if loss else FusedMeans(convolution, rectify)
    edit.add(node, fused, *node.inputs[1:], *bottoms, name="+".join(part.name for part in parts))
    return f"{', '.join(part.name for part in parts)}: one pass over the pixels"
