"""Notices a sentence in capitals or in Title Case, whose case says nothing about its words.

Reads the words of one request into ids, as they arrive.
"""

from collections.abc import Sequence

from nmtkit.backends.base import DecodeOptions
from nmtkit.backends.native.casing import Casing
from nmtkit.backends.native.encoding import STRAIGHT, Builder, EncodedSentence
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.backends.native.words import WordContext, WordPiece
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.words import Word, build_word

AHEAD = 4  # words that must bear a title out
_MINOR = 4  # letters; such a word may be in lower case in a title


def style_with(style: str, words: Sequence[Word], complete: bool, casing: Casing) -> str | None:
    """The sentence's style once it has the first of these words, or None if more must come.

    The style is upper or title while the sentence is written so, and otherwise plain. Before its
    first word with case, it is empty.
    """
    word = words[0]
    if word.case == "none" or style == "plain":
        return style
    if not style:
        return _opening(words, complete, casing)
    if word.case == "lower":
        return "title" if style == "title" and len(word.letters) <= _MINOR else "plain"
    if word.case == "upper":
        return style
    # `The White House stands` is no title. It only matters where a capital would be lost.
    if casing.has_form(word.letters) and casing.usual(word.letters).islower():
        later, complete = _rest_of_phrase(words, complete)
        if any(one.case == "lower" and len(one.letters) > _MINOR for one in later):
            return "plain"
        return "title" if complete else None
    return "title"


def _opening(words: Sequence[Word], complete: bool, casing: Casing) -> str | None:
    word = words[0]
    if word.case != "upper":
        return "title" if word.case == "title" else "plain"
    later, complete = _rest_of_phrase(words, complete)  # one word in capitals proves nothing
    if cases := [one.case for one in later if one.case != "none"]:
        return "upper" if cases[0] == "upper" else "title"
    if not complete:
        return None
    return "upper" if len(word.letters) > 1 and not casing.has_form(word.letters) else "title"


def _rest_of_phrase(words: Sequence[Word], complete: bool) -> tuple[Sequence[Word], bool]:
    """The next few words up to a stop, and whether those are all that count."""
    for count, word in enumerate(words[: AHEAD + 1], 1):
        if word.stop:
            return words[1:count], True
    return words[1 : AHEAD + 1], complete or len(words) > AHEAD


def folds(style: str, word: Word) -> bool:
    """Whether to read the word in its usual case. An acronym in a title keeps its own."""
    if style == "title":
        return word.case == "title" or len(word.letters) == 1
    return style == "upper"


_BRACKETS = str.maketrans("", "", "([（「『")
_MOST_NAMES = 2  # a title with more capitalised words than these says nothing about names


class SentenceReader:
    """A request is one sentence, unless it is longer than any that the network has learned from."""

    def __init__(
        self, preprocessor: Preprocessor, request: Sentence, search: DecodeOptions
    ) -> None:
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

    def feed(self, words: Sequence[Word], complete: bool) -> list[EncodedSentence]:
        """The sentences that these words close, and unless `complete` the one that is open."""
        sentences: list[EncodedSentence] = []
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

    def _cut(self, word: Word) -> list[EncodedSentence]:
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
        ahead = words[index : index + AHEAD + 1]
        style = style_with(self._style, ahead, complete, self._preprocessor.casing)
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
        fold = self._style != "plain" and folds(self._style, word)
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
            pieces, _ = self._preprocessor.words.pieces((stop,), *WordContext())
            self._builder.add(build_word("", ()), pieces)

    def _note_capitals(self, pieces: Sequence[WordPiece], fold: bool) -> None:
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
