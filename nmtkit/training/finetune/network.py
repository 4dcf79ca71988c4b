"""Marian and T5 as one torch network for fine-tuning, in which the pretrained weights are frozen.

Training changes only a low-rank update of each linear layer, and the embeddings of new tokens.
Each module is built from the weights under its `scope`, which is a prefix of CTranslate2's names.
Tokens are packed: a batch is one (tokens, width) matrix, and only attention sees padding.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmtkit.io.stored import Arrays
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.weights import LoraFactors, Weights

SOURCE_TABLE = "encoder/embeddings_0/weight"
TARGET_TABLES = ("decoder/embeddings/weight", "decoder/projection/weight")
_RANK = 32
# New tokens are rare and start far from where they belong, so their updates are scaled up.
_NEW_TOKEN_SCALE = 10
# The activation functions, by the numbers that CTranslate2 gives them.
_ACTIVATIONS: dict[int, Callable[[Tensor], Tensor]] = {
    0: functional.relu,
    1: partial(functional.gelu, approximate="tanh"),
    2: functional.silu,
    3: functional.gelu,
    4: lambda x: x * torch.sigmoid(1.702 * x),
}


def _load_frozen_buffer(weights: Weights, name: str) -> Tensor | None:
    """Return a weight as a buffer that checkpoints leave out, or None if the model lacks it."""
    if name not in weights:
        return None
    return nn.Buffer(torch.from_numpy(weights[name]), persistent=False)


class LoraLinear(nn.Module):
    """A frozen linear layer that learns a low-rank update (LoRA; Hu et al. 2022).

    The weights then need no gradient, which saves a third of a step and nearly all of the
    optimiser's work. Each row's update is scaled by that row's root mean square (`sizes`), so that
    one learning rate suits both Marian and T5, whose weights are large and uneven.
    """

    def __init__(self, weights: Weights, scope: str) -> None:
        super().__init__()
        self.name = f"{scope}/weight"
        self.weight = nn.Buffer(torch.from_numpy(weights[self.name]), persistent=False)
        self.bias = _load_frozen_buffer(weights, f"{scope}/bias")
        self.sizes = nn.Buffer(self.weight.square().mean(1, keepdim=True).sqrt(), persistent=False)
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / math.sqrt(_RANK))
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, x: Tensor) -> Tensor:
        y = functional.linear(x, self.weight, self.bias)
        return y.addmm_(x @ self.down.T, (self.sizes * self.up).T.to(y.dtype))


class FrozenNorm(nn.Module):
    """A frozen layer normalisation. Without a bias it is T5's, which does not subtract the mean."""

    def __init__(self, weights: Weights, scope: str, epsilon: float) -> None:
        super().__init__()
        self.gain = _load_frozen_buffer(weights, f"{scope}/layer_norm/gamma")
        self.bias = _load_frozen_buffer(weights, f"{scope}/layer_norm/beta")
        self._epsilon = epsilon

    def forward(self, x: Tensor) -> Tensor:
        if self.bias is None:
            return functional.rms_norm(x, x.shape[1:], self.gain, self._epsilon)
        return functional.layer_norm(x, x.shape[1:], self.gain, self.bias, self._epsilon)


class TokenPacking:
    """The layout of a batch's tokens, which converts between packed and padded tensors."""

    def __init__(self, lengths: Tensor) -> None:
        steps = torch.arange(int(lengths.max()), device=lengths.device)
        self.real = steps < lengths[:, None]  # (sentences, steps); False for padding
        self._places = self.real.flatten().nonzero()[:, 0]
        self.positions = self._places % len(steps)  # of each token in its sentence

    def pad(self, x: Tensor) -> Tensor:
        """Turn (tokens, width) into (sentences, steps, width), with zeros as padding."""
        padded = x.new_zeros(self.real.numel(), x.shape[1]).index_copy_(0, self._places, x)
        return padded.view(*self.real.shape, -1)

    def pack(self, x: Tensor) -> Tensor:
        """Turn (sentences, steps, width) into (tokens, width), and drop the padding."""
        return x.flatten(0, 1).index_select(0, self._places)


class AttentionInput(NamedTuple):
    """The tokens that an attention layer attends to."""

    packing: TokenPacking
    bias: Tensor  # added to the scores; minus infinity hides a token
    states: Tensor | None = None  # the encoder's output, or None for self-attention


class LoraAttention(nn.Module):
    """Multi-head attention whose projections learn low-rank updates.

    CTranslate2 fuses the projections: self-attention has one for queries, keys and values, and
    cross-attention one for queries and one for keys and values. The last projects the output.
    """

    def __init__(self, weights: Weights, scope: str, heads: int) -> None:
        super().__init__()
        scopes = [
            f"{scope}/linear_{i}" for i in range(3) if f"{scope}/linear_{i}/weight" in weights
        ]
        self.linear = nn.ModuleList(LoraLinear(weights, name) for name in scopes)
        self._heads = heads
        scale = weights.get(f"{scope}/queries_scale")
        self._scale = None if scale is None else float(scale)

    def forward(self, x: Tensor, packing: TokenPacking, context: AttentionInput) -> Tensor:
        """Attend from the packed tokens `x` to the context, and return one row for each token."""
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


