"""Translates sentences so that each span comes out once.

CTranslate2's search takes no constraints. So each translation is checked afterwards, and one that
has lost a span is tried again in other ways, and as a last resort repaired.
"""

from collections.abc import Mapping
from typing import NamedTuple

from nmtkit.markup.segment import Segment
from nmtkit.models.pretrained.engine import Output, PretrainedEngine
from nmtkit.models.pretrained.tokenizer import decode
from nmtkit.translate.backend import Result
from nmtkit.translate.coverage import Coverage
from nmtkit.translate.pretrained.finishing import doubts_of, is_odd_length, like_source
from nmtkit.translate.pretrained.reading import Reading, SourceReader
from nmtkit.translate.pretrained.stand_ins import STYLES

_WIDE = 5  # the beam of the last attempt


class Attempt(NamedTuple):
    result: Result
    sound: bool  # it ended by itself, with all its spans, and at a likely length
    gaps: int = 0  # words that are lost or made up


class Attempts:
    def __init__(self, reader: SourceReader, engine: PretrainedEngine) -> None:
        self._reader, self._engine, self._config = reader, engine, engine.config
        self._coverage = Coverage(engine.config.profile)

    def translate(self, sources: Mapping[int, Segment], beam: int) -> dict[int, Attempt]:
        """For each, the first sound attempt, or else the last. Hidden, each must fit the model."""
        attempts: dict[int, Attempt] = {}
        tried: set[tuple[int, str, int]] = set()
        for style, width in [*((style, beam) for style in STYLES), ("hidden", max(beam, _WIDE))]:
            readings: dict[int, Reading] = {}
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

    def _best(self, source: Segment, reading: Reading, outputs: list[Output]) -> Attempt:
        """A sound one with the fewest words lost or made up, and of those the likeliest."""
        attempts = []
        for output in outputs:
            attempts.append(self._attempt(source, reading, output))
            if attempts[-1].sound and not attempts[-1].gaps:
                break
        return min(attempts, key=lambda attempt: (not attempt.sound, attempt.gaps))

    def _attempt(self, source: Segment, reading: Reading, output: Output) -> Attempt:
        text = decode(output.tokens)
        restored = reading.stand_ins.restored(text)
        faults = {
            "the translation did not end": not output.ended,
            "a placeholder may be out of place": restored is None,
            "odd length": is_odd_length(reading.tokens, output.tokens),
        }
        doubts = [reason for reason, found in faults.items() if found]
        doubts += doubts_of(reading.tokens, output, self._config.confidence)
        segment = reading.stand_ins.repaired(text) if restored is None else restored
        segment = like_source(source, segment, self._config.languages[1])
        gaps = self._coverage.gaps(source, segment)
        result = Result(segment, output.score, (*doubts, *gaps.doubts()))
        return Attempt(result, not any(faults.values()), gaps.size)
