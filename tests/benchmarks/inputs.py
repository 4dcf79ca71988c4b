"""The benchmarks' inputs, made from a work folder's corpus at any multiple of its size."""

import random
import string
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from tests.benchmarks.measure import once

NMTKIT = [sys.executable, "-m", "nmtkit"]
_NEW_WORDS = 0.15  # share of sentences; the vocabulary then grows about as real text's does


def varied(path, times):
    """The lines, again and again, with new words in the repeats so that caches still miss."""
    draw = random.Random(0)

    def vary(sentence):
        words = sentence.split(" ")
        if draw.random() < _NEW_WORDS:
            at = draw.randrange(len(words))
            words[at] = "".join(draw.choices(string.ascii_lowercase, k=2)) + words[at]
        return " ".join(words)

    for repeat in range(times):
        with path.open(encoding="utf-8", newline="\n") as file:
            yield from ("\t".join(map(vary, s.split("\t"))) if repeat else s for s in file)


@dataclass(frozen=True)
class Inputs:
    data: Path  # with all.tsv, test.source and test.reference
    codes: Path
    languages: str
    folder: Path
    times: int

    def repeated(self, times):
        return replace(self, times=times)

    def __getitem__(self, name):
        path = self.folder / f"{name}.{self.times}"
        if not path.exists():
            self._make(name, path)
        return path

    def _make(self, name, path):
        source = self.languages.split(",")[0]
        stages = {
            "pairs.tok": ("pairs", "tokenize", "-l", self.languages),
            "pairs.bpe": ("pairs.tok", "bpe", "apply", "-c", self.codes),
            "aligned": ("pairs.bpe", "align", "--backend", "builtin"),
            "eager": ("aligned", "epsilon-insert"),
            "text.tok": ("text", "tokenize", "-l", source),
            "test.tok": ("test", "tokenize", "-l", source),
            "test.bpe": ("test.tok", "bpe", "apply", "-c", self.codes),
        }
        edits = {
            "text": ("pairs", lambda line: line.split("\t")[0] + "\n"),
            "both.tok": ("pairs.tok", lambda line: line.replace("\t", "\n")),
            "bars": ("pairs.bpe", lambda line: line.replace("\t", " ||| ")),
        }
        if name in stages:
            before, *arguments = stages[name]
            once([*NMTKIT, *arguments], self[before], path)
            return
        if name in edits:
            lines = map(edits[name][1], varied(self[edits[name][0]], 1))
        else:
            original = {"pairs": "all.tsv", "test": "test.source"}[name]
            lines = varied(self.data / original, self.times)
        with path.open("w", encoding="utf-8") as file:
            file.writelines(lines)