class LoraFeedForward(nn.Module):
    """A feed-forward sublayer, gated in T5 v1.1, whose linear layers learn low-rank updates."""

    def __init__(self, weights: Weights, scope: str, activation: int) -> None:
        super().__init__()
        self.inner = LoraLinear(weights, f"{scope}/linear_0")
        self.outer = LoraLinear(weights, f"{scope}/linear_1")
        gated = f"{scope}/linear_0_noact/weight" in weights
        self.gate = LoraLinear(weights, f"{scope}/linear_0_noact") if gated else None
        self._activation = _ACTIVATIONS[activation]

    def forward(self, x: Tensor) -> Tensor:
        inner = self._activation(self.inner(x))
        output: Tensor = self.outer(inner * self.gate(x) if self.gate else inner)
        return output


class ResidualSublayer(nn.Module):
    """A sublayer with its residual connection. T5 normalises the input, and Marian the sum."""

    def __init__(self, sublayer: nn.Module, norm: FrozenNorm, pre_norm: bool) -> None:
        super().__init__()
        self.sublayer, self.norm, self._pre_norm = sublayer, norm, pre_norm

    def forward(self, x: Tensor, *context: object) -> Tensor:
        y: Tensor = x + self.sublayer(self.norm(x) if self._pre_norm else x, *context)
        return y if self._pre_norm else self.norm(y)


class PackedPairs(NamedTuple):
    """A batch of pairs, as token ids without padding and the length of each sentence."""

    source: Tensor
    source_lengths: Tensor
    previous: Tensor  # the decoder's input: the start token, and the target without its end
    target: Tensor
    target_lengths: Tensor


class LoraLayer(nn.Module):
    """One layer of the encoder, or one of the decoder, which also attends to the source."""

    def __init__(self, model: PretrainedModel, side: str, number: int) -> None:
        super().__init__()
        weights, scope = model.weights, f"{side}/layer_{number}"

        def build(
            kind: type[LoraAttention | LoraFeedForward], name: str, setting: str
        ) -> ResidualSublayer:
            """Build the sublayer `name`, which takes the stack's `setting` as its argument."""
            sublayer = kind(weights, f"{scope}/{name}", int(weights[f"{side}/{setting}"]))
            norm = FrozenNorm(weights, f"{scope}/{name}", model.config.epsilon)
            return ResidualSublayer(sublayer, norm, bool(weights[f"{side}/pre_norm"]))

        self.own = build(LoraAttention, "self_attention", "num_heads")
        self.cross = build(LoraAttention, "attention", "num_heads") if side == "decoder" else None
        self.feed_forward = build(LoraFeedForward, "ffn", "activation")

    def forward(self, x: Tensor, own: AttentionInput, source: AttentionInput | None) -> Tensor:
        """Apply self-attention over `own`, any attention to `source`, and the feed-forward step."""
        x = self.own(x, own.packing, own)
        if self.cross:
            x = self.cross(x, own.packing, source)
        output: Tensor = self.feed_forward(x)
        return output


class LoraStack(nn.Module):
    """The encoder or the decoder: its layers, with Marian's or T5's encoding of positions."""

    def __init__(self, model: PretrainedModel, side: str) -> None:
        super().__init__()
        weights = model.weights
        count = sum(n.startswith(side) and n.endswith("ffn/linear_0/weight") for n in weights)
        self.layers = nn.ModuleList(LoraLayer(model, side, i) for i in range(count))
        pre_norm = bool(weights[f"{side}/pre_norm"])
        self.norm = FrozenNorm(weights, side, model.config.epsilon) if pre_norm else nn.Identity()
        self._causal = side == "decoder"
        self._scale = float(weights[f"{side}/scale_embeddings"]) or 1.0
        self.positions = _load_frozen_buffer(weights, f"{side}/position_encodings/encodings")
        relative = f"{side}/layer_0/self_attention/relative_attention"
        self.distances = _load_frozen_buffer(weights, f"{relative}_bias")  # (buckets, heads)
        self._max_distance = int(weights.get(f"{relative}_max_distance", 0))

    def forward(
        self, x: Tensor, packing: TokenPacking, source: AttentionInput | None = None
    ) -> Tensor:
        """Return the last layer's states for the packed embeddings `x`."""
        x = x * self._scale
        if self.positions is not None:
            x = x + self.positions[packing.positions]
        own = AttentionInput(packing, self._compute_attention_bias(packing))
        for layer in self.layers:
            x = layer(x, own, source)
        output: Tensor = self.norm(x)
        return output

    def _compute_attention_bias(self, packing: TokenPacking) -> Tensor:
        """Return what self-attention adds to its scores: the mask, and T5's position bias."""
        steps = torch.arange(packing.real.shape[1], device=packing.real.device)
        ahead = steps - steps[:, None]  # (query, key)
        visible = (ahead <= 0)[None, None] if self._causal else packing.real[:, None, None]
        bias = _build_mask_bias(visible)
        if self.distances is None:
            return bias
        buckets = self._bucket_distances(ahead, len(self.distances))
        return bias + self.distances[buckets].permute(2, 0, 1)

    def _bucket_distances(self, ahead: Tensor, count: int) -> Tensor:
        """Return which of T5's `count` position buckets holds each offset from query to key.

        Buckets are exact for near tokens, and logarithmic for far ones (Raffel et al. 2020).
        """
        count = count if self._causal else count // 2
        distance, near = ahead.abs(), count // 2
        far = (distance.clamp_min(near) / near).log() / math.log(self._max_distance / near)
        far = (near + (far * (count - near)).long()).clamp_max(count - 1)
        buckets = torch.where(distance < near, distance, far)
        return buckets if self._causal else buckets + count * (ahead > 0)


