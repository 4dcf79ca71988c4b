"""Decides whether a sentence ends at a piece of punctuation."""

import regex

from nmtkit.text.tokenizer import Tokenizer
from nmtkit.translate.network.casing import Casing
from nmtkit.translate.source.pieces import Look
from nmtkit.translate.source.things import MASK

# Common abbreviations that Moses' lists lack, by what may follow them.
_BEFORE_NAMES = {"Mt", "Ft", "Sr", "Sra", "Mme", "Mlle", "Hr", "Fr"}
_BEFORE_NUMBERS = {"no", "No", "est", "ex", "ca", "min", "max", "env", "fig", "vol"}  # words, too
_BEFORE_ANYTHING = {"approx", "cf", "etc", "vs", "incl", "excl", "dept", "nr", "ft", "lb", "lbs"}
_BEFORE_ANYTHING |= {"oz", "bzw", "usw", "ggf", "aprox", "pág", "Fig", "Vol", "Nr"}
_BEFORE_ANYTHING |= {"Jr", "Inc", "Ltd", "Co", "Corp", "Ave", "Blvd", "Rd"}
# After an abbreviation, only one of so many commonest words shows that a sentence begins.
_COMMON, _AFTER_TITLE = 400, 20
_BEFORE_STOP = regex.compile(r"(?r)([\w.]*)\.\W*$")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}{1,2}")
_CONTINUES = regex.compile(r"[,;:]|[.!?]+$")


class SentenceEnds:
    def __init__(self, tokenizer: Tokenizer, casing: Casing) -> None:
        self._tokenizer, self._casing = tokenizer, casing

    def between(self, look: Look, following: Look, caseless: bool, words: int) -> bool:
        """`look` ends in a stop, after that many words. `caseless` text is all in capitals."""
        stop, after = look.masked.stop, following.masked.bare
        if _CONTINUES.match(after):
            return False
        small = following.case == "lower" and not after.startswith(MASK)
        if stop != ".":
            hesitates = stop[-1] in ".…" and words < 2
            return not (small and (look.masked.quoted or hesitates))
        found = _BEFORE_STOP.match(look.masked.bare[-64:])
        word = found[1] if found else ""
        numeral = (after.startswith(MASK) and not following.ornament) or after[:1].isdigit()
        if word in _BEFORE_NUMBERS:
            return not numeral
        if self._is_abbreviation(word, caseless):
            title = word[0].isupper() and "." not in word and word not in _BEFORE_ANYTHING
            opener = self._casing.is_everyday(following.word, _AFTER_TITLE if title else _COMMON)
            return opener and following.case != "lower" and not (caseless or following.masked.stop)
        if small or numeral:  # it may be an abbreviation that no list has, or an ordinal
            return self._casing.knows(word) or len(word) > 5 or (numeral and MASK in word)
        return True

    def _is_abbreviation(self, word: str, caseless: bool) -> bool:
        forms = {word, word.lower(), word.title()} if caseless else {word}
        listed = bool(forms & _BEFORE_NAMES or forms & _BEFORE_ANYTHING)
        # Moses leaves the full stop on the words of its own list.
        attached = (" " not in self._tokenizer.word(f"{form}.", "A", "")[0] for form in forms)
        return bool(word) and (listed or bool(_DOTTED.fullmatch(word)) or any(attached))
