"""How many chunks belong together: a tag with attributes, a long number, a path, a term.

Each function gets a chunk and those after it. `complete` says that no more will come. The answer
is None while it depends on a chunk that has not arrived.
"""

import re
from collections.abc import Sequence

from nmtkit.markup.patterns import ARGUMENT, CLOSERS, OPENED, PATH_START, PROTECTED
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.words import Chunk, is_column_gap, normalize_text

REACH = 25  # chunks; no function looks further
OPENING = re.compile(r"[<{`\\]|\d$|\(\*|\]\(")  # only a chunk with this can begin a longer span
_SPAN_REACH, _PATH_REACH = 16, 5
_THOUSANDS, _GROUP = re.compile(r"(?<![\w.,:/])\d{1,3}$"), re.compile(r"\d{3}(?!\d)")
_CLOSING_TAG = re.compile(r"</([\w.-]+)>")


def joined(chunks: Sequence[Chunk]) -> str:
    return chunks[0].text + "".join(chunk.space + chunk.text for chunk in chunks[1:])


def _column(chunks: Sequence[Chunk], complete: bool) -> tuple[Sequence[Chunk], bool]:
    """Those before the next column, and whether that is all of them."""
    for count, chunk in enumerate(chunks[1:], 1):
        if is_column_gap(chunk.space) or chunk.text in ("", "|"):
            return chunks[:count], True
    return chunks, complete


def span_extent(chunks: Sequence[Chunk], complete: bool) -> int | None:
    """The chunks that it takes to close what the first one opens, or 1."""
    text = chunks[0].text
    if _THOUSANDS.search(text[-5:]):
        if len(chunks) == 1:
            return 1 if complete else None
        space, following, _ = chunks[1]
        return 2 if len(space) == 1 and not is_column_gap(space) and _GROUP.match(following) else 1
    if opened := OPENED.search(text):
        for count, chunk in enumerate(chunks[1:_SPAN_REACH], 2):
            if chunk.space.strip(" ") and is_column_gap(chunk.space):  # code may hold spaces
                return 1
            if CLOSERS[opened.lastgroup] in chunk.text:
                return count if _overhang(chunks[:count]) else 1
        return 1 if complete or len(chunks) >= _SPAN_REACH else None
    if "\\" in text and PATH_START.search(text):  # nothing closes a Windows path
        chunks, complete = _column(chunks[:_PATH_REACH], complete or len(chunks) >= _PATH_REACH)
        return 1 + len(_overhang(chunks).split()) if complete else None
    return 1


def _overhang(chunks: Sequence[Chunk]) -> str:
    """What a span that begins in the first chunk holds of the others."""
    text, first = joined(chunks), len(chunks[0].text)
    spans = (match.span() for match in PROTECTED.finditer(text))
    return next((text[first:end] for start, end in spans if start < first < end), "")


def term_extent(chunks: Sequence[Chunk], complete: bool, glossary: Glossary) -> int | None:
    """The chunks of the longest term that begins in the first one, or 1."""
    chunks, complete = _column(chunks, complete or len(chunks) >= REACH)
    words, longest = [normalize_text(chunks[0].text)], 1
    while glossary.may_go_on(words):
        if len(words) == len(chunks):
            return longest if complete else None
        before = len(" ".join(words))
        words.append(normalize_text(chunks[len(words)].text))
        terms = glossary.find(" ".join(words))
        if any(term.start < len(words[0]) and term.end > before for term in terms):
            longest = len(words)
    return longest


def closed_tags(text: str) -> set[str]:
    """The names in its closing tags, in lower case."""
    return {name.lower() for name in _CLOSING_TAG.findall(text)} if "</" in text else set()


def opens_tag(chunks: Sequence[Chunk], complete: bool, closed: set[str]) -> bool | None:
    """Whether what looks like an argument, such as `<name>`, has a closing tag after all.

    `closed` has the names that are known to have one.
    """
    if not (names := {match["name"].lower() for match in ARGUMENT.finditer(chunks[0].text)}):
        return False
    chunks, complete = _column(chunks, complete or len(chunks) >= REACH)
    if names & closed or names & closed_tags(joined(chunks)):
        return True
    return False if complete else None
