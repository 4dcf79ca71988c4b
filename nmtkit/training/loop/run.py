"""Where a run stands, and what follows from that: the rate, when to validate, when to stop.

The file from which an interrupted run goes on.

The training loop.
"""

import hashlib
import json
import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from nmtkit import __version__
from nmtkit.errors import NmtkitError, Stopped
from nmtkit.io.stored import Arrays, StoredFormat
from nmtkit.io.typed import convert_checked
from nmtkit.models.settings import Recipe
from nmtkit.report import Progress, log
from nmtkit.training.loop.parallel import ProcessGroup

_WARM_SHARE, _DECAY_SHARE = 0.02, 0.6
_WARM_STEPS = 100  # without a budget
_CHECKS = 5  # validations within a budget
_PATIENCE = 4


@dataclass
class TrainingPosition:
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

    def spent(self, at: TrainingPosition) -> float:
        """The share of the budget that is used, or 0 without one."""
        recipe = self._recipe
        limits = recipe.max_steps, recipe.max_seconds, recipe.max_epochs
        used = at.step, at.seconds, at.epochs
        return max(n / (limit or math.inf) for n, limit in zip(used, limits, strict=True))

    def rate(self, at: TrainingPosition) -> float:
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

    def check_due(self, at: TrainingPosition) -> bool:
        if self.spent(at) >= 1:
            return True
        if self._every:
            return at.step % self._every == 0
        return self.spent(at) * _CHECKS >= at.checks + 1

    def note(self, at: TrainingPosition, loss: float) -> bool:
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

    def stop_reason(self, at: TrainingPosition) -> str | None:
        if self.spent(at) >= 1:
            return "budget"
        return "patience" if self._patience and at.stalls >= self._patience else None


CHECKPOINT_FORMAT = StoredFormat("checkpoint", 1)


class Resumable(Protocol):
    def export(self) -> Arrays:
        """All that the next update depends on. Every rank must call it."""

    def restore(self, arrays: Arrays) -> None: ...


def build_run_identity(
    data: str, validation: str, init_from: str | None, group: ProcessGroup
) -> dict[str, object]:
    """What a checkpoint must share with a run, besides the settings. The data come as digests."""
    start = hashlib.sha256(Path(init_from).read_bytes()).hexdigest() if init_from else None
    if len(set(group.exchange([int(data[:12], 16)])[0])) > 1:
        raise NmtkitError("the ranks read different pairs; give each the whole file")
    return {"data": data, "validation": validation, "init_from": start, "processes": group.size}


def read_run_identity(path: Path) -> dict[str, Any]:
    """The identity of the run that left a checkpoint there, or nothing."""
    try:
        with CHECKPOINT_FORMAT.read(path, arrays=False) as (record, _):
            return dict(record["identity"])
    except NmtkitError:
        return {}


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: dict[str, object]  # the data's digests and the settings
    group: ProcessGroup

    def save(self, trainer: Resumable, at: TrainingPosition) -> None:
        arrays = trainer.export()
        if self.group.leads:
            CHECKPOINT_FORMAT.write(
                self.path, {"identity": self.identity, "position": asdict(at)}, arrays
            )

    def resume(self, trainer: Resumable) -> TrainingPosition:
        """Where the last run stood, or the beginning if its checkpoint is of no use."""
        at, fault = TrainingPosition(), None
        if self.path.exists():
            untouched = trainer.export()
            try:
                at = self._load(trainer)
            except NmtkitError as error:
                trainer.restore(untouched)
                fault = error
        # Also makes sure that every rank has read the file before it is moved.
        if len(set(self.group.exchange([at.step])[0])) > 1:
            raise NmtkitError(f"the ranks see different {self.path}; -o must be on shared storage")
        if fault:
            self.set_aside(f"{fault}; training starts afresh")
        elif at.step:
            log.info("resuming from step %d of %s", at.step, self.path)
        return at

    def _load(self, trainer: Resumable) -> TrainingPosition:
        with CHECKPOINT_FORMAT.read(self.path) as (record, arrays):
            # By the stored names, so that a setting added later does not orphan the file.
            changed = [k for k, v in record["identity"].items() if self.identity.get(k) != v]
            if changed:
                raise NmtkitError(
                    f"{self.path} is of other data or settings ({', '.join(changed)})"
                )
            trainer.restore(arrays)
            at: TrainingPosition = convert_checked(TrainingPosition, record["position"], "position")
            return at

    def set_aside(self, reason: str) -> None:
        if self.group.leads and self.path.exists():
            aside = self.path.replace(f"{self.path}.old")
            log.warning("%s; the checkpoint is set aside as %s", reason, aside)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


_REPORT_STEPS = 50

Data = TypeVar("Data", contravariant=True)


