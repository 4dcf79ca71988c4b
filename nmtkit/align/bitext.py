"""A parallel corpus as ids, for both aligners.

What an aligner has learned, and its file.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nmtkit.errors import LineError
from nmtkit.io.spool import Ints, SentenceSpool
from nmtkit.io.stored import StoredFormat
from nmtkit.io.typed import convert_checked
from nmtkit.text.records import split_token_pair, split_tokens

MAX_TOKENS = 1024  # a side; time and memory grow with the product of the two lengths
NULL = 0  # the id of the empty source word; its spelling, "", is no token

TokenPair = tuple[list[str], list[str]]


def parse_token_pair(line: str) -> TokenPair:
    """The tokens on each side of a tab, or of fast_align's `|||`."""
    if "\t" not in line and "|||" in line:
        words = split_tokens(line)
        if words.count("|||") != 1:
            raise LineError("fast_align's format needs one ||| between spaces; use a tab instead")
        pair = words[: words.index("|||")], words[words.index("|||") + 1 :]
    else:
        pair = split_token_pair(line)
    if max(map(len, pair)) > MAX_TOKENS:
        raise LineError(f"a side has over {MAX_TOKENS:,} tokens; `nmtkit clean` drops such pairs")
    return pair


class Bitext:
    """Pairs spooled to disk. `number` gives a token's id."""

    def __init__(self, pairs: Iterable[TokenPair], number: Callable[[str], int]) -> None:
        self.source, self.target = SentenceSpool(), SentenceSpool()
        for source, target in pairs:
            self.source.append(list(map(number, source)))
            self.target.append(list(map(number, target)))
        self.source.finish()
        self.target.finish()

    def __len__(self) -> int:
        return len(self.source)

    def usable(self, part: range) -> Ints:
        """The pairs in that part that have two sides."""
        span = slice(part.start, part.stop)
        both = (self.source.lengths[span] > 0) & (self.target.lengths[span] > 0)
        return np.flatnonzero(both) + part.start

    def parts(self, size: int = 16_384) -> Iterator[range]:
        return (range(i, min(i + size, len(self))) for i in range(0, len(self), size))

    def spelled(self, part: range, words: Sequence[str]) -> Iterator[tuple[str, str]]:
        """The pairs in that part as text, with `words` for the ids."""
        sides = []
        for side in (self.source, self.target):
            ids = side.joined(np.arange(part.start, part.stop)).tolist()
            spelled = list(map(words.__getitem__, ids))
            ends = np.cumsum(side.lengths[part.start : part.stop]).tolist()
            sides.append([" ".join(spelled[a:b]) for a, b in zip([0, *ends], ends, strict=False)])
        return zip(*sides, strict=True)


FORMAT = StoredFormat("alignment table", 1)
AlignerName = Literal["builtin", "fast_align"]


@dataclass(frozen=True)
class AlignmentTable:
    backend: AlignerName
    words: tuple[str, ...]  # by id, for both sides
    keys: Ints  # source id << 32 | target id, ascending
    probabilities: NDArray[np.float32]  # of the target word, given the source word
    tension: float
    length_ratio: float

    def save(self, path: str | Path) -> None:
        record = {n: getattr(self, n) for n in ("backend", "tension", "length_ratio", "words")}
        FORMAT.write(path, record, {"keys": self.keys, "probabilities": self.probabilities})


def load_table(path: str | Path) -> AlignmentTable:
    with FORMAT.read(path) as (record, arrays):
        table = AlignmentTable(
            convert_checked(AlignerName, record["backend"], "backend"),
            convert_checked(tuple[str, ...], record["words"], "words"),
            arrays["keys"].astype(np.int64, casting="no", copy=False),
            arrays["probabilities"].astype(np.float32, casting="no", copy=False),
            convert_checked(float, record["tension"], "tension"),
            convert_checked(float, record["length_ratio"], "length_ratio"),
        )
        if table.keys.ndim != 1 or table.keys.shape != table.probabilities.shape:
            raise ValueError("its arrays differ in size")
        if not (0 < table.tension < 100 and table.length_ratio > 0):
            raise ValueError("its tension or length ratio is out of range")
        return table
