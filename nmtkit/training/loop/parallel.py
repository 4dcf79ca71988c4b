"""The processes of one run: one alone, or those that torchrun started.

Data-parallel threads: each takes some of a batch's rows.

A small network's products are too small for torch to divide well. Its threads also meet hundreds of
times in a step, so that on a busy machine two are several times slower than one. These meet once.
"""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, distributed, nn

from nmtkit.errors import NmtkitError
from nmtkit.models.device import choose_device
from nmtkit.models.networks.layers import State, use_batch_rows
from nmtkit.models.settings import Recipe
from nmtkit.report import log
from nmtkit.training.data.batches import TrainingBatch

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
def join_training_group(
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


Loss = Callable[[TrainingBatch, State | None], tuple[Tensor, Tensor, State]]  # as `Objective`

_FEWEST_ROWS = 12  # with fewer, a thread spends its time reading the weights
_MOST_WEIGHTS = 10_000_000  # beyond these, a gradient for each worker costs more than it saves


def choose_worker_count(threads: int, rows: int, weights: int) -> int:
    """The most workers that use all the threads and still have rows enough."""
    most = max(rows // _FEWEST_ROWS, 1) if weights <= _MOST_WEIGHTS else 1
    return max(n for n in range(1, min(most, threads) + 1) if threads % n == 0)


class DataParallelThreads:
    """Gives the gradient that one thread would, apart from rounding and penalties on padding.

    The calling thread is a worker, and keeps only a worker's share of torch's threads.
    """

    def __init__(self, size: int, parameters: Sequence[Tensor]) -> None:
        self._size, self._parameters = size, parameters
        threads = torch.get_num_threads() // size
        torch.set_num_threads(threads)
        self._pool = ThreadPoolExecutor(size - 1, initializer=_ready, initargs=(threads,))

    def backward(
        self, loss_of: Loss, batch: TrainingBatch, carried: State | None
    ) -> tuple[Tensor, State]:
        """Add the gradient of two or more rows to the parameters'. Gives the loss and the state."""
        rows = len(batch.source)

        def work(own: slice, generator: torch.Generator) -> tuple[Tensor, State, Sequence[Tensor]]:
            before = tuple(part[own] for part in carried) if carried else None
            with use_batch_rows(generator, rows, own):
                loss, plain, state = loss_of(TrainingBatch(*(part[own] for part in batch)), before)
            return plain, state, torch.autograd.grad(loss, self._parameters, materialize_grads=True)

        edges = sorted({rows * i // self._size for i in range(self._size + 1)})
        first, *rest = (slice(*pair) for pair in pairwise(edges))
        others = self._pool.map(work, rest, [torch.default_generator.clone_state() for _ in rest])
        losses, states, gradients = zip(work(first, torch.default_generator), *others, strict=True)
        for parameter, *parts in zip(self._parameters, *gradients, strict=True):
            # In a fixed order, so that a run repeats bit for bit.
            earlier = [] if parameter.grad is None else [parameter.grad]
            parameter.grad = reduce(torch.add, [*earlier, *parts]).contiguous()
        return torch.stack(losses).sum(), tuple(map(torch.cat, zip(*states, strict=True)))


def _ready(threads: int) -> None:
    """Both settings belong to the thread."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
