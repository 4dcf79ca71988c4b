"""Checks whether a change of case, of the final stop or of a number may change a match's meaning.

The memory's keys ignore these differences, so `No.` finds `No`, and `IT` finds `It`.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import regex

from nmtkit.errors import quote
from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, flatten_segment, list_spans
from nmtkit.memory.substitution import is_number, normalise_span
from nmtkit.memory.tokens import TmToken, tokenize_segment, unmark_terms
from nmtkit.quality.issues import Issue
from nmtkit.segment.case import MATCH_STOP, find_ending
from nmtkit.text.plurals import load_gettext_rule

_LONGEST_ABBREVIATION, _LONGEST_ACRONYM = 3, 4  # letters
# English words that a capital turns into a month, a country or a language. They matter where any
# word may have a capital: at the start of a sentence, and in a title.
_CAPITONYMS = {"may", "march", "august", "polish", "turkey", "china", "jersey", "guinea", "chile"}
# English words that a full stop turns into the abbreviation of another word.
_ABBREVIATIONS = {"no", "in", "sat", "sun", "wed", "mar", "fig", "art", "apt", "miss", "temp"}
_QUESTION_MARKS = frozenset("?？؟")

# In English, a number after one of these words, or in `Showing 1 of 5`, counts nothing.
_LABEL = regex.compile(
    r"""(?ixr) \b (?: step | page | chapter | section | part | figure | table | version | level
    | line | row | column | phase | option | number | error | port ) \s \Z"""
)
_PREPOSITION = regex.compile(r"\s(?:of|to|out of)\b")
_NEXT_WORD = regex.compile(r"\s(\p{L}+)")
_HALF_DAY = regex.compile(r"(?i)\s?[ap]\.?\s?m\b")
_LOCAL_SEPARATOR = regex.compile(r"(?<=\d)[.,/](?=\d)")
_DATE = regex.compile(r"(\d+)[./-](\d+)[./-](\d+)")
_QUANTITY = regex.compile(r"[-+−]?(\d{1,3}(?:[.,\s]\d{3})+|\d{1,18})([.,]\d+)?")


def find_word_issues(old: Segment, target: Segment, new: Segment) -> list[Issue]:
    """Report a word that its case or a full stop may turn into another, or a changed question.

    `target` translates `old`. Case and full stops are compared only if the words are the same.
    """
    before, after = _list_tokens(old), _list_tokens(new)
    if _is_question(before) != _is_question(after):
        return [Issue("match-question")]
    words = [[token for token in side if token.kind == "word"] for side in (before, after)]
    if not words[0] or [word.key for word in words[0]] != [word.key for word in words[1]]:
        return []
    is_alone = len(words[1]) == 1 and not any(token.kind in PROTECTED_KINDS for token in after)
    pairs = zip(*words, strict=True)
    changed = [(a, b) for a, b in pairs if _list_case(a) != _list_case(b) and a.key != "ok"]
    if acronym := _find_acronym(changed, words):
        is_short = len(acronym) <= _LONGEST_ABBREVIATION  # `TIME` is more often a word
        return [Issue("match-abbreviation" if is_short else "match-spelling", quote(acronym))]
    last, is_only_word = words[1][-1], len(words[1]) == 1
    if _has_full_stop_after_word(old, before) != _has_full_stop_after_word(new, after):
        if last.key in _ABBREVIATIONS and (is_only_word or last.key != "in"):  # `Log in.`
            return [Issue("match-abbreviation", quote(last.text))]
        if is_alone and len(last.text) <= _LONGEST_ABBREVIATION and last.text.lower().islower():
            return [Issue("match-spelling", quote(last.text))]
    name = _find_name(changed, words, after, target, is_alone)
    return [Issue("match-spelling", quote(name))] if name else []


def _list_tokens(source: Segment) -> list[TmToken]:
    return [token for token in tokenize_segment(unmark_terms(source)) if not token.is_tag]


def _is_question(tokens: list[TmToken]) -> bool:
    return any(token.key in _QUESTION_MARKS for token in tokens)


def _list_case(word: TmToken) -> list[bool]:
    return [letter.isupper() for letter in word.text]


def _has_full_stop_after_word(source: Segment, tokens: list[TmToken]) -> bool:
    return find_ending(source, MATCH_STOP).strip() == "." and tokens[-2].kind == "word"


def _find_acronym(changed: list[tuple[TmToken, TmToken]], words: list[list[TmToken]]) -> str:
    """Return a word whose later letters change case, as in `US` or `Mb`, unless the whole does."""
    is_in_capitals = any(all(word.text.isupper() for word in side) for side in words)
    for old, new in changed:
        is_style = is_in_capitals and (len(changed) > 1 or len(new.text) > _LONGEST_ACRONYM)
        if _list_case(old)[1:] != _list_case(new)[1:] and not is_style:
            return new.text
    return ""


def _find_name(
    changed: list[tuple[TmToken, TmToken]],
    words: list[list[TmToken]],
    tokens: list[TmToken],
    target: Segment,
    is_alone: bool,
) -> str:
    """Return a word that its capital may make a name, because no sentence or title explains it."""
    is_title = any(all(w.text[0].isupper() for w in side if len(w.text) > 3) for side in words)
    inner = [b for a, b in pairwise(tokens) if a.kind == "word"]
    translated = [token.text for token in _list_tokens(target) if token.kind == "word"]
    for old, new in changed:
        # People copy a name, and keep its capital inside their sentence.
        is_copied = old.text[0].isupper() and old.text in translated[1:]
        is_inside = not is_title and any(new is token for token in inner)
        if _list_case(old)[1:] != _list_case(new)[1:]:
            if is_alone and old.text.isupper():  # `SWIFT` may not be `Swift`
                return new.text
        elif is_alone or is_copied or is_inside or new.key in _CAPITONYMS:
            return new.text
    return ""


def has_rewritten_number(old: Segment, target: Segment, new: Segment) -> bool:
    """Return whether `new` lacks a number of `old` that people wrote out, reordered or converted.

    A number that only their translation has may be such a conversion, as in `5 miles (8 km)`.
    """
    before, written, after = (
        Counter(map(normalise_span, filter(is_number, list_spans(side))))
        for side in (old, target, new)
    )
    gone = before - after
    return bool(gone) and (bool(written - before) or any(written[n] < before[n] for n in gone))


def find_number_issues(
    old: Segment, target: Segment, swaps: Iterable[tuple[Span, Span]], language: str
) -> list[Issue]:
    """Report each new number that may not fit where `target` has the span that it replaces."""
    issues = []
    for before, after in swaps:
        if before.text == after.text or not (is_number(before) or is_number(after)):
            continue
        source_side, target_side = _split_around(old, before), _split_around(target, before)
        loses_half_day = _HALF_DAY.match(source_side[1]) and not _HALF_DAY.match(target_side[1])
        if loses_half_day or _has_unknown_format(before, after):
            issues.append(Issue("match-number-format", quote(after.text)))
        elif _is_count(*source_side, target_side[1]) and _changes_plural(before, after, language):
            issues.append(Issue("match-number-plural", quote(after.text)))
    return issues


def _split_around(segment: Segment, span: Span) -> tuple[str, str]:
    """Return the text before and after a span's first place in a segment, without any tags."""
    parts = [part for part in segment if isinstance(part, str) or part.kind in PROTECTED_KINDS]
    for place, part in enumerate(parts):
        if isinstance(part, Span) and normalise_span(part) == normalise_span(span):
            return flatten_segment(parts[:place]), flatten_segment(parts[place + 1 :])
    return "", ""


