"""Cuts a sentence in two, where a pretrained model could not translate it whole.

Makes a pretrained model's translation begin and end as its source does, and doubts it.

Translates sentences so that each span comes out once.

CTranslate2's search takes no constraints. So each translation is checked afterwards, and one that
has lost a span is tried again in other ways, and as a last resort repaired.

The backend for pretrained models.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import regex

from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, LagOptions, Request, Result
from nmtkit.backends.ct2.phrases import Phrases
from nmtkit.backends.ct2.placeholders import (
    MASKING_STYLES,
    EncodedSource,
    SourceEncoder,
    is_shouted,
    strip_tags,
)
from nmtkit.errors import LineError, NmtkitError
from nmtkit.markup.segment import Segment, build_segment, flatten_segment
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.runtime import CTranslate2Runtime, DecodedTokens
from nmtkit.models.pretrained.tokenizer import join_pieces
from nmtkit.quality.coverage import Coverage
from nmtkit.quality.issues import Issue
from nmtkit.segment.sentences import Sentence
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.patterns import STOPS, UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import LETTERS

# The best first, each with how far from the middle it may be, as a share of the whole.
_PLACES = (
    (regex.compile(r"(?<=[.!?;:])\s+|(?<=[。！？；：])"), 0.35),
    (regex.compile(r"(?<=[,)])\s+|\s+(?=\()|(?<=[，、])"), 0.3),
    (regex.compile(r"\s+"), 0.3),
    (regex.compile(r"\b"), 0.3),
    (regex.compile(r"(?<=.)(?=.)"), 0.5),
)


def halves(segment: Segment) -> tuple[Segment, Segment]:
    """Two parts without the white space between them. It needs two characters or spans."""
    flat = "".join([part if isinstance(part, str) else "x" for part in segment])
    middle = len(flat) / 2
    for pattern, reach in _PLACES:
        places = [m.span() for m in pattern.finditer(flat) if m.start() and m.end() < len(flat)]
        start, end = min(places, key=lambda place: abs(place[0] - middle), default=(0, 0))
        if start and abs(start - middle) <= reach * len(flat):
            break
    atoms = [atom for part in segment for atom in (part if isinstance(part, str) else [part])]
    return build_segment(atoms[:start]), build_segment(atoms[end:])


_NOUNS_WITH_CAPITALS = ("de", "lb")
_SHORTEST, _LONGEST, _SLACK = 0.55, 2.0, 5  # shares of the source's tokens, and tokens


def like_source(source: Segment, target: Segment, language: str) -> Segment:
    """Such a model writes whole sentences, even for a label or half a sentence."""
    parts = list(target)
    if parts and isinstance(source[0], str) and isinstance(parts[0], str):
        parts[0] = _opening(source, parts[0], language)
    ours, theirs = _last(source), _last(target)
    if ours.isalnum() and theirs == "." and not str(parts[-1]).endswith(".."):
        parts[-1] = str(parts[-1])[:-1]
    elif ours == "." and theirs and language not in UNSPACED_LANGUAGES:
        parts.append(
            "" if STOPS.intersection(flatten_segment(target)[-3:]) or theirs == ":" else "."
        )
    if is_shouted(source):
        parts = [part.upper() if isinstance(part, str) else part for part in parts]
    return build_segment(parts)


def _last(segment: Segment) -> str:
    """Its last character. A span counts as a letter."""
    return "".join([part[-1] if isinstance(part, str) else "x" for part in segment[-1:]])


def _opening(source: Segment, text: str, language: str) -> str:
    first, word = flatten_segment(source)[0], LETTERS.match(text)
    if not word or word[0] in LETTERS.findall(flatten_segment(source))[1:]:  # a name keeps its case
        return text
    if first.isupper() and word[0].islower():
        return text[0].title() + text[1:]
    if first.islower() and word[0].istitle() and language not in _NOUNS_WITH_CAPITALS:
        return text if word[0] == "I" else text[0].lower() + text[1:]
    return text


def is_odd_length(source: list[str], target: list[str]) -> bool:
    return not _SHORTEST * len(source) - _SLACK <= len(target) <= _LONGEST * len(source) + _SLACK


def doubts_of(source: list[str], output: DecodedTokens, confidence: float) -> list[Issue]:
    """Those that another attempt would not lift."""
    signs = {
        Issue("low-confidence"): output.score < confidence,
        Issue("repetition"): _repeats(output.tokens) > 2 * _repeats(source) + 8,
        Issue("unchanged"): output.tokens == source and len(join_pieces(source).split()) > 4,
    }
    return [reason for reason, found in signs.items() if found]


def _repeats(tokens: list[str]) -> int:
    """How many of its runs of four tokens have come before."""
    runs = [tuple(tokens[i : i + 4]) for i in range(len(tokens) - 3)]
    return len(runs) - len(set(runs))


_WIDE = 5  # the beam of the last attempt


class Attempt(NamedTuple):
    result: Result
    sound: bool  # it ended by itself, with all its spans, and at a likely length
    gaps: int = 0  # words that are lost or made up


class Attempts:
    def __init__(self, reader: SourceEncoder, engine: CTranslate2Runtime) -> None:
        self._reader, self._engine, self._config = reader, engine, engine.config
        self._coverage = Coverage(engine.config.profile)

    def translate(self, sources: Mapping[int, Segment], beam: int) -> dict[int, Attempt]:
        """For each, the first sound attempt, or else the last. Hidden, each must fit the model."""
        attempts: dict[int, Attempt] = {}
        tried: set[tuple[int, str, int]] = set()
        for style, width in [
            *((style, beam) for style in MASKING_STYLES),
            ("hidden", max(beam, _WIDE)),
        ]:
            readings: dict[int, EncodedSource] = {}
            for i in [i for i in sources if i not in attempts or not attempts[i].sound]:
                reading = self._reader.read(sources[i], style)
                way = i, reading.stand_ins.text, width
                if way not in tried and len(reading.tokens) <= self._engine.room:
                    tried.add(way)
                    readings[i] = reading
            found = self._engine.search([reading.tokens for reading in readings.values()], width)
            for (i, reading), outputs in zip(readings.items(), found, strict=True):
                attempts[i] = self._best(sources[i], reading, outputs)
        return attempts

    def _best(
        self, source: Segment, reading: EncodedSource, outputs: list[DecodedTokens]
    ) -> Attempt:
        """A sound one with the fewest words lost or made up, and of those the likeliest."""
        attempts = []
        for output in outputs:
            attempts.append(self._attempt(source, reading, output))
            if attempts[-1].sound and not attempts[-1].gaps:
                break
        return min(attempts, key=lambda attempt: (not attempt.sound, attempt.gaps))

    def _attempt(self, source: Segment, reading: EncodedSource, output: DecodedTokens) -> Attempt:
        text = join_pieces(output.tokens)
        restored = reading.stand_ins.restored(text)
        faults = {
            Issue("unfinished"): not output.ended,
            Issue("misplaced-placeholder"): restored is None,
            Issue("odd-length"): is_odd_length(reading.tokens, output.tokens),
        }
        doubts = [reason for reason, found in faults.items() if found]
        doubts += doubts_of(reading.tokens, output, self._config.confidence)
        segment = reading.stand_ins.repaired(text) if restored is None else restored
        segment = like_source(source, segment, self._config.languages[1])
        gaps = self._coverage.gaps(source, segment)
        result = Result(segment, output.score, (*doubts, *gaps.doubts()))
        return Attempt(result, not any(faults.values()), gaps.size)


_COMFORTABLE = 150  # tokens; in a longer sentence, a model skips clauses
_FEWEST_TO_CUT = 12
_GLOSSES = 2  # translations of a word


class CTranslate2Backend(Backend):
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
        self._reader = SourceEncoder(model)
        self._engine = CTranslate2Runtime(model, device, precision, batch_size)
        self._attempts = Attempts(self._reader, self._engine)

    def stream(self, search: DecodeOptions, lag: LagOptions) -> BackendStream:
        raise NmtkitError(
            "a pretrained model reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, which this model can teach (see docs/pretrained.md)"
        )

    def check(self, request: Sentence) -> None:
        if (size := self._size(strip_tags(request.segment))) > self._engine.room:
            raise LineError(
                f"it has {size:,} tokens, and the model reads at most {self._engine.room}; "
                "leave out --no-split"
            )

    def translate(self, requests: Sequence[Request], search: DecodeOptions) -> list[Result]:
        sources = [request.segment for request in requests]
        search = search._replace(beam=search.beam or self.config.beam)
        attempts = self._translate(list(map(strip_tags, sources)), search, retry=search.split)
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
        texts = (" ".join(join_pieces(output.tokens) for output in own).lower() for own in found)
        return dict(zip(asked, map(LETTERS.findall, texts), strict=True))

    def _typeset(self, segment: Segment) -> Segment:
        typeset = self.lexicon.conventions.typeset
        return tuple(typeset(part) if isinstance(part, str) else part for part in segment)

    def _size(self, source: Segment) -> int:
        return len(self._reader.read(source, "hidden").tokens)

    def _translate(
        self, sources: list[Segment], search: DecodeOptions, retry: bool
    ) -> list[Attempt]:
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
        self, sources: dict[int, Segment], search: DecodeOptions, retry: bool
    ) -> dict[int, Attempt]:
        if not sources:
            return {}
        parts = [half for source in sources.values() for half in halves(source)]
        attempts = self._translate(parts, search, retry)
        return dict(zip(sources, map(self._joined, attempts[::2], attempts[1::2]), strict=True))

    def _joined(self, one: Attempt, other: Attempt) -> Attempt:
        first, second = one.result, other.result
        space = "" if self.languages[1] in UNSPACED_LANGUAGES else " "
        segment = build_segment([*first.segment, space, *second.segment])
        doubts = dict.fromkeys([*first.issues, *second.issues, Issue("translated-in-parts")])
        result = Result(segment, min(first.score, second.score), tuple(doubts))
        return Attempt(result, one.sound and other.sound)


def _has_words(segment: Segment) -> bool:
    return any(isinstance(part, str) and LETTERS.search(part) for part in segment)
