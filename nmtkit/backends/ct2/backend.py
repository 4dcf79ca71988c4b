"""The backend for pretrained models, which see neither tags nor typography, and get them back."""

from collections.abc import Collection, Sequence
from functools import cached_property

from nmtkit.align.lexical import LexicalTable
from nmtkit.backends.base import BackendStream, DecodeOptions, LagOptions, Request, Result
from nmtkit.backends.ct2.attempts import CheckedSearch
from nmtkit.backends.ct2.drafts import PrefixDrafter
from nmtkit.backends.ct2.encoding import SourceEncoder
from nmtkit.backends.ct2.stream import PretrainedStream, WholeSentenceBackend
from nmtkit.backends.tags import list_tagged_phrases, restore_tags, strip_tags
from nmtkit.errors import LineError
from nmtkit.markup.segment import Segment
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.tokenizer import PretrainedTokenizer, join_pieces
from nmtkit.segment.sentences import Sentence
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.sentence_ends import LETTERS

_WORD_TRANSLATIONS = 2  # for each word of a lexical table that is built on demand


class _LiveLexicon(Lexicon):
    """Lets a script without spaces arrive character by character, and not by whole sentences."""

    def may_cut(self, pair: str) -> bool:
        return True


class CTranslate2Backend(WholeSentenceBackend):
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
        self._encoder, self._target_pieces = SourceEncoder(model), model.sentencepiece[1]
        self._runtime = CTranslate2Runtime(model, device, precision, batch_size)
        self._search = CheckedSearch(self._encoder, self._runtime)

    @property
    def live_lexicon(self) -> Lexicon:
        lexicon = _LiveLexicon()
        lexicon.conventions = self.lexicon.conventions
        return lexicon

    def open_stream(self, options: DecodeOptions, lag: LagOptions) -> BackendStream:
        lag.check(has_policy=True)
        target = PretrainedTokenizer(self._target_pieces, self.config.vocabularies[1])
        drafter = PrefixDrafter(self._encoder, target, self._runtime)
        options = options._replace(beam=options.beam or self.config.beam)
        return PretrainedStream(self, drafter, options, lag)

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
        targets = self.restore_markup(sources, [result.segment for result in found])
        return [
            result._replace(segment=target if result.is_translated else source)
            for source, target, result in zip(sources, targets, found, strict=True)
        ]

    def restore_markup(
        self, sources: Sequence[Segment], targets: Sequence[Segment]
    ) -> list[Segment]:
        phrases = self._translate_tagged_phrases(sources)
        return [
            self._typeset(restore_tags(source, target, phrases, self.lexical_table))
            for source, target in zip(sources, targets, strict=True)
        ]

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
        texts = list_tagged_phrases(sources)
        tokens = [
            self._encoder.encode((text,), "hidden").tokens[: self._runtime.room] for text in texts
        ]
        outputs = [join_pieces(best.tokens) for (best,) in self._runtime.search(tokens, 1)]
        return dict(zip(texts, outputs, strict=True))

    def _typeset(self, segment: Segment) -> Segment:
        """Give a segment's text the quotes and spaces that the model's corpus has."""
        typeset = self.lexicon.conventions.typeset
        return tuple(typeset(part) if isinstance(part, str) else part for part in segment)
