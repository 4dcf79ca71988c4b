"""Times `check` beside translate-toolkit's pofilter, on an app of PO files.

Usage: python -m tests.benchmarks.checking FOLDER, where FOLDER has nmtkit.toml.
"""

import os
import shutil
import sys
import tempfile

from tests.benchmarks.measure import in_turn

FORMAT_TESTS = ["--test=printf", "--test=pythonbraceformat", "--test=xmltags", "--test=nplurals"]


def main(folder):
    os.chdir(folder)
    if not shutil.which("pofilter"):
        raise SystemExit("pofilter is not on the PATH; install translate-toolkit")
    # The status 1 only says that errors were found.
    check = ["sh", "-c", '"$@"; [ $? -le 1 ]', "sh", sys.executable, "-m", "nmtkit", "check"]
    with tempfile.TemporaryDirectory() as output:
        pofilter = ["pofilter", "--progress=none", "--exclude=*.pot", "-i", ".", "-o", output]
        commands = {
            "check": check,
            "pofilter": pofilter,
            "pofilter's format tests": pofilter + FORMAT_TESTS,
        }
        costs = in_turn([(command, os.devnull) for command in commands.values()], 3)
    for name, cost in zip(commands, costs, strict=True):
        ratio = cost.seconds / costs[0].seconds
        print(f"{name}: {cost.seconds:.1f} s, {ratio:.1f} times check, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
