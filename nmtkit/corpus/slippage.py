"""Notices sides that do not belong together: the same text twice, or files that have slipped."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from nmtkit.report import log

_BLOCK = 200  # pairs
_FEWEST_COPIES = 10

Pair = TypeVar("Pair", bound=Sequence[Any])  # it begins with a source and a target


def watched(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """The same pairs, with a warning at their end if they look wrong."""
    lengths = _Lengths()
    copies, translated = 0, False
    for pair in pairs:
        lengths.add(len(pair[0]), len(pair[1]))
        copies += bool(pair[0]) and pair[0] == pair[1]
        translated = translated or pair[0] != pair[1]
        yield pair
    if copies >= _FEWEST_COPIES and not translated:
        log.warning(
            "%s: the two sides are the same text; was one file or column named twice?", name
        )
    if (suspect := lengths.finish()) is not None:
        log.warning(
            "%s: from about pair %d on, the lengths of the two sides are unrelated; they look "
            "misaligned (a missing or extra line, or another order)",
            name,
            suspect,
        )


class _Lengths:
    """Finds where long sentences stop having long translations, a block of pairs at a time."""

    def __init__(self) -> None:
        self._block: list[tuple[int, int]] = []
        self._count = 0
        self._suspect: int | None = None
        self._run = 0  # unrelated blocks in a row; two settle it

    def add(self, source: int, target: int) -> None:
        self._count += 1
        if source and target:
            self._block.append((source, target))
            if len(self._block) == _BLOCK:
                self._judge()

    def _judge(self) -> None:
        from statistics import correlation, fmean, pstdev

        sides = list(zip(*self._block, strict=True))
        self._block.clear()
        # A corpus sorted by length has too little spread within a block to tell.
        varied = all(pstdev(side) > 0.2 * fmean(side) for side in sides)
        if varied and correlation(*sides) < 0.3:
            self._suspect = self._suspect or max(1, self._count - _BLOCK + 1)
            self._run += 1
        elif self._run < 2:
            self._suspect, self._run = None, 0

    def finish(self) -> int | None:
        """The pair from which on the lengths are unrelated, if there is one."""
        if len(self._block) >= _BLOCK // 4:
            self._judge()
        return self._suspect
