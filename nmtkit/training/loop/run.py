"""The training loop, with its learning-rate schedule, its checkpoints and its log.

Both nmtkit's own networks and pretrained ones are trained by this loop, through `Learner`.
"""

import hashlib
import json
import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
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

CHECKPOINT_FORMAT = StoredFormat("checkpoint", 1)

_WARM_SHARE, _DECAY_SHARE = 0.02, 0.6  # of the budget: the rate rises first, and falls at the end
_CLOSING_SHARE = 0.2  # of the budget, for which a run with a focus narrows its data
_VALIDATIONS = 5  # within a budget
_WARM_STEPS, _PATIENCE = 100, 4  # without a budget
_REPORT_STEPS = 50

Data = TypeVar("Data", contravariant=True)


@dataclass
class TrainingPosition:
    """How far a run has come. Checkpoints store these fields by name."""

    step: int = 0
    epoch: int = 0
    batch: int = 0  # within the epoch
    epochs: float = 0.0  # with the fraction of the current one
    seconds: float = 0.0
    checks: int = 0  # validations so far
    best_loss: float | None = None
    best_step: int = 0
    stalls: int = 0  # validations since the best
    halvings: int = 0  # of the learning rate
    log_size: int = 0  # bytes in the training log
    is_closing: bool = False  # the last part of the budget has begun

    def advance_batch(self, batches: int) -> None:
        """Advance to the next batch, and to the next epoch after the last of its `batches`."""
        self.batch += 1
        self.epochs = self.epoch + self.batch / batches
        if self.batch == batches:
            self.epoch, self.batch = self.epoch + 1, 0


class Schedule:
    """Decides the learning rate, when to validate and when to stop, from a run's position."""

    def __init__(self, recipe: Recipe, batches_per_epoch: int) -> None:
        self._recipe = recipe
        self._kind = recipe.schedule if recipe.has_budget else "plateau"
        self._valid_every = recipe.valid_every
        self._patience = recipe.patience
        if not recipe.has_budget:
            steps_per_epoch = batches_per_epoch // recipe.accumulate
            self._valid_every = self._valid_every or min(max(steps_per_epoch, 100), 2000)
            self._patience = self._patience or _PATIENCE

    def measure_progress(self, at: TrainingPosition) -> float:
        """Return the share of the budget that is used, or 0 if there is no budget."""
        recipe = self._recipe
        limits = recipe.max_steps, recipe.max_seconds, recipe.max_epochs
        used = at.step, at.seconds, at.epochs
        return max(n / (limit or math.inf) for n, limit in zip(used, limits, strict=True))

    def compute_rate(self, at: TrainingPosition) -> float:
        """Return the learning rate for the next step."""
        if self._kind == "budget":
            spent = self.measure_progress(at)
            warm = max(spent / _WARM_SHARE, (at.step + 1) / 1000)
            factor = min(warm, 1, (1 - spent) / _DECAY_SHARE)
        elif self._kind == "epochs":  # Sutskever et al.: halved every half epoch after the fifth
            factor = 0.5 ** max(0, math.floor(2 * at.epochs) - 9)
        else:
            warm = (at.step + 1) / _WARM_STEPS if self._recipe.optimizer == "adamw" else 1
            factor = min(warm, 1) * 0.5**at.halvings
        return self._recipe.learning_rate * factor

    def is_validation_due(self, at: TrainingPosition) -> bool:
        if self.measure_progress(at) >= 1:
            return True
        if self._valid_every:
            return at.step % self._valid_every == 0
        return self.measure_progress(at) * _VALIDATIONS >= at.checks + 1

    def record_validation(self, at: TrainingPosition, loss: float) -> bool:
        """Update the position with a validation loss, and return whether it is the best so far."""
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

    def find_stop_reason(self, at: TrainingPosition) -> str | None:
        """Return `budget` or `patience` if training must stop for that reason, or else None."""
        if self.measure_progress(at) >= 1:
            return "budget"
        return "patience" if self._patience and at.stalls >= self._patience else None


class Learner(Protocol[Data]):
    """A network with its optimiser, as the training loop sees it."""

    def update(self, at: TrainingPosition, rate: float) -> tuple[float, int]:
        """Take one optimiser step and advance `at`. Return this rank's summed loss and tokens."""

    def validate(self, data: Data, /) -> float:
        """Return the mean loss per token on the validation data."""

    def keep_best(self) -> None:
        """Remember the present weights as the best so far."""

    def export(self) -> Arrays:
        """Return all the state that a checkpoint needs. Every rank must call this."""

    def restore(self, arrays: Arrays) -> None:
        """Load the state that `export` returned."""


def build_run_identity(
    data: str, validation: str, init_from: str | None, group: ProcessGroup
) -> dict[str, object]:
    """Return what a checkpoint must share with a run, besides the settings, to be resumed.

    `data` and `validation` are digests. Refuse a run whose ranks have read different data.
    """
    start = hashlib.sha256(Path(init_from).read_bytes()).hexdigest() if init_from else None
    if len(set(group.exchange([int(data[:12], 16)])[0])) > 1:
        raise NmtkitError("the ranks read different pairs; give each the whole file")
    return {"data": data, "validation": validation, "init_from": start, "processes": group.size}


def read_run_identity(path: Path) -> dict[str, Any]:
    """Return the data digests and settings in a checkpoint, or {} if it cannot be read."""
    try:
        with CHECKPOINT_FORMAT.read(path, arrays=False) as (record, _):
            return dict(record["identity"])
    except NmtkitError:
        return {}


