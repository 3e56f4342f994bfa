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


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes it natively. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
