"""Finds what the words between two tags may become, by translating them alone.

A model that was never fine-tuned has no table of word links by which to place tags.
"""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence

from nmtkit.markup.segment import Segment, Span
from nmtkit.models.pretrained.engine import PretrainedEngine
from nmtkit.models.pretrained.tokenizer import decode
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.translate.pretrained.reading import SourceReader


class Phrases:
    def __init__(
        self, sources: Iterable[Segment], reader: SourceReader, engine: PretrainedEngine
    ) -> None:
        self._known = engine.config.profile.translations
        texts = list(dict.fromkeys(text for source in sources for text in _tagged(source)))
        tokens = [reader.read((text,), "hidden").tokens[: engine.room] for text in texts]
        outputs = [decode(best.tokens) for (best,) in engine.search(tokens, 1)]
        self._translated = dict(zip(texts, outputs, strict=True))

    def translations(self, source: Segment) -> Mapping[str, Sequence[str]]:
        """For the words of one of the sources. The longest of a phrase's words tell most."""
        found: dict[str, tuple[str, ...]] = {}
        for text in _tagged(source):
            theirs = sorted(LETTERS.findall(self._translated[text].lower()), key=len, reverse=True)
            for word in LETTERS.findall(text.lower()):
                found[word] = *self._known.get(word, ())[:1], *theirs
        return ChainMap(found, self._known)


def _tagged(segment: Segment) -> list[str]:
    """The texts that stand inside tags, unless that is all of them."""
    inside, outside, depth = [], False, 0
    for part in segment:
        if isinstance(part, Span):
            depth += {"open": 1, "close": -1}.get(part.kind, 0)
        elif LETTERS.search(part):
            inside += [part.strip()] * (depth > 0)
            outside |= depth <= 0
    return inside if outside or len(inside) > 1 else []
