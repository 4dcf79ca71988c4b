"""Builds a network, and moves its weights to and from plain arrays."""

from pkgutil import resolve_name

import torch

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays
from nmtkit.models.file import Model
from nmtkit.models.networks.network import Network
from nmtkit.models.registry import architecture
from nmtkit.models.settings import NetworkShape
from nmtkit.models.vocabulary import Vocabulary

_STORED_NAMES = {"embeddings": "lexicon", "attention": "glances"}  # of a network's parts, in files


def stored_name(name: str) -> str:
    part, dot, rest = name.partition(".")
    return _STORED_NAMES.get(part, part) + dot + rest


def build(shape: NetworkShape, vocabulary: Vocabulary) -> Network:
    network: Network = resolve_name(architecture(shape.arch).network)(shape, vocabulary)
    return network


def weights(network: Network) -> Arrays:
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


def with_vocabulary(model: Model, vocabulary: Vocabulary) -> Network:
    """The model's network with tokens added or removed. New ones start as in a new network."""
    old = load_network(model)
    if vocabulary.tokens == old.vocabulary.tokens:
        return old
    network = build(old.shape, vocabulary)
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
        network = build(model.config.shape, model.config.vocabulary)
    try:
        set_weights(network, model.weights, assign=True)
    except ValueError as error:
        raise NmtkitError(f"{model.name} is damaged ({error}); copy or make it again") from None
    return network.eval()
