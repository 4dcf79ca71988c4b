"""The eager model (Press and Smith 2018): one LSTM reads a token and writes a token."""

import torch
from torch import Tensor

from nmtkit.models.engine import Sentences
from nmtkit.models.networks.layers import Memory, Stack, State
from nmtkit.models.networks.network import Network, Output
from nmtkit.models.settings import Shape
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary


class Eager(Network):
    opening: Tensor

    def __init__(self, shape: Shape, vocabulary: Vocabulary) -> None:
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

    def start(self, sources: Sentences) -> tuple[State, State]:
        return self.fresh(len(sources)), ()

    @torch.no_grad()
    def remember_opening(self, source: Tensor, previous: Tensor) -> None:
        """Keep the state after one row of whole sentences."""
        state = self.forward(source, previous, self.fresh(1), None).state
        self.opening.copy_(torch.cat(state[: len(self.opening)]))

    def sentence_vectors(self, sources: Sentences) -> Tensor:
        """There is no encoder, so: the last layer's mean output while translating greedily."""
        lengths = torch.tensor([len(source) for source in sources], device=self.device)
        longest = int(lengths.max())
        padded = [[*source] + [EPSILON_ID] * (longest - len(source)) for source in sources]
        state = self.fresh(len(sources))
        previous = torch.full_like(lengths, END_ID)
        total = self.opening.new_zeros(len(sources), self.shape.hidden)
        for t, column in enumerate(torch.tensor(padded, device=self.device).T):
            output = self.forward(column[:, None], previous[:, None], state, None)
            scores, state = self.embeddings.logits(output.features[:, 0]), output.state
            total += state[len(self.opening) - 2] * (t < lengths)[:, None]
            previous = scores[:, EPSILON_ID:].argmax(1) + EPSILON_ID
            if t < self.shape.start_pads:
                previous.fill_(self.vocabulary.start)
        return total / lengths[:, None]
