"""The full-sentence baseline: a two-way LSTM encoder, and a decoder that attends to all of it."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from nmtkit.models.encoder_decoder import EncoderDecoder
from nmtkit.models.layers import Attention, Stack, State, locked_dropout, norm
from nmtkit.models.network import Output
from nmtkit.models.settings import Shape
from nmtkit.models.vocabulary import Vocabulary


class AttentionModel(EncoderDecoder):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = nn.LSTM(
            shape.embedding, shape.hidden // 2, batch_first=True, bidirectional=True
        )
        self.encoder_norm = norm(shape)
        self.memory = nn.Linear(shape.hidden, shape.keys + shape.embedding)
        self.decoder = Stack(shape, shape.embedding)
        self.glances = Attention(shape, shape.keys)

    def encode(self, source: Tensor) -> State:
        x = self.lexicon.embed(source)
        read, final = self.encoder(x)
        read = self.encoder_norm(locked_dropout(read, self.shape.dropout, self.training))
        keys, context = self.memory(read).split([self.shape.keys, self.shape.embedding], 2)
        # Both directions' final states start the decoder's first layer.
        first = (part.transpose(0, 1).flatten(1) for part in final)
        real = torch.ones_like(source, dtype=torch.bool)
        return *first, *self.decoder.zeros(len(x), x)[2:], keys, x + context, real

    def forward(self, source: Tensor, previous: Tensor, state: State) -> Output:
        *recurrent, keys, values, real = state

        def attend(query: Tensor) -> Tensor:
            scores: Tensor = query @ keys.mT * self.shape.keys**-0.5
            return scores.masked_fill(~real[:, None], -torch.inf).softmax(2) @ values

        x = self.lexicon.embed(previous, True)
        top, after = self.decoder(x, recurrent, lambda inputs: self.glances.before(inputs, attend))
        top, short_cut = self.glances.after(top, attend)
        return Output(self.features(top) + short_cut, top, (*after, keys, values, real))

    def sentence_vectors(self, sources: Sequence[Sequence[int]]) -> Tensor:
        """The final outputs of the encoder's two directions."""
        return self.start(sources)[0]
