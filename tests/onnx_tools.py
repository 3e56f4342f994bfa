from pathlib import Path

import onnx
import onnxruntime

_LINES = (Path(__file__).parent / "export" / "cuda_kernels.txt").read_text().splitlines()
CUDA_KERNELS = {line.split()[0]: set(line.split()[1:]) for line in _LINES if not line.startswith("#")}
_TYPED_BY_INPUT = {"Where": 1}


def run_onnx(path, **arrays):
    session = onnxruntime.InferenceSession(str(path), providers=["CPUExecutionProvider"])
    return dict(
        zip([output.name for output in session.get_outputs()], session.run(None, arrays), strict=True)
    )


def without_cuda_kernel(path):
    """The operators, with their types, that would send a tensor of a free size back to the CPU."""

    def lacking(graph, values):
        values = {
            **values,
            **{each.name: each.type.tensor_type for each in (*graph.input, *graph.value_info, *graph.output)},
        }
        for node in graph.node:
            for attribute in node.attribute:
                if attribute.HasField("g"):
                    yield from lacking(attribute.g, values)
            tensors = [values[name] for name in (*node.input, *node.output) if name in values]
            if any(not size.HasField("dim_value") for tensor in tensors for size in tensor.shape.dim):
                typed = values.get(node.input[_TYPED_BY_INPUT.get(node.op_type, 0)])
                dtype = onnx.TensorProto.DataType.Name(typed.elem_type).lower() if typed else None
                if node.op_type not in CUDA_KERNELS or (dtype and dtype not in CUDA_KERNELS[node.op_type]):
                    yield f"{node.op_type}({dtype})"

    return set(lacking(onnx.load(path).graph, {}))
