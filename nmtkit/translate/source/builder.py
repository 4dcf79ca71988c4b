"""Puts one sentence together from the pieces of its chunks."""

from nmtkit.models.profile import PLAIN
from nmtkit.text.protected import PAIRS, role_of
from nmtkit.translate.sentence import Mark, Sentence
from nmtkit.translate.source.pieces import Piece
from nmtkit.translate.source.placeholders import Placeholders

_OPENERS = {closer: opener for opener, closer in PAIRS.items()}
_CURLY = frozenset("“”„")
_LONGEST_SLOT = 1000  # characters; neighbours are joined up to this
_STRAIGHT = str.maketrans({mark: PLAIN[mark] for mark in PLAIN.keys() & {*PAIRS, *_OPENERS}})


class Builder:
    """`outside` lists the quotes and brackets of the line that opened before a sentence began."""

    def __init__(self, placeholders: Placeholders, outside: list[str]) -> None:
        self.sentence = Sentence()
        self.begun = False  # something other than layout has come
        self._placeholders, self._outside = placeholders, outside
        self._raw: list[str] = []  # the text so far, while it has no word
        self._lead = ""  # the marks before the first unit
        self._last = ""  # the kind of the last piece, if its slot may still grow
        self._inner = 0  # brackets that the model has seen open

    @property
    def empty(self) -> bool:
        return not (self.begun or self._raw)

    def add_layout(self, text: str) -> None:
        self._raw.append(text)

    def add(self, space: str, text: str, pieces: tuple[Piece, ...]) -> None:
        sentence = self.sentence
        if not self.begun:
            sentence.prefix, self._raw, self.begun = "".join(self._raw) + space, [text], True
            space = ""
        elif not sentence.words:
            self._raw.append(space + text)
        if len(pieces) == 1 and pieces[0].kind == "word" and not pieces[0].shouted:
            self.add_word(pieces[0])
            return
        sentence.curly_quotes |= not _CURLY.isdisjoint(text)
        for number, piece in enumerate(pieces, 1):
            self._add(piece, space, number == len(pieces), text)
            space = ""
        if sentence.words:
            sentence.ready = len(sentence.ids) - bool(self._last)

    def close(self) -> None:
        sentence = self.sentence
        if not sentence.words:  # there is nothing to translate
            sentence.prefix += "".join(self._raw)
            sentence.ids, sentence.slots, sentence.originals, sentence.marks = [], [], [], []
        elif not sentence.ids:  # only terms, for which the model has no placeholder
            sentence.prefix += " ".join(mark.text for mark in sentence.marks)
            sentence.words = 0
        sentence.ready, sentence.closed = len(sentence.ids), True

    def add_word(self, piece: Piece) -> None:
        sentence = self.sentence
        if not sentence.words:
            sentence.prefix += self._lead
        if not piece.known:
            sentence.unknown.append(piece.text)
        sentence.add(piece.text, piece.ids)
        sentence.words += 1
        sentence.ready, self._last = len(sentence.ids), ""

    def _add(self, piece: Piece, space: str, last: bool, chunk: str) -> None:
        if piece.kind == "word":
            if piece.shouted:
                self.sentence.marks.append(Mark("", "capitals", "", len(self.sentence.units)))
            self.add_word(piece)
        elif piece.kind == "tag":
            self._add_mark(piece.text, space, last)
        elif piece.kind in ("punctuation", "unseen"):
            self._add_punctuation(piece, space, last, chunk)
        else:
            self._add_thing(piece, space)

    def _add_punctuation(self, piece: Piece, space: str, last: bool, chunk: str) -> None:
        """The model gets it, unless it is a quote or a bracket around the whole, or unseen."""
        sentence, text = self.sentence, piece.text
        if not sentence.units and not piece.text.startswith(("¿", "¡")):
            if text in PAIRS:
                self._outside[:] = [*self._outside[-8:], text.translate(_STRAIGHT)]
            self._add_mark(_as_written(text, chunk, first=True), space, last)
            return
        closes = text in _OPENERS and not (space and text in "\"'") and not self._inner
        if closes and self._outside[-1:] == [_OPENERS[text].translate(_STRAIGHT)]:
            self._outside.pop()
            self._add_mark(_as_written(text, chunk, first=False), space, last, closes=True)
        elif piece.kind == "unseen":
            self._add_mark(text, space, last, closes=text in _OPENERS and not space)
        else:
            self._inner = max(0, self._inner + (text in "([") - (text in ")]"))
            sentence.add(text, piece.ids)
            self._last = ""

    def _add_mark(self, text: str, space: str, last: bool, closes: bool = False) -> None:
        sentence = self.sentence
        if not sentence.units:
            self._lead += space + text
            return
        role, name = role_of(text, not space)
        if closes:
            role, name = "close", _OPENERS.get(text, text)
        sentence.marks.append(Mark(text, role, name, len(sentence.units), bool(space), last))
        self._last = ""

    def _add_thing(self, piece: Piece, space: str) -> None:
        sentence, placeholders = self.sentence, self._placeholders
        if not piece.known:
            sentence.unknown.append(piece.text)
        if piece.kind == "term" and not sentence.words:  # unlike other things, it is translated
            sentence.prefix, sentence.words = sentence.prefix + self._lead, 1
        grows = piece.kind != "term" and placeholders.itself(piece) is None
        if grows and self._joins(piece):
            placeholders.extend(sentence, space + piece.text)
        elif placeholders.add(sentence, piece):
            self._last = piece.kind if grows else ""
        else:
            sentence.marks.append(Mark(piece.text, "void", "", len(sentence.units), True, True))
            self._last = ""

    def _joins(self, piece: Piece) -> bool:
        """Neighbours such as a first and a last name, or `1 000 €`, move as one."""
        kinds = {self._last, piece.kind}
        apart = "name" in kinds and "number" in kinds
        return bool(self._last) and not apart and len(self.sentence.originals[-1]) < _LONGEST_SLOT


def _as_written(mark: str, chunk: str, first: bool) -> str:
    """A quote as the user typed it, before it was brought into the model's form."""
    same = [c for c in chunk if c == mark or c.translate(_STRAIGHT) == mark]
    return same[0 if first else -1] if same else mark
