"""What the models share that encode a whole sentence before they write."""

from abc import abstractmethod

import torch
from torch import Tensor

from nmtkit.models.engine import Sentences
from nmtkit.models.networks.layers import Memory, State
from nmtkit.models.networks.network import Network
from nmtkit.models.stepping import by_length
from nmtkit.models.vocabulary import END_ID


class EncoderDecoder(Network):
    """The encoder only ever sees sources of one length, so it needs no padding or masks."""

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[State, State]:
        """The decoder's first state, and the keys, values and lengths if it attends.

        `source` is (batch, length) ids that close with the end marker.
        """

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, Memory | None]:
        state, memory = self.encode(source)
        return state, Memory(*memory) if memory else None

    def start(self, sources: Sentences) -> tuple[State, State]:
        """Encode each length's sources, and join the results, padded with zeros."""
        joined: list[Tensor] = []
        for rows in by_length(sources):
            ids = torch.tensor([[*sources[row], END_ID] for row in rows], device=self.device)
            state, memory = self.encode(ids)
            parts = (*state, *memory)
            joined = joined or [part.new_zeros(len(sources), *part.shape[1:]) for part in parts]
            for whole, part in zip(joined, parts, strict=True):
                (whole[:, : part.shape[1]] if part.dim() > 1 else whole)[rows] = part
        return tuple(joined[: len(state)]), tuple(joined[len(state) :])

    def sentence_vectors(self, sources: Sentences) -> Tensor:
        """The encoder's final output, which starts the decoder's first layer."""
        return self.start(sources)[0][0]
