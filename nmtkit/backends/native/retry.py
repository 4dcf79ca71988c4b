"""Searches again where a translation has lost a word that matters, or has made one up."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import regex

from nmtkit.backends.base import Request, Result
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.markup.segment import Span, build_segment
from nmtkit.quality.coverage import Gaps
from nmtkit.quality.issues import report_words
from nmtkit.quality.review import FOREIGN
from nmtkit.search.biases import MatchBias, WordBias
from nmtkit.segment.words import Word, build_word

_GAIN = 5.5  # in log-probability; with more, a word is put where it does not belong
_OFFERED = 3  # counterparts of a word
_SHORT = 5  # letters; a longer word is seldom part of the grammar
_ARTICLES = 3  # the commonest words; after one, a word is a noun or an adjective
_LETTERS = regex.compile(r"(\p{L}[\p{L}\p{M}]*)")

Hints = Sequence[MatchBias | WordBias]
Attempt = Callable[[Sequence[Request], Sequence[Hints]], list[Result]]


class _Draft(NamedTuple):
    """The best translation of a request so far."""

    request: Request  # with any copies protected
    result: Result
    gaps: Gaps
    doubtful: tuple[str, ...] = ()  # among its copies


class Repair:
    def __init__(self, preprocessor: Preprocessor) -> None:
        self._preprocessor, config = preprocessor, preprocessor.config
        self._profile = config.profile
        self._coverage = preprocessor.coverage
        # Where names are not copied, the scripts differ, or a rare word may be a plain compound.
        self._may_copy = bool(config.vocabulary.placeholders) and config.profile.names_copied >= 0.5

    def __call__(self, requests: Sequence[Request], attempt: Attempt, greedy: bool) -> list[Result]:
        """The requests' translations, with the gaps that are left among their doubts.

        A greedy search is only checked, so that it gives what live translation does.
        """
        first = attempt(requests, [()] * len(requests))
        drafts = list(map(self._draft, requests, first))
        flawed = [place for place, draft in enumerate(drafts) if draft.gaps.size]
        if flawed and self._profile.source_counterparts and not greedy:
            again = [self._with_copies(drafts[place]) for place in flawed]
            results = attempt([draft.request for draft in again], list(map(self._wishes, again)))
            for place, draft, result in zip(flawed, again, results, strict=True):
                new = self._draft(draft.request, result)._replace(doubtful=draft.doubtful)
                if new.gaps.size < draft.gaps.size:
                    drafts[place] = new
        return list(map(_with_doubts, drafts, first))

    def _draft(self, request: Request, result: Result) -> _Draft:
        if result.origin == "source" or FOREIGN in result.issues:
            return _Draft(request, result, Gaps([], [], []))
        return _Draft(request, result, self._coverage.gaps(request.segment, result.segment))

    def _with_copies(self, draft: _Draft) -> _Draft:
        """A word that the model cannot translate is better copied than guessed at."""
        if not (self._may_copy and (dropped := draft.gaps.dropped)):
            return draft
        words = [_protected(word, dropped) for word in draft.request.sentence.words]
        request = draft.request._replace(sentence=draft.request.sentence._replace(words=words))
        doubtful = self._doubtful_copies(draft.request.sentence.words, dropped)
        return draft._replace(request=request, doubtful=tuple(doubtful))

    def _doubtful_copies(self, words: Sequence[Word], copies: list[str]) -> Iterator[str]:
        """A copied noun, name or unit misleads nobody, but a copied `never` may."""
        for before, word in zip([None, *words], words, strict=False):
            text = word.bare.strip(".,;:!?")
            if text.lower() not in copies or len(text) > _SHORT:
                continue
            counted = before and not before.letters
            named = before and word.case != "lower"
            noun = before and self._preprocessor.is_everyday(before.letters, _ARTICLES)
            if not (counted or named or noun or self._coverage.has_kin(text.lower())):
                yield text.lower()

    def _wishes(self, draft: _Draft) -> list[WordBias]:
        source, wishes = draft.request.segment, []
        for word in draft.gaps.missing:
            words, each_time = self._profile.source_counterparts[word]
            if uses := self._coverage.count(word, source):
                # The other counterparts of `not` may be mere companions, as `ne` is.
                offered = self._spellings(words[: 1 if each_time else _OFFERED])
                wishes.append(WordBias(offered, _GAIN, uses if each_time else 1))
        for word in draft.gaps.invented:
            whole = [ids for ids in self._spellings([word]) if len(ids) == 1]
            wishes.append(WordBias(whole, -_GAIN))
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
    masked = build_word(word.space, build_segment(parts), word.goes_on)
    return word._replace(parts=masked.parts, bare=masked.bare)


def _with_doubts(draft: _Draft, first: Result) -> Result:
    """What was said of the source's words stays true, though copies hid them from the model."""
    if draft.result is first and not draft.gaps.size:
        return first
    doubts = [
        *(doubt for doubt in first.issues if doubt.kind == "unknown-words"),
        *draft.result.issues,
        *draft.gaps.doubts(),
        *report_words("copied-words", draft.doubtful),
    ]
    return draft.result._replace(issues=tuple(dict.fromkeys(doubts)))
