"""Data-parallel threads: each takes some of a batch's rows.

A small network's products are too small for torch to divide well. Its threads also meet hundreds of
times in a step, so that on a busy machine two are several times slower than one. These meet once.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import pairwise

import torch
from torch import Tensor

from nmtkit.models.networks.dropout import portion
from nmtkit.models.networks.layers import State
from nmtkit.training.batches import Batch

Loss = Callable[[Batch, State | None], tuple[Tensor, Tensor, State]]  # as `Objective`

_FEWEST_ROWS = 12  # with fewer, a thread spends its time reading the weights
_MOST_WEIGHTS = 10_000_000  # beyond these, a gradient for each worker costs more than it saves


def worker_count(threads: int, rows: int, weights: int) -> int:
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

    def backward(self, loss_of: Loss, batch: Batch, carried: State | None) -> tuple[Tensor, State]:
        """Add the gradient of two or more rows to the parameters'. Gives the loss and the state."""
        rows = len(batch.source)

        def work(own: slice, generator: torch.Generator) -> tuple[Tensor, State, Sequence[Tensor]]:
            before = tuple(part[own] for part in carried) if carried else None
            with portion(generator, rows, own):
                loss, plain, state = loss_of(Batch(*(part[own] for part in batch)), before)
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
