from sceneparse.graph.graph import Node
from sceneparse.layers.argmax import ArgMax
from sceneparse.layers.softmax import Softmax
from sceneparse.passes.rewriting import Editor, known, rewriting


@rewriting
def drop_softmax(node: Node, edit: Editor) -> str | None:
    """A softmax does not change which class is best."""
    argmax = known(node, ArgMax)
    before = edit.producer(node.inputs[0]) if argmax else None
    softmax = known(before, Softmax)
    if not (argmax and before and softmax) or argmax.gives_values or argmax.axis != softmax.axis:
        return None
    edit.move(node, before.inputs[0])
    return f"{node.name} reads the scores from before {before.name}"
