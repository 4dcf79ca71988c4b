"""Reads the output of speech recognisers, each in its own format, as stable words."""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import regex
from rapidfuzz.distance import Levenshtein

from nmtkit.captions.stabilizing import Stabilizer, spell, split_guess
from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.io.reader import MAX_LINE, Reader
from nmtkit.text.patterns import UNSPACED

# whisper_streaming writes three times before the text, and its server two.
_TIMED_LINES = [regex.compile(rf"[0-9]+(?:\.[0-9]+)?(?: [0-9]+){{{n}}}(?: (.*))?") for n in (2, 1)]
_VOSK_FIELD = regex.compile(r'[\s{]*"(?:partial|text)"\s*:')
_ATTACHED = regex.compile(rf"[.,;:!?)…%'’{UNSPACED}，。！？、]")
_ENDS_IN_PUNCTUATION = regex.compile(r"[^\d\s][.,;:!?…]\Z")
_RESTART_SHARE = 0.6  # of the last guess's letters; a shorter guess is not a revision of it
_MIN_RESTARTED = 3  # words; a shorter guess is often revised as a whole


class Recogniser(Protocol):
    """A reader for one format."""

    def read_line(self, line: str, now: float) -> str:
        """Take a line that has come at a time in seconds, and return the text to pass on."""

    def finish(self) -> str:
        """Return what is left at the end of the input."""


class VoskReader:
    """Reads `{"partial": …}` for each guess and `{"text": …}` for a final, on any lines."""

    def __init__(self) -> None:
        self._stabilizer = Stabilizer()
        self._unfinished = ""

    def read_line(self, line: str, now: float) -> str:
        text, self._unfinished = f"{self._unfinished}{line}\n".lstrip(), ""
        if not text:
            return ""
        try:
            result = json.loads(text)
        except (ValueError, RecursionError) as error:
            is_cut_short = isinstance(error, json.JSONDecodeError) and error.pos == len(text)
            if not is_cut_short or len(text) > MAX_LINE:
                raise LineError(
                    f"{quote(line)} is not JSON; keep the recogniser's log apart"
                ) from None
            self._unfinished = text
            return ""
        match result:
            case {
                "is_final": _
            }:  # its text is a whole guess in some recognisers, and new in others
                raise LineError("this JSON is not Vosk's; pass on its text as a guess on each line")
            case {"partial": str(guess)}:
                return self._stabilizer.revise(_drop_unknown(guess), now)
            case {"text": str(final)} | {"alternatives": [{"text": str(final)}, *_]}:
                return self._stabilizer.finish(_drop_unknown(final))
        raise LineError('this is not Vosk\'s JSON, which has a string as "partial" or as "text"')

    def finish(self) -> str:
        return self._stabilizer.finish(None)


def _drop_unknown(text: str) -> str:
    """Remove Vosk's mark for a sound that is no word, and what could not be written as UTF-8."""
    return text.replace("[unk]", "").encode(errors="ignore").decode()


class WhisperReader:
    """Reads whisper_streaming's times and text. That text is never revised, and has no finals."""

    def __init__(self) -> None:
        self._last = ""  # the last character that was passed on
        self._patterns = _TIMED_LINES
        self._marks_spaces = False  # most back ends begin each new word with a space

    def read_line(self, line: str, now: float) -> str:
        if not (found := _match_timed_line(line, self._patterns)):
            if line.strip():
                raise LineError(f"{quote(line)} lacks whisper_streaming's times; see --format")
            return ""
        self._patterns = [found.re]  # or a number that opens a text could be taken for a time
        if not (text := " ".join((found[1] or "").split())):
            return ""
        has_space = found[1].startswith(" ")
        self._marks_spaces |= has_space
        is_attached = not has_space and (self._marks_spaces or _ATTACHED.match(text))
        space = "" if is_attached or self._last in ("", " ") else " "
        # The next line may go on with the last word, unless punctuation has ended it.
        text += " " if _ENDS_IN_PUNCTUATION.search(text) else ""
        self._last = text[-1]
        return space + text

    def finish(self) -> str:
        return "\n" if self._last else ""


def _match_timed_line(line: str, patterns: list[Any]) -> Any:
    return next(filter(None, (pattern.fullmatch(line.lstrip()) for pattern in patterns)), None)


class PlainReader:
    """Reads a guess on each line. A blank line, or a guess that begins anew, ends an utterance."""

    def __init__(self) -> None:
        self._stabilizer = Stabilizer()
        self._guess = ""

    def read_line(self, line: str, now: float) -> str:
        if not line.strip():
            return self.finish()
        if _VOSK_FIELD.match(line):
            raise LineError(
                "this is Vosk's JSON, but the first line was not; keep other output apart"
            )
        ending = self.finish() if self._begins_anew(line) else ""
        self._guess = line
        return ending + self._stabilizer.revise(line, now)

    def finish(self) -> str:
        self._guess = ""
        return self._stabilizer.finish(None)

    def _begins_anew(self, line: str) -> bool:
        """Return whether a line is the next utterance's first guess, and no revision."""
        old, new = spell(self._guess), spell(line)
        is_short = len(new) < _RESTART_SHARE * len(old)
        if len(split_guess(self._guess)) < _MIN_RESTARTED:
            return is_short and not old.startswith(new)
        if old.startswith(new):  # a guess may take its last words back
            return is_short and len(split_guess(line)) == 1
        shared = min(len(old), len(new))
        likeness = Levenshtein.normalized_similarity(old[:shared], new[:shared], score_hint=0.9)
        return likeness < 0.35 or (
            is_short and (likeness < 0.8 or len(split_guess(line)) < _MIN_RESTARTED)
        )


FORMATS: dict[str, Callable[[], Recogniser]] = {
    "vosk": VoskReader,
    "whisper": WhisperReader,
    "plain": PlainReader,
}


def identify_recogniser(line: str) -> str:
    """Return the format that a recogniser's first line shows."""
    if line.lstrip().startswith("{"):
        return "vosk"
    timed = _match_timed_line(line, _TIMED_LINES)
    return "whisper" if timed and timed[1] else "plain"


def stabilize_lines(reader: Reader, kind: str | None) -> Iterator[str]:
    """Yield the text to pass on after each line. A fault still yields the words that were held."""
    recogniser = FORMATS[kind]() if kind else None

    def read_line(line: str) -> str:
        nonlocal recogniser
        if not (recogniser or line.strip()):
            return ""
        recogniser = recogniser or FORMATS[identify_recogniser(line)]()
        # Some recognisers write each guess over the last, and a newline after the final.
        if "\r" in line and isinstance(recogniser, PlainReader):
            guesses = [*filter(str.strip, line.split("\r")), ""]
            return "".join(recogniser.read_line(guess, time.monotonic()) for guess in guesses)
        return recogniser.read_line(line, time.monotonic())

    try:
        yield from filter(None, reader.parse_lines(read_line))
    except NmtkitError:
        yield recogniser.finish() if recogniser else ""
        raise
    yield recogniser.finish() if recogniser else ""
