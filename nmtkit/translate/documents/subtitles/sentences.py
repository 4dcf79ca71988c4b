"""Gathers the slots that make one sentence, over lines and cues."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sacremoses.corpus import NonbreakingPrefixes

from nmtkit.translate.documents.breaking import width
from nmtkit.translate.documents.subtitles.cues import Cue
from nmtkit.translate.documents.subtitles.slots import SPACES, STOPPED, Slot

LONGEST_PAUSE = 2.0  # seconds between two cues of one sentence
LONGEST_SENTENCE = 400  # columns
LONGEST_UNPUNCTUATED = 120

_ELLIPSIS = re.compile(r"(?:\.\.\.|…)$")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_WORD = re.compile(r"\w+")
_LAST_WORD = re.compile(r"(?<![\w.'’])([\w.]+)\.$")
_INITIALS_OR_TITLE = re.compile(r"(?:[^\W\d]\.)+[^\W\d]|[A-Z][b-df-hj-np-tv-xz]{1,2}")


class Sentences:
    """The sentences of a file, each as a list of its slots."""

    def __init__(
        self, slots: list[Slot], cues: Sequence[Cue], tag: re.Pattern[str], language: str
    ) -> None:
        self._slots = slots
        self._cues = cues
        self._tag = tag
        self._abbreviations = set(NonbreakingPrefixes().words(language)) - {"I"}
        # A word that the file also has in lower case is no name, so its capital opens a sentence.
        words = {word for slot in slots for word in _WORD.findall(slot.plain)}
        self._openers = {word.capitalize() for word in words if word[0].islower()} - {"I"}

    def __iter__(self) -> Iterator[list[Slot]]:
        run: list[Slot] = []
        voice = None
        for slot in self._slots:
            named = _VOICE.findall(slot.before)
            same_voice = not named or named[-1] == voice
            voice = named[-1] if named else voice
            if run and not (same_voice and self._continues(run[-1], slot)):
                yield from self._bounded(run)
                run = []
            run.append(slot)
        if run:
            yield from self._bounded(run)

    def _continues(self, slot: Slot, following: Slot) -> bool:
        if following.cue != slot.cue:
            in_order = self._cues[slot.cue].shown < self._cues[following.cue].shown
            adjacent = following.cue == slot.cue + 1
            if not (adjacent and in_order) or self._pause(slot, following) > LONGEST_PAUSE:
                return False
        between = SPACES.sub("", self._tag.sub("", slot.after + following.before))
        if between not in ("", "...", "…"):
            return False  # a dash, a name, a bracket or a note
        if _ELLIPSIS.search(slot.plain):
            return bool(between) or following.plain[0].islower()
        if not STOPPED.search(slot.plain):
            first = _WORD.match(following.plain)
            return following.cue == slot.cue or not (first and first[0] in self._openers)
        word = _LAST_WORD.search(slot.plain[-30:])
        return bool(
            word and (word[1] in self._abbreviations or _INITIALS_OR_TITLE.fullmatch(word[1]))
        )

    def _pause(self, slot: Slot, following: Slot) -> float:
        return self._cues[following.cue].shown - self._cues[slot.cue].hidden

    def _bounded(self, run: list[Slot]) -> Iterator[list[Slot]]:
        """Captions without punctuation are cut before a capital, or at the longest pause."""
        if STOPPED.search(run[-1].plain) and _width(run) <= LONGEST_SENTENCE:
            yield run
            return
        held = run[:1]
        for slot, following in pairwise(run):
            if slot.cue != following.cue:
                if following.plain[:2].istitle() and following.plain[1:2].islower():
                    yield held
                    held = []
                elif _width(held) + width(following.plain) > LONGEST_UNPUNCTUATED:
                    cut = self._best_cut([*held, following])
                    yield held[:cut]
                    held = held[cut:]
            held.append(following)
        yield held

    def _best_cut(self, run: list[Slot]) -> int:
        """Between cues: after a comma, or else at the longest pause, or else as late as can be."""
        return max(
            (slot.plain[-1] in ",;:，、", round(self._pause(slot, following), 1), cut)
            for cut, (slot, following) in enumerate(pairwise(run), 1)
            if slot.cue != following.cue
        )[-1]


def without_ellipses(sentence: list[Slot]) -> list[tuple[str, str]]:
    """Each slot's source, and apart from it the dots that only say that the sentence goes on."""
    parts = []
    for slot in sentence:
        dots = _ELLIPSIS.search(slot.source) if slot is not sentence[-1] else None
        parts.append((slot.source[: dots.start()].rstrip(), dots[0]) if dots else (slot.source, ""))
    return parts


def _width(run: list[Slot]) -> int:
    return sum(width(slot.plain) for slot in run)
