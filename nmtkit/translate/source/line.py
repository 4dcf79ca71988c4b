"""Cuts one line into layout and sentences, while its words are still arriving.

A chunk waits in a queue until all that decides its reading has come: the word after a full stop,
the rest of a tag or of a term. Whole lines take the same way, with the queue already full.
"""

import re
from collections import deque

from nmtkit.text.protected import LAYOUT
from nmtkit.text.records import MAX_WORD, check_word
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.builder import Builder
from nmtkit.translate.source.chunks import TAKE_OUT, Chunk
from nmtkit.translate.source.headings import Heading
from nmtkit.translate.source.joining import OPENING, closed_tags, opens_markup
from nmtkit.translate.source.pieces import Look, Style
from nmtkit.translate.source.queue import ChunkQueue, NotYet
from nmtkit.translate.source.spoken import Listener, ends_as_written
from nmtkit.translate.source.things import clean

_MOST_ORNAMENTS = 12  # in a row inside a sentence
_DIALOGUE = re.compile("-[AIOY]")


class SourceLine:
    """`sentences` grows as the line is read, and its last one is open. Callers take from it."""

    def __init__(self, preprocessor: Preprocessor, split: bool, whole: str = "") -> None:
        """`whole` is the line, where its end may be known at its start."""
        self._preprocessor, self._look = preprocessor, preprocessor.analyser.look
        self._split = split
        self._closed_tags = closed_tags(whole)
        can_listen = split and preprocessor.config.profile.boundaries
        listens = can_listen and not ends_as_written(whole, self._look)
        self._listener = Listener(preprocessor.boundaries) if listens else None
        self._queue = ChunkQueue(preprocessor, split)
        self._chunks = self._queue.chunks
        self._outside: list[str] = []
        self._quotes = ""
        self.sentences: deque[Sentence] = deque()
        self._begin()

    def add(self, chunks: list[Chunk], complete: bool = False) -> None:
        """With `complete`, nothing is waited for, and the sentence ends after these."""
        self._chunks += chunks
        self._queue.complete = complete
        try:
            self._read_plain_words()
            while self._chunks:
                self._step()
                self._read_plain_words()
        except NotYet:
            return
        if complete and not (self._builder.empty and len(self.sentences) > 1):
            self._close()

    def _begin(self) -> None:
        self._builder = Builder(self._preprocessor.placeholders, self._outside)
        self._heading = Heading(self._preprocessor.analyser.casing)
        self.sentences.append(self._builder.sentence)
        if self._listener:
            self._listener.length = 0

    def _close(self) -> None:
        self._builder.close()
        self._begin()

    def _step(self) -> None:
        """Read the first chunk. After `NotYet` it is run again, so what it does must bear that."""
        chunk = self._chunks[0]
        check_word(chunk.text, TAKE_OUT)
        if self._preprocessor.glossary or OPENING.search(chunk.text):
            chunk = self._queue.join_first()
        markup = "<" in chunk.text and opens_markup(chunk, self._queue.peek, self._closed_tags)
        look = self._look(chunk.text, True) if markup else self._look(chunk.text)
        if cut := look.masked.cut * self._split or self._opens_dialogue(chunk):
            text = clean(chunk.text)
            self._chunks[0] = Chunk("", text[cut:], chunk.goes_on, counted=False)
            self._chunks.appendleft(Chunk(chunk.space, text[:cut], counted=chunk.counted))
            return
        if self._builder.begun and self._split and self._ends_before(chunk, look):
            self._close()
        if not self._builder.begun and _is_layout(chunk, look):
            self._builder.add_layout(chunk.space + chunk.text)
            self._builder.sentence.size += chunk.size
            if self._split:
                self._close()
        elif chunk.text:
            if self._listener and self._listener.ends_before(chunk, look, self._queue.peek):
                self._add_full_stop()
            self._read(chunk, look, markup)
        self._chunks.popleft()

    def _read_plain_words(self) -> None:
        """Inside a sentence, most chunks raise none of the questions of `_step`.

        Most of those are words in lower case, which raise none of `_read` either.
        """
        chunks, builder, heading = self._chunks, self._builder, self._heading
        sentence, listener = builder.sentence, self._listener
        if not (sentence.words and sentence.units and heading.begun):
            return
        words, longest = self._preprocessor.analyser.plain_words, self._preprocessor.longest
        while chunks and len(sentence.ids) + len(sentence.marks) < longest:
            chunk = chunks[0]
            if chunk.space != " " or chunk.goes_on or (listener and listener.hears_speech):
                return
            if word := words[chunk.text]:
                builder.add_word(word)
                sentence.size += 1
                sentence.stop = ""
                if heading.kind:
                    heading.kind, sentence.capitals = heading.kind_with_lower(chunk.text), False
                if listener:
                    listener.hear(chunk, self._look(chunk.text))
            elif len(chunk.text) <= MAX_WORD and (look := self._look(chunk.text)).plain:
                self._read(chunk, look)
            else:
                return
            chunks.popleft()

    def _opens_dialogue(self, chunk: Chunk) -> bool:
        """`-I see` begins with an option only for a model of software strings."""
        prose = self._preprocessor.config.profile.capitalised > 0.8
        return not self._builder.begun and prose and bool(_DIALOGUE.fullmatch(chunk.text))

    def _ends_before(self, chunk: Chunk, look: Look) -> bool:
        """Whether the sentence ends without punctuation."""
        sentence = self._builder.sentence
        if not chunk.text or self._queue.is_column(chunk):
            return True
        if len(chunk.space) > 1 and not sentence.words:  # an option and its description
            return True
        if len(sentence.ids) + len(sentence.marks) >= self._preprocessor.longest:
            return True
        for distance in range(1, _MOST_ORNAMENTS):  # at the end of the text, they are outside it
            if not look.ornament:
                return False
            if (later := self._queue.look_ahead(distance)) is None:
                break
            look = later
        return True

    def _add_full_stop(self) -> None:
        stop = self._builder.sentence.stop = self._preprocessor.config.profile.full_stop
        self._builder.add("", "", self._preprocessor.analyser.pieces(stop, Style())[0])
        self._close()

    def _read(self, chunk: Chunk, look: Look, markup: bool = False) -> None:
        sentence, heading, stop = self._builder.sentence, self._heading, look.masked.stop
        kind = heading.kind_with(look, self._queue.look_ahead)
        ends, following = bool(stop), "A"
        if later := stop and self._queue.peek(1):
            ends = self._preprocessor.ends.between(
                look, self._look(later.text), kind == "upper", sentence.words
            )
            following = "A" if ends else later.text[0]
        fold = bool(kind) and heading.folds(kind, look)
        style = Style(fold, not sentence.units, following, chunk.goes_on, self._quotes, markup)
        pieces, self._quotes = self._preprocessor.analyser.pieces(chunk.text, style)
        if stop == "." and not ends and look.word and pieces[-1].text == ".":
            pieces = pieces[:-1]  # an abbreviation's, which the model would take for an end
        if not heading.begun and look.case != "none":
            sentence.capitalised = look.case != "lower" and not sentence.units
            sentence.capitals = heading.begun = True
        sentence.capitals &= kind == "upper"
        heading.kind = kind
        sentence.size += chunk.size
        self._builder.add(chunk.space, chunk.text, pieces)
        if self._listener:
            self._listener.hear(chunk, look)
        if look.masked.bare:
            sentence.stop = stop if ends else ""
        if ends and self._split and later and stop == "." and pieces[-1].kind in ("word", "name"):
            self._add_full_stop()  # an abbreviation has kept its own
        elif ends and self._split:
            self._close()


def _is_layout(chunk: Chunk, look: Look) -> bool:
    if not look.masked.bare or look.ornament:
        return True
    return not chunk.text.isalpha() and bool(LAYOUT.fullmatch(chunk.text))
