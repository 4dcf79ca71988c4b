"""Rolling captions, in which a cue begins by showing the last lines of the one before."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from nmtkit.formats.breaking import joined
from nmtkit.formats.subtitles.cues import Cue
from nmtkit.formats.subtitles.fragments import Fragment
from nmtkit.formats.subtitles.sentences import LONGEST_PAUSE
from nmtkit.formats.subtitles.syntax import LINE_BREAK, CueSyntax

_MOST_LINES = 4  # that a screen keeps


class Repeat(NamedTuple):
    """A line that is shown again, and that line in the cue before."""

    line: list[Fragment]
    earlier: list[Fragment]


def repeats_of(fragments: list[Fragment], cues: Sequence[Cue]) -> Iterator[Repeat]:
    screens = [(cues[cue], _lines(list(own))) for cue, own in groupby(fragments, lambda f: f.cue)]
    for (first, before), (second, after) in pairwise(screens):
        if second.shown - first.hidden > LONGEST_PAUSE:
            continue
        for count in range(min(len(before), len(after), _MOST_LINES), 0, -1):
            if list(map(_letters, before[-count:])) == list(map(_letters, after[:count])):
                yield from map(Repeat, after[:count], before[-count:])
                break


def copy_translation(repeat: Repeat, syntax: CueSyntax) -> None:
    """Show the earlier line's translation again. Karaoke's tags may cut the two lines apart."""
    line, earlier = repeat
    if all(fragment.target is None for fragment in earlier):
        return
    texts = [fragment.shown for fragment in earlier]
    if [fragment.source for fragment in line] != [fragment.source for fragment in earlier]:
        whole = joined([syntax.tag.sub("", text) for text in texts if text])
        texts = [whole] + [""] * (len(line) - 1)
    for fragment, text in zip(line, texts, strict=True):
        fragment.target = text
    line[0].target = line[0].target or "…"  # a blank line would end the cue


def _lines(fragments: list[Fragment]) -> list[list[Fragment]]:
    lines: list[list[Fragment]] = []
    for fragment in fragments:
        if not lines or LINE_BREAK.search(fragment.before):
            lines.append([])
        lines[-1].append(fragment)
    return lines


def _letters(line: list[Fragment]) -> str:
    return "".join(fragment.plain for fragment in line).replace(" ", "")
