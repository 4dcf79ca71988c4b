"""Divides a cue's text into the stretches that are translated and what stays between them.

In `- <i>Go home. Take the\\n<b>red</b> bus.</i>` the fragments are `Go home.`, `Take the` and
`<b>red</b> bus.`. The dash, the italics and the line break stay in place, while the bold tags
travel with their word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from nmtkit.formats.subtitles.ends import CaptionEnds, has_stop
from nmtkit.formats.subtitles.syntax import ENTITY, tag_span

# Non-characters that mask a travelling tag: its first character, and all the others.
_OPENS, _CLOSES, _INSIDE = "\ufdd1", "\ufdd2", "\ufdd3"
_MASKS = dict.fromkeys(map(ord, _OPENS + _CLOSES + _INSIDE))

_SPACE = r"[\s\p{Cf}]|&(?:nbsp|lrm|rlm);"
SPACES = regex.compile(_SPACE)
_LEAD = regex.compile(rf"(?:{_SPACE}|[♪♫#…]|[-‐–—](?!\d)|\.\.\.|>>|&gt;&gt;)*+")
_NAME = regex.compile(r"\p{Lu}[\p{Lu}\d .'’-]{1,30}:(?: +|$)")  # MARY:, in text with small letters
LABEL = regex.compile(
    r"""(?: \[ [^\[\]]{1,30} \] : | \( [^()]{1,30} \) :  # [Mary]:
          | \[ \p{Lu}+_\d+ \]                            # [SPEAKER_00]
          | (?: \p{Lu}+_ | Speaker\ ) \d+ : )            # SPEAKER_00:
        \ *""",
    regex.VERBOSE,
)
_TRAIL = regex.compile(rf"(?r)(?:{_SPACE}|[♪♫]|(?<= )#)*+")
_ASIDE = regex.compile(r"\[[^\[\]]*\]|\([^()]*\)|（[^（）]*）")
_GAP = regex.compile(
    rf"[{_OPENS}{_CLOSES}]|\s++(?!»)|(?<=[。！？][\p{{Pe}}\p{{Pf}}]*)(?=[\p{{L}}\p{{Ps}}])"
)
_CONTEXT = 200  # characters that are looked at on each side of a gap


@dataclass(slots=True)
class Fragment:
    cue: int
    before: str  # all that stays between the cue's previous fragment and this one
    source: str
    plain: str  # the source without its tags
    after: str = ""  # all that stays after it, if it is the cue's last
    target: str | None = None

    @property
    def shown(self) -> str:
        return self.source if self.target is None else self.target


def fragments_of(text: str, cue: int, tag: re.Pattern[str], ends: CaptionEnds) -> list[Fragment]:
    """The fragments of the cue with this text and index."""
    marked = _MarkedText(text, tag, ends)
    fragments, position = [], 0
    for start, end in marked.stretches():
        plain = marked.plain(start, end)
        if any(map(str.isalnum, ENTITY.sub("", plain))):
            fragments.append(Fragment(cue, text[position:start], text[start:end], plain))
            position = end
    if fragments:
        fragments[-1].after = text[position:]
    return fragments


class _MarkedText:
    """A cue's text. A pair of tags travels if no line break or lone tag stands inside it."""

    def __init__(self, text: str, tag: re.Pattern[str], ends: CaptionEnds) -> None:
        self._ends = ends
        self._fixed: list[tuple[int, int]] = []
        self._pairs: dict[tuple[int, int], tuple[int, int]] = {}  # with the tags, and without
        self._mixed_case = any(map(str.islower, tag.sub("", text)))
        masked = list(text)
        opened: list[re.Match[str]] = []
        for found in re.finditer(rf"{tag.pattern}|[\r\n\u2028\u2029]+|\Z", text, tag.flags):
            span = tag_span(found[0])
            if span.kind == "open":
                opened.append(found)
            elif opened and span.name == tag_span(opened[-1][0]).name:
                first = opened.pop()
                self._pairs[first.start(), found.end()] = first.end(), found.start()
                for one, mark in ((first, _OPENS), (found, _CLOSES)):
                    masked[one.start() : one.end()] = mark.ljust(len(one[0]), _INSIDE)
            else:
                self._fixed += [one.span() for one in (*opened, found)]
                opened.clear()
        self._masked = "".join(masked)

    def plain(self, start: int, end: int) -> str:
        return self._masked[start:end].translate(_MASKS)

    def stretches(self) -> Iterator[tuple[int, int]]:
        """The start and end of each stretch of words."""
        start = 0
        for end, following in self._fixed:
            for sentence in self._sentences(*self._trimmed(start, end)):
                yield self._trimmed(*sentence)
            start = following

    def _trimmed(self, start: int, end: int) -> tuple[int, int]:
        """Without dashes, notes, a speaker's name, and brackets or tags round the whole."""
        text = self._masked
        while True:
            start = _LEAD.match(text, start, end).end()
            end = _TRAIL.match(text, start, end).start()
            if (start, end) in self._pairs:
                start, end = self._pairs[start, end]
            elif label := LABEL.match(text, start, end):
                start = label.end()
            elif _ASIDE.fullmatch(text, start, end):
                start, end = start + 1, end - 1
            elif self._mixed_case and (name := _NAME.match(text, start, end)):
                start = name.end()
            else:
                return start, end

    def _sentences(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        depth = 0
        for gap in _GAP.finditer(self._masked, start, end):
            if gap[0] in (_OPENS, _CLOSES):
                depth += 1 if gap[0] == _OPENS else -1
            elif not depth:
                left = self.plain(max(start, gap.start() - _CONTEXT), gap.start())
                right = self.plain(gap.end(), min(end, gap.end() + _CONTEXT))
                if self._divides(left, right):
                    yield start, gap.start()
                    start = gap.end()
        yield start, end

    def _divides(self, left: str, right: str) -> bool:
        """Whether a sentence, a turn or a sound in brackets ends between two parts of a line."""
        if _ASIDE.fullmatch(left) or (right.startswith("[") and _ASIDE.fullmatch(right)):
            return True
        if right.startswith(("- ", "– ", "— ")) or _ASIDE.fullmatch(right):
            return has_stop(left)
        return self._ends.between(left, right)
