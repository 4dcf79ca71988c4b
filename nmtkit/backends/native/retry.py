"""Keeps words from being lost: by copying unknown ones, and by biasing a second search.

A word that the model never saw is better copied than guessed at. So is a rarely seen one whose loss
would change the meaning unnoticed, such as `never` or a unit. Other rare words are left to the
model, whose attempt beats a copy by far on an app's strings.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from nmtkit.backends.base import Request
from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.markup.segment import Span, build_segment
from nmtkit.quality.coverage import SHORT_WORD, CoverageGaps, count_free_uses
from nmtkit.search.biases import WordBias
from nmtkit.segment.words import Word, build_word

# In log-probability. With more, a word is put where it does not belong. The higher gain is for a
# word that is translated at each use, such as a negation or a number.
_GAIN, _EACH_TIME_GAIN = 4.5, 5.5
_FAVOURED_TRANSLATIONS = 3  # of one word
_ARTICLES = 3  # the commonest words; after one, a word is a noun or an adjective
_LETTERS = regex.compile(r"(\p{L}[\p{L}\p{M}]*)")


class SearchPlan(NamedTuple):
    """What one search for a sentence's translation is given."""

    request: Request  # with the words that are to be copied as protected spans
    biases: Sequence[WordBias] = ()


def plan_copies(
    request: Request, parts: Sequence[EncodedSentence], preprocessor: Preprocessor
) -> SearchPlan | None:
    """Plan to copy an encoded sentence's unknown words at once, if no known word lies in them.

    The model could not translate those, so a first search without copies would be wasted.
    """
    unknown = (word for part in parts for word in part.unknown if word.islower())
    copies = list(filter(preprocessor.coverage.is_untranslatable, unknown))
    if not (copies and _may_copy(preprocessor)):
        return None
    if any(map(preprocessor.find_source_issues, parts)):
        return None
    return _add_copies(SearchPlan(request), copies)


def plan_retry(
    first: SearchPlan, gaps: CoverageGaps, preprocessor: Preprocessor
) -> SearchPlan | None:
    """Plan a second search that could close a result's gaps, or None if nothing would differ."""
    plan = first
    if copies := _choose_copies(first.request.sentence.words, gaps.dropped, preprocessor):
        plan = _add_copies(plan, copies)
    biases = list(_build_word_biases(plan.request, gaps, preprocessor))
    return plan._replace(biases=biases) if biases or plan.request is not first.request else None


def _choose_copies(
    words: Sequence[Word], dropped: list[str], preprocessor: Preprocessor
) -> list[str]:
    """Choose which of a sentence's dropped words its second search should copy."""
    if not (dropped and _may_copy(preprocessor)):
        return []
    vital = {*_find_function_words(words, dropped, preprocessor), *_find_units(words)}
    copies = [word for word in dropped if word in vital or not preprocessor.knows(word)]
    for word in words:  # a compound is not half copied and half garbled
        parts = _LETTERS.findall(word.bare.lower()) if "-" in word.bare else ()
        if any(part in copies for part in parts):
            copies += [part for part in parts if part in dropped]
    return copies


def _may_copy(preprocessor: Preprocessor) -> bool:
    """Say whether unknown words can be copied. Where names are not, the scripts may differ."""
    config = preprocessor.config
    return bool(config.vocabulary.placeholders) and config.profile.names_copied >= 0.5


def _add_copies(plan: SearchPlan, copies: list[str]) -> SearchPlan:
    """Protect these words in a plan's sentence."""
    sentence = plan.request.sentence
    protected = sentence._replace(words=[_protect_copies(word, copies) for word in sentence.words])
    return plan._replace(request=plan.request._replace(sentence=protected))


def _protect_copies(word: Word, copies: list[str]) -> Word:
    """Turn the parts of a word that are among the `copies` into protected spans."""
    if not any(copy in word.text.lower() for copy in copies):
        return word
    parts: list[str | Span] = []
    for part in word.parts:
        for piece in _LETTERS.split(part) if isinstance(part, str) else [part]:
            is_copied = isinstance(piece, str) and piece.lower() in copies
            parts.append(Span("code", str(piece), guessed=True) if is_copied else piece)
    masked = build_word(word.space, build_segment(parts), word.goes_on)
    return word._replace(parts=masked.parts, bare=masked.bare)


def _find_function_words(
    words: Sequence[Word], among: list[str], preprocessor: Preprocessor
) -> Iterator[str]:
    """Yield those of the rare words that may be grammar, such as `never`, and no noun or name."""
    for before, word in zip([None, *words], words, strict=False):
        text = _strip_punctuation(word)
        if text not in among or len(text) > SHORT_WORD:
            continue
        is_unit = before and not before.letters
        is_name = before and word.case != "lower"
        is_noun = before and preprocessor.is_everyday(before.letters, _ARTICLES)
        if not (is_unit or is_name or is_noun or preprocessor.coverage.has_related_form(text)):
            yield text


def _find_units(words: Sequence[Word]) -> Iterator[str]:
    """Yield the words that follow a number or a placeholder, as a unit of measure does."""
    return (_strip_punctuation(b) for a, b in pairwise(words) if a.bare and not a.letters)


def _strip_punctuation(word: Word) -> str:
    return word.bare.strip(".,;:!?").lower()


def _build_word_biases(
    request: Request, gaps: CoverageGaps, preprocessor: Preprocessor
) -> Iterator[WordBias]:
    """Yield a bias for the translation of each missing word, and one against each invented word."""
    for word in gaps.missing:
        translations, each_time = preprocessor.coverage.counterparts[word]
        if uses := count_free_uses(word, request.segment):
            # The later translations of `not` may be mere companions, as the French `ne` is.
            favoured = translations[: 1 if each_time else _FAVOURED_TRANSLATIONS]
            gain, times = (_EACH_TIME_GAIN, uses) if each_time else (_GAIN, 1)
            yield WordBias(_encode_spellings(favoured, preprocessor), gain, times)
    for word in gaps.invented:
        whole = [ids for ids in _encode_spellings([word], preprocessor) if len(ids) == 1]
        yield WordBias(whole, -_EACH_TIME_GAIN)


def _encode_spellings(words: Sequence[str], preprocessor: Preprocessor) -> list[tuple[int, ...]]:
    """Return the ids of target words, and of their capitalised and elided forms of one token."""
    vocabulary, encode = preprocessor.config.vocabulary, preprocessor.subwords.encode_word
    forms = (form for word in words for form in (word.capitalize(), f"{word}&apos;"))
    spellings = [*words, *(form for form in forms if form in vocabulary.ids)]
    return [ids for ids in map(encode, spellings) if max(ids) < vocabulary.outputs]
