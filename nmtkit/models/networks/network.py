"""What every architecture offers to training and to search."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmtkit.models.networks.layers import Embeddings, Memory, State, norm
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class Output(NamedTuple):
    features: Tensor  # (batch, time, embedding): the output embedding turns these into logits
    top: Tensor  # (batch, time, hidden): the last layer's activations
    state: State
    place: Tensor | None = None  # (batch, time, n): where attention looked, for a policy


class Network(nn.Module, ABC):
    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        self.vocabulary = vocabulary
        self.embeddings = Embeddings(shape, vocabulary)
        self.final_norm = norm(shape)
        # With its own output embeddings, a model as wide as they are needs no projection.
        direct = not shape.tied and shape.hidden == shape.embedding
        self.projection = nn.Identity() if direct else nn.Linear(shape.hidden, shape.embedding)

    @property
    def device(self) -> torch.device:
        return self.embeddings.bias.device

    @torch.no_grad()
    def initialise(self) -> None:
        for table in self.embeddings.tables:
            table.normal_(std=0.3 * self.shape.embedding**-0.5)  # small, so rare words leave it
            if not self.shape.residual:
                table.uniform_(-0.1, 0.1)
        for name, parameter in self.named_parameters():
            if self.shape.uniform:
                parameter.uniform_(-self.shape.uniform, self.shape.uniform)
            elif ".bias_" in name:  # an LSTM's; the gates are input, forget, cell and output
                parameter.zero_()

    def features(self, top: Tensor) -> Tensor:
        x: Tensor = self.projection(self.final_norm(top))
        return x.tanh() if self.shape.tanh else x

    @abstractmethod
    def begin(self, source: Tensor, carried: State | None) -> tuple[State, Memory | None]:
        """The state before a training batch, given the state after the one before it."""

    @abstractmethod
    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: Memory | None
    ) -> Output:
        """Advance over (batch, time) ids: the source, and the target one step behind."""

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[State, State]:
        """The state before translating, and the keys, values and lengths if it attends to them.

        `source` is (batch, length) ids that close with the end marker.
        """

    def summarise(self, source: Tensor) -> Tensor:
        """(batch, hidden): the encoder's final output, which starts the decoder's first layer."""
        return self.encode(source)[0][0]
