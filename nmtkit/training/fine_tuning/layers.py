"""A Transformer's layers, over a pretrained model's weights, which stay frozen.

Each is built from the weights under its scope, as CTranslate2 names them. Tokens are packed: a
batch is one (tokens, width) matrix, and only attention sees padding.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmtkit.io.stored import Arrays

_RANK = 32
# By their numbers in CTranslate2.
_ACTIVATIONS: dict[int, Callable[[Tensor], Tensor]] = {
    0: functional.relu,
    1: partial(functional.gelu, approximate="tanh"),
    2: functional.silu,
    3: functional.gelu,
    4: lambda x: x * torch.sigmoid(1.702 * x),
}


def frozen(weights: Arrays, name: str) -> Tensor | None:
    """As a buffer that is no part of a checkpoint."""
    if name not in weights:
        return None
    return nn.Buffer(torch.from_numpy(weights[name]), persistent=False)


class Linear(nn.Module):
    """It learns a low-rank update (LoRA; Hu et al. 2022).

    That spares the product for the weights' gradient, a third of a step, and nearly all of the
    optimiser's work. Each row's update is relative to that row's size, so that one learning rate
    suits T5, whose weights are large and uneven, and Marian alike.
    """

    def __init__(self, weights: Arrays, scope: str) -> None:
        super().__init__()
        self.scope = scope
        self.weight = nn.Buffer(torch.from_numpy(weights[f"{scope}/weight"]), persistent=False)
        self.bias = frozen(weights, f"{scope}/bias")
        self.sizes = nn.Buffer(self.weight.square().mean(1, keepdim=True).sqrt(), persistent=False)
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / math.sqrt(_RANK))
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, x: Tensor) -> Tensor:
        y = functional.linear(x, self.weight, self.bias)
        return y.addmm_(x @ self.down.T, (self.sizes * self.up).T.to(y.dtype))

    def merged(self) -> Tensor:
        return self.weight + (self.sizes * self.up) @ self.down


class Norm(nn.Module):
    """Layer normalisation. T5's has no bias, and does not subtract the mean."""

    def __init__(self, weights: Arrays, scope: str, epsilon: float) -> None:
        super().__init__()
        self.gain = frozen(weights, f"{scope}/layer_norm/gamma")
        self.bias = frozen(weights, f"{scope}/layer_norm/beta")
        self._epsilon = epsilon

    def forward(self, x: Tensor) -> Tensor:
        if self.bias is None:
            return functional.rms_norm(x, x.shape[1:], self.gain, self._epsilon)
        return functional.layer_norm(x, x.shape[1:], self.gain, self.bias, self._epsilon)


class Packing:
    """Where a batch's tokens stand, sentence by sentence."""

    def __init__(self, lengths: Tensor) -> None:
        steps = torch.arange(int(lengths.max()), device=lengths.device)
        self.real = steps < lengths[:, None]  # (sentences, steps)
        self._places = self.real.flatten().nonzero()[:, 0]
        self.positions = self._places % len(steps)

    def pad(self, x: Tensor) -> Tensor:
        padded = x.new_zeros(self.real.numel(), x.shape[1]).index_copy_(0, self._places, x)
        return padded.view(*self.real.shape, -1)

    def pack(self, x: Tensor) -> Tensor:
        return x.flatten(0, 1).index_select(0, self._places)


class Context(NamedTuple):
    """What a layer attends to."""

    packing: Packing
    bias: Tensor  # added to the scores; minus infinity hides a token
    states: Tensor | None = None  # the encoder's; without them, the layer's own input


class Attention(nn.Module):
    def __init__(self, weights: Arrays, scope: str, heads: int) -> None:
        super().__init__()
        scopes = [
            f"{scope}/linear_{i}" for i in range(3) if f"{scope}/linear_{i}/weight" in weights
        ]
        self.linear = nn.ModuleList(Linear(weights, name) for name in scopes)
        self._heads = heads
        scale = weights.get(f"{scope}/queries_scale")
        self._scale = None if scale is None else float(scale)

    def forward(self, x: Tensor, packing: Packing, context: Context) -> Tensor:
        parts = packing.pad(self.linear[0](x)).chunk(3 if context.states is None else 1, -1)
        if context.states is not None:
            parts += context.packing.pad(self.linear[1](context.states)).chunk(2, -1)
        # (sentences, heads, steps, size)
        queries, keys, values = (p.unflatten(2, (self._heads, -1)).transpose(1, 2) for p in parts)
        mixed = functional.scaled_dot_product_attention(
            queries, keys, values, context.bias, scale=self._scale
        )
        output: Tensor = self.linear[-1](packing.pack(mixed.transpose(1, 2).flatten(2)))
        return output


class FeedForward(nn.Module):
    def __init__(self, weights: Arrays, scope: str, activation: int) -> None:
        super().__init__()
        self.inner = Linear(weights, f"{scope}/linear_0")
        self.outer = Linear(weights, f"{scope}/linear_1")
        gated = f"{scope}/linear_0_noact/weight" in weights
        self.gate = Linear(weights, f"{scope}/linear_0_noact") if gated else None
        self._activation = _ACTIVATIONS[activation]

    def forward(self, x: Tensor) -> Tensor:
        inner = self._activation(self.inner(x))
        output: Tensor = self.outer(inner * self.gate(x) if self.gate else inner)
        return output


class Residual(nn.Module):
    """T5 normalises a sublayer's input, and Marian the sum."""

    def __init__(self, sublayer: nn.Module, norm: Norm, before: bool) -> None:
        super().__init__()
        self.sublayer, self.norm, self._before = sublayer, norm, before

    def forward(self, x: Tensor, *others: object) -> Tensor:
        y: Tensor = x + self.sublayer(self.norm(x) if self._before else x, *others)
        return y if self._before else self.norm(y)
