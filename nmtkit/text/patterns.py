"""Shared regular expressions and character sets: scripts, punctuation and unsplittable text."""

from typing import Any

import regex

# The scripts that are written without spaces between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED_LANGUAGES = ("zh", "ja", "yue")  # no space stands between their sentences either
WIDE_MARKS = r"\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20"  # they carry their own space
STOPS = frozenset(".!?…。！？।؟։።")  # the marks that end a sentence

SYLLABIC = rf"{UNSPACED}\p{{Hangul}}"  # without spaces, or with endings that make every word new
SYLLABLE = regex.compile(f"[{SYLLABIC}]")
starts_with_unspaced_script = regex.compile(f"[{UNSPACED}]").match

# Each opening quote or bracket, and the one that closes it.
CLOSING_MARKS = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
CLOSING_MARKS |= {"「": "」", "『": "』", "（": "）"}


def split_names(names: str) -> frozenset[str]:
    """Return the set of the words in a string, which is the shortest way to write a long one."""
    return frozenset(names.split())


class LazyPattern:
    """A `regex` pattern that is compiled on first use, so that it does not slow start-up."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(regex.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # later lookups find it without this method
        return value


# Stored models depend on exactly these patterns, which decide how their text was tokenised.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\u3000-\u303f\uff00-\uffef"
_NAME = rf"[[\w.+-]--[{_UNSPACED}]]"
_PATTERNS = (
    # A URL, without the punctuation or the unmatched bracket that follows it.
    r"(?:(?:https?|ftps?|file)://|www\.)(?:[^\s<>\"“”«»()\u3000-\u303f\uff00-\uffef]|\([^\s()]*\))+"
    r"(?<![.,;:!?'’\]}…@])",
    rf"(?<!{_NAME}){_NAME}+@(?:(?!\.){_NAME})+(?:\.(?:(?!\.){_NAME})+)+",
    r"\$?\{\{?[\w.:!<>,-]*\}\}?",
    r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdifuxXgecr@](?![a-z])",
    r"(?<![\w$])\$[A-Za-z_][A-Za-z0-9_]*",
)

# URLs, email addresses and placeholders, which the tokeniser never cuts.
UNSPLITTABLE = LazyPattern("|".join(_PATTERNS), regex.V1)
