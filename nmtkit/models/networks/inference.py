"""Readies a trained network for taking single steps. Its results stay the same."""

from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from nmtkit.models.networks.layers import Lstm
from nmtkit.models.networks.network import Network


def _by_columns(weight: Tensor) -> Tensor:
    """The same matrix, laid out as the product reads it."""
    return weight.T.contiguous().T


@torch.no_grad()
def prepare(network: Network) -> None:
    for module in network.modules():
        if isinstance(module, Lstm):
            weight, bias = module.gate_weights()
            module.fast_gates = partial(F.linear, weight=_by_columns(weight), bias=bias)
        elif isinstance(module, nn.Linear):
            module.weight.data = _by_columns(module.weight)
    embeddings = network.embeddings
    table = _by_columns(embeddings.output_table())
    embeddings.fast_logits = partial(F.linear, weight=table, bias=embeddings.bias.detach())
