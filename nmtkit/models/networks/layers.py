"""The layers that the architectures share. Sequences are (batch, time, features).

The attribute names of the modules are the names of the weights in model files.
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

_BatchRows = tuple[torch.Generator | None, int | None, slice]
_batch_rows: ContextVar[_BatchRows] = ContextVar("batch_rows", default=(None, None, slice(None)))

State = tuple[Tensor, ...]  # each with one row for each sequence
Transform = Callable[[Tensor], Tensor]


@contextmanager
def use_batch_rows(generator: torch.Generator, rows: int, own: slice) -> Iterator[None]:
    """Declare that this thread computes only the slice `own` of a batch of `rows` rows.

    Dropout then draws its masks from `generator` for the whole batch, so that they are the same
    however the batch is divided among threads.
    """
    token = _batch_rows.set((generator, rows, own))
    try:
        yield
    finally:
        _batch_rows.reset(token)


def draw_dropout_mask(like: Tensor, rate: float, *shape: int) -> Tensor:
    """Draw a scaled dropout mask of this shape, with the type and device of `like`."""
    drawn = like.new_empty(shape).bernoulli_(1 - rate, generator=_batch_rows.get()[0])
    return drawn.div_(1 - rate)


def apply_locked_dropout(x: Tensor, rate: float, training: bool) -> Tensor:
    """Apply dropout with one mask for all time steps of a sequence."""
    if not (training and rate):
        return x
    _, rows, own = _batch_rows.get()
    return x * draw_dropout_mask(x, rate, rows or x.shape[0], 1, x.shape[2])[own]


class EncoderMemory(NamedTuple):
    """An encoder's output, which the decoder attends to.

    In training, row r of the decoder belongs to sentence r. In a search a sentence has several
    rows, and `grid` and `indices`, from `runtime.arrange_in_grid`, say which.
    """

    keys: Tensor  # (sentences, positions, keys)
    values: Tensor  # (sentences, positions, embedding)
    lengths: Tensor  # (sentences,), the end marker included
    grid: Tensor | None = None
    indices: Tensor | None = None

    def score_keys(self, query: Tensor) -> Tensor:
        """Return each query's dot products with its sentence's keys: (rows, time, positions)."""
        return self._multiply(query, self.keys.transpose(1, 2))

    def average_values(self, weights: Tensor) -> Tensor:
        """Return the values, summed with these attention weights: (rows, time, embedding)."""
        return self._multiply(weights, self.values)

    def get_row_lengths(self) -> Tensor:
        """Return the length of each row's source sentence, as (rows, 1, 1)."""
        if self.grid is None or self.indices is None:
            return self.lengths[:, None, None]
        return self.lengths[:, None].expand_as(self.grid).flatten()[self.indices][:, None, None]

    def _multiply(self, rows: Tensor, sentences: Tensor) -> Tensor:
        """Multiply each decoder row by the matrix of the sentence that it belongs to."""
        if self.grid is None or self.indices is None:
            return rows @ sentences
        return (rows[:, 0][self.grid] @ sentences).flatten(0, 1)[self.indices][:, None]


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
        """Look up source or target embeddings, with dropout during training."""
        table = self.tables[1 if target and not self.shape.tied else 0]
        x = F.embedding(ids, table) * self.scale
        if self.training and (rate := self.shape.word_dropout):
            x = x * draw_dropout_mask(x, rate, len(table), 1)[ids]
        return apply_locked_dropout(x, self.shape.input_dropout, self.training)

    def get_output_table(self) -> Tensor:
        """Return the output embeddings of the tokens that can be written."""
        table: Tensor = self.tables[-1]
        return table[: self.outputs]

    def compute_logits(self, x: Tensor) -> Tensor:
        if self.fast_logits:
            return self.fast_logits(x)
        return F.linear(x, self.get_output_table(), self.bias)


