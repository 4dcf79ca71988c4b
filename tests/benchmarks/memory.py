"""Benchmarks of the translation memory. As a program, it builds an index or times look-ups."""

import random
import statistics
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from tests.benchmarks.inputs import NMTKIT
from tests.benchmarks.measure import in_turn, once

_PAIRS, _MANY, _LOOK_UPS = 25_000, 1_000_000, 1000
_SELF = [sys.executable, "-m", "tests.benchmarks.memory"]


def memory(inputs, model):
    """Time indexing, and then a sentence and a catalogue with and without the memory."""
    sources = inputs["test"].read_text("utf-8").splitlines()
    with inputs["pairs"].open(encoding="utf-8") as file:
        held_out = set(sources)
        pairs = list(islice((p for p in file if p.partition("\t")[0] not in held_out), _PAIRS))
    corpus, line, catalogue = (inputs.folder / name for name in ("old.tsv", "line", "new.po"))
    corpus.write_text("".join(pairs), "utf-8")
    line.write_text(f"{sources[0]}\n", "utf-8")
    escaped = (text.replace("\\", "\\\\").replace('"', '\\"') for text in dict.fromkeys(sources))
    catalogue.write_text("".join(f'msgid "{text}"\nmsgstr ""\n\n' for text in escaped), "utf-8")
    plain = ["env", f"XDG_CACHE_HOME={inputs.folder}", *NMTKIT, "translate", "-m", model]
    with_memory = [*plain, "--memory", corpus]
    print(f"- indexing {len(pairs):,} pairs: {once(with_memory, line).seconds:.0f} s")
    for what, more, runs in ("one sentence", [], 9), ("a catalogue", [catalogue], 3):
        costs = in_turn([([*command, *more], line) for command in (plain, with_memory)], runs)
        print(f"- {what}: {costs[0].seconds:.2f} s, and {costs[1].seconds:.2f} s with the memory")


def large_memory(inputs, model):
    """Time look-ups in an index of a million pairs."""
    index, report = inputs.folder / "large.memory", inputs.folder / "report"
    subprocess.run([*_SELF, "make", inputs["pairs"], index], check=True)
    cost = once([*_SELF, "time", inputs["test"], index], inputs["test"], report)
    print(f"- {_MANY:,} pairs: {report.read_text().strip()}, in {cost.megabytes:.0f} MB")


def _splice_pairs(pairs):
    """Yield the start of one pair with the end of another, which keeps the words' frequencies."""
    draw = random.Random(0)
    for _ in range(_MANY):
        sides = zip(draw.choice(pairs), draw.choice(pairs), strict=True)
        yield [" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in sides]


def _make(corpus, path):
    """Write an index of a million spliced pairs. They are not parsed, which saves time."""
    from nmtkit.corpus.pairing import CorpusOptions
    from nmtkit.memory.index import CorpusSpec, TmUnit, write_index

    lines = corpus.read_text("utf-8").splitlines()
    pairs = [[side.split() for side in line.split("\t")] for line in lines if line]
    units = (TmUnit(a, b, [((a,), (b,))]) for a, b in _splice_pairs(pairs))
    write_index(path, units, CorpusSpec((), CorpusOptions()), "")


def _time(sources, path):
    from nmtkit.memory.loader import MemoryLoader
    from nmtkit.memory.lookup import LineMatcher

    matcher, times = LineMatcher(MemoryLoader((), paths=[str(path)]).load(), ()), []
    matcher("Warm up.")
    for line in sources.read_text("utf-8").splitlines()[:_LOOK_UPS]:
        start = time.process_time()
        matcher(line)
        times.append(1000 * (time.process_time() - start))
    slowest = statistics.quantiles(times, n=100)[-1]
    print(f"{statistics.fmean(times):.1f} ms a look-up, and {slowest:.1f} ms for the slowest 1%")


if __name__ == "__main__":
    {"make": _make, "time": _time}[sys.argv[1]](*map(Path, sys.argv[2:]))
