"""Readies a trained network for taking single steps."""

from functools import partial

import torch
import torch.nn.functional as F

from nmtkit.models.layers import Lstm
from nmtkit.models.network import Network


@torch.no_grad()
def prepare(network: Network, exact: bool) -> None:
    for module in network.modules():
        if isinstance(module, Lstm):
            weight, bias = module.gate_weights()
            module.fast_gates = partial(F.linear, weight=weight, bias=bias)
