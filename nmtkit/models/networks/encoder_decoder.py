"""What the models share that encode a whole sentence before they write."""

from torch import Tensor

from nmtkit.models.networks.layers import Memory, State
from nmtkit.models.networks.network import Network


class EncoderDecoder(Network):
    """The encoder only ever sees sources of one length, so it needs no padding or masks."""

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, Memory | None]:
        state, memory = self.encode(source)
        return state, Memory(*memory) if memory else None
