"""Puts tags back into a translation, around the words that translate theirs. They always nest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import regex

from nmtkit.align.lexical import Link, word_links
from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, build_segment
from nmtkit.text.patterns import STOPS, UNSPACED

_STOP_WEIGHT = 0.05
_TOKEN = regex.compile(rf"(?V1)(\s*)([\w--[{UNSPACED}]]+|\S|$)")


class InlineTag(NamedTuple):
    """Something that a model never sees, and where it stood."""

    content: Segment
    kind: str  # open, close or void
    name: str  # what an opening tag shares with its closing one
    at: int  # how many of the source's tokens stand before it
    space_before: bool = False
    space_after: bool = False


class SpacedToken(NamedTuple):
    """A word, a piece of punctuation or a protected span."""

    space: str
    content: Segment
    key: str  # in lower case; for what is protected, the same on both sides


@dataclass
class _Element:
    """A pair of tags with the elements between them, or one tag without a partner."""

    opening: InlineTag
    closing: InlineTag | None = None
    inner: list["_Element"] = field(default_factory=list)


@dataclass
class _Gap:
    """What goes between two tokens: before their white space, and after it."""

    left: Segment = ()
    right: Segment = ()
    tight: bool = False  # a tag takes the place of the white space


def place_tags(
    source: Segment, target: Segment, translations: Mapping[str, Sequence[str]]
) -> Segment:
    """The target, which has no tags, with the source's. `translations` links their words."""
    (ours, tags), (theirs, _) = _tokens(source), _tokens(target)
    if not tags:
        return target
    opening = [part for tag in tags if not tag.at for part in (*tag.content, " " * tag.space_after)]
    links = word_links([one.key for one in ours], [one.key for one in theirs], translations)
    later = [tag for tag in tags if tag.at]
    return build_segment([*opening, *with_tags(theirs, later, links, len(ours))])


def _tokens(segment: Segment) -> tuple[list[SpacedToken], list[InlineTag]]:
    tokens: list[SpacedToken] = []
    tags: list[InlineTag] = []
    space = ""
    for part, following in zip(segment, [*segment[1:], " "], strict=False):
        if isinstance(part, str):
            found = _TOKEN.findall(part)
            tokens += [SpacedToken(before, (text,), text.lower()) for before, text in found if text]
            space = part[len(part.rstrip()) :]
        elif part.kind in PROTECTED_KINDS:
            tokens.append(SpacedToken(space, (part,), f"\0{hash(part)}"))
            space = ""
        else:
            spaced = isinstance(following, str) and following[0].isspace()
            tags.append(InlineTag((part,), part.kind, part.name, len(tokens), bool(space), spaced))
            space = ""
    return tokens, tags


def with_tags(
    tokens: Sequence[SpacedToken],
    tags: Sequence[InlineTag],
    links: Sequence[Link],
    source_length: int,
    first: int = 0,
) -> Segment:
    """The tokens from `first` on, with all the tags. The earlier ones have been given out."""
    placer = _Placer(links, source_length, [token.key in STOPS for token in tokens])
    placer.place(_elements(tags), first, len(tokens))
    parts: list[str | Span] = []
    for place in range(first, len(tokens)):
        gap, token = placer.gaps[place], tokens[place]
        if place:
            parts += *gap.left, token.space * (not gap.tight)
        elif gap.left:
            parts += *gap.left[1:], " "
        parts += *gap.right, *token.content
    return build_segment([*parts, *placer.gaps[-1].left, *placer.gaps[-1].right])


def _elements(tags: Sequence[InlineTag]) -> list[_Element]:
    flat: list[_Element] = []
    opened: list[int] = []
    for tag in tags:
        names = [flat[i].opening.name for i in opened] if tag.kind == "close" else []
        if tag.name in names:
            depth = len(names) - 1 - names[::-1].index(tag.name)
            first = opened[depth]
            flat[first:] = [_Element(flat[first].opening, tag, flat[first + 1 :])]
            del opened[depth:]
        else:
            opened += [len(flat)] * (tag.kind == "open")
            flat.append(_Element(tag))
    return flat


class _Placer:
    """Places the tags of one sentence in the gaps between the tokens of its translation."""

    def __init__(self, links: Sequence[Link], source_length: int, stops: Sequence[bool]) -> None:
        self._links, self._length, self._stops = links, source_length, stops
        self.gaps = [_Gap() for _ in range(len(links) + 1)]

    def place(self, elements: list[_Element], start: int, end: int) -> None:
        """Place these elements among the tokens from `start` up to `end`."""
        free = set(range(start, end))
        pairs = [number for number, element in enumerate(elements) if element.closing]
        ranges = {number: self._range(elements[number], free, end) for number in pairs}
        inside = {gap for a, b in ranges.values() for gap in range(a + 1, b)}
        gaps, gap = [gap for gap in range(start, end + 1) if gap not in inside], start
        for number, element in enumerate(elements):
            if not element.closing:  # these keep their order: they may pair with other sentences'
                gap = self._gap(element.opening, [later for later in gaps if later >= gap])
                ranges[number] = gap, gap
        for number in sorted(ranges, key=ranges.__getitem__):
            self._write(elements[number], *ranges[number])

    def _range(self, element: _Element, free: set[int], end: int) -> tuple[int, int]:
        """The stretch of free tokens that best matches the element's own, which then are taken."""
        assert element.closing
        first, last = element.opening.at, element.closing.at
        best, total, start = (-1e9, end, end), 0.0, 0
        for place in sorted(free):
            position, confidence = self._links[place]
            if self._stops[place]:  # it joins the words before it, but draws no element to itself
                confidence = min(confidence, _STOP_WEIGHT)
            distance = max(first - position, position + 1 - last, 0)
            if total <= 0 or place - 1 not in free:
                total, start = 0.0, place
            total += -confidence - distance if distance else confidence
            best = max(best, (total, start, place + 1), key=lambda found: found[0])
        _, start, end = best
        free -= set(range(start, end))
        return start, end

    def _gap(self, tag: InlineTag, gaps: list[int]) -> int:
        """The gap that best parts the words from before the tag from those after it."""
        if tag.at == self._length:
            return gaps[-1]
        gaps = [gap for gap in gaps if gap or tag.kind != "close"] or gaps  # it closes something
        votes = (weight if position < tag.at else -weight for position, weight in self._links)
        totals = [0.0, *accumulate(votes)]
        return max(gaps, key=totals.__getitem__)

    def _write(self, element: _Element, start: int, end: int) -> None:
        tag, gap = element.opening, self.gaps[start]
        if element.closing:
            gap.right += tag.content
            self.place(element.inner, start, end)
            after = self.gaps[end]
            if after.right:
                after.right += element.closing.content
            else:
                after.left += ("", *element.closing.content)
        elif gap.right or (tag.space_before and not tag.space_after and tag.at < self._length):
            gap.right += (*tag.content, " " * (tag.space_before and tag.space_after))
        else:
            gap.left += (" " * tag.space_before, *tag.content)
            gap.tight = tag.kind == "void" and not (tag.space_before or tag.space_after)
