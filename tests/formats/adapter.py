"""Translates units through a translator of lines."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from nmtkit.formats.document import Translation, Unit
from nmtkit.markup.check import check
from nmtkit.markup.segment import Invalid, Segment, Span, segment_of, spans_of, text_of


def translate_units(
    translate: Callable[[Sequence[str]], list[Any]], units: Sequence[Unit]
) -> list[Translation]:
    runs = [_runs(unit.syntax.parse(unit.source)) for unit in units]
    lines = list({text_of(run): 0 for own in runs for fixed, run in own if not fixed})
    composed = [unicodedata.normalize("NFC", line) for line in lines]
    found = dict(zip(lines, translate(composed), strict=True))
    return [_translation(unit, own, found) for unit, own in zip(units, runs, strict=True)]


def _runs(segment: Segment) -> list[tuple[bool, Segment]]:
    runs = groupby(segment, lambda part: isinstance(part, Span) and part.kind == "boundary")
    return [(fixed, tuple(run)) for fixed, run in runs]


def _translation(unit: Unit, runs: list[tuple[bool, Segment]], found: Any) -> Translation:
    parts: list[str | Span] = []
    doubts: list[str] = []
    for fixed, run in runs:
        if fixed:
            parts += run
            continue
        spans = {span.text: span for span in spans_of(run)}
        pattern = "|".join(map(re.escape, sorted(spans, key=len, reverse=True))) or "(?!)"
        parts += [
            spans.get(text, text) for text in re.split(f"({pattern})", found[text_of(run)][0])
        ]
        doubts += found[text_of(run)][1]
    if segment_of(parts) == unit.syntax.parse(unit.source):
        return Translation(unit.source, tuple(dict.fromkeys(doubts)))
    try:
        text = unit.syntax.write(segment_of(parts))
        check(unit.source, text, unit.syntax)
    except Invalid as reason:
        return Translation("", (str(reason),))
    return Translation(text, tuple(dict.fromkeys(doubts)))
