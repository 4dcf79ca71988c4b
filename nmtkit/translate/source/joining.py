"""Finds the chunks that belong together: a tag with attributes, a long number, a term."""

import re
from collections.abc import Callable

from nmtkit.text.protected import CLOSERS, OPENED, PROTECTED
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.glossary import Glossary
from nmtkit.translate.source.things import clean

_REACH = 16  # chunks
_THOUSANDS, _GROUP = re.compile(r"(?<![\w.,:/])\d{1,3}$"), re.compile(r"\d{3}(?!\d)")
OPENING = re.compile(r"[<{`]|\d$")  # only a chunk with this can begin a longer thing

Peek = Callable[[int], Chunk | None]


def thing_length(chunk: Chunk, peek: Peek) -> int:
    """How many chunks it takes to close what this one opens, or 1."""
    if _THOUSANDS.search(chunk.text[-5:]):
        return 2 if (later := peek(1)) and len(later.space) == 1 and _GROUP.match(later.text) else 1
    opened, text = OPENED.search(chunk.text), chunk.text
    for distance in range(1, _REACH) if opened else ():
        if (later := peek(distance)) is None:
            break
        text += later.space + later.text
        if CLOSERS[opened.lastgroup] in later.text:
            spans = (match.span() for match in PROTECTED.finditer(text))
            return distance + 1 if any(a < len(chunk.text) < b for a, b in spans) else 1
    return 1


def term_length(chunk: Chunk, peek: Peek, glossary: Glossary) -> int:
    """How many chunks the longest term takes that begins in this one, or 1."""
    words, longest = [clean(chunk.text)], 1
    while glossary.may_go_on(words) and (later := peek(len(words))):
        before = len(" ".join(words))
        words.append(clean(later.text))
        if any(a < len(words[0]) and b > before for a, b, _ in glossary.find(" ".join(words))):
            longest = len(words)
    return longest
