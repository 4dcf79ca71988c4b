"""The file from which an interrupted run goes on."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays, Format
from nmtkit.io.typed import checked
from nmtkit.report import log
from nmtkit.training.processes import ProcessGroup
from nmtkit.training.schedule import Position

FORMAT = Format("checkpoint", 1)


class Resumable(Protocol):
    def export(self) -> Arrays:
        """All that the next update depends on. Every rank must call it."""

    def restore(self, arrays: Arrays) -> None: ...


def identity_of(
    data: str, validation: str, init_from: str | None, group: ProcessGroup
) -> dict[str, object]:
    """What a checkpoint must share with a run, besides the settings. The data come as digests."""
    start = hashlib.sha256(Path(init_from).read_bytes()).hexdigest() if init_from else None
    if len(set(group.exchange([int(data[:12], 16)])[0])) > 1:
        raise NmtkitError("the ranks read different pairs; give each the whole file")
    return {"data": data, "validation": validation, "init_from": start, "processes": group.size}


def stored_settings(path: Path) -> dict[str, Any]:
    """The identity of the run that left a checkpoint there, or nothing."""
    try:
        with FORMAT.read(path, arrays=False) as (record, _):
            return dict(record["identity"])
    except NmtkitError:
        return {}


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: dict[str, object]  # the data's digests and the settings
    group: ProcessGroup

    def save(self, trainer: Resumable, at: Position) -> None:
        arrays = trainer.export()
        if self.group.leads:
            FORMAT.write(self.path, {"identity": self.identity, "position": asdict(at)}, arrays)

    def resume(self, trainer: Resumable) -> Position:
        """Where the last run stood, or the beginning if its checkpoint is of no use."""
        at, fault = Position(), None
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

    def _load(self, trainer: Resumable) -> Position:
        with FORMAT.read(self.path) as (record, arrays):
            # By the stored names, so that a setting added later does not orphan the file.
            changed = [k for k, v in record["identity"].items() if self.identity.get(k) != v]
            if changed:
                raise NmtkitError(
                    f"{self.path} is of other data or settings ({', '.join(changed)})"
                )
            trainer.restore(arrays)
            at: Position = checked(Position, record["position"], "position")
            return at

    def set_aside(self, reason: str) -> None:
        if self.group.leads and self.path.exists():
            aside = self.path.replace(f"{self.path}.old")
            log.warning("%s; the checkpoint is set aside as %s", reason, aside)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
