from sceneparse.graph.graph import Node
from sceneparse.kernels.max_pool import MAX_SIDE
from sceneparse.layers.convolution import Convolving
from sceneparse.layers.pooling import Pooling
from sceneparse.layers.window import Window
from sceneparse.lowered.fused_pooling import PooledConvolution
from sceneparse.passes.rewriting import Editor, known, rewriting

_MOST_WEIGHTS = 1 << 17  # With more, the filters leave the cache, and a dense backward pass is faster.


@rewriting
def fuse_pooling(node: Node, edit: Editor) -> str | None:
    """Max pooling leaves most of a convolution's gradient zero, so the backward pass skips those parts."""
    pooling = known(node, Pooling)
    if not (pooling and pooling.takes_max and pooling.window):
        return None
    side = pooling.window.kernel[0]
    if not 1 < side <= MAX_SIDE or pooling.window != Window(kernel=(side, side), stride=(side, side)):
        return None
    before = edit.private_producer(node.inputs[0])
    convolution = known(before, Convolving)
    if not (before and convolution) or convolution.groups > 1:
        return None
    window = convolution.window
    weights = before.inputs[0].shape[1] * window.kernel[0] * window.kernel[1] * node.inputs[0].shape[1]
    if window != Window(window.kernel, pad=window.pad) or weights > _MOST_WEIGHTS:
        return None
    edit.add(
        node, PooledConvolution(convolution, pooling), before.inputs[0], name=f"{before.name}+{node.name}"
    )
    return f"{before.name}'s backward pass visits only the winners of {node.name}"
