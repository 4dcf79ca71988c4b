"""Turns the ids that a network writes for one sentence into its translation, a token at a time."""

from collections.abc import Callable, Iterable

from nmtkit.align.lexical import link_every_target_word
from nmtkit.backends.native.encoding import EncodedSentence, make_placeholder_key
from nmtkit.backends.native.preprocessor import Preprocessor, is_machine_text
from nmtkit.markup.segment import Segment, build_segment, flatten_segment
from nmtkit.search.constraints import find_met_constraint
from nmtkit.search.live import WrittenToken
from nmtkit.segment.case import choose_final_marks, recase_first_word
from nmtkit.segment.tags import SpacedToken, insert_tags
from nmtkit.text.bpe import MARKER
from nmtkit.text.lexicon import SPACED_AFTER
from nmtkit.text.patterns import CLOSING_MARKS, STOPS
from nmtkit.text.sentence_ends import MASK
from nmtkit.text.tokenizer import Spacing

_ENDING = STOPS | {'"', "..."}  # the keys of the last tokens, which may yet be changed
_PAIRED_MARKS = {*CLOSING_MARKS, *CLOSING_MARKS.values()}
_FEW_CAPITALS = 0.05  # of a corpus's sentences; with no more, it is all in lower case
_MARKUP = frozenset("*`")


class SentenceWriter:
    """Collects one sentence's output tokens, and gives out text that is never taken back."""

    def __init__(
        self, preprocessor: Preprocessor, sentence: EncodedSentence, protect: bool
    ) -> None:
        self._preprocessor, self._sentence, self._protect = preprocessor, sentence, protect
        self._table = preprocessor.config.profile.translations
        self._tokens: list[SpacedToken] = []
        self._given = 0  # tokens
        self._filled = 0  # a bit for each placeholder
        self._partial = ""  # the subwords of an unfinished word
        self._spacing = Spacing()
        self._is_after_word = False  # a word that follows gets an ordinary space

    def write(self, written: Iterable[WrittenToken]) -> None:
        """Take more ids from the search, each with the last source position that it had read."""
        subwords = self._preprocessor.config.vocabulary.tokens
        constraints, as_plain_word = (
            self._sentence.constraints,
            self._preprocessor.detokenize_plain_word,
        )
        for token, seen in written:
            number = (
                find_met_constraint(token, seen, constraints, self._filled) if constraints else None
            )
            if number is not None:
                self._end_word("", seen)
                self._add_placeholder(number)
            elif self._is_after_word and not self._partial and (word := as_plain_word(token)):
                self._tokens.append(word)  # most tokens need nothing more
            elif (subword := subwords[token]).endswith(MARKER):
                self._partial += subword.removesuffix(MARKER)
            else:
                self._end_word(subword, seen)

    def take_settled(self) -> Segment:
        """Give out the text that no later token can change. Text with tags waits for `close`."""
        end = self._find_ending()
        must_wait = self._sentence.tags or self._sentence.case.in_capitals
        return () if must_wait or end == self._given else self._give_out(end)

    def close(self) -> Segment:
        """Give out the rest, with any placeholders that the model left out and the right ending."""
        sentence = self._sentence
        self._end_word("", len(sentence.ids))
        end = self._find_ending()
        ending, self._tokens = self._tokens[end:], self._tokens[:end]
        for number in range(len(sentence.placeholders)):
            if not self._filled >> number & 1:
                self._add_placeholder(number)
        ending = _match_final_stop(self._tokens, ending, sentence)
        self._tokens += _close_open_marks(self._tokens, ending, sentence)
        return self._give_out(len(self._tokens))

    @property
    def untagged_text(self) -> Segment:
        """All that has been written so far, without its tags."""
        return build_segment(part for space, parts, _ in self._tokens for part in (space, *parts))

    def _find_ending(self) -> int:
        """Return the place at which the final stops and quotes begin among the tokens."""
        end = len(self._tokens)
        while end > self._given and self._tokens[end - 1].key in _ENDING:
            end -= 1
        return end

    def _add_placeholder(self, number: int) -> None:
        """Append what a placeholder stands for, spaced as a word would be."""
        self._filled |= 1 << number
        if content := self._sentence.placeholders[number].content:
            word, self._spacing = self._preprocessor.detokenize("x", self._spacing, False)
            self._append(SpacedToken(word.space, content, make_placeholder_key(number)))

    def _append(self, token: SpacedToken) -> None:
        """Append a token, with the corpus's kind of space beside a mark such as the colon."""
        if (spaces := self._preprocessor.conventions.spaces) and token.space and self._tokens:
            before = self._tokens[-1].key
            mark = before if before == SPACED_AFTER else token.key.strip(SPACED_AFTER)
            if mark in spaces:
                token = token._replace(space=spaces[mark])
        self._tokens.append(token)
        self._is_after_word = self._spacing.joins == "none" and token.key != SPACED_AFTER

    def _end_word(self, subword: str, seen: int) -> None:
        """Append the word that this subword completes, unless it is code that the model made up."""
        word, self._partial = self._partial + subword, ""
        if self._protect and not word.isalpha():
            word = self._strip_invented_markup(word)
            if self._is_invented(word, seen):
                return
        if word:
            curly_quotes = self._sentence.curly_quotes
            token, self._spacing = self._preprocessor.detokenize(word, self._spacing, curly_quotes)
            self._append(token)

    def _strip_invented_markup(self, word: str) -> str:
        """Remove asterisks and backticks that the source lacks, as a model of raw markup writes."""
        for mark in _MARKUP.intersection(word):
            if not any(mark in typed.bare for typed in self._sentence.source):
                word = word.replace(mark, "")
        return word

    def _is_invented(self, word: str, seen: int) -> bool:
        """Say whether an output word is code or a number that the source does not have."""
        if not word.isdigit():
            return not word.isalpha() and is_machine_text(word)
        # A number may be the translation of a word, and only a sentence with numbers is suspect.
        is_suspect = any(
            constraint.position <= seen and flatten_segment(content)[-1:].isdigit()
            for constraint, content in self._sentence.placeholders
        )
        read = (key for key, start in self._sentence.tokens if start <= seen)
        return is_suspect and not any(word in self._table.get(key, ()) for key in read)

    def _give_out(self, end: int) -> Segment:
        """Join the tokens up to `end` that are not given out yet, with their capitals and tags."""
        sentence, tokens, first = self._sentence, self._tokens, self._given
        lead, self._given = sentence.lead if not first else [], end
        self._restore_case(first, end)
        if not (sentence.closed and (sentence.tags or sentence.case.in_capitals)):
            parts = [part for space, content, _ in tokens[first:end] for part in (space, *content)]
            return (*lead, *parts)
        keys = sentence.keys
        links = link_every_target_word(keys, [token.key for token in tokens], self._table)
        for place, link in enumerate(links):
            if keys[link.position] in sentence.case.in_capitals and link.is_one_to_one:
                self._recase(place, str.upper)
        return (*lead, *insert_tags(tokens, sentence.tags, links, len(keys), first))

    def _restore_case(self, first: int, end: int) -> None:
        """Give these tokens the capitals of the source."""
        case = self._sentence.case
        if case.style == "upper":
            for place in range(first, end):
                self._recase(place, str.upper)
        elif case.names:
            for place in range(first, end):
                self._recase(place, lambda word: case.names.get(word, word))
        words = (n for n in range(end) if self._tokens[n].key[0] not in '¿¡«"“„(')
        if (opening := next(words, -1)) >= first:
            self._recase(opening, self._recase_opening)

    def _recase_opening(self, word: str) -> str:
        """Give the first word the source's opening case, but no capital if the corpus has none."""
        style, preprocessor = self._sentence.case.style, self._preprocessor
        if style == "title" and preprocessor.config.profile.capitalised > _FEW_CAPITALS:
            return recase_first_word(word, capital=True)
        if style == "lower":
            names = [typed.letters for typed in self._sentence.source]
            return recase_first_word(word, False, preprocessor.languages[1], names)
        return word

    def _recase(self, place: int, change: Callable[[str], str]) -> None:
        """Change the case of one token. A placeholder's text is never changed."""
        space, content, key = self._tokens[place]
        if not key.startswith(MASK):
            self._tokens[place] = SpacedToken(space, (change(flatten_segment(content)),), key)


