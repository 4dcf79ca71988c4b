"""Puts tags and other marks back, around the words that translate theirs. They always nest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from nmtkit.translate.sentence import Mark
from nmtkit.translate.target.origins import Origin
from nmtkit.translate.target.units import Unit


@dataclass
class _Span:
    """A pair of marks with the spans between them, or one mark without a partner."""

    opening: Mark
    closing: Mark | None = None
    inner: list["_Span"] = field(default_factory=list)


@dataclass
class Gap:
    """What goes between two units: before their white space, and after it."""

    left: str = ""
    right: str = ""
    tight: bool = False  # a mark takes the place of the white space


def with_marks(units: Sequence[Unit], gaps: Sequence[Gap], first: int) -> str:
    """The text of a sentence's last units, which begin with its unit number `first`."""
    parts: list[str] = []
    for place, (space, text, _) in enumerate(units, first):
        gap = gaps[place]
        opening = gap.left.lstrip() + " " * bool(gap.left)
        parts += gap.left + space * (not gap.tight) if place else opening, gap.right, text
    return "".join(parts) + gaps[-1].left + gaps[-1].right


def _spans(marks: Sequence[Mark]) -> list[_Span]:
    flat: list[_Span] = []
    opened: list[int] = []
    for mark in marks:
        names = [flat[i].opening.name for i in opened] if mark.role == "close" else []
        if mark.name in names:
            depth = len(names) - 1 - names[::-1].index(mark.name)
            first = opened[depth]
            flat[first:] = [_Span(flat[first].opening, mark, flat[first + 1 :])]
            del opened[depth:]
        else:
            opened += [len(flat)] * (mark.role == "open")
            flat.append(_Span(mark))
    return flat


class Placer:
    """Places the marks of one sentence in the gaps between the units of its translation."""

    def __init__(self, origins: Sequence[Origin], source_length: int) -> None:
        self._origins, self._length = origins, source_length
        self._gaps = [Gap() for _ in range(len(origins) + 1)]

    def place(self, marks: Sequence[Mark], first: int) -> list[Gap]:
        """Each gap's marks. The units before `first` have been given out, and get none."""
        self._within(_spans(marks), first, len(self._origins))
        return self._gaps

    def _within(self, spans: list[_Span], start: int, end: int) -> None:
        free = set(range(start, end))
        ranges = {n: self._range(span, free, end) for n, span in enumerate(spans) if span.closing}
        inside = {gap for a, b in ranges.values() for gap in range(a + 1, b)}
        gaps, gap = [g for g in range(start, end + 1) if g not in inside], start
        for n, span in enumerate(spans):
            if not span.closing:  # these keep their order: they may pair with other sentences'
                gap = self._gap(span.opening, [g for g in gaps if g >= gap])
                ranges[n] = gap, gap
        for n in sorted(ranges, key=ranges.__getitem__):
            self._write(spans[n], *ranges[n])

    def _range(self, span: _Span, free: set[int], end: int) -> tuple[int, int]:
        """The stretch of free units that best matches the span's own, which then are taken."""
        assert span.closing
        first, last = span.opening.at, span.closing.at
        best, total, start = (-1e9, end, end), 0.0, 0
        for place in sorted(free):
            unit, sureness = self._origins[place]
            distance = max(first - unit, unit + 1 - last, 0)
            if total <= 0 or place - 1 not in free:
                total, start = 0.0, place
            total += -sureness - distance if distance else sureness
            best = max(best, (total, start, place + 1), key=lambda found: found[0])
        _, start, end = best
        free -= set(range(start, end))
        return start, end

    def _gap(self, mark: Mark, gaps: list[int]) -> int:
        """The gap that best parts the words from before the mark from those after it."""
        if mark.at == self._length:
            return gaps[-1]
        gaps = [gap for gap in gaps if gap or mark.role != "close"] or gaps  # it closes something
        votes = (sureness if unit < mark.at else -sureness for unit, sureness in self._origins)
        totals = [0.0, *accumulate(votes)]
        return max(gaps, key=totals.__getitem__)

    def _write(self, span: _Span, start: int, end: int) -> None:
        mark, gap = span.opening, self._gaps[start]
        if span.closing:
            gap.right += mark.text
            self._within(span.inner, start, end)
            after = self._gaps[end]
            if after.right:
                after.right += span.closing.text
            else:
                after.left += span.closing.text
        elif gap.right or (mark.space_before and not mark.space_after and mark.at < self._length):
            gap.right += mark.text + " " * mark.space_after * mark.space_before
        else:
            gap.left += " " * mark.space_before + mark.text
            gap.tight = mark.role == "void" and not (mark.space_before or mark.space_after)
