"""The processes of one run: one alone, or those that torchrun started."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

import torch
from torch import Tensor, distributed, nn

from nmtkit.errors import NmtkitError
from nmtkit.models.device import choose_device

_TIMEOUT = 1800  # seconds of silence from a rank; a closed connection is noticed at once


@dataclass(frozen=True)
class ProcessGroup:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        return self.rank == 0

    def parallel(self, module: nn.Module) -> nn.Module:
        if self.size == 1:
            return module
        ids = [self.device] if self.device.type == "cuda" else None
        return nn.parallel.DistributedDataParallel(module, ids)

    def gather(self, tensor: Tensor) -> Tensor:
        """Every rank's tensor, along a new first dimension."""
        if self.size == 1:
            return tensor[None]
        parts = [tensor.new_empty(tensor.shape) for _ in range(self.size)]
        distributed.all_gather(parts, tensor.contiguous())
        return torch.stack(parts)

    def exchange(self, values: Sequence[float]) -> list[tuple[float, ...]]:
        """For each of the values, what every rank holds."""
        if self.size == 1:
            return [(value,) for value in values]
        own = torch.tensor(values, dtype=torch.float64, device=self.device)
        return [tuple(column) for column in self.gather(own).T.tolist()]


@contextmanager
def join_group(device: torch.device) -> Iterator[ProcessGroup]:
    size = int(os.environ.get("WORLD_SIZE", "1"))
    if device.type == "cuda":
        index = os.environ.get("LOCAL_RANK", "0") if size > 1 else device.index or 0
        device = choose_device(f"cuda:{index}")
        torch.cuda.set_device(device)  # which is the one that gets seeded
    if size == 1:
        yield ProcessGroup(device)
        return
    timeout = timedelta(seconds=float(os.environ.get("NMTKIT_TIMEOUT", _TIMEOUT)))
    try:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=timeout)
        yield ProcessGroup(device, distributed.get_rank(), size)
        distributed.destroy_process_group()
    except RuntimeError as error:
        # gloo reports a lost peer as a plain RuntimeError.
        if not isinstance(error, distributed.DistError) and "gloo" not in str(error).lower():
            raise
        raise NmtkitError(
            "lost contact with another rank; see its messages, then run the same command to "
            f"resume ({str(error).splitlines()[0][-160:]})"
        ) from None
