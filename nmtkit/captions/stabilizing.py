"""`stabilize`: a speech recogniser's revisable guesses become words that are never taken back."""

from itertools import accumulate
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from nmtkit.text.patterns import UNSPACED, starts_with_unspaced_script

_WORD = regex.compile(rf"(?:[{UNSPACED}][\p{{M}}\p{{P}}]*|[^\s{UNSPACED}]+) ?")
_UNSPOKEN = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_LAST_NUMBER = regex.compile(r"(?r)(.*?)(\d+)(\D*)")
_SHORTEST_NUMERAL = 3  # letters
_SIGHTINGS, _FOLLOWERS = 3, 2  # a word is stable in so many guesses, with so many words after it
_SETTLED = 0.6  # seconds without a change, after which it is stable wherever it stands
_OVERDUE = 0.45  # seconds since the last word; a longer silence would look like a speaker's pause
_CANDIDATES = 12  # places in a guess at which the words that were passed on may end
_SHIFT_COST = 3  # in letters, for a word that is taken as added or removed, and not as replaced


class _PendingWord(NamedTuple):
    """A word of the latest guess that has not been passed on."""

    text: str  # with the white space after it
    sightings: int  # how many guesses in a row have had it
    since: float


class Stabilizer:
    """Passes on an utterance's words as its guesses come to agree on them. Times are in seconds.

    A later guess may change, split or join the words that were passed on. It is aligned with them
    by its letters, and only what follows them is new.
    """

    def __init__(self) -> None:
        self._passed: list[str] = []  # each word's letters
        self._place = 0  # where those words end in the latest guess
        self._pending: list[_PendingWord] = []
        self._last_output = 0.0

    def revise(self, guess: str, now: float) -> str:
        """Take a new guess at the whole utterance, and return the words that are now stable."""
        if not guess.strip():
            return ""
        pending, is_same = [], True
        for place, text in enumerate(self._find_new_words(guess)):
            old = self._pending[place] if place < len(self._pending) else None
            is_same = is_same and old is not None and spell(old.text) == spell(text)
            sightings, since = (old.sightings, old.since) if old and is_same else (0, now)
            pending.append(_PendingWord(text, sightings + 1, since))
        stable = []
        for followers, word in zip(reversed(range(len(pending))), pending, strict=True):
            if not self._is_stable(word, followers, now):
                break
            stable.append(word.text)
            self._last_output = now
        self._passed += map(spell, stable)
        self._place, self._pending = self._place + len(stable), pending[len(stable) :]
        return "".join(stable)

    def finish(self, final: str | None) -> str:
        """Take the final result, or else the latest guess, and return the rest of the line."""
        words = [w.text for w in self._pending] if final is None else self._find_new_words(final)
        rest = "".join(words).rstrip() + "\n" if words or self._passed else ""
        self._passed, self._place, self._pending = [], 0, []
        return rest

    def _is_stable(self, word: _PendingWord, followers: int, now: float) -> bool:
        if word.sightings >= _SIGHTINGS and followers >= _FOLLOWERS:
            return True
        is_overdue = followers > 0 and bool(self._passed) and now - self._last_output >= _OVERDUE
        return word.sightings > 1 and (is_overdue or now - word.since >= _SETTLED)

    def _find_new_words(self, guess: str) -> list[str]:
        """Return the words of a guess that follow those which were passed on."""
        words = split_guess(guess)
        if not self._passed:
            return words
        spellings = list(map(spell, words))
        letters, ends = "".join(spellings), [0, *accumulate(map(len, spellings))]
        passed, pending = "".join(self._passed), spell("".join(w.text for w in self._pending))

        def measure_cost(place: int) -> tuple[int, int]:
            """Count the edits on both sides of a place, if the passed words are to end there."""
            before, after = letters[: ends[place]], letters[ends[place] :][: len(pending)]
            shift = abs(place - self._place)
            edits = Levenshtein.distance(passed, before, score_hint=32)
            edits += 0 if before.endswith(self._passed[-1]) else _SHIFT_COST * shift
            edits = min(edits, _count_edits_beside_number(passed, before))
            return edits + Levenshtein.distance(pending, after), shift

        nearest = sorted(range(len(ends)), key=lambda place: abs(ends[place] - len(passed)))
        place = min(nearest[:_CANDIDATES], key=measure_cost)
        # A guess that has shrunk says nothing of where the words will be when they come back.
        self._place = place if place < len(words) else max(place, self._place)
        return words[place:]


def _count_edits_beside_number(passed: str, guess: str) -> int:
    """Count the edits if a guess's last number stands for words that were passed on spelled out."""
    found = _LAST_NUMBER.fullmatch(guess)
    head, number, tail = found.groups() if found else ("", "", "")
    if number in passed or len(passed) - len(head) - len(tail) < _SHORTEST_NUMERAL:
        return len(passed) + len(guess) + _SHIFT_COST * _CANDIDATES
    sides = (passed[: len(head)], head), (passed[len(passed) - len(tail) :], tail)
    return 1 + sum(Levenshtein.distance(*side, score_hint=32) for side in sides)


def split_guess(guess: str) -> list[str]:
    """Split a guess into words with the space after each. In some scripts a character is a word."""
    text = " ".join(guess.split())
    return list(_WORD.findall(text if starts_with_unspaced_script(text[-1:]) else f"{text} "))


def spell(text: str) -> str:
    """Return a text's letters and digits, without the case and punctuation that a final adds."""
    return str(_UNSPOKEN.sub("", text).casefold())
