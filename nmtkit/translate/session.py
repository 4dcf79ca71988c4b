"""One live translation: takes text as it arrives, and gives what is settled."""

from collections.abc import Callable, Iterable

from nmtkit.errors import LineError
from nmtkit.metrics.latency import Instance, Timeline
from nmtkit.models.settings import Policy
from nmtkit.search.decoder import NOTHING, Decoder
from nmtkit.search.stream import SentenceStream, Written
from nmtkit.text.records import check_word
from nmtkit.translate.doubts import Doubts
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.review import Review, Translation
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.arriving import ArrivingLine
from nmtkit.translate.source.chunks import TAKE_OUT, Chunk
from nmtkit.translate.target.line import TargetLine

MAX_LAG = 1
_WIDEST = 200  # characters of white space that wait for their word
_REVIEWED = 2000  # characters of a line's end that a review shows


class Session:
    """The state of a live translation. `report` is told each finished line's delays."""

    def __init__(
        self,
        decoder: Decoder,
        preprocessor: Preprocessor,
        policy: Policy | None,
        max_lag: int | None = None,
        report: Callable[[Instance], None] | None = None,
        review: Review | None = None,
    ) -> None:
        self._decoder, self._preprocessor, self._policy = decoder, preprocessor, policy
        self._max_lag = MAX_LAG if max_lag is None else max_lag
        self._report, self._review = report, review
        self.doubts = Doubts(decoder.config)
        self.lines = 0  # finished
        self.faulty_line = 0  # the first
        self._output: list[str] = []  # not given out yet
        preprocessor.warm_up()  # now, so that no word has to wait for it
        self._begin_line()

    def _begin_line(self) -> None:
        self._source = ArrivingLine(self._preprocessor)
        self._target = TargetLine(self._preprocessor)
        self._search: SentenceStream | None = None
        self._partial = ""  # an unfinished chunk, with the white space before it
        self._fed = 0  # the sentence's ids that the search has read
        self._begun = self._broken = False
        self._timeline = Timeline()
        self._heard = self._said = ""
        self._reasons: dict[str, None] = {}

    def feed(self, text: str) -> str:
        """After a fault, the rest of its line is dropped, and what was settled comes next time."""
        fault = None
        *whole, rest = text.split("\n")
        for number, piece in enumerate([*whole, rest]):
            try:
                self._take(piece, ends=number < len(whole))
            except LineError as error:
                fault, self._broken, self._partial = fault or error, True, ""
                self.faulty_line = self.faulty_line or self.lines + 1
                self._advance([], complete=True)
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
            chunks, self._partial = self._preprocessor.chunker.cut(self._partial), ""
        self._advance(chunks, complete=True)
        return self.settled()

    def finish(self) -> str:
        return self.feed("\n") if self._begun else self.settled()

    def _take(self, text: str, ends: bool) -> None:
        text = text if self._begun else text.lstrip("\ufeff")
        self._begun |= bool(text)
        if self._broken:
            return
        text = self._partial + text
        *chunks, last = self._preprocessor.chunker.cut(text.rstrip("\r") if ends else text)
        for chunk in chunks:
            check_word(chunk.text, TAKE_OUT)
            self._advance([chunk], complete=False)
        check_word(last.text, TAKE_OUT)
        if len(last.space) > _WIDEST:  # it is layout whatever follows, and need not be kept
            self._advance([Chunk(last.space[:-3], "")], complete=False)
            last = Chunk(last.space[-3:], last.text)
        self._partial = last.space + last.text
        if ends:
            self._advance([last], complete=True)

    def _advance(self, chunks: list[Chunk], complete: bool) -> None:
        for chunk in chunks:
            self._heard = (self._heard + chunk.space + chunk.text)[-_REVIEWED:]
        for sentence in self._source.add(chunks, complete):
            if sentence.closed:
                self._end_sentence(sentence)
            elif sentence.ready > self._fed:
                self._read_on(sentence)

    def _read_on(self, sentence: Sentence) -> None:
        self._fed = sentence.ready
        slots = [slot for slot in sentence.slots if slot.position < self._fed]
        words = self._source.read - self._source.before
        self._write(self._stream().feed(sentence.ids[: self._fed], slots, words), sentence)

    def _stream(self) -> SentenceStream:
        self._search = self._search or self._decoder.stream(self._max_lag, self._policy)
        return self._search

    def _end_sentence(self, sentence: Sentence) -> None:
        best = NOTHING
        if sentence.ids:
            written, best = self._stream().finish(sentence.ids, sentence.slots)
            self._write(written, sentence)
        self._give(self._target.close(sentence))
        if len(self._reasons) < 10:
            self._reasons |= dict.fromkeys(self.doubts.of(sentence, best))
        self._search, self._fed = None, 0

    def _end_line(self) -> None:
        self.lines += 1
        if self._report:
            self._report(self._timeline.instance(self._source.read))
        if self._review:
            self._review.add(self.lines, self._heard, Translation(self._said, tuple(self._reasons)))
        self._output.append("\n")
        self._begin_line()

    def _write(self, written: Iterable[Written], sentence: Sentence) -> None:
        self._give("".join([self._target.add(token, seen, sentence) for token, seen in written]))

    def _give(self, text: str) -> None:
        if text:
            self._output.append(text)
            self._said = (self._said + text)[-_REVIEWED:]
            if self._report:
                self._timeline.add(text, self._source.read)
