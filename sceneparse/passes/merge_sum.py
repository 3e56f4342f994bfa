from dataclasses import replace

from sceneparse.graph.graph import Blob, Node
from sceneparse.layers.eltwise import Eltwise
from sceneparse.lowered.blocks import FromBlocks
from sceneparse.lowered.composed import Branch, ComposedConvolution
from sceneparse.passes.patterns import nested_sides, through_corner_crop
from sceneparse.passes.rewriting import Editor, known, rewriting
from sceneparse.spec.schema_pb2 import EltwiseParameter


@rewriting
def merge_sum(node: Node, edit: Editor) -> str | None:
    """Composed convolutions that are summed share one block form, and are summed in it."""
    eltwise = known(node, Eltwise)
    if not eltwise or eltwise.operation != EltwiseParameter.SUM:
        return None
    branches: list[Branch] = []
    bottoms: list[Blob] = []
    names, frames = [], []
    for blob, coefficient in zip(node.inputs, eltwise.coefficients, strict=True):
        uncropped, cropped_to = through_corner_crop(blob, edit)
        unpacking = edit.private_producer(uncropped)
        term = (
            edit.private_producer(unpacking.inputs[0]) if unpacking and known(unpacking, FromBlocks) else None
        )
        composed = known(term, ComposedConvolution)
        if not (term and composed):
            return None
        if cropped_to and composed.branches[0].convolution.window.kernel != (1, 1):
            return None  # Only a 1×1 convolution gives the same whether it is cropped before or after.
        branches += [
            Branch(each.deconvolution, each.convolution, each.coefficient * coefficient)
            for each in composed.branches
        ]
        bottoms += term.inputs[:-1]
        names.append(term.name)
        frames.append(
            (replace(composed.blocks, scale=1), cropped_to)
            if cropped_to
            else (composed.blocks, term.inputs[-1])
        )
    sides = nested_sides(branch.side for branch in branches)
    if not sides or len({branch.convolution.window for branch in branches}) > 1:
        return None
    blocks, like = min(frames, key=lambda frame: frame[0].scale)  # A cropped one, if there is one.
    blocks = replace(blocks, sides=sides)
    merged = ComposedConvolution(branches, blocks, node.outputs[0].shape[1])
    edit.add(node, FromBlocks(blocks), edit.add(node, merged, *bottoms, like), like)
    return f"{node.name} adds {', '.join(names)} in one block form"
