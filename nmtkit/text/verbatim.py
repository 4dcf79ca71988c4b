"""Stretches of text that mean the same in every language and must not be altered."""

import regex

GLUE = "\ufdd0"  # a non-character; it stands for the space in `1 000` or `{{ name }}`

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\u3000-\u303f\uff00-\uffef"
_NAME = rf"[[\w.+-]--[{_UNSPACED}]]"
_PATTERNS = (
    # A URL, without the punctuation or the unmatched bracket that follows it.
    r"(?:(?:https?|ftps?|file)://|www\.)(?:[^\s<>\"“”«»()\u3000-\u303f\uff00-\uffef]|\([^\s()]*\))+"
    r"(?<![.,;:!?'’\]}…@])",
    rf"(?<!{_NAME}){_NAME}+@(?:(?!\.){_NAME})+(?:\.(?:(?!\.){_NAME})+)+",
    rf"\$?\{{\{{?[\w.:!<>,{GLUE}-]*\}}\}}?",
    r"(?<![\d%])%(?:\d+\$|\(\w+\))?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdifuxXgecr@](?![a-z])",
    r"(?<![\w$])\$[A-Za-z_][A-Za-z0-9_]*",
)
# With a few Latin letters attached, as in 120kg, v2.3.1 or 10:45am.
_NUMBER = (
    rf"(?:(?<![A-Za-z])[A-Za-z]{{1,3}})?\d+(?:[.,:/{GLUE}-]\d+)*(?:[A-Za-z]{{1,3}}\d*(?![A-Za-z]))?"
)
_UNFINISHED = regex.compile(
    rf"(?<![\w.,:/{GLUE}-])(?<digits>\d{{1,3}}(?:{GLUE}\d{{3}}){{0,9}})$"
    rf"|\{{\{{(?<name>{GLUE}[\w.]+)?$"
)

WHOLE = regex.compile("|".join(_PATTERNS), regex.V1)  # URLs, addresses and placeholders
COPIED = regex.compile("|".join((*_PATTERNS, _NUMBER)), regex.V1)  # those, and numbers


def unfinished(word: str) -> bool:
    """Whether the next word could be part of the same number or placeholder."""
    return bool(_UNFINISHED.search(word))


def continues(word: str, following: str) -> bool:
    if not (begun := _UNFINISHED.search(word)):
        return False
    rest = r"\d{3}(?!\d)" if begun["digits"] else r"\}\}" if begun["name"] else r"[\w.]+$"
    return bool(regex.match(rest, following))


def glued(words: list[str]) -> list[str]:
    found: list[str] = []
    for word in words:
        if found and continues(found[-1], word):
            found[-1] += GLUE + word
        else:
            found.append(word)
    return found
