"""A pretrained model's SentencePiece tokenizer, and the test for text that the model cannot read.

SentencePiece normalises text before it cuts it into pieces. A source is normalised, because the
model was trained that way. A fine-tuning target is not, so that the model learns to write the
characters that people wrote.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby

import regex
from sentencepiece import SentencePieceProcessor

SPACE = "▁"  # SentencePiece's mark for a space
_OPAQUE = "\ue000"  # a private-use character, which normalisation keeps and no piece contains
_GRAPHEME = regex.compile(r"\X")
_BYTE_PIECE = regex.compile("<0x[0-9A-F]{2}>")

# Normalisation changes the meaning of these forms: it turns x² into x2, and ℝ into R.
_MEANINGFUL_FORMS = ("<super>", "<sub>", "<fraction>", "<circle>", "<square>", "<font>")
_ORDINAL_MARKS = "ªº"  # superscripts too, but a model has often read 1º as 1o


class PretrainedTokenizer:
    """The tokenizer of one side, source or target, of a pretrained model."""

    def __init__(self, sentencepiece: bytes, vocabulary: Sequence[str]) -> None:
        self._processor = SentencePieceProcessor(model_proto=sentencepiece)
        self._vocabulary = vocabulary
        self.tokens = frozenset(vocabulary)
        self._is_unchanged = cache(self._survives_normalization)

    @cached_property
    def ids(self) -> dict[str, int]:
        """The id of each token. Only fine-tuning needs ids, so they are listed on first use."""
        return {token: number for number, token in enumerate(self._vocabulary)}

    def encode_source(self, text: str) -> list[str]:
        """Return the tokens of the normalised text, as the model read them in its training.

        OPUS-MT's vocabularies omit some of SentencePiece's pieces. Such a piece is spelled out as
        single characters, and so is a run of unknown characters.
        """
        tokens = []
        for piece in self._processor.encode(text, out_type=str):
            if piece in self.tokens:
                tokens.append(piece)
            else:
                tokens.extend(piece)
        return tokens

    def encode(self, text: str) -> list[str]:
        """Return tokens that `join_pieces` turns back into the text, except for runs of spaces.

        A character that normalisation would change becomes a token of its own.
        """
        changed = iter([character for character in text if not self._is_unchanged(character)])
        shielded = "".join(c if self._is_unchanged(c) else _OPAQUE for c in text)
        tokens = self.encode_source(shielded)
        return [next(changed) if token == _OPAQUE else token for token in tokens]

    def find_unreadable(self, text: str) -> set[str]:
        """Return the characters of a source, each with its combining marks, that the model loses.

        A character is lost if it is in an unknown piece, or if normalisation drops or distorts it.
        The answer depends on the word: a vocabulary may have `▁Êtes` and still no `Ê` alone.
        """
        unknown = set(self.encode_source(text)) - self.tokens
        if not unknown and text.isascii() and text.isprintable():
            return set()
        return {
            grapheme
            for grapheme in set(_GRAPHEME.findall(text)) - {" "}
            if self._is_lost(grapheme, unknown)
        }

    def find_similar_token(self, character: str) -> str | None:
        """Return the vocabulary's token for a character without its accent, or in lower case."""
        unaccented = unicodedata.normalize("NFKD", character)[0].replace(" ", SPACE)
        candidates = unaccented, character.lower()
        return next((token for token in candidates if token in self.tokens), None)

    def _is_lost(self, grapheme: str, unknown: set[str]) -> bool:
        """Tell whether normalisation drops a grapheme, distorts it, or leaves it unknown."""
        normalized = self._processor.normalize(grapheme).strip(SPACE)
        if not normalized or SPACE in grapheme or not unknown.isdisjoint(normalized):
            return True
        return any(
            unicodedata.decomposition(character).startswith(_MEANINGFUL_FORMS)
            for character in grapheme
            if character not in normalized and character not in _ORDINAL_MARKS
        )

    def _survives_normalization(self, character: str) -> bool:
        """Tell whether SentencePiece's normalisation leaves a character as it is."""
        tokens = self.encode_source(_OPAQUE + character + _OPAQUE)
        return character == " " or (character in tokens and character != SPACE)


def join_pieces(tokens: Iterable[str]) -> str:
    """Return the text of a sequence of tokens. A run of tokens such as `<0xC3>` is UTF-8."""
    parts = []
    for are_bytes, run in groupby(tokens, _is_byte_piece):
        if are_bytes:
            parts.append(bytes(int(token[1:-1], 16) for token in run).decode(errors="ignore"))
        else:
            parts.extend(run)
    return " ".join(filter(None, "".join(parts).split(SPACE)))


def _is_byte_piece(token: str) -> bool:
    return token.startswith("<0x") and bool(_BYTE_PIECE.fullmatch(token))
