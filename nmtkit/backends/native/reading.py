"""Reads the words of one sentence into a network's ids, as they arrive.

In a sentence that is written in capitals or in Title Case, the case of a word says nothing about
it. The reader notices that, reads such words in their usual case, and notes what to restore.
"""

from collections.abc import Sequence
from typing import Literal

from nmtkit.backends.base import DecodeOptions
from nmtkit.backends.native.encoding import STRAIGHT_QUOTES, EncodedSentence, SentenceBuilder
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.backends.native.words import Truecaser, WordContext, WordPiece
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.words import Word, build_word

# A sentence is `upper` or `title` for as long as it is written so, and "" until a word has case.
_Style = Literal["", "upper", "title", "plain"]

_LOOKAHEAD = 4  # words that must confirm a title
_MINOR_WORD = 4  # letters; such a word may be in lower case in a title
_MAX_NAMES = 2  # a title with more capitalised words than these says nothing about names
_NO_BRACKETS = str.maketrans("", "", "([（「『")


class SentenceReader:
    """Encodes one sentence. One that is longer than any the network has learned from is cut."""

    def __init__(
        self, preprocessor: Preprocessor, sentence: Sentence, options: DecodeOptions
    ) -> None:
        self._preprocessor, self._options = preprocessor, options
        self._is_spoken = sentence.spoken
        self._outer_marks = list(sentence.quotes.translate(STRAIGHT_QUOTES))
        self._quotes = preprocessor.words.normalise(sentence.quotes.translate(_NO_BRACKETS))
        self.waiting: list[Word] = []  # for the words that tell whether they are in a title
        self._begin_sentence()

    def _begin_sentence(self) -> None:
        self._builder = SentenceBuilder(self._preprocessor.placeholder_tokens, self._outer_marks)
        self._style: _Style = ""
        self._capitalised_words = 0

    def feed(self, words: Sequence[Word], complete: bool) -> list[EncodedSentence]:
        """Read more words, and return the parts that they close, followed by the current one."""
        parts: list[EncodedSentence] = []
        waiting, longest = [*self.waiting, *words], self._preprocessor.longest
        self.waiting, encode_plain_word = [], self._preprocessor.words.encode_plain_word
        for index, word in enumerate(waiting):
            sentence = self._builder.sentence
            is_full = len(sentence.ids) + len(sentence.tags) + len(sentence.lead) >= longest
            if is_full and self._options.split and (word.space or not word.stop):
                self._builder.close()
                parts.append(sentence)
                self._begin_sentence()
                sentence = self._builder.sentence
            if self._style != "plain" and not self._update_style(waiting, index, complete):
                self.waiting = waiting[index:]
                break
            is_plain = self._style == "plain" and word.case == "lower" and word.text.isascii()
            is_bare = is_plain and word.text == word.bare == word.letters and not word.goes_on
            if is_bare and sentence.tokens and (piece := encode_plain_word(word.text)):
                self._builder.add_plain_word(word, piece)
            else:
                self._read_word(word)
        if complete:
            self._builder.close()
        return [*parts, self._builder.sentence]

    def _update_style(self, words: Sequence[Word], index: int, complete: bool) -> bool:
        """Update the sentence's style of capitals for a word, or return False to wait for more."""
        word, sentence = words[index], self._builder.sentence
        ahead = words[index : index + _LOOKAHEAD + 1]
        style = _choose_style(self._style, ahead, complete, self._preprocessor.truecaser)
        if style is None:
            return False
        if style == "upper":
            sentence.case.style = style
        elif sentence.case.style == "upper":
            sentence.case.style = "title"
        elif style and not self._style and not sentence.tokens:
            if word.case != "lower":
                sentence.case.style = "title"
            elif not self._is_spoken:
                sentence.case.style = "lower"
        self._style = style
        return True

    def _read_word(self, word: Word) -> None:
        """Encode a word into the current sentence, and note its capitals and its stop."""
        builder, encode = self._builder, self._preprocessor.words.encode
        sentence = builder.sentence
        ignores_case = self._style != "plain" and _is_case_meaningless(self._style, word)
        following = "A" if word.ends else word.following or "A"
        pieces, self._quotes = encode(
            word.parts, ignores_case, not sentence.tokens, following, word.goes_on, self._quotes,
            self._options.protect,
        )  # fmt: skip
        if word.case != "lower":
            self._note_capitals(pieces, ignores_case)
        if not word.stop:
            builder.add(word, pieces)
            if word.bare:
                sentence.stop = ""
            return
        is_abbreviation = word.stop == "." and word.letters
        if is_abbreviation and not word.ends and pieces[-1].text == ".":
            pieces = pieces[:-1]  # the model would take it for the end
        builder.add(word, pieces)
        sentence.stop = word.stop if word.ends else ""
        if is_abbreviation and word.ends and word.following and pieces[-1].kind in ("word", "name"):
            sentence.stop = self._preprocessor.full_stop  # the abbreviation has kept its own
            builder.add(build_word("", ()), encode((sentence.stop,), *WordContext())[0])

    def _note_capitals(self, pieces: Sequence[WordPiece], ignores_case: bool) -> None:
        """Record the capitals that truecasing took off a word, so that they can be put back."""
        sentence = self._builder.sentence
        self._capitalised_words += 1
        if self._style == "upper" or (ignores_case and self._capitalised_words > _MAX_NAMES):
            sentence.case.names.clear()
            return
        for piece in pieces:
            if piece.written.isupper() and len(piece.written) > 1 and not ignores_case:
                sentence.case.in_capitals.append(piece.text)
            elif piece.written and sentence.tokens:
                sentence.case.names[piece.text] = piece.written


