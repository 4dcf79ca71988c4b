"""Measures how far the guess at the rare tokens' best logit can be trusted. See `models.rare`."""

import math
from collections.abc import Iterator

import numpy as np
import torch

from nmtkit.models.engine import Scores
from nmtkit.models.networks.network import Network
from nmtkit.models.rare import COMMON, Rare, worth_cutting
from nmtkit.training.batches import IGNORED, Batches

_LEAST = 3.0
_NEAR = np.log(4)  # a beam wants the rare tokens that come this near the best too
_MISSED = 0.005  # the share of steps at which one may do so and yet go unscored
_MOST_SCORED = 0.6  # the share of steps at which all tokens are scored; more saves no time
_ENOUGH = 8000  # steps


def _features(network: Network, batches: Batches) -> Iterator[Scores]:
    """The output layer's input at each step, a batch at a time."""
    state, steps = None, 0
    for index in range(batches.count(0)):
        batch = batches.get(0, index)
        source, previous, target, given = (torch.tensor(p, device=network.device) for p in batch)
        output = network(given, previous, *network.begin(source, state))
        yield (found := output.features[target != IGNORED].cpu().numpy())
        state, steps = output.state, steps + len(found)
        if steps >= _ENOUGH:
            return


@torch.no_grad()
def measure_rare_margin(network: Network, valid: Batches) -> float | None:
    """What must be added to the guess, or None if the guess is of no use.

    That happens after fine-tuning on another domain, whose common tokens have high ids.
    """
    if not worth_cutting(network.vocabulary.outputs):
        return None
    layer = network.embeddings.output_table(), network.embeddings.bias
    weight, bias = (part.detach().cpu().numpy() for part in layer)
    rare, steps = Rare.of(weight, bias), []
    for x in _features(network, valid):
        logits = x @ weight.T + bias
        steps.append([logits[:, :COMMON].max(1), logits[:, COMMON:].max(1), rare.guess(x)])
    best_common, best_rare, guess = np.concatenate(steps, 1)
    if not len(guess):
        return None
    shortfall = best_common - guess
    needed = np.where(best_rare > best_common - _NEAR, shortfall, 0)
    enough = np.quantile(needed, 1 - _MISSED, method="higher")
    rare_margin = max(math.ceil(10 * enough) / 10, _LEAST)
    return rare_margin if (shortfall < rare_margin).mean() <= _MOST_SCORED else None