def _has_unknown_format(old: Span, new: Span) -> bool:
    """Return whether people's way of writing `old` does not show how they would write `new`."""
    if not is_number(new):
        return False
    if (date := _DATE.fullmatch(old.text)) and len(set(map(int, date.groups()))) < 3:
        return True  # 3/3/2024 hides the order of day and month
    known = _LOCAL_SEPARATOR.findall(old.text) if is_number(old) else []
    return not set(_LOCAL_SEPARATOR.findall(new.text)) <= set(known)


def _is_count(before: str, after: str, after_in_target: str) -> bool:
    """Return whether words may agree with a number, given the texts around it."""
    if _LABEL.match(before) or (before.strip() and _PREPOSITION.match(after)):
        return False
    word, translation = (
        found[1] if (found := _NEXT_WORD.match(text)) else "" for text in (after, after_in_target)
    )
    is_copied_symbol = word == translation and len(word) <= _LONGEST_ABBREVIATION
    is_unit = is_copied_symbol or (word[1:].isupper() and len(word) <= _LONGEST_ABBREVIATION)
    return bool(word or translation) and not is_unit


def _changes_plural(old: Span, new: Span, language: str) -> bool:
    """Return whether a noun takes different forms after two spans, of which one is a number."""
    rule = load_gettext_rule(language)
    count, choose_form = rule.count, rule.choose_form

    def classify(span: Span) -> int | None:
        if not (found := _QUANTITY.fullmatch(span.text)):
            return choose_form(2) if count <= 2 else None  # a placeholder is worded for many
        whole = int(regex.sub(r"\D", "", found[1]))
        if not found[2]:
            return choose_form(whole)
        return choose_form(0 if whole < 2 else 2) if count <= 2 else -1  # French has 1,5 jour

    return classify(old) != classify(new)
