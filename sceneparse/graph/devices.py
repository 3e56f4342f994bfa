import torch

from sceneparse.errors import UserError


def torch_device(choice: str) -> torch.device:
    if choice != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if choice == "cuda":
        cause = "it finds no NVIDIA driver or GPU" if torch.version.cuda else "it is a build without CUDA"
        raise UserError(
            f"PyTorch {torch.__version__} cannot use CUDA: {cause}. Fix that, or use --device cpu."
        )
    return torch.device("cpu")


def describe(device: torch.device) -> str:
    if device.type == "cuda":
        return f"CUDA ({torch.cuda.get_device_name(device)})"
    return f"the CPU ({torch.get_num_threads()} threads)"
