"""The eager model (Press and Smith 2018): one LSTM reads a token and writes a token.

The eager model with a look at the latest source tokens: a bounded, local attention.

Its state adds a key, an embedding and a visibility flag for each of the last `window − 1`
source positions, so memory and the work for each token stay constant.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmtkit.models.networks.layers import EncoderMemory, LstmStack, SourceAttention, State
from nmtkit.models.networks.network import Network, NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary


class Eager(Network):
    opening: Tensor

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.stack = LstmStack(shape, 2 * shape.embedding)
        # In training a sentence follows another, so translation starts from such a state too.
        self.register_buffer("opening", torch.zeros(2 * shape.layers, shape.hidden))

    def inputs(self, source: Tensor, previous: Tensor) -> Tensor:
        return torch.cat([self.embeddings.embed(source), self.embeddings.embed(previous, True)], 2)

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        top, state = self.stack(self.inputs(source, previous), state)
        return NetworkOutput(self.features(top), top, state)

    def fresh(self, rows: int) -> State:
        return tuple(part.repeat(rows, 1) for part in self.opening)

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, None]:
        return carried or self.fresh(len(source)), None

    def encode(self, source: Tensor) -> tuple[State, State]:
        return self.fresh(source.shape[0]), ()

    @torch.no_grad()
    def remember_opening(self, source: Tensor, previous: Tensor) -> None:
        """Keep the state after one row of whole sentences."""
        state = self.forward(source, previous, self.fresh(1), None).state
        self.opening.copy_(torch.cat(state[: len(self.opening)]))


_HIDDEN = -30.0  # finite, so that a window with nothing visible still has a softmax


class Window(NamedTuple):
    """The last part of the state: what is kept of the latest `window − 1` source positions."""

    keys: Tensor  # (rows, positions, keys)
    values: Tensor  # (rows, positions, embedding)
    visible: Tensor  # (rows, positions): whether it holds a token of the current sentence


class EagerWindow(Eager):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.key = nn.Linear(shape.hidden, shape.keys)
        self.attention = SourceAttention(
            shape, shape.keys + shape.window
        )  # a query, and position scores

    def fresh(self, rows: int) -> State:
        kept = self.shape.window - 1
        empty = Window(
            self.opening.new_zeros(rows, kept, self.shape.keys),
            self.opening.new_zeros(rows, kept, self.shape.embedding),
            self.opening.new_zeros(rows, kept, dtype=torch.bool),
        )
        return *super().fresh(rows), *empty

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        recurrent, kept = state[:-3], Window(*state[-3:])
        keys = kept.keys
        steps = source.shape[1]
        x = self.inputs(source, previous)
        values = torch.cat([kept.values, x[..., : self.shape.embedding]], 1)
        visible = self._visible(kept.visible, source, previous)
        mask = torch.where(visible, 0.0, _HIDDEN)

        def attend(query: Tensor) -> Tensor:
            return self._weights(query, keys, mask).bmm(values)

        def attend_early(inputs: Tensor) -> Tensor:
            nonlocal keys
            keys = torch.cat([keys, self.key(inputs)], 1)
            return self.attention.before(inputs, attend)

        top, after = self.stack(x, recurrent, attend_early)
        top, short_cut = self.attention.after(top, attend)
        after += Window(keys[:, steps:], values[:, steps:], visible[:, -1, 1:])
        return NetworkOutput(self.features(top) + short_cut, top, after)

    def _visible(self, earlier: Tensor, source: Tensor, previous: Tensor) -> Tensor:
        """(batch, time, window): which positions hold a token of the current sentence."""
        if source.shape[1] == 1:  # the same, in fewer operations
            return torch.cat([earlier & (previous != END_ID), source != EPSILON_ID], 1).unsqueeze(1)
        real = torch.cat([earlier, source != EPSILON_ID], 1)
        sentence = nn.functional.pad((previous == END_ID).cumsum(1), (earlier.shape[1], 0))
        real, sentence = (part.unfold(1, self.shape.window, 1) for part in (real, sentence))
        return real & (sentence == sentence[..., -1:])

    def _weights(self, query: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """(batch, time, positions), zero outside each step's window."""
        size, window = self.shape.keys, self.shape.window
        content, offsets = query.split_with_sizes([size, window], 2)
        offsets = offsets + mask
        if query.shape[1] == 1:
            return torch.baddbmm(offsets, content, keys.mT, alpha=size**-0.5).softmax(2)
        scores = content @ keys.mT
        band = torch.arange(keys.shape[1], device=keys.device).unfold(0, window, 1)
        band = band.expand(len(scores), -1, -1)
        weights = offsets.add(scores.gather(2, band), alpha=size**-0.5).softmax(2)
        return weights.new_zeros(scores.shape).scatter(2, band, weights)
