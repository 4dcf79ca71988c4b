"""Gives a translation the ending of its source: its kind of stop, and its closing quotes.

Turns the ids written for one sentence into its translation, a token at a time.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable

from nmtkit.align.lexical import word_links
from nmtkit.backends.native.encoding import EncodedSentence, slot_key
from nmtkit.backends.native.preprocessor import Preprocessor
from nmtkit.markup.segment import Segment, build_segment, flatten_segment
from nmtkit.search.constraints import find_met_constraint
from nmtkit.search.live import WrittenToken
from nmtkit.segment.tags import SpacedToken, with_tags
from nmtkit.text.bpe import MARKER
from nmtkit.text.lexicon import SPACED_AFTER
from nmtkit.text.patterns import CLOSING_MARKS, STOPS
from nmtkit.text.tokenizer import Spacing

ENDING = STOPS | {'"', "..."}  # the keys of the tokens that may yet be changed
_PAIRED = {*CLOSING_MARKS, *CLOSING_MARKS.values()}


def settled_ending(
    body: list[SpacedToken], ending: list[SpacedToken], sentence: EncodedSentence
) -> list[SpacedToken]:
    """What follows the `body`, given the `ending` that the model wrote."""
    stopless = STOPS.isdisjoint([key[-1] for key in sentence.keys[-3:]])
    if body and (stopless or flatten_segment(body[-1].content).endswith(".")):
        ending = [token for token in ending if token.key not in ".。"]
    if sentence.stop[:1] in ("?", "!", "…") and sentence.keys[-1] in ENDING:
        ending = _with_stop(ending, sentence.stop)
    opened = _unclosed([token.key for token in body + ending])
    if not opened or _unclosed(sentence.keys):
        return ending
    if opened[-1] == '"' and ending and ending[-1].key == '"':  # it closes nothing
        ending, opened = ending[:-1], opened[:-1]
    closers = [
        SpacedToken(" " * (mark == "«"), (CLOSING_MARKS[mark],), CLOSING_MARKS[mark])
        for mark in reversed(opened)
    ]
    return closers + ending


def _with_stop(ending: list[SpacedToken], stop: str) -> list[SpacedToken]:
    """The source's stop in place of a full stop, or of several marks."""
    stops = [token for token in ending if token.key != '"']
    if len(stops) < 2 and all(token.key != "." for token in stops):
        return ending
    first = ending.index(stops[0])
    quotes = [token for token in ending[first:] if token.key == '"']
    return [*ending[:first], stops[0]._replace(content=(stop,)), *quotes]


def _unclosed(keys: list[str]) -> list[str]:
    """The quotes and brackets that are open after these tokens."""
    opened: list[str] = []
    for key in filter(_PAIRED.__contains__, keys):
        if opened and key == CLOSING_MARKS[opened[-1]]:
            opened.pop()
        elif key in CLOSING_MARKS and key not in "'‘":  # those are apostrophes too
            opened.append(key)
    return opened


_SLOT_SHAPE = "x"  # a slot is spaced as a word is
_MARKUP = frozenset("*`")
_CAPITALISE_NOUNS = ("de", "lb")


