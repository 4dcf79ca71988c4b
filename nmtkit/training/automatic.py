"""Automatic settings: those that the user has left to follow the corpus and the budget."""

import math
from dataclasses import asdict, fields
from typing import Any

import torch

from nmtkit.models.registry import get_architecture
from nmtkit.models.settings import Preset, Recipe
from nmtkit.training.data.store import TrainingCorpus
from nmtkit.training.job import TrainingJob, apply_settings
from nmtkit.training.loop.parallel import ProcessGroup

_SPEED = 9000  # target tokens a second on one core; nominal, so that settings do not hang on load
_GPU = 6  # cores; at these sizes it mostly waits for Python
_USUAL = 900 * _SPEED  # the budget that the presets' sizes suit
_FRESH_PASSES = 8  # beyond these, a budget calls for more dropout and not for a larger network
_DROPOUT_STEP, _FREE_PASSES, _MOST_DROPOUT = 0.05, 2.0, 0.3  # it rises as the passes double
_MOST_GROWTH = 3.0
_BATCH = 750  # target tokens, at the usual budget
_AUTOMATIC = ("dropout", "input_dropout", "embedding", "hidden", "batch_size", "augment")
_BUDGET = ("max_steps", "max_seconds", "max_epochs")


def choose_automatic_settings(
    job: TrainingJob, corpus: TrainingCorpus, group: ProcessGroup, stored: dict[str, Any]
) -> Preset:
    """The job's preset for this corpus. `stored` describes the run of a checkpoint, if any."""
    preset, recipe = job.preset, job.preset.recipe
    same_budget = all(stored.get(name) == getattr(recipe, name) for name in _BUDGET)
    if same_budget and stored.get("data") == corpus.digest():
        # A run goes on as it began, also with other threads or after an upgrade.
        chosen = {field.name: field.default for field in fields(Recipe)} | stored
    elif job.init_from:
        return preset
    else:
        size = float(corpus.target.lengths[corpus.chosen].sum())
        budget = _budget(preset, size, size / len(corpus.chosen), group)
        if math.isinf(budget):
            return preset
        chosen = asdict(recipe) | choose_sizes_and_dropout(
            preset, size, budget, grows=bool(recipe.max_seconds)
        )
        if recipe.max_seconds and not get_architecture(preset.shape.arch).writes_epsilon:
            tokens = _BATCH * (budget / _USUAL) ** 0.25 / group.size
            chosen["batch_size"] = min(max(round(tokens * len(corpus.chosen) / size), 8), 256)
    left = job.automatic.intersection(_AUTOMATIC, chosen)
    return apply_settings(preset, {name: chosen[name] for name in left})


def _budget(preset: Preset, size: float, sentence: float, group: ProcessGroup) -> float:
    """The target tokens that the run will see, or infinity if that cannot be told."""
    recipe = preset.recipe
    row = recipe.bptt if get_architecture(preset.shape.arch).writes_epsilon else sentence
    step = row * recipe.batch_size * recipe.accumulate * group.size
    cores = torch.get_num_threads() ** 0.6 if group.device.type == "cpu" else _GPU
    return min(
        (recipe.max_steps or math.inf) * step,
        (recipe.max_epochs or math.inf) * size,
        (recipe.max_seconds or math.inf) * _SPEED * cores * group.size,
    )


def choose_sizes_and_dropout(
    preset: Preset, size: float, budget: float, grows: bool
) -> dict[str, Any]:
    """Sizes and dropout, for a corpus and a budget that are both counted in target tokens.

    With `grows`, the budget is time, of which a larger network takes more for each token.
    """
    shape = preset.shape
    growth = min(max(min(budget, _FRESH_PASSES * size) / _USUAL, 1) ** 0.25, _MOST_GROWTH)
    hidden = max(int(shape.hidden * growth) // 64 * 64, shape.hidden)
    passes = budget / size / ((hidden / shape.hidden) ** 1.5 if grows else 1)
    dropout = _DROPOUT_STEP * math.log2(max(passes / _FREE_PASSES, 1))
    dropout = round(min(dropout * shape.dropout / 0.15, _MOST_DROPOUT), 2)
    return {
        "hidden": hidden,
        "embedding": shape.embedding * hidden // shape.hidden,
        "dropout": dropout,
        "input_dropout": dropout,
    }
