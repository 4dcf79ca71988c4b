"""The backend for nmtkit's own networks: it encodes sentences, searches, and writes the results."""

import re
from collections.abc import Sequence
from functools import partial

from nmtkit.backends.base import (
    Backend,
    BackendStream,
    DecodeOptions,
    FuzzyMatch,
    LagOptions,
    RankedTranslation,
    Request,
    Result,
)
from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor, is_machine_text, measure_confidence
from nmtkit.backends.native.reading import SentenceReader
from nmtkit.backends.native.retry import SearchPlan, plan_copies, plan_retry
from nmtkit.backends.native.stream import NativeStream, choose_live_policy
from nmtkit.backends.native.subwords import choose_window_size
from nmtkit.backends.native.words import WordContext
from nmtkit.backends.native.writing import SentenceWriter
from nmtkit.markup.segment import build_segment, flatten_segment
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.quality.coverage import CoverageGaps
from nmtkit.quality.issues import has_issue, merge_issues
from nmtkit.search.biases import LogitBias, MatchBias
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.segment.sentences import LineAssembler, Sentence
from nmtkit.segment.words import join_words
from nmtkit.text.patterns import CLOSING_MARKS

_DEFAULT_MAX_LAG = 1
_MATCH_GAIN = 12.0  # a fuzzy match's tokens gain this, times the square of its similarity
_PLAIN_MARKS = str.maketrans(PLAIN_TYPOGRAPHY)
_NO_QUOTES = str.maketrans("", "", "".join({*CLOSING_MARKS, *CLOSING_MARKS.values()} - set("'’")))


