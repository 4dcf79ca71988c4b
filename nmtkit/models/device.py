"""Where a model runs."""

import torch

from nmtkit.errors import NmtkitError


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
