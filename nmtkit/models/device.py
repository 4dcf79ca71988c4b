"""The choice of CPU or GPU, and the number of threads. torch is imported only when needed."""

import ctypes
import os
import re
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from nmtkit.errors import NmtkitError
from nmtkit.report import log

if TYPE_CHECKING:
    import torch

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_GPU_DRIVERS = ("/dev/nvidiactl", "/dev/kfd", "/usr/lib/wsl/lib/libcuda.so.1")

threads: int | None = None  # set by the commands; the library leaves the process as it finds it


def require_torch(purpose: str, alternative: str = "") -> None:
    """Raise NmtkitError if torch is not installed. `purpose` names what needs it."""
    if not find_spec("torch"):
        raise NmtkitError(
            f"{purpose} needs torch, which is not installed; run `pip install torch`{alternative}"
        )


def is_gpu(name: str | None) -> bool:
    """Tell whether the named device, or the default one, is a GPU."""
    if name == "cpu":
        return False
    if name in (None, "auto"):
        hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        has_driver = any(Path(path).exists() for path in _GPU_DRIVERS)
        if hidden or not has_driver or not find_spec("torch"):
            return False
    return choose_device(name).type == "cuda"


def check_device_name(name: str | None) -> None:
    """Raise NmtkitError unless a device's name is auto, cpu, cuda or cuda:N."""
    if name is not None and not re.fullmatch(r"auto|(cpu|cuda)(:(0|[1-9][0-9]?))?", str(name)):
        raise NmtkitError(f"unknown device {name!r}; use cpu, cuda or cuda:N")


def choose_device(name: str | None) -> "torch.device":
    """Return the named torch device, or by default a working GPU and otherwise the CPU.

    This also applies the thread count from `use_threads` to torch.
    """
    check_device_name(name)
    require_torch(f"the device {name}", ", or use --device cpu")
    import torch

    if threads:
        torch.set_num_threads(threads)
        torch.set_flush_denormal(True)  # fading LSTM states otherwise slow x86 down several times
    named = name not in (None, "auto")
    device = torch.device(str(name) if named else "cuda" if torch.cuda.is_available() else "cpu")
    if device.type == "cpu":
        return device
    if (device.index or 0) >= torch.cuda.device_count():
        raise NmtkitError(f"torch finds no device {name}; use --device cpu")
    if not (error := _probe_gpu(device)):
        return device
    if named:
        raise NmtkitError(f"torch cannot compute on {name} ({error}); use --device cpu")
    log.warning("using the CPU, since torch cannot compute on the GPU (%s)", error)
    return torch.device("cpu")


def _probe_gpu(device: "torch.device") -> str | None:
    """Run a tiny computation on a GPU, and return the error message if it fails.

    torch lists a GPU even if it has no kernels for it.
    """
    import torch

    try:
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device=device).add(1).item()
    except RuntimeError as error:
        return str(error).partition("\n")[0] or "an unnamed error"
    return None


def use_threads(count: int) -> None:
    """Set the process's thread count and tune malloc. Call this before opening any runtime."""
    global threads
    threads = count
    # By default glibc gives each large array back to the system, and faults it in again.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)