class Learner(Resumable, Protocol[Data]):
    """All that the loop knows of a network and its optimiser."""

    def update(self, at: TrainingPosition, rate: float) -> tuple[float, int]:
        """Take one step and move `at` on. Gives this rank's summed loss and its tokens."""

    def validate(self, data: Data, /) -> float:
        """The loss for each token."""

    def keep_best(self) -> None:
        """Remember the present weights as the best."""


class TrainingLog:
    """JSON lines. A resumed run first drops what was written after its checkpoint."""

    def __init__(self, path: Path | None, at: TrainingPosition) -> None:
        self._path = path
        self._at = at
        self._append("", keep=at.log_size)

    def write(self, event: str, **figures: float) -> None:
        at = self._at
        where = {"step": at.step, "epoch": round(at.epochs, 3), "seconds": round(at.seconds, 2)}
        rounded = {name: float(f"{value:.6g}") for name, value in figures.items()}
        self._append(json.dumps({"event": event, **where, **rounded}) + "\n")

    def _append(self, text: str, keep: int | None = None) -> None:
        if self._path is None:
            return
        try:
            with self._path.open("a") as file:
                if keep is not None and self._path.is_file():
                    self._at.log_size = file.truncate(min(keep, file.tell()))
                self._at.log_size += file.write(text)
        except OSError as error:
            raise NmtkitError(f"cannot write {self._path}: {error.strerror}") from None


@contextmanager
def _deferred_signals() -> Iterator[list[int]]:
    """Collects SIGINT and SIGTERM, so that a step can finish and be saved."""
    caught: list[int] = []
    wanted = (signal.SIGINT, signal.SIGTERM)
    numbers = wanted if threading.current_thread() is threading.main_thread() else ()
    before = {n: signal.signal(n, lambda number, _: caught.append(number)) for n in numbers}
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run_training_loop(
    trainer: Learner[Data],
    valid: Data,
    schedule: Schedule,
    checkpoint: Checkpoint,
    checkpoint_seconds: float,
    log_path: Path | None,
) -> TrainingPosition:
    """Train until the schedule says stop."""
    group = checkpoint.group
    at = checkpoint.resume(trainer)
    record = TrainingLog(log_path if group.leads else None, at)
    progress = Progress("training")
    began = time.monotonic() - at.seconds
    saved = reported = at.seconds
    total = tokens = 0.0

    def check_finite(loss: float) -> None:
        if not math.isfinite(loss):
            checkpoint.set_aside("resuming would fail in the same way")
            raise NmtkitError(
                f"the loss became NaN at step {at.step}; no model was written, and any earlier "
                "one is intact. Try a lower --learning-rate"
            )

    with _deferred_signals() as caught:
        try:
            while not schedule.stop_reason(at):
                rate = schedule.rate(at)
                own = [*trainer.update(at, rate), time.monotonic() - began, max(caught, default=0)]
                # Every rank decides from the same figures, so all stop at the same step.
                losses, counts, clocks, signals = group.exchange(own)
                at.seconds = clocks[0]
                total, tokens = total + sum(losses), tokens + sum(counts)
                check_finite(total)
                loss = total / max(tokens, 1)
                progress.update(schedule.spent(at), f"step {at.step}, loss {loss:.2f}")
                due = schedule.check_due(at)
                if due or at.step % _REPORT_STEPS == 0:
                    speed = tokens / max(at.seconds - reported, 1e-9)
                    record.write("train", loss=loss, learning_rate=rate, tokens_per_second=speed)
                    total, tokens, reported = 0.0, 0.0, at.seconds
                if due:
                    held_out = group.exchange([trainer.validate(valid)])[0][0]
                    check_finite(held_out)
                    if schedule.note(at, held_out):
                        trainer.keep_best()
                    record.write("valid", loss=held_out, perplexity=math.exp(held_out))
                    progress.say(
                        f"step {at.step}, epoch {at.epochs:.1f}, {at.seconds:.0f} s: "
                        f"loss {loss:.3f}, validation {held_out:.3f}"
                    )
                if any(signals) or at.seconds - saved >= checkpoint_seconds:
                    checkpoint.save(trainer, at)
                    saved = at.seconds
                if any(signals):
                    log.warning("stopped at step %d; the same command resumes", at.step)
                    raise Stopped(int(max(signals)))
        finally:
            progress.close()
    return at


def summarise_run(at: TrainingPosition, recipe: Recipe) -> dict[str, Any]:
    """The run, for a model's training record."""
    # Time is recorded only under a time budget, so that other runs repeat byte for byte.
    timed = {"seconds": round(at.seconds, 1)} if recipe.max_seconds else {}
    return {
        "nmtkit": __version__,
        "steps": at.step,
        "epochs": round(at.epochs, 2),
        **timed,
        "best_step": at.best_step,
        "validation_loss": round(at.best_loss or 0, 4),
        "recipe": asdict(recipe),
    }
