"""Between raw text and a model's ids, a word at a time.

Whole-line and live translation both go through these classes, and so give the same text.
"""

import regex

from nmtkit.errors import NmtkitError
from nmtkit.models.card import Card
from nmtkit.search.rules import UNLIMITED
from nmtkit.text.bpe import MARKER, Segmenter
from nmtkit.text.detokenizer import Detokenizer, Spacing
from nmtkit.text.records import Memo, tokens
from nmtkit.text.tokenizer import Tokenizer, escape
from nmtkit.text.verbatim import COPIED, GLUE
from nmtkit.translate.placeholders import Copies
from nmtkit.translate.segmented import Intake

_STOPS = regex.compile(r"[.!?…。！？।؟]+")
_CLOSERS = regex.compile(r"&quot;|&apos;|&#93;|[\p{Pe}\p{Pf}“‘]")
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}\"'¿¡„]*[\p{Lu}\p{Lt}\p{Lo}\d]|«$")
_PIECES = regex.compile(
    rf"(?<copy>{COPIED.pattern})|(?:(?!{COPIED.pattern})[\w’-])+|[^{GLUE}]", regex.V1
)
_SHORTEST_CUT = 64  # subwords


class Tools:
    """The text stages that a model's training data went through."""

    def __init__(self, card: Card) -> None:
        if card.languages is None or card.codes is None:
            raise NmtkitError(
                "the model was trained without --langs or --codes, so it cannot prepare raw text; "
                "pipe through `tokenize` and `bpe apply` and use `decode`, or train with both"
            )
        self.card = card
        self.tokenizers = [Tokenizer(language) for language in card.languages]
        self.segmenter = Segmenter(card.codes)
        self.detokenizer = Detokenizer(card.languages[1])
        self.intake = Intake(card)
        self.pieces = Memo(self._pieces)

    def _pieces(self, token: str) -> list[tuple[str, bool]]:
        """A token, cut around what must be copied. Each piece says whether it is that."""
        text = self.detokenizer(token)
        # A word such as 3rd that is common enough to be one subword has a translation.
        learned = token in self.card.vocabulary.ids and token.isalnum() and not token.isdigit()
        if learned or not (GLUE in text or COPIED.search(text)):
            return [(token, False)]
        found = _PIECES.finditer(text)
        return [(escape(piece[0].replace(GLUE, " ")), bool(piece["copy"])) for piece in found]

    def segment(self, text: str, side: int) -> list[str]:
        """`tokenize | bpe apply`, for the source (0) or the target (1)."""
        return tokens(self.segmenter(self.tokenizers[side](text)))


class Sentence:
    def __init__(self, card: Card) -> None:
        self.ids: list[int] = []
        self.copies = Copies(card)


class SourceLine:
    """Cuts one line's words into sentences of ids."""

    def __init__(self, tools: Tools, split: bool, protect: bool) -> None:
        self._tools = tools
        self._split = split
        self._protect = protect
        self._longest = max(tools.card.longest_source, _SHORTEST_CUT)
        self._quotes = ""
        self._stopped = False
        self.sentence = Sentence(tools.card)

    def breaks_before(self, word: str) -> bool:
        """Start a new sentence if one begins with this word, or the last has run too long."""
        ended = self._stopped and _OPENING.match(word)
        if not (self._split and (ended or len(self.sentence.ids) >= self._longest)):
            return False
        self.sentence, self._stopped = Sentence(self._tools.card), False
        return True

    def add(self, word: str, following: str) -> list[int]:
        """Append a word to the sentence, and give its ids."""
        tools, sentence = self._tools, self.sentence
        before = len(sentence.ids)
        text, self._quotes = tools.tokenizers[0].word(word, following, self._quotes)
        for token, copied in self._pieces(text):
            read: str | None = token
            if copied:
                read = sentence.copies.hide(token, len(sentence.ids))
            elif self._protect:
                sentence.copies.notice(token, len(sentence.ids))
            if read is None:
                sentence.ids.append(tools.card.vocabulary.unknown)
            else:
                sentence.ids += tools.intake.encode(tools.segmenter(read).split(" "))
            if token.isalnum() or not _CLOSERS.fullmatch(token):
                self._stopped = not token.isalnum() and bool(_STOPS.fullmatch(token))
        return sentence.ids[before:]

    def _pieces(self, text: str) -> list[tuple[str, bool]]:
        if not self._protect:
            return [(token, False) for token in text.split(" ")]
        return [piece for token in text.split(" ") for piece in self._tools.pieces[token]]


class TargetLine:
    """Turns one line's ids into text. Each call gives what is to be appended."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._spacing = Spacing()
        self._partial = ""

    def add(self, token: int, seen: int, sentence: Sentence) -> str:
        subword = self._tools.card.vocabulary.tokens[token]
        if subword.endswith(MARKER):
            self._partial += subword[: -len(MARKER)]
            return ""
        whole, self._partial = self._partial + subword, ""
        return self._spell(sentence.copies.restore(whole, seen))

    def close(self, sentence: Sentence) -> str:
        """The end of a sentence."""
        rest = sentence.copies.restore(self._partial, UNLIMITED) if self._partial else []
        self._partial = ""
        return self._spell(rest + sentence.copies.owed(UNLIMITED))

    def _spell(self, found: list[str]) -> str:
        text = ""
        for token in found:
            piece, self._spacing = self._tools.detokenizer.step(token, self._spacing)
            text += piece
        return text
