"""Tracing a network into the graphs that its model file holds, and calibrating them for int8."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import torch
from msgspec import structs
from torch import Tensor
from torch.overrides import TorchFunctionMode

from nmtkit.models.file import Model
from nmtkit.models.graph import Graph, GraphInput, GraphNode, find_needed_nodes
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.layers import EncoderMemory, State
from nmtkit.models.networks.network import Network, get_stored_name, load_network
from nmtkit.models.runtime import SearchState, arrange_in_grid
from nmtkit.models.tracing import rules
from nmtkit.models.tracing.recorder import GraphRecorder, Untraceable, VaryingSize, get_element_type
from nmtkit.report import log

Groups = Sequence[Sequence[Tensor]]
Function = Callable[..., Groups]  # takes one argument for each group of its inputs

_VALUE_READS = ("bool", "float", "index", "int", "item", "numpy", "tolist")

# (sentences, tokens). Attention gives the largest values when it has few tokens to average.
_CALIBRATION_SHAPES = (64, 1), (32, 3), (12, 20)

_MAX_WEIGHT_BYTES = 2_000_000_000  # an ONNX message cannot be longer


class _RecordingMode(TorchFunctionMode):
    """A torch mode that passes every torch call to the tracing rule of that name."""

    def __init__(self, recorder: GraphRecorder) -> None:
        super().__init__()
        self._recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result, recorder = func(*args, **(kwargs or {})), self._recorder
        name = func.__self__.__name__ if func.__name__ == "__get__" else func.__name__
        name = name.removeprefix("__").removesuffix("__")
        if name in ("shape", "size"):
            shape = recorder.trace_shape(args[0])
            return shape[args[1]] if len(args) > 1 else shape
        results = result if isinstance(result, tuple | list) else [result]
        if not any(isinstance(part, Tensor) for part in results):
            if name in (*_VALUE_READS, "setitem"):
                raise Untraceable("it takes numbers out of a tensor, or writes into one")
            return result
        try:
            names = rules.RULES[name](recorder, *args, **(kwargs or {}))
        except (KeyError, TypeError):
            raise Untraceable(f"no rule covers its use of torch's {name}") from None
        names = [names] if isinstance(names, str) else names
        for part, known_as in zip(results, names, strict=True):
            recorder.bind(part, known_as)
        return result


def _record_graph(function: Function, example: Groups, recorder: GraphRecorder) -> Graph:
    """Run a function on one example, and return the graph that the recorder has collected."""
    example = [tuple(part.clone() for part in group) for group in example]  # each with its own id
    inputs = []
    for number, part in enumerate(chain(*example)):
        recorder.bind(part, f"i{number}")
        sizes = recorder.trace_shape(part)
        shape = tuple(None if isinstance(size, VaryingSize) else size for size in sizes)
        inputs.append(GraphInput(f"i{number}", get_element_type(part.dtype), shape))
    with _RecordingMode(recorder):
        results = function(*example)
    outputs = tuple(tuple(map(recorder.name, group)) for group in results)
    nodes = find_needed_nodes(recorder.nodes, chain(*outputs))
    used = {name for node in nodes for name in node.inputs}
    constants = {name: constant for constant, name in recorder.constants.items() if name in used}
    return Graph(tuple(inputs), constants, nodes, outputs)


def trace(function: Function, examples: Sequence[Groups], weights: Mapping[str, Tensor]) -> Graph:
    """Return the graph of a function of tensors, by running it on two examples.

    The examples must differ in every size that may vary. Both must give the same graph, which
    proves that no such size has become a constant.
    """
    graphs, recorder = [], None
    for example in (*examples, examples[0]):
        recorder = GraphRecorder(weights, recorder)
        graphs.append(_record_graph(function, example, recorder))
    if graphs[-1] != graphs[-2]:
        raise Untraceable("it takes a size by len(), or computes with one; use shape")
    return graphs[-1]


class _InputMeter(TorchFunctionMode):
    """A torch mode that notes the largest absolute input of each linear and LSTM layer."""

    def __init__(self) -> None:
        super().__init__()
        self.largest: dict[int, float] = {}  # by the address of the layer's first weight

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.__name__ in ("linear", "lstm"):
            address = (args[1] if func.__name__ == "linear" else args[2][0]).data_ptr()
            self.largest[address] = max(self.largest.get(address, 0), args[0].abs().max().item())
        return func(*args, **(kwargs or {}))


def _measure_input_limits(network: Network, weights: Mapping[str, Tensor]) -> dict[str, float]:
    """Measure each layer's largest input, and return it by the name of the layer's first weight.

    This fixes the layer's scale in int8. A scale taken from each batch would make a line's
    translation depend on its neighbours. Tokens drawn by Zipf's law reach about as far as real text
    does, since embeddings, layer normalisation and tanh bound most inputs.
    """
    counts = len(network.vocabulary), network.vocabulary.outputs
    draw = np.random.default_rng(0).random
    with _InputMeter() as meter:
        for shape in _CALIBRATION_SHAPES:
            source, previous = (torch.tensor(count ** draw(shape)).long() for count in counts)
            output = network.forward(source, previous, *network.begin(source, None))
            network.embeddings.compute_logits(output.features)
    found = {name: meter.largest.get(weight.data_ptr(), 0) for name, weight in weights.items()}
    return {name: float(f"{x:.3g}") for name, x in found.items() if 0 < x < 1e6}


def _attach_limits(graph: Graph, limits: Mapping[str, float]) -> Graph:
    """Return the graph with each layer's input limit on its node. Without one it stays float32."""

    def attach(node: GraphNode) -> GraphNode:
        known = [limits[name] for name in node.inputs if name in limits]
        layer = node.operator in ("Linear", "Lstm", "LstmCell")
        return structs.replace(node, attributes={"limit": known[0]}) if layer and known else node

    return structs.replace(graph, nodes=tuple(map(attach, graph.nodes)))


