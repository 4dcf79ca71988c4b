"""The base class of all networks, and the functions that build, load and export one."""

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
from nmtkit.models.networks.layers import Embeddings, EncoderMemory, Lstm, State, build_norm
from nmtkit.models.registry import get_architecture
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary

# The names that two modules have in model files.
_STORED_NAMES = {"embeddings": "lexicon", "attention": "glances"}


class NetworkOutput(NamedTuple):
    """What a network computes over a number of steps."""

    features: Tensor  # (batch, time, embedding): the output embedding turns these into logits
    top: Tensor  # (batch, time, hidden): the last layer's activations
    state: State
    attention_summary: Tensor | None = None  # (batch, time, n): where attention looked


class Network(nn.Module, ABC):
    """What every architecture offers to training and to the search.

    An encoder only ever sees sources of one length, so it needs no padding or masks.
    """

    def __init__(self, shape: NetworkShape, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.shape = shape
        self.vocabulary = vocabulary
        self.embeddings = Embeddings(shape, vocabulary)
        self.final_norm = build_norm(shape)
        # With its own output embeddings, a model as wide as they are needs no projection.
        direct = not shape.tied and shape.hidden == shape.embedding
        self.projection = nn.Identity() if direct else nn.Linear(shape.hidden, shape.embedding)

    @property
    def device(self) -> torch.device:
        return self.embeddings.bias.device

    @torch.no_grad()
    def initialise(self) -> None:
        """Give the weights their values for the start of training."""
        for table in self.embeddings.tables:
            table.normal_(std=0.3 * self.shape.embedding**-0.5)  # small, so training moves it
            if not self.shape.residual:
                table.uniform_(-0.1, 0.1)
        for name, parameter in self.named_parameters():
            if self.shape.uniform:
                parameter.uniform_(-self.shape.uniform, self.shape.uniform)
            elif ".bias_" in name:  # an LSTM's
                parameter.zero_()

    def project(self, top: Tensor) -> Tensor:
        """Project the last layer's output to the features that the output embedding takes."""
        x: Tensor = self.projection(self.final_norm(top))
        return x.tanh() if self.shape.tanh else x

    def begin(self, source: Tensor, carried: State | None) -> tuple[State, EncoderMemory | None]:
        """Return the state and the memory with which `forward` starts on a training batch.

        `carried` is the state after the previous batch, which only eager models go on from.
        """
        state, memory = self.encode(source)
        return state, EncoderMemory(*memory) if memory else None

    @abstractmethod
    def forward(
        self, source: Tensor, previous: Tensor, state: State, memory: EncoderMemory | None
    ) -> NetworkOutput:
        """Advance the decoder over (batch, time) source ids and previous target ids."""

    @abstractmethod
    def encode(self, source: Tensor) -> tuple[State, State]:
        """Return the decoder's first state, and any keys, values and lengths to attend to.

        `source` is (batch, length) ids that close with the end marker.
        """

    def summarise(self, source: Tensor) -> Tensor:
        """Return a (batch, hidden) sentence vector: the state that starts the first layer."""
        return self.encode(source)[0][0]


def get_stored_name(name: str) -> str:
    """Return the name that a weight has in model files, given its name in the state dict."""
    part, dot, rest = name.partition(".")
    return _STORED_NAMES.get(part, part) + dot + rest


def build_network(shape: NetworkShape, vocabulary: Vocabulary) -> Network:
    """Create the network of the shape's architecture. Its weights are not yet initialised."""
    network: Network = resolve_name(get_architecture(shape.arch).network)(shape, vocabulary)
    return network


def export_weights(network: Network) -> Arrays:
    """Return a copy of a network's weights as NumPy arrays, under their stored names."""
    weights = network.state_dict()
    return {get_stored_name(name): part.cpu().numpy().copy() for name, part in weights.items()}


def set_weights(network: Network, arrays: Arrays, assign: bool = False) -> None:
    """Load stored weights into a network, or raise ValueError if they are damaged.

    With `assign`, they replace the network's tensors instead of being copied into them.
    """
    names = {get_stored_name(name): name for name in network.state_dict()}
    tensors = {names.get(name, name): torch.tensor(array).float() for name, array in arrays.items()}
    if not all(part.isfinite().all() for part in tensors.values()):
        raise ValueError("some weights are not finite")
    try:
        network.load_state_dict(tensors, assign=assign)
    except RuntimeError:
        raise ValueError("its weights do not fit its settings") from None


def load_with_vocabulary(model: Model, vocabulary: Vocabulary) -> Network:
    """Load a model's network with another vocabulary, keeping the embeddings of shared tokens.

    The embeddings of new tokens start as in a new network.
    """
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
    """Return a model's network on the CPU, with dropout off."""
    with torch.device("meta"):  # allocates nothing for sizes that the weights may not bear out
        network = build_network(model.config.shape, model.config.vocabulary)
    try:
        set_weights(network, model.weights, assign=True)
    except ValueError as error:
        raise NmtkitError(f"{model.name} is damaged ({error}); copy or make it again") from None
    return network.eval()


def _to_column_major(weight: Tensor) -> Tensor:
    """Return the same matrix stored by columns, which is how `F.linear` reads it fastest."""
    return weight.T.contiguous().T


@torch.no_grad()
def prepare_for_stepping(network: Network) -> None:
    """Lay a trained network's weights out for fast single steps. Its results stay the same."""
    for module in network.modules():
        if isinstance(module, Lstm):
            weight, bias = module.fuse_gate_weights()
            module.fast_gates = partial(F.linear, weight=_to_column_major(weight), bias=bias)
        elif isinstance(module, nn.Linear):
            module.weight.data = _to_column_major(module.weight)
    embeddings = network.embeddings
    table = _to_column_major(embeddings.get_output_table())
    embeddings.fast_logits = partial(F.linear, weight=table, bias=embeddings.bias.detach())
