"""Cuts speech into sentences: text in one case and without punctuation, as recognisers write it.

The second stage: cuts the words of one line into layout and sentences, as they arrive.

The stages before a backend: a segment's words, and then its layout and its sentences.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from nmtkit.markup.patterns import LAYOUT
from nmtkit.markup.segment import Segment, Span, build_segment
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.scanner import Scanner
from nmtkit.segment.words import Word, build_word, join_words
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.patterns import CLOSING_MARKS, STOPS, UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import SentenceEnds
from nmtkit.text.speech import BoundaryClassifier

_FORGOTTEN = 40  # words after which punctuation and capitals stop ruling speech out


def ends_as_written(line: Sequence[Word]) -> bool:
    """Whether a whole line closes with a stop, which tags or emoji may follow."""
    for word in reversed(line):
        if word.stop or (word.bare and not word.ornament):
            return bool(word.stop) or not STOPS.isdisjoint(word.text[-4:])
    return False


class Listener:
    """Follows one line."""

    def __init__(self, boundaries: BoundaryClassifier) -> None:
        self._boundaries = boundaries
        self._spoken = _FORGOTTEN  # words since the last sign of written text
        self._case = ""  # of those words
        self._last = ["", ""]
        self.length = 0  # of the sentence, in words

    @property
    def hears_speech(self) -> bool:
        return self._spoken >= _FORGOTTEN

    def may_end_before(self, word: Word) -> bool:
        """Whether it is worth waiting for the next word, to ask `ends_before`."""
        if not self.hears_speech or self.length < 2 or self._is_written(word):
            return False
        return self._boundaries.possible(self._last, self.length, word.text.lower())

    def ends_before(self, word: Word, following: Word) -> bool:
        words = word.text.lower(), following.text.lower()
        return self._boundaries.ends(self._last, self.length, *words)

    def hear(self, word: Word) -> None:
        self._spoken = 0 if self._is_written(word) else self._spoken + 1
        if len(word.letters) > 1 and word.case in ("lower", "upper"):
            self._case = word.case
        self._last = [self._last[1], word.text.lower()]
        self.length += 1

    def _is_written(self, word: Word) -> bool:
        other_case = word.case == "title" or word.case not in (self._case or word.case, "none")
        return (other_case and len(word.letters) > 1) or word.bare.endswith(tuple(".,;?!"))


_MOST_ORNAMENTS = 12  # in a row inside a sentence
_MOST_QUOTES = 8
_DIALOGUE = re.compile("-[AIOY]")  # `-I see` begins with an option only in a program's messages
_QUOTE = re.compile("|".join(map(re.escape, {*CLOSING_MARKS, *CLOSING_MARKS.values()})))


class Sentence(NamedTuple):
    """One sentence. Live, it comes in several parts, of which only the last is `complete`."""

    words: Sequence[Word]
    quotes: str = ""  # the quotes and brackets that its line opened before it
    spoken: bool = False  # it was heard, so a small first letter says nothing
    complete: bool = True

    @property
    def segment(self) -> Segment:
        """The sentence's text, with its protected spans, terms and tags."""
        return join_words(self.words)


LinePart = Word | Sentence  # a word of layout, or a sentence


