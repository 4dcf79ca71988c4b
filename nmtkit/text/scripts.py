"""Scripts that are written without spaces, and the marks that end a sentence."""

import regex

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED_LANGUAGES = ("zh", "ja", "yue")  # no space stands between their sentences either
WIDE_MARKS = r"\u3001-\u3004\u3008-\u3020\uff01-\uff0f\uff1a-\uff20"  # they carry their own space
STOPS = frozenset(".!?…。！？।؟։።")

unspaced = regex.compile(f"[{UNSPACED}]").match

# Each opening quote or bracket, and the one that closes it.
PAIRS = {"(": ")", "[": "]", '"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "„": "“"}
PAIRS |= {"「": "」", "『": "』", "（": "）"}
