"""Splits a line into sentences and layout, and joins their translations into a line again.

Layout is whatever stands outside the sentences and is copied: bullets, numbering, timestamps and
emoji. Whole lines, live text, the translation memory and training pairs all use this one splitter.

A unit's text, parsed by its syntax and cut into layout and sentences.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from nmtkit.formats.document import Unit
from nmtkit.markup.patterns import LAYOUT
from nmtkit.markup.segment import Segment, Span, Syntax, build_segment, list_spans
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.scanner import Scanner
from nmtkit.segment.words import Word, build_word, join_words
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.patterns import CLOSING_MARKS, STOPS, UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import SentenceEnds
from nmtkit.text.speech import BoundaryClassifier

_MAX_ORNAMENTS = 11  # so many in a row end a sentence
_MAX_OPEN_QUOTES = 8
_SPEECH_DELAY = 40  # words after which punctuation and capitals stop ruling speech out
_DIALOGUE = re.compile("-[AIOY]")  # `-I see` begins with an option only in a program's messages
_QUOTE = re.compile("|".join(map(re.escape, {*CLOSING_MARKS, *CLOSING_MARKS.values()})))


class Sentence(NamedTuple):
    """One sentence. Live, it comes in several parts, of which only the last is `complete`."""

    words: Sequence[Word]
    quotes: str = ""  # the quotes and brackets that are open where the sentence begins
    spoken: bool = False  # the text is transcribed speech, so its case carries no information
    complete: bool = True

    @property
    def segment(self) -> Segment:
        """The sentence's text, with its protected spans, terms and tags."""
        return join_words(self.words)


LinePart = Word | Sentence  # a word of layout, or a sentence


class Segmenter:
    """The scanner and the sentence splitter for one source language and one set of options."""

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

    def split_line(self, segment: Segment, look_ahead: bool = True) -> list[LinePart]:
        """Split a line into layout and sentences; without `look_ahead`, as if it came live."""
        words = self.scanner.scan(segment, look_ahead)
        return self.make_splitter(words if look_ahead else ()).feed(words, complete=True)

    def make_splitter(self, line: Sequence[Word] = ()) -> "SentenceSplitter":
        """Make the splitter for one line. `line` has its words, if they are known in advance."""
        return SentenceSplitter(self._ends, self._lexicon, self._split, line)


