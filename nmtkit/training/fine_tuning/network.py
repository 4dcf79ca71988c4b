"""Marian and T5 as one network in torch, with the little that fine-tuning changes."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from nmtkit.io.stored import Arrays
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.training.fine_tuning.layers import (
    Attention,
    Context,
    FeedForward,
    Linear,
    Norm,
    Packing,
    Residual,
    frozen,
)

SOURCE_TABLE = "encoder/embeddings_0/weight"
TARGET_TABLES = ("decoder/embeddings/weight", "decoder/projection/weight")
_NEW_TOKEN_PACE = 10  # they are rare, and start far from where they belong


class Batch(NamedTuple):
    """Packed ids, and each sentence's length."""

    source: Tensor
    source_lengths: Tensor
    previous: Tensor
    target: Tensor
    target_lengths: Tensor


class Layer(nn.Module):
    def __init__(self, model: PretrainedModel, side: str, number: int) -> None:
        super().__init__()
        weights, scope = model.weights, f"{side}/layer_{number}"

        def block(kind: type[Attention | FeedForward], name: str, setting: str) -> Residual:
            sublayer = kind(weights, f"{scope}/{name}", int(weights[f"{side}/{setting}"]))
            norm = Norm(weights, f"{scope}/{name}", model.config.epsilon)
            return Residual(sublayer, norm, bool(weights[f"{side}/pre_norm"]))

        self.own = block(Attention, "self_attention", "num_heads")
        self.cross = block(Attention, "attention", "num_heads") if side == "decoder" else None
        self.feed_forward = block(FeedForward, "ffn", "activation")

    def forward(self, x: Tensor, own: Context, source: Context | None) -> Tensor:
        x = self.own(x, own.packing, own)
        if self.cross:
            x = self.cross(x, own.packing, source)
        output: Tensor = self.feed_forward(x)
        return output


class Stack(nn.Module):
    """The encoder or the decoder."""

    def __init__(self, model: PretrainedModel, side: str) -> None:
        super().__init__()
        weights = model.weights
        count = sum(n.startswith(side) and n.endswith("ffn/linear_0/weight") for n in weights)
        self.layers = nn.ModuleList(Layer(model, side, i) for i in range(count))
        before = bool(weights[f"{side}/pre_norm"])
        self.norm = Norm(weights, side, model.config.epsilon) if before else nn.Identity()
        self._causal = side == "decoder"
        self._scale = float(weights[f"{side}/scale_embeddings"]) or 1.0
        self.positions = frozen(weights, f"{side}/position_encodings/encodings")
        relative = f"{side}/layer_0/self_attention/relative_attention"
        self.distances = frozen(weights, f"{relative}_bias")  # (buckets, heads)
        self._farthest = int(weights.get(f"{relative}_max_distance", 0))

    def forward(self, x: Tensor, packing: Packing, source: Context | None = None) -> Tensor:
        x = x * self._scale
        if self.positions is not None:
            x = x + self.positions[packing.positions]
        own = Context(packing, self._bias(packing))
        for layer in self.layers:
            x = layer(x, own, source)
        output: Tensor = self.norm(x)
        return output

    def _bias(self, packing: Packing) -> Tensor:
        steps = torch.arange(packing.real.shape[1], device=packing.real.device)
        ahead = steps - steps[:, None]  # (query, key)
        bias = _hiding((ahead <= 0)[None, None] if self._causal else packing.real[:, None, None])
        if self.distances is None:
            return bias
        return bias + self.distances[self._buckets(ahead, len(self.distances))].permute(2, 0, 1)

    def _buckets(self, ahead: Tensor, count: int) -> Tensor:
        """T5's relative positions: exact when near, and logarithmic beyond (Raffel et al. 2020)."""
        count = count if self._causal else count // 2
        distance, near = ahead.abs(), count // 2
        far = (distance.clamp_min(near) / near).log() / math.log(self._farthest / near)
        far = (near + (far * (count - near)).long()).clamp_max(count - 1)
        buckets = torch.where(distance < near, distance, far)
        return buckets if self._causal else buckets + count * (ahead > 0)


def _hiding(visible: Tensor) -> Tensor:
    return torch.where(visible, 0.0, -math.inf)


class Table(nn.Module):
    """Frozen embeddings, but for a change to the last few, which are of new tokens."""

    def __init__(self, weights: Arrays, name: str) -> None:
        super().__init__()
        self.name = name
        self.weight = nn.Buffer(torch.from_numpy(weights[name]), persistent=False)
        self._pace = _NEW_TOKEN_PACE * float(self.weight[:1000].std())

    def forward(self, ids: Tensor, change: Tensor) -> Tensor:
        among_new = ids - (len(self.weight) - len(change))
        places = (among_new >= 0).nonzero()[:, 0]
        rows = self.weight.index_select(0, ids)
        return rows.index_add_(0, places, self._pace * change[among_new[places]])


class Transformer(nn.Module):
    def __init__(self, model: PretrainedModel, new_tokens: int) -> None:
        super().__init__()
        weights = self._weights = model.weights
        self.encoder = Stack(model, "encoder")
        self.decoder = Stack(model, "decoder")
        self.source = nn.Buffer(torch.from_numpy(weights[SOURCE_TABLE]), persistent=False)
        self.target, self.output = (Table(weights, name) for name in TARGET_TABLES)
        self.new_tokens = nn.Parameter(torch.zeros(new_tokens, self.source.shape[1]))
        self.bias = frozen(weights, "decoder/projection/bias")
        self._scale = float(weights.get("decoder/scale_outputs", 1))

    def forward(self, batch: Batch, outputs: Tensor | None = None) -> Tensor:
        """The logits at each target token: of these outputs, or of all."""
        source, target = Packing(batch.source_lengths), Packing(batch.target_lengths)
        states = self.encoder(self.source[batch.source], source)
        context = Context(source, _hiding(source.real[:, None, None]), states)
        x = self.decoder(self.target(batch.previous, self.new_tokens), target, context)
        x = x * self._scale
        if outputs is None:
            outputs = torch.arange(len(self.output.weight), device=x.device)
        # The new tokens apart, or all outputs would get a gradient. They are the last.
        old = int((outputs < len(self.output.weight) - len(self.new_tokens)).sum())
        tables = self.output.weight[outputs[:old]], self.output(outputs[old:], self.new_tokens)
        logits = torch.cat([functional.linear(x, table) for table in tables], 1)
        return logits if self.bias is None else logits + self.bias[outputs]

    @torch.no_grad()
    def merged(self) -> Arrays:
        """The model's weights with all that was learned. What was tied stays tied."""
        weights = dict(self._weights)
        for module in self.modules():
            if isinstance(module, Linear):
                weights[f"{module.scope}/weight"] = module.merged().cpu().numpy()
        for table in (self.target, self.output):
            ids = torch.arange(len(table.weight), device=table.weight.device)
            old, new = self._weights[table.name], table(ids, self.new_tokens).cpu().numpy()
            weights |= {name: new for name, array in self._weights.items() if array is old}
        return weights