@dataclass(frozen=True)
class Checkpoint:
    """The file from which an interrupted run resumes."""

    path: Path
    identity: dict[str, object]  # the data's digests and the settings
    group: ProcessGroup

    def save(self, trainer: Learner[Any], at: TrainingPosition) -> None:
        """Write the trainer's state and its position. Every rank must call this."""
        arrays = trainer.export()
        if self.group.is_leader:
            record = {"identity": self.identity, "position": asdict(at)}
            CHECKPOINT_FORMAT.write(self.path, record, arrays)

    def resume(self, trainer: Learner[Any]) -> TrainingPosition:
        """Restore the trainer and return its position. Without a usable file, start at step 0."""
        at, problem = TrainingPosition(), None
        if self.path.exists():
            untouched = trainer.export()
            try:
                at = self._load(trainer)
            except NmtkitError as error:
                trainer.restore(untouched)
                problem = error
        # The exchange also ensures that every rank has read the file before it is moved.
        if len(set(self.group.exchange([at.step])[0])) > 1:
            raise NmtkitError(f"the ranks see different {self.path}; -o must be on shared storage")
        if problem:
            self.set_aside(f"{problem}; training starts afresh")
        elif at.step:
            log.info("resuming from step %d of %s", at.step, self.path)
        return at

    def _load(self, trainer: Learner[Any]) -> TrainingPosition:
        """Load the file into the trainer and return its position. Refuse another run's file."""
        with CHECKPOINT_FORMAT.read(self.path) as (record, arrays):
            # Only stored settings are compared, so that a release may add new ones.
            stored = record["identity"]
            if changed := ", ".join(k for k in stored if self.identity.get(k) != stored[k]):
                raise NmtkitError(f"{self.path} is of other data or settings ({changed})")
            trainer.restore(arrays)
            at: TrainingPosition = convert_checked(TrainingPosition, record["position"], "position")
            return at

    def set_aside(self, reason: str) -> None:
        """Rename the file to end in `.old`, so that no run resumes from it, and say why."""
        if self.group.is_leader and self.path.exists():
            aside = self.path.replace(f"{self.path}.old")
            log.warning("%s; the checkpoint is set aside as %s", reason, aside)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


class TrainingLog:
    """The JSON lines of `train --log`. A resumed run drops those that follow its checkpoint."""

    def __init__(self, path: Path | None, at: TrainingPosition) -> None:
        self._path = path
        self._at = at
        self._append("", keep=at.log_size)

    def write(self, event: str, **figures: float) -> None:
        """Append one event with its figures, and with the run's step, epoch and time."""
        at = self._at
        where = {"step": at.step, "epoch": round(at.epochs, 3), "seconds": round(at.seconds, 2)}
        rounded = {name: float(f"{value:.6g}") for name, value in figures.items()}
        self._append(json.dumps({"event": event, **where, **rounded}) + "\n")

    def _append(self, text: str, keep: int | None = None) -> None:
        """Append text to the log file, after cutting the file to `keep` bytes if that is given."""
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
def _defer_signals() -> Iterator[list[int]]:
    """Collect SIGINT and SIGTERM in a list, so that a step can finish and be saved first."""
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
    """Train, validate and write checkpoints until the schedule stops. Return the last position.

    The run resumes from the checkpoint if there is one. A signal saves it and raises `Stopped`.
    """
    group = checkpoint.group
    at = checkpoint.resume(trainer)
    record = TrainingLog(log_path if group.is_leader else None, at)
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

    with _defer_signals() as caught, closing(Progress("training")) as progress:
        while not schedule.find_stop_reason(at):
            rate = schedule.compute_rate(at)
            at.is_closing = schedule.measure_progress(at) >= 1 - _CLOSING_SHARE
            own = [*trainer.update(at, rate), time.monotonic() - began, max(caught, default=0)]
            # Every rank decides from the same figures, so all stop at the same step.
            losses, counts, clocks, signals = group.exchange(own)
            at.seconds = clocks[0]
            total, tokens = total + sum(losses), tokens + sum(counts)
            check_finite(total)
            loss = total / max(tokens, 1)
            progress.update(schedule.measure_progress(at), f"step {at.step}, loss {loss:.2f}")
            due = schedule.is_validation_due(at)
            if due or at.step % _REPORT_STEPS == 0:
                speed = tokens / max(at.seconds - reported, 1e-9)
                record.write("train", loss=loss, learning_rate=rate, tokens_per_second=speed)
                total, tokens, reported = 0.0, 0.0, at.seconds
            if due:
                valid_loss = group.exchange([trainer.validate(valid)])[0][0]
                check_finite(valid_loss)
                if schedule.record_validation(at, valid_loss):
                    trainer.keep_best()
                record.write("valid", loss=valid_loss, perplexity=math.exp(valid_loss))
                progress.say(
                    f"step {at.step}, epoch {at.epochs:.1f}, {at.seconds:.0f} s: "
                    f"loss {loss:.3f}, validation {valid_loss:.3f}"
                )
            if any(signals) or at.seconds - saved >= checkpoint_seconds:
                checkpoint.save(trainer, at)
                saved = at.seconds
            if any(signals):
                log.warning("stopped at step %d; the same command resumes", at.step)
                raise Stopped(int(max(signals)))
    return at


def summarise_run(at: TrainingPosition, recipe: Recipe) -> dict[str, Any]:
    """Return the steps, the best loss and the recipe of a run, for the model's training record."""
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