def _match_final_stop(
    body: list[SpacedToken], ending: list[SpacedToken], sentence: EncodedSentence
) -> list[SpacedToken]:
    """Return the `ending` that the model wrote, with the kind of stop that the source has."""
    last_keys = [key for key, _ in sentence.tokens[-3:]]
    is_label = STOPS.isdisjoint([key[-1] for key in last_keys])
    if body and (is_label or flatten_segment(body[-1].content).endswith(".")):
        source_stop = ""  # or else an abbreviation has brought its own
    else:
        source_stop = sentence.stop if sentence.stop and last_keys[-1] in _ENDING else "."
    stops = [token for token in ending if token.key != '"']
    marks = choose_final_marks(source_stop, written := [token.key for token in stops])
    if marks == written:
        return ending
    first = ending.index(stops[0])
    replaced = [stops[0]._replace(content=("".join(marks),))] if marks else []
    return [*ending[:first], *replaced, *(token for token in ending[first:] if token.key == '"')]


def _close_open_marks(
    body: list[SpacedToken], ending: list[SpacedToken], sentence: EncodedSentence
) -> list[SpacedToken]:
    """Return the ending, after closing the quotes and brackets that only the model left open."""
    opened = _list_open_marks([token.key for token in body + ending])
    if not opened or _list_open_marks(sentence.keys):
        return ending
    if opened[-1] == '"' and ending and ending[-1].key == '"':  # it closes nothing
        ending, opened = ending[:-1], opened[:-1]
    closers = [CLOSING_MARKS[mark] for mark in reversed(opened)]
    return [SpacedToken(" " if mark == "»" else "", (mark,), mark) for mark in closers] + ending


def _list_open_marks(keys: list[str]) -> list[str]:
    """List the quotes and brackets that are still open after these tokens."""
    opened: list[str] = []
    for key in filter(_PAIRED_MARKS.__contains__, keys):
        if opened and key == CLOSING_MARKS[opened[-1]]:
            opened.pop()
        elif key in CLOSING_MARKS and key not in "'‘":  # those are apostrophes too
            opened.append(key)
    return opened
