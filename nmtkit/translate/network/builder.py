"""Puts one sentence together from the pieces of its words."""

from nmtkit.markup.segment import Segment, Span, spans_of, text_of
from nmtkit.models.profile import PLAIN
from nmtkit.text.scripts import PAIRS
from nmtkit.translate.network.pieces import Piece
from nmtkit.translate.network.placeholders import Placeholders
from nmtkit.translate.network.sentence import Sentence
from nmtkit.translate.tags import InlineTag
from nmtkit.translate.words import Word

_OPENERS = {closer: opener for opener, closer in PAIRS.items()}
_CURLY = frozenset("“”„")
_LONGEST_SLOT = 1000  # characters; neighbours are joined up to this
STRAIGHT = str.maketrans({mark: PLAIN[mark] for mark in PLAIN.keys() & {*PAIRS, *_OPENERS}})


class Builder:
    """`outside` lists the quotes and brackets that opened before the sentence's first token."""

    def __init__(self, placeholders: Placeholders, outside: list[str]) -> None:
        self.sentence = Sentence()
        self._placeholders, self._outside = placeholders, outside
        self._growing = ""  # the kind of the last piece, if its slot may take the next one too
        self._inner = 0  # brackets that the model has seen open

    def add(self, word: Word, pieces: tuple[Piece, ...]) -> None:
        sentence = self.sentence
        space = word.space if sentence.source else ""
        sentence.source.append(word)
        for piece in pieces:
            if piece.kind == "word":
                self._add_word(piece)
            elif piece.kind == "tag":
                (tag,) = piece.content
                assert isinstance(tag, Span)
                self._add_tag(piece.content, tag.kind, tag.name, space, piece is pieces[-1])
            elif piece.kind in ("punctuation", "unseen"):
                self._add_punctuation(piece, word, space, piece is pieces[-1])
            else:
                self._add_protected(piece, space)
            space = ""
        if sentence.words:
            sentence.ready = len(sentence.ids) - bool(self._growing)

    def close(self) -> None:
        sentence = self.sentence
        if not (sentence.words and sentence.ids):  # there is nothing for the model to translate
            sentence.ids, sentence.slots, sentence.words = [], [], 0
        sentence.ready, sentence.closed = len(sentence.ids), True

    def _add_word(self, piece: Piece) -> None:
        sentence = self.sentence
        if not piece.known:
            sentence.unknown.append(piece.text)
        sentence.add(piece.text, piece.ids)
        sentence.words += 1
        self._growing = ""

    def _add_punctuation(self, piece: Piece, word: Word, space: str, last: bool) -> None:
        """The model gets it, unless it is a quote or a bracket around the whole, or unseen."""
        sentence, mark = self.sentence, piece.text
        sentence.curly_quotes |= not _CURLY.isdisjoint(word.bare)
        if not sentence.keys and not mark.startswith(("¿", "¡")):
            if mark in PAIRS:
                self._outside[:] = [*self._outside[-8:], mark.translate(STRAIGHT)]
            sentence.lead += space, _as_written(mark, word.bare, first=True)
            return
        closes = mark in _OPENERS and not (space and mark in "\"'") and not self._inner
        if closes and self._outside[-1:] == [_OPENERS[mark].translate(STRAIGHT)]:
            self._outside.pop()
            written = _as_written(mark, word.bare, first=False)
            self._add_tag((written,), "close", _OPENERS.get(written, written), space, last)
        elif piece.kind == "punctuation":
            self._inner = max(0, self._inner + (mark in "([") - (mark in ")]"))
            sentence.add(mark, piece.ids)
            self._growing = ""
        elif mark in _OPENERS and not space:
            self._add_tag((mark,), "close", _OPENERS[mark], space, last)
        else:
            self._add_tag((mark,), "open" if mark in PAIRS else "void", mark, space, last)

    def _add_tag(self, content: Segment, kind: str, name: str, space: str, last: bool) -> None:
        sentence = self.sentence
        if sentence.keys:
            sentence.tags.append(
                InlineTag(content, kind, name, len(sentence.keys), bool(space), last)
            )
            self._growing = ""
        else:
            sentence.lead += space, *content

    def _add_protected(self, piece: Piece, space: str) -> None:
        sentence, placeholders = self.sentence, self._placeholders
        if not piece.known:
            sentence.unknown.append(piece.text)
        if piece.kind == "term":  # unlike other spans, it is translated
            sentence.words = sentence.words or 1
        grows = piece.kind != "term" and placeholders.itself(piece) is None
        if grows and self._joins(piece):
            placeholders.extend(sentence, (space, *piece.content))
        elif placeholders.add(sentence, piece):
            self._growing = piece.kind if grows else ""
        else:  # the model has no placeholder for it, so it is placed as a tag is
            sentence.tags.append(
                InlineTag(piece.content, "void", "", len(sentence.keys), True, True)
            )
            self._growing = ""

    def _joins(self, piece: Piece) -> bool:
        """Neighbours such as a first and a last name, or `1 000 €`, move as one."""
        if not self._growing or {self._growing, piece.kind} == {"name", "number"}:
            return False
        last = self.sentence.originals[-1]
        guessed = all(span.guessed for span in spans_of(last + piece.content))
        return (guessed or self._placeholders.are_few) and len(text_of(last)) < _LONGEST_SLOT


def _as_written(mark: str, word: str, first: bool) -> str:
    """A quote as the user typed it, before it was brought into the model's form."""
    same = [typed for typed in word if mark in (typed, typed.translate(STRAIGHT))]
    return same[0 if first else -1] if same else mark
