"""The description of a fine-tuning run, and its default recipe. This needs no torch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nmtkit.io.typed import replace_checked
from nmtkit.models.settings import Recipe
from nmtkit.text.lexicon import Conventions

_RECIPE = Recipe(learning_rate=1.5e-3, batch_size=8, weight_decay=0, smoothing=0, sampled=0.03)
_MOST_EPOCHS = 4  # after these, a model only learns its pairs by heart
_SETTINGS = (
    *("optimizer", "learning_rate", "schedule", "batch_size", "accumulate", "clip", "seed"),
    *("weight_decay", "smoothing", "sampled", "valid_every", "patience", "hold_steps"),
    *("max_steps", "max_seconds", "max_epochs", "mixed_precision"),
)


@dataclass(frozen=True)
class FineTuningJob:
    """The files and settings of one `train --init-from` with a pretrained model."""

    data: str
    output: Path
    init_from: str
    recipe: Recipe
    valid: str | None = None
    focus: str | None = None  # those of the pairs that are from the domain to translate
    languages: tuple[str, ...] | None = None
    conventions: Conventions = field(default_factory=Conventions)  # from `mask`
    log: Path | None = None
    checkpoint_seconds: float = 60


def choose_recipe(settings: Mapping[str, Any]) -> Recipe:
    """Return the fine-tuning recipe with the user's changes. A wrong setting is a ValueError."""
    if others := [name for name in settings if name not in _SETTINGS]:
        raise ValueError(
            f"a pretrained model has no setting {others[0]}; leave it out. "
            f"It has {', '.join(_SETTINGS)}"
        )
    epochs = None if settings.get("max_steps") else _MOST_EPOCHS
    return replace_checked(_RECIPE, **{"max_epochs": epochs, **settings})
