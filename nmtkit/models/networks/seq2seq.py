"""The reversed deep LSTM (Sutskever, Vinyals and Le 2014). There is no attention."""

import torch
from torch import Tensor

from nmtkit.models.networks.encoder_decoder import EncoderDecoder
from nmtkit.models.networks.layers import Memory, Stack, State
from nmtkit.models.networks.network import Output
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class Seq2Seq(EncoderDecoder):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.encoder = Stack(shape, shape.embedding)
        self.decoder = Stack(shape, shape.embedding)

    def encode(self, source: Tensor) -> tuple[State, State]:
        if self.shape.reverse:  # the end marker stays last
            source = torch.cat([source[:, :-1].flip(1), source[:, -1:]], 1)
        x = self.embeddings.embed(source)
        return self.encoder(x, self.encoder.zeros(x.shape[0], x))[1], ()

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: Memory | None
    ) -> Output:
        top, state = self.decoder(self.embeddings.embed(previous, True), state)
        return Output(self.features(top), top, state)

    def summarise(self, source: Tensor) -> Tensor:
        """The last layer's final output."""
        return self.encode(source)[0][-2]
