"""What every architecture offers to training and to search.

Builds a network, and moves its weights to and from plain arrays.

Readies a trained network for taking single steps. Its results stay the same.
"""

from abc import ABC, abstractmethod
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays
from nmtkit.models.file import Model
from nmtkit.models.networks.layers import Embeddings, EncoderMemory, Lstm, State, norm
from nmtkit.models.registry import get_architecture
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary


class NetworkOutput(NamedTuple):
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
    def begin(self, source: Tensor, carried: State | None) -> tuple[State, EncoderMemory | None]:
        """The state before a training batch, given the state after the one before it."""

    @abstractmethod
    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        """Advance over (batch, time) ids: the source, and the target one step behind."""

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[State, State]:
        """The state before translating, and the keys, values and lengths if it attends to them.

        `source` is (batch, length) ids that close with the end marker.
        """

    def summarise(self, source: Tensor) -> Tensor:
        """(batch, hidden): the encoder's final output, which starts the decoder's first layer."""
        return self.encode(source)[0][0]


_STORED_NAMES = {"embeddings": "lexicon", "attention": "glances"}  # of a network's parts, in files


def stored_name(name: str) -> str:
    part, dot, rest = name.partition(".")
    return _STORED_NAMES.get(part, part) + dot + rest


def build_network(shape: NetworkShape, vocabulary: Vocabulary) -> Network:
    network: Network = resolve_name(get_architecture(shape.arch).network)(shape, vocabulary)
    return network


def export_weights(network: Network) -> Arrays:
    return {
        stored_name(name): part.cpu().numpy().copy() for name, part in network.state_dict().items()
    }


def set_weights(network: Network, arrays: Arrays, assign: bool = False) -> None:
    names = {stored_name(name): name for name in network.state_dict()}
    tensors = {names.get(name, name): torch.tensor(array).float() for name, array in arrays.items()}
    if not all(part.isfinite().all() for part in tensors.values()):
        raise ValueError("some weights are not finite")
    try:
        network.load_state_dict(tensors, assign=assign)
    except RuntimeError:
        raise ValueError("its weights do not fit its settings") from None


def load_with_vocabulary(model: Model, vocabulary: Vocabulary) -> Network:
    """The model's network with tokens added or removed. New ones start as in a new network."""
    old = load_network(model)
    if vocabulary.tokens == old.vocabulary.tokens:
        return old
    network = build_network(old.shape, vocabulary)
    network.initialise()
    rows = torch.tensor([old.vocabulary.ids.get(token, -1) for token in vocabulary.tokens])
    rows[vocabulary.unknown] = old.vocabulary.unknown
    known = old.state_dict()
    for name, part in network.state_dict().items():
        if name == "embeddings.bias":  # a new token is as unlikely as the rarest old one
            part.fill_(known[name].min())
        if name.startswith("embeddings."):
            old_rows = rows[: len(part)]
            shared = (old_rows >= 0) & (old_rows < len(known[name]))
            part[shared] = known[name][old_rows[shared]]
        else:
            part.copy_(known[name])
    return network


def load_network(model: Model) -> Network:
    """The model's network on the CPU, with dropout off."""
    with torch.device("meta"):  # allocates nothing for sizes that the weights may not bear out
        network = build_network(model.config.shape, model.config.vocabulary)
    try:
        set_weights(network, model.weights, assign=True)
    except ValueError as error:
        raise NmtkitError(f"{model.name} is damaged ({error}); copy or make it again") from None
    return network.eval()


def _by_columns(weight: Tensor) -> Tensor:
    """The same matrix, laid out as the product reads it."""
    return weight.T.contiguous().T


@torch.no_grad()
def prepare_for_stepping(network: Network) -> None:
    for module in network.modules():
        if isinstance(module, Lstm):
            weight, bias = module.gate_weights()
            module.fast_gates = partial(F.linear, weight=_by_columns(weight), bias=bias)
        elif isinstance(module, nn.Linear):
            module.weight.data = _by_columns(module.weight)
    embeddings = network.embeddings
    table = _by_columns(embeddings.output_table())
    embeddings.fast_logits = partial(F.linear, weight=table, bias=embeddings.bias.detach())
