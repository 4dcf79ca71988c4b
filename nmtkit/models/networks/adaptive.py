"""The adaptive live model: it translates from any prefix, and a policy says when to read on.

It is trained on many prefixes at once (Elbayad et al. 2020), and its policy predicts how far the
next token's distribution would move if the rest of the source were known (Zhao et al. 2023).
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from nmtkit.models.networks.layers import (
    EncoderMemory,
    Lstm,
    LstmStack,
    SourceAttention,
    State,
    apply_locked_dropout,
    build_norm,
)
from nmtkit.models.networks.network import Network, NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, Vocabulary

_POSITIONS = 256  # positions that have an embedding; later ones share the last
_BEHIND, _AHEAD = 2, 4  # positions with a score of their own, around the last token's origin
_LOCATION_FEATURES = _BEHIND + _AHEAD + 2  # those positions, the origin itself, and coverage
_ATTENTION_INPUTS, _CERTAINTY_INPUTS = 4, 3  # how many inputs of each kind the policy has
_POLICY_HIDDEN = 128


class _Progress(NamedTuple):
    """The last part of the state: how far the translation has come."""

    steps: Tensor  # (rows,): tokens written
    coverage: Tensor  # (rows, positions): how much of each source token they have translated


def _build_sinusoids(size: int) -> Tensor:
    """Return sinusoidal position embeddings, as (positions, size)."""
    angles = torch.arange(_POSITIONS)[:, None] * 200 ** -(torch.arange(size) // 2 * 2 / size)
    return torch.where(torch.arange(size) % 2 == 0, angles.sin(), angles.cos())


def _compute_ages(visible: Tensor, positions: Tensor) -> Tensor:
    """Return how many tokens ago each source position was read: (rows, time, positions).

    The newest token has the age 0, and unread ones have negative ages.
    """
    return visible[..., None] - 1 - positions


class Adaptive(Network):
    """A unidirectional encoder, and a decoder that attends to a prefix of its output.

    A new source token costs the encoder one step. The `source` given to `forward` is not ids, but
    how many source tokens each step may see.
    """

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = Lstm(shape.embedding, shape.hidden)
        self.encoder_norm = build_norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)
        self.attention = SourceAttention(shape, shape.keys + _LOCATION_FEATURES)
        self.origin = nn.Linear(shape.hidden, shape.keys)
        self.source_positions = nn.Parameter(torch.empty(_POSITIONS, shape.keys))
        self.target_positions = nn.Parameter(torch.empty(_POSITIONS, shape.keys))
        # Attention's prior for the diagonal: source tokens for each step, and its strength.
        self.diagonal = nn.Parameter(torch.empty(2))
        inputs = shape.hidden + shape.embedding + _ATTENTION_INPUTS + _CERTAINTY_INPUTS
        self.policy = nn.Sequential(
            nn.Linear(inputs, _POLICY_HIDDEN), nn.ReLU(), nn.Linear(_POLICY_HIDDEN, 1)
        ).requires_grad_(False)  # it is fitted afterwards

    @torch.no_grad()
    def initialise(self) -> None:
        super().initialise()
        self.source_positions.copy_(0.5 * _build_sinusoids(self.shape.keys))
        self.target_positions.copy_(self.source_positions)
        self.diagonal.copy_(torch.tensor([1.0, 0.2]))

    def make_empty_states(self, rows: int) -> tuple[State, State, State]:
        """Return the decoder's state, the memory and the encoder's state before any token."""
        zeros = self.decoder.make_zero_state(rows, self.diagonal)
        counts, empty = zeros[0][:, 0].long(), zeros[0].new_zeros
        memory = empty(rows, 0, self.shape.keys), empty(rows, 0, self.shape.embedding), counts
        return (*zeros, *_Progress(counts, empty(rows, 0))), memory, zeros[:2]

    def extend(
        self, source: Tensor, state: State, memory: State, encoder: State
    ) -> tuple[State, State, State]:
        """Read more source tokens, and return the new decoder state, memory and encoder state."""
        old_keys, old_values, old_lengths = memory
        x = self.embeddings.embed(source)
        read, h, c = self.encoder(x, *encoder)
        read = self.encoder_norm(apply_locked_dropout(read, self.shape.dropout, self.training))
        keys, context = self.memory(read).split([self.shape.keys, self.shape.embedding], 2)
        length = source.shape[1]
        positions = old_lengths[:, None] + torch.arange(length, device=self.device)
        keys = keys + F.embedding(positions.clamp_max(_POSITIONS - 1), self.source_positions)
        values, lengths = x + context, old_lengths + length
        coverage = torch.cat([state[-1], torch.zeros_like(keys[..., 0])], 1)
        memory = torch.cat([old_keys, keys], 1), torch.cat([old_values, values], 1), lengths
        return (*state[:-1], coverage), memory, (h, c)

    def encode(self, source: Tensor) -> tuple[State, State]:
        return self.extend(source, *self.make_empty_states(source.shape[0]))[:2]

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        assert memory
        recurrent, progress = state[:-2], _Progress(*state[-2:])
        time = previous.shape[1]
        written = progress.steps[:, None] + torch.arange(time, device=self.device)
        timing = F.embedding(written.clamp_max(_POSITIONS - 1), self.target_positions)
        positions = torch.arange(memory.keys.shape[1], device=self.device)
        age = _compute_ages(source, positions)
        pace, pull = self.diagonal
        prior = -pull * (positions - pace * written[..., None]).abs()  # (rows, time, positions)
        prior = prior.masked_fill(age < 0, -torch.inf)
        attended: list[Tensor] = []
        location = coverage = prior  # until `locate` has run

        def score_source(query: Tensor) -> Tensor:
            return torch.add(prior, memory.score_keys(query + timing), alpha=self.shape.keys**-0.5)

        def attend(query: Tensor) -> Tensor:
            content, location_weights = query.split([self.shape.keys, _LOCATION_FEATURES], 2)
            where = (location_weights[:, :, None] @ location)[:, :, 0]
            attended.append((score_source(content) + where).softmax(2))
            return memory.average_values(attended[-1])

        def locate(inputs: Tensor) -> Tensor:
            """Find the source of the token just written, so that attention can go on from it."""
            nonlocal location, coverage
            origin = score_source(self.origin(inputs)).softmax(2)
            coverage = progress.coverage[:, None] + origin.cumsum(1)
            padded, span = F.pad(origin[:, :, None], (_AHEAD, _BEHIND)), _AHEAD + _BEHIND
            shifted = [padded[..., i : i - span or None] for i in range(span + 1)]
            location = 3 * torch.cat([*shifted, coverage.clamp_max(2)[:, :, None]], 2)
            return self.attention.attend_early(inputs, attend)

        top, after = self.decoder(self.embeddings.embed(previous, True), recurrent, locate)
        top, shortcut = self.attention.attend_late(top, attend)
        attention_summary = None
        if not self.training:
            behind = torch.cat([(weights * age).sum(2, keepdim=True) for weights in attended], 2)
            latest = [(weights * (age == 0)).sum(2, keepdim=True) for weights in attended]
            attention_summary = torch.cat([behind.clamp_max(8) / 4, *latest], 2)
        after += _Progress(progress.steps + time, coverage[:, -1])
        return NetworkOutput(self.project(top) + shortcut, top, after, attention_summary)

    def step_with_policy(
        self, visible: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> tuple[Tensor, Tensor, State]:
        """Take one step, and return the log-probabilities, the policy's log-odds and the state."""
        assert memory
        output = self.forward(visible, previous, state, memory)
        scores = self.embeddings.compute_logits(output.features).log_softmax(2)
        certainty = self.measure_certainty(scores.exp())
        change = self.policy(self.build_policy_inputs(output, certainty, visible, memory))
        return scores[:, 0], change[:, 0, 0], output.state

    @staticmethod
    def measure_certainty(probabilities: Tensor) -> Tensor:
        """Summarise the next token's distribution for the policy, as (rows, time, 3).

        The three numbers are its highest probability, its norm, and the end marker's probability.
        """
        best = probabilities.amax(2, keepdim=True)
        spread = probabilities.square().sum(2, keepdim=True).sqrt()
        return 4 * torch.cat([best, spread, probabilities[..., END_ID, None]], 2)

    def build_policy_inputs(
        self, output: NetworkOutput, certainty: Tensor, visible: Tensor, memory: EncoderMemory
    ) -> Tensor:
        """Join what the policy decides on into one (rows, time, inputs) tensor."""
        assert output.attention_summary is not None
        positions = torch.arange(memory.keys.shape[1], device=self.device)
        is_newest = _compute_ages(visible, positions) == 0
        newest = memory.average_values(is_newest.to(output.top.dtype))
        inputs = self.final_norm(output.top), newest, 2 * output.attention_summary, certainty
        return torch.cat(inputs, 2)

    def summarise(self, source: Tensor) -> Tensor:
        """Return the encoder's final output."""
        return self.extend(source, *self.make_empty_states(source.shape[0]))[2][0]
