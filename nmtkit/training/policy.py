"""Fits the adaptive model's policy, once the rest of the network is trained and frozen."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import count, islice

import torch
import torch.nn.functional as F
from torch import Tensor

from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.settings import Recipe
from nmtkit.training.batches import IGNORED, Batch, Prefixes

SHARE = 0.04  # of the budget
_LAGS = (-2.0, 4.0)  # source tokens ahead of the diagonal: where a policy has to decide
_MOST_EXAMPLES = 200_000
_POSITIONS = 100  # whose distributions are held at once
_PASSES, _BATCH, _RATE = 4, 256, 3e-3


@torch.no_grad()
def _examples(network: Adaptive, batch: Batch) -> tuple[Tensor, Tensor]:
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


def _stream(batches: Prefixes) -> Iterator[Batch]:
    for epoch in count():
        for index in range(batches.count(epoch)):
            yield batches.with_lags(epoch, index, _LAGS, whole=0.0)


def fit_policy(network: Adaptive, batches: Prefixes, recipe: Recipe, steps: int) -> None:
    """Its work follows from a time budget, or else from the `steps` that training took."""
    deadline = time.monotonic() + 0.75 * SHARE * (recipe.max_seconds or float("inf"))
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
