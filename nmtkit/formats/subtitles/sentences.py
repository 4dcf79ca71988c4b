"""Gathers the fragments that make one sentence, over lines and cues."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nmtkit.formats.breaking import joined, width
from nmtkit.formats.subtitles.cues import Cue
from nmtkit.formats.subtitles.ends import CaptionEnds, has_stop
from nmtkit.formats.subtitles.fragments import LABEL, SPACES, Fragment
from nmtkit.formats.subtitles.syntax import LINE_BREAK, CueSyntax

LONGEST_PAUSE = 2.0  # seconds between two cues of one sentence
LONGEST_SENTENCE = 400  # columns
LONGEST_UNPUNCTUATED = 120

_ELLIPSIS = re.compile(r"(?:\.\.\.|…)$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")


class Grouping:
    """Tells which fragments belong together."""

    def __init__(
        self, cues: Sequence[Cue], tag: re.Pattern[str], ends: CaptionEnds, repeated: set[int]
    ) -> None:
        self._cues, self._tag, self._ends = cues, tag, ends
        self._repeated = repeated  # the cues that show a line again

    def sentences(self, fragments: list[Fragment]) -> Iterator[list[Fragment]]:
        run: list[Fragment] = []
        voice = None
        for fragment in fragments:
            named = _VOICE.findall(fragment.before) or LABEL.findall(fragment.before)
            same_voice = not named or named[-1] == voice
            voice = named[-1] if named else voice
            if run and not (same_voice and self._continues(run[-1], fragment)):
                yield from self._bounded(run)
                run = []
            run.append(fragment)
        if run:
            yield from self._bounded(run)

    def _continues(self, fragment: Fragment, following: Fragment) -> bool:
        if following.cue != fragment.cue:
            in_order = self._cues[fragment.cue].shown < self._cues[following.cue].shown
            adjacent = self._repeated.issuperset(range(fragment.cue + 1, following.cue))
            if not (adjacent and in_order) or self._pause(fragment, following) > LONGEST_PAUSE:
                return False
        between = self._tag.sub("", fragment.after + following.before)
        between = SPACES.sub("", LABEL.sub("", between))
        if between not in ("", "...", "…"):
            return False  # a dash, a name, a bracket or a note
        if _ELLIPSIS.search(fragment.plain):
            return bool(between) or following.plain[0].islower()
        if has_stop(fragment.plain):
            return not self._ends.between(fragment.plain, following.plain)
        return following.cue == fragment.cue or not self._ends.opens(following.plain)

    def _pause(self, fragment: Fragment, following: Fragment) -> float:
        return self._cues[following.cue].shown - self._cues[fragment.cue].hidden

    def _bounded(self, run: list[Fragment]) -> Iterator[list[Fragment]]:
        """Captions without punctuation are cut before a capital, or at the longest pause."""
        if has_stop(run[-1].plain) and _width(run) <= LONGEST_SENTENCE:
            yield run
            return
        held = run[:1]
        for fragment, following in pairwise(run):
            if fragment.cue != following.cue:
                if following.plain[:2].istitle() and following.plain[1:2].islower():
                    yield held
                    held = []
                elif _width(held) + width(following.plain) > LONGEST_UNPUNCTUATED:
                    cut = self._best_cut([*held, following])
                    yield held[:cut]
                    held = held[cut:]
            held.append(following)
        yield held

    def _best_cut(self, run: list[Fragment]) -> int:
        """Between cues: after a comma, or else at the longest pause, or else as late as can be."""
        return max(
            (fragment.plain[-1] in ",;:，、", round(self._pause(fragment, following), 1), cut)
            for cut, (fragment, following) in enumerate(pairwise(run), 1)
            if fragment.cue != following.cue
        )[-1]


def source_of(sentence: list[Fragment], syntax: CueSyntax) -> str:
    """The sentence as one line. A tag inside a word, as in karaoke, does not divide the word."""
    parts: list[str] = []
    previous = None
    for fragment, (text, _) in zip(sentence, without_ellipses(sentence), strict=True):
        parted = syntax.tag.sub("", fragment.before) or LINE_BREAK.search(fragment.before)
        if parted or fragment.cue != previous:
            parts.append("")
        parts[-1] += text
        previous = fragment.cue
    return joined(parts)


def without_ellipses(sentence: list[Fragment]) -> list[tuple[str, str]]:
    """Each fragment's source, and apart from it any dots that say that the sentence goes on."""
    parts = []
    for fragment in sentence:
        source = fragment.source
        dots = _ELLIPSIS.search(source) if fragment is not sentence[-1] else None
        parts.append((source[: dots.start()].rstrip(), dots[0]) if dots else (source, ""))
    return parts


def _width(run: list[Fragment]) -> int:
    return sum(width(fragment.plain) for fragment in run)
