"""What the two full-sentence models share."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from nmtkit.models.layers import State
from nmtkit.models.network import Network
from nmtkit.models.vocabulary import END_ID

MAX_SOURCE = 4096  # tokens


class EncoderDecoder(Network):
    """The encoder only ever sees sources of one length, so it needs no padding or masks."""

    @abstractmethod
    def encode(self, source: Tensor) -> State:
        """The decoder's first state, from (batch, length) ids that close with the end marker."""

    def begin(self, source: Tensor, carried: State | None) -> State:
        return self.encode(source)

    def start(self, sources: Sequence[Sequence[int]]) -> State:
        return self.by_length(sources, self.encode)

    def by_length(
        self, sources: Sequence[Sequence[int]], encode: Callable[[Tensor], State]
    ) -> State:
        """Run `encode` on each length's sources, and join the results, padded with zeros."""
        groups = defaultdict(list)
        for row, source in enumerate(sources):
            groups[len(source)].append(row)
        joined: State = ()
        for length in sorted(groups, reverse=True):
            rows = groups[length]
            state = encode(torch.tensor([[*sources[r], END_ID] for r in rows], device=self.device))
            joined = joined or tuple(p.new_zeros(len(sources), *p.shape[1:]) for p in state)
            for whole, part in zip(joined, state, strict=True):
                whole[rows, : part.shape[1]] = part
        return joined
