"""Cuts a line into the pieces in which it is read: words, or parts of text without spaces.

A word with its spans, and what can be told of it without its neighbours.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.masking import MaskedRun, classify_masked, split_masked_runs
from nmtkit.markup.patterns import BLOCK
from nmtkit.markup.segment import TAG_KINDS, Segment, Span, build_segment, flatten_segment
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.records import Memo
from nmtkit.text.sentence_ends import LETTERS, MASK, find_final_stop

_SPACED = re.compile(r"\s*\S+|\s+")
_CUTS = regex.compile(
    rf"(?<=[{UNSPACED}])(?=[{UNSPACED}])(?!\p{{M}})(?<inside>)"
    r"|(?<=[。！？][\p{Pe}\p{Pf}]{0,4})(?![。！？\p{Pe}\p{Pf}<\"]|$)"
)
_CHARACTER = regex.compile(rf"(?!\p{{M}})[{UNSPACED}]")
_COLUMN = re.compile(r"[\t\n\r\v\f\u2028\u2029]|\s{3}")


class Chunk(NamedTuple):
    space: str  # the white space before it
    text: str
    goes_on: bool = False  # the next chunk is part of the same word


def count_words(text: str) -> int:
    """How many words it counts for in a lag. Without spaces, each character is one."""
    words = text.split()
    if text.isascii():
        return len(words)
    return sum(len(_CHARACTER.findall(word)) or 1 for word in words)


def is_column_gap(space: str) -> bool:
    return space != " " and bool(_COLUMN.search(space))


def _chunk(spaced: str) -> Chunk:
    word = spaced.lstrip()
    return Chunk(spaced.removesuffix(word), word)


class Chunker:
    """Where it cuts depends on the text alone, and not on how the text arrives."""

    def __init__(self, may_cut: Callable[[str], bool]) -> None:
        """`may_cut` is asked about two characters of a script without spaces."""
        self._may_cut = may_cut
        self._chunks = Memo(_chunk, 50_000)

    def cut(self, text: str) -> list[Chunk]:
        """The last chunk may be unfinished, or hold only the white space at the end."""
        found = list(map(self._chunks.__getitem__, _SPACED.findall(text)))
        if not text.isascii() and _CUTS.search(text):
            found = [part for chunk in found for part in self._parts(chunk)]
        return found

    def _parts(self, chunk: Chunk) -> list[Chunk]:
        space, word, start, parts = chunk.space, chunk.text, 0, []
        for match in _CUTS.finditer(word):
            end, inside = match.start(), match["inside"] is not None
            if not inside or self._may_cut(word[end - 1 : end + 1]):
                parts.append(Chunk(space, word[start:end], inside))
                space, start = "", end
        return [*parts, Chunk(space, word[start:])]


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


def normalize_text(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def build_word(space: str, parts: Segment, goes_on: bool = False) -> Word:
    text = flatten_segment(parts)
    runs = (
        [MaskedRun(text)]
        if parts == (text,)
        else [r for r in split_masked_runs(parts) if isinstance(r, MaskedRun)]
    )
    bare = "".join([run.text for run in runs])
    letters = LETTERS.findall(bare)
    ornament = (
        bare == MASK and classify_masked(runs[0].masked[0]) == "symbol" and not _UNIT.search(text)
    )
    boundary = any(isinstance(part, Span) and part.kind == "boundary" for part in parts)
    return Word(
        *(space, parts, text, bare, letters[0] if letters else "", _case("".join(letters))),
        *(find_final_stop(bare), ornament, boundary or text in ("", "|") or is_column_gap(space)),
        *(count_words(text), goes_on),
    )


def _case(letters: str) -> str:
    if letters.isupper():
        return "upper"
    return "lower" if letters[:1].islower() else "title" if letters[:1].isupper() else "none"


def build_words(space: str, parts: Segment, goes_on: bool = False) -> list[Word]:
    """One word, or several where markup parts two sentences without a space: `runs.<br>A`."""
    groups: list[list[str | Span]] = [[]]
    stopped = False  # only tags have come since a stop
    for place, part in enumerate(parts):
        if isinstance(part, str) or part.kind not in (*TAG_KINDS, "boundary"):
            stopped = isinstance(part, str) and bool(find_final_stop(part))
        elif part.kind == "boundary" or (part.guessed and BLOCK.match(part.text)):
            groups += [part._replace(kind="boundary")], []
            continue
        elif stopped and part.kind != "close" and _begins_with_letter(parts[place + 1 : place + 2]):
            groups.append([])
        groups[-1].append(part)
    first, *rest = [tuple(group) for group in groups if group] or [()]
    words = [build_word(space, first), *(build_word("", group)._replace(size=0) for group in rest)]
    words[-1] = words[-1]._replace(goes_on=goes_on)
    return words


def _begins_with_letter(parts: Segment) -> bool:
    return bool(parts) and isinstance(parts[0], str) and parts[0][0].isalpha()


def join_words(words: Iterable[Word]) -> Segment:
    """Their parts and the spaces between them."""
    parts = [part for word in words for part in (word.space, *word.parts)]
    return build_segment(parts[1:])
