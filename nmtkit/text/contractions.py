"""English negations in full, since a small model would copy the stump of `wasn't`."""

import re

NEGATED = re.compile(r"(?i)\b([a-z]+n)['’]t\b")
_ANY_NEGATED = re.compile(rf"{NEGATED.pattern}|\b(can)not\b")
_IRREGULAR = {"can": "can", "won": "will", "shan": "shall", "ain": "is"}


def spelled_out(contraction: re.Match[str]) -> str:
    """`Was not` for `Wasn't`."""
    stump = contraction[1] or contraction[2]
    text = f"{_IRREGULAR.get(stump.lower(), stump[:-1].lower())} not"
    return text.upper() if stump.isupper() else text.capitalize() if stump.istitle() else text


def in_full(text: str) -> str:
    """With `not` as a word of its own wherever it is meant."""
    return _ANY_NEGATED.sub(spelled_out, text)
