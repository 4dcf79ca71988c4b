"""The backend for pretrained models."""

from collections.abc import Collection, Mapping, Sequence

from nmtkit.errors import LineError, NmtkitError
from nmtkit.markup.segment import Segment, segment_of
from nmtkit.models.pretrained.engine import PretrainedEngine
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import decode
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.scripts import UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.translate.backend import Backend, Lag, Request, Result, Search, Stream
from nmtkit.translate.pretrained.attempts import Attempt, Attempts
from nmtkit.translate.pretrained.cutting import halves
from nmtkit.translate.pretrained.phrases import Phrases
from nmtkit.translate.pretrained.reading import SourceReader, without_tags

_COMFORTABLE = 150  # tokens; in a longer sentence, a model skips clauses
_FEWEST_TO_CUT = 12
_GLOSSES = 2  # translations of a word


class PretrainedBackend(Backend):
    window = 1024

    def __init__(
        self,
        model: PretrainedModel,
        device: str | None = None,
        precision: str | None = None,
        batch_size: int | None = None,
    ) -> None:
        self.config = model.config
        self.languages = model.config.languages
        self.translations = model.config.profile.translations
        self.lexicon = Lexicon()
        self.lexicon.conventions = model.config.profile.conventions
        self._reader = SourceReader(model)
        self._engine = PretrainedEngine(model, device, precision, batch_size)
        self._attempts = Attempts(self._reader, self._engine)

    def stream(self, search: Search, lag: Lag) -> Stream:
        raise NmtkitError(
            "a pretrained model reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, which this model can teach (see docs/pretrained.md)"
        )

    def check(self, request: Request) -> None:
        if (size := self._size(without_tags(request.segment))) > self._engine.room:
            raise LineError(
                f"it has {size:,} tokens, and the model reads at most {self._engine.room}; "
                "leave out --no-split"
            )

    def translate(self, requests: Sequence[Request], search: Search) -> list[Result]:
        sources = [request.segment for request in requests]
        search = search._replace(beam=search.beam or self.config.beam)
        attempts = self._translate(list(map(without_tags, sources)), search, retry=search.split)
        phrases = Phrases(sources, self._reader, self._engine)
        results = []
        for source, (result, *_) in zip(sources, attempts, strict=True):
            if result.origin != "source":
                source = self._typeset(phrases.with_tags(source, result.segment))
            results.append(result._replace(segment=source))
        return results

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        asked = sorted(word for word in words if not self._reader.lacks(word))
        tokens = [self._reader.tokenizer.encode(word)[: self._engine.room] for word in asked]
        found = self._engine.search(tokens, _GLOSSES)
        texts = (" ".join(decode(output.tokens) for output in own).lower() for own in found)
        return dict(zip(asked, map(LETTERS.findall, texts), strict=True))

    def _typeset(self, segment: Segment) -> Segment:
        typeset = self.lexicon.conventions.typeset
        return tuple(typeset(part) if isinstance(part, str) else part for part in segment)

    def _size(self, source: Segment) -> int:
        return len(self._reader.read(source, "hidden").tokens)

    def _translate(self, sources: list[Segment], search: Search, retry: bool) -> list[Attempt]:
        """A long sentence goes in halves. With `retry`, so does one that fails whole."""
        longest = min(_COMFORTABLE, self._engine.room) if search.split else self._engine.room
        sizes = {i: self._size(source) for i, source in enumerate(sources) if _has_words(source)}
        whole = {i: sources[i] for i, size in sizes.items() if size <= longest}
        long = {i: sources[i] for i, size in sizes.items() if size > longest}
        found = self._attempts.translate(whole, search.beam or 1)
        found |= self._in_halves(long, search, retry)
        if retry:
            failed = [i for i in whole if not found[i].sound and sizes[i] >= _FEWEST_TO_CUT]
            again = self._in_halves({i: sources[i] for i in failed}, search, retry=False)
            found |= {i: attempt for i, attempt in again.items() if attempt.sound}
        copies = (Attempt(Result(source, origin="source"), True) for source in sources)
        return [found.get(i, copy) for i, copy in enumerate(copies)]

    def _in_halves(
        self, sources: dict[int, Segment], search: Search, retry: bool
    ) -> dict[int, Attempt]:
        if not sources:
            return {}
        parts = [half for source in sources.values() for half in halves(source)]
        attempts = self._translate(parts, search, retry)
        return dict(zip(sources, map(self._joined, attempts[::2], attempts[1::2]), strict=True))

    def _joined(self, one: Attempt, other: Attempt) -> Attempt:
        first, second = one.result, other.result
        space = "" if self.languages[1] in UNSPACED_LANGUAGES else " "
        segment = segment_of([*first.segment, space, *second.segment])
        doubts = dict.fromkeys([*first.doubts, *second.doubts, "translated in parts"])
        result = Result(segment, min(first.score, second.score), tuple(doubts))
        return Attempt(result, one.sound and other.sound)


def _has_words(segment: Segment) -> bool:
    return any(isinstance(part, str) and LETTERS.search(part) for part in segment)
