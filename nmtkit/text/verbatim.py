"""Stretches of text that mean the same in every language and must not be altered."""

import regex

_PATTERNS = (
    # A URL, without the punctuation or the unmatched bracket that follows it.
    r"(?:(?:https?|ftps?|file)://|www\.)(?:[^\s<>\"“”«»()]|\([^\s()]*\))+(?<![.,;:!?'’\]}…@])",
    r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    r"\$?\{\{?[\w.:!<>,-]*\}\}?",
    r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdifuxXgecr](?![a-z])",
)
_NUMBER = r"(?<![\w.,:/-])\d+(?:[.,:/-]\d+)*(?![\w-]|[.,:/]\d)"

WHOLE = regex.compile("|".join(_PATTERNS))  # URLs, addresses and placeholders
COPIED = regex.compile("|".join((*_PATTERNS, _NUMBER)))  # those, and numbers, dates and times
