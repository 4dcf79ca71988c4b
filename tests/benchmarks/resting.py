"""Times `status` and a `sync` with nothing to do beside `msgfmt -c`, on an app of PO files.

Usage: python -m tests.benchmarks.resting FOLDER, where FOLDER has nmtkit.toml and has been synced.
"""

import os
import sys
from pathlib import Path

from tests.benchmarks.measure import in_turn


def stamp_files():
    return {path: path.stat().st_ctime_ns for path in Path().rglob("*") if path.is_file()}


def main(folder):
    os.chdir(folder)
    loop = 'for name; do msgfmt -c -o /dev/null "$name"; done; true'
    commands = {"msgfmt -c": ["sh", "-c", loop, "sh", *map(str, Path().rglob("*.po"))]}
    commands |= {name: [sys.executable, "-m", "nmtkit", name] for name in ("status", "sync")}
    before = stamp_files()
    costs = in_turn([(command, os.devnull) for command in commands.values()], 5)
    if stamp_files() != before:
        raise SystemExit("a file has changed, so sync had work to do")
    for name, cost in zip(commands, costs, strict=True):
        ratio = cost.seconds / costs[0].seconds
        print(f"{name}: {cost.seconds:.2f} s, {ratio:.1f} times msgfmt, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
