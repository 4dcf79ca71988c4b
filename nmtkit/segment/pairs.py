"""Cuts a pair into sentences, by the steps that `translate` takes. No model is needed.

Pairs the sentences of a unit for the memory, also where people have cut or joined a few.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import comb

from nmtkit.markup.segment import PLAIN, Syntax, list_spans
from nmtkit.segment.sentences import Segmenter, Sentence
from nmtkit.text.patterns import UNSPACED_LANGUAGES

_LOPSIDED, _SLACK = 2.0, 15  # a ratio of lengths beside the whole pair's, and characters

SentencePair = tuple[Sentence, Sentence]


class SentenceAligner:
    def __init__(self, languages: Sequence[str]) -> None:
        self._frontends = [Segmenter(language) for language in languages]

    def sentences(self, text: str, side: int, syntax: Syntax = PLAIN) -> list[Sentence]:
        """Those of a source (0) or of a target (1), without the layout between them."""
        pieces = self._frontends[side].pieces(syntax.parse(text))
        return [piece for piece in pieces if isinstance(piece, Sentence)]

    def __call__(self, source: str, target: str, syntax: Syntax = PLAIN) -> list[SentencePair]:
        """A pair for each sentence where that is sure, and otherwise the whole as one pair."""
        ours, theirs = self.sentences(source, 0, syntax), self.sentences(target, 1, syntax)
        if not (ours and theirs):
            return []
        if len(ours) == len(theirs) and correspond(ours, theirs):
            return list(zip(ours, theirs, strict=True))
        return [(_whole(ours), _whole(theirs))]


def _whole(sentences: list[Sentence]) -> Sentence:
    return Sentence([word for sentence in sentences for word in sentence.words])


def length_of(sentence: Sentence) -> int:
    return sum([len(word.bare) + 1 for word in sentence.words])


def _code(sentence: Sentence) -> Counter[str]:
    return Counter(span.text for span in list_spans(sentence.segment) if span.kind == "code")


def correspond(ours: list[Sentence], theirs: list[Sentence]) -> bool:
    """Whether each sentence is about as long as its partner, and no code has gone to another."""
    if len(ours) == 1:
        return True
    ratio = length_of(_whole(theirs)) / length_of(_whole(ours))
    shared = _code(_whole(ours)) & _code(_whole(theirs))
    for source, target in zip(ours, theirs, strict=True):
        short, long = sorted((ratio * length_of(source), length_of(target)))
        if long > _LOPSIDED * short + _SLACK:
            return False
        shared -= _code(source) & _code(target)
    return not shared


_MOST_WAYS = 100  # of grouping the sentences
_MARGIN = 4.0  # by which the best way's misfit must be below the next one's


class SentenceGrouper:
    def __init__(self, languages: Sequence[str]) -> None:
        self._splitter = SentenceAligner(languages)
        self._spaces = ["" if language in UNSPACED_LANGUAGES else " " for language in languages]

    def __call__(self, source: str, target: str, syntax: Syntax) -> list[SentencePair]:
        """The whole pair, and then its parts if it is sure which belong together."""
        ours = self._splitter.sentences(source, 0, syntax)
        theirs = self._splitter.sentences(target, 1, syntax)
        if not (ours and theirs):
            return []
        whole = join_sentences(ours, self._spaces[0]), join_sentences(theirs, self._spaces[1])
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


def join_sentences(sentences: Sequence[Sentence], space: str = " ") -> Sentence:
    """As one. Where only layout parted two, `space` does."""
    words = list(sentences[0].words)
    for first, *rest in (sentence.words for sentence in sentences[1:]):
        words += first._replace(space=first.space or space), *rest
    return Sentence(words)


def _groupings(sentences: list[Sentence], count: int, space: str) -> Iterator[list[Sentence]]:
    """Each way to make so many of them, by joining neighbours."""
    for cuts in combinations(range(1, len(sentences)), count - 1):
        edges = pairwise([0, *cuts, len(sentences)])
        yield [join_sentences(sentences[start:end], space) for start, end in edges]


def _misfit(sources: list[Sentence], targets: list[Sentence], ratio: float) -> float:
    """How far the partners' lengths are apart, after Gale and Church (1993)."""
    lengths = zip(map(length_of, sources), map(length_of, targets), strict=True)
    return sum((ratio * ours - theirs) ** 2 / (ratio * ours + theirs) for ours, theirs in lengths)
