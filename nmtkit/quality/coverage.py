"""Finds by a model's lexical tables the words that a translation has lost or made up.

Any such gap is worth a second search. But people's translations have them about as often, so only
a sure mistake is an issue: the loss of a negation, a number word or a unit, or a guess at a word
that the model never saw.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from nmtkit.markup.segment import Segment, Span, extract_own_text
from nmtkit.models.profile import LexicalEntry, Profile
from nmtkit.quality.issues import Issue, report_words
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.records import CACHE_SIZE
from nmtkit.text.words import (
    MAY_NEGATE,
    STEM_LENGTH,
    VITAL_WORDS,
    count_occurrences,
    split_content_words,
    split_expanded_words,
)

_COMPOUND = re.compile(r"\b\w+(?:-\w+)+")
SHORT_WORD = 6  # letters; a longer word is seldom a function word or a number
_SHORTEST_PART, _LONGEST_PART = 4, 12  # letters of a commoner form, or of a compound's part


class CoverageGaps(NamedTuple):
    """The words by which a translation fails to cover its source."""

    missing: list[str]  # source words whose usual translation is absent
    invented: list[str]  # target words whose usual source is absent
    dropped: list[str]  # source words that the model hardly saw, and has not copied
    issues: tuple[Issue, ...] = ()

    @property
    def size(self) -> int:
        return len(self.missing) + len(self.invented) + len(self.dropped)


class CoverageCheck:
    """Finds lost and invented words. Without lexical tables, it only follows unknown words."""

    def __init__(self, profile: Profile, language: str, lexicon: Lexicon | None = None) -> None:
        """Take a model's source language. A model without a `lexicon` may know any word."""
        self._profile, self._lexicon, self._is_english = profile, lexicon, language == "en"
        self.counterparts = dict(profile.source_counterparts)
        for word in VITAL_WORDS.intersection(self.counterparts) if self._is_english else ():
            # A mere companion, as `torse nu` is of `no shirt`, must not pass for the word itself.
            entry = self.counterparts[word]
            linked = split_content_words(" ".join(profile.translations.get(word, ())))
            if own := tuple(one for one in entry.words if one in linked):
                self.counterparts[word] = entry._replace(words=own)
        self._is_rare = lru_cache(CACHE_SIZE)(self._is_hardly_seen)

    def find_gaps(self, source: Segment, target: Segment) -> CoverageGaps:
        """List the source words that a translation lacks, and the target words that it made up."""
        profile, source_words = self._profile, _list_words(source)
        rare = list(filter(self._is_rare, source_words))
        target_words = _list_words(target)
        missing = _find_unmatched(source_words, target_words, self.counterparts)
        # Any word may be the translation of a rare one.
        table = {} if rare else profile.target_counterparts
        invented = _find_unmatched(target_words, source_words, table)
        dropped = [word for word in rare if not self._is_covered(word, target_words)]
        gaps = CoverageGaps(missing, invented, dropped)
        return gaps._replace(issues=self._report(gaps, source, source_words, target_words))

    def _report(
        self, gaps: CoverageGaps, segment: Segment, source: list[str], target: list[str]
    ) -> tuple[Issue, ...]:
        """Return the issues among the gaps, and those that only the words of English show."""
        lost, invented = gaps.missing + gaps.dropped, gaps.invented
        units = _list_units(segment) if lost else ()
        lost = [w for w in lost if w in units or self._is_serious(w, w in gaps.missing)]
        if self._is_english:
            lost += self._find_lost_vital_words(source, target)
            table = self._profile.target_counterparts
            invented = [word for word in invented if table[word].words[0] in VITAL_WORDS]
            invented = invented or self._find_invented_negation(source, target)
        return *report_words("missing-words", lost), *report_words("invented-words", invented)

    def _is_serious(self, word: str, has_counterpart: bool) -> bool:
        """Say whether a lost word is an issue. Outside English, any word may be a negation."""
        if self._lexicon and not (has_counterpart or self._lexicon.knows(word)):
            return True
        if self._is_english:
            return word in VITAL_WORDS
        return has_counterpart or (len(word) <= SHORT_WORD and not self.has_related_form(word))

    def _find_lost_vital_words(self, source: list[str], target: list[str]) -> Iterator[str]:
        """Yield the lost vital words that are too variously translated to have a counterpart."""
        for word in filter(VITAL_WORDS.__contains__, dict.fromkeys(source)):
            usual = self._get_usual_translation(word)
            if usual and word not in self._profile.source_counterparts:
                stem = "".join(split_content_words(usual))[:STEM_LENGTH]
                # It may be a word's prefix, as in Polish, or several characters, as in Japanese.
                starts = ("".join(target[n : n + STEM_LENGTH]) for n in range(len(target)))
                if word not in target and not any(one.startswith(stem) for one in starts):
                    yield word

    def _find_invented_negation(self, source: list[str], target: list[str]) -> list[str]:
        """Return the usual word for `not`, if a translation has it and nothing calls for it."""
        table, negation = self._profile.translations, self._get_usual_translation("not")
        if negation not in target or any(map(MAY_NEGATE.match, source)):
            return []
        return [] if any(negation in table.get(word, ())[:3] for word in source) else [negation]

    def _get_usual_translation(self, word: str) -> str:
        """Return a word's commonest translation, or "" if that is no evidence of it.

        One character is more often a particle that stands nearby, as Japanese `は` does for `not`.
        """
        usual = "".join(self._profile.translations.get(word, ())[:1])
        return usual if len(usual) > 1 else ""

    def is_untranslatable(self, word: str) -> bool:
        """Say whether neither a rare word nor any word inside it has a known translation."""
        table = self._profile.translations
        return self._is_rare(word) and not any(part in table for part in _list_parts(word))

    def has_related_form(self, word: str) -> bool:
        """Say whether another form of a word has a translation, as function words seldom do."""
        return len(word) >= _SHORTEST_PART and any(
            other != word and (word.startswith(other) or other.startswith(word))
            for other in self._learned_words_by_prefix.get(word[:_SHORTEST_PART], ())
        )

    @cached_property
    def _learned_words_by_prefix(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self._profile.translations:
            words[word[:_SHORTEST_PART]].append(word)
        return words

    @cached_property
    def _common_words(self) -> frozenset[str]:
        return frozenset(split_content_words(" ".join(self._profile.words)))

    def _is_hardly_seen(self, word: str) -> bool:
        """Say whether the model saw a source word too seldom to have learned its translation."""
        if not (self._lexicon and word.isalpha() and len(word) > 1):
            return False
        table = self._profile.source_counterparts
        if entry := table.get(word):
            return not entry.words
        if word in self._common_words:
            # Even so, the corpus may never have shown what it becomes.
            is_learned = word in self._profile.translations or len(word) < _SHORTEST_PART
            return bool(table) and not is_learned
        return bool(table) or not self._lexicon.knows(word)

    def _is_covered(self, word: str, target_words: list[str]) -> bool:
        """Say whether a rare word is copied, or translated like a shorter word that it holds."""
        if self._is_english and word in VITAL_WORDS:  # `eighteen` is not `eight`
            return word in target_words
        table = self._profile.translations
        wanted = [word, *(found for part in _list_parts(word) for found in table.get(part, ()))]
        return not set(map(_cut_to_stem, wanted)).isdisjoint(map(_cut_to_stem, target_words))


def count_free_uses(word: str, source: Segment) -> int:
    """Count a word's uses outside compounds, in which it may mean anything."""
    texts = (_COMPOUND.sub(" ", part) for part in source if isinstance(part, str))
    return _list_words(tuple(texts)).count(word)


def _list_words(segment: Segment) -> list[str]:
    return split_expanded_words(extract_own_text(segment))


def _list_units(source: Segment) -> set[str]:
    """Return the words that follow a number, as a unit of measure does."""
    pairs = ((a, b) for a, b in pairwise(source) if isinstance(a, Span) and isinstance(b, str))
    return {word for a, b in pairs if a.kind == "number" for word in split_content_words(b)[:1]}


def _list_parts(word: str) -> Iterator[str]:
    """Yield a word, and each beginning and ending of it that could be a word by itself."""
    yield word
    for length in range(_SHORTEST_PART, min(len(word), _LONGEST_PART)):
        yield from (word[:length], word[-length:])


@lru_cache(CACHE_SIZE)
def _cut_to_stem(word: str) -> str:
    """Return a word's first letters without accents, which it shares with its cognates."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))[:STEM_LENGTH]


def _find_unmatched(
    words: list[str], other_side: list[str], table: Mapping[str, LexicalEntry]
) -> list[str]:
    """List the words whose translation, by the table, is too seldom on the other side."""
    stems = {word[:STEM_LENGTH] for word in other_side} if table else set()
    unmatched = []
    for word in filter(table.__contains__, dict.fromkeys(words)):
        translations, each_time = table[word]
        needed = words.count(word) if each_time else 1
        if not translations or (needed == 1 and translations[0][:STEM_LENGTH] in stems):
            continue
        if count_occurrences((word, *translations), other_side) < needed:
            unmatched.append(word)
    return unmatched
