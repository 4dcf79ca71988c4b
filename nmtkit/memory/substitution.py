"""Fits an old translation to a source that differs only in its spans, case or final stop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import regex

from nmtkit.markup.segment import (
    PROTECTED_KINDS,
    Segment,
    Span,
    build_segment,
    flatten_segment,
    list_spans,
)
from nmtkit.memory.tokens import split_stop, tokenize_segment, unmark_terms
from nmtkit.text.patterns import STOPS

_SEPARATORS = regex.compile(r"(?<=\d)[.,'’\s](?=\d)")
_WORD = regex.compile(r"\w+")


def carried(
    old: Segment, target: Segment, new: Segment, stops: Mapping[str, str]
) -> Segment | None:
    """`target` translates `old`, which has the key of `new`. None, if a change cannot be carried.

    `stops` says how translations end, for each final stop of a source.
    """
    new = unmark_terms(new)
    if _outline(old) != _outline(new):
        return None
    changes = zip(list_spans(old), list_spans(new), strict=True)
    fitted, lost = with_spans(target, changes)
    if lost:
        return None
    return _with_stop(_with_case(fitted, old, new), split_stop(old)[1], split_stop(new)[1], stops)


def _outline(source: Segment) -> list[str]:
    """What a key leaves out, and a translation must follow: tags and line breaks."""
    return [
        token.kind if token.is_tag else "\n" * token.space.count("\n")
        for token in tokenize_segment(split_stop(source)[0])
    ]


def spelling(span: Span) -> str:
    """What tells a span in a translation, where 1,000.5 may have become 1 000,5."""
    return _SEPARATORS.sub(" ", span.text) if span.text[:1].isdigit() else span.text


def with_spans(target: Segment, changes: Iterable[tuple[Span, Span]]) -> tuple[Segment, list[Span]]:
    """The target with each old span replaced by its new one, and the new ones that found no place.

    A span that has not changed stays as people wrote it, even if they altered or dropped it.
    """
    wanted: defaultdict[str, list[tuple[Span, Span]]] = defaultdict(list)
    for old, new in changes:
        wanted[spelling(old)].append((old, new))
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, part in enumerate(target):
        if isinstance(part, Span):
            places[spelling(part)].append(place)

    parts, lost = list(target), []
    for text, pairs in wanted.items():
        if all(old.text == new.text for old, new in pairs):
            continue
        spans = [new for _, new in pairs]
        in_order = all(old.ordered or old.kind not in PROTECTED_KINDS for old, _ in pairs)
        if len({span.text for span in spans}) == 1 and places[text]:
            spans = spans[:1] * len(places[text])
        elif not in_order or len(spans) != len(places[text]):  # as from "5 of 5" to "3 of 5"
            lost += spans
            continue
        for place, span in zip(places[text], spans, strict=True):
            parts[place] = span
    return tuple(parts), lost


def _with_case(target: Segment, old: Segment, new: Segment) -> Segment:
    before, after = _words(old), _words(new)
    if before == after:
        return target
    if _in_capitals(after) and not _in_capitals(before):
        return tuple(part.upper() if isinstance(part, str) else part for part in target)
    capital = _starts_with_capital(_words(target))
    if _starts_with_capital(before) != _starts_with_capital(after):
        capital = _starts_with_capital(after)
    # A name that the translation has copied changes its case with the source.
    copies = {ours: theirs for ours, theirs in zip(before, after, strict=False) if ours != theirs}
    shouted = _in_capitals(before) and _in_capitals(_words(target))

    def recased(word: "regex.Match[str]") -> str:
        return copies.get(word[0], word[0].lower() if shouted else word[0])

    parts = [_WORD.sub(recased, part) if isinstance(part, str) else part for part in target]
    return with_first_letter(tuple(parts), capital)


def _words(segment: Segment) -> list[str]:
    return [word for part in segment if isinstance(part, str) for word in _WORD.findall(part)]


def _in_capitals(words: list[str]) -> bool:
    text = "".join(words)
    return len(text) > 1 and text.isupper()


def _starts_with_capital(words: list[str]) -> bool:
    return bool(words) and words[0][0].isupper()


def with_first_letter(segment: Segment, capital: bool) -> Segment:
    """A word with a further capital, such as URL or macOS, stays as it is."""
    for place, part in enumerate(segment):
        if isinstance(part, Span) and part.kind in PROTECTED_KINDS:
            break
        if isinstance(part, str) and (word := _WORD.search(part)):
            if any(map(str.isupper, word[0][1:])):
                break
            letter = word[0][0].title() if capital else word[0][0].lower()
            text = part[: word.start()] + letter + part[word.start() + 1 :]
            return (*segment[:place], text, *segment[place + 1 :])
    return segment


def _with_stop(target: Segment, old: str, new: str, stops: Mapping[str, str]) -> Segment:
    if old == new:
        return target
    body, stop = split_stop(target)
    if old.strip() != new.strip():
        stop = "" if flatten_segment(body)[-1:] in STOPS else stops.get(new.strip(), new)
    return build_segment([*body, stop.rstrip(), new[len(new.rstrip()) :]])
