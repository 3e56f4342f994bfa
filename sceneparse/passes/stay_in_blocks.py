from sceneparse.graph.graph import Node
from sceneparse.lowered.blocks import FromBlocks, IdsToBlocks
from sceneparse.lowered.regions import BlockLoss, SegmentMeans
from sceneparse.passes.patterns import crop_offset, pixel_loss
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def stay_in_blocks(node: Node, edit: Editor) -> str | None:
    """A sum over pixels does not mind their order, so the labels or segments are rearranged instead."""
    loss = pixel_loss(node)
    if not (loss or known(node, SegmentMeans)):
        return None
    unpacking = edit.producer(node.inputs[0])
    offset = crop_offset(unpacking)
    if unpacking and offset:
        unpacking = edit.producer(unpacking.inputs[0])
    layout = known(unpacking, FromBlocks)
    if not (unpacking and layout):
        return None
    squares, like = unpacking.inputs
    if loss:
        edit.add(node, BlockLoss(loss, layout.blocks, offset or (0, 0)), squares, node.inputs[1], like)
    else:
        ids = edit.add(node, IdsToBlocks(layout.blocks, offset or (0, 0)), node.inputs[1], like)
        edit.add(node, node.layer, squares, ids)
    return f"{node.name} reads its pixels in block form"
