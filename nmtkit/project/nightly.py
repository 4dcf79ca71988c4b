"""One unattended run of a project's `make publish`."""

import os
import signal
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from nmtkit.errors import NmtkitError, Stopped
from nmtkit.io.writer import claim

_KEPT_LOGS = 60


def nightly(folder: Path, arguments: Sequence[str]) -> None:
    if not (folder / "Makefile").is_file():
        raise NmtkitError(f"{folder} has no Makefile; `nmtkit init` writes one")
    logs = folder / "logs"
    logs.mkdir(exist_ok=True)
    with claim(logs / ".lock", folder):
        for old in sorted(logs.glob("nightly-*.log"))[:-_KEPT_LOGS]:
            old.unlink()
        path = logs / datetime.now(UTC).strftime("nightly-%Y%m%d-%H%M%S.log")
        # cron's PATH is short, and under `env -i` there is none.
        search = [os.environ.get("PATH"), "/usr/local/bin", os.defpath]
        with path.open("a") as log:
            make = subprocess.Popen(
                ["make", "publish", *arguments],
                cwd=folder,
                env=os.environ | {"PATH": os.pathsep.join(filter(None, search))},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        try:
            status = make.wait()
        except Stopped:
            # The whole group, since make would not pass it on, and `train` must save its place.
            with suppress(ProcessLookupError):
                os.killpg(make.pid, signal.SIGTERM)
            make.wait()
            raise
    if status:
        with path.open(errors="replace") as log:
            last = deque(log, 100)
        causes = [line for line in last if line.startswith("nmtkit: error:")][:1] or list(last)[-2:]
        cause = "".join(causes).removeprefix("nmtkit: error: ").strip()
        raise NmtkitError(f"the nightly run failed: {cause}\nIts log is {path}")
