"""Turns the pieces of near matches into the hints that steer a network's search."""

import re
from collections.abc import Sequence

from nmtkit.backends.native.encoding import EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.markup.segment import flatten_segment
from nmtkit.memory.repair import FuzzyMatch
from nmtkit.models.profile import PLAIN_TYPOGRAPHY
from nmtkit.search.biases import MatchBias
from nmtkit.text.patterns import CLOSING_MARKS

_STRENGTH, _POWER = 12.0, 2  # a token gains strength × similarity ** power

_PLAIN = str.maketrans(PLAIN_TYPOGRAPHY)
_UNQUOTED = str.maketrans("", "", "".join({*CLOSING_MARKS, *CLOSING_MARKS.values()} - set("'’")))


def hints_for(
    sentence: EncodedSentence, matches: Sequence[FuzzyMatch], preprocessor: Preprocessor
) -> list[MatchBias]:
    outputs, hints = preprocessor.config.vocabulary.outputs, []
    for similarity, pieces in matches:
        runs = (_ids(flatten_segment(piece), sentence, preprocessor) for piece in pieces)
        writable = [[token for token in run if token < outputs] for run in runs]
        hints.append(MatchBias(writable, _STRENGTH * similarity**_POWER))
    return hints


def _ids(text: str, sentence: EncodedSentence, preprocessor: Preprocessor) -> list[int]:
    """A piece as the network would write it, with a slot's token for what that stands for."""
    originals = (flatten_segment(original).strip() for original in sentence.originals)
    slots = {own: slot.token for own, slot in zip(originals, sentence.slots, strict=True)}
    longest_first = "|".join(map(re.escape, sorted(slots, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({longest_first})(?!\w)", text) if slots else [text]
    is_quoted = any(isinstance(part, str) and part.strip() for part in sentence.lead)
    ids = []
    for part in parts:
        if part in slots:
            ids.append(slots[part])
        else:  # the network sees no quotes or brackets around the whole
            plain = part.translate(_UNQUOTED if is_quoted else {}).translate(_PLAIN)
            ids += preprocessor.encode(plain, 1)
    return ids
