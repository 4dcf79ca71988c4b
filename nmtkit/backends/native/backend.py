"""The backend for nmtkit's own networks."""

from collections.abc import Sequence
from functools import partial

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, LagOptions, Request, Result
from nmtkit.backends.native.doubts import Doubts, measure_confidence
from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.hints import hints_for
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.backends.native.reading import SentenceReader
from nmtkit.backends.native.retry import Hints, Repair
from nmtkit.backends.native.stream import NativeStream, choose_live_policy
from nmtkit.backends.native.subwords import window_size
from nmtkit.backends.native.words import WordContext
from nmtkit.backends.native.writing import SentenceWriter
from nmtkit.markup.segment import Segment, build_segment
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.segment.sentences import LineAssembler, Sentence
from nmtkit.segment.words import join_words

_MAX_LAG = 1


class NativeBackend(Backend):
    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.lexicon = self.preprocessor = Preprocessor(decoder.config)
        self.doubts = Doubts(decoder.config)
        self._repair = Repair(self.preprocessor)
        self.languages = self.preprocessor.languages
        self.translations = decoder.config.profile.translations
        self.foresees = not decoder.config.architecture.writes_epsilon
        self.window = window_size(decoder)

    def read(self, request: Sentence, search: DecodeOptions) -> list[EncodedSentence]:
        return SentenceReader(self.preprocessor, request, search).feed(request.words, True)

    def check(self, request: Sentence) -> None:
        self.decoder.check_length(self.read(request, DecodeOptions(split=False))[0].ids)

    def translate(self, requests: Sequence[Request], search: DecodeOptions) -> list[Result]:
        attempt = partial(self._attempt, search)
        if not search.protect:
            return attempt(requests, [()] * len(requests))
        return self._repair(requests, attempt, (search.beam or self.decoder.settings.beam) == 1)

    def _attempt(
        self, search: DecodeOptions, requests: Sequence[Request], wishes: Sequence[Hints]
    ) -> list[Result]:
        groups = [self.read(request.sentence, search) for request in requests]
        sentences = [sentence for group in groups for sentence in group]
        hints = [
            [*hints_for(sentence, request.matches, self.preprocessor), *own]
            for request, own, group in zip(requests, wishes, groups, strict=True)
            for sentence in group
        ]
        found = iter(self._search(sentences, search, 1, hints))
        results = ([self._result(one, next(found)[0], search) for one in group] for group in groups)
        return list(map(self._joined, groups, results))

    def nbest(
        self, requests: Sequence[Sentence], search: DecodeOptions, count: int
    ) -> list[list[tuple[Segment, float, float]]]:
        sentences = [self.read(request, search._replace(split=False))[0] for request in requests]
        found = self._search(sentences, search, count)
        return [
            [(self._result(sentence, h, search).segment, h.log_probability, h.score) for h in own]
            for sentence, own in zip(sentences, found, strict=True)
        ]

    def stream(self, search: DecodeOptions, lag: LagOptions) -> BackendStream:
        if not self.decoder.config.architecture.streams:
            return super().stream(search, lag)
        decoder = self.decoder.with_beam(search.beam)
        max_lag = _MAX_LAG if lag.max_lag is None else lag.max_lag
        new_search = partial(decoder.stream, max_lag, choose_live_policy(decoder, lag))
        # Load the libraries and the patterns now, so that no word has to wait for them.
        self.preprocessor.words.pieces(("(qz'-)",), *WordContext())
        self.preprocessor.speller.is_machine_text("%s")
        return NativeStream(self.preprocessor, self.doubts, search, new_search)

    def _search(
        self,
        sentences: list[EncodedSentence],
        search: DecodeOptions,
        count: int,
        hints: Sequence[Hints] = (),
    ) -> list[list[Hypothesis]]:
        ids, slots = [one.ids for one in sentences], [one.slots for one in sentences]
        return self.decoder.with_beam(search.beam).search(ids, count, slots, hints)

    def _result(self, sentence: EncodedSentence, best: Hypothesis, search: DecodeOptions) -> Result:
        doubts = tuple(self.doubts.of(sentence, best))
        if not sentence.ids:
            return Result(join_words(sentence.source), 0.0, doubts, "source")
        writer = SentenceWriter(self.preprocessor, sentence, search.protect)
        writer.write(zip(best.tokens, best.seen, strict=True))
        return Result(writer.close(), measure_confidence(best), doubts)

    def _joined(self, sentences: list[EncodedSentence], results: list[Result]) -> Result:
        """The result of a request, which may have been cut."""
        if len(results) == 1:
            return results[0]
        firsts, assembler = [one.source[0] for one in sentences], LineAssembler(self.languages[1])
        parts = [
            part
            for own in map(
                assembler.sentence,
                firsts,
                [r.segment for r in results],
                [r.origin != "source" for r in results],
            )
            for part in own
        ]
        doubts = dict.fromkeys(doubt for result in results for doubt in result.issues)
        origin = min(result.origin for result in results)
        return Result(
            build_segment(parts[1:]), min(r.score for r in results), tuple(doubts), origin
        )
