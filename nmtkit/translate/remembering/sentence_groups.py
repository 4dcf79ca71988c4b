"""Pairs the sentences of a unit for the memory, also where people have cut or joined a few."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import comb

from nmtkit.markup.segment import Syntax
from nmtkit.text.scripts import UNSPACED_LANGUAGES
from nmtkit.translate.backend import Request
from nmtkit.translate.sentence_pairs import PairSplitter, SentencePair, correspond, length_of

_MOST_WAYS = 100  # of grouping the sentences
_MARGIN = 4.0  # by which the best way's misfit must be below the next one's


class SentenceGrouper:
    def __init__(self, languages: Sequence[str]) -> None:
        self._splitter = PairSplitter(languages)
        self._spaces = ["" if language in UNSPACED_LANGUAGES else " " for language in languages]

    def __call__(self, source: str, target: str, syntax: Syntax) -> list[SentencePair]:
        """The whole pair, and then its parts if it is sure which belong together."""
        ours = self._splitter.sentences(source, 0, syntax)
        theirs = self._splitter.sentences(target, 1, syntax)
        if not (ours and theirs):
            return []
        whole = joined(ours, self._spaces[0]), joined(theirs, self._spaces[1])
        count = min(len(ours), len(theirs))
        if count == 1 or comb(max(len(ours), len(theirs)) - 1, count - 1) > _MOST_WAYS:
            return [whole]
        ratio = length_of(whole[1]) / length_of(whole[0])
        ways = [
            (_misfit(sources, targets, ratio), sources, targets)
            for sources in _groupings(ours, count, self._spaces[0])
            for targets in _groupings(theirs, count, self._spaces[1])
            if correspond(sources, targets)
        ]
        ways.sort(key=lambda way: way[0])
        if not ways or (len(ways) > 1 and ways[1][0] - ways[0][0] < _MARGIN):
            return [whole]
        return [whole, *zip(*ways[0][1:], strict=True)]


def joined(sentences: Sequence[Request], space: str = " ") -> Request:
    """As one. Where only layout parted two, `space` does."""
    words = list(sentences[0].words)
    for first, *rest in (sentence.words for sentence in sentences[1:]):
        words += first._replace(space=first.space or space), *rest
    return Request(words)


def _groupings(sentences: list[Request], count: int, space: str) -> Iterator[list[Request]]:
    """Each way to make so many of them, by joining neighbours."""
    for cuts in combinations(range(1, len(sentences)), count - 1):
        edges = pairwise([0, *cuts, len(sentences)])
        yield [joined(sentences[start:end], space) for start, end in edges]


def _misfit(sources: list[Request], targets: list[Request], ratio: float) -> float:
    """How far the partners' lengths are apart, after Gale and Church (1993)."""
    lengths = zip(map(length_of, sources), map(length_of, targets), strict=True)
    return sum((ratio * ours - theirs) ** 2 / (ratio * ours + theirs) for ours, theirs in lengths)
