"""A network's live translation."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

from nmtkit.backends.base import BackendStream, DecodeOptions, LagOptions, Result
from nmtkit.backends.native.doubts import Doubts
from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.backends.native.reading import SentenceReader
from nmtkit.backends.native.writing import SentenceWriter
from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import Span
from nmtkit.models.settings import Policy
from nmtkit.quality.issues import Issue
from nmtkit.quality.review import FOREIGN
from nmtkit.report import log
from nmtkit.search import live
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import EMPTY_HYPOTHESIS, Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.live import WrittenToken
from nmtkit.segment.sentences import LineAssembler, Sentence
from nmtkit.segment.words import join_words


class LiveSearch(Protocol):
    """The search over one sentence, as `search.stream` has it."""

    def feed(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint], words: int
    ) -> list[WrittenToken]: ...

    def finish(
        self, ids: Sequence[int], slots: Sequence[PlaceholderConstraint]
    ) -> tuple[list[WrittenToken], Hypothesis]: ...


def choose_live_policy(decoder: Decoder, lag: LagOptions) -> Policy | None:
    """The policy for that lag, or None for a model whose lag was fixed when it was trained."""
    arch, architecture = decoder.config.shape.arch, decoder.config.architecture
    latency, wait_k, max_lag = lag
    if latency is not None and not (isinstance(latency, int | float) and 0 < latency < math.inf):
        raise NmtkitError(f"the latency is a number of words above 0, not {latency!r}")
    if max_lag is not None and not (isinstance(max_lag, int) and max_lag >= 0):
        raise NmtkitError(f"max_lag is a number of tokens, 0 or more, not {max_lag!r}")
    if not architecture.has_policy:
        if latency or wait_k:
            raise NmtkitError(
                f"the lag of an {arch} model is fixed when it is trained; train with --arch "
                "adaptive to choose it when translating"
            )
        return None
    if max_lag is not None:
        log.warning("--max-lag is for eager models; --latency sets this model's lag")
    return (
        live.build_wait_k_policy(wait_k)
        if wait_k
        else live.choose_policy(decoder.settings, latency)
    )


class NativeStream(BackendStream):
    def __init__(
        self,
        preprocessor: Preprocessor,
        doubts: Doubts,
        options: DecodeOptions,
        new_search: Callable[[], LiveSearch],
    ) -> None:
        self._preprocessor, self._doubts = preprocessor, doubts
        self._options, self._new_search = options, new_search
        self._reader: SentenceReader | None = None
        self._assembler = LineAssembler(preprocessor.languages[1])
        self._sentences = 0  # of the request, that have begun to be written
        self._open: tuple[LiveSearch, SentenceWriter] | None = None
        self._fed = 0  # the ids that the search has read
        self._begun = False

    def feed(self, request: Sentence, ahead: int) -> Result:
        reader = self._reader or SentenceReader(self._preprocessor, request, self._options)
        self._sentences = self._sentences if self._reader else 0
        self._reader = None if request.complete else reader
        sentences = reader.feed(request.words, request.complete)
        ahead += sum([word.size for word in reader.waiting])
        sizes = [sum([word.size for word in sentence.source]) for sentence in sentences]
        parts: list[str | Span] = []
        doubts: tuple[Issue, ...] = ()
        for number, sentence in enumerate(sentences):
            result = self._advance(sentence, sum(sizes[number:]) + ahead)
            doubts += result.issues
            if result.segment and not self._begun:
                spaced = self._assembler.sentence(
                    sentence.source[0], result.segment, result.origin != "source"
                )
                parts += spaced if self._sentences else result.segment
                self._sentences += 1
            else:
                parts += result.segment
            self._begun = (self._begun or bool(result.segment)) and not sentence.closed
        return Result(tuple(parts), issues=doubts, origin=result.origin)

    def _advance(self, sentence: EncodedSentence, words: int) -> Result:
        """Search on, now that so many of the sentence's words have been heard."""
        if sentence.closed and not sentence.ids:
            doubts = self._doubts.of(sentence, EMPTY_HYPOTHESIS)
            return Result(join_words(sentence.source), 0.0, tuple(doubts), "source")
        if not sentence.closed and sentence.ready == self._fed:
            return Result(())
        if not self._open:
            writer = SentenceWriter(self._preprocessor, sentence, self._options.protect)
            self._open = self._new_search(), writer
        search, writer = self._open
        if sentence.closed:
            written, best = search.finish(sentence.ids, sentence.slots)
            self._open, self._fed = None, 0
            writer.write(written)
            rest, doubts = writer.close(), self._doubts.of(sentence, best)
            if self._options.protect and FOREIGN not in doubts:  # too late to mend, not to list
                source = join_words(sentence.source)
                doubts += self._preprocessor.coverage.gaps(source, writer.whole()).doubts()
            return Result(rest, issues=tuple(doubts))
        self._fed = sentence.ready
        slots = [slot for slot in sentence.slots if slot.position < self._fed]
        writer.write(search.feed(sentence.ids[: self._fed], slots, words))
        return Result(writer.settled())
