"""A backend that works on strings, to stand in for a model."""

import re

from nmtkit import Translator
from nmtkit.backends.base import Backend, Result
from nmtkit.markup.segment import Span, build_segment

FIRST_MASK = 0xF0000


class NoEstimate:
    """Leaves a translation as it is, since one in capitals would be a copy, and be withheld."""

    def assess(self, unit, translation, memory):
        return translation


class ToyBackend(Backend):
    """Applies a function to each sentence, in which a span is one private character."""

    def __init__(self, function=str.upper, languages=("en", "fr")):
        self.function, self.languages, self.asked = function, languages, []

    def translate(self, requests, search):
        return [self.result(request.segment) for request in requests]

    def build_estimator(self):
        return NoEstimate()

    def result(self, segment):
        masks = {chr(FIRST_MASK + n): p for n, p in enumerate(segment) if isinstance(p, Span)}
        text = "".join(
            p if isinstance(p, str) else chr(FIRST_MASK + n) for n, p in enumerate(segment)
        )
        self.asked.append(text)
        parts = re.split("([\U000f0000-\U000ffffd])", self.function(text))
        return Result(build_segment(masks.get(part, part) for part in parts))


def toy_translator(function=str.upper, languages=("en", "fr"), **options):
    return Translator(ToyBackend(function, languages), **options)
