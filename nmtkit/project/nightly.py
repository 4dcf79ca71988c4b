"""One unattended run of a project's `make publish`."""

import fcntl
import os
import shutil
import signal
import subprocess
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.project.folder import Project
from nmtkit.update.guards import wait_for_lock

_KEPT_LOGS = 60
_ERROR = "nmtkit: error: "
# cron's PATH is short, and under `env -i` there is none.
_USUAL_PATH = ("/usr/local/bin", "/opt/homebrew/bin", os.defpath)


def run_nightly(folder: Path, arguments: Sequence[str]) -> None:
    """Run `make publish` in a folder under its lock and into a new log, and explain a failure."""
    project = Project(folder)
    if not project.makefile.is_file():
        raise NmtkitError(f"{folder} has no Makefile; `nmtkit init` writes one")
    logs = project.logs
    logs.mkdir(exist_ok=True)
    with (logs / ".lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise NmtkitError(f"another run is working in {folder}; wait for it") from None
        for old in sorted(logs.glob("nightly-*.log"))[:-_KEPT_LOGS]:
            old.unlink()
        log = logs / datetime.now(UTC).strftime("nightly-%Y%m%d-%H%M%S.log")
        status = _run_make(folder, arguments, log, lock.fileno())
    if status:
        cause = _explain_failure(status, log)
        raise NmtkitError(f"the nightly run failed: {cause}\nIts log is {log}")


def wait_for_nightly(project: Project) -> None:
    """Return once no run is working in a folder. One may outlive the process that began it."""
    if (path := project.logs / ".lock").exists():
        with path.open("a") as lock:
            wait_for_lock(lock.fileno(), fcntl.LOCK_EX, project.root)


def _run_make(folder: Path, arguments: Sequence[str], log: Path, lock: int) -> int:
    """Run `make publish` with its output in the log, and return its exit status.

    make and its stages inherit the lock, so that it lasts as long as any of them.
    """
    path = os.pathsep.join(filter(None, (os.environ.get("PATH"), *_USUAL_PATH)))
    # On macOS and the BSDs, `make` is too old or is not GNU's.
    program = shutil.which("gmake", path=path) or shutil.which("make", path=path)
    if not program:
        raise NmtkitError(f"there is no make in {path}; install GNU make")
    with log.open("a") as output:
        make = subprocess.Popen(
            [program, "publish", *arguments],
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=[lock],
            process_group=0,
        )
    try:
        return make.wait()
    finally:
        # If we are stopped or make is killed, nobody tells `train`, which must save its place.
        if make.returncode != 0:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(make.pid, signal.SIGTERM)
            make.wait()


def _explain_failure(status: int, log: Path) -> str:
    """Return the cause of make's failure, from its exit status and the end of its log."""
    if status < 0:
        return f"make was killed by signal {-status} ({signal.strsignal(-status)})"
    with log.open(errors="replace") as file:
        last = deque(file, 100)
    if errors := [line for line in last if line.startswith(_ERROR) and line.endswith("\n")]:
        return errors[0].removeprefix(_ERROR).strip()
    # make's last words name the failed target. Without them, it could not write.
    if not any("***" in line for line in last):
        free = shutil.disk_usage(log.parent).free >> 20
        return (
            f"make ended with status {status} and could not write its log; "
            f"the disk ({free:,} MB free) or a quota is probably full"
        )
    return "".join(list(last)[-2:]).strip()
