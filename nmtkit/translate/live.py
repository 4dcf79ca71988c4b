"""Live translation: raw text goes in as it arrives, and the words that are settled come out."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from statistics import median

from nmtkit.backends.base import Backend, BackendStream, LagOptions
from nmtkit.backends.loading import ModelPaths
from nmtkit.errors import LineError, NmtkitError
from nmtkit.markup.segment import Segment, flatten_segment
from nmtkit.memory.loader import MemoryPaths
from nmtkit.metrics.latency import LatencyInstance, Timeline
from nmtkit.quality.issues import Issue, Translation
from nmtkit.quality.review import Review, ReviewCallback
from nmtkit.segment.glossary import GlossaryTerms
from nmtkit.segment.scanner import LONG_WORD_ADVICE
from nmtkit.segment.sentences import LineAssembler, LinePart, Segmenter, Sentence
from nmtkit.segment.words import Chunk, Word, count_words
from nmtkit.text.records import check_word
from nmtkit.translate.assembly import average_scores
from nmtkit.translate.translator import TranslateOptions, Translator

_WIDEST = 200  # characters of white space that wait for their word
_REVIEWED = 2000  # characters of a line's end that a review shows
_MAX_ISSUES = 10
_SCORED_SENTENCES = 20  # the last ones of a line, which are about what a review shows
_MAX_BACKLOG = 0.5  # seconds that the words which have arrived may take, if read one by one
_TIMED_WORDS = 7  # from which that time is estimated
_WORD_LENGTH = 6  # characters
_MAX_HELD = 40  # words

LineCallback = Callable[[int, str, Translation], None]  # of its number, source and translation
DelaysCallback = Callable[[LatencyInstance], None]  # is told each finished line's delays


class _Line:
    """One line on its way through the scanner, the sentence splitter and the backend."""

    def __init__(self, segmenter: Segmenter, stream: BackendStream, language: str) -> None:
        self._scanner, self._splitter = segmenter.scanner, segmenter.make_splitter()
        self._stream, self._assembler = stream, LineAssembler(language)
        self._chunks: list[Chunk] = []
        self._first: Word | None = None  # of the open sentence, until its translation begins
        self._open = False
        self._ahead = 0  # words that have been read, and have not reached the backend
        self.read = 0  # words
        self.heard = ""
        self.issues: dict[Issue, None] = {}
        # Each sentence's size and score.
        self.scores: deque[tuple[int, float | None]] = deque(maxlen=_SCORED_SENTENCES)
        self._sentence_size = 0

    def add(self, chunks: list[Chunk], complete: bool, pause: bool = False) -> str:
        """Read more chunks, and return what they add to the translation.

        With `complete` the sentence ends, and with `pause` it also gets a full stop.
        """
        for space, text, _ in chunks:
            self.heard = (self.heard + space + text)[-_REVIEWED:]
            self.read += (size := count_words(text))
            self._ahead += size
        self._chunks += chunks
        words = self._scanner.take(self._chunks, complete, set())
        pieces = self._splitter.pause(words) if pause else self._splitter.feed(words, complete)
        if complete or not (self._chunks or self._splitter.waiting):
            self._ahead = sum(
                map(_count_lag_words, pieces)
            )  # a term may count for more words, or fewer
        return "".join([flatten_segment(self._translate_part(piece)) for piece in pieces])

    def _translate_part(self, piece: LinePart) -> Segment:
        """Pass layout on, or give a sentence's next words to the backend and return its text."""
        self._ahead -= _count_lag_words(piece)
        if not isinstance(piece, Sentence):
            return self._assembler.add_layout(piece)
        if not self._open:
            self._first = piece.words[0]
        self._open = not piece.complete
        result = self._stream.feed(piece, self._ahead)
        if len(self.issues) < _MAX_ISSUES:
            self.issues |= dict.fromkeys(result.issues)
        self._sentence_size += len(piece.words)
        if piece.complete:
            self.scores.append((self._sentence_size, result.score))
            self._sentence_size = 0
        if self._first and result.segment:
            first, self._first = self._first, None
            return self._assembler.add_sentence(first, result.segment, result.is_translated)
        return result.segment


