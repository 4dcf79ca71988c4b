"""The eager models (Press and Smith 2018), in which one LSTM reads a token and writes a token."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmtkit.models.networks.layers import EncoderMemory, LstmStack, SourceAttention, State
from nmtkit.models.networks.network import Network, NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary

_MASKED = -30.0  # finite, so that a window with nothing visible still has a softmax


class Eager(Network):
    """The eager model of the paper. It has no encoder and no attention."""

    opening: Tensor  # the LSTM state at the start of a sentence

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.stack = LstmStack(shape, 2 * shape.embedding)
        # In training a sentence follows another, so translation starts from such a state too.
        self.register_buffer("opening", torch.zeros(2 * shape.layers, shape.hidden))

    def embed_inputs(self, source: Tensor, previous: Tensor) -> Tensor:
        """Return the embeddings of the source tokens and the previous target tokens, joined."""
        return torch.cat([self.embeddings.embed(source), self.embeddings.embed(previous, True)], 2)

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        top, state = self.stack(self.embed_inputs(source, previous), state)
        return NetworkOutput(self.project(top), top, state)

    def make_initial_state(self, rows: int) -> State:
        return tuple(part.repeat(rows, 1) for part in self.opening)

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, None]:
        return carried or self.make_initial_state(len(source)), None

    def encode(self, source: Tensor) -> tuple[State, State]:
        return self.make_initial_state(source.shape[0]), ()

    @torch.no_grad()
    def store_initial_state(self, source: Tensor, previous: Tensor) -> None:
        """Run over one row of whole sentences, and keep the final state as the initial one."""
        state = self.forward(source, previous, self.make_initial_state(1), None).state
        self.opening.copy_(torch.cat(state[: len(self.opening)]))


class _Window(NamedTuple):
    """The last part of the state: what is kept of the latest `window − 1` source positions."""

    keys: Tensor  # (rows, positions, keys)
    values: Tensor  # (rows, positions, embedding)
    visible: Tensor  # (rows, positions): whether it holds a token of the current sentence


class EagerWindow(Eager):
    """The eager model with local attention to the latest `window` source tokens.

    The window is bounded, so the memory and the work for each token stay constant.
    """

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.key = nn.Linear(shape.hidden, shape.keys)
        # A query has a part for the keys, and a score for each position of the window.
        self.attention = SourceAttention(shape, shape.keys + shape.window)

    def make_initial_state(self, rows: int) -> State:
        kept = self.shape.window - 1
        empty = _Window(
            self.opening.new_zeros(rows, kept, self.shape.keys),
            self.opening.new_zeros(rows, kept, self.shape.embedding),
            self.opening.new_zeros(rows, kept, dtype=torch.bool),
        )
        return *super().make_initial_state(rows), *empty

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        recurrent, kept = state[:-3], _Window(*state[-3:])
        keys = kept.keys
        steps = source.shape[1]
        x = self.embed_inputs(source, previous)
        values = torch.cat([kept.values, x[..., : self.shape.embedding]], 1)
        visible = self._find_visible(kept.visible, source, previous)
        mask = torch.where(visible, 0.0, _MASKED)

        def attend(query: Tensor) -> Tensor:
            return self._compute_attention(query, keys, mask).bmm(values)

        def attend_early(inputs: Tensor) -> Tensor:
            nonlocal keys
            keys = torch.cat([keys, self.key(inputs)], 1)
            return self.attention.attend_early(inputs, attend)

        top, after = self.stack(x, recurrent, attend_early)
        top, shortcut = self.attention.attend_late(top, attend)
        after += _Window(keys[:, steps:], values[:, steps:], visible[:, -1, 1:])
        return NetworkOutput(self.project(top) + shortcut, top, after)

    def _find_visible(self, earlier: Tensor, source: Tensor, previous: Tensor) -> Tensor:
        """Return which window positions hold a token of this sentence: (batch, time, window)."""
        if source.shape[1] == 1:  # a single step needs fewer operations
            return torch.cat([earlier & (previous != END_ID), source != EPSILON_ID], 1).unsqueeze(1)
        real = torch.cat([earlier, source != EPSILON_ID], 1)
        sentence = nn.functional.pad((previous == END_ID).cumsum(1), (earlier.shape[1], 0))
        real, sentence = (part.unfold(1, self.shape.window, 1) for part in (real, sentence))
        return real & (sentence == sentence[..., -1:])

    def _compute_attention(self, query: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """Return attention weights that are zero outside the window: (batch, time, positions)."""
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
