"""Raw text to raw text while the source is still arriving."""

import math
from collections.abc import Callable, Iterable

from nmtkit.errors import LineError, NmtkitError
from nmtkit.metrics.latency import Instance, Timeline
from nmtkit.models.settings import Policy
from nmtkit.search import policies
from nmtkit.search.decoder import NOTHING, Decoder
from nmtkit.search.stream import SentenceStream, Written
from nmtkit.text.records import check_word
from nmtkit.translate.doubts import Doubts
from nmtkit.translate.lines import Models, model_paths
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.review import Report, Review, Translation
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.chunks import TAKE_OUT, Chunk
from nmtkit.translate.source.glossary import Terms
from nmtkit.translate.source.line import SourceLine
from nmtkit.translate.target.line import TargetLine

MAX_LAG = 1
_WIDEST = 200  # characters of white space that wait for their word
_REVIEWED = 2000  # characters of a line's end that a review shows


def choose_policy(decoder: Decoder, latency: float | None, wait_k: int | None) -> Policy | None:
    """The policy for that lag, or None for a model whose lag was fixed when it was trained."""
    arch, architecture = decoder.card.shape.arch, decoder.card.architecture
    if not architecture.streams:
        raise NmtkitError(
            f"a model of the {arch} architecture reads a whole sentence before it writes, so it "
            "cannot stream; train with --arch adaptive, eager-window or eager"
        )
    if latency is not None and not (isinstance(latency, int | float) and 0 < latency < math.inf):
        raise NmtkitError(f"the latency is a number of words above 0, not {latency!r}")
    if architecture.has_policy:
        return (
            policies.wait_k(wait_k) if wait_k else policies.for_latency(decoder.settings, latency)
        )
    if latency or wait_k:
        raise NmtkitError(
            f"the lag of an {arch} model is fixed when it is trained; train with --arch adaptive "
            "to choose it when translating"
        )
    return None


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
        self.doubts = Doubts(decoder.card)
        self.lines = 0  # finished
        self.faulty_line = 0  # the first
        self._output: list[str] = []  # not given out yet
        self._begin_line()

    def _begin_line(self) -> None:
        self._source = SourceLine(self._preprocessor, True)
        self._target = TargetLine(self._preprocessor)
        self._search: SentenceStream | None = None
        self._partial = ""  # an unfinished chunk, with the white space before it
        self._read = self._fed = self._before = 0  # words; the sentence's ids; words before it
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
            last = last._replace(space=last.space[-3:])
        self._partial = last.space + last.text
        if ends:
            self._advance([last], complete=True)

    def _advance(self, chunks: list[Chunk], complete: bool) -> None:
        for chunk in chunks:
            self._read += chunk.size
            self._heard = (self._heard + chunk.space + chunk.text)[-_REVIEWED:]
        self._source.add(chunks, complete)
        sentences = self._source.sentences
        while sentences[0].closed:
            self._end_sentence(sentences.popleft())
        sentence = sentences[0]
        if sentence.ready > self._fed:
            self._fed, slots = sentence.ready, sentence.slots
            slots = [slot for slot in slots if slot.position < self._fed]
            words = self._read - self._before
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
        self._search, self._fed, self._before = None, 0, self._before + sentence.size

    def _end_line(self) -> None:
        self.lines += 1
        if self._report:
            self._report(self._timeline.instance(self._read))
        if self._review:
            self._review.add(self.lines, self._heard, Translation(self._said, tuple(self._reasons)))
        self._output.append("\n")
        self._begin_line()

    def _write(self, written: Iterable[Written], sentence: Sentence) -> None:
        self._give("".join(self._target.add(token, seen, sentence) for token, seen in written))

    def _give(self, text: str) -> None:
        if text:
            self._output.append(text)
            self._said = (self._said + text)[-_REVIEWED:]
            if self._report:
                self._timeline.add(text, self._read)


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`, and these. `latency` is the mean lag in words that an
    adaptive model should keep. With an eager model and a beam, a token is given out when all
    hypotheses agree on it, or when the best is more than `max_lag` tokens ahead of the output.
    """

    def __init__(
        self,
        model: Models,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
        latency: float | None = None,
        glossary: Terms | None = None,
        review: Report | None = None,
    ) -> None:
        if max_lag is not None and not (isinstance(max_lag, int) and max_lag >= 0):
            raise NmtkitError(f"max_lag is a number of tokens, 0 or more, not {max_lag!r}")
        decoder = Decoder.load(model_paths(model), device, beam=beam)
        policy = choose_policy(decoder, latency, None)
        preprocessor = Preprocessor(decoder.card, glossary=glossary)
        self._session = Session(decoder, preprocessor, policy, max_lag, review=Review(review))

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
