"""Turns the ids written for one line into text, a token at a time."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from nmtkit.text.bpe import MARKER
from nmtkit.text.detokenizer import Spacing
from nmtkit.text.protected import PAIRS
from nmtkit.text.scripts import STOPS, UNSPACED_LANGUAGES
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.sentence import Sentence, slot_unit
from nmtkit.translate.target.markup import Gap, Placer, with_marks
from nmtkit.translate.target.origins import find_origins
from nmtkit.translate.target.units import Unit

_HELD = STOPS | {'"', "..."}  # the end of the sentence may still change these
_PAIRED = {*PAIRS, *PAIRS.values()}
_SLOT_SHAPE = "x"  # a slot is spaced as a word is


@dataclass
class _Progress:
    """How far the translation of one sentence has come."""

    units: list[Unit]
    given: int = 0  # units that have been given out
    filled: int = 0  # a bit for each slot
    partial: str = ""  # the subwords of an unfinished word
    spacing: Spacing = Spacing()  # noqa: RUF009
    begun: bool = False


class TargetLine:
    """Each call gives what is to be appended. Where a sentence has marks, the rest of it waits."""

    def __init__(self, preprocessor: Preprocessor) -> None:
        self._preprocessor, self._speller = preprocessor, preprocessor.speller
        self._tokens = preprocessor.config.vocabulary.tokens
        self._between = "" if preprocessor.languages[1] in UNSPACED_LANGUAGES else " "
        self._after_sentence = False
        self._now = _Progress([])

    def add(self, token: int, seen: int, sentence: Sentence) -> str:
        """`seen` is the last source position that had been read when the token was written."""
        self.write([(token, seen)], sentence)
        now = self._now
        if sentence.marks or now.given == len(now.units) or now.units[-1].text in _HELD:
            return ""
        return self._give(sentence, [])

    def write(self, written: Iterable[tuple[int, int]], sentence: Sentence) -> None:
        """As `add` for each token and its `seen`, but all the text comes from `close`."""
        now, subwords, plain_words = self._now, self._tokens, self._speller.plain_words
        for token, seen in written:
            if sentence.slots and self._fills_slot(token, seen, sentence):
                continue
            word = plain_words[subword := subwords[token]]
            if word and not now.partial and now.spacing.joins == "none":
                now.units.append(word)
            elif subword.endswith(MARKER):
                now.partial += subword.removesuffix(MARKER)
            else:
                self._end_word(subword, seen, sentence)

    def close(self, sentence: Sentence) -> str:
        """The rest of a sentence's translation, or all of it if it had no words."""
        if not sentence.words:
            text = sentence.prefix if sentence.prefix != " " else ""
            self._after_sentence &= not text
            return text
        self._end_word("", len(sentence.ids), sentence)
        self._settle_ending(sentence)
        gaps = self._placed(sentence) if sentence.marks else []
        text = self._give(sentence, gaps)
        self._now, self._after_sentence = _Progress([]), True
        return text

    def _fills_slot(self, token: int, seen: int, sentence: Sentence) -> bool:
        for number, slot in enumerate(sentence.slots):
            if slot.token == token and slot.position <= seen and not self._now.filled >> number & 1:
                self._end_word("", seen, sentence)
                self._add_slot(number, sentence)
                return True
        return False

    def _add_slot(self, number: int, sentence: Sentence) -> None:
        now, original = self._now, sentence.originals[number]
        shape, now.spacing = self._speller.unit(_SLOT_SHAPE, now.spacing, False)
        now.units.append(Unit(shape.space, original, slot_unit(number)))
        now.filled |= 1 << number

    def _end_word(self, subword: str, seen: int, sentence: Sentence) -> None:
        now = self._now
        token, now.partial = now.partial + subword, ""
        if not token or (not token.isalpha() and self._is_invented(token, seen, sentence)):
            return
        unit, now.spacing = self._speller.unit(token, now.spacing, sentence.curly_quotes)
        now.units.append(unit)

    def _is_invented(self, token: str, seen: int, sentence: Sentence) -> bool:
        """Whether it is a format string, an address or a number that the source has not."""
        if not self._preprocessor.protect:
            return False
        if not token.isdigit():
            return self._speller.is_machine_text(token)
        # It may be the translation of a word, and only a sentence with numbers is suspect.
        slots = zip(sentence.slots, sentence.originals, strict=True)
        suspect = any(slot.position <= seen and text[-1].isdigit() for slot, text in slots)
        translations = self._preprocessor.config.profile.translations
        read = sentence.units[: bisect_right(sentence.starts, seen)]
        return suspect and not any(token in translations.get(unit, ()) for unit in read)

    def _settle_ending(self, sentence: Sentence) -> None:
        """Add the slots and the closing quotes that are missing, and the source's kind of stop."""
        now = self._now
        ending: list[Unit] = []
        while len(now.units) > now.given and now.units[-1].key in _HELD:
            ending.insert(0, now.units.pop())
        for number in range(len(sentence.slots)):
            if not now.filled >> number & 1:
                self._add_slot(number, sentence)
        stopless = STOPS.isdisjoint([unit[-1] for unit in sentence.units[-3:]])
        if now.units and (stopless or now.units[-1].text.endswith(".")):
            ending = [unit for unit in ending if unit.key not in ".。"]
        stops = [unit for unit in ending if unit.key != '"']
        special = sentence.stop[:1] in ("?", "!", "…") and sentence.units[-1] in _HELD
        if special and (len(stops) > 1 or any(unit.text == "." for unit in stops)):
            first = ending.index(stops[0])
            quotes = [unit for unit in ending[first:] if unit.key == '"']
            ending[first:] = stops[0]._replace(text=sentence.stop), *quotes
        opened = _unclosed([unit.key for unit in now.units + ending])
        if opened and not _unclosed(sentence.units):
            if opened[-1:] == ['"'] and ending and ending[-1].key == '"':
                ending, opened = ending[:-1], opened[:-1]
            closers = [Unit(" " * (m == "«"), PAIRS[m], PAIRS[m]) for m in reversed(opened)]
            ending = closers + ending
        now.units += ending

    def _placed(self, sentence: Sentence) -> list[Gap]:
        units, translations = self._now.units, self._preprocessor.config.profile.translations
        origins = find_origins(sentence.units, [unit.key for unit in units], translations)
        shouted = {mark.at for mark in sentence.marks if mark.role == "capitals"}
        for place, (origin, unit) in enumerate(zip(origins, units, strict=True)):
            if origin.unit in shouted and origin.sureness >= 0.5:
                units[place] = unit.in_capitals()
        marks = [mark for mark in sentence.marks if mark.role != "capitals"]
        return Placer(origins, len(sentence.units)).place(marks, self._now.given)

    def _give(self, sentence: Sentence, gaps: list[Gap]) -> str:
        now, opening = self._now, ""
        if not now.begun:
            plain = self._after_sentence and sentence.prefix in ("", " ")
            opening, now.begun = self._between if plain else sentence.prefix, True
        first, now.given = now.given, len(now.units)
        units = self._cased(now.units[first:], sentence, opens=not first)
        return opening + (
            with_marks(units, gaps, first)
            if gaps
            else "".join([space + text for space, text, _ in units])
        )

    def _cased(self, units: list[Unit], sentence: Sentence, opens: bool) -> list[Unit]:
        """With the capitals of the source, which a slot does not get."""
        if sentence.capitals:
            return [unit.in_capitals() for unit in units]
        cased = self._preprocessor.config.profile.capitalised > 0.05
        if units and opens and sentence.capitalised and cased:
            units[0] = units[0].in_capitals(1)
        return units


def _unclosed(units: list[str]) -> list[str]:
    """The quotes and brackets that are open after these units."""
    opened: list[str] = []
    for unit in filter(_PAIRED.__contains__, units):
        if opened and unit == PAIRS[opened[-1]]:
            opened.pop()
        elif unit in PAIRS and unit not in "'‘":  # those are apostrophes too
            opened.append(unit)
    return opened
