"""Gives a translation the capitals and the final stop that its source calls for.

Models read words in their usual case and write whole sentences, and a translation memory's match
may differ from the new source in just these things. Every backend and the memory restore them here.
"""

from collections.abc import Collection, Mapping, Sequence

import regex

from nmtkit.markup.segment import (
    PROTECTED_KINDS,
    Segment,
    Span,
    build_segment,
    extract_own_text,
    flatten_segment,
)
from nmtkit.text.patterns import STOPS, UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import LETTERS

_CAPITALISED_NOUNS = ("de", "lb")  # the languages in which a capital may belong to the word
_WITHOUT_FULL_STOP = (*UNSPACED_LANGUAGES, "th", "bo", "dz", "km", "my")  # or with another one
_CASELESS_LETTER = regex.compile(r"(?!\p{Cased})\p{Lo}")
_WORD = regex.compile(r"\w+")
_WRITTEN_STOPS = regex.compile(r"(?r)(?:[.?!…](?: ?[.?!…])*)?\Z")
_MARK = regex.compile(r"\.+|\S")
# A final stop that an exact match may differ in, with the white space around it.
MATCH_STOP = regex.compile(
    r"""(?rx)
    \s* (?: \.\.\. | :: | [.:;…。：；।۔] )?   # A question or an exclamation is another sentence.
    \s* \Z
    """
)


def has_only_capitals(text: str) -> bool:
    """Return whether a text has capitals, and no small letter nor one of a script without case."""
    return text.isupper() and not _CASELESS_LETTER.search(text)


def is_all_capitals(segment: Segment) -> bool:
    """Return whether a segment is written in capitals, and is more than an abbreviation or two."""
    text = extract_own_text(segment)
    if not has_only_capitals(text):
        return False
    words = LETTERS.findall(text)
    return len(words) > 2 or max(map(len, words), default=0) > 5


def recase_first_word(
    word: str, capital: bool, language: str = "", names: Collection[str] = ()
) -> str:
    """Give the word that opens a translation a capital or a small first letter.

    A word whose case is its own stays as it is: one of the `names`, one with a further capital
    such as macOS, the English I, and a possible noun in a `language` such as German.
    """
    if word in names or any(map(str.isupper, word[1:])):
        return word
    if capital:
        return word[0].title() + word[1:]
    is_pronoun = (word, language) == ("I", "en")
    keeps_capital = is_pronoun or language in _CAPITALISED_NOUNS or not word.istitle()
    return word if keeps_capital else word.lower()


def recase_opening(
    segment: Segment, capital: bool, language: str = "", names: Collection[str] = ()
) -> Segment:
    """Apply `recase_first_word` to a segment, unless a protected span comes before any word."""
    for place, part in enumerate(segment):
        if isinstance(part, Span):
            if part.kind in PROTECTED_KINDS:
                break
        elif word := _WORD.search(part):
            recased = recase_first_word(word[0], capital, language, names)
            text = part[: word.start()] + recased + part[word.end() :]
            return (*segment[:place], text, *segment[place + 1 :])
    return segment


def choose_final_marks(source_stop: str, marks: Sequence[str]) -> list[str]:
    """Return the marks that should end a translation, given the `marks` that a model wrote.

    A label gains no full stop, and a question, an exclamation or an ellipsis keeps its own mark.
    """
    if not source_stop:
        return [mark for mark in marks if mark not in (".", "。")]
    if source_stop[0] in "?!…" and ("." in marks or len(marks) > 1):
        return [source_stop]
    return list(marks)


def restore_case_and_stop(source: Segment, target: Segment, language: str) -> Segment:
    """Make a model's whole translation begin, end and use capitals as its source does."""
    if not target:
        return target
    target = restore_final_stop(source, restore_opening_case(source, target, language), language)
    return write_in_capitals(target) if is_all_capitals(source) else target


def restore_opening_case(source: Segment, target: Segment, language: str) -> Segment:
    """Begin a translation with a capital or a small letter, as its source begins."""
    if isinstance(source[0], str) and isinstance(target[0], str) and target[0][0].isalpha():
        first_letter, later_words = source[0][0], LETTERS.findall(flatten_segment(source))[1:]
        if first_letter.isupper() or first_letter.islower():
            return recase_opening(target, first_letter.isupper(), language, later_words)
    return target


