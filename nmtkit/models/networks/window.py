"""The eager model with a look at the latest source tokens: a bounded, local attention.

Its state adds a key, an embedding and a visibility flag for each of the last `window − 1`
source positions, so memory and the work for each token stay constant.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmtkit.models.networks.eager import Eager
from nmtkit.models.networks.layers import Attention, Memory, State
from nmtkit.models.networks.network import Output
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary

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
        self.attention = Attention(shape, shape.keys + shape.window)  # a query, and position scores

    def fresh(self, rows: int) -> State:
        kept = self.shape.window - 1
        empty = Window(
            self.opening.new_zeros(rows, kept, self.shape.keys),
            self.opening.new_zeros(rows, kept, self.shape.embedding),
            self.opening.new_zeros(rows, kept, dtype=torch.bool),
        )
        return *super().fresh(rows), *empty

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: Memory | None
    ) -> Output:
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
        return Output(self.features(top) + short_cut, top, after)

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
