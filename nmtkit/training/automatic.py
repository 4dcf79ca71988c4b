"""Chooses the sizes, dropout and batch size that the user left open, by corpus and budget."""

import math
from dataclasses import asdict, fields
from typing import Any

import torch

from nmtkit.models.registry import get_architecture
from nmtkit.models.settings import Preset, Recipe
from nmtkit.training.data.store import TrainingCorpus
from nmtkit.training.job import TrainingJob, apply_settings
from nmtkit.training.loop.parallel import ProcessGroup

# Target tokens a second on one core. It is nominal, so that the settings do not depend on the load.
_TOKENS_PER_SECOND = 9000
_GPU_IN_CORES = 6  # at these sizes a GPU mostly waits for Python
_USUAL_BUDGET = 900 * _TOKENS_PER_SECOND  # the budget that the presets' sizes suit
_USUAL_BATCH_TOKENS = 750
_GROWTH_EPOCHS = 8  # a budget beyond these calls for more dropout, not for a larger network
_MAX_GROWTH = 3.0
# Dropout rises by one step each time that the epochs double, from the first figure on.
_EPOCHS_WITHOUT_DROPOUT, _DROPOUT_STEP, _MAX_DROPOUT = 2.0, 0.05, 0.3
_AUTOMATIC_SETTINGS = ("dropout", "input_dropout", "embedding", "hidden", "batch_size", "augment")
_BUDGET_SETTINGS = ("max_steps", "max_seconds", "max_epochs")


def choose_automatic_settings(
    job: TrainingJob, corpus: TrainingCorpus, group: ProcessGroup, stored: dict[str, Any]
) -> Preset:
    """Return the job's preset, with the settings that the user left open fitted to the corpus.

    `stored` is the identity of an earlier run's checkpoint, or empty. A resumed run keeps those
    settings, even with other threads or after an upgrade.
    """
    preset, recipe = job.preset, job.preset.recipe
    same_budget = all(stored.get(name) == getattr(recipe, name) for name in _BUDGET_SETTINGS)
    if same_budget and stored.get("data") == corpus.compute_digest():
        chosen = {field.name: field.default for field in fields(Recipe)} | stored
    elif job.init_from:
        return preset
    else:
        size = float(corpus.target.lengths[corpus.chosen].sum())
        budget = _estimate_budget(preset, size, size / len(corpus.chosen), group)
        if math.isinf(budget):
            return preset
        timed = bool(recipe.max_seconds)
        chosen = asdict(recipe) | choose_sizes_and_dropout(preset, size, budget, timed)
        if timed and not get_architecture(preset.shape.arch).writes_epsilon:
            tokens = _USUAL_BATCH_TOKENS * (budget / _USUAL_BUDGET) ** 0.25 / group.size
            chosen["batch_size"] = min(max(round(tokens * len(corpus.chosen) / size), 8), 256)
    left_open = job.automatic.intersection(_AUTOMATIC_SETTINGS, chosen)
    return apply_settings(preset, {name: chosen[name] for name in left_open})


def _estimate_budget(preset: Preset, size: float, mean_length: float, group: ProcessGroup) -> float:
    """Estimate how many target tokens the run will train on. Without a limit, return infinity."""
    recipe = preset.recipe
    row = recipe.bptt if get_architecture(preset.shape.arch).writes_epsilon else mean_length
    step = row * recipe.batch_size * recipe.accumulate * group.size
    cores = torch.get_num_threads() ** 0.6 if group.device.type == "cpu" else _GPU_IN_CORES
    return min(
        (recipe.max_steps or math.inf) * step,
        (recipe.max_epochs or math.inf) * size,
        (recipe.max_seconds or math.inf) * _TOKENS_PER_SECOND * cores * group.size,
    )


def choose_sizes_and_dropout(
    preset: Preset, size: float, budget: float, timed: bool
) -> dict[str, Any]:
    """Choose the layer sizes and dropout for a corpus `size` and a `budget`, both in target tokens.

    If the budget is `timed`, a larger network gets through fewer epochs, and needs less dropout.
    """
    shape = preset.shape
    growth = min(max(min(budget, _GROWTH_EPOCHS * size) / _USUAL_BUDGET, 1) ** 0.25, _MAX_GROWTH)
    hidden = max(int(shape.hidden * growth) // 64 * 64, shape.hidden)
    epochs = budget / size / ((hidden / shape.hidden) ** 1.5 if timed else 1)
    dropout = _DROPOUT_STEP * math.log2(max(epochs / _EPOCHS_WITHOUT_DROPOUT, 1))
    dropout = round(min(dropout * shape.dropout / 0.15, _MAX_DROPOUT), 2)
    embedding = shape.embedding * hidden // shape.hidden
    return {"hidden": hidden, "embedding": embedding, "dropout": dropout, "input_dropout": dropout}