class Lstm(nn.Module):
    """One LSTM layer. A single step is computed by hand, since torch's kernel is slow to set up."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, batch_first=True)
        self.fast_gates: Transform | None = None

    def fuse_gate_weights(self) -> tuple[Tensor, Tensor]:
        """Return one matrix and one bias that compute all gates from the input and the state.

        The cell gate's rows are doubled, because tanh(a) = 2·sigmoid(2a) − 1, and torch's sigmoid
        is three times as fast as its tanh.
        """
        w_input, w_state, b_input, b_state = self.lstm.parameters()
        scale = b_input.new_tensor([1, 1, 2, 1]).repeat_interleave(self.lstm.hidden_size)
        return torch.cat([w_input, w_state], 1) * scale[:, None], (b_input + b_state) * scale

    def forward(self, x: Tensor, h: Tensor, c: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if self.fast_gates is None or x.shape[1] > 1:
            y, (h, c) = self.lstm(x, (h[None].contiguous(), c[None].contiguous()))
            return y, h[0], c[0]
        gates = self.fast_gates(torch.cat([x.squeeze(1), h], 1)).sigmoid_()
        input_gate, forget_gate, cell_gate, output_gate = gates.chunk(4, 1)
        c = (forget_gate * c).addcmul_(input_gate, cell_gate, value=2).sub_(input_gate)
        h = (c + c).sigmoid_().mul_(output_gate)
        return h.add_(h).sub_(output_gate).unsqueeze(1), h, c


class LstmStack(nn.Module):
    """A deep LSTM. Its state is h and c of each layer in turn."""

    def __init__(self, shape: NetworkShape, inputs: int) -> None:
        super().__init__()
        self.shape = shape
        sizes = [inputs] + [shape.hidden] * (shape.layers - 1)
        self.layers = nn.ModuleList(Lstm(size, shape.hidden) for size in sizes)
        self.norms = nn.ModuleList([nn.Identity(), *(build_norm(shape) for _ in sizes[1:])])

    def make_zero_state(self, rows: int, like: Tensor) -> State:
        return tuple(like.new_zeros(rows, self.shape.hidden) for _ in range(2 * self.shape.layers))

    def forward(
        self, x: Tensor, state: State, attend_early: Transform | None = None
    ) -> tuple[Tensor, State]:
        """Run all layers over `x`, and return the last one's output and the new state.

        `attend_early` is given the last layer's input, and its result is added to that input.
        """
        after: list[Tensor] = []
        for i, (normalise, layer) in enumerate(zip(self.norms, self.layers, strict=True)):
            inputs = normalise(x)
            if attend_early and i == self.shape.layers - 1:
                extra = attend_early(inputs)
                x, inputs = x + extra, inputs + extra
            y, h, c = layer(inputs, state[2 * i], state[2 * i + 1])
            y = apply_locked_dropout(y, self.shape.dropout, self.training)
            x = x + y if self.shape.residual and i else y
            after += h, c
        return x, tuple(after)


def build_norm(shape: NetworkShape) -> nn.Module:
    """Return layer normalisation for a residual network, and the identity for any other."""
    return nn.LayerNorm(shape.hidden) if shape.residual else nn.Identity()


class SourceAttention(nn.Module):
    """Attention to the source, twice in a step: before the last LSTM layer, and after it.

    `attend` turns a query into a weighted mean of source embeddings.
    """

    def __init__(self, shape: NetworkShape, query: int) -> None:
        super().__init__()
        self.queries = nn.ModuleList(nn.Linear(shape.hidden, query) for _ in range(2))
        self.norm = build_norm(shape)
        self.early = nn.Linear(shape.embedding, shape.hidden)
        self.late = nn.Linear(shape.embedding, shape.hidden + shape.embedding)

    def attend_early(self, inputs: Tensor, attend: Transform) -> Tensor:
        """Attend from the last layer's input, and return the context to be added to it."""
        extra: Tensor = self.early(attend(self.queries[0](inputs)))
        return extra

    def attend_late(self, x: Tensor, attend: Transform) -> tuple[Tensor, Tensor]:
        """Attend from the last layer's output `x`, and return it with the context added.

        The second result is a shortcut from the attended source word to the output embedding.
        """
        found = self.late(attend(self.queries[1](self.norm(x))))
        extra, shortcut = found.tensor_split([x.shape[2]], 2)
        return x + extra, shortcut
