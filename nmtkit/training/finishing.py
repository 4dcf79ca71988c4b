"""The steps between the last training update and the model file.

They fit the adaptive model's read/write policy, calibrate the int8 runtime's short cut for rare
tokens (see `models.onnx.output`), remove private words, and trace the graphs.
"""

import math
import time
from dataclasses import replace
from itertools import count, islice

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from nmtkit.models.file import Model
from nmtkit.models.networks.adaptive import Adaptive
from nmtkit.models.networks.network import Network, export_weights, load_with_vocabulary
from nmtkit.models.onnx.output import COMMON_TOKENS, RareTokens, is_worth_shortlisting
from nmtkit.models.settings import Recipe
from nmtkit.models.tracing.graphs import add_graphs
from nmtkit.training.data.batches import IGNORED, Batcher, PrefixBatcher, TrainingBatch
from nmtkit.training.profile.privacy import redact_config

POLICY_BUDGET_SHARE = 0.04  # of a time budget, which is kept for fitting the policy
_POLICY_LAGS = (-2.0, 4.0)  # source tokens ahead of the diagonal: where a policy has to decide
_MAX_EXAMPLES = 200_000
_POSITIONS_AT_ONCE = 100  # each holds a probability for every token
_POLICY_EPOCHS, _POLICY_BATCH, _POLICY_RATE = 4, 256, 3e-3

_MIN_RARE_MARGIN = 3.0
_NEAR_BEST = np.log(4)  # a beam also needs the rare tokens that come this near the best logit
_MAX_MISSED = 0.005  # the share of steps at which such a token may go unscored
_MAX_FULLY_SCORED = 0.6  # the share of steps that score all tokens; more would save no time
_CALIBRATION_STEPS = 8000


@torch.no_grad()
def _build_policy_examples(network: Adaptive, batch: TrainingBatch) -> tuple[Tensor, Tensor]:
    """Return the policy's inputs and targets at each step that sees only a source prefix.

    A target is how far the prediction from the prefix lies from that from the whole source.
    """
    source, previous, target, visible = (torch.tensor(p, device=network.device) for p in batch)
    state, memory = network.begin(source, None)
    assert memory
    outputs = [
        network(seen, previous, state, memory)
        for seen in (visible, torch.full_like(visible, source.shape[1]))
    ]
    rows = max(_POSITIONS_AT_ONCE // previous.shape[1], 1)
    chunks = zip(*(output.features.split(rows) for output in outputs), strict=True)
    parts = (_compare_predictions(network, *chunk) for chunk in chunks)
    certainty, divergence = map(torch.cat, zip(*parts, strict=True))
    inputs = network.build_policy_inputs(outputs[0], certainty, visible, memory)
    undecided = (target != IGNORED) & (visible < source.shape[1])
    return inputs[undecided], divergence[undecided].clamp(0, 1)


def _compare_predictions(network: Adaptive, prefix: Tensor, whole: Tensor) -> tuple[Tensor, Tensor]:
    """Compare the next-token distributions that features from prefixes and whole sources give.

    Return the certainty of the first, and the cosine distance between the two.
    """
    prefix, whole = (network.embeddings.compute_logits(x).softmax(2) for x in (prefix, whole))
    product = torch.linalg.vecdot(prefix, whole)
    return network.measure_certainty(prefix), 1 - product / (prefix.norm(dim=2) * whole.norm(dim=2))


def fit_policy(network: Adaptive, batches: PrefixBatcher, recipe: Recipe, steps: int) -> None:
    """Train the read/write policy to predict whether more source would change the next token.

    The rest of the network stays frozen. Examples come from a tenth as many batches as training
    took `steps`, or from fewer if the time budget runs out.
    """
    deadline = time.monotonic() + 0.75 * POLICY_BUDGET_SHARE * (recipe.max_seconds or float("inf"))
    # One block, of which only the filled part takes memory. Small ones would fragment the heap.
    width = next(network.policy.parameters()).shape[-1]
    inputs = torch.empty(_MAX_EXAMPLES, width, dtype=torch.float16, device=network.device)
    targets, size = torch.empty(_MAX_EXAMPLES, device=network.device), 0
    places = ((epoch, index) for epoch in count() for index in range(batches.count(epoch)))
    for epoch, index in islice(places, max(steps // 10, 20)):
        batch = batches.get_with_lags(epoch, index, _POLICY_LAGS, whole=0.0)
        examples = _build_policy_examples(network, batch)
        seen, divergence = (part[: _MAX_EXAMPLES - size] for part in examples)
        start, size = size, size + len(seen)
        inputs[start:size], targets[start:size] = seen, divergence
        if size >= _MAX_EXAMPLES or time.monotonic() > deadline:
            break
    if not size:  # every source is one word
        return
    torch.manual_seed(recipe.seed)
    orders = (torch.randperm(size) for _ in range(_POLICY_EPOCHS))
    parts = [part for order in orders for part in order.split(_POLICY_BATCH)]
    policy = network.policy.requires_grad_(True)
    optimizer = torch.optim.AdamW(policy.parameters(), weight_decay=0.05, fused=True)
    for done, rows in enumerate(parts):
        optimizer.param_groups[0]["lr"] = _POLICY_RATE * (1 - done / len(parts))
        predicted = policy(inputs[rows].float())[:, 0]
        F.binary_cross_entropy_with_logits(predicted, targets[rows]).backward()
        optimizer.step()
        optimizer.zero_grad()
    policy.requires_grad_(False)


@torch.no_grad()
def measure_rare_margin(network: Network, valid: Batcher) -> float | None:
    """Measure the safety margin that the int8 runtime adds to its guess at the best rare logit.

    Return None if the guess would save no time. That happens with a small vocabulary, and after
    fine-tuning on another domain, whose common tokens have high ids.
    """
    if not is_worth_shortlisting(network.vocabulary.outputs):
        return None
    layer = network.embeddings.get_output_table(), network.embeddings.bias
    weight, bias = (part.detach().cpu().numpy() for part in layer)
    rare = RareTokens.from_layer(weight, bias)
    steps, seen, state = [], 0, None
    for index in range(valid.count(0)):
        batch = valid.get(0, index)
        source, previous, target, given = (torch.tensor(p, device=network.device) for p in batch)
        output = network(given, previous, *network.begin(source, state))
        x = output.features[target != IGNORED].cpu().numpy()
        common_logits, rare_logits = np.split(x @ weight.T + bias, [COMMON_TOKENS], axis=1)
        steps.append([common_logits.max(1), rare_logits.max(1), rare.estimate_best_logit(x)])
        state, seen = output.state, seen + len(x)
        if seen >= _CALIBRATION_STEPS:
            break
    best_common, best_rare, guess = np.concatenate(steps, 1)
    if not len(guess):
        return None
    shortfall = best_common - guess
    needed = np.where(best_rare > best_common - _NEAR_BEST, shortfall, 0)
    enough = np.quantile(needed, 1 - _MAX_MISSED, method="higher")
    rare_margin = max(math.ceil(10 * enough) / 10, _MIN_RARE_MARGIN)
    return rare_margin if (shortfall < rare_margin).mean() <= _MAX_FULLY_SCORED else None


def prepare_for_saving(model: Model) -> Model:
    """Return the model without its corpus's private words, and with graphs for ONNX Runtime."""
    config = redact_config(model.config)
    network = load_with_vocabulary(model, config.vocabulary)
    return add_graphs(replace(model, config=config, weights=export_weights(network)))
