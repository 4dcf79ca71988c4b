"""Reads the words of one request into ids, as they arrive."""

from collections.abc import Sequence

from nmtkit.translate.backend import Request, Search
from nmtkit.translate.network import headings
from nmtkit.translate.network.builder import STRAIGHT, Builder
from nmtkit.translate.network.pieces import Context, Piece
from nmtkit.translate.network.preprocessor import Preprocessor
from nmtkit.translate.network.sentence import Sentence
from nmtkit.translate.words import Word, word_of

_BRACKETS = str.maketrans("", "", "([（「『")
_MOST_NAMES = 2  # a title with more capitalised words than these says nothing about names


class SentenceReader:
    """A request is one sentence, unless it is longer than any that the network has learned from."""

    def __init__(self, preprocessor: Preprocessor, request: Request, search: Search) -> None:
        self._preprocessor, self._search = preprocessor, search
        self._spoken = request.spoken
        self._outside = list(request.quotes.translate(STRAIGHT))
        self._quotes = preprocessor.words.normalised(request.quotes.translate(_BRACKETS))
        self.waiting: list[Word] = []  # for the words that tell whether they are in a heading
        self._begin()

    def _begin(self) -> None:
        self._builder = Builder(self._preprocessor.placeholders, self._outside)
        self._style = ""
        self._capitalised = 0  # words

    def feed(self, words: Sequence[Word], complete: bool) -> list[Sentence]:
        """The sentences that these words close, and unless `complete` the one that is open."""
        sentences: list[Sentence] = []
        waiting, longest = [*self.waiting, *words], self._preprocessor.longest
        self.waiting = []
        for index, word in enumerate(waiting):
            sentence = self._builder.sentence
            if len(sentence.ids) + len(sentence.tags) + len(sentence.lead) >= longest:
                sentences += self._cut(word)
            if self._style != "plain" and not self._restyle(waiting, index, complete):
                self.waiting = waiting[index:]
                break
            self._read(word)
        if complete:
            self._builder.close()
        return [*sentences, self._builder.sentence]

    def _cut(self, word: Word) -> list[Sentence]:
        """End an overlong sentence before this word."""
        if not self._search.split or (word.stop and not word.space):
            return []
        builder = self._builder
        builder.close()
        self._begin()
        return [builder.sentence]

    def _restyle(self, words: Sequence[Word], index: int, complete: bool) -> bool:
        """Follow the sentence's case to this word, unless that needs more of them."""
        word, sentence = words[index], self._builder.sentence
        ahead = words[index : index + headings.AHEAD + 1]
        style = headings.style_with(self._style, ahead, complete, self._preprocessor.casing)
        if style is None:
            return False
        if style == "upper":
            sentence.case = style
        elif sentence.case == "upper":
            sentence.case = "title"
        elif style and not self._style and not sentence.keys:
            sentence.case = "title" if word.case != "lower" else "" if self._spoken else "lower"
        self._style = style
        return True

    def _read(self, word: Word) -> None:
        sentence = self._builder.sentence
        fold = self._style != "plain" and headings.folds(self._style, word)
        following = "A" if word.ends else word.following or "A"
        pieces, self._quotes = self._preprocessor.words.pieces(
            word.parts, fold, not sentence.keys, following, word.goes_on, self._quotes,
            self._search.protect,
        )  # fmt: skip
        if word.case != "lower":
            self._note_capitals(pieces, fold)
        if not word.stop:
            self._builder.add(word, pieces)
            sentence.stop = "" if word.bare else sentence.stop
            return
        abbreviated = word.stop == "." and word.letters
        if abbreviated and not word.ends and pieces[-1].text == ".":
            pieces = pieces[:-1]  # the model would take it for the end
        self._builder.add(word, pieces)
        sentence.stop = word.stop if word.ends else ""
        if abbreviated and word.ends and word.following and pieces[-1].kind in ("word", "name"):
            sentence.stop = stop = self._preprocessor.full_stop  # the abbreviation has kept its own
            pieces, _ = self._preprocessor.words.pieces((stop,), *Context())
            self._builder.add(word_of("", ()), pieces)

    def _note_capitals(self, pieces: Sequence[Piece], fold: bool) -> None:
        """The model reads a word in its usual case, so its capitals are put back afterwards."""
        sentence = self._builder.sentence
        self._capitalised += 1
        if self._style == "upper" or (fold and self._capitalised > _MOST_NAMES):
            sentence.names.clear()
            return
        for piece in pieces:
            if piece.written.isupper() and len(piece.written) > 1 and not fold:
                sentence.shouted.append(piece.text)
            elif piece.written and sentence.keys:
                sentence.names[piece.text] = piece.written
