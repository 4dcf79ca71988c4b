"""Placeable substitution: fits an old translation to a source with other spans, case or stop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import regex

from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, list_spans
from nmtkit.memory.tokens import tokenize_segment, unmark_terms
from nmtkit.segment.case import MATCH_STOP, split_ending, transfer_case_and_stop

_SEPARATORS = regex.compile(r"(?<=\d)[.,'’\s](?=\d)")
_NUMBER = regex.compile(r"[-+−±]?\p{Sc}?\.?\d[\d.,:/'’\s-]*[\p{L}/%]*")  # $5, 3/4/2024, 2.5kg


def fit_exact_match(
    old: Segment, target: Segment, new: Segment, usual_stops: Mapping[str, str]
) -> Segment | None:
    """Turn `target`, which translates `old`, into a translation of `new`, or return None.

    The two sources have the same match key, so they differ only in spans, case and final stop.
    """
    new = unmark_terms(new)
    if _outline_layout(old) != _outline_layout(new):
        return None
    fitted, lost = substitute_spans(target, zip(list_spans(old), list_spans(new), strict=True))
    return None if lost else transfer_case_and_stop(old, new, fitted, usual_stops)


def _outline_layout(source: Segment) -> list[str]:
    """List where a source has tags and line breaks, which its match key leaves out."""
    return [
        token.kind if token.is_tag else "\n" * token.space.count("\n")
        for token in tokenize_segment(split_ending(source, MATCH_STOP)[0])
    ]


def is_number(span: Span) -> bool:
    """Return whether a span is a number, an amount, a date or a time."""
    return bool(_NUMBER.fullmatch(span.text))


def normalise_span(span: Span) -> str:
    """Return the text by which a span is found in a translation, where 1,000.5 may be 1 000,5."""
    return _SEPARATORS.sub(" ", span.text) if is_number(span) else span.text


def copy_separators(old: Span, written: Span, new: Span) -> Span:
    """Write a `new` number with the separators that people chose when they wrote the `old` one."""
    if not (is_number(new) and is_number(old) and normalise_span(old) == normalise_span(written)):
        return new
    chosen = dict(zip(*(_SEPARATORS.findall(span.text) for span in (old, written)), strict=True))
    return new._replace(text=_SEPARATORS.sub(lambda mark: chosen.get(mark[0], mark[0]), new.text))


def substitute_spans(
    target: Segment, changes: Iterable[tuple[Span, Span]]
) -> tuple[Segment, list[Span]]:
    """Replace each old span in a target by its new one. Also list the new ones that have no place.

    A span that has not changed stays as people wrote it, even if they altered or dropped it.
    """
    wanted: defaultdict[str, list[tuple[Span, Span]]] = defaultdict(list)
    for old, new in changes:
        wanted[normalise_span(old)].append((old, new))
    places: defaultdict[str, list[tuple[int, Span]]] = defaultdict(list)
    for place, part in enumerate(target):
        if isinstance(part, Span):
            places[normalise_span(part)].append((place, part))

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
        for (place, written), span in zip(places[text], spans, strict=True):
            parts[place] = copy_separators(pairs[0][0], written, span)
    return tuple(parts), lost
