"""What the models share that encode a whole sentence before they write.

The reversed deep LSTM (Sutskever, Vinyals and Le 2014). There is no attention.

The full-sentence baseline: a two-way LSTM encoder, and a decoder that attends to all of it.
"""

import torch
from torch import Tensor, nn

from nmtkit.models.networks.layers import (
    EncoderMemory,
    LstmStack,
    SourceAttention,
    State,
    locked_dropout,
    norm,
)
from nmtkit.models.networks.network import Network, NetworkOutput
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class EncoderDecoder(Network):
    """The encoder only ever sees sources of one length, so it needs no padding or masks."""

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, EncoderMemory | None]:
        state, memory = self.encode(source)
        return state, EncoderMemory(*memory) if memory else None


class Seq2Seq(EncoderDecoder):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = LstmStack(shape, shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)

    def encode(self, source: Tensor) -> tuple[State, State]:
        if self.shape.reverse:  # the end marker stays last
            source = torch.cat([source[:, :-1].flip(1), source[:, -1:]], 1)
        x = self.embeddings.embed(source)
        return self.encoder(x, self.encoder.zeros(x.shape[0], x))[1], ()

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        top, state = self.decoder(self.embeddings.embed(previous, True), state)
        return NetworkOutput(self.features(top), top, state)

    def summarise(self, source: Tensor) -> Tensor:
        """The last layer's final output."""
        return self.encode(source)[0][-2]


class AttentionModel(EncoderDecoder):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = nn.LSTM(
            shape.embedding, shape.hidden // 2, batch_first=True, bidirectional=True
        )
        self.encoder_norm = norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = LstmStack(shape, shape.embedding)
        self.attention = SourceAttention(shape, shape.keys)

    def encode(self, source: Tensor) -> tuple[State, State]:
        x = self.embeddings.embed(source)
        read, final = self.encoder(x)
        read = self.encoder_norm(locked_dropout(read, self.shape.dropout, self.training))
        keys, context = self.memory(read).split([self.shape.keys, self.shape.embedding], 2)
        # Both directions' final states start the decoder's first layer.
        first = (part.transpose(0, 1).flatten(1) for part in final)
        lengths = torch.ones_like(source).sum(1)
        return (*first, *self.decoder.zeros(x.shape[0], x)[2:]), (keys, x + context, lengths)

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        assert memory
        filler = torch.arange(memory.keys.shape[1], device=self.device) >= memory.row_lengths()

        def attend(query: Tensor) -> Tensor:
            scores = memory.scores(query) * self.shape.keys**-0.5
            return memory.weighted(scores.masked_fill(filler, -torch.inf).softmax(2))

        x = self.embeddings.embed(previous, True)
        top, state = self.decoder(x, state, lambda inputs: self.attention.before(inputs, attend))
        top, short_cut = self.attention.after(top, attend)
        return NetworkOutput(self.features(top) + short_cut, top, state)
