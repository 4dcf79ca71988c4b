"""Times whole processes by their CPU time, which other work on the machine disturbs least."""

import os
import statistics
import subprocess
import tempfile
from typing import NamedTuple

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def once(command, source, output=os.devnull):
    """Linux starts a child's peak at its parent's size, so the caller must stay small."""
    with open(source, "rb") as stdin, open(output, "wb") as stdout, tempfile.TemporaryFile() as log:  # noqa: PTH123
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=log, env=os.environ | ONE_THREAD
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode()[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def in_turn(jobs, runs):
    """Each job's median time and highest peak. They alternate, so drift hits all alike."""
    rounds = [[once(*job) for job in jobs] for _ in range(runs)]
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds, strict=True)
    ]
