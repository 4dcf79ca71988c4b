"""Raw text to raw text, whole lines at a time."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from nmtkit.search.decoder import Decoder
from nmtkit.search.hypotheses import Hypothesis
from nmtkit.search.rules import rules_for
from nmtkit.text.tokenizer import words
from nmtkit.text.verbatim import glued
from nmtkit.translate.preprocess import Sentence, SourceLine, TargetLine, Tools

Models = str | Path | Sequence[str | Path]


def model_paths(model: Models) -> Sequence[str | Path]:
    return [model] if isinstance(model, str | Path) else model


class Lines:
    """The steps of translating a line, apart, so that a caller can batch the search."""

    def __init__(self, decoder: Decoder, split: bool, protect: bool) -> None:
        self.tools = Tools(decoder.card)
        self._decoder = decoder
        self._split, self._protect = split, protect
        self._rules = rules_for(decoder.card, decoder.settings)

    def prepare(self, line: str) -> list[Sentence]:
        source = SourceLine(self.tools, self._split, self._protect)
        sentences = [source.sentence]
        found = glued(words(line)) if self._protect else words(line)
        for word, following in zip(found, [*found[1:], ""], strict=False):
            if source.breaks_before(word):
                sentences.append(source.sentence)
            source.add(word, following)
        self._decoder.check_length(sentences[0].ids)
        return sentences

    def translate(self, lines: Sequence[list[Sentence]]) -> list[str]:
        found = iter(self._decoder.search([s.ids for line in lines for s in line]))
        return [self.spell([(s, next(found)[0]) for s in line]) for line in lines]

    def spell(self, translations: Iterable[tuple[Sentence, Hypothesis]]) -> str:
        target, pieces = TargetLine(self.tools), []
        for sentence, hypothesis in translations:
            for token, step in zip(hypothesis.tokens, hypothesis.seen, strict=True):
                pieces.append(target.add(token, self._rules.seen(step), sentence))
            pieces.append(target.close(sentence))
        return "".join(pieces)


class Translator:
    """Translates raw text, as `nmtkit translate` does.

    `model` is a model file, or several for an ensemble. `beam` defaults to the model's own
    setting, and `device` to a GPU if there is one. Faults raise `NmtkitError`.
    """

    def __init__(self, model: Models, *, beam: int | None = None, device: str | None = None):
        self._lines = Lines(Decoder.load(model_paths(model), device, beam=beam), True, True)

    def translate(self, lines: Iterable[str]) -> list[str]:
        """One translation for each line."""
        if isinstance(lines, str):
            raise TypeError("translate() takes a list of lines, not one string")
        return self._lines.translate([self._lines.prepare(line) for line in lines])
