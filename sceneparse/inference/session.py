"""An ONNX Runtime session on the device that was asked for, or the reason why not."""

import contextlib
import ctypes
import io
import logging
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

import onnxruntime

from sceneparse.errors import UserError, first_line, suggest
from sceneparse.threads import cores

log = logging.getLogger(__name__)

DEVICES = ("auto", "cpu", "cuda")
CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_NO_DRIVER = "no NVIDIA driver is installed"
_NO_GPU = "the NVIDIA driver finds no GPU"


def open_session(
    path: Path, device: str = "auto", threads: int | None = None
) -> onnxruntime.InferenceSession:
    if device not in DEVICES:
        raise UserError(f'"{device}" is not a device. {suggest(device, DEVICES)}')
    if not path.is_file():
        raise UserError("no such file. Check the path, or export it first.", path)
    if device != "cpu":
        session, obstacle = _try_cuda(path)
        if session:
            return session
        if device == "cuda":
            raise UserError(f"CUDA is not working: {obstacle}. Fix that, or use --device cpu.")
        if obstacle not in (_NO_DRIVER, _NO_GPU):
            log.warning("Not using the GPU: %s.", obstacle)
    try:
        return _create(path, [CPU], threads)
    except Exception as error:  # ONNX Runtime's errors share no closer base.
        cause = first_line(error).rpartition(":")[2].strip().rstrip(".")
        raise UserError(f"this is not a whole ONNX model ({cause}). Export it again.", path) from None


def device_of(session: onnxruntime.InferenceSession) -> str:
    return "cuda" if CUDA in session.get_providers() else "cpu"


def _create(path: Path, providers: list[Any], threads: int | None = None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Failures come back as exceptions.
    # Its own default counts the machine's cores, not those that this process may use.
    options.intra_op_num_threads = threads or cores()
    # Between runs, the cores are needed for decoding and segmenting.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(str(path), options, providers, enable_fallback=False)


def _try_cuda(path: Path) -> tuple[onnxruntime.InferenceSession | None, str | None]:
    if obstacle := _driver_obstacle():
        return None, obstacle
    if CUDA not in onnxruntime.get_available_providers():
        return None, _package_obstacle() or "this ONNX Runtime has no CUDA support; install onnxruntime-gpu"
    notices = io.StringIO()
    try:
        with contextlib.redirect_stdout(notices):  # They would land among the results.
            onnxruntime.preload_dlls()
            # The exhaustive search would run again for each image size, and TF32 would change labels.
            session = _create(path, [(CUDA, {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": "0"}), CPU])
        if device_of(session) == "cuda":
            return session, None
    except Exception as error:
        notices.write(str(error))
    missing = re.search(r"lib\w+\.so[.\d]*(?=: cannot open)|\w+\.dll", notices.getvalue())
    cause = (
        f"{missing[0]} is missing"
        if missing
        else notices.getvalue().strip()[-300:] or "its libraries did not load"
    )
    return (
        None,
        _package_obstacle() or f"{cause}; install them with `pip install 'onnxruntime-gpu[cuda,cudnn]'`",
    )


def _driver_obstacle() -> str | None:
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return _NO_DRIVER
    count = ctypes.c_int()
    failed = driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))
    return _NO_GPU if failed or not count.value else None


def _package_obstacle() -> str | None:
    if all(any(metadata.distributions(name=name)) for name in ("onnxruntime", "onnxruntime-gpu")):
        return "onnxruntime and onnxruntime-gpu overwrite each other; remove both, then install the latter"
    return None