class SentenceSplitter:
    """Splits the words of one line into layout and sentences, as they arrive.

    A word is held in `waiting` until its place can be decided, as a word with a stop is until the
    next word has come. Without `split`, only a line break or a pause ends a sentence.
    """

    def __init__(
        self, ends: SentenceEnds, lexicon: Lexicon, split: bool, line: Sequence[Word]
    ) -> None:
        self._ends, self._lexicon, self._split = ends, lexicon, split
        classifier = lexicon.boundaries if split and not _has_final_stop(line) else None
        self._speech = _SpeechTracker(classifier) if classifier else None
        self._spoken = bool(classifier) and not line
        self.waiting: list[Word] = []
        self._output: list[LinePart] = []
        self._open_quotes = ""
        self._begin_sentence()

    def _begin_sentence(self) -> None:
        self._words: list[Word] = []  # of the open sentence, which `feed` has yet to return
        self._last: Word | None = None  # of the open sentence, or None if none is open
        self._words_with_letters = 0
        self._is_all_capitals = True
        self._outer_quotes = self._open_quotes
        if self._speech:
            self._speech.sentence_length = 0

    def feed(self, words: Sequence[Word], complete: bool) -> list[LinePart]:
        """Take more words, and return the layout and the parts of sentences that are now decided.

        With `complete`, no word is held back, and the sentence ends after these words.
        """
        self.waiting += words
        placed = 0
        while placed < len(self.waiting) and (count := self._place_words(placed, complete)):
            placed += count
        del self.waiting[:placed]
        if complete:
            self._end_sentence()
        elif self._words:
            self._output.append(Sentence(self._words, self._outer_quotes, self._spoken, False))
            self._words = []
        output, self._output = self._output, []
        return output

    def pause(self, words: Sequence[Word]) -> list[LinePart]:
        """Feed the last words before a pause, and end the sentence, adding a missing full stop."""
        last = [self._last, *self.waiting, *words][-1]
        if last and last.bare[-1:].isalnum():
            words = [*words, self._build_full_stop()]
        return self.feed(words, complete=True)

    def _end_sentence(self) -> None:
        if self._last:
            self._output.append(Sentence(self._words, self._outer_quotes, self._spoken))
            self._begin_sentence()

    def _place_words(self, index: int, complete: bool) -> int:
        """Put one or more waiting words, from `index` on, into the layout or a sentence.

        Return how many were placed, which is 0 if the first must wait for more input.
        """
        word = self.waiting[index]
        may_break = self._split or word.text == "\n"  # a message's lines are never one sentence
        if self._last and may_break and (word.column or word.ornament or word.space != " "):
            if (is_break := self._is_break_before(index, complete)) is None:
                return 0
            if is_break:
                self._end_sentence()
        if not self._last and self._lexicon.prose and _DIALOGUE.fullmatch(word.text):
            self._output.append(build_word(word.space, ("-",))._replace(size=0))
            word = self.waiting[index] = build_word("", (word.text[1],))
        if not self._last and _is_layout(word):
            self._output.append(word)
        elif word.stop or (self._speech and self._speech.may_end_before(word)):
            ahead = self.waiting[index + 1 : index + 2]
            if not (ahead or complete):
                return 0
            following = ahead[0] if ahead and not (self._split and ahead[0].column) else None
            self._add_at_possible_end(word, following if following and following.parts else None)
        elif word.parts:
            # Most words cannot end a sentence, and adding them together is much quicker.
            end = index + 1 if self._speech else self._find_possible_end(index + 1)
            self._add_words(self.waiting[index:end])
            return end - index
        return 1

    def _find_possible_end(self, start: int) -> int:
        """Return the index of the next waiting word at which written text could end a sentence."""
        waiting = self.waiting
        for index in range(start, len(waiting)):
            word = waiting[index]
            if word.stop or word.column or word.ornament or word.space != " ":
                return index
        return len(waiting)

    def _is_break_before(self, index: int, complete: bool) -> bool | None:
        """Return whether layout ends the sentence before a waiting word, or None if undecided."""
        word = self.waiting[index]
        describes_option = len(word.space) > 1 and not self._words_with_letters
        if word.column or describes_option:
            return True
        # Ornaments at the end of the text are outside the sentence.
        ahead = self.waiting[index : index + _MAX_ORNAMENTS]
        for later in ahead:
            if later.column or not later.ornament:
                return later.column
        return True if complete or len(ahead) == _MAX_ORNAMENTS else None

    def _add_at_possible_end(self, word: Word, following: Word | None) -> None:
        """Add a word, and end the sentence after its stop, or in speech before it, if it should."""
        if following and self._speech and self._speech.is_end_before(word, following):
            self._spoken = True
            self._words.append(self._build_full_stop())
            self._end_sentence()
        if not word.stop:
            self._add_words([word])
        elif following and self._is_mentioned_stop(word, following):
            self._add_words([build_word(word.space, (Span("symbol", word.text, guessed=True),))])
        else:
            ends = not following or self._is_end_after(word, following)
            next_character = following.text[:1] if following and (self._split or not ends) else ""
            self._add_words([word._replace(ends=ends, following=next_character)])
            if ends and self._split:
                self._end_sentence()

    def _is_mentioned_stop(self, word: Word, following: Word) -> bool:
        """Return whether a lone `?` or `!` is a symbol in the sentence: `Type ? for help`."""
        if word.text not in ("?", "!") or not word.space or self._ends.has_space_before_stops:
            return False
        return following.case == "lower" and not self._spoken

    def _is_end_after(self, word: Word, following: Word) -> bool:
        """Return whether a word's stop ends the sentence, and is not an abbreviation's."""
        capitals = self._is_all_capitals and {word.case, following.case} <= {"upper", "none"}
        after = "" if following.ornament else following.bare
        return self._ends.is_end_between(word.bare, after, capitals, self._words_with_letters)

    def _add_words(self, words: Sequence[Word]) -> None:
        """Append words to the open sentence, and update what is tracked about it."""
        self._words += words
        self._last = words[-1]
        cases = [word.case for word in words if word.letters]
        self._words_with_letters += len(cases)
        if "lower" in cases or "title" in cases:
            self._is_all_capitals = False
        for word in words:
            if word.bare != word.letters and _QUOTE.search(word.bare):
                self._open_quotes = _update_open_quotes(word.bare, self._open_quotes)
        if self._speech:
            for word in words:
                self._speech.add_word(word)

    def _build_full_stop(self) -> Word:
        """Build the full stop that is added to a spoken sentence, which counts as no word."""
        return build_word("", (self._lexicon.full_stop,))._replace(size=0, ends=True)


def _is_layout(word: Word) -> bool:
    """Return whether a word before a sentence is a bullet, a list number, a tag or an ornament."""
    if not word.bare or word.ornament:
        return True
    if word.text == "#" and isinstance(word.parts[0], Span) and word.parts[0].kind == "number":
        return False  # it is the count in an ICU plural
    return not word.text.isalpha() and bool(LAYOUT.fullmatch(word.text))


def _update_open_quotes(word: str, quotes: str) -> str:
    """Return the quotes and brackets that are open after a word, given those open before it."""
    for found in _QUOTE.finditer(word):
        mark, before, after = found[0], word[: found.start()], word[found.end() :]
        if quotes and mark == CLOSING_MARKS[quotes[-1]] and not after[:1].isalnum():
            quotes = quotes[:-1]
        elif mark in CLOSING_MARKS and not before[-1:].isalnum():
            quotes = quotes[-_MAX_OPEN_QUOTES:] + mark
    return quotes