class SentenceSplitter:
    """A word waits until all that decides its place has come, such as the word after a stop."""

    def __init__(
        self, ends: SentenceEnds, lexicon: Lexicon, split: bool = True, line: Sequence[Word] = ()
    ) -> None:
        """`line` has all the words, where its end may be known at its start."""
        self._ends, self._lexicon, self._split = ends, lexicon, split
        boundaries = lexicon.boundaries if split and not ends_as_written(line) else None
        self._listener = Listener(boundaries) if boundaries else None
        self._spoken = bool(boundaries) and not line
        self.waiting: list[Word] = []
        self._pieces: list[LinePart] = []
        self._quotes = ""  # those that are open
        self._begin()

    def _begin(self) -> None:
        self._words: list[Word] = []  # of the open sentence, that have not been given out
        self._last: Word | None = None  # of that sentence
        self._lettered = 0  # its words that have letters
        self._capitals = True  # none of them has a small letter
        self._outer_quotes = self._quotes
        if self._listener:
            self._listener.length = 0

    def feed(self, words: Sequence[Word], complete: bool) -> list[LinePart]:
        """With `complete`, nothing is waited for, and the sentence ends after these."""
        self.waiting += words
        taken = 0
        while taken < len(self.waiting) and self._place(taken, complete):
            taken += 1
        del self.waiting[:taken]
        if complete:
            self._close()
        elif self._words:
            self._pieces.append(Sentence(self._words, self._outer_quotes, self._spoken, False))
            self._words = []
        pieces, self._pieces = self._pieces, []
        return pieces

    def pause(self, words: Sequence[Word]) -> list[LinePart]:
        """As `feed` with `complete`, but a sentence without punctuation gets a full stop."""
        last = [self._last, *self.waiting, *words][-1]
        if last and last.bare[-1:].isalnum():
            words = [*words, self._full_stop()]
        return self.feed(words, complete=True)

    def _close(self) -> None:
        if self._last:
            self._pieces.append(Sentence(self._words, self._outer_quotes, self._spoken))
            self._begin()

    def _place(self, index: int, complete: bool) -> bool:
        """Put a waiting word into the layout or a sentence, unless that cannot be decided yet."""
        word = self.waiting[index]
        may_break = self._split or word.text == "\n"  # a message's lines are never one sentence
        if self._last and may_break and (word.column or word.ornament or word.space != " "):
            if (breaks := self._breaks_before(index, complete)) is None:
                return False
            if breaks:
                self._close()
        if not self._last and self._lexicon.prose and _DIALOGUE.fullmatch(word.text):
            self._pieces.append(build_word(word.space, ("-",))._replace(size=0))
            word = self.waiting[index] = build_word("", (word.text[1],))
        if not self._last and _is_layout(word):
            self._pieces.append(word)
        elif word.stop or (self._listener and self._listener.may_end_before(word)):
            ahead = self.waiting[index + 1 : index + 2]
            if not (ahead or complete):
                return False
            following = ahead[0] if ahead and not (self._split and ahead[0].column) else None
            self._add_before(word, following if following and following.parts else None)
        elif word.parts:
            self._add(word)
        return True

    def _breaks_before(self, index: int, complete: bool) -> bool | None:
        """Whether the sentence ends without punctuation, or None if that is not known yet."""
        word = self.waiting[index]
        if word.column or (len(word.space) > 1 and not self._lettered):  # an option's description
            return True
        # Ornaments at the end of the text are outside it.
        run = self.waiting[index : index + _MOST_ORNAMENTS - 1]
        for later in run:
            if later.column or not later.ornament:
                return later.column
        return True if complete or len(run) == _MOST_ORNAMENTS - 1 else None

    def _add_before(self, word: Word, following: Word | None) -> None:
        """Add a word before which or after which a sentence may end."""
        listener = self._listener
        heard = listener and following and listener.may_end_before(word)
        if listener and following and heard and listener.ends_before(word, following):
            self._spoken = True
            self._words.append(self._full_stop())
            self._close()
        if not word.stop:
            self._add(word)
        elif following and self._is_sign(word, following):
            self._add(build_word(word.space, (Span("symbol", word.text, guessed=True),)))
        else:
            ends = not following or self._ends_after(word, following)
            after = following.text[:1] if following and (self._split or not ends) else ""
            self._add(word._replace(ends=ends, following=after))
            if ends and self._split:
                self._close()

    def _is_sign(self, word: Word, following: Word) -> bool:
        """Whether a stop is spoken of, as in `Type ? for help`."""
        alone = word.text in ("?", "!") and bool(word.space) and not self._ends.spaces_stops
        return alone and following.case == "lower" and not self._spoken

    def _ends_after(self, word: Word, following: Word) -> bool:
        capitals = self._capitals and {word.case, following.case} <= {"upper", "none"}
        after = "" if following.ornament else following.bare
        return self._ends.between(word.bare, after, capitals, self._lettered)

    def _add(self, word: Word) -> None:
        self._words.append(word)
        self._last = word
        if word.letters:
            self._lettered += 1
            self._capitals = self._capitals and word.case in ("upper", "none")
        if not word.bare.isalpha():
            self._quotes = _open_after(word.bare, self._quotes)
        if self._listener:
            self._listener.hear(word)

    def _full_stop(self) -> Word:
        return build_word("", (self._lexicon.full_stop,))._replace(size=0, ends=True)


def _is_layout(word: Word) -> bool:
    if not word.bare or word.ornament:
        return True
    return not word.text.isalpha() and bool(LAYOUT.fullmatch(word.text))


def _open_after(word: str, quotes: str) -> str:
    """The quotes and brackets that are open after a word, given those before it."""
    for found in _QUOTE.finditer(word):
        mark, before, after = found[0], word[: found.start()], word[found.end() :]
        if quotes and mark == CLOSING_MARKS[quotes[-1]] and not after[:1].isalnum():
            quotes = quotes[:-1]
        elif mark in CLOSING_MARKS and not before[-1:].isalnum():
            quotes = quotes[-_MOST_QUOTES:] + mark
    return quotes


class LineAssembler:
    """Puts a translated line together, with the target language's space between sentences."""

    def __init__(self, language: str) -> None:
        self._between = "" if language in UNSPACED_LANGUAGES else " "
        self._after_sentence = False

    def layout(self, word: Word) -> Segment:
        self._after_sentence = False
        return build_segment((word.space, *word.parts))

    def sentence(self, first: Word, segment: Segment, translated: bool) -> Segment:
        """A translation, or the start of one, given the first word of its source."""
        space = first.space
        tagged = isinstance(first.parts[0], Span) and first.parts[0].kind in ("open", "void")
        if self._after_sentence and translated and space in ("", " ") and not tagged:
            space = self._between
        self._after_sentence = translated
        return (space, *_opening_term(first, segment))


def _opening_term(first: Word, segment: Segment) -> Segment:
    """A translated term in lower case gets a capital where it opens, if the source has one."""
    opening = next((part for part in segment if part), "")
    if isinstance(opening, str) or opening.kind != "term" or opening.text == opening.name:
        return segment
    typed = first.parts[0]
    source = typed.name if isinstance(typed, Span) and typed.kind == "term" else first.letters
    if not (source[:1].isupper() and opening.text.islower()):
        return segment
    return (opening.text.capitalize(), *segment[segment.index(opening) + 1 :])


class Segmenter:
    """Whole lines, live ones, the memory and training pairs are all read by one of these."""

    def __init__(
        self,
        language: str,
        lexicon: Lexicon | None = None,
        glossary: Glossary | None = None,
        protect: bool = True,
        split: bool = True,
    ) -> None:
        self._lexicon, self._split = lexicon or Lexicon(), split
        self._ends = SentenceEnds(language, self._lexicon)
        self.scanner = Scanner(self._lexicon, glossary, protect, split)

    def pieces(self, segment: Segment, foresee: bool = True) -> list[LinePart]:
        """Without `foresee`, the end of the line is not used to read its start."""
        words = self.scanner(segment, foresee)
        splitter = SentenceSplitter(
            self._ends, self._lexicon, self._split, words if foresee else ()
        )
        return splitter.feed(words, complete=True)

    def splitter(self) -> SentenceSplitter:
        """For a line that is still arriving."""
        return SentenceSplitter(self._ends, self._lexicon, self._split)
