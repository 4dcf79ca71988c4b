"""Places tags by translating the text between them alone, and finding that in the whole.

A model that was never fine-tuned has no table of word links, and a phrase is surer in any case.
"""

from collections.abc import Iterable, Iterator

import regex

from nmtkit.backends.ct2.placeholders import SourceEncoder
from nmtkit.markup.segment import Segment, Span, build_segment
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.tokenizer import join_pieces
from nmtkit.segment.tags import place_tags
from nmtkit.text.patterns import UNSPACED

_WORD = regex.compile(rf"(?V1)[\w--[{UNSPACED}]]+|\w")
_LIKE_ENOUGH = 0.5
_LONGEST = 200  # characters of a phrase


class Phrases:
    def __init__(
        self, sources: Iterable[Segment], reader: SourceEncoder, engine: CTranslate2Runtime
    ) -> None:
        self._links = engine.config.profile.translations
        texts = list(dict.fromkeys(text for source in sources for _, text in _phrases(source)))
        tokens = [reader.read((text,), "hidden").tokens[: engine.room] for text in texts]
        outputs = [join_pieces(best.tokens) for (best,) in engine.search(tokens, 1)]
        self._translated = dict(zip(texts, outputs, strict=True))

    def with_tags(self, source: Segment, target: Segment) -> Segment:
        """Each phrase that is found becomes one span on both sides while the rest are placed."""
        ours, elements = list(source), dict[Span, Segment]()
        for place, text in _phrases(source):
            likes = self._translated[text], text, *self._links.get(text.lower(), ())[:2]
            if found := _likest(target, likes, place / len(source)):
                number, start, end = found
                part, anchor = str(target[number]), Span("code", "", f"phrase {place}")
                elements[anchor] = source[place - 1], part[start:end], source[place + 1]
                ours[place - 1 : place + 2] = "", anchor, ""
                cut = part[:start], anchor, part[end:]
                target = build_segment([*target[:number], *cut, *target[number + 1 :]])
        placed = place_tags(build_segment(ours), target, self._links)
        parts = (
            elements.get(part, (part,)) if isinstance(part, Span) else (part,) for part in placed
        )
        return build_segment(part for own in parts for part in own)


def _phrases(segment: Segment) -> Iterator[tuple[int, str]]:
    """The texts that are alone between a pair of tags, and their places, unless they are all."""
    if sum(isinstance(part, str) and bool(_WORD.search(part)) for part in segment) < 2:
        return
    triples = zip(segment, segment[1:], segment[2:], strict=False)
    for place, (before, text, after) in enumerate(triples, 1):
        if isinstance(before, Span) and isinstance(text, str) and isinstance(after, Span):
            paired = (before.kind, after.kind) == ("open", "close") and before.name == after.name
            if paired and text[0].isalnum() and text[-1].isalnum() and len(text) <= _LONGEST:
                yield place, text


def _likest(target: Segment, likes: tuple[str, ...], share: float) -> tuple[int, int, int] | None:
    """The run of words most like one of these texts: the number of its part, its start and end.

    Of equal ones, it is that nearest to this share of the way through.
    """
    wanted = list(map(_trigrams, likes))
    most = max(len(_WORD.findall(like)) for like in likes) + 2
    offers = []
    for number, part in enumerate(target):
        words = list(_WORD.finditer(part)) if isinstance(part, str) else []
        for i, first in enumerate(words):
            distance = abs((number + i / len(words)) / len(target) - share)
            for last in words[i : i + most]:
                own = _trigrams(first.string[first.start() : last.end()])
                likeness = max(2 * len(own & like) / (len(own) + len(like)) for like in wanted)
                offers.append((likeness, -distance, (number, first.start(), last.end())))
    likeness, _, found = max(offers, default=(0, 0, None))
    return found if likeness >= _LIKE_ENOUGH else None


def _trigrams(text: str) -> set[str]:
    text = f" {' '.join(_WORD.findall(text.lower()))} "
    return {text[i : i + 3] for i in range(len(text) - 2)}
