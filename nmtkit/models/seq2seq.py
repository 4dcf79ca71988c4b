"""The reversed deep LSTM (Sutskever, Vinyals and Le 2014). There is no attention."""

from collections.abc import Sequence

import torch
from torch import Tensor

from nmtkit.models.encoder_decoder import EncoderDecoder
from nmtkit.models.layers import Stack, State
from nmtkit.models.network import Output
from nmtkit.models.settings import Shape
from nmtkit.models.vocabulary import Vocabulary


class Seq2Seq(EncoderDecoder):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = Stack(shape, shape.embedding)
        self.decoder = Stack(shape, shape.embedding)

    def encode(self, source: Tensor) -> State:
        if self.shape.reverse:  # the end marker stays last
            source = torch.cat([source[:, :-1].flip(1), source[:, -1:]], 1)
        x = self.lexicon.embed(source)
        state: State = self.encoder(x, self.encoder.zeros(len(x), x))[1]
        return state

    def forward(self, source: Tensor, previous: Tensor, state: State) -> Output:
        top, state = self.decoder(self.lexicon.embed(previous, True), state)
        return Output(self.features(top), top, state)

    def sentence_vectors(self, sources: Sequence[Sequence[int]]) -> Tensor:
        """The last layer's final output."""
        return self.start(sources)[-2]