def _has_final_stop(line: Sequence[Word]) -> bool:
    """Return whether a line ends with a stop, ignoring any tags and emoji after it."""
    for word in reversed(line):
        if word.stop or (word.bare and not word.ornament):
            return bool(word.stop) or not STOPS.isdisjoint(word.text[-4:])
    return False


class _SpeechTracker:
    """Finds sentence ends in one line of speech: text in one case and without punctuation."""

    def __init__(self, classifier: BoundaryClassifier) -> None:
        self._classifier = classifier
        self._spoken_words = _SPEECH_DELAY  # since the last sign of written text
        self._case = ""  # of those words
        self._last_two = ["", ""]
        self.sentence_length = 0  # in words

    def may_end_before(self, word: Word) -> bool:
        """Return whether a sentence end before a word is likely enough to wait for the next one."""
        if self._spoken_words < _SPEECH_DELAY or self.sentence_length < 2 or self._is_written(word):
            return False
        return self._classifier.may_end(self._last_two, self.sentence_length, word.text.lower())

    def is_end_before(self, word: Word, following: Word) -> bool:
        """Return whether the classifier ends the sentence before a word, given the next one."""
        if not self.may_end_before(word):
            return False
        words = word.text.lower(), following.text.lower()
        return self._classifier.is_end(self._last_two, self.sentence_length, *words)

    def add_word(self, word: Word) -> None:
        self._spoken_words = 0 if self._is_written(word) else self._spoken_words + 1
        if len(word.letters) > 1 and word.case in ("lower", "upper"):
            self._case = word.case
        self._last_two = [self._last_two[1], word.text.lower()]
        self.sentence_length += 1

    def _is_written(self, word: Word) -> bool:
        """Return whether a word's punctuation or a change of case shows that it is not speech."""
        changes_case = word.case == "title" or word.case not in (self._case or word.case, "none")
        has_punctuation = word.bare.endswith((".", ",", ";", "?", "!"))
        return (changes_case and len(word.letters) > 1) or has_punctuation


class LineAssembler:
    """Joins a line's layout and translated sentences, spaced as the target language requires."""

    def __init__(self, language: str) -> None:
        self._sentence_space = "" if language in UNSPACED_LANGUAGES else " "
        self._is_after_translation = False

    def add_layout(self, word: Word) -> Segment:
        """Return the output for a word of layout, which is copied with its white space."""
        self._is_after_translation = False
        return build_segment((word.space, *word.parts))

    def add_sentence(self, first: Word, segment: Segment, translated: bool) -> Segment:
        """Return a sentence's translation, or the start of one, with the white space before it.

        `first` is the first word of the source. `translated` is False if the source was copied.
        """
        space = first.space
        is_tagged = isinstance(first.parts[0], Span) and first.parts[0].kind in ("open", "void")
        if self._is_after_translation and translated and space in ("", " ") and not is_tagged:
            space = self._sentence_space
        self._is_after_translation = translated
        return (space, *_capitalize_opening_term(first, segment))


def _capitalize_opening_term(first: Word, segment: Segment) -> Segment:
    """Capitalise a glossary term that opens a translation, if the source opens with a capital."""
    opening = next((part for part in segment if part), "")
    if isinstance(opening, str) or opening.kind != "term" or opening.text == opening.name:
        return segment
    part = first.parts[0]
    source = part.name if isinstance(part, Span) and part.kind == "term" else first.letters
    if not (source[:1].isupper() and opening.text.islower()):
        return segment
    return (opening.text.capitalize(), *segment[segment.index(opening) + 1 :])


class ParsedUnit(NamedTuple):
    """A text that is ready to be translated sentence by sentence."""

    source: str
    syntax: Syntax
    parts: list[LinePart]
    flows: dict[Span, list["ParsedUnit"]]  # the texts inside its spans, such as an image's `alt`
    is_checked: bool = True  # a line of plain text has no syntax that a translation could break
    unit: Unit | None = None  # the document's, with its key and its context

    def list_sentences(self) -> list[Sentence]:
        """List all that must be translated: the sentences inside its spans, and then its own."""
        sentences = [part for part in self.parts if isinstance(part, Sentence)]
        if not self.flows:
            return sentences
        inner = (unit for units in self.flows.values() for unit in units)
        return [sentence for unit in inner for sentence in unit.list_sentences()] + sentences


def parse_unit(
    source: str, syntax: Syntax, split: Callable[[Segment], list[LinePart]], language: str
) -> ParsedUnit:
    """Parse a text and the texts inside its spans, and `split` each into layout and sentences.

    A plural choice gets the branches that the target `language` needs.
    """
    segment = syntax.parse(source)
    if any(span.flows for span in list_spans(segment)):
        from nmtkit.markup.choices import adapt_choice

        segment = tuple(p if isinstance(p, str) else adapt_choice(p, language) for p in segment)
    flows = {
        span: [parse_unit(span.text[a:b], inner, split, language) for a, b, inner in span.flows]
        for span in list_spans(segment)
        if span.flows
    }
    return ParsedUnit(source, syntax, split(segment), flows)
