"""Cuts speech into sentences: text in one case and without punctuation, as recognisers write it."""

from collections.abc import Callable

from nmtkit.text.speech import Boundaries
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.pieces import Look

_FORGOTTEN = 40  # words after which punctuation and capitals stop ruling speech out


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
        gap = self._last, self.length, chunk.text.lower()
        later = self._boundaries.possible(*gap) and peek(1)
        return bool(later and self._boundaries.ends(*gap, later.text.lower()))

    def hear(self, chunk: Chunk, look: Look) -> None:
        self._spoken = 0 if self._is_written(look) else self._spoken + 1
        if len(look.word) > 1 and look.case in ("lower", "upper"):
            self._case = look.case
        self._last = [self._last[1], chunk.text.lower()]
        self.length += 1

    def _is_written(self, look: Look) -> bool:
        cased = len(look.word) > 1 and look.case not in (self._case or look.case, "none")
        return (
            cased
            or (look.case == "title" and len(look.word) > 1)
            or look.masked.bare.endswith(tuple(".,;?!"))
        )