def _count_lag_words(piece: LinePart) -> int:
    """Count the words that a piece of a line counts for in a lag."""
    return sum([word.size for word in piece.words]) if isinstance(piece, Sentence) else piece.size


class _Backlog:
    """Tells when so much text has arrived that reading it word by word would fall behind."""

    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=_TIMED_WORDS)
        self._is_behind = False

    @contextmanager
    def time_word(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._seconds.append(time.monotonic() - began)

    def is_behind(self, unread: int) -> bool:
        """Return whether to hurry, given the `unread` characters. That lasts until all are read."""
        words = unread // _WORD_LENGTH
        if not (self._is_behind and words):
            is_known = len(self._seconds) == _TIMED_WORDS
            self._is_behind = is_known and words * median(self._seconds) > _MAX_BACKLOG
        return self._is_behind


class LiveSession:
    """Cuts arriving text into lines and chunks, and reports each line's issues and delays.

    A session that `catches_up` gives a slow stream several words at once while it is behind.
    """

    def __init__(
        self,
        segmenter: Segmenter,
        stream: BackendStream,
        language: str,
        review: LineCallback | None = None,
        report: DelaysCallback | None = None,
        catches_up: bool = False,
    ) -> None:
        self._backlog = _Backlog() if catches_up and stream.is_slow else None
        self._stages, self._cut = (segmenter, stream, language), segmenter.scanner.chunker.cut
        self._review, self._report = review, report
        self.lines = 0  # finished
        self.faulty_line = 0  # the first
        self._output: list[str] = []  # not given out yet
        segmenter.split_line(("Qz. (%s) <a b> C:\\z",))  # compiles the patterns before a word waits
        self._begin_line()

    def _begin_line(self) -> None:
        self._line = _Line(*self._stages)
        self._partial = ""  # an unfinished chunk, with the white space before it
        self._held: list[Chunk] = []  # finished ones, to be read together
        self._begun = self._broken = False
        self._timeline = Timeline()
        self._said = ""

    def feed(self, text: str, waiting: int = 0) -> str:
        """Take more text, and return what it settles of the translation.

        `waiting` counts the characters that have arrived after it. After a fault, the rest of its
        line is dropped, and what was settled comes next time.
        """
        fault, unread = None, len(text) + waiting
        *whole, rest = text.split("\n")
        for number, part in enumerate([*whole, rest]):
            unread -= len(part) + (number < len(whole))
            try:
                self._read_text(part, number < len(whole), unread)
            except LineError as error:
                fault, self._broken, self._partial = fault or error, True, ""
                self.faulty_line = self.faulty_line or self.lines + 1
                self._read_chunks([], complete=True)
            if number < len(whole):
                self._end_line()
        if fault:
            raise fault
        return self.take_settled()

    def take_settled(self) -> str:
        """Return the settled translation that has not been given out yet."""
        text, self._output = "".join(self._output), []
        return text

    def flush(self) -> str:
        """Finish the sentence, with any unfinished word. The line goes on."""
        chunks = []
        if self._partial.strip():
            chunks, self._partial = self._cut(self._partial), ""
        self._read_chunks(chunks, complete=True, pause=True)
        return self.take_settled()

    def finish(self) -> str:
        """End an unfinished line, and return the rest of its translation."""
        return self.feed("\n") if self._begun else self.take_settled()

    def _read_text(self, text: str, ends: bool, waiting: int) -> None:
        """Translate the finished chunks in more of a line's text, and all of them if it `ends`."""
        text = text if self._begun else text.lstrip("\ufeff")
        self._begun |= bool(text)
        if self._broken:
            return
        text = self._partial + text
        *chunks, last = self._cut(text.rstrip("\r") if ends else text) or [Chunk("", "")]
        unread = waiting + len(text)
        for chunk in chunks:
            check_word(chunk.text, LONG_WORD_ADVICE)
            unread -= len(chunk.space) + len(chunk.text)
            if self._backlog:
                self._read_or_hold(chunk, self._backlog, unread)
            else:
                self._add_output(self._line.add([chunk], complete=False))
        check_word(last.text, LONG_WORD_ADVICE)
        if len(last.space) > _WIDEST:  # it is layout whatever follows, and need not be kept
            self._read_chunks([Chunk(last.space[:-3], "")], complete=False)
            last = Chunk(last.space[-3:], last.text)
        self._partial = last.space + last.text
        if ends:
            rest = [] if self._partial in ("", " ") else [last]
            self._read_chunks(rest, complete=True)
        elif self._held and not waiting:
            self._read_chunks([], complete=False)

    def _read_or_hold(self, chunk: Chunk, backlog: _Backlog, unread: int) -> None:
        """Read a chunk, or hold it to be read with the next ones if so much is `unread`."""
        if not backlog.is_behind(unread):
            with backlog.time_word():
                self._read_chunks([chunk], complete=False)
        elif len(self._held) < _MAX_HELD:
            self._held.append(chunk)
        else:
            self._read_chunks([chunk], complete=False)

    def _read_chunks(self, chunks: list[Chunk], complete: bool, pause: bool = False) -> None:
        chunks, self._held = self._held + chunks, []
        self._add_output(self._line.add(chunks, complete, pause))

    def _end_line(self) -> None:
        """Report the finished line's delays and issues, and begin the next."""
        self.lines += 1
        line = self._line
        if self._report:
            self._report(self._timeline.to_instance(line.read))
        if self._review:
            score = average_scores(line.scores)
            self._review(
                self.lines, line.heard, Translation(self._said, tuple(line.issues), score=score)
            )
        self._output.append("\n")
        self._begin_line()

    def _add_output(self, text: str) -> None:
        """Keep settled text for the caller, and note it for the review and the delays."""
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
    report: DelaysCallback | None = None,
    catches_up: bool = False,
) -> LiveSession:
    """Start a live session with a translator's backend, and with its memory if it has one."""
    backend = translator.backend
    stream = backend.open_stream(options.decoding, lag)
    if options.memory and options.has_memory:
        from nmtkit.translate.with_memory import MemoryStream

        stream = MemoryStream(stream, options.memory)

    def add_to_review(number: int, source: str, translation: Translation) -> None:
        with suppress(LineError):  # such a line has been reported as faulty
            unit, memory = translator.parse_line(source, options), options.load_concordance()
            translation = translator.estimator.assess(unit, translation, memory)
        review.add(number, source, translation)

    if (lexicon := backend.live_lexicon) is backend.lexicon:
        segmenter = translator.get_segmenter(options)  # whose caches the review uses too
    else:
        protect = options.decoding.protect
        segmenter = Segmenter(backend.languages[0], lexicon, options.glossary, protect)
    on_line = add_to_review if options.assesses else review.add
    return LiveSession(segmenter, stream, backend.languages[1], on_line, report, catches_up)


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`, and these. `latency` is the mean lag in words that an
    adaptive or a pretrained model should keep. With an eager model and a beam, a token is given out
    when all hypotheses agree on it, or when the best is more than `max_lag` tokens ahead.
    """

    def __init__(
        self,
        model: ModelPaths | Backend,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
        latency: float | None = None,
        glossary: GlossaryTerms | None = None,
        memory: MemoryPaths | None = None,
        review: ReviewCallback | None = None,
    ) -> None:
        translator = Translator(
            model, beam=beam, device=device, glossary=glossary, memory=memory, review=review
        )
        lag = LagOptions(latency, max_lag=max_lag)
        options = translator.options._replace(assesses=translator.review.is_listed)
        self._session = open_session(translator, options, lag, translator.review, catches_up=True)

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
