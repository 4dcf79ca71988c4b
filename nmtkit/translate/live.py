"""One live translation: takes text as it arrives, and gives what is settled.

Raw text to raw text while the source is still arriving.
"""

from collections.abc import Callable

from nmtkit.backends.base import Backend, BackendStream, LagOptions
from nmtkit.backends.loading import Models
from nmtkit.errors import LineError, NmtkitError
from nmtkit.markup.segment import Segment, flatten_segment
from nmtkit.memory.loader import MemoryPaths
from nmtkit.metrics.latency import LatencyInstance, Timeline
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Report, Review
from nmtkit.segment.glossary import GlossaryTerms
from nmtkit.segment.scanner import LONG_WORD_ADVICE
from nmtkit.segment.sentences import LineAssembler, LinePart, Segmenter, Sentence
from nmtkit.segment.words import Chunk, Word, count_words
from nmtkit.text.records import check_word
from nmtkit.translate.translator import TranslateOptions, Translator

_WIDEST = 200  # characters of white space that wait for their word
_REVIEWED = 2000  # characters of a line's end that a review shows
_MOST_DOUBTS = 10

Timing = Callable[[LatencyInstance], None]  # is told each finished line's delays


class _Line:
    """The stages of one line, each with what it still holds back."""

    def __init__(self, frontend: Segmenter, stream: BackendStream, language: str) -> None:
        self._scanner, self._splitter = frontend.scanner, frontend.splitter()
        self._stream, self._assembler = stream, LineAssembler(language)
        self._chunks: list[Chunk] = []
        self._first: Word | None = None  # of the open sentence, until its translation begins
        self._open = False
        self._ahead = 0  # words that have been read, and have not reached the backend
        self.read = 0  # words
        self.heard = ""
        self.doubts: dict[Issue, None] = {}

    def add(self, chunks: list[Chunk], complete: bool, pause: bool = False) -> str:
        """What these chunks add to the translation. With `complete`, the sentence ends."""
        for space, text, _ in chunks:
            self.heard = (self.heard + space + text)[-_REVIEWED:]
            self.read += (size := count_words(text))
            self._ahead += size
        self._chunks += chunks
        words = self._scanner.take(self._chunks, complete, set())
        pieces = self._splitter.pause(words) if pause else self._splitter.feed(words, complete)
        if complete or not (self._chunks or self._splitter.waiting):
            self._ahead = sum(map(_size, pieces))  # a term may count for more words, or fewer
        return "".join([flatten_segment(self._translated(piece)) for piece in pieces])

    def _translated(self, piece: LinePart) -> Segment:
        self._ahead -= _size(piece)
        if not isinstance(piece, Sentence):
            return self._assembler.layout(piece)
        if not self._open:
            self._first = piece.words[0]
        self._open = not piece.complete
        result = self._stream.feed(piece, self._ahead)
        if len(self.doubts) < _MOST_DOUBTS:
            self.doubts |= dict.fromkeys(result.issues)
        if self._first and result.segment:
            first, self._first = self._first, None
            return self._assembler.sentence(first, result.segment, result.origin != "source")
        return result.segment


def _size(piece: LinePart) -> int:
    return sum([word.size for word in piece.words]) if isinstance(piece, Sentence) else piece.size


