"""Dropout whose masks are the same however a batch is divided among threads.

The parts that the architectures share. Sequences are (batch, time, features).
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary

_Portion = tuple[torch.Generator | None, int | None, slice]
_portion: ContextVar[_Portion] = ContextVar("portion", default=(None, None, slice(None)))


@contextmanager
def use_batch_rows(generator: torch.Generator, rows: int, own: slice) -> Iterator[None]:
    """This thread has only its `own` of a batch's `rows`. It still draws masks for all of them."""
    token = _portion.set((generator, rows, own))
    try:
        yield
    finally:
        _portion.reset(token)


def draw_dropout_mask(like: Tensor, rate: float, *shape: int) -> Tensor:
    drawn = like.new_empty(shape).bernoulli_(1 - rate, generator=_portion.get()[0])
    return drawn.div_(1 - rate)


def locked_dropout(x: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for all steps of a sequence."""
    if not (training and rate):
        return x
    _, rows, own = _portion.get()
    return x * draw_dropout_mask(x, rate, rows or x.shape[0], 1, x.shape[2])[own]


State = tuple[Tensor, ...]  # each with one row for each sequence
Transform = Callable[[Tensor], Tensor]


class EncoderMemory(NamedTuple):
    """An encoder's output, which stays as it is while the decoder runs.

    In training, row r of the decoder belongs to sentence r. In a search a sentence has several
    rows, and `grid` and `places`, from `stepping.arrange`, say which.
    """

    keys: Tensor  # (sentences, positions, keys)
    values: Tensor  # (sentences, positions, embedding)
    lengths: Tensor  # (sentences,), the end marker included
    grid: Tensor | None = None
    places: Tensor | None = None

    def scores(self, query: Tensor) -> Tensor:
        """(rows, time, positions): the product of each query with its sentence's keys."""
        return self._product(query, self.keys.transpose(1, 2))

    def weighted(self, weights: Tensor) -> Tensor:
        """(rows, time, embedding): the values, summed with these weights."""
        return self._product(weights, self.values)

    def row_lengths(self) -> Tensor:
        """(rows, 1, 1): the length of each row's sentence."""
        if self.grid is None or self.places is None:
            return self.lengths[:, None, None]
        return self.lengths[:, None].expand_as(self.grid).flatten()[self.places][:, None, None]

    def _product(self, rows: Tensor, sentences: Tensor) -> Tensor:
        if self.grid is None or self.places is None:
            return rows @ sentences
        return (rows[:, 0][self.grid] @ sentences).flatten(0, 1)[self.places][:, None]


class Embeddings(nn.Module):
    """The source, target and output embeddings."""

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        self.outputs = vocabulary.outputs
        self.tables = nn.ParameterList(
            torch.empty(len(vocabulary), shape.embedding) for _ in range(1 if shape.tied else 3)
        )
        self.bias = nn.Parameter(torch.zeros(self.outputs))
        self.scale = shape.embedding**0.5 if shape.residual else 1.0
        self.fast_logits: Transform | None = None

    def embed(self, ids: Tensor, target: bool = False) -> Tensor:
        table = self.tables[int(target and not self.shape.tied)]
        x = F.embedding(ids, table) * self.scale
        if self.training and (rate := self.shape.word_dropout):
            x = x * draw_dropout_mask(x, rate, len(table), 1)[ids]
        return locked_dropout(x, self.shape.input_dropout, self.training)

    def output_table(self) -> Tensor:
        table: Tensor = self.tables[-1]
        return table[: self.outputs]

    def logits(self, x: Tensor) -> Tensor:
        return (
            self.fast_logits(x) if self.fast_logits else F.linear(x, self.output_table(), self.bias)
        )


class Lstm(nn.Module):
    """One layer. A single step is spelled out, since torch's kernel is slow to set up."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True)
        self.fast_gates: Transform | None = None

    def gate_weights(self) -> tuple[Tensor, Tensor]:
        """One matrix and bias for the input and the state together, the cell's gate doubled.

        tanh(a) = 2·sigmoid(2a) − 1, and torch's sigmoid is three times as fast.
        """
        w_input, w_state, b_input, b_state = self.lstm.parameters()
        scale = b_input.new_tensor([1, 1, 2, 1]).repeat_interleave(self.lstm.hidden_size)
        return torch.cat([w_input, w_state], 1) * scale[:, None], (b_input + b_state) * scale

    def forward(self, x: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if self.fast_gates is None or x.shape[1] > 1:
            y, (h, c) = self.lstm(x, (h[None].contiguous(), c[None].contiguous()))
            return y, h[0], c[0]
        gates = self.fast_gates(torch.cat([x.squeeze(1), h], 1)).sigmoid_()
        enter, forget, new, leave = gates.chunk(4, 1)
        c = (forget * c).addcmul_(enter, new, value=2).sub_(enter)
        h = (c + c).sigmoid_().mul_(leave)
        return h.add_(h).sub_(leave).unsqueeze(1), h, c


class LstmStack(nn.Module):
    """A deep LSTM. Its state is h and c of each layer in turn."""

    def __init__(self, shape: NetworkShape, inputs: int) -> None:
        super().__init__()
        self.shape = shape
        sizes = [inputs] + [shape.hidden] * (shape.layers - 1)
        self.layers = nn.ModuleList(Lstm(size, shape.hidden) for size in sizes)
        self.norms = nn.ModuleList(norm(shape) if i else nn.Identity() for i in range(shape.layers))

    def zeros(self, rows: int, like: Tensor) -> State:
        return tuple(like.new_zeros(rows, self.shape.hidden) for _ in range(2 * self.shape.layers))

    def forward(
        self, x: Tensor, state: State, aside: Transform | None = None
    ) -> tuple[Tensor, State]:
        """`aside` sees the last layer's input, and what it returns is added to that input."""
        after: list[Tensor] = []
        for i, (normalise, layer) in enumerate(zip(self.norms, self.layers, strict=True)):
            inputs = normalise(x)
            if aside and i == self.shape.layers - 1:
                extra = aside(inputs)
                x, inputs = x + extra, inputs + extra
            y, h, c = layer(inputs, state[2 * i], state[2 * i + 1])
            y = locked_dropout(y, self.shape.dropout, self.training)
            x = x + y if self.shape.residual and i else y
            after += h, c
        return x, tuple(after)


def norm(shape: NetworkShape) -> nn.Module:
    return nn.LayerNorm(shape.hidden) if shape.residual else nn.Identity()


class SourceAttention(nn.Module):
    """Attention to the source, twice in a step: before the last LSTM layer, and after it.

    `attend` turns a query into a weighted mean of source embeddings.
    """

    def __init__(self, shape: NetworkShape, query: int) -> None:
        super().__init__()
        self.queries = nn.ModuleList(nn.Linear(shape.hidden, query) for _ in range(2))
        self.norm = norm(shape)
        self.early = nn.Linear(shape.embedding, shape.hidden)
        self.late = nn.Linear(shape.embedding, shape.hidden + shape.embedding)

    def before(self, inputs: Tensor, attend: Transform) -> Tensor:
        extra: Tensor = self.early(attend(self.queries[0](inputs)))
        return extra

    def after(self, x: Tensor, attend: Transform) -> tuple[Tensor, Tensor]:
        """The residual stream, and a short cut from the source word to the output embedding."""
        found = self.late(attend(self.queries[1](self.norm(x))))
        extra, short_cut = found.tensor_split([x.shape[2]], 2)
        return x + extra, short_cut
