"""Alignment error rate of each back end.

python -m tests.benchmarks.aer GOLD.tsv MORE.tsv... RAW.tsv

GOLD holds tokenised aligned pairs. The first two columns of MORE, and the pairs of RAW once
tokenised, are added to give the aligners enough text. All are English TAB Spanish.
"""

import subprocess
import sys
from pathlib import Path

from nmtkit.align import fast_align
from tests.benchmarks.inputs import NMTKIT


def stage(*arguments, text=None):
    command = [*NMTKIT, *arguments, "--quiet"]
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True, encoding="utf-8")
    return done.stdout


def links(lines):
    return {(number, link) for number, line in enumerate(lines) for link in line.split()}


if __name__ == "__main__":
    *tokenised, raw = sys.argv[1:]
    rows = Path(tokenised[0]).read_text("utf-8").splitlines()
    gold = links(row.split("\t")[2] for row in rows)
    pairs = "".join(stage("pair", "--columns", "1,2", path) for path in tokenised)
    pairs += stage("tokenize", "--moses", "-l", "en,es", raw)
    for backend in ("builtin", "fast_align") if fast_align.find_program() else ("builtin",):
        lines = stage("align", "--links-only", "--backend", backend, text=pairs).splitlines()
        found = links(lines[: len(rows)])
        error = 1 - 2 * len(found & gold) / (len(found) + len(gold))
        print(f"{backend}: AER {100 * error:.1f} on {len(rows)} of {len(lines):,} pairs")
