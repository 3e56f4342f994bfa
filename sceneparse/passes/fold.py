from sceneparse.graph.graph import Node
from sceneparse.layers import Trait
from sceneparse.layers.colour import ColourSpace, MeanSubtraction
from sceneparse.layers.convolution import Convolving
from sceneparse.layers.scale import Rescaling
from sceneparse.lowered.derived import Centring, FoldedConvolution, RescaledConvolution, ScaledConvolution
from sceneparse.passes.patterns import dense_convolution
from sceneparse.passes.rewriting import Editor, known, rewriting

_MOST_CHANNELS = 256  # Folding into a later convolution multiplies by a matrix of all the channels.


@rewriting
def fold(node: Node, edit: Editor) -> str | None:
    """For inference: normalisation and scaling become part of a neighbouring convolution's weights."""
    before = edit.private_producer(node.inputs[0]) if node.inputs else None
    if not before:
        return None
    if rescaling := known(node, Rescaling):
        if not ((convolution := known(before, Convolving)) and _foldable(node)):
            return None
        edit.add(before, RescaledConvolution(convolution, rescaling), before.inputs[0])
        return f"{node.name} is folded into {before.name}"
    if (convolution := dense_convolution(before)) and _foldable(node):
        edit.add(before, FoldedConvolution(convolution, node.layer, None), before.inputs[0])
        return f"{node.name} is folded into {before.name}"
    if (
        not ((convolution := dense_convolution(node)) and _foldable(before))
        or before.inputs[0].shape[1] > _MOST_CHANNELS
    ):
        return None
    # Padding comes after the layer, so a constant that it adds is missing from the border.
    if not any(convolution.window.pad) or known(before, ColourSpace):
        edit.add(
            node, FoldedConvolution(convolution, before.layer, before.inputs[0].shape[1]), before.inputs[0]
        )
        return f"{before.name} is folded into {node.name}"
    if centring := known(before, MeanSubtraction):
        centred = edit.add(before, Centring(centring), before.inputs[0])
        edit.add(node, ScaledConvolution(convolution, centring.scale), centred)
        return f"the scale of {before.name} is folded into {node.name}"
    return None


def _foldable(node: Node) -> bool:
    linear = Trait.PER_PIXEL | Trait.LINEAR in node.layer.traits and not isinstance(node.layer, Convolving)
    return (
        linear
        and len(node.inputs) == len(node.outputs) == 1
        and node.inputs[0].shape == node.outputs[0].shape
    )
