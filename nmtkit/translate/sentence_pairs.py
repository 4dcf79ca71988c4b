"""Cuts a pair into sentences, by the steps that `translate` takes. No model is needed."""

from collections import Counter
from collections.abc import Sequence

from nmtkit.markup.segment import PLAIN, Syntax, spans_of
from nmtkit.translate.backend import Request
from nmtkit.translate.frontend import Frontend

_LOPSIDED, _SLACK = 2.0, 15  # a ratio of lengths beside the whole pair's, and characters

SentencePair = tuple[Request, Request]


class PairSplitter:
    def __init__(self, languages: Sequence[str]) -> None:
        self._frontends = [Frontend(language) for language in languages]

    def sentences(self, text: str, side: int, syntax: Syntax = PLAIN) -> list[Request]:
        """Those of a source (0) or of a target (1), without the layout between them."""
        pieces = self._frontends[side].pieces(syntax.parse(text))
        return [piece for piece in pieces if isinstance(piece, Request)]

    def __call__(self, source: str, target: str, syntax: Syntax = PLAIN) -> list[SentencePair]:
        """A pair for each sentence where that is sure, and otherwise the whole as one pair."""
        ours, theirs = self.sentences(source, 0, syntax), self.sentences(target, 1, syntax)
        if not (ours and theirs):
            return []
        if len(ours) == len(theirs) and correspond(ours, theirs):
            return list(zip(ours, theirs, strict=True))
        return [(_whole(ours), _whole(theirs))]


def _whole(sentences: list[Request]) -> Request:
    return Request([word for sentence in sentences for word in sentence.words])


def length_of(sentence: Request) -> int:
    return sum([len(word.bare) + 1 for word in sentence.words])


def _code(sentence: Request) -> Counter[str]:
    return Counter(span.text for span in spans_of(sentence.segment) if span.kind == "code")


def correspond(ours: list[Request], theirs: list[Request]) -> bool:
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
