"""The adaptive live model: it translates from any prefix, and a policy says when to read on.

It is trained on many prefixes at once (Elbayad et al. 2020), and its policy predicts how far the
next token's distribution would move if the rest of the source were known (Zhao et al. 2023).
"""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from nmtkit.models.networks.encoder_decoder import EncoderDecoder
from nmtkit.models.networks.layers import (
    EncoderMemory,
    Lstm,
    LstmStack,
    SourceAttention,
    State,
    locked_dropout,
    norm,
)
from nmtkit.models.networks.network import NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import END_ID, Vocabulary

_POSITIONS = 256  # later ones share the last embedding
_BEHIND, _AHEAD = 2, 4  # positions around the last token's origin that have their own score
_LOCATION = _BEHIND + _AHEAD + 2  # those, the origin itself, and coverage
_PLACE, _CERTAINTY = 4, 3  # numbers of the policy's inputs
_POLICY_HIDDEN = 128


class TranslationProgress(NamedTuple):
    """The last part of the state: how far the translation has come."""

    steps: Tensor  # (rows,): tokens written
    coverage: Tensor  # (rows, positions): how much of each source token they have translated


def _sinusoids(size: int) -> Tensor:
    angles = torch.arange(_POSITIONS)[:, None] * 200 ** -(torch.arange(size) // 2 * 2 / size)
    return torch.where(torch.arange(size) % 2 == 0, angles.sin(), angles.cos())


def _age(visible: Tensor, positions: Tensor) -> Tensor:
    """(rows, time, positions): 0 for the newest source token, and negative for unread ones."""
    return visible[..., None] - 1 - positions


class Adaptive(EncoderDecoder):
    """A one-way encoder, so a new word costs one step, under a decoder that attends to a prefix.

    The `source` given to `forward` is not ids, but how many source tokens each step may see.
    """

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = Lstm(shape.embedding, shape.hidden)
        self.encoder_norm = norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)
        self.attention = SourceAttention(shape, shape.keys + _LOCATION)
        self.origin = nn.Linear(shape.hidden, shape.keys)
        self.source_positions = nn.Parameter(torch.empty(_POSITIONS, shape.keys))
        self.target_positions = nn.Parameter(torch.empty(_POSITIONS, shape.keys))
        self.diagonal = nn.Parameter(torch.empty(2))  # source tokens a step, and the pull to there
        inputs = shape.hidden + shape.embedding + _PLACE + _CERTAINTY
        self.policy = nn.Sequential(
            nn.Linear(inputs, _POLICY_HIDDEN), nn.ReLU(), nn.Linear(_POLICY_HIDDEN, 1)
        ).requires_grad_(False)  # it is fitted afterwards

    @torch.no_grad()
    def initialise(self) -> None:
        super().initialise()
        self.source_positions.copy_(0.5 * _sinusoids(self.shape.keys))
        self.target_positions.copy_(self.source_positions)
        self.diagonal.copy_(torch.tensor([1.0, 0.2]))

    def read(self, source: Tensor, h: Tensor, c: Tensor, before: Tensor) -> State:
        """The keys, values, lengths and encoder state, after `before` earlier tokens and these."""
        x = self.embeddings.embed(source)
        read, h, c = self.encoder(x, h, c)
        read = self.encoder_norm(locked_dropout(read, self.shape.dropout, self.training))
        keys, context = self.memory(read).split([self.shape.keys, self.shape.embedding], 2)
        length = source.shape[1]
        positions = before[:, None] + torch.arange(length, device=self.device)
        keys = keys + F.embedding(positions.clamp_max(_POSITIONS - 1), self.source_positions)
        return keys, x + context, before + length, h, c

    def unread(self, rows: int) -> tuple[State, State, State]:
        """The decoder's state, the memory and the encoder's state, before the first token."""
        zeros = self.decoder.zeros(rows, self.diagonal)
        counts, empty = zeros[0][:, 0].long(), zeros[0].new_zeros
        memory = empty(rows, 0, self.shape.keys), empty(rows, 0, self.shape.embedding), counts
        return (*zeros, *TranslationProgress(counts, empty(rows, 0))), memory, zeros[:2]

    def extend(
        self, source: Tensor, state: State, memory: State, encoder: State
    ) -> tuple[State, State, State]:
        """The same three, after these further tokens."""
        keys, values, lengths, h, c = self.read(source, encoder[0], encoder[1], memory[2])
        coverage = torch.cat([state[-1], torch.zeros_like(keys[..., 0])], 1)
        memory = torch.cat([memory[0], keys], 1), torch.cat([memory[1], values], 1), lengths
        return (*state[:-1], coverage), memory, (h, c)

    def encode(self, source: Tensor) -> tuple[State, State]:
        return self.extend(source, *self.unread(source.shape[0]))[:2]

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        assert memory
        recurrent, progress = state[:-2], TranslationProgress(*state[-2:])
        time = previous.shape[1]
        written = progress.steps[:, None] + torch.arange(time, device=self.device)
        timing = F.embedding(written.clamp_max(_POSITIONS - 1), self.target_positions)
        positions = torch.arange(memory.keys.shape[1], device=self.device)
        age = _age(source, positions)
        pace, pull = self.diagonal
        prior = -pull * (positions - pace * written[..., None]).abs()  # (rows, time, positions)
        prior = prior.masked_fill(age < 0, -torch.inf)
        looks: list[Tensor] = []
        location = coverage = prior  # until `locate` has run

        def scores(query: Tensor) -> Tensor:
            return torch.add(prior, memory.scores(query + timing), alpha=self.shape.keys**-0.5)

        def attend(query: Tensor) -> Tensor:
            content, habits = query.split([self.shape.keys, _LOCATION], 2)
            where = (habits[:, :, None] @ location)[:, :, 0]
            looks.append((scores(content) + where).softmax(2))
            return memory.weighted(looks[-1])

        def locate(inputs: Tensor) -> Tensor:
            """Find the source of the token just written, so that attention can go on from it."""
            nonlocal location, coverage
            origin = scores(self.origin(inputs)).softmax(2)
            coverage = progress.coverage[:, None] + origin.cumsum(1)
            padded, span = F.pad(origin[:, :, None], (_AHEAD, _BEHIND)), _AHEAD + _BEHIND
            shifted = [padded[..., i : i - span or None] for i in range(span + 1)]
            location = 3 * torch.cat([*shifted, coverage.clamp_max(2)[:, :, None]], 2)
            return self.attention.before(inputs, attend)

        top, after = self.decoder(self.embeddings.embed(previous, True), recurrent, locate)
        top, short_cut = self.attention.after(top, attend)
        place = None
        if not self.training:
            behind = torch.cat([(look * age).sum(2, keepdim=True) for look in looks], 2)
            latest = [(look * (age == 0)).sum(2, keepdim=True) for look in looks]
            place = torch.cat([behind.clamp_max(8) / 4, *latest], 2)
        after += TranslationProgress(progress.steps + time, coverage[:, -1])
        return NetworkOutput(self.features(top) + short_cut, top, after, place)

    def policy_step(
        self, visible: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> tuple[Tensor, Tensor, State]:
        """One step: (rows, outputs) log-probabilities, the policy's log-odds, and the state."""
        assert memory
        output = self.forward(visible, previous, state, memory)
        scores = self.embeddings.logits(output.features).log_softmax(2)
        certainty = self.certainty(scores.exp())
        change = self.policy(self.policy_inputs(output, certainty, visible, memory))
        return scores[:, 0], change[:, 0, 0], output.state

    @staticmethod
    def certainty(probabilities: Tensor) -> Tensor:
        """(rows, time, 3): all that the policy sees of the next token's distribution."""
        best = probabilities.amax(2, keepdim=True)
        spread = probabilities.square().sum(2, keepdim=True).sqrt()
        return 4 * torch.cat([best, spread, probabilities[..., END_ID, None]], 2)

    def policy_inputs(
        self, output: NetworkOutput, certainty: Tensor, visible: Tensor, memory: EncoderMemory
    ) -> Tensor:
        """(rows, time, inputs): the decoder's state, the newest token, and how sure it is."""
        assert output.place is not None
        positions = torch.arange(memory.keys.shape[1], device=self.device)
        newest = memory.weighted((_age(visible, positions) == 0).to(output.top.dtype))
        return torch.cat([self.final_norm(output.top), newest, 2 * output.place, certainty], 2)

    def summarise(self, source: Tensor) -> Tensor:
        """The encoder's final output."""
        return self.extend(source, *self.unread(source.shape[0]))[2][0]
