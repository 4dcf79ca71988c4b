"""Words as the lexical table counts them, in any script, and English negations in full.

Negations are expanded because a small model would copy the `wasn` of `wasn't`.
"""

import re
from collections.abc import Iterable, Sequence

import regex

from nmtkit.text.patterns import SYLLABIC, split_names

STEM_LENGTH = 5  # letters that the forms of one word share
_TOGETHER = 5  # the distance in words below which two words count as one expression
_WORD = regex.compile(rf"(?V1)[{SYLLABIC}]\p{{M}}*|[[\p{{L}}\p{{M}}]--[{SYLLABIC}]]+|\d+")
_LATIN_1_WORD = re.compile(r"[a-zß-öø-ÿ]+|\d+")  # the same, at a fraction of the time
_BEYOND_LATIN_1 = re.compile(r"[^\0-ÿ]")

NEGATED = re.compile(r"(?i)\b([a-z]+n)['’]t\b")
_ANY_NEGATED = re.compile(rf"{NEGATED.pattern}|\b(can)not\b")
_CLITIC = re.compile(r"['’][^\W\d]{1,2}\b")  # 's, 'll
# The words of English negations and numbers. A translation that loses one says something else.
VITAL_WORDS = split_names(
    """no not never none nothing nobody nowhere neither nor without longer anymore zero one two
    three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred
    thousand million billion dozen twice half dozens hundreds thousands millions billions"""
)
# English words that another language may say with a negation.
MAY_NEGATE = re.compile(
    r"(?:n[eo]|un|i[lmnr]|dis|mis)\w\w|no[rt]?$|fail|lack|never|without|\w+less$|only$|yet$|avoid"
)
_IRREGULAR = {"can": "can", "won": "will", "shan": "shall", "ain": "is"}


def split_content_words(text: str) -> list[str]:
    """Return a text's words and numbers in lower case. A syllabic character counts as a word."""
    text = text.lower().replace("’", "'")
    found: list[str] = (_WORD if _BEYOND_LATIN_1.search(text) else _LATIN_1_WORD).findall(text)
    return found


def count_occurrences(words: Iterable[str], sentence: Sequence[str]) -> int:
    """Count the occurrences in `sentence` of any of `words`, compared by their stems.

    Two different words that stand close together, as in `ne … pas`, count once.
    """
    wanted = {word[:STEM_LENGTH] for word in words}
    count, last, last_stem = 0, -_TOGETHER, ""
    for place, word in enumerate(sentence):
        if (stem := word[:STEM_LENGTH]) in wanted:
            if place - last < _TOGETHER and stem != last_stem:
                last = -_TOGETHER
            else:
                count, last, last_stem = count + 1, place, stem
    return count


def expand_contraction(contraction: re.Match[str]) -> str:
    """Return the full form of a matched negation, in the same case: `Was not` for `Wasn't`."""
    verb = contraction[1] or contraction[2]
    text = f"{_IRREGULAR.get(verb.lower(), verb[:-1].lower())} not"
    return text.upper() if verb.isupper() else text.capitalize() if verb.istitle() else text


def split_expanded_words(text: str) -> list[str]:
    """Return a text's words as the lexical tables spell them, with `not` as a word of its own."""
    if "'" in text or "’" in text or "annot" in text:
        text = _CLITIC.sub("", _ANY_NEGATED.sub(expand_contraction, text))
    return split_content_words(text)
