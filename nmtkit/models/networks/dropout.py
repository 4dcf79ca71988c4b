"""Dropout whose masks are the same however a batch is divided among threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import torch
from torch import Tensor

_Portion = tuple[torch.Generator | None, int | None, slice]
_portion: ContextVar[_Portion] = ContextVar("portion", default=(None, None, slice(None)))


@contextmanager
def portion(generator: torch.Generator, rows: int, own: slice) -> Iterator[None]:
    """This thread has only its `own` of a batch's `rows`. It still draws masks for all of them."""
    token = _portion.set((generator, rows, own))
    try:
        yield
    finally:
        _portion.reset(token)


def mask(like: Tensor, rate: float, *shape: int) -> Tensor:
    drawn = like.new_empty(shape).bernoulli_(1 - rate, generator=_portion.get()[0])
    return drawn.div_(1 - rate)


def locked_dropout(x: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for all steps of a sequence."""
    if not (training and rate):
        return x
    _, rows, own = _portion.get()
    return x * mask(x, rate, rows or x.shape[0], 1, x.shape[2])[own]
