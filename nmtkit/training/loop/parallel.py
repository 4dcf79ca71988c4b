"""Data-parallel training, across the processes that torchrun starts and across threads.

A small network's matrix products are too small for torch to divide well. Its threads also
synchronise hundreds of times in a step, so that on a busy machine two are several times slower than
one. The threads here each take some rows of a batch, and synchronise once.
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
_MIN_ROWS = 12  # for a worker; with fewer, it spends its time reading the weights
_MAX_WEIGHTS = 10_000_000  # beyond these, a gradient for each worker costs more than it saves

# Maps a batch and the carried state to the loss to minimise, the loss to report, and the new state.
LossFunction = Callable[[TrainingBatch, State | None], tuple[Tensor, Tensor, State]]


@dataclass(frozen=True)
class ProcessGroup:
    """The processes of one training run, as one of them sees it. A lone process has size 1."""

    device: torch.device
    rank: int = 0
    size: int = 1

    @property
    def is_leader(self) -> bool:
        """Whether this is rank 0, which alone reports progress and writes files."""
        return self.rank == 0

    def __str__(self) -> str:
        return str(self.device) if self.size == 1 else f"{self.size} × {self.device.type}"

    def sum_gradients(self, parameters: Sequence[Tensor]) -> None:
        """Replace each parameter's gradient by its sum over all ranks.

        Unlike DistributedDataParallel, this does not also send a network's frozen buffers.
        """
        if self.size > 1:
            gradients = [part.grad for part in parameters if part.grad is not None]
            total = nn.utils.parameters_to_vector(gradients)
            distributed.all_reduce(total)
            nn.utils.vector_to_parameters(total, gradients)

    def gather(self, tensor: Tensor) -> Tensor:
        """Return every rank's tensor, stacked along a new first dimension."""
        if self.size == 1:
            return tensor[None]
        parts = [tensor.new_empty(tensor.shape) for _ in range(self.size)]
        distributed.all_gather(parts, tensor.contiguous())
        return torch.stack(parts)

    def exchange(self, values: Sequence[float]) -> list[tuple[float, ...]]:
        """Share numbers among all ranks. For each value, return what each rank holds."""
        if self.size == 1:
            return [(value,) for value in values]
        own = torch.tensor(values, dtype=torch.float64, device=self.device)
        return [tuple(column) for column in self.gather(own).T.tolist()]


@contextmanager
def join_training_group(
    device: torch.device, recipe: Recipe, data: str | None
) -> Iterator[ProcessGroup]:
    """Join the run's other processes, if any, and silence all but the leader.

    Refuse mixed precision without CUDA, and several processes that would read one pipe.
    """
    if recipe.mixed_precision and device.type != "cuda":
        raise NmtkitError("mixed precision needs a CUDA device; leave out --mixed-precision")
    with _connect_processes(device) as group:
        if group.size > 1 and not Path(data or "-").is_file():
            raise NmtkitError("under torchrun every rank reads the pairs, so name a file")
        if not group.is_leader:
            log.setLevel(logging.ERROR)
        yield group


@contextmanager
def _connect_processes(device: torch.device) -> Iterator[ProcessGroup]:
    """Connect to the processes that torchrun started, and report a lost one as an NmtkitError."""
    size = int(os.environ.get("WORLD_SIZE", "1"))
    if device.type == "cuda":
        index = os.environ.get("LOCAL_RANK", "0") if size > 1 else device.index or 0
        device = choose_device(f"cuda:{index}")
        torch.cuda.set_device(device)  # only the current device gets seeded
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


def choose_worker_count(threads: int, rows: int, weights: int) -> int:
    """Return the most workers that share the threads evenly and each get enough rows of a batch."""
    most = max(rows // _MIN_ROWS, 1) if weights <= _MAX_WEIGHTS else 1
    return max(n for n in range(1, min(most, threads) + 1) if threads % n == 0)


class DataParallelThreads:
    """Worker threads that each compute the gradient of some rows of a batch.

    The sum is the gradient that one thread would give, apart from rounding and penalties on
    padding. The calling thread is a worker too, and keeps only a worker's share of torch's threads.
    """

    def __init__(self, size: int, parameters: Sequence[Tensor]) -> None:
        self._size, self._parameters = size, parameters
        threads = torch.get_num_threads() // size
        torch.set_num_threads(threads)

        def configure_worker() -> None:  # a new thread inherits neither setting
            torch.set_num_threads(threads)
            torch.set_flush_denormal(True)

        self._pool = ThreadPoolExecutor(size - 1, initializer=configure_worker)

    def backward(
        self, compute_loss: LossFunction, batch: TrainingBatch, carried: State | None
    ) -> tuple[Tensor, State]:
        """Add a batch's gradient to the parameters, and return its loss and its final state.

        The batch must have at least two rows.
        """
        rows = len(batch.source)

        def run_worker(
            own: slice, generator: torch.Generator
        ) -> tuple[Tensor, State, Sequence[Tensor]]:
            """Return the loss, the final state and the gradients of the rows `own`."""
            before = tuple(part[own] for part in carried) if carried else None
            with use_batch_rows(generator, rows, own):
                shard = TrainingBatch(*(part[own] for part in batch))
                loss, plain, state = compute_loss(shard, before)
            return plain, state, torch.autograd.grad(loss, self._parameters, materialize_grads=True)

        edges = sorted({rows * i // self._size for i in range(self._size + 1)})
        first, *rest = (slice(*pair) for pair in pairwise(edges))
        generator = torch.default_generator
        others = self._pool.map(run_worker, rest, [generator.clone_state() for _ in rest])
        losses, states, gradients = zip(run_worker(first, generator), *others, strict=True)
        for parameter, *parts in zip(self._parameters, *gradients, strict=True):
            # The sum has a fixed order, so that a run repeats bit for bit.
            earlier = [] if parameter.grad is None else [parameter.grad]
            parameter.grad = reduce(torch.add, [*earlier, *parts]).contiguous()
        return torch.stack(losses).sum(), tuple(map(torch.cat, zip(*states, strict=True)))
