"""The graphs that a model file holds: one for each thing that an engine asks of a network."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nmtkit.models.file import Model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.layers import Memory, State
from nmtkit.models.networks.network import Network
from nmtkit.models.networks.weights import load_network, stored_name
from nmtkit.models.stepping import SearchState, arrange
from nmtkit.models.tracing.calibration import measure_limits, with_limits
from nmtkit.models.tracing.recorder import Untraceable
from nmtkit.models.tracing.tracer import Function, Groups, trace
from nmtkit.report import log

_LARGEST = 2_000_000_000  # bytes of weights; an ONNX message cannot be longer


class _Example(NamedTuple):
    """The inputs of a search that is under way."""

    source: Tensor  # (sentences, length)
    tokens: State  # the source and the previous token, each (rows, 1)
    state: State
    memory: State  # with the grid and the places


def _example(network: Network, owners: list[int], length: int) -> _Example:
    source, rows = torch.ones(owners[-1] + 1, length, dtype=torch.int64), np.array(owners)
    state, memory = network.encode(source)
    if memory:
        memory += tuple(map(torch.tensor, arrange(SearchState((), memory, rows))))
    tokens = source[owners, :1]
    return _Example(source, (tokens, tokens), tuple(part[owners] for part in state), memory)


def _functions(network: Network) -> Iterator[tuple[str, Function, Callable[[_Example], Groups]]]:
    """Each graph's name, what it computes, and its inputs. `OnnxEngine` relies on their order."""

    def whole(example: _Example) -> Groups:
        return [[example.source]]

    def stepping(example: _Example) -> Groups:
        return example.tokens, example.state, example.memory

    def step(tokens: State, state: State, memory: State) -> Groups:
        output = network.forward(tokens[0], tokens[1], state, Memory(*memory) if memory else None)
        return [network.embeddings.logits(output.features[:, 0])], output.state

    yield "encode", lambda source: network.encode(*source), whole
    yield "summarise", lambda source: [[network.summarise(*source)]], whole
    yield "step", step, stepping
    if not isinstance(network, Adaptive):
        return

    def policy_step(tokens: State, state: State, memory: State) -> Groups:
        scores, change, after = network.policy_step(tokens[0], tokens[1], state, Memory(*memory))
        return (scores, change), after

    def reading(example: _Example) -> Groups:
        """One more token of one sentence."""
        return [example.source[:1, :1]], *network.extend(example.source[:1], *network.unread(1))

    def one_sentence(example: _Example) -> Groups:
        """Its rows all share one memory, so they need no grid."""
        return example.tokens, example.state, [part[:1] for part in example.memory[:3]]

    yield "consult", policy_step, stepping
    yield "consult live", policy_step, one_sentence
    yield "unread", lambda: network.unread(1), lambda example: ()
    yield "extend", lambda source, *before: network.extend(source[0], *before), reading


@torch.no_grad()
def with_graphs(model: Model) -> Model:
    """The model with its graphs, or with none and a warning if its network cannot be traced."""
    network = load_network(model)
    weights = {stored_name(name): w for name, w in network.state_dict(keep_vars=True).items()}
    examples = _example(network, [0, 0, 1], 5), _example(network, [0, 1, 1, 1, 2], 7)
    try:
        if sum(array.nbytes for array in model.weights.values()) > _LARGEST:
            raise Untraceable("its weights take more than 2 GB")
        limits = measure_limits(network, weights)
        graphs = {
            name: with_limits(trace(function, list(map(inputs, examples)), weights), limits)
            for name, function, inputs in _functions(network)
        }
    except Untraceable as reason:
        log.warning("this %s model will need torch to run, since %s", network.shape.arch, reason)
        graphs = {}
    return replace(model, graphs=graphs)
