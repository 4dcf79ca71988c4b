"""The chunks of a line that have come and are not read yet."""

import re
from collections import deque

from nmtkit.text.protected import BLOCK
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.joining import term_length, thing_length
from nmtkit.translate.source.pieces import Look

_LONGEST_JOINED = 1000  # characters
_COLUMN = re.compile(r"[\t\n\r\v\f\u2028\u2029]|\s{3}")


class NotYet(Exception):
    """The chunk that was asked for has not arrived."""


class ChunkQueue:
    def __init__(self, preprocessor: Preprocessor, split: bool) -> None:
        self._preprocessor, self._split = preprocessor, split
        self.chunks: deque[Chunk] = deque()
        self.complete = False  # no more will come

    def peek(self, distance: int) -> Chunk | None:
        """A later chunk, or None where the text ends or another column begins."""
        if distance >= len(self.chunks):
            if self.complete:
                return None
            raise NotYet
        chunk = self.chunks[distance]
        return chunk if chunk.text and not self.is_column(chunk) else None

    def look_ahead(self, distance: int) -> Look | None:
        chunk = self.peek(distance)
        return self._preprocessor.analyser.look(chunk.text) if chunk else None

    def is_column(self, chunk: Chunk) -> bool:
        wide = chunk.space != " " and bool(_COLUMN.search(chunk.space))
        block = (
            chunk.text.startswith("<") and self._preprocessor.protect and BLOCK.match(chunk.text)
        )
        return self._split and bool(wide or block or chunk.text == "|")

    def join_first(self) -> Chunk:
        """Make the first chunk and those that belong with it into one, and give that."""
        chunk, glossary = self.chunks[0], self._preprocessor.glossary
        while len(chunk.text) < _LONGEST_JOINED:
            count = thing_length(chunk, self.peek) if self._preprocessor.protect else 1
            as_typed = count > 1  # white space counts in code, but not in a term
            if count == 1 and glossary:
                count = term_length(chunk, self.peek, glossary)
            if count == 1:
                break
            parts = [self.chunks.popleft() for _ in range(count)]
            text = chunk.text + "".join((p.space if as_typed else " ") + p.text for p in parts[1:])
            self.chunks.appendleft(chunk := Chunk(chunk.space, text, parts[-1].goes_on))
        return chunk
