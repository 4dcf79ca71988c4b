"""The backend for pretrained models, which see neither tags nor typography, and get them back."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from nmtkit.align.lexical import LexicalTable, locate_phrase
from nmtkit.backends.base import Backend, BackendStream, DecodeOptions, LagOptions, Request, Result
from nmtkit.backends.ct2.attempts import CheckedSearch
from nmtkit.backends.ct2.placeholders import SourceEncoder, strip_tags
from nmtkit.errors import LineError, NmtkitError
from nmtkit.markup.segment import Segment, Span, build_segment
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.tokenizer import join_pieces
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.tags import place_tags
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.sentence_ends import LETTERS

_WORD_TRANSLATIONS = 2  # for each word of a lexical table that is built on demand
_LONGEST_PHRASE = 200  # characters


class CTranslate2Backend(Backend):
    """Translates with a pretrained Marian or T5 model."""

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
        self.profile, self.quality = model.config.profile, model.config.quality
        self.lexicon = Lexicon()
        self.lexicon.conventions = model.config.profile.conventions
        self._encoder = SourceEncoder(model)
        self._runtime = CTranslate2Runtime(model, device, precision, batch_size)
        self._search = CheckedSearch(self._encoder, self._runtime)

    def open_stream(self, options: DecodeOptions, lag: LagOptions) -> BackendStream:
        raise NmtkitError(
            "a pretrained model reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, which this model can teach (see docs/guides/pretrained.md)"
        )

    def check_length(self, sentence: Sentence) -> None:
        if (size := self._search.count_tokens(strip_tags(sentence.segment))) > self._runtime.room:
            raise LineError(
                f"it has {size:,} tokens, and the model reads at most {self._runtime.room}; "
                "leave out --no-split"
            )

    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        """Translate sentences without their tags, and put those back. Matches play no part."""
        sources, beam = [request.segment for request in requests], options.beam or self.config.beam
        found = self._search.translate(list(map(strip_tags, sources)), beam, options.split)
        phrases = self._translate_tagged_phrases(sources)
        results = []
        for source, result in zip(sources, found, strict=True):
            if result.is_translated:
                source = self._typeset(self._place_tags(source, result.segment, phrases))
            results.append(result._replace(segment=source))
        return results

    def find_unwritable(self, word: str) -> set[str]:
        if self.config.family != "t5":  # only T5 writes with the vocabulary that it reads with
            return set()
        return set(self._encoder.find_unreadable(word)).difference(self._outputs)

    @cached_property
    def _outputs(self) -> frozenset[str]:
        return frozenset(self.config.vocabularies[1])

    def build_lexical_table(self, words: Collection[str]) -> LexicalTable:
        asked = sorted(word for word in words if not self._encoder.find_unreadable(word))
        tokens = [
            self._encoder.tokenizer.encode_source(word)[: self._runtime.room] for word in asked
        ]
        found = self._runtime.search(tokens, _WORD_TRANSLATIONS)
        texts = (" ".join(join_pieces(output.tokens) for output in own).lower() for own in found)
        return dict(zip(asked, map(LETTERS.findall, texts), strict=True))

    def _translate_tagged_phrases(self, sources: Sequence[Segment]) -> dict[str, str]:
        """Translate by itself each phrase that stands alone between a pair of tags."""
        texts = list(
            dict.fromkeys(t for one in sources for t in _find_tagged_phrases(one).values())
        )
        tokens = [
            self._encoder.encode((text,), "hidden").tokens[: self._runtime.room] for text in texts
        ]
        outputs = [join_pieces(best.tokens) for (best,) in self._runtime.search(tokens, 1)]
        return dict(zip(texts, outputs, strict=True))

    def _place_tags(self, source: Segment, target: Segment, phrases: Mapping[str, str]) -> Segment:
        """Put the source's tags into the target, around each tagged phrase's own translation.

        A model that was never fine-tuned has no lexical table, and a phrase is surer in any case.
        A phrase that is found becomes one span on both sides, while the other tags are placed.
        """
        parts, elements = list(source), dict[str | Span, Segment]()
        for place, text in _find_tagged_phrases(source).items():
            forms = phrases[text], text, *self.lexical_table.get(text.lower(), ())[:2]
            if found := locate_phrase(target, forms, place / len(source)):
                number, start, end = found
                part, anchor = str(target[number]), Span("code", f"phrase {place}", "anchor")
                elements[anchor] = source[place - 1], part[start:end], source[place + 1]
                parts[place - 1 : place + 2] = "", anchor, ""
                cut = part[:start], anchor, part[end:]
                target = build_segment([*target[:number], *cut, *target[number + 1 :]])
        placed = place_tags(build_segment(parts), target, self.lexical_table)
        return build_segment(piece for part in placed for piece in elements.get(part, (part,)))

    def _typeset(self, segment: Segment) -> Segment:
        """Give a segment's text the quotes and spaces that the model's corpus has."""
        typeset = self.lexicon.conventions.typeset
        return tuple(typeset(part) if isinstance(part, str) else part for part in segment)


def _find_tagged_phrases(segment: Segment) -> dict[int, str]:
    """Find the texts that stand alone between two tags, unless that is all the text."""
    if sum(isinstance(part, str) and any(map(str.isalnum, part)) for part in segment) < 2:
        return {}
    phrases = {}
    triples = zip(segment, segment[1:], segment[2:], strict=False)
    for place, (before, text, after) in enumerate(triples, 1):
        if isinstance(before, Span) and isinstance(text, str) and isinstance(after, Span):
            is_pair = (before.kind, after.kind) == ("open", "close") and before.name == after.name
            if (
                is_pair
                and text[0].isalnum()
                and text[-1].isalnum()
                and len(text) <= _LONGEST_PHRASE
            ):
                phrases[place] = text
    return phrases
