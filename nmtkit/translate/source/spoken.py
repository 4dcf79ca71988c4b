"""Cuts speech into sentences: text in one case and without punctuation, as recognisers write it."""

from collections.abc import Callable

from nmtkit.text.scripts import STOPS
from nmtkit.text.speech import Boundaries
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.pieces import Look
from nmtkit.translate.source.things import clean

_FORGOTTEN = 40  # words after which punctuation and capitals stop ruling speech out
_TAIL = 200  # characters of a line in which its closing stop is looked for


def ends_as_written(line: str, look: Callable[[str], Look]) -> bool:
    """Whether a whole line closes with a stop, which tags or emoji may follow."""
    if not STOPS.isdisjoint(line.rstrip()[-4:]):
        return True
    for word in reversed(line[-_TAIL:].split()):
        if (last := look(word)).masked.stop or (last.masked.bare and not last.ornament):
            return bool(last.masked.stop)
    return False


def _heard(chunk: Chunk) -> str:
    return clean(chunk.text).lower()


class Listener:
    """Follows one line."""

    def __init__(self, boundaries: Boundaries) -> None:
        self._boundaries = boundaries
        self._spoken = _FORGOTTEN  # words since the last sign of written text
        self._case = ""  # of those words
        self._last = ["", ""]
        self.length = 0  # of the sentence, in words

    @property
    def hears_speech(self) -> bool:
        return self._spoken >= _FORGOTTEN

    def ends_before(self, chunk: Chunk, look: Look, peek: Callable[[int], Chunk | None]) -> bool:
        if not self.hears_speech or self.length < 2 or self._is_written(look):
            return False
        gap = self._last, self.length, _heard(chunk)
        later = self._boundaries.possible(*gap) and peek(1)
        return bool(later and self._boundaries.ends(*gap, _heard(later)))

    def hear(self, chunk: Chunk, look: Look) -> None:
        self._spoken = 0 if self._is_written(look) else self._spoken + 1
        if len(look.word) > 1 and look.case in ("lower", "upper"):
            self._case = look.case
        self._last = [self._last[1], _heard(chunk)]
        self.length += 1

    def _is_written(self, look: Look) -> bool:
        cased = len(look.word) > 1 and look.case not in (self._case or look.case, "none")
        return (
            cased
            or (look.case == "title" and len(look.word) > 1)
            or look.masked.bare.endswith(tuple(".,;?!"))
        )
