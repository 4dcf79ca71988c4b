"""The training loss: smoothed cross-entropy over all outputs, or over a sample of them."""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nmtkit.io.spool import Ints
from nmtkit.models.networks.layers import State
from nmtkit.models.networks.network import Network
from nmtkit.models.settings import Recipe
from nmtkit.training.batches import IGNORED, Batch

_FEWEST_DRAWN = 250


class SampledTokens(NamedTuple):
    """The outputs in one step's softmax, and how many outputs each stands for."""

    ids: Ints
    weights: NDArray[np.float32]


def draw_candidates(
    targets: Ints, outputs: int, share: float, random: np.random.Generator
) -> SampledTokens | None:
    """The batch's own tokens, the commonest, and as many again of the rest, drawn at random."""
    size = max(int(share * outputs), _FEWEST_DRAWN)
    if not share or outputs < 4 * size:
        return None
    sure = np.arange(outputs) < size
    sure[targets[targets != IGNORED]] = True
    chance = size / max(size, outputs - int(sure.sum()))
    ids = np.flatnonzero(sure | (random.random(outputs) < chance))
    return SampledTokens(ids, np.where(sure[ids], 1, 1 / chance).astype(np.float32))


class _CrossEntropy(torch.autograd.Function):
    """The output layer and the loss in one, which saves five passes over the logits.

    Its value is the plain loss. Its gradient is that of the loss with `smoothing` of the
    target's mass spread over the outputs.
    """

    @staticmethod
    def forward(
        context: Any, x: Tensor, table: Tensor, bias: Tensor, target: Tensor, smoothing: Tensor
    ) -> Tensor:
        error = torch.addmm(bias, x, table.T)
        torch.softmax(error, 1, out=error)
        right = error.gather(1, target[:, None])
        error.scatter_(1, target[:, None], right - (1 - smoothing.sum())).sub_(smoothing)
        context.save_for_backward(x, table, error)
        return -right.clamp_min(1e-37).log().sum()

    @staticmethod
    def backward(context: Any, scale: Tensor) -> tuple[Tensor | None, ...]:
        x, table, error = context.saved_tensors
        return error @ table * scale, error.T @ x * scale, error.sum(0) * scale, None, None


class Objective(nn.Module):
    """A module, so that DistributedDataParallel sees every weight that the loss uses."""

    def __init__(self, network: Network, recipe: Recipe) -> None:
        super().__init__()
        self.network = network
        self._recipe = recipe

    def forward(
        self, batch: Batch, carried: State | None, candidates: SampledTokens | None = None
    ) -> tuple[Tensor, Tensor, State]:
        """The summed loss with its penalties, the same without them, and the state."""
        network, recipe, device = self.network, self._recipe, self.network.device
        source, previous, _, given = (torch.as_tensor(part, device=device) for part in batch)
        with torch.autocast("cuda", torch.float16, enabled=recipe.mixed_precision):
            output = network(given, previous, *network.begin(source, carried))
        scored = np.flatnonzero(batch.target != IGNORED)
        target = batch.target.ravel()[scored]
        table = network.embeddings.output_table()
        bias: Tensor = network.embeddings.bias
        weights = torch.ones_like(bias)
        if candidates:
            target = np.searchsorted(candidates.ids, target)
            ids, weights = (torch.as_tensor(part, device=device) for part in candidates)
            table, bias = table.index_select(0, ids), bias[ids] + weights.log()
        loss = plain = _CrossEntropy.apply(  # type: ignore[no-untyped-call]
            output.features.flatten(0, 1)
            .index_select(0, torch.as_tensor(scored, device=device))
            .float(),
            table,
            bias,
            torch.as_tensor(target, device=device),
            weights * (recipe.smoothing / weights.sum()),
        )
        if recipe.activation_penalty or recipe.change_penalty:
            top = output.top.float()
            penalty = recipe.activation_penalty * top.square().mean()
            if top.shape[1] > 1:
                penalty = penalty + recipe.change_penalty * top.diff(dim=1).square().mean()
            loss = plain + penalty * len(scored)
        return loss, plain.detach(), tuple(part.detach() for part in output.state)