def _build_mask_bias(visible: Tensor) -> Tensor:
    """Return an attention bias that is 0 for visible tokens and minus infinity for the others."""
    return torch.where(visible, 0.0, -math.inf)


class ExtendedEmbedding(nn.Module):
    """A frozen embedding table, whose last rows belong to new tokens and get a learned change."""

    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        self.name = name
        self.weight = nn.Buffer(torch.from_numpy(weights[name]), persistent=False)
        self._change_scale = _NEW_TOKEN_SCALE * float(self.weight[:1000].std())

    def forward(self, ids: Tensor, change: Tensor) -> Tensor:
        """Look up the ids' embeddings. `change` has a row to add for each new token."""
        among_new = ids - (len(self.weight) - len(change))
        places = (among_new >= 0).nonzero()[:, 0]
        rows = self.weight.index_select(0, ids)
        return rows.index_add_(0, places, self._change_scale * change[among_new[places]])


class LoraTransformer(nn.Module):
    """A pretrained model for fine-tuning. Its last `new_tokens` target tokens are newly added."""

    def __init__(self, model: PretrainedModel, new_tokens: int) -> None:
        super().__init__()
        weights = self._weights = model.weights
        self.encoder = LoraStack(model, "encoder")
        self.decoder = LoraStack(model, "decoder")
        self.source = nn.Buffer(torch.from_numpy(weights[SOURCE_TABLE]), persistent=False)
        self.target, self.output = (ExtendedEmbedding(weights, name) for name in TARGET_TABLES)
        self.new_tokens = nn.Parameter(torch.zeros(new_tokens, self.source.shape[1]))
        self.bias = _load_frozen_buffer(weights, "decoder/projection/bias")
        self._scale = float(weights.get("decoder/scale_outputs", 1))

    def forward(self, batch: PackedPairs, outputs: Tensor | None = None) -> Tensor:
        """Return the logits at each target position, for the sorted ids `outputs` or for all."""
        source, target = TokenPacking(batch.source_lengths), TokenPacking(batch.target_lengths)
        states = self.encoder(self.source[batch.source], source)
        context = AttentionInput(source, _build_mask_bias(source.real[:, None, None]), states)
        x = self.decoder(self.target(batch.previous, self.new_tokens), target, context)
        x = x * self._scale
        if outputs is None:
            outputs = torch.arange(len(self.output.weight), device=x.device)
        # The new tokens are projected separately, so that only their rows need a gradient.
        old = int((outputs < len(self.output.weight) - len(self.new_tokens)).sum())
        tables = self.output.weight[outputs[:old]], self.output(outputs[old:], self.new_tokens)
        logits = torch.cat([functional.linear(x, table) for table in tables], 1)
        return logits if self.bias is None else logits + self.bias[outputs]

    @torch.no_grad()
    def export_factors(self) -> dict[str, LoraFactors]:
        """Return the low-rank update that has been learned for each matrix."""
        factors = {}
        for name, layer in self._find_lora_layers().items():
            up, down = layer.sizes * layer.up, layer.down.detach()
            factors[name] = LoraFactors(up.cpu().numpy(), down.cpu().numpy())
        return factors

    @torch.no_grad()
    def load_factors(self, factors: Mapping[str, LoraFactors]) -> None:
        """Set the low-rank updates to those that an earlier run has learned."""
        layers = self._find_lora_layers()
        for name, (up, down) in factors.items():
            layer = layers[name]
            # A layer holds `up` relative to each row's size, and a row of zeros learns nothing.
            layer.up.copy_(torch.from_numpy(up)).div_(torch.where(layer.sizes > 0, layer.sizes, 1))
            layer.down.copy_(torch.from_numpy(down))

    @torch.no_grad()
    def export_extended_weights(self) -> Arrays:
        """Return the frozen weights, with the learned embeddings in the rows of the new tokens."""
        weights = dict(self._weights)
        for table in (self.target, self.output):
            ids = torch.arange(len(table.weight), device=table.weight.device)
            old, new = self._weights[table.name], table(ids, self.new_tokens).cpu().numpy()
            weights |= {name: new for name, array in self._weights.items() if array is old}
        return weights

    def _find_lora_layers(self) -> dict[str, LoraLinear]:
        """Return the layers that learn a low-rank update, by the names of their matrices."""
        return {layer.name: layer for layer in self.modules() if isinstance(layer, LoraLinear)}
