"""The training loop."""

import json
import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol, TypeVar

from nmtkit import __version__
from nmtkit.errors import NmtkitError, Stopped
from nmtkit.models.settings import Recipe
from nmtkit.report import Progress, log
from nmtkit.training.checkpoint import Checkpoint, Resumable
from nmtkit.training.schedule import Position, Schedule

_REPORT_STEPS = 50

Data = TypeVar("Data", contravariant=True)


class Learner(Resumable, Protocol[Data]):
    """All that the loop knows of a network and its optimiser."""

    def update(self, at: Position, rate: float) -> tuple[float, int]:
        """Take one step and move `at` on. Gives this rank's summed loss and its tokens."""

    def validate(self, data: Data, /) -> float:
        """The loss for each token."""

    def keep_best(self) -> None:
        """Remember the present weights as the best."""


class TrainingLog:
    """JSON lines. A resumed run first drops what was written after its checkpoint."""

    def __init__(self, path: Path | None, at: Position) -> None:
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


def run(
    trainer: Learner[Data],
    valid: Data,
    schedule: Schedule,
    checkpoint: Checkpoint,
    checkpoint_seconds: float,
    log_path: Path | None,
) -> Position:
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


def history(at: Position, recipe: Recipe) -> dict[str, Any]:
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
