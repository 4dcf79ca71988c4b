"""Turns source segments into a pretrained model's tokens, for translating and for fine-tuning."""

import re
from functools import lru_cache
from typing import NamedTuple

from nmtkit.backends.placeholders import MaskedSegment, MaskingStyle
from nmtkit.markup.segment import Segment
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.segment.case import is_all_capitals

_SPACES = re.compile(r"\s+")
_CACHED_WORDS = 10_000


class EncodedSource(NamedTuple):
    """A source as the model reads it: the masked segment, and the tokens of its text."""

    masked: MaskedSegment
    tokens: list[str]


class SourceEncoder:
    """Turns source segments into a pretrained model's tokens."""

    def __init__(self, model: PretrainedModel) -> None:
        self.tokenizer = PretrainedTokenizer(model.sentencepiece[0], model.config.vocabularies[0])
        self.find_unreadable = lru_cache(_CACHED_WORDS)(self.tokenizer.find_unreadable)
        missing_marks = PLAIN_TYPOGRAPHY.keys() - self.tokenizer.tokens
        self._plain_marks = str.maketrans({mark: PLAIN_TYPOGRAPHY[mark] for mark in missing_marks})

    def encode(self, segment: Segment, style: MaskingStyle) -> EncodedSource:
        """Mask and tokenize a segment. A segment in capitals is first put into sentence case."""
        if is_all_capitals(segment):
            first, *rest = (part.lower() if isinstance(part, str) else part for part in segment)
            segment = first.capitalize() if isinstance(first, str) else first, *rest
        masked = self.mask(segment, style)
        return EncodedSource(masked, self.tokenizer.encode_source(masked.text))

    def mask(self, segment: Segment, style: MaskingStyle) -> MaskedSegment:
        """Mask a segment, with plain spaces and plain forms of the marks that the model lacks."""
        parts = (
            _SPACES.sub(" ", part).translate(self._plain_marks) if isinstance(part, str) else part
            for part in segment
        )
        return MaskedSegment(tuple(parts), style, self.find_unreadable)
