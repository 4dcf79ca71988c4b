"""Notices a sentence in capitals or in Title Case, whose case says nothing about its words."""

from collections.abc import Sequence

from nmtkit.translate.network.casing import Casing
from nmtkit.translate.words import Word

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
