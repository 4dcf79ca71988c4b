"""The checks that a language model's answer must pass, since it may say anything at all."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import langcodes
import regex

from nmtkit.backends.base import Result
from nmtkit.backends.engines.backend import tidy_output
from nmtkit.backends.placeholders import MaskedSegment, has_words
from nmtkit.corpus.checks import weigh_languages
from nmtkit.errors import quote
from nmtkit.markup.patterns import MACHINE_TEXT
from nmtkit.markup.segment import InvalidTranslation, Segment, extract_own_text, list_spans
from nmtkit.quality.issues import Issue
from nmtkit.quality.signals import count_letters
from nmtkit.quality.spans import check_spans
from nmtkit.segment.case import restore_case_and_stop
from nmtkit.text.languages import name_locale, to_base_code, to_locale_code
from nmtkit.text.patterns import CLOSING_MARKS
from nmtkit.text.words import VITAL_WORDS, split_content_words

_LENGTH_RATIOS, _LENGTH_SLACK = (0.35, 2.0), (10, 30)  # shares of the source's letters, and letters
_FENCE = re.compile(r"(?s)\A```\w*\n(.*)\n```\Z")
_QUOTES = {mark: end for mark, end in CLOSING_MARKS.items() if mark not in "([（"} | {"`": "`"}
_SIGN = re.compile(r"[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffd`*_<>{}\\|#@]")
# The end of a remark, as in `Translation: ` or `Sure! `, and what may account for one in a source.
_BREAK = regex.compile(r"\p{L}{4}\s?(?::\s|：)|(?:\p{Ll}{5}\.|\p{L}\s?[!?])\s+\p{Lu}")
_SOURCE_BREAK = re.compile(r"[,.!?;(—–，。；](?!\Z)|[:：]| - ")
_FEWEST_TO_IDENTIFY = 4  # words
_SURE, _RULED_OUT = 0.8, 0.001  # probabilities of a language
_SCRIPTS = {"Jpan": "Hani Hira Kana", "Kore": "Hang Hani", "Hans": "Hani", "Hant": "Hani"}


def read_answer(
    answer: str, source: Segment, masked: MaskedSegment, locales: Sequence[str]
) -> Result:
    """Return an answer as a sentence's result, or raise InvalidTranslation with the reason."""
    if not (text := _unwrap(answer, masked.text)):
        raise InvalidTranslation("it is empty")
    if len(text.splitlines()) > 1:
        raise InvalidTranslation("it has several lines")
    text = tidy_output(text)
    if not _has_likely_length(masked.text, text):
        raise InvalidTranslation("its length does not fit its source")
    if (segment := masked.unmask(text)) is None:
        raise InvalidTranslation(masked.explain_mismatch(text))
    check_spans(list_spans(source), list_spans(segment))
    if not has_words(segment):
        raise InvalidTranslation("it has no words")
    prose = extract_own_text(source), extract_own_text(segment)
    _check_additions(*prose, locales[1])
    _check_language(*prose, locales)
    segment = restore_case_and_stop(source, segment, to_base_code(locales[1]))
    return Result(segment, issues=_find_added_numbers(*prose))


def _unwrap(answer: str, source: str) -> str:
    """Take an answer out of a code block, or out of quotes that its source does not have."""
    text = _FENCE.sub(r"\1", answer.strip()).strip()
    if text[:1] not in _QUOTES or not _QUOTES.keys().isdisjoint(source[:1]):
        return text
    inner, closing, rest = text[1:].partition(_QUOTES[text[0]])
    return inner.strip() if closing and rest in ("", ".", "。") else text


def _has_likely_length(source: str, text: str) -> bool:
    """Compare two lengths. A character of some scripts stands for one letter, or for several."""
    shortest = _LENGTH_RATIOS[0] * len(source) - _LENGTH_SLACK[0]
    longest = _LENGTH_RATIOS[1] * count_letters(source) + _LENGTH_SLACK[1]
    return shortest <= count_letters(text) and len(text) <= longest


def _check_additions(source: str, text: str, locale: str) -> None:
    """Refuse made-up markup or addresses, a foreign script, and the model's own remarks."""
    addresses = (found for found in MACHINE_TEXT.findall(text) if not found.startswith("/"))
    for found in (*addresses, *_SIGN.findall(text), *_compile_foreign_letter(locale).findall(text)):
        if found not in source:
            raise InvalidTranslation(f"it adds {quote(found)}")
    if len(_BREAK.findall(text)) > len(_SOURCE_BREAK.findall(source)):
        raise InvalidTranslation("it has a remark besides the translation")


@cache
def _compile_foreign_letter(locale: str) -> Any:
    """Compile the pattern for a letter that is neither Latin nor of a locale's script."""
    code = to_locale_code(locale)
    script = langcodes.get(code).maximize().script if langcodes.tag_is_valid(code) else None
    names = f"Zyyy Latn {_SCRIPTS.get(script or '', script)}".split()
    try:
        own = "".join(rf"\p{{Script={name}}}" for name in names)
        return regex.compile(rf"(?V1)[\p{{L}}--[{own}]]")
    except regex.error:  # the script is unknown, so none is foreign
        return regex.compile("(?!)")


def _check_language(source: str, text: str, locales: Sequence[str]) -> None:
    """Refuse a text that is surely in another language.

    A copy of the source is left to the quality estimate, which knows the team's names.
    """
    words, copied = split_content_words(text), set(split_content_words(source))
    if len(words) < _FEWEST_TO_IDENTIFY or 2 * sum(word in copied for word in words) >= len(words):
        return
    chances, (origin, wanted) = weigh_languages(text), map(to_base_code, locales)
    language = max(chances, key=chances.__getitem__)
    # A language that the identifier does not know would pass for a related one.
    is_wrong = language in (origin, "en") or chances.get(wanted, 1) < _RULED_OUT
    if language != wanted and chances[language] > _SURE and is_wrong:
        raise InvalidTranslation(f"it is in {name_locale(language)}")


def _find_added_numbers(source: str, text: str) -> tuple[Issue, ...]:
    """Report a number that a source has neither in digits nor in words. A 1 may translate `a`."""
    if not VITAL_WORDS.isdisjoint(split_content_words(source)):
        return ()
    added = (number for number in re.findall(r"\d+", text) if number not in f"1 {source}")
    return tuple(Issue("number", f"it adds {quote(number)}") for number in dict.fromkeys(added))
