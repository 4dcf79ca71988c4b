"""The eager model (Press and Smith 2018): one LSTM reads a token and writes a token."""

import torch
from torch import Tensor

from nmtkit.models.networks.layers import Memory, Stack, State
from nmtkit.models.networks.network import Network, Output
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class Eager(Network):
    opening: Tensor

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__(shape, vocabulary)
        self.stack = Stack(shape, 2 * shape.embedding)
        # In training a sentence follows another, so translation starts from such a state too.
        self.register_buffer("opening", torch.zeros(2 * shape.layers, shape.hidden))

    def inputs(self, source: Tensor, previous: Tensor) -> Tensor:
        return torch.cat([self.embeddings.embed(source), self.embeddings.embed(previous, True)], 2)

    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: Memory | None
    ) -> Output:
        top, state = self.stack(self.inputs(source, previous), state)
        return Output(self.features(top), top, state)

    def fresh(self, rows: int) -> State:
        return tuple(part.repeat(rows, 1) for part in self.opening)

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, None]:
        return carried or self.fresh(len(source)), None

    def encode(self, source: Tensor) -> tuple[State, State]:
        return self.fresh(source.shape[0]), ()

    @torch.no_grad()
    def remember_opening(self, source: Tensor, previous: Tensor) -> None:
        """Keep the state after one row of whole sentences."""
        state = self.forward(source, previous, self.fresh(1), None).state
        self.opening.copy_(torch.cat(state[: len(self.opening)]))