class SentenceWriter:
    """What it gives is to be appended. Where a sentence has tags, the rest of it waits."""

    def __init__(
        self, preprocessor: Preprocessor, sentence: EncodedSentence, protect: bool
    ) -> None:
        self._preprocessor, self._speller = preprocessor, preprocessor.speller
        self._sentence, self._protect = sentence, protect
        self._tokens: list[SpacedToken] = []
        self._given = 0  # tokens
        self._filled = 0  # a bit for each slot
        self._partial = ""  # the subwords of an unfinished word
        self._spacing = Spacing()

    def write(self, written: Iterable[WrittenToken]) -> None:
        subwords, slots = self._preprocessor.config.vocabulary.tokens, self._sentence.slots
        for token, seen in written:
            if slots and self._fills_slot(token, seen):
                continue
            if (subword := subwords[token]).endswith(MARKER):
                self._partial += subword.removesuffix(MARKER)
            else:
                self._end_word(subword, seen)

    def settled(self) -> Segment:
        """What no later token can change, and has not been given yet."""
        end = self._ending()
        waits = self._sentence.tags or self._sentence.shouted
        return () if waits or end == self._given else self._give(end)

    def close(self) -> Segment:
        """The rest, with any slots that the model left out."""
        sentence = self._sentence
        self._end_word("", len(sentence.ids))
        end = self._ending()
        ending, self._tokens = self._tokens[end:], self._tokens[:end]
        for number in range(len(sentence.slots)):
            if not self._filled >> number & 1:
                self._add_slot(number)
        self._tokens += settled_ending(self._tokens, ending, sentence)
        return self._give(len(self._tokens))

    def whole(self) -> Segment:
        """All that has been written, without its tags."""
        return build_segment(part for space, parts, _ in self._tokens for part in (space, *parts))

    def _ending(self) -> int:
        """Where the stops and quotes at the end begin."""
        end = len(self._tokens)
        while end > self._given and self._tokens[end - 1].key in ENDING:
            end -= 1
        return end

    def _fills_slot(self, token: int, seen: int) -> bool:
        number = find_met_constraint(token, seen, self._sentence.slots, self._filled)
        if number is not None:
            self._end_word("", seen)
            self._add_slot(number)
        return number is not None

    def _add_slot(self, number: int) -> None:
        self._filled |= 1 << number
        if content := self._sentence.originals[number]:  # a term's first part has all of it
            shape, self._spacing = self._speller.token(_SLOT_SHAPE, self._spacing, False)
            self._append(SpacedToken(shape.space, content, slot_key(number)))

    def _append(self, token: SpacedToken) -> None:
        """With the corpus's kind of space beside marks such as the French colon."""
        if (spaces := self._preprocessor.conventions.spaces) and token.space and self._tokens:
            before = self._tokens[-1].key
            mark = before if before == SPACED_AFTER else token.key.strip(SPACED_AFTER)
            token = token._replace(space=spaces.get(mark, token.space))
        self._tokens.append(token)

    def _end_word(self, subword: str, seen: int) -> None:
        word, self._partial = self._partial + subword, ""
        if self._protect and not word.isalpha():
            word = self._without_new_marks(word)
        if word.isalpha() or (word and not (self._protect and self._is_invented(word, seen))):
            curly = self._sentence.curly_quotes
            token, self._spacing = self._speller.token(word, self._spacing, curly)
            self._append(token)

    def _without_new_marks(self, word: str) -> str:
        """A model that was trained on raw markup writes some of its own."""
        for mark in _MARKUP.intersection(word):
            if not any(mark in typed.bare for typed in self._sentence.source):
                word = word.replace(mark, "")
        return word

    def _is_invented(self, word: str, seen: int) -> bool:
        """Whether it is a format string, an address or a number that the source has not."""
        if not word.isdigit():
            return self._speller.is_machine_text(word)
        # It may be the translation of a word, and only a sentence with numbers is suspect.
        sentence, translations = self._sentence, self._preprocessor.config.profile.translations
        slots = zip(sentence.slots, map(flatten_segment, sentence.originals), strict=True)
        suspect = any(slot.position <= seen and text[-1:].isdigit() for slot, text in slots)
        read = sentence.keys[: bisect_right(sentence.starts, seen)]
        return suspect and not any(word in translations.get(key, ()) for key in read)

    def _give(self, end: int) -> Segment:
        sentence, tokens, first = self._sentence, self._tokens, self._given
        lead, self._given = sentence.lead if not first else [], end
        self._follow_case(first, end)
        if not (sentence.closed and (sentence.tags or sentence.shouted)):
            return (
                *lead,
                *[part for space, parts, _ in tokens[first:end] for part in (space, *parts)],
            )
        keys = [token.key for token in tokens]
        links = word_links(sentence.keys, keys, self._preprocessor.config.profile.translations)
        for place, link in enumerate(links):
            if sentence.keys[link.position] in sentence.shouted and link.confidence >= 0.5:
                self._recase(place, str.upper)
        return (*lead, *with_tags(tokens, sentence.tags, links, len(sentence.keys), first))

    def _follow_case(self, first: int, end: int) -> None:
        """Give these tokens the capitals of the source."""
        sentence = self._sentence
        if sentence.case == "upper" or sentence.names:
            for place in range(first, end):
                self._recase(place, str.upper if sentence.case == "upper" else self._as_in_source)
        words = (n for n, token in enumerate(self._tokens[:end]) if token.key[0] not in '¿¡«"“„(')
        if (opening := next(words, -1)) >= first:
            self._recase(opening, self._opening)

    def _as_in_source(self, word: str) -> str:
        return self._sentence.names.get(word, word)

    def _opening(self, word: str) -> str:
        case, preprocessor = self._sentence.case, self._preprocessor
        if case == "title" and preprocessor.config.profile.capitalised > 0.05:
            return word[0].upper() + word[1:]
        kept = word == "I" or preprocessor.languages[1] in _CAPITALISE_NOUNS
        is_name = any(one.letters == word for one in self._sentence.source)
        return (
            word.lower() if case == "lower" and word.istitle() and not (kept or is_name) else word
        )

    def _recase(self, place: int, change: Callable[[str], str]) -> None:
        """A slot's text is never changed."""
        space, content, key = self._tokens[place]
        if not key.startswith("\0"):
            self._tokens[place] = SpacedToken(space, (change(flatten_segment(content)),), key)