def _list_graphs(
    network: Network, sentences: list[int], length: int
) -> Iterator[tuple[str, Function, Groups]]:
    """Yield each graph's stored name, its function, and example inputs as a search would give them.

    The example's sources have `length` tokens, and `sentences` gives each row's source.
    `OnnxRuntime` relies on the order of the inputs and outputs.
    """
    source = torch.ones(sentences[-1] + 1, length, dtype=torch.int64)
    state, memory = network.encode(source)
    state = tuple(part[sentences] for part in state)
    tokens = [source[sentences, :1]] * 2  # the source token and the previous one
    grid = arrange_in_grid(SearchState((), memory, np.array(sentences))) if memory else ()
    step_inputs = tokens, state, (*memory, *map(torch.tensor, grid))

    def step(tokens: State, state: State, memory: State) -> Groups:
        encoded = EncoderMemory(*memory) if memory else None
        output = network.forward(tokens[0], tokens[1], state, encoded)
        return [network.embeddings.compute_logits(output.features[:, 0])], output.state

    yield "encode", lambda source: network.encode(*source), [[source]]
    yield "summarise", lambda source: [[network.summarise(*source)]], [[source]]
    yield "step", step, step_inputs
    if not isinstance(network, Adaptive):
        return

    def step_with_policy(tokens: State, state: State, memory: State) -> Groups:
        encoded = EncoderMemory(*memory)
        scores, change, after = network.step_with_policy(tokens[0], tokens[1], state, encoded)
        return (scores, change), after

    yield "consult", step_with_policy, step_inputs
    # The rows of one live sentence share a memory, and need no grid.
    yield "consult live", step_with_policy, (tokens, state, [part[:1] for part in memory])
    yield "unread", lambda: network.make_empty_states(1), ()
    extend_inputs = [source[:1, :1]], *network.extend(source[:1], *network.make_empty_states(1))
    yield "extend", lambda token, *before: network.extend(token[0], *before), extend_inputs


@torch.no_grad()
def add_graphs(model: Model) -> Model:
    """Return the model with its graphs traced, or with none and a warning if tracing fails."""
    network = load_network(model)
    weights = {get_stored_name(name): w for name, w in network.state_dict(keep_vars=True).items()}
    small, large = _list_graphs(network, [0, 0, 1], 5), _list_graphs(network, [0, 1, 1, 1, 2], 7)
    try:
        if sum(array.nbytes for array in model.weights.values()) > _MAX_WEIGHT_BYTES:
            raise Untraceable("its weights take more than 2 GB")
        limits = _measure_input_limits(network, weights)
        graphs = {
            name: _attach_limits(trace(function, (first, second), weights), limits)
            for (name, function, first), (_, _, second) in zip(small, large, strict=True)
        }
    except Untraceable as reason:
        log.warning("this %s model will need torch to run, since %s", network.shape.arch, reason)
        graphs = {}
    return replace(model, graphs=graphs)
