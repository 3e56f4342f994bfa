"""What must hold before a run starts."""

from sceneparse.data.dataset import Dataset
from sceneparse.errors import UserError, some
from sceneparse.graph.graph import Graph
from sceneparse.graph.labelling import scores_node
from sceneparse.layers.judging import Judging
from sceneparse.spec.net import NetSpec
from sceneparse.spec.variables import CLASSES


def check_trainable(graph: Graph, spec: NetSpec) -> None:
    if not graph.loss_weights:
        raise UserError('the net has no loss. End it with a "SoftmaxWithLoss" layer.', graph.nodes[-1].place)
    if not any(
        parameter.requires_grad for node in graph.to_loss().nodes for parameter in node.layer.parameters()
    ):
        raise UserError(
            "no layer before the loss can learn. Give one an lr_mult above 0.", spec.place("layer")
        )


def check_class_count(graph: Graph, dataset: Dataset, also_scores: bool) -> None:
    data = graph.data_node()
    assert data
    scores = [node.inputs[0] for node in graph.nodes if isinstance(node.layer, Judging)]
    for blob in [*scores, scores_node(graph, data)[1]] if also_scores else scores:
        if blob.shape[1] != len(dataset.classes):
            makers = [node for node in graph.computing({"": blob}).nodes if list(node.layer.parameters())]
            problem = f'"{blob.name}" has {blob.shape[1]} channels, for {len(dataset.classes)} classes.'
            sized = some(node.name for node in makers if node.outputs[0].shape[1:2] == blob.shape[1:2])
            raise UserError(
                f"{problem} Write num_output: ${{{CLASSES}}} in {sized}.", (makers or [data])[-1].place
            )
