"""The backend for nmtkit's own networks."""

from collections.abc import Sequence
from functools import partial

from nmtkit.markup.segment import Segment, segment_of
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.translate.backend import Backend, Lag, Request, Result, Search, Stream
from nmtkit.translate.network.doubts import Doubts, confidence
from nmtkit.translate.network.hints import hints_for
from nmtkit.translate.network.pieces import Context
from nmtkit.translate.network.preprocessor import Preprocessor
from nmtkit.translate.network.reading import SentenceReader
from nmtkit.translate.network.repair import Hints, Repair
from nmtkit.translate.network.sentence import Sentence
from nmtkit.translate.network.stream import NetworkStream, choose_policy
from nmtkit.translate.network.subwords import window_size
from nmtkit.translate.network.writing import SentenceWriter
from nmtkit.translate.sentences import Assembler
from nmtkit.translate.words import segment_from

_MAX_LAG = 1


class NetworkBackend(Backend):
    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.lexicon = self.preprocessor = Preprocessor(decoder.config)
        self.doubts = Doubts(decoder.config)
        self._repair = Repair(self.preprocessor)
        self.languages = self.preprocessor.languages
        self.translations = decoder.config.profile.translations
        self.foresees = not decoder.config.architecture.writes_epsilon
        self.window = window_size(decoder)

    def read(self, request: Request, search: Search) -> list[Sentence]:
        return SentenceReader(self.preprocessor, request, search).feed(request.words, True)

    def check(self, request: Request) -> None:
        self.decoder.check_length(self.read(request, Search(split=False))[0].ids)

    def translate(self, requests: Sequence[Request], search: Search) -> list[Result]:
        attempt = partial(self._attempt, search)
        if not search.protect:
            return attempt(requests, [()] * len(requests))
        return self._repair(requests, attempt, (search.beam or self.decoder.settings.beam) == 1)

    def _attempt(
        self, search: Search, requests: Sequence[Request], wishes: Sequence[Hints]
    ) -> list[Result]:
        groups = [self.read(request, search) for request in requests]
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
        self, requests: Sequence[Request], search: Search, count: int
    ) -> list[list[tuple[Segment, float, float]]]:
        sentences = [self.read(request, search._replace(split=False))[0] for request in requests]
        found = self._search(sentences, search, count)
        return [
            [(self._result(sentence, h, search).segment, h.log_probability, h.score) for h in own]
            for sentence, own in zip(sentences, found, strict=True)
        ]

    def stream(self, search: Search, lag: Lag) -> Stream:
        if not self.decoder.config.architecture.streams:
            return super().stream(search, lag)
        decoder = self.decoder.with_beam(search.beam)
        max_lag = _MAX_LAG if lag.max_lag is None else lag.max_lag
        new_search = partial(decoder.stream, max_lag, choose_policy(decoder, lag))
        # Load the libraries and the patterns now, so that no word has to wait for them.
        self.preprocessor.words.pieces(("(qz'-)",), *Context())
        self.preprocessor.speller.is_machine_text("%s")
        return NetworkStream(self.preprocessor, self.doubts, search, new_search)

    def _search(
        self, sentences: list[Sentence], search: Search, count: int, hints: Sequence[Hints] = ()
    ) -> list[list[Hypothesis]]:
        ids, slots = [one.ids for one in sentences], [one.slots for one in sentences]
        return self.decoder.with_beam(search.beam).search(ids, count, slots, hints)

    def _result(self, sentence: Sentence, best: Hypothesis, search: Search) -> Result:
        doubts = tuple(self.doubts.of(sentence, best))
        if not sentence.ids:
            return Result(segment_from(sentence.source), 0.0, doubts, "source")
        writer = SentenceWriter(self.preprocessor, sentence, search.protect)
        writer.write(zip(best.tokens, best.seen, strict=True))
        return Result(writer.close(), confidence(best), doubts)

    def _joined(self, sentences: list[Sentence], results: list[Result]) -> Result:
        """The result of a request, which may have been cut."""
        if len(results) == 1:
            return results[0]
        firsts, assembler = [one.source[0] for one in sentences], Assembler(self.languages[1])
        parts = [part for own in map(assembler.sentence, firsts, results) for part in own]
        doubts = dict.fromkeys(doubt for result in results for doubt in result.doubts)
        origin = min(result.origin for result in results)
        return Result(segment_of(parts[1:]), min(r.score for r in results), tuple(doubts), origin)
