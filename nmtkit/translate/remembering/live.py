"""The part of the memory that costs a live translation no lag."""

from nmtkit.errors import quote
from nmtkit.markup.segment import text_of
from nmtkit.translate.backend import Request, Result, Stream
from nmtkit.translate.remembering.memories import Memories
from nmtkit.translate.remembering.stage import remembered, unbroken
from nmtkit.translate.words import Word

_MOST_WORDS = 200  # of a sentence that is looked up; a longer one is not kept


class RememberingStream(Stream):
    """At its end, a sentence is finished as people did, if what has been written allows that."""

    def __init__(self, stream: Stream, memories: Memories) -> None:
        self._stream, self._memories = stream, memories
        self._words: list[Word] = []
        self._written = ""
        memories.current()  # so that no word waits for an index to open

    def feed(self, request: Request, ahead: int) -> Result:
        result = self._stream.feed(request, ahead)
        if len(self._words) <= _MOST_WORDS:
            self._words += request.words
            self._written += "" if request.complete else text_of(result.segment)
        if not request.complete:
            return result
        sentence, written = Request(self._words), self._written
        self._words, self._written = [], ""
        memory = result.origin != "source" and self._memories.current()
        found = memory and memory.exact(sentence.segment)
        if not found or len(sentence.words) > _MOST_WORDS:
            return result
        if (text := unbroken(text_of(found.fitted))).startswith(written):
            return remembered(sentence, found)._replace(segment=(text.removeprefix(written),))
        return result._replace(doubts=(*result.doubts, f"the memory has {quote(text, 200)}"))
