"""A word with its spans, and what can be told of it without its neighbours."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.masking import Run, kind_of, runs_of
from nmtkit.markup.patterns import BLOCK
from nmtkit.markup.segment import TAGS, Segment, Span, segment_of, text_of
from nmtkit.text.sentence_ends import LETTERS, MASK, stop_of
from nmtkit.translate.chunks import opens_column, size_of

# Control characters, soft hyphens and invisible spaces. Joiners stay: they are spelling.
_INVISIBLE = regex.compile(r"[\x00-\x08\x0e-\x1a\u00ad\u200b\u2060\ufeff]")
_UNIT = regex.compile(r"[\p{Sc}°]")


class Word(NamedTuple):
    space: str  # the white space before it
    parts: Segment  # none, for the white space at the end of a line
    text: str
    bare: str  # its text without tags, and with a `MASK` for what is protected
    letters: str  # its first run of them
    case: str  # lower, upper, title, or none where it has no cased letter
    stop: str  # the punctuation at its end that could end a sentence
    ornament: bool  # it is an emoji, an arrow or the like, and nothing else
    column: bool  # no sentence runs on into it
    size: int  # the words that it counts for in a lag
    goes_on: bool = False  # the next one is part of the same word, in a script without spaces
    # These two are set by the sentence splitter, where there is a stop.
    ends: bool = False
    following: str = ""  # the first character after it


def clean(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def word_of(space: str, parts: Segment, goes_on: bool = False) -> Word:
    text = text_of(parts)
    runs = [Run(text)] if parts == (text,) else [r for r in runs_of(parts) if isinstance(r, Run)]
    bare = "".join([run.text for run in runs])
    letters = LETTERS.findall(bare)
    ornament = bare == MASK and kind_of(runs[0].masked[0]) == "symbol" and not _UNIT.search(text)
    boundary = any(isinstance(part, Span) and part.kind == "boundary" for part in parts)
    return Word(
        *(space, parts, text, bare, letters[0] if letters else "", _case("".join(letters))),
        *(stop_of(bare), ornament, boundary or text in ("", "|") or opens_column(space)),
        *(size_of(text), goes_on),
    )


def _case(letters: str) -> str:
    if letters.isupper():
        return "upper"
    return "lower" if letters[:1].islower() else "title" if letters[:1].isupper() else "none"


def words_of(space: str, parts: Segment, goes_on: bool = False) -> list[Word]:
    """One word, or several where markup parts two sentences without a space: `runs.<br>A`."""
    groups: list[list[str | Span]] = [[]]
    stopped = False  # only tags have come since a stop
    for place, part in enumerate(parts):
        if isinstance(part, str) or part.kind not in (*TAGS, "boundary"):
            stopped = isinstance(part, str) and bool(stop_of(part))
        elif part.kind == "boundary" or (part.guessed and BLOCK.match(part.text)):
            groups += [part._replace(kind="boundary")], []
            continue
        elif stopped and part.kind != "close" and _begins_with_letter(parts[place + 1 : place + 2]):
            groups.append([])
        groups[-1].append(part)
    first, *rest = [tuple(group) for group in groups if group] or [()]
    words = [word_of(space, first), *(word_of("", group)._replace(size=0) for group in rest)]
    words[-1] = words[-1]._replace(goes_on=goes_on)
    return words


def _begins_with_letter(parts: Segment) -> bool:
    return bool(parts) and isinstance(parts[0], str) and parts[0][0].isalpha()


def segment_from(words: Iterable[Word]) -> Segment:
    """Their parts and the spaces between them."""
    parts = [part for word in words for part in (word.space, *word.parts)]
    return segment_of(parts[1:])
