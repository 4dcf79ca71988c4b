"""Makes a program's messages into pairs like the text that `translate` later meets.

That is a line or a paragraph at a time, and without the marks of keyboard accelerators.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, starmap

from nmtkit.formats.gettext.accelerators import without_accelerators

# An option, a bullet or a number, or else a term with a description in the next column.
_ITEM = re.compile(r"\s*+(?:[-*•]|\d+[.)]) | {0,8}+\S.{0,40}?(?<![\s.!?:])(?:  |\t)")
_OPTION = re.compile(r"\s{0,7}(--?[A-Za-z0-9?][A-Za-z0-9-]*)")
_OPTION_COLUMN = re.compile(r"\s*+--?[A-Za-z0-9?].{0,60}?(?:\s{2,}+|\t\s*+)(?=[^\s-])")
_PLACEHOLDER = re.compile(r"%[\w(<.*-]|\{\w*\}")
_SENTENCE_ENDS = tuple(".:!?。：！？؟।")
_SHORT_LINE = 35  # characters; such a line was not ended by wrapping

Pair = tuple[str, str]


def message_pairs(message: str, translation: str) -> Iterator[Pair]:
    """One pair, or one for each part if both sides fall into parts alike."""
    if "\n" not in message.strip():
        yield without_accelerators(*_descriptions(message, translation))
        return
    pairs = [(message, translation)]
    # From the surest breaks to the least sure, so that a mismatch spoils only its own part.
    for opens in (_opens_paragraph, _opens_option, _opens_item, _opens_line):
        pairs = [part for pair in pairs for part in _split(pair, opens)]
    yield from starmap(without_accelerators, starmap(_descriptions, pairs))


def _descriptions(message: str, translation: str) -> Pair:
    """A row of options without its first column, which `translate` keeps from the model."""
    ours, theirs = _OPTION_COLUMN.match(message), _OPTION_COLUMN.match(translation)
    if ours and theirs and _landmarks(message)[0] == _landmarks(translation)[0]:
        return message[ours.end() :], translation[theirs.end() :]
    return message, translation


def _opens_paragraph(previous: str, line: str) -> bool:
    return bool(line.strip()) and not previous.strip()


def _opens_option(previous: str, line: str) -> bool:
    return bool(_OPTION.match(line))


def _opens_item(previous: str, line: str) -> bool:
    return bool(_ITEM.match(line))


def _opens_line(previous: str, line: str) -> bool:
    """Whether the break before a line is meant, and not just where a sentence was wrapped."""
    if _ITEM.match(line) or previous.rstrip().endswith(_SENTENCE_ENDS):
        return bool(line.strip())
    return len(previous) < _SHORT_LINE and line[:1].isupper()


def _split(pair: Pair, opens: Callable[[str, str], bool]) -> Sequence[Pair]:
    """The parts of both sides, if they have the same options and as many placeholders."""
    sources, targets = (_parts(text, opens) for text in pair)
    if list(map(_landmarks, sources)) != list(map(_landmarks, targets)):
        return [pair]
    return list(zip(sources, targets, strict=True))


def _parts(text: str, opens: Callable[[str, str], bool]) -> list[str]:
    lines = text.rstrip().lstrip("\n").split("\n")
    starts = [i for i, (a, b) in enumerate(pairwise(lines), 1) if opens(a, b)]
    return ["\n".join(lines[a:b]) for a, b in pairwise([0, *starts, len(lines)])]


def _landmarks(part: str) -> tuple[str, int]:
    option = _OPTION.match(part)
    return option[1] if option else "", len(_PLACEHOLDER.findall(part))
