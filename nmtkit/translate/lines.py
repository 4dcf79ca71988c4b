"""Raw text to raw text, whole lines at a time."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from nmtkit.errors import LineError, NmtkitError
from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.translate.doubts import Doubts
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.review import Report, Review, Translation
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.glossary import Terms
from nmtkit.translate.source.line import SourceLine
from nmtkit.translate.target.line import TargetLine

Models = str | Path | Sequence[str | Path]


def model_paths(model: Models) -> Sequence[str | Path]:
    paths: list[Any] = (
        [*model] if isinstance(model, Iterable) and not isinstance(model, str) else [model]
    )
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise NmtkitError(f"`model` is a model file or a list of them, not {model!r}")
    return paths


class Lines:
    """The steps of translating a line, apart, so that a caller can batch the search."""

    def __init__(self, decoder: Decoder, preprocessor: Preprocessor, split: bool = True) -> None:
        self._decoder, self._preprocessor, self._split = decoder, preprocessor, split
        self.doubts = Doubts(decoder.config)
        # An eager model gives the same text live and whole, so it may not use a line's end.
        self._foresees = not decoder.config.architecture.writes_epsilon

    def prepare(self, line: str) -> list[Sentence]:
        source = SourceLine(self._preprocessor, self._split, line if self._foresees else "")
        source.add(self._preprocessor.chunker.cut(line), complete=True)
        *sentences, _ = source.sentences
        self._decoder.check_length(sentences[0].ids)
        return [sentence for sentence in sentences if sentence.ids or sentence.prefix] or sentences

    def search(self, sentences: Sequence[Sentence], nbest: int = 1) -> list[list[Hypothesis]]:
        return self._decoder.search([s.ids for s in sentences], nbest, [s.slots for s in sentences])

    def translate(self, lines: Sequence[list[Sentence]]) -> list[Translation]:
        found = iter(self.search([sentence for line in lines for sentence in line]))
        return [self._finished([(s, next(found)[0]) for s in line]) for line in lines]

    def _finished(self, found: list[tuple[Sentence, Hypothesis]]) -> Translation:
        doubts = dict.fromkeys(reason for pair in found for reason in self.doubts.of(*pair))
        return Translation(self.spell(found), tuple(doubts))

    def spell(self, found: Iterable[tuple[Sentence, Hypothesis]]) -> str:
        """The text of a line, from its sentences and their translations."""
        target, pieces = TargetLine(self._preprocessor), []
        for sentence, hypothesis in found:
            target.write(zip(hypothesis.tokens, hypothesis.seen, strict=True), sentence)
            pieces.append(target.close(sentence))
        return "".join(pieces)

    def __call__(self, lines: Sequence[str]) -> list[Translation]:
        return self.translate([self.prepare(line) for line in lines])


class Translator:
    """Translates raw text, as `nmtkit translate` does.

    `model` is a model file, or several for an ensemble. `beam` defaults to the model's own
    setting, and `device` to a GPU only for a large model. `glossary` is a glossary file, or maps
    each term to its translation, or to None if it is to stay. `review` is called with a dict for
    each line in doubt: its `line`, `reason`, `source` and `output`. Faults raise `NmtkitError`.
    """

    def __init__(
        self,
        model: Models,
        *,
        beam: int | None = None,
        device: str | None = None,
        glossary: Terms | None = None,
        review: Report | None = None,
    ) -> None:
        self._review = Review(review)
        decoder = Decoder.load(model_paths(model), device, beam=beam)
        self._lines = Lines(decoder, Preprocessor(decoder.config, glossary=glossary))

    def translate(self, lines: Iterable[str]) -> list[str]:
        """One translation for each line."""
        if isinstance(lines, str):
            raise TypeError("translate() takes a list of lines, not one string")
        lines, prepared = list(lines), []
        for number, line in enumerate(lines, 1):
            try:
                if not isinstance(line, str):
                    raise LineError(f"it is {type(line).__name__}, not a string")
                prepared.append(self._lines.prepare(line.rstrip("\r\n")))
            except LineError as error:
                raise error.at("the text", number) from None
        found = self._lines.translate(prepared)
        for number, (line, translation) in enumerate(zip(lines, found, strict=True), 1):
            self._review.add(number, line, translation)
        return [translation.text for translation in found]