def restore_final_stop(source: Segment, target: Segment, language: str) -> Segment:
    """Remove, replace or add the target's final stop, as the source's ending calls for."""
    source_body, source_stop = split_ending(source, _WRITTEN_STOPS)
    last = source_body[-1] if source_body else ""
    if not source_stop and isinstance(last, str) and not last[-1:].isalnum():
        return target  # a bracket or a quote says nothing about the stop
    body, written = split_ending(target, _WRITTEN_STOPS)
    if source_stop.endswith(("?", "!")):
        source_stop = source_stop.lstrip(". ")  # the dot of an abbreviation
    marks = choose_final_marks(source_stop, written_marks := _MARK.findall(written))
    text = flatten_segment(target)
    is_ended = not STOPS.isdisjoint(text[-3:]) or text.endswith(":")
    if source_stop.endswith(".") and not is_ended and language not in _WITHOUT_FULL_STOP:
        marks = ["."]
    return target if marks == written_marks else build_segment([*body, *marks])


def find_ending(segment: Segment, pattern: "regex.Pattern[str]") -> str:
    """Return the text at a segment's end that matches a pattern, or "" if it ends in a span."""
    last = segment[-1] if segment else ""
    return pattern.match(last)[0] if isinstance(last, str) else ""


def split_ending(segment: Segment, pattern: "regex.Pattern[str]") -> tuple[Segment, str]:
    """Split a segment into its body and the text at its end that matches a pattern."""
    if not (ending := find_ending(segment, pattern)):
        return segment, ""
    return build_segment([*segment[:-1], str(segment[-1]).removesuffix(ending)]), ending


def transfer_case_and_stop(
    old: Segment, new: Segment, target: Segment, usual_stops: Mapping[str, str]
) -> Segment:
    """Change the case and the final stop of `old`'s translation, as they have changed in `new`.

    `usual_stops` says how the memory's translations end, for each final stop of a source.
    """
    target = _transfer_case(_list_words(old), _list_words(new), target)
    old_stop, new_stop = find_ending(old, MATCH_STOP), find_ending(new, MATCH_STOP)
    if old_stop == new_stop:
        return target
    body, stop = split_ending(target, MATCH_STOP)
    if old_stop.strip() != new_stop.strip():
        is_ended = flatten_segment(body)[-1:] in STOPS
        stop = "" if is_ended else usual_stops.get(new_stop.strip(), new_stop)
    trailing_space = new_stop[len(new_stop.rstrip()) :]
    return build_segment([*body, stop.rstrip(), trailing_space])


def _transfer_case(old: list[str], new: list[str], target: Segment) -> Segment:
    """Recase the translation of the `old` words, so that it suits the `new` ones."""
    if old == new:
        return target
    if _are_capitals(new) and not _are_capitals(old):
        return write_in_capitals(target)
    target_words = _list_words(target)
    capital = _has_first_capital(target_words)
    if _has_first_capital(old) != _has_first_capital(new):
        capital = _has_first_capital(new)
    # A name that the translation has copied changes its case with the source.
    copies = {word: word for word in new}  # and an unchanged acronym keeps its capitals
    copies |= {before: after for before, after in zip(old, new, strict=False) if before != after}
    was_in_capitals = _are_capitals(old) and _are_capitals(target_words)

    def recase(word: "regex.Match[str]") -> str:
        return copies.get(word[0], word[0].lower() if was_in_capitals else word[0])

    parts = (_WORD.sub(recase, part) if isinstance(part, str) else part for part in target)
    return recase_opening(tuple(parts), capital)


def write_in_capitals(segment: Segment) -> Segment:
    return tuple(part.upper() if isinstance(part, str) else part for part in segment)


def _list_words(segment: Segment) -> list[str]:
    return [word for part in segment if isinstance(part, str) for word in _WORD.findall(part)]


def _are_capitals(words: list[str]) -> bool:
    text = "".join(words)
    return len(text) > 1 and text.isupper()


def _has_first_capital(words: list[str]) -> bool:
    return bool(words) and words[0][0].isupper()
