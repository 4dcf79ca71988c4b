"""Finds the chunks that belong together: a tag with attributes, a long number, a term."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from nmtkit.text.protected import ARGUMENT, CLOSERS, OPENED, PATH_START, PROTECTED
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.glossary import Glossary
from nmtkit.translate.source.things import clean

_REACH, _PATH_REACH, _TAG_REACH = 16, 4, 24  # chunks
_THOUSANDS, _GROUP = re.compile(r"(?<![\w.,:/])\d{1,3}$"), re.compile(r"\d{3}(?!\d)")
_CLOSING_TAG = re.compile(r"</([\w.-]+)>")
OPENING = re.compile(r"[<{`\\]|\d$")  # only a chunk with this can begin a longer thing

Peek = Callable[[int], Chunk | None]


def thing_length(chunk: Chunk, peek: Peek) -> int:
    """How many chunks it takes to close what this one opens, or 1."""
    if _THOUSANDS.search(chunk.text[-5:]):
        return 2 if (later := peek(1)) and len(later.space) == 1 and _GROUP.match(later.text) else 1
    opened, text = OPENED.search(chunk.text), chunk.text
    if not opened and "\\" in text and PATH_START.search(text):
        return _path_length(chunk, peek)
    for distance, later in enumerate(_ahead(peek, _REACH - 1 if opened else 0), 1):
        text += later.space + later.text
        if CLOSERS[opened.lastgroup] in later.text:
            spans = (match.span() for match in PROTECTED.finditer(text))
            return distance + 1 if any(a < len(chunk.text) < b for a, b in spans) else 1
    return 1


def _ahead(peek: Peek, count: int) -> Iterator[Chunk]:
    """So many of the next chunks, or as many as there are."""
    for distance in range(1, count + 1):
        if (later := peek(distance)) is None:
            return
        yield later


def _path_length(chunk: Chunk, peek: Peek) -> int:
    """Nothing closes a Windows path, so the pattern is tried on the next few chunks."""
    text = chunk.text + "".join(later.space + later.text for later in _ahead(peek, _PATH_REACH))
    spans = (match.span() for match in PROTECTED.finditer(text))
    rest = next((text[len(chunk.text) : b] for a, b in spans if a < len(chunk.text) < b), "")
    return 1 + len(rest.split())


def closed_tags(text: str) -> set[str]:
    """The names in its closing tags, in lower case."""
    return {name.lower() for name in _CLOSING_TAG.findall(text)}


def opens_markup(chunk: Chunk, peek: Peek, closed: set[str]) -> bool:
    """Whether what looks like an argument, such as `<name>`, has a closing tag after all.

    `closed` has those that are known already. Others are looked for in the next chunks.
    """
    if not (names := {match["name"].lower() for match in ARGUMENT.finditer(chunk.text)}):
        return False
    chunks = chain([chunk], _ahead(peek, _TAG_REACH))
    return bool(names & closed) or any(names & closed_tags(later.text) for later in chunks)


def term_length(chunk: Chunk, peek: Peek, glossary: Glossary) -> int:
    """How many chunks the longest term takes that begins in this one, or 1."""
    words, longest = [clean(chunk.text)], 1
    while glossary.may_go_on(words) and (later := peek(len(words))):
        before = len(" ".join(words))
        words.append(clean(later.text))
        if any(a < len(words[0]) and b > before for a, b, _ in glossary.find(" ".join(words))):
            longest = len(words)
    return longest
