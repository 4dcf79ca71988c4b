"""Where a run stands, and what follows from that: the rate, when to validate, when to stop."""

import math
from dataclasses import dataclass

from nmtkit.models.settings import Recipe

_WARM_SHARE, _DECAY_SHARE = 0.02, 0.6
_WARM_STEPS = 100  # without a budget
_CHECKS = 5  # validations within a budget
_PATIENCE = 4


@dataclass
class Position:
    step: int = 0
    epoch: int = 0
    batch: int = 0  # within the epoch
    epochs: float = 0.0
    seconds: float = 0.0
    checks: int = 0
    best_loss: float | None = None
    best_step: int = 0
    stalls: int = 0  # validations since the best
    halvings: int = 0
    log_size: int = 0  # bytes

    def move_on(self, batches: int) -> None:
        """To the next batch, in an epoch of so many."""
        self.batch += 1
        self.epochs = self.epoch + self.batch / batches
        if self.batch == batches:
            self.epoch, self.batch = self.epoch + 1, 0


class Schedule:
    def __init__(self, recipe: Recipe, batches_per_epoch: int) -> None:
        self._recipe = recipe
        self._kind = recipe.schedule if recipe.budgeted else "plateau"
        self._every = recipe.valid_every
        self._patience = recipe.patience
        if not recipe.budgeted:
            self._every = self._every or min(max(batches_per_epoch // recipe.accumulate, 100), 2000)
            self._patience = self._patience or _PATIENCE

    def spent(self, at: Position) -> float:
        """The share of the budget that is used, or 0 without one."""
        recipe = self._recipe
        limits = recipe.max_steps, recipe.max_seconds, recipe.max_epochs
        used = at.step, at.seconds, at.epochs
        return max(n / (limit or math.inf) for n, limit in zip(used, limits, strict=True))

    def rate(self, at: Position) -> float:
        if self._kind == "budget":
            spent = self.spent(at)
            warm = max(spent / _WARM_SHARE, (at.step + 1) / 1000)
            factor = min(warm, 1, (1 - spent) / _DECAY_SHARE)
        elif self._kind == "epochs":  # Sutskever et al.: halved every half epoch after the fifth
            factor = 0.5 ** max(0, math.floor(2 * at.epochs) - 9)
        else:
            warm = (at.step + 1) / _WARM_STEPS if self._recipe.optimizer == "adamw" else 1
            factor = min(warm, 1) * 0.5**at.halvings
        return self._recipe.learning_rate * factor

    def check_due(self, at: Position) -> bool:
        if self.spent(at) >= 1:
            return True
        if self._every:
            return at.step % self._every == 0
        return self.spent(at) * _CHECKS >= at.checks + 1

    def note(self, at: Position, loss: float) -> bool:
        """Take in a validation, and say whether it is the best so far."""
        at.checks += 1
        # A gain too small to matter keeps the weights, but must not keep the run going.
        gained = at.best_loss is None or loss < at.best_loss - 1e-3
        best = at.best_loss is None or loss < at.best_loss
        if best:
            at.best_loss, at.best_step = loss, at.step
        if gained:
            at.stalls = 0
        elif at.step >= self._recipe.hold_steps:
            at.stalls += 1
            at.halvings += 1
        return best

    def stop_reason(self, at: Position) -> str | None:
        if self.spent(at) >= 1:
            return "budget"
        return "patience" if self._patience and at.stalls >= self._patience else None
