"""Decides whether a sentence ends at a full stop or other punctuation, or merely goes on."""

import regex

from nmtkit.text.lexicon import Lexicon
from nmtkit.text.patterns import STOPS
from nmtkit.text.tokenizer import Tokenizer

# Stands for a protected span. It is a letter, so punctuation is cut off it as off a word.
MASK = "ǂ"

# Common abbreviations that Moses' lists lack, by what may follow them.
_BEFORE_NAMES = {"Mt", "Ft", "Sr", "Sra", "Mme", "Mlle", "Hr", "Fr"}
_BEFORE_NUMBERS = {"no", "No", "est", "ex", "ca", "min", "max", "env", "fig", "vol"}  # words, too
_BEFORE_ANYTHING = {"approx", "cf", "etc", "vs", "incl", "excl", "dept", "nr", "ft", "lb", "lbs"}
_BEFORE_ANYTHING |= {"oz", "bzw", "usw", "ggf", "aprox", "pág", "Fig", "Vol", "Nr"}
_BEFORE_ANYTHING |= {"Jr", "Inc", "Ltd", "Co", "Corp", "Ave", "Blvd", "Rd"}
# After an abbreviation, only one of so many commonest words shows that a sentence begins.
_COMMON, _AFTER_TITLE = 400, 20
_LONGEST_ABBREVIATION = 5  # letters

_ENDING = regex.compile(rf"(?r)([{''.join(sorted(STOPS))}]+)([\p{{Pe}}\p{{Pf}}\"'“‘«]*)$")
_BEFORE_STOP = regex.compile(r"(?r)([\w.]*)\.\W*$")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}{1,2}")
_CONTINUES = regex.compile(r"[,;:]|[.!?]+$")
LETTERS = regex.compile(rf"(?V1)[[\p{{L}}\p{{M}}]--[{MASK}]]+")


def find_final_stop(word: str) -> str:
    """Return the sentence-final punctuation that ends a word, closing quotes aside, or ""."""
    found = _ENDING.match(word[-40:])
    return found[1] if found else ""


class SentenceEnds:
    """The rules of one language for where a sentence ends, helped by a model's lexicon."""

    def __init__(self, language: str, lexicon: Lexicon) -> None:
        self._tokenizer, self._lexicon = Tokenizer(language), lexicon
        self.has_space_before_stops = language == "fr"  # a space stands before ? and !

    def is_end_between(
        self, word: str, following: str, capitals: bool = False, before: int = 2
    ) -> bool:
        """Return whether a sentence ends between `word` and `following`.

        Both words are without tags, and may hold masks. `capitals` says that all the text is in
        capitals, and `before` is the number of earlier words in the sentence.
        """
        stop = find_final_stop(word)
        if not stop or _CONTINUES.match(following):
            return False
        letters = found[0] if (found := LETTERS.search(following)) else ""
        is_lower = letters[:1].islower() and not following.startswith(MASK)
        if stop != ".":
            quoted, hesitates = not word.endswith(stop), stop[-1] in ".…" and before < 2
            return not (is_lower and (quoted or hesitates))
        last = found[1] if (found := _BEFORE_STOP.match(word[-64:])) else ""
        numeral = following.startswith(MASK) or following[:1].isdigit()
        if last in _BEFORE_NUMBERS:
            return not numeral
        if self._is_abbreviation(last, capitals):
            title = last[0].isupper() and "." not in last and last not in _BEFORE_ANYTHING
            opener = self._lexicon.is_everyday(letters, _AFTER_TITLE if title else _COMMON)
            return opener and not (letters[:1].islower() or capitals or find_final_stop(following))
        if is_lower or numeral:  # it may be an abbreviation that no list has, or an ordinal
            long = len(last) > _LONGEST_ABBREVIATION
            return long or self._lexicon.knows(last) or (numeral and MASK in last)
        return True

    def _is_abbreviation(self, word: str, capitals: bool) -> bool:
        """Return whether a full stop after `word` marks an abbreviation, such as `Mr` or `e.g`."""
        forms = {word, word.lower(), word.title()} if capitals else {word}
        listed = bool(forms & _BEFORE_NAMES or forms & _BEFORE_ANYTHING)
        # Moses leaves the full stop on the words of its own list.
        attached = (
            " " not in self._tokenizer.tokenize_word(f"{form}.", "A", "")[0] for form in forms
        )
        return bool(word) and (listed or bool(_DOTTED.fullmatch(word)) or any(attached))
