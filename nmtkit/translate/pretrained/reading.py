"""A sentence as a pretrained model's tokens. Translating and fine-tuning both read this way."""

import re
from typing import NamedTuple

from nmtkit.markup.segment import PROTECTED, Segment, segment_of
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import Tokenizer
from nmtkit.models.profile import PLAIN
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.translate.pretrained.stand_ins import StandIns, Style

_SPACES = re.compile(r"\s+")


class Reading(NamedTuple):
    stand_ins: StandIns
    tokens: list[str]


class SourceReader:
    def __init__(self, model: PretrainedModel) -> None:
        self.tokenizer = Tokenizer(model.sentencepiece[0], model.config.vocabularies[0])
        self._plain = str.maketrans({m: like for m, like in PLAIN.items() if self.lacks(m)})

    def lacks(self, text: str) -> set[str]:
        return self.tokenizer.lacks(text)

    def plain(self, text: str) -> str:
        """With ordinary spaces, and without the typographic marks that the model lacks."""
        return _SPACES.sub(" ", text).translate(self._plain)

    def stand_ins(self, segment: Segment, style: Style) -> StandIns:
        segment = tuple(self.plain(part) if isinstance(part, str) else part for part in segment)
        return StandIns(segment, style, self.lacks)

    def read(self, segment: Segment, style: Style) -> Reading:
        if is_shouted(segment):
            first, *rest = (part.lower() if isinstance(part, str) else part for part in segment)
            segment = first.capitalize() if isinstance(first, str) else first, *rest
        stand_ins = self.stand_ins(segment, style)
        return Reading(stand_ins, self.tokenizer.encode(stand_ins.text))


def is_shouted(segment: Segment) -> bool:
    """Whether it is in capitals, which a model reads badly, and is more than abbreviations."""
    text = " ".join([part for part in segment if isinstance(part, str)])
    if not text.isupper():
        return False
    words = LETTERS.findall(text)
    return len(words) > 2 or max(map(len, words), default=0) > 5


def without_tags(segment: Segment) -> Segment:
    """A tag that stands alone, such as a line break, parts the words beside it."""
    kept = (
        part if isinstance(part, str) or part.kind in PROTECTED else " " * (part.kind == "void")
        for part in segment
    )
    parts = list(segment_of(kept))
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    return segment_of(parts)
