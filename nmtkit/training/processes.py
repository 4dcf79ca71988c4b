"""The processes of one run: one alone, or those that torchrun started."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import torch
from torch import Tensor, distributed, nn

from nmtkit.errors import NmtkitError
from nmtkit.models.device import choose_device
from nmtkit.models.settings import Recipe
from nmtkit.report import log

_TIMEOUT = 1800  # seconds of silence from a rank; a closed connection is noticed at once


@dataclass(frozen=True)
class ProcessGroup:
    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        return self.rank == 0

    def __str__(self) -> str:
        return str(self.device) if self.size == 1 else f"{self.size} × {self.device.type}"

    def sum_gradients(self, parameters: Sequence[Tensor]) -> None:
        """For a network that is mostly buffers, which `parallel` would send at each step."""
        if self.size > 1:
            gradients = [part.grad for part in parameters if part.grad is not None]
            total = nn.utils.parameters_to_vector(gradients)
            distributed.all_reduce(total)
            nn.utils.vector_to_parameters(total, gradients)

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
def training_group(
    device: torch.device, recipe: Recipe, data: str | None
) -> Iterator[ProcessGroup]:
    """The group, if it can train by this recipe on this file. Only its leader reports."""
    if recipe.mixed_precision and device.type != "cuda":
        raise NmtkitError("mixed precision needs a CUDA device; leave out --mixed-precision")
    with join_group(device) as group:
        if group.size > 1 and not Path(data or "-").is_file():
            raise NmtkitError("under torchrun every rank reads the pairs, so name a file")
        if not group.leads:
            log.setLevel(logging.ERROR)
        yield group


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