def _choose_style(
    style: _Style, words: Sequence[Word], complete: bool, truecaser: Truecaser
) -> _Style | None:
    """Return a sentence's style once it has the first of these words, or None if more must come."""
    word = words[0]
    if word.case == "none":
        return style
    if not style:
        return _choose_opening_style(words, complete, truecaser)
    if word.case == "lower":
        return "title" if style == "title" and len(word.letters) <= _MINOR_WORD else "plain"
    if word.case == "upper":
        return style
    # `The White House stands` is no title. It only matters where a capital would be lost.
    if truecaser.has_spelling(word.letters) and truecaser.truecase(word.letters).islower():
        later, complete = _look_ahead(words, complete)
        if any(one.case == "lower" and len(one.letters) > _MINOR_WORD for one in later):
            return "plain"
        return "title" if complete else None
    return "title"


def _choose_opening_style(
    words: Sequence[Word], complete: bool, truecaser: Truecaser
) -> _Style | None:
    """Return the style that a sentence's first cased word sets, or None if more must come."""
    word = words[0]
    if word.case != "upper":
        return "title" if word.case == "title" else "plain"
    later, complete = _look_ahead(words, complete)  # one word in capitals proves nothing
    if cases := [one.case for one in later if one.case != "none"]:
        return "upper" if cases[0] == "upper" else "title"
    if not complete:
        return None
    is_acronym = len(word.letters) == 1 or truecaser.has_spelling(word.letters)
    return "title" if is_acronym else "upper"


def _look_ahead(words: Sequence[Word], complete: bool) -> tuple[Sequence[Word], bool]:
    """Return the few words after the first, up to a stop, and whether they have all arrived."""
    for count, word in enumerate(words[: _LOOKAHEAD + 1], 1):
        if word.stop:
            return words[1:count], True
    return words[1 : _LOOKAHEAD + 1], complete or len(words) > _LOOKAHEAD


def _is_case_meaningless(style: _Style, word: Word) -> bool:
    """Say whether a word's capitals come from the style alone, as an acronym's do not."""
    if style == "title":
        return word.case == "title" or len(word.letters) == 1
    return style == "upper"
