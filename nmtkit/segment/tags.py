"""Puts tags back into a translation, around the words that they belong to. They always nest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import regex

from nmtkit.align.lexical import LexicalTable, SourceLink, link_every_target_word
from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, build_segment, is_tag
from nmtkit.text.patterns import STOPS, UNSPACED
from nmtkit.text.sentence_ends import MASK

_STOP_WEIGHT = 0.05
_TOKEN = regex.compile(rf"(?V1)(\s*)([\w--[{UNSPACED}]]+|\S|$)")


class InlineTag(NamedTuple):
    """A tag or a mark that a model never sees, with its place in the source."""

    content: Segment
    kind: str  # open, close or void
    name: str  # what an opening tag shares with its closing one
    at: int  # how many of the source's tokens stand before it
    space_before: bool = False
    space_after: bool = False


class SpacedToken(NamedTuple):
    """A word, a punctuation mark or a protected span, with the white space before it."""

    space: str
    content: Segment
    key: str  # by which it is aligned: a word in lower case, or `MASK` and a span's number


@dataclass
class _Element:
    """A pair of tags with the elements between them, or one tag without a partner."""

    opening: InlineTag
    closing: InlineTag | None = None
    inner: list["_Element"] = field(default_factory=list)


@dataclass
class _Gap:
    """The tags between two tokens: those left of their white space, and those right of it."""

    left: Segment = ()
    right: Segment = ()
    tight: bool = False  # a tag takes the place of the white space


def place_tags(source: Segment, target: Segment, table: LexicalTable) -> Segment:
    """Put the source's tags into a target that has none."""
    if not any(map(is_tag, source)):
        return target
    (source_tokens, tags), (target_tokens, _) = _split_tags_off(source), _split_tags_off(target)
    leading: list[str | Span] = []
    for tag in tags:
        if tag.at == 0:
            leading += *tag.content, _make_space(tag.space_after)
    source_keys, target_keys = ([t.key for t in side] for side in (source_tokens, target_tokens))
    links = link_every_target_word(source_keys, target_keys, table)
    later = [tag for tag in tags if tag.at]
    return build_segment([*leading, *insert_tags(target_tokens, later, links, len(source_keys))])


def _split_tags_off(segment: Segment) -> tuple[list[SpacedToken], list[InlineTag]]:
    """Cut a segment into its tokens, and the tags that stood between them."""
    tokens: list[SpacedToken] = []
    tags: list[InlineTag] = []
    space = ""
    for part, following in zip(segment, [*segment[1:], " "], strict=False):
        if isinstance(part, str):
            found = _TOKEN.findall(part)
            tokens += [SpacedToken(before, (text,), text.lower()) for before, text in found if text]
            space = part[len(part.rstrip()) :]
        elif part.kind in PROTECTED_KINDS:
            tokens.append(SpacedToken(space, (part,), MASK + part.text))
            space = ""
        else:
            spaced = isinstance(following, str) and following[0].isspace()
            tags.append(InlineTag((part,), part.kind, part.name, len(tokens), bool(space), spaced))
            space = ""
    return tokens, tags


def insert_tags(
    tokens: Sequence[SpacedToken],
    tags: Sequence[InlineTag],
    links: Sequence[SourceLink],
    source_length: int,
    first: int = 0,
) -> Segment:
    """Join a translation's tokens into a segment, with the tags where the word links put them.

    In live translation, the tokens before `first` are already written, and are left out.
    """
    placer = _TagPlacer(links, source_length, [token.key in STOPS for token in tokens])
    placer.place(_nest_tags(tags), first, len(tokens))
    parts: list[str | Span] = []
    for place in range(first, len(tokens)):
        gap, token = placer.gaps[place], tokens[place]
        if place:
            parts += *gap.left, "" if gap.tight else token.space
        elif gap.left:
            parts += *gap.left[1:], " "
        parts += *gap.right, *token.content
    return build_segment([*parts, *placer.gaps[-1].left, *placer.gaps[-1].right])


def _nest_tags(tags: Sequence[InlineTag]) -> list[_Element]:
    """Pair opening with closing tags, and return the outermost elements of the resulting tree."""
    elements: list[_Element] = []
    opened: list[int] = []
    for tag in tags:
        names = [elements[i].opening.name for i in opened] if tag.kind == "close" else []
        if tag.name in names:
            depth = len(names) - 1 - names[::-1].index(tag.name)
            first = opened[depth]
            elements[first:] = [_Element(elements[first].opening, tag, elements[first + 1 :])]
            del opened[depth:]
            continue
        if tag.kind == "open":
            opened.append(len(elements))
        elements.append(_Element(tag))
    return elements


def _make_space(wanted: bool) -> str:
    return " " if wanted else ""


class _TagPlacer:
    """Places the tags of one sentence in the gaps between the tokens of its translation."""

    def __init__(self, links: Sequence[SourceLink], source_length: int, stops: list[bool]) -> None:
        self._links, self._length, self._stops = links, source_length, stops
        self.gaps = [_Gap() for _ in range(len(links) + 1)]

    def place(self, elements: list[_Element], start: int, end: int) -> None:
        """Place these elements among the tokens from `start` up to `end`."""
        free = set(range(start, end))
        pairs = [number for number, element in enumerate(elements) if element.closing]
        ranges = {number: self._claim_range(elements[number], free, end) for number in pairs}
        inside = {gap for a, b in ranges.values() for gap in range(a + 1, b)}
        gaps, gap = [gap for gap in range(start, end + 1) if gap not in inside], start
        for number, element in enumerate(elements):
            # Lone tags keep their order, since they may pair with those of other sentences.
            if not element.closing:
                gap = self._choose_gap(element.opening, [later for later in gaps if later >= gap])
                ranges[number] = gap, gap
        for number in sorted(ranges, key=ranges.__getitem__):
            self._write_element(elements[number], *ranges[number])

    def _claim_range(self, element: _Element, free: set[int], end: int) -> tuple[int, int]:
        """Find the run of target tokens that best translates an element, and take it off `free`."""
        assert element.closing
        first, last = element.opening.at, element.closing.at
        best, total, start = (-1e9, end, end), 0.0, 0
        for place in sorted(free):
            position, weight = self._links[place]
            if self._stops[place]:  # a stop joins the words before it, but attracts no element
                weight = min(weight, _STOP_WEIGHT)
            distance = max(first - position, position + 1 - last, 0)
            if total <= 0 or place - 1 not in free:
                total, start = 0.0, place
            total += -weight - distance if distance else weight
            best = max(best, (total, start, place + 1), key=lambda found: found[0])
        _, start, end = best
        free -= set(range(start, end))
        return start, end

    def _choose_gap(self, tag: InlineTag, gaps: list[int]) -> int:
        """Return the gap that best separates the words before a lone tag from those after it."""
        if tag.at == self._length:
            return gaps[-1]
        if tag.kind == "close":  # it closes something, so it does not come first
            gaps = [gap for gap in gaps if gap] or gaps
        votes = (weight if position < tag.at else -weight for position, weight in self._links)
        totals = [0.0, *accumulate(votes)]
        return max(gaps, key=totals.__getitem__)

    def _write_element(self, element: _Element, start: int, end: int) -> None:
        """Write an element's tags into the gaps `start` and `end`, and place its inner elements."""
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
            gap.right += (*tag.content, _make_space(tag.space_before and tag.space_after))
        else:
            gap.left += (_make_space(tag.space_before), *tag.content)
            gap.tight = tag.kind == "void" and not (tag.space_before or tag.space_after)
