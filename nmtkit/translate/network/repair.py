"""Searches again where a translation has lost a word that matters, or has made one up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from nmtkit.markup.segment import Span, segment_of
from nmtkit.search.steering import Hint, Wish
from nmtkit.translate.backend import Request, Result
from nmtkit.translate.coverage import Gaps, listed
from nmtkit.translate.network.preprocessor import Preprocessor
from nmtkit.translate.review import FOREIGN
from nmtkit.translate.words import Word, word_of

# In log-probability. The least that serves puts a word where the model likes it best.
_GAINS = (3.0, 6.0)
_OFFERED = 3  # counterparts of a word
_SHORT = 5  # letters; such a word is no name or technical term, so a copy will not do
_LETTERS = regex.compile(r"(\p{L}[\p{L}\p{M}]*)")

Hints = Sequence[Hint | Wish]
Attempt = Callable[[Sequence[Request], Sequence[Hints]], list[Result]]


class _Draft(NamedTuple):
    """The best translation of a request so far."""

    request: Request  # with any copies protected
    result: Result
    gaps: Gaps
    copies: tuple[str, ...] = ()


class Repair:
    def __init__(self, preprocessor: Preprocessor) -> None:
        self._preprocessor, config = preprocessor, preprocessor.config
        self._profile = config.profile
        self._coverage = preprocessor.coverage
        # Where names are not copied, the scripts differ, or a rare word may be a plain compound.
        self._may_copy = bool(config.vocabulary.placeholders) and config.profile.names_copied >= 0.5

    def __call__(self, requests: Sequence[Request], attempt: Attempt) -> list[Result]:
        """The requests' translations, with the gaps that are left among their doubts."""
        first = attempt(requests, [()] * len(requests))
        drafts = list(map(self._draft, requests, first))
        for gain in _GAINS if self._profile.source_counterparts else ():
            flawed = [place for place, draft in enumerate(drafts) if draft.gaps.size]
            again = [self._with_copies(drafts[place]) for place in flawed]
            wishes = [self._wishes(drafts[place], gain) for place in flawed]
            results = attempt([draft.request for draft in again], wishes) if flawed else []
            for place, draft, result in zip(flawed, again, results, strict=True):
                new = self._draft(draft.request, result)._replace(copies=draft.copies)
                if new.gaps.size < drafts[place].gaps.size:
                    drafts[place] = new
        return list(map(_with_doubts, drafts, first))

    def _draft(self, request: Request, result: Result) -> _Draft:
        if result.origin == "source" or FOREIGN in result.doubts:
            return _Draft(request, result, Gaps([], [], []))
        return _Draft(request, result, self._coverage.gaps(request.segment, result.segment))

    def _with_copies(self, draft: _Draft) -> _Draft:
        """A word that the model cannot translate is better copied than guessed at."""
        if not (self._may_copy and (dropped := draft.gaps.dropped)):
            return draft
        words = [_protected(word, dropped) for word in draft.request.words]
        request = draft.request._replace(words=words)
        return draft._replace(request=request, copies=(*draft.copies, *dropped))

    def _wishes(self, draft: _Draft, gain: float) -> list[Wish]:
        source, wishes = draft.request.segment, []
        for word in draft.gaps.missing:
            words, each_time = self._profile.source_counterparts[word]
            if uses := self._coverage.count(word, source):
                offered = self._spellings(words[:_OFFERED])
                wishes.append(Wish(offered, gain, uses if each_time else 1))
        for word in draft.gaps.invented:
            whole = [ids for ids in self._spellings([word]) if len(ids) == 1]
            wishes.append(Wish(whole, -gain))
        return wishes

    def _spellings(self, words: Sequence[str]) -> list[tuple[int, ...]]:
        """Their ids, also where they open a sentence or are elided, if that makes one token."""
        vocabulary, encode = self._preprocessor.config.vocabulary, self._preprocessor.subwords.word
        others = (form for word in words for form in (word.capitalize(), f"{word}&apos;"))
        found = [*map(encode, words), *(encode(form) for form in others if form in vocabulary.ids)]
        return [ids for ids in found if max(ids) < vocabulary.outputs]


def _protected(word: Word, copies: list[str]) -> Word:
    parts: list[str | Span] = []
    for part in word.parts:
        for piece in _LETTERS.split(part) if isinstance(part, str) else [part]:
            copied = isinstance(piece, str) and piece.lower() in copies
            parts.append(Span("code", str(piece), guessed=True) if copied else piece)
    masked = word_of(word.space, segment_of(parts), word.goes_on)
    return word._replace(parts=masked.parts, bare=masked.bare)


def _with_doubts(draft: _Draft, first: Result) -> Result:
    """What was said of the source's words stays true, though copies hid them from the model."""
    if draft.result is first and not draft.gaps.size:
        return first
    short = [word for word in draft.copies if len(word) <= _SHORT]
    doubts = [
        *(doubt for doubt in first.doubts if doubt.startswith("unknown words")),
        *draft.result.doubts,
        *draft.gaps.doubts(),
        *([f"copied words: {listed(short)}"] if short else []),
    ]
    return draft.result._replace(doubts=tuple(dict.fromkeys(doubts)))
