"""An architecture from outside the package: its decoder starts from the mean source embedding."""

from functools import partial

from torch import nn

from nmtkit.models import registry
from nmtkit.models.networks.network import Network, NetworkOutput


class BagOfWords(Network):
    def __init__(self, shape, vocabulary):
        super().__init__(shape, vocabulary)
        self.summary = nn.Linear(shape.embedding, shape.hidden)
        self.decoder = nn.GRU(shape.embedding, shape.hidden, batch_first=True)

    def encode(self, source):
        return (self.summary(self.embeddings.embed(source).mean(1)),), ()

    def forward(self, source, previous, state, memory):
        top, last = self.decoder(self.embeddings.embed(previous, True), state[0][None])
        return NetworkOutput(self.project(top), top, (last[0],))


def register():
    registry.ARCHITECTURES["toy"] = registry.Architecture(
        "tests.models.toy:BagOfWords",
        {"default": partial(registry.build_plain_preset, batch_size=8)},
    )
