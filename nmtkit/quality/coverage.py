"""Accounts for the words that matter: none may be lost in a translation, and none made up."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from nmtkit.markup.segment import Segment
from nmtkit.models.profile import LexicalEntry, Profile
from nmtkit.quality.issues import Issue, report_words
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.words import STEM_LENGTH, count_occurrences, expand_negations, split_content_words

_CLITIC = re.compile(r"['’][^\W\d]{1,2}\b")  # 's, 'll
_COMPOUND = re.compile(r"\b\w+(?:-\w+)+")
_SHORTEST_PART, _LONGEST_PART = 4, 12  # letters of a commoner form, or of a compound's part
_SHOWN = 5  # words


class Gaps(NamedTuple):
    missing: list[str]  # words of the source without their counterpart
    invented: list[str]  # words of the translation without theirs
    dropped: list[str]  # words that the model hardly saw, and has not copied

    @property
    def size(self) -> int:
        return sum(map(len, self))

    def doubts(self) -> tuple[Issue, ...]:
        missing = report_words("missing-words", self.missing + self.dropped)
        return (*missing, *report_words("invented-words", self.invented))


class Coverage:
    """Without a profile's counterparts, it only follows the words that the model never saw."""

    def __init__(self, profile: Profile, lexicon: Lexicon | None = None) -> None:
        """A model without a `lexicon` may know any word."""
        self._profile, self._lexicon = profile, lexicon
        self._is_rare = lru_cache(50_000)(self._hardly_seen)
        self._common: set[str] | None = None

    def gaps(self, source: Segment, target: Segment) -> Gaps:
        ours = _words(source)
        rare = list(filter(self._is_rare, ours))
        theirs = _words(target) if rare or self._profile.source_counterparts else []
        missing = _unmatched(ours, theirs, self._profile.source_counterparts)
        # Any word may be the translation of a rare one.
        invented = _unmatched(theirs, ours, {} if rare else self._profile.target_counterparts)
        dropped = [word for word in rare if not self._is_carried(word, theirs)]
        return Gaps(missing, invented, dropped)

    def count(self, word: str, source: Segment) -> int:
        """Its uses by itself. In a compound such as `old-fashioned`, it may mean anything."""
        texts = (_COMPOUND.sub(" ", part) for part in source if isinstance(part, str))
        return _words(tuple(texts)).count(word)

    def has_kin(self, word: str) -> bool:
        """Whether another form of it has a translation, as the words of grammar seldom do."""
        return len(word) >= _SHORTEST_PART and any(
            other != word and (word.startswith(other) or other.startswith(word))
            for other in self._by_opening.get(word[:_SHORTEST_PART], ())
        )

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._profile.translations:
            found[word[:_SHORTEST_PART]].append(word)
        return found

    def _hardly_seen(self, word: str) -> bool:
        if not (self._lexicon and word.isalpha() and len(word) > 1):
            return False
        if self._common is None:
            self._common = set(split_content_words(" ".join(self._profile.words)))
        if entry := self._profile.source_counterparts.get(word):
            return not entry.words
        if word in self._common:
            # Even so, the corpus may never have shown what it becomes.
            is_learned = word in self._profile.translations or len(word) < _SHORTEST_PART
            return bool(self._profile.source_counterparts) and not is_learned
        return bool(self._profile.source_counterparts) or not self._lexicon.knows(word)

    def _is_carried(self, word: str, theirs: list[str]) -> bool:
        """Whether it is copied, or translated as a commoner form or a part of it is."""
        translations = self._profile.translations
        wanted = [word, *(found for part in _parts(word) for found in translations.get(part, ()))]
        return not set(map(_opening, wanted)).isdisjoint(map(_opening, theirs))


def _words(segment: Segment) -> list[str]:
    text = " ".join([part for part in segment if isinstance(part, str)])
    if "'" in text or "’" in text or "annot" in text:
        text = _CLITIC.sub("", expand_negations(text))
    return split_content_words(text)


def _parts(word: str) -> Iterator[str]:
    yield word
    for length in range(_SHORTEST_PART, min(len(word), _LONGEST_PART)):
        yield from (word[:length], word[-length:])


def _opening(word: str) -> str:
    """What a word shares with its cognates."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))[:STEM_LENGTH]


def _unmatched(ours: list[str], theirs: list[str], table: Mapping[str, LexicalEntry]) -> list[str]:
    """Those of our words that must have a counterpart, and are more often there than that is."""
    stems = {word[:STEM_LENGTH] for word in theirs}
    unmatched = []
    for word in filter(table.__contains__, dict.fromkeys(ours)):
        words, each_time = table[word]
        needed = ours.count(word) if each_time else 1
        settled = not words or (needed == 1 and words[0][:STEM_LENGTH] in stems)
        if not settled and count_occurrences((word, *words), theirs) < needed:
            unmatched.append(word)
    return unmatched
