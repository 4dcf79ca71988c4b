"""A parallel corpus as ids, for both aligners."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from nmtkit.errors import LineError
from nmtkit.io.spool import Ints, SentenceSpool
from nmtkit.text.records import token_pair, tokens

MAX_TOKENS = 1024  # a side; time and memory grow with the product of the two lengths
NULL = 0  # the id of the empty source word; its spelling, "", is no token

TokenPair = tuple[list[str], list[str]]


def parse_pair(line: str) -> TokenPair:
    """The tokens on each side of a tab, or of fast_align's `|||`."""
    if "\t" not in line and "|||" in line:
        words = tokens(line)
        if words.count("|||") != 1:
            raise LineError("fast_align's format needs one ||| between spaces; use a tab instead")
        pair = words[: words.index("|||")], words[words.index("|||") + 1 :]
    else:
        pair = token_pair(line)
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
