"""Turns a function of tensors into a graph, by watching it run.

Finds how large each layer's input gets, which fixes its scale in int8.

A scale taken from each batch would make a line's translation depend on its neighbours.

The graphs that a model file holds: one for each thing that an engine asks of a network.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from msgspec import structs
from torch import Tensor
from torch.overrides import TorchFunctionMode

from nmtkit.models.file import Model
from nmtkit.models.graph import Graph, Input, Node, needed
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.layers import EncoderMemory, State
from nmtkit.models.networks.network import Network, load_network, stored_name
from nmtkit.models.runtime import SearchState, arrange_in_grid
from nmtkit.models.tracing import rules
from nmtkit.models.tracing.recorder import Recorder, Size, Untraceable, element
from nmtkit.report import log

Groups = Sequence[Sequence[Tensor]]
Function = Callable[..., Groups]  # takes one argument for each group of its inputs

_RULES = rules.ARITHMETIC_RULES | rules.SHAPE_RULES
_VALUES = ("bool", "float", "index", "int", "item", "numpy", "tolist")


class _Watcher(TorchFunctionMode):
    """Sees every call to torch, and has the rule of that name record it."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self._recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result, recorder = func(*args, **(kwargs or {})), self._recorder
        name = func.__self__.__name__ if func.__name__ == "__get__" else func.__name__
        name = name.removeprefix("__").removesuffix("__")
        if name in ("shape", "size"):
            shape = recorder.shape(args[0])
            return shape[args[1]] if len(args) > 1 else shape
        results = result if isinstance(result, tuple | list) else [result]
        if not any(isinstance(part, Tensor) for part in results):
            if name in (*_VALUES, "setitem"):
                raise Untraceable("it takes numbers out of a tensor, or writes into one")
            return result
        try:
            names = _RULES[name](recorder, *args, **(kwargs or {}))
        except (KeyError, TypeError):
            raise Untraceable(f"no rule covers its use of torch's {name}") from None
        for part, known_as in zip(
            results, [names] if isinstance(names, str) else names, strict=True
        ):
            recorder.bind(part, known_as)
        return result


def _record(function: Function, example: Groups, recorder: Recorder) -> Graph:
    example = [tuple(part.clone() for part in group) for group in example]  # each with its own id
    inputs = []
    for number, part in enumerate(chain(*example)):
        recorder.bind(part, f"i{number}")
        shape = tuple(None if isinstance(size, Size) else size for size in recorder.shape(part))
        inputs.append(Input(f"i{number}", element(part.dtype), shape))
    with _Watcher(recorder):
        results = function(*example)
    outputs = tuple(tuple(map(recorder.name, group)) for group in results)
    nodes = needed(recorder.nodes, chain(*outputs))
    used = {name for node in nodes for name in node.inputs}
    constants = {name: constant for constant, name in recorder.constants.items() if name in used}
    return Graph(tuple(inputs), constants, nodes, outputs)


def trace(function: Function, examples: Sequence[Groups], weights: Mapping[str, Tensor]) -> Graph:
    """The graph of a function. The two examples must differ in every size that may vary.

    Both must give the same graph, which proves that no such size has become a constant.
    """
    graphs, recorder = [], None
    for example in (*examples, examples[0]):
        recorder = Recorder(weights, recorder)
        graphs.append(_record(function, example, recorder))
    if graphs[-1] != graphs[-2]:
        raise Untraceable("it takes a size by len(), or computes with one; use shape")
    return graphs[-1]


# Sentences, and tokens in each. Attention gives the largest values when it has few to average.
_SAMPLES = (64, 1), (32, 3), (12, 20)


class _Meter(TorchFunctionMode):
    def __init__(self) -> None:
        super().__init__()
        self.largest: dict[int, float] = {}  # by the address of the layer's first weight

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.__name__ in ("linear", "lstm"):
            address = (args[1] if func.__name__ == "linear" else args[2][0]).data_ptr()
            self.largest[address] = max(self.largest.get(address, 0), args[0].abs().max().item())
        return func(*args, **(kwargs or {}))


def measure_limits(network: Network, weights: Mapping[str, Tensor]) -> dict[str, float]:
    """By the name of a layer's first weight.

    Tokens drawn by Zipf's law reach about as far as real text does, since embeddings, layer
    normalisation and tanh bound most inputs. So no corpus is needed.
    """
    counts = len(network.vocabulary), network.vocabulary.outputs
    draw = np.random.default_rng(0).random
    with _Meter() as meter:
        for shape in _SAMPLES:
            source, previous = (torch.tensor(count ** draw(shape)).long() for count in counts)
            state, memory = network.encode(source)
            output = network.forward(
                source, previous, state, EncoderMemory(*memory) if memory else None
            )
            network.embeddings.logits(output.features)
    found = {name: meter.largest.get(weight.data_ptr(), 0) for name, weight in weights.items()}
    return {name: float(f"{x:.3g}") for name, x in found.items() if 0 < x < 1e6}


def with_limits(graph: Graph, limits: Mapping[str, float]) -> Graph:
    """A layer that has no limit, such as a policy's, always runs in float32."""

    def limited(node: Node) -> Node:
        known = [limits[name] for name in node.inputs if name in limits]
        layer = node.operator in ("Linear", "Lstm", "LstmCell")
        return structs.replace(node, attributes={"limit": known[0]}) if layer and known else node

    return structs.replace(graph, nodes=tuple(map(limited, graph.nodes)))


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
        memory += tuple(map(torch.tensor, arrange_in_grid(SearchState((), memory, rows))))
    tokens = source[owners, :1]
    return _Example(source, (tokens, tokens), tuple(part[owners] for part in state), memory)


def _functions(network: Network) -> Iterator[tuple[str, Function, Callable[[_Example], Groups]]]:
    """Each graph's name, what it computes, and its inputs. `OnnxEngine` relies on their order."""

    def whole(example: _Example) -> Groups:
        return [[example.source]]

    def stepping(example: _Example) -> Groups:
        return example.tokens, example.state, example.memory

    def step(tokens: State, state: State, memory: State) -> Groups:
        output = network.forward(
            tokens[0], tokens[1], state, EncoderMemory(*memory) if memory else None
        )
        return [network.embeddings.logits(output.features[:, 0])], output.state

    yield "encode", lambda source: network.encode(*source), whole
    yield "summarise", lambda source: [[network.summarise(*source)]], whole
    yield "step", step, stepping
    if not isinstance(network, Adaptive):
        return

    def policy_step(tokens: State, state: State, memory: State) -> Groups:
        scores, change, after = network.policy_step(
            tokens[0], tokens[1], state, EncoderMemory(*memory)
        )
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
def add_graphs(model: Model) -> Model:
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
