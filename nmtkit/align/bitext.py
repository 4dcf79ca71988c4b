"""What both aligners share: a parallel corpus as ids, and the table that they learn from it."""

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

MAX_TOKENS = 1024  # on each side; time and memory grow with the product of the two lengths
NULL = 0  # the id of the empty source word; its spelling, "", is no token

TokenPair = tuple[list[str], list[str]]

FORMAT = StoredFormat("alignment table", 1)
AlignerName = Literal["builtin", "fast_align"]


def parse_token_pair(line: str) -> TokenPair:
    """Split a line into source and target tokens, at a tab or at fast_align's `|||`."""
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
    """Sentence pairs as token ids, spooled to disk."""

    def __init__(self, pairs: Iterable[TokenPair], get_id: Callable[[str], int]) -> None:
        self.source, self.target = SentenceSpool(), SentenceSpool()
        for source, target in pairs:
            self.source.append(list(map(get_id, source)))
            self.target.append(list(map(get_id, target)))
        self.source.finish()
        self.target.finish()

    def __len__(self) -> int:
        return len(self.source)

    def find_complete_pairs(self, part: range) -> Ints:
        """Return the indices of the pairs in a range whose two sides both have tokens."""
        span = slice(part.start, part.stop)
        both = (self.source.lengths[span] > 0) & (self.target.lengths[span] > 0)
        return np.flatnonzero(both) + part.start

    def split(self, size: int = 16_384) -> Iterator[range]:
        """Divide the indices of all pairs into consecutive ranges of at most `size`."""
        return (range(i, min(i + size, len(self))) for i in range(0, len(self), size))

    def decode(self, part: range, words: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Return the pairs in a range as text, given the word of each id."""
        sides = []
        for side in (self.source, self.target):
            ids = side.gather_ids(np.arange(part.start, part.stop)).tolist()
            flat = list(map(words.__getitem__, ids))
            ends = np.cumsum(side.lengths[part.start : part.stop]).tolist()
            sides.append([" ".join(flat[a:b]) for a, b in zip([0, *ends], ends, strict=False)])
        return zip(*sides, strict=True)


@dataclass(frozen=True)
class AlignmentTable:
    """What an aligner has learned: translation probabilities, and the prior for the diagonal."""

    backend: AlignerName
    words: tuple[str, ...]  # by id, for both sides
    keys: Ints  # source id << 32 | target id, ascending
    probabilities: NDArray[np.float32]  # of the target word, given the source word
    tension: float  # how strongly links near the diagonal are preferred
    length_ratio: float  # the mean number of target tokens for a source token

    def save(self, path: str | Path) -> None:
        record = {n: getattr(self, n) for n in ("backend", "tension", "length_ratio", "words")}
        FORMAT.write(path, record, {"keys": self.keys, "probabilities": self.probabilities})


def load_table(path: str | Path) -> AlignmentTable:
    """Read the table that `align --save-model` wrote, and refuse a damaged one."""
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
