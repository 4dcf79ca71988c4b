"""What every architecture offers to training and to search."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from nmtkit.models.layers import Embeddings, State, norm
from nmtkit.models.settings import Shape
from nmtkit.models.vocabulary import Vocabulary


class Output(NamedTuple):
    features: Tensor  # (batch, time, embedding): the output embedding turns these into logits
    top: Tensor  # (batch, time, hidden): the last layer's activations
    state: State


class Network(nn.Module, ABC):
    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        self.vocabulary = vocabulary
        self.lexicon = Embeddings(shape, vocabulary)
        self.final_norm = norm(shape)
        # With its own output embeddings, a model as wide as they are needs no projection.
        direct = not shape.tied and shape.hidden == shape.embedding
        self.projection = nn.Identity() if direct else nn.Linear(shape.hidden, shape.embedding)

    @property
    def device(self) -> torch.device:
        return self.lexicon.bias.device

    @torch.no_grad()
    def initialise(self) -> None:
        for table in self.lexicon.tables:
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
    def begin(self, source: Tensor, carried: State | None) -> State:
        """The state before a training batch, given the state after the one before it."""

    @abstractmethod
    def forward(self, source: Tensor, previous: Tensor, state: State) -> Output:
        """Advance over (batch, time) ids: the source, and the target one step behind."""

    @abstractmethod
    def start(self, sources: Sequence[Sequence[int]]) -> State:
        """The state before translating these sentences."""

    @abstractmethod
    def sentence_vectors(self, sources: Sequence[Sequence[int]]) -> Tensor:
        """(sentences, hidden)"""

    def step(self, state: State, source: Tensor, previous: Tensor) -> tuple[Tensor, State]:
        """Logits of the next token, as (rows, outputs)."""
        output = self.forward(source.unsqueeze(1), previous.unsqueeze(1), state)
        return self.lexicon.logits(output.features.squeeze(1)), output.state

    def skip(self, state: State, source: Tensor, previous: Tensor) -> State:
        return self.forward(source.unsqueeze(1), previous.unsqueeze(1), state).state

    def reorder(self, state: State, rows: Tensor) -> State:
        return tuple(part.index_select(0, rows) for part in state)
