"""The words of a sentence, as the table of counterparts counts them, in any script.

English negations in full, since a small model would copy the stump of `wasn't`.
"""

import re
from collections.abc import Iterable, Sequence

import regex

from nmtkit.text.patterns import UNSPACED

STEM_LENGTH = 5  # letters that the forms of one word share
_TOGETHER = 5  # words
_SYLLABIC = rf"{UNSPACED}\p{{Hangul}}"  # without spaces, or with endings that make every word new
_WORD = regex.compile(rf"(?V1)[{_SYLLABIC}]\p{{M}}*|[[\p{{L}}\p{{M}}]--[{_SYLLABIC}]]+|\d+")
_LATIN_1_WORD = re.compile(r"[a-zß-öø-ÿ]+|\d+")  # the same, at a fraction of the time


def split_content_words(text: str) -> list[str]:
    """In lower case. In a syllabic script, each character is one."""
    text = text.lower().replace("’", "'")
    found: list[str] = (_LATIN_1_WORD if max(text, default="") <= "ÿ" else _WORD).findall(text)
    return found


def count_occurrences(words: Iterable[str], sentence: Sequence[str]) -> int:
    """How often any form of these words is there. Two that go together, as `ne … pas`, are one."""
    wanted = {word[:STEM_LENGTH] for word in words}
    count, last, last_stem = 0, -_TOGETHER, ""
    for place, word in enumerate(sentence):
        if (stem := word[:STEM_LENGTH]) in wanted:
            if place - last < _TOGETHER and stem != last_stem:
                last = -_TOGETHER
            else:
                count, last, last_stem = count + 1, place, stem
    return count


NEGATED = re.compile(r"(?i)\b([a-z]+n)['’]t\b")
_ANY_NEGATED = re.compile(rf"{NEGATED.pattern}|\b(can)not\b")
_IRREGULAR = {"can": "can", "won": "will", "shan": "shall", "ain": "is"}


def expand_contraction(contraction: re.Match[str]) -> str:
    """`Was not` for `Wasn't`."""
    stump = contraction[1] or contraction[2]
    text = f"{_IRREGULAR.get(stump.lower(), stump[:-1].lower())} not"
    return text.upper() if stump.isupper() else text.capitalize() if stump.istitle() else text


def expand_negations(text: str) -> str:
    """With `not` as a word of its own wherever it is meant."""
    return _ANY_NEGATED.sub(expand_contraction, text)
