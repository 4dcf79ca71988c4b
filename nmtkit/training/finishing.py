"""Fits the adaptive model's policy, once the rest of the network is trained and frozen.

Measures how far the guess at the rare tokens' best logit can be trusted. See `models.rare`.

The last steps before a model is written, by `train` or by `upgrade`.
"""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from nmtkit.models.file import Model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.network import Network, export_weights, load_with_vocabulary
from nmtkit.models.onnx.output import COMMON_TOKENS, RareTokens, is_worth_shortlisting
from nmtkit.models.runtime import Scores
from nmtkit.models.settings import Recipe
from nmtkit.models.tracing.graphs import add_graphs
from nmtkit.training.data.batches import IGNORED, Batcher, PrefixBatcher, TrainingBatch
from nmtkit.training.profile.privacy import redact_config

POLICY_BUDGET_SHARE = 0.04  # of the budget
_LAGS = (-2.0, 4.0)  # source tokens ahead of the diagonal: where a policy has to decide
_MOST_EXAMPLES = 200_000
_POSITIONS = 100  # whose distributions are held at once
_PASSES, _BATCH, _RATE = 4, 256, 3e-3


@torch.no_grad()
def _examples(network: Adaptive, batch: TrainingBatch) -> tuple[Tensor, Tensor]:
    """The policy's inputs on prefixes, and how far each prediction is from the whole source's."""
    source, previous, target, visible = (torch.tensor(p, device=network.device) for p in batch)
    state, memory = network.begin(source, None)
    assert memory
    outputs = [
        network(seen, previous, state, memory)
        for seen in (visible, torch.full_like(visible, source.shape[1]))
    ]
    # A few rows at a time, since each position has a probability for every token.
    rows = max(_POSITIONS // previous.shape[1], 1)
    parts = map(partial(_compared, network), *(output.features.split(rows) for output in outputs))
    certainty, divergence = map(torch.cat, zip(*parts, strict=True))
    inputs = network.policy_inputs(outputs[0], certainty, visible, memory)
    open_question = (target != IGNORED) & (visible < source.shape[1])
    return inputs[open_question], divergence[open_question].clamp(0, 1)


def _compared(network: Adaptive, early: Tensor, late: Tensor) -> tuple[Tensor, Tensor]:
    """From the features on prefixes and on whole sources: the certainty, and the divergence."""
    early, late = (network.embeddings.logits(features).softmax(2) for features in (early, late))
    product = torch.linalg.vecdot(early, late)
    return network.certainty(early), 1 - product / (early.norm(dim=2) * late.norm(dim=2))


def _stream(batches: PrefixBatcher) -> Iterator[TrainingBatch]:
    for epoch in count():
        for index in range(batches.count(epoch)):
            yield batches.with_lags(epoch, index, _LAGS, whole=0.0)


def fit_policy(network: Adaptive, batches: PrefixBatcher, recipe: Recipe, steps: int) -> None:
    """Its work follows from a time budget, or else from the `steps` that training took."""
    deadline = time.monotonic() + 0.75 * POLICY_BUDGET_SHARE * (recipe.max_seconds or float("inf"))
    # One block, of which only the filled part takes memory. Many small ones would split the heap.
    width = next(network.policy.parameters()).shape[-1]
    inputs = torch.empty(_MOST_EXAMPLES, width, dtype=torch.float16, device=network.device)
    targets, size = torch.empty(_MOST_EXAMPLES, device=network.device), 0
    for batch in islice(_stream(batches), max(steps // 10, 20)):
        seen, divergence = (part[: _MOST_EXAMPLES - size] for part in _examples(network, batch))
        start, size = size, size + len(seen)
        inputs[start:size], targets[start:size] = seen, divergence
        if size >= _MOST_EXAMPLES or time.monotonic() > deadline:
            break
    if not size:  # every source is one word
        return
    torch.manual_seed(recipe.seed)
    parts = [part for _ in range(_PASSES) for part in torch.randperm(size).split(_BATCH)]
    policy = network.policy.requires_grad_(True)
    optimizer = torch.optim.AdamW(policy.parameters(), weight_decay=0.05, fused=True)
    for done, rows in enumerate(parts):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - done / len(parts))
        predicted = policy(inputs[rows].float())[:, 0]
        F.binary_cross_entropy_with_logits(predicted, targets[rows]).backward()
        optimizer.step()
        optimizer.zero_grad()
    policy.requires_grad_(False)


_LEAST = 3.0
_NEAR = np.log(4)  # a beam wants the rare tokens that come this near the best too
_MISSED = 0.005  # the share of steps at which one may do so and yet go unscored
_MOST_SCORED = 0.6  # the share of steps at which all tokens are scored; more saves no time
_ENOUGH = 8000  # steps


def _features(network: Network, batches: Batcher) -> Iterator[Scores]:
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
def measure_rare_margin(network: Network, valid: Batcher) -> float | None:
    """What must be added to the guess, or None if the guess is of no use.

    That happens after fine-tuning on another domain, whose common tokens have high ids.
    """
    if not is_worth_shortlisting(network.vocabulary.outputs):
        return None
    layer = network.embeddings.output_table(), network.embeddings.bias
    weight, bias = (part.detach().cpu().numpy() for part in layer)
    rare, steps = RareTokens.of(weight, bias), []
    for x in _features(network, valid):
        logits = x @ weight.T + bias
        steps.append(
            [logits[:, :COMMON_TOKENS].max(1), logits[:, COMMON_TOKENS:].max(1), rare.guess(x)]
        )
    best_common, best_rare, guess = np.concatenate(steps, 1)
    if not len(guess):
        return None
    shortfall = best_common - guess
    needed = np.where(best_rare > best_common - _NEAR, shortfall, 0)
    enough = np.quantile(needed, 1 - _MISSED, method="higher")
    rare_margin = max(math.ceil(10 * enough) / 10, _LEAST)
    return rare_margin if (shortfall < rare_margin).mean() <= _MOST_SCORED else None


def prepare_for_saving(model: Model) -> Model:
    """With nothing private left to read, and with its graphs."""
    config = redact_config(model.config)
    network = load_with_vocabulary(model, config.vocabulary)
    return add_graphs(replace(model, config=config, weights=export_weights(network)))
