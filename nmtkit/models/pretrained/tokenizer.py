"""A pretrained model's SentencePiece tokenizer, made to lose no character."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from sentencepiece import SentencePieceProcessor

SPACE = "▁"
_GLUE = "\ue000"  # of private use, so no piece holds it


class PretrainedTokenizer:
    """For one side. SentencePiece alone would make `²` a `2`, and what it lacks `<unk>`."""

    def __init__(self, sentencepiece: bytes, vocabulary: Sequence[str]) -> None:
        self._processor = SentencePieceProcessor(model_proto=sentencepiece)
        self.ids = {token: number for number, token in enumerate(vocabulary)}
        self._is_native = cache(self._survives)

    def _survives(self, character: str) -> bool:
        pieces = self._pieces(_GLUE + character + _GLUE)
        return character == " " or (character in pieces and character != SPACE)

    def _pieces(self, text: str) -> list[str]:
        """A piece that the vocabulary lacks is spelled out."""
        pieces = self._processor.encode(text, out_type=str)
        return [part for piece in pieces for part in ([piece] if piece in self.ids else piece)]

    def lacks(self, text: str) -> set[str]:
        """The characters of the text that no token stands for."""
        return {c for c in set(text) if c == SPACE or (c != " " and c not in self.ids)}

    def encode(self, text: str) -> list[str]:
        """Tokens that `decode` turns back into the text, but for runs of spaces."""
        odd = iter([c for c in text if not self._is_native(c)])
        glued = "".join(c if self._is_native(c) else _GLUE for c in text)
        return [next(odd) if piece == _GLUE else piece for piece in self._pieces(glued)]

    def nearest(self, character: str) -> list[str]:
        """Tokens like a character that is lacking, from which its embedding can start."""
        bare = unicodedata.normalize("NFKD", character)[0].replace(" ", SPACE)
        return [token for token in (bare, character.lower()) if token in self.ids]


def join_pieces(tokens: Iterable[str]) -> str:
    return " ".join(filter(None, "".join(tokens).split(SPACE)))
