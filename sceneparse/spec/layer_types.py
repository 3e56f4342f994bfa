"""The types that a spec may name. They are checked before parsing, which would stop at the first stranger."""

import re

from sceneparse.errors import Place, UserError, suggest
from sceneparse.spec.outline import Outline

TYPES = (
    *("Accuracy", "ArgMax", "BN", "BatchNorm", "Bias", "Channels", "Concat", "Convolution", "Crop"),
    *("Deconvolution", "Dropout", "DummyData", "ELU", "Eltwise", "EuclideanLoss", "Flatten", "InnerProduct"),
    *("Input", "Interp", "LRN", "LaplacianPyramid", "LocalNorm", "MaskedPooling", "MeanSubtraction"),
    *("PReLU", "Pooling", "Power", "PreSegAverage", "RGBToYUV", "ReLU", "Reshape", "Scale", "SceneData"),
    *("SegAccuracy", "SegmentLoss", "Sigmoid", "SigmoidCrossEntropyLoss", "Silence", "Slice", "Softmax"),
    *("Backbone", "ClassPrior", "Coordinates", "RandomMirror"),
    *("SoftmaxWithLoss", "Split", "TanH", "Unpooling", "Upsample"),
)
LIST_TYPES = ("DenseImageData", "ImageSegData")

_BY_OLD_NAME = {
    name.upper(): name for name in (*TYPES, *LIST_TYPES, "Data", "HDF5Data", "ImageData", "MemoryData")
} | {"SOFTMAXLOSS": "SoftmaxWithLoss"}


def from_old_name(name: str) -> str:
    return _BY_OLD_NAME.get(name.replace("_", ""), name)


def refuse_lacking(outline: Outline, file: str) -> None:
    blocks = outline.all("block")
    known = [*TYPES, *LIST_TYPES, "Python", *(block.text_of("name") or "" for block in blocks)]
    lacking: dict[str, list[Outline]] = {}
    for layer in (each for holder in (outline, *blocks) for each in holder.fields):
        kind = layer.text_of("type") or ""
        if layer.name in ("layer", "layers") and re.fullmatch(r"\w+", kind):
            name = from_old_name(kind) if layer.name == "layers" else kind
            reads_data = name.endswith("Data") and not layer.all("bottom")  # --data may stand in for it.
            if name not in known and not reads_data:
                lacking.setdefault(kind, []).append(layer)
    lines = []
    for kind, layers in lacking.items():
        first, *others = (Place(file, layer.line_of("type"), layer.text_of("name")) for layer in layers)
        again = f" Also in {', '.join(f'{each.layer} (line {each.line})' for each in others)}." * bool(others)
        advice = "Write it as a Python layer (docs/python-layers.md), or remove it."
        if not layers[0].all("top"):
            advice = "It gives no top, so the net works without it: remove it."
        lines.append(f'{first}: unknown type "{kind}". {suggest(kind, known, otherwise=advice)}{again}')
    if lines:
        raise UserError("\n".join(lines))
