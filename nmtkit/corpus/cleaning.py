"""Drops the pairs that would harm training."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from nmtkit.io.reader import Reader
from nmtkit.text.records import MAX_WORD, split_pair, tokens

_LONGEST_WORD = MAX_WORD // 6  # escapes can make a word six times as long before it reaches BPE


def source_key(source: str) -> bytes:
    """Equal for sentences that differ only in case, spacing or punctuation."""
    folded = source.casefold()
    letters = "".join(filter(str.isalnum, folded)) or "".join(folded.split())
    return hashlib.blake2b(letters.encode(), digest_size=12).digest()


def sources_of(readers: Iterable[Reader]) -> set[bytes]:
    return {source_key(line.partition("\t")[0]) for reader in readers for line in reader}


class Cleaner:
    """Called with a line, gives it back, or None if it is dropped."""

    def __init__(
        self, max_length: int, max_ratio: float, excluded: set[bytes], unique: bool
    ) -> None:
        self._max_length = max_length
        self._max_ratio = max_ratio
        self._excluded = excluded
        self._seen: set[bytes] | None = set() if unique else None
        self.kept = 0
        self.dropped: Counter[str] = Counter()

    def __call__(self, line: str) -> str | None:
        source, target = split_pair(line)
        sides = tokens(source), tokens(target)
        line = f"{' '.join(sides[0])}\t{' '.join(sides[1])}"
        if reason := self._fault(line, *sides):
            self.dropped[reason] += 1
            return None
        self.kept += 1
        return line

    def _fault(self, line: str, source: list[str], target: list[str]) -> str | None:
        short, long = sorted((len(source), len(target)))
        if not all(any(map(str.strip, side)) for side in (source, target)):
            return "with a blank side"
        if long > self._max_length:
            return f"longer than {self._max_length} words"
        if len(line) > _LONGEST_WORD and max(map(len, source + target)) > _LONGEST_WORD:
            return "with an overlong word"
        if long > self._max_ratio * short:
            # Scripts without spaces have one word a sentence, so characters must agree.
            few, many = sorted(sum(map(len, side)) for side in (source, target))
            if many > self._max_ratio * few:
                return f"with a length ratio above {self._max_ratio:g}"
        if self._excluded and source_key(" ".join(source)) in self._excluded:
            return "with an excluded source"
        if self._seen is not None:
            key = hashlib.blake2b(line.encode(), digest_size=12).digest()
            if key in self._seen:
                return "repeated"
            self._seen.add(key)
        return None

    def summary(self) -> str:
        reasons = "".join(f"; dropped {n:,} {reason}" for reason, n in self.dropped.most_common())
        return f"kept {self.kept:,} of {self.kept + self.dropped.total():,} pairs{reasons}"
