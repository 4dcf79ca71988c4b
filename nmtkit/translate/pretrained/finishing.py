"""Makes a pretrained model's translation begin and end as its source does, and doubts it."""

from nmtkit.markup.segment import Segment, segment_of, text_of
from nmtkit.models.pretrained.engine import Output
from nmtkit.models.pretrained.tokenizer import decode
from nmtkit.text.scripts import STOPS, UNSPACED_LANGUAGES
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.translate.pretrained.reading import is_shouted

_NOUNS_WITH_CAPITALS = ("de", "lb")
_SHORTEST, _LONGEST, _SLACK = 0.55, 2.0, 5  # shares of the source's tokens, and tokens


def like_source(source: Segment, target: Segment, language: str) -> Segment:
    """Such a model writes whole sentences, even for a label or half a sentence."""
    parts = list(target)
    if parts and isinstance(source[0], str) and isinstance(parts[0], str):
        parts[0] = _opening(source, parts[0], language)
    ours, theirs = _last(source), _last(target)
    if ours.isalnum() and theirs == "." and not str(parts[-1]).endswith(".."):
        parts[-1] = str(parts[-1])[:-1]
    elif ours == "." and theirs and language not in UNSPACED_LANGUAGES:
        parts.append("" if STOPS.intersection(text_of(target)[-3:]) or theirs == ":" else ".")
    if is_shouted(source):
        parts = [part.upper() if isinstance(part, str) else part for part in parts]
    return segment_of(parts)


def _last(segment: Segment) -> str:
    """Its last character. A span counts as a letter."""
    return "".join([part[-1] if isinstance(part, str) else "x" for part in segment[-1:]])


def _opening(source: Segment, text: str, language: str) -> str:
    first, word = text_of(source)[0], LETTERS.match(text)
    if not word or word[0] in LETTERS.findall(text_of(source))[1:]:  # a name keeps its case
        return text
    if first.isupper() and word[0].islower():
        return text[0].title() + text[1:]
    if first.islower() and word[0].istitle() and language not in _NOUNS_WITH_CAPITALS:
        return text if word[0] == "I" else text[0].lower() + text[1:]
    return text


def is_odd_length(source: list[str], target: list[str]) -> bool:
    return not _SHORTEST * len(source) - _SLACK <= len(target) <= _LONGEST * len(source) + _SLACK


def doubts_of(source: list[str], output: Output, confidence: float) -> list[str]:
    """Those that another attempt would not lift."""
    signs = {
        "low confidence": output.score < confidence,
        "repetition": _repeats(output.tokens) > 2 * _repeats(source) + 8,
        "left as it was": output.tokens == source and len(decode(source).split()) > 4,
    }
    return [reason for reason, found in signs.items() if found]


def _repeats(tokens: list[str]) -> int:
    """How many of its runs of four tokens have come before."""
    runs = [tuple(tokens[i : i + 4]) for i in range(len(tokens) - 3)]
    return len(runs) - len(set(runs))
