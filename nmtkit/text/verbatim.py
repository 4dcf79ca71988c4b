"""Stretches of text that the tokeniser never cuts. Stored models depend on this very list."""

import regex

from nmtkit.text.patterns import LazyPattern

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

WHOLE = LazyPattern("|".join(_PATTERNS), regex.V1)  # URLs, addresses and placeholders
