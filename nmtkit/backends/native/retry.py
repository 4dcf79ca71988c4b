"""Prepares a second search for a sentence whose translation lost a word or made one up.

A word that the model cannot translate is then copied, and logit biases favour the translations of
the other lost words and count against the invented ones.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from nmtkit.backends.base import Request
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.markup.segment import Span, build_segment
from nmtkit.quality.coverage import CoverageGaps, count_free_uses
from nmtkit.search.biases import WordBias
from nmtkit.segment.words import Word, build_word

_GAIN = 5.5  # in log-probability; with more, a word is put where it does not belong
_FAVOURED_TRANSLATIONS = 3  # of one word
_SHORT_WORD = 5  # letters; a longer word is seldom part of the grammar
_ARTICLES = 3  # the commonest words; after one, a word is a noun or an adjective
_LETTERS = regex.compile(r"(\p{L}[\p{L}\p{M}]*)")


class Retry(NamedTuple):
    """What is different about a sentence's second search."""

    request: Request  # with the words that are to be copied as protected spans
    biases: list[WordBias]
    risky_copies: list[str]  # those of the copied words that may change the meaning


def plan_retry(request: Request, gaps: CoverageGaps, preprocessor: Preprocessor) -> Retry | None:
    """Plan a second search that could close these gaps, or return None if nothing would differ."""
    config, sentence = preprocessor.config, request.sentence
    # Where names are not copied, the scripts differ, or a rare word may be a plain compound.
    may_copy = config.vocabulary.placeholders and config.profile.names_copied >= 0.5
    copies = gaps.dropped if may_copy else []
    risky_copies = list(_find_risky_copies(sentence.words, copies, preprocessor))
    if copies:
        words = [_protect_copies(word, copies) for word in sentence.words]
        request = request._replace(sentence=sentence._replace(words=words))
    biases = list(_build_word_biases(request, gaps, preprocessor))
    return Retry(request, biases, risky_copies) if copies or biases else None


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


def _find_risky_copies(
    words: Sequence[Word], copies: list[str], preprocessor: Preprocessor
) -> Iterator[str]:
    """Yield the copied words that may be grammar, such as `never`, and no noun, name or unit."""
    for before, word in zip([None, *words], words if copies else (), strict=False):
        text = word.bare.strip(".,;:!?").lower()
        if text not in copies or len(text) > _SHORT_WORD:
            continue
        is_unit = before and not before.letters
        is_name = before and word.case != "lower"
        is_noun = before and preprocessor.is_everyday(before.letters, _ARTICLES)
        if not (is_unit or is_name or is_noun or preprocessor.coverage.has_related_form(text)):
            yield text


def _build_word_biases(
    request: Request, gaps: CoverageGaps, preprocessor: Preprocessor
) -> Iterator[WordBias]:
    """Yield a bias for the translation of each missing word, and one against each invented word."""
    for word in gaps.missing:
        translations, each_time = preprocessor.config.profile.source_counterparts[word]
        if uses := count_free_uses(word, request.segment):
            # The later translations of `not` may be mere companions, as the French `ne` is.
            favoured = translations[: 1 if each_time else _FAVOURED_TRANSLATIONS]
            yield WordBias(
                _encode_spellings(favoured, preprocessor), _GAIN, uses if each_time else 1
            )
    for word in gaps.invented:
        whole = [ids for ids in _encode_spellings([word], preprocessor) if len(ids) == 1]
        yield WordBias(whole, -_GAIN)


def _encode_spellings(words: Sequence[str], preprocessor: Preprocessor) -> list[tuple[int, ...]]:
    """Return the ids of target words, and of their capitalised and elided forms of one token."""
    vocabulary, encode = preprocessor.config.vocabulary, preprocessor.subwords.encode_word
    forms = (form for word in words for form in (word.capitalize(), f"{word}&apos;"))
    spellings = [*words, *(form for form in forms if form in vocabulary.ids)]
    return [ids for ids in map(encode, spellings) if max(ids) < vocabulary.outputs]