class NativeBackend(Backend):
    """Translates with one of nmtkit's own models, or with an ensemble of them."""

    knows_language = False

    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.lexicon = self.preprocessor = Preprocessor(decoder.config)
        self.languages = self.preprocessor.languages
        self.profile, self.quality = decoder.config.profile, decoder.config.quality
        self.looks_ahead = not decoder.config.architecture.writes_epsilon
        self.window = choose_window_size(decoder)

    def check_length(self, sentence: Sentence) -> None:
        self.decoder.check_length(self._encode(sentence, DecodeOptions(split=False))[0].ids)

    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        """Translate sentences, and search again for those that lost a word or made one up.

        A greedy search is only checked, so that it gives what live translation does.
        """
        is_greedy = (options.beam or self.decoder.settings.beam) == 1
        has_table = bool(self.decoder.config.profile.source_counterparts)
        keeps_words = options.protect and has_table and not is_greedy
        plans = list(map(SearchPlan, requests))
        encoded = [self._encode(request.sentence, options) for request in requests]
        for place, parts in enumerate(encoded if keeps_words else ()):
            if plan := plan_copies(requests[place], parts, self.preprocessor):
                plans[place], encoded[place] = plan, self._encode(plan.request.sentence, options)
        results = self._search(plans, encoded, options)
        if not options.protect:
            return results
        gaps = list(map(self._find_gaps, plans, results))
        if keeps_words:
            self._retry(plans, encoded, options, results, gaps)
        for place, own in enumerate(gaps):
            if own.issues:
                issues = merge_issues(results[place].issues, own.issues)
                results[place] = results[place]._replace(issues=issues)
        return results

    def _retry(
        self,
        plans: Sequence[SearchPlan],
        encoded: Sequence[list[EncodedSentence]],
        options: DecodeOptions,
        results: list[Result],
        gaps: list[CoverageGaps],
    ) -> None:
        """Search again where there are gaps, and replace each result that then has fewer."""
        retries = {
            place: plan
            for place, own in enumerate(gaps)
            if own.size and (plan := plan_retry(plans[place], own, self.preprocessor))
        }
        groups = [
            encoded[place]
            if plan.request is plans[place].request
            else self._encode(plan.request.sentence, options)
            for place, plan in retries.items()
        ]
        beam = options.beam or self.decoder.settings.beam
        narrow = options._replace(beam=min(beam, self.decoder.settings.retry_beam or beam))
        found = self._search(list(retries.values()), groups, narrow)
        for (place, plan), result in zip(retries.items(), found, strict=True):
            if (left := self._find_gaps(plan, result)).size < gaps[place].size:
                results[place], gaps[place] = result, left

    def _find_gaps(self, plan: SearchPlan, result: Result) -> CoverageGaps:
        """Find the words that a result lost or made up, unless its source was not translatable."""
        if not result.is_translated or has_issue(result.issues, "other-language"):
            return CoverageGaps([], [], [])
        return self.preprocessor.coverage.find_gaps(plan.request.segment, result.segment)

    def translate_nbest(
        self, sentences: Sequence[Sentence], options: DecodeOptions, count: int
    ) -> list[list[RankedTranslation]]:
        encoded = [self._encode(one, options._replace(split=False))[0] for one in sentences]
        ids, constraints = [one.ids for one in encoded], [one.constraints for one in encoded]
        found = self.decoder.with_beam(options.beam).search(ids, count, constraints)
        return [
            [
                RankedTranslation(self._write(one, h, options).segment, h.log_probability, h.score)
                for h in hypotheses
            ]
            for one, hypotheses in zip(encoded, found, strict=True)
        ]

    def open_stream(self, options: DecodeOptions, lag: LagOptions) -> BackendStream:
        if not self.decoder.config.architecture.streams:
            return super().open_stream(options, lag)
        decoder = self.decoder.with_beam(options.beam)
        max_lag = _DEFAULT_MAX_LAG if lag.max_lag is None else lag.max_lag
        start_search = partial(decoder.stream, max_lag, choose_live_policy(decoder, lag))
        # Load the libraries and the patterns now, so that no word has to wait for them.
        self.preprocessor.words.encode(("(qz'-)",), *WordContext())
        is_machine_text("%s")
        return NativeStream(self.preprocessor, options, start_search)

    def _encode(self, sentence: Sentence, options: DecodeOptions) -> list[EncodedSentence]:
        """Encode a whole sentence: as one part, or as several if it is too long."""
        return SentenceReader(self.preprocessor, sentence, options).feed(sentence.words, True)

    def _search(
        self,
        plans: Sequence[SearchPlan],
        groups: Sequence[list[EncodedSentence]],
        options: DecodeOptions,
    ) -> list[Result]:
        """Search once for each plan, given its encoded parts, with its biases and fuzzy matches."""
        parts = [part for group in groups for part in group]
        biases: list[list[LogitBias]] = [
            [*(self._build_match_bias(match, part) for match in plan.request.matches), *plan.biases]
            for plan, group in zip(plans, groups, strict=True)
            for part in group
        ]
        ids, constraints = [part.ids for part in parts], [part.constraints for part in parts]
        found = iter(self.decoder.with_beam(options.beam).search(ids, 1, constraints, biases))
        results = []
        for group in groups:
            written = [self._write(part, next(found)[0], options) for part in group]
            results.append(self._join_parts(group, written))
        return results

    def _build_match_bias(self, match: FuzzyMatch, sentence: EncodedSentence) -> MatchBias:
        """Turn the pieces of a fuzzy match into the ids that the search should favour."""
        outputs = self.decoder.config.vocabulary.outputs
        runs = (self._encode_piece(flatten_segment(piece), sentence) for piece in match.pieces)
        writable = [[token for token in run if token < outputs] for run in runs]
        return MatchBias(writable, _MATCH_GAIN * match.similarity**2)

    def _encode_piece(self, text: str, sentence: EncodedSentence) -> list[int]:
        """Encode target text as the network would write it, with the sentence's placeholders."""
        tokens = {
            flatten_segment(content).strip(): constraint.token
            for constraint, content in sentence.placeholders
            if content
        }
        longest_first = "|".join(map(re.escape, sorted(tokens, key=len, reverse=True)))
        parts = re.split(rf"(?<!\w)({longest_first})(?!\w)", text) if tokens else [text]
        # The network sees no quotes or brackets around the whole sentence.
        is_quoted = any(isinstance(part, str) and part.strip() for part in sentence.lead)
        ids = []
        for part in parts:
            if part in tokens:
                ids.append(tokens[part])
            else:
                unquoted = part.translate(_NO_QUOTES) if is_quoted else part
                ids += self.preprocessor.encode(unquoted.translate(_PLAIN_MARKS), 1)
        return ids

    def _write(self, sentence: EncodedSentence, best: Hypothesis, options: DecodeOptions) -> Result:
        """Turn a hypothesis into text, with its issues. A sentence without words is copied."""
        issues = tuple(self.preprocessor.find_source_issues(sentence))
        if not sentence.ids:
            return Result(join_words(sentence.source), 0.0, issues, "source")
        writer = SentenceWriter(self.preprocessor, sentence, options.protect)
        writer.write(zip(best.tokens, best.seen, strict=True))
        return Result(writer.close(), measure_confidence(best), issues)

    def _join_parts(self, parts: list[EncodedSentence], results: list[Result]) -> Result:
        """Join the results for the parts into which an overlong sentence was cut."""
        if len(results) == 1:
            return results[0]
        assembler = LineAssembler(self.languages[1])
        spaced = [
            piece
            for part, result in zip(parts, results, strict=True)
            for piece in assembler.add_sentence(
                part.source[0], result.segment, result.is_translated
            )
        ]
        return Result(
            build_segment(spaced[1:]),
            min(result.score or 0.0 for result in results),
            merge_issues(*(result.issues for result in results)),
            "model" if any(result.is_translated for result in results) else "source",
        )
