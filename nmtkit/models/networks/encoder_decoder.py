"""The full-sentence models, which encode a whole source before they write."""

from functools import partial

import torch
from torch import Tensor, nn

from nmtkit.models.networks.layers import (
    EncoderMemory,
    LstmStack,
    SourceAttention,
    State,
    apply_locked_dropout,
    build_norm,
)
from nmtkit.models.networks.network import Network, NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class Seq2Seq(Network):
    """The deep LSTM of Sutskever, Vinyals and Le (2014). It has no attention."""

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = LstmStack(shape, shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)

    def encode(self, source: Tensor) -> tuple[State, State]:
        if self.shape.reverse:  # the end marker stays last
            source = torch.cat([source[:, :-1].flip(1), source[:, -1:]], 1)
        x = self.embeddings.embed(source)
        return self.encoder(x, self.encoder.make_zero_state(x.shape[0], x))[1], ()

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        top, state = self.decoder(self.embeddings.embed(previous, True), state)
        return NetworkOutput(self.project(top), top, state)

    def summarise(self, source: Tensor) -> Tensor:
        """Return the final output of the encoder's last layer."""
        return self.encode(source)[0][-2]


class AttentionModel(Network):
    """A bidirectional LSTM encoder, and a decoder that attends to all of its output."""

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = nn.LSTM(
            shape.embedding, shape.hidden // 2, batch_first=True, bidirectional=True
        )
        self.encoder_norm = build_norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)
        self.attention = SourceAttention(shape, shape.keys)

    def encode(self, source: Tensor) -> tuple[State, State]:
        x = self.embeddings.embed(source)
        read, final = self.encoder(x)
        read = self.encoder_norm(apply_locked_dropout(read, self.shape.dropout, self.training))
        keys, context = self.memory(read).split([self.shape.keys, self.shape.embedding], 2)
        # Both directions' final states start the decoder's first layer.
        first = (part.transpose(0, 1).flatten(1) for part in final)
        lengths = torch.ones_like(source).sum(1)
        state = *first, *self.decoder.make_zero_state(x.shape[0], x)[2:]
        return state, (keys, x + context, lengths)

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        assert memory
        padding = torch.arange(memory.keys.shape[1], device=self.device) >= memory.get_row_lengths()

        def attend(query: Tensor) -> Tensor:
            scores = memory.score_keys(query) * self.shape.keys**-0.5
            return memory.average_values(scores.masked_fill(padding, -torch.inf).softmax(2))

        x = self.embeddings.embed(previous, True)
        top, state = self.decoder(x, state, partial(self.attention.attend_early, attend=attend))
        top, shortcut = self.attention.attend_late(top, attend)
        return NetworkOutput(self.project(top) + shortcut, top, state)
