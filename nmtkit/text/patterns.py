"""Scripts that are written without spaces, and the marks that end a sentence.

Long patterns, which would slow every start although plain text never needs them.

Stretches of text that the tokeniser never cuts. Stored models depend on this very list.
"""

from functools import cached_property
from typing import Any

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED_LANGUAGES = ("zh", "ja", "yue")  # no space stands between their sentences either
WIDE_MARKS = r"\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20"  # they carry their own space
STOPS = frozenset(".!?…。！？।؟։።")

starts_with_unspaced_script = regex.compile(f"[{UNSPACED}]").match

# Each opening quote or bracket, and the one that closes it.
CLOSING_MARKS = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
CLOSING_MARKS |= {"「": "」", "『": "』", "（": "）"}


class LazyPattern:
    """A `regex` pattern that is compiled when it is first used."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def _compiled(self) -> Any:
        return regex.compile(self.pattern, self._flags)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compiled, name)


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

UNSPLITTABLE = LazyPattern("|".join(_PATTERNS), regex.V1)  # URLs, addresses and placeholders
