"""Tiny models with random weights, and slow, plain versions of what search computes."""

import torch

from nmtkit.models.config import ModelConfig, guess_profile
from nmtkit.models.file import Model
from nmtkit.models.networks.network import build_network, export_weights, load_network
from nmtkit.models.profile import Profile
from nmtkit.models.registry import ARCHITECTURES
from nmtkit.models.settings import Decoding, NetworkShape
from nmtkit.models.tracing.graphs import add_graphs
from nmtkit.models.vocabulary import END_ID, EPSILON_ID, Vocabulary

ARCHS = tuple(ARCHITECTURES)


def tiny_model(
    arch, words="abc", seed=0, favour=None, graphs=True, measured=False, flat=False, **changes
):
    torch.manual_seed(seed)
    vocabulary = Vocabulary.from_counts(list(words), [1] * len(words), [1] * len(words))
    shape = NetworkShape(arch, **{"embedding": 8, "hidden": 16, "layers": 2, "window": 4} | changes)
    network = build_network(shape, vocabulary)
    network.initialise()
    with torch.no_grad():
        network.embeddings.tables[-1].normal_(std=0.0 if flat else 0.5)
        for token, bias in (favour or {}).items():
            network.embeddings.bias[token] = bias
    profile = Profile(words=tuple(words)) if measured else guess_profile(Profile(), vocabulary)
    config = ModelConfig(shape, vocabulary, Decoding(), None, None, 10, (), {}, profile)
    model = Model(config, export_weights(network))
    return add_graphs(model) if graphs else model


def tiny_network(arch, **changes):
    return load_network(tiny_model(arch, graphs=False, **changes))


def start_sentence(network, source):
    """Return the state and the memory with which `forward` translates one source."""
    return network.begin(torch.tensor([[*source, END_ID]]), None)


@torch.no_grad()
def path_score(model, source, path, injected=0):
    """Return log p of these tokens, ε included, and the end marker, by one pass of the network."""
    network, shape = load_network(model), model.config.shape
    target = [model.config.vocabulary.start] * shape.start_pads + [*path, END_ID]
    read = [*source, *[EPSILON_ID] * injected, END_ID] + [EPSILON_ID] * len(target)
    if model.config.architecture.has_policy:
        read = [len(source) + 1] * len(target)
    inputs = torch.tensor([read[: len(target)]]), torch.tensor([[END_ID, *target[:-1]]])
    features = network(*inputs, *start_sentence(network, source)).features[0]
    scores = network.embeddings.compute_logits(features).log_softmax(1)
    return sum(scores[t, token].item() for t, token in enumerate(target) if t >= shape.start_pads)
