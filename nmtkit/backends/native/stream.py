"""Live translation by one of nmtkit's own networks."""

from collections.abc import Callable, Sequence
from typing import Protocol

from nmtkit.backends.base import BackendStream, DecodeOptions, LagOptions, Result
from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor, measure_confidence
from nmtkit.backends.native.reading import SentenceReader
from nmtkit.backends.native.writing import SentenceWriter
from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import Span
from nmtkit.models.settings import Policy
from nmtkit.quality.issues import Issue, has_issue
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.live import WrittenToken, build_wait_k_policy, choose_policy
from nmtkit.segment.sentences import LineAssembler, Sentence
from nmtkit.segment.words import join_words


class LiveSearch(Protocol):
    """The search over one sentence that is still arriving. `search.live` has the real ones."""

    def feed(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], words: int, /
    ) -> list[WrittenToken]: ...

    def finish(
        self, ids: Sequence[int], constraints: Sequence[PlaceholderConstraint], /
    ) -> tuple[list[WrittenToken], Hypothesis]: ...


def choose_live_policy(decoder: Decoder, lag: LagOptions) -> Policy | None:
    """Check the lag's options, and return their policy, or None for a model with a fixed lag."""
    latency, wait_k, _ = lag
    lag.check(decoder.config.architecture.has_policy)
    if not decoder.config.architecture.has_policy:
        if latency or wait_k:
            raise NmtkitError(
                f"the lag of an {decoder.config.shape.arch} model is fixed when it is trained; "
                "train with --arch adaptive to choose it when translating"
            )
        return None
    return build_wait_k_policy(wait_k) if wait_k else choose_policy(decoder.settings, latency)


class NativeStream(BackendStream):
    """Feeds arriving words to a live search, and starts a new one for each sentence or part."""

    def __init__(
        self,
        preprocessor: Preprocessor,
        options: DecodeOptions,
        start_search: Callable[[], LiveSearch],
    ) -> None:
        self._preprocessor, self._options, self._start_search = preprocessor, options, start_search
        self._assembler = LineAssembler(preprocessor.languages[1])
        self._reader: SentenceReader | None = None
        self._is_sentence_begun = False  # some of its translation has been given out
        # These are about the current part. Only an overlong sentence has several.
        self._open: tuple[LiveSearch, SentenceWriter] | None = None
        self._fed = 0  # the ids that the search has read
        self._is_part_begun = False

    def feed(self, sentence: Sentence, ahead: int) -> Result:
        """Encode a sentence's next words, search on, and return the text that is now settled."""
        if not (reader := self._reader):
            reader = SentenceReader(self._preprocessor, sentence, self._options)
            self._is_sentence_begun = False
        self._reader = None if sentence.complete else reader
        parts = reader.feed(sentence.words, sentence.complete)
        ahead += sum([word.size for word in reader.waiting])
        sizes = [sum([word.size for word in part.source]) for part in parts]
        output: list[str | Span] = []
        issues: tuple[Issue, ...] = ()
        for number, part in enumerate(parts):
            result = self._advance(part, sum(sizes[number:]) + ahead)
            issues += result.issues
            if result.segment and not self._is_part_begun:
                spaced = self._assembler.add_sentence(
                    part.source[0], result.segment, result.is_translated
                )
                output += spaced if self._is_sentence_begun else result.segment
                self._is_sentence_begun = True
            else:
                output += result.segment
            self._is_part_begun = (self._is_part_begun or bool(result.segment)) and not part.closed
        return Result(tuple(output), result.score, issues, result.origin)

    def _advance(self, part: EncodedSentence, words: int) -> Result:
        """Search on, now that so many `words` have arrived, and return the text that is settled."""
        preprocessor = self._preprocessor
        if part.closed and not part.ids:
            issues = preprocessor.find_source_issues(part)
            return Result(join_words(part.source), 0.0, tuple(issues), "source")
        if not part.closed and part.ready == self._fed:
            return Result(())
        if not self._open:
            writer = SentenceWriter(preprocessor, part, self._options.protect)
            self._open = self._start_search(), writer
        search, writer = self._open
        if not part.closed:
            self._fed = part.ready
            constraints = [one for one in part.constraints if one.position < self._fed]
            writer.write(search.feed(part.ids[: self._fed], constraints, words))
            return Result(writer.take_settled())
        written, best = search.finish(part.ids, part.constraints)
        self._open, self._fed = None, 0
        writer.write(written)
        rest, issues = writer.close(), preprocessor.find_source_issues(part)
        # It is too late to search again for a lost word, but not to report it.
        if self._options.protect and not has_issue(issues, "other-language"):
            gaps = preprocessor.coverage.find_gaps(join_words(part.source), writer.untagged_text)
            issues += gaps.issues
        return Result(rest, measure_confidence(best), tuple(issues))