class LiveSession:
    """Cuts the arriving text into lines and chunks, and keeps the record of each line."""

    def __init__(
        self,
        frontend: Segmenter,
        stream: BackendStream,
        language: str,
        review: Review | None = None,
        report: Timing | None = None,
    ) -> None:
        self._stages, self._cut = (frontend, stream, language), frontend.scanner.chunker.cut
        self._review, self._report = review, report
        self.lines = 0  # finished
        self.faulty_line = 0  # the first
        self._output: list[str] = []  # not given out yet
        frontend.pieces(("Qz. (%s) <a b> C:\\z",))  # compiles the patterns before a word waits
        self._begin_line()

    def _begin_line(self) -> None:
        self._line = _Line(*self._stages)
        self._partial = ""  # an unfinished chunk, with the white space before it
        self._begun = self._broken = False
        self._timeline = Timeline()
        self._said = ""

    def feed(self, text: str) -> str:
        """After a fault, the rest of its line is dropped, and what was settled comes next time."""
        fault = None
        *whole, rest = text.split("\n")
        for number, part in enumerate([*whole, rest]):
            try:
                self._take(part, ends=number < len(whole))
            except LineError as error:
                fault, self._broken, self._partial = fault or error, True, ""
                self.faulty_line = self.faulty_line or self.lines + 1
                self._give(self._line.add([], complete=True))
            if number < len(whole):
                self._end_line()
        if fault:
            raise fault
        return self.settled()

    def settled(self) -> str:
        text, self._output = "".join(self._output), []
        return text

    def flush(self) -> str:
        """Finish the sentence, with any unfinished word. The line goes on."""
        chunks = []
        if self._partial.strip():
            chunks, self._partial = self._cut(self._partial), ""
        self._give(self._line.add(chunks, complete=True, pause=True))
        return self.settled()

    def finish(self) -> str:
        return self.feed("\n") if self._begun else self.settled()

    def _take(self, text: str, ends: bool) -> None:
        text = text if self._begun else text.lstrip("\ufeff")
        self._begun |= bool(text)
        if self._broken:
            return
        text = self._partial + text
        *chunks, last = self._cut(text.rstrip("\r") if ends else text) or [Chunk("", "")]
        for chunk in chunks:
            check_word(chunk.text, LONG_WORD_ADVICE)
            self._give(self._line.add([chunk], complete=False))
        check_word(last.text, LONG_WORD_ADVICE)
        if len(last.space) > _WIDEST:  # it is layout whatever follows, and need not be kept
            self._give(self._line.add([Chunk(last.space[:-3], "")], complete=False))
            last = Chunk(last.space[-3:], last.text)
        self._partial = last.space + last.text
        if ends:
            self._give(self._line.add([last] * (self._partial not in ("", " ")), complete=True))

    def _end_line(self) -> None:
        self.lines += 1
        line = self._line
        if self._report:
            self._report(self._timeline.instance(line.read))
        if self._review:
            self._review.add(self.lines, line.heard, Translation(self._said, tuple(line.doubts)))
        self._output.append("\n")
        self._begin_line()

    def _give(self, text: str) -> None:
        if text:
            self._output.append(text)
            self._said = (self._said + text)[-_REVIEWED:]
            if self._report:
                self._timeline.add(text, self._line.read)


def open_session(
    translator: Translator,
    options: TranslateOptions,
    lag: LagOptions,
    review: Review,
    report: Timing | None = None,
) -> LiveSession:
    backend = translator.backend
    stream = backend.stream(options.search, lag)
    if options.memory and not options.memory.is_empty:
        from nmtkit.translate.with_memory import RememberingStream

        stream = RememberingStream(stream, options.memory)
    return LiveSession(translator.frontend(options), stream, backend.languages[1], review, report)


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`, and these. `latency` is the mean lag in words that an
    adaptive model should keep. With an eager model and a beam, a token is given out when all
    hypotheses agree on it, or when the best is more than `max_lag` tokens ahead of the output.
    """

    def __init__(
        self,
        model: Models | Backend,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
        latency: float | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
        review: Report | None = None,
    ) -> None:
        translator = Translator(
            model, beam=beam, device=device, glossary=glossary, memory=memory, review=review
        )
        lag = LagOptions(latency, max_lag=max_lag)
        self._session = open_session(translator, translator.options, lag, translator.review)

    def feed(self, text: str) -> str:
        """Take any piece of the source, and give the text to append to the translation.

        A word is read once white space follows it. A newline ends a line on both sides. After an
        error, the rest of the faulty line is left out, and the next call gives what was settled.
        """
        if not isinstance(text, str):
            raise NmtkitError(f"feed() takes a string, not {type(text).__name__}")
        return self._session.feed(text)

    def flush(self) -> str:
        """Finish the sentence, as when a speaker pauses, and give the rest of its translation."""
        return self._session.flush()

    def finish(self) -> str:
        """End an unfinished line, and give the rest of its translation, with a newline."""
        return self._session.finish()
