"""Where a model runs."""

import ctypes

import torch

from nmtkit.errors import NmtkitError

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def choose_device(name: str | None) -> torch.device:
    """The named device, or a GPU if there is one."""
    if name in (None, "auto"):
        name = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        device = torch.device(str(name))
    except RuntimeError:
        device = None
    if device is None or device.type not in ("cpu", "cuda"):
        raise NmtkitError(f"unknown device {name!r}; use cpu, cuda or cuda:N")
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise NmtkitError(f"torch finds no device {name}; use --device cpu")
    return device


def use_threads(threads: int) -> None:
    """Set up the process for computing. The library never does this by itself."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)  # fading LSTM states otherwise slow x86 down several times
    # By default glibc gives each large tensor back to the system, and faults it in again.
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, 32 << 20)
        mallopt(_M_TRIM_THRESHOLD, 256 << 20)
