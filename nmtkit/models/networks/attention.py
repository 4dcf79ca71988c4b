"""The full-sentence baseline: a two-way LSTM encoder, and a decoder that attends to all of it."""

import torch
from torch import Tensor, nn

from nmtkit.models.networks.dropout import locked_dropout
from nmtkit.models.networks.encoder_decoder import EncoderDecoder
from nmtkit.models.networks.layers import Attention, Memory, Stack, State, norm
from nmtkit.models.networks.network import Output
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class AttentionModel(EncoderDecoder):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = nn.LSTM(
            shape.embedding, shape.hidden // 2, batch_first=True, bidirectional=True
        )
        self.encoder_norm = norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = Stack(shape, shape.embedding)
        self.attention = Attention(shape, shape.keys)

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
        self, source: Tensor, previous: Tensor, state: State, memory: Memory | None
    ) -> Output:
        assert memory
        filler = torch.arange(memory.keys.shape[1], device=self.device) >= memory.row_lengths()

        def attend(query: Tensor) -> Tensor:
            scores = memory.scores(query) * self.shape.keys**-0.5
            return memory.weighted(scores.masked_fill(filler, -torch.inf).softmax(2))

        x = self.embeddings.embed(previous, True)
        top, state = self.decoder(x, state, lambda inputs: self.attention.before(inputs, attend))
        top, short_cut = self.attention.after(top, attend)
        return Output(self.features(top) + short_cut, top, state)
