"""Finds how large each layer's input gets, which fixes its scale in int8.

A scale taken from each batch would make a line's translation depend on its neighbours.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.overrides import TorchFunctionMode

from nmtkit.models.graph import Graph, Node
from nmtkit.models.networks.layers import Memory
from nmtkit.models.networks.network import Network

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
            output = network.forward(source, previous, state, Memory(*memory) if memory else None)
            network.embeddings.logits(output.features)
    found = {name: meter.largest.get(weight.data_ptr(), 0) for name, weight in weights.items()}
    return {name: float(f"{x:.3g}") for name, x in found.items() if 0 < x < 1e6}


def with_limits(graph: Graph, limits: Mapping[str, float]) -> Graph:
    """A layer that has no limit, such as a policy's, always runs in float32."""

    def limited(node: Node) -> Node:
        known = [limits[name] for name in node.inputs if name in limits]
        layer = node.operator in ("Linear", "Lstm", "LstmCell")
        return replace(node, attributes={"limit": known[0]}) if layer and known else node

    return replace(graph, nodes=tuple(map(limited, graph.nodes)))
