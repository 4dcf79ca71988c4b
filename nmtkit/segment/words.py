"""Words, and the chunks of raw text from which the scanner builds them.

A chunk is a run of text between white space, or a part of one in a script without spaces. A word
is a chunk whose spans have been found, with the features that do not depend on its neighbours.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import regex

from nmtkit.markup.masking import MaskedRun, classify_masked, split_masked_runs
from nmtkit.markup.patterns import BLOCK
from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, flatten_segment
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.records import CACHE_SIZE, Memo
from nmtkit.text.sentence_ends import LETTERS, MASK, find_final_stop

_CHUNK_WITH_SPACE = re.compile(r"\s*\S+|\s+")
# Scripts without spaces and their stops lie in these ranges, which are much quicker to search for.
_MAY_BE_UNSPACED = re.compile("[\u0e00-\u1fff\u2e80-\U0010ffff]")
_UNSPACED_CUT = regex.compile(
    rf"(?<=[{UNSPACED}])(?=[{UNSPACED}])(?!\p{{M}})(?<inside>)"
    r"|(?<=[。！？][\p{Pe}\p{Pf}]{0,4})(?![。！？\p{Pe}\p{Pf}<\"]|$)"
)
_UNSPACED_CHARACTER = regex.compile(rf"(?!\p{{M}})[{UNSPACED}]")
_COLUMN_GAP = re.compile(r"[\t\n\r\v\f\u2028\u2029]|\s{3}")
# Control characters, soft hyphens and invisible spaces. Joiners stay, because they are spelling.
_INVISIBLE = regex.compile(r"[\x00-\x08\x0e-\x1a\u00ad\u200b\u2060\ufeff]")
_UNIT_SIGN = regex.compile(r"[\p{Sc}°]")


class Chunk(NamedTuple):
    """A run of raw text without white space."""

    space: str  # the white space before the chunk
    text: str
    goes_on: bool = False  # the next chunk is part of the same word


class Word(NamedTuple):
    """A word with its spans, and the features by which sentences are split."""

    space: str  # the white space before the word
    parts: Segment  # empty for the white space at the end of a line
    text: str
    bare: str  # the text without tags, and with a `MASK` for each protected span
    letters: str  # the first run of letters
    case: str  # lower, upper, title, or none if the word has no cased letter
    stop: str  # final punctuation that could end a sentence
    ornament: bool  # the word is only an emoji, an arrow or a similar symbol
    column: bool  # the word starts a new column or block, so no sentence continues into it
    size: int  # how many words this counts for when latency is measured
    goes_on: bool = False  # the next word is part of this one, in a script without spaces
    # The sentence splitter sets these two on a word that has a stop.
    ends: bool = False  # the stop ends the sentence
    following: str = ""  # the first character of the next word


class Chunker:
    """Cuts raw text into chunks, at the same places whether it arrives whole or in parts."""

    def __init__(self, may_cut: Callable[[str], bool]) -> None:
        """Take a test of whether two characters of a script without spaces may be separated."""
        self._may_cut = may_cut
        self._chunks = Memo(_build_chunk, CACHE_SIZE)

    def cut(self, text: str) -> list[Chunk]:
        """Cut text into chunks. The last may be unfinished, or hold only trailing white space."""
        chunks = list(map(self._chunks.__getitem__, split_before_spaces(text)))
        if not text.isascii() and _MAY_BE_UNSPACED.search(text):
            return [part for chunk in chunks for part in self._cut_unspaced(chunk)]
        return chunks

    def _cut_unspaced(self, chunk: Chunk) -> list[Chunk]:
        """Cut a chunk after each CJK stop, and between the characters that `may_cut` allows."""
        space, text, start, parts = chunk.space, chunk.text, 0, []
        for match in _UNSPACED_CUT.finditer(text):
            end, is_inside_word = match.start(), match["inside"] is not None
            if not is_inside_word or self._may_cut(text[end - 1 : end + 1]):
                parts.append(Chunk(space, text[start:end], is_inside_word))
                space, start = "", end
        return [*parts, Chunk(space, text[start:])]


def split_before_spaces(text: str) -> list[str]:
    """Split text before each run of white space, so that the strings still add up to the text."""
    return _CHUNK_WITH_SPACE.findall(text)


def _build_chunk(text_with_space: str) -> Chunk:
    text = text_with_space.lstrip()
    return Chunk(text_with_space.removesuffix(text), text)


def count_words(text: str) -> int:
    """Count words as latency does: in a script without spaces, each character is one word."""
    words = text.split()
    if text.isascii() or not _MAY_BE_UNSPACED.search(text):
        return len(words)
    return sum(len(_UNSPACED_CHARACTER.findall(word)) or 1 for word in words)


def is_column_gap(space: str) -> bool:
    """Return whether white space separates columns: a tab, a line break or three spaces."""
    return space != " " and bool(_COLUMN_GAP.search(space))


def normalise_text(text: str) -> str:
    """Remove invisible characters from text, and normalise it to NFC."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def build_word(space: str, parts: Segment, goes_on: bool = False) -> Word:
    """Build one word from its text and spans, and compute its features."""
    if len(parts) == 1 and isinstance(parts[0], str):
        text = bare = parts[0]
        is_ornament = has_boundary = False
    else:
        text = flatten_segment(parts)
        runs = [run for run in split_masked_runs(parts) if isinstance(run, MaskedRun)]
        bare = "".join([run.text for run in runs])
        is_symbol = bare == MASK and classify_masked(runs[0].masked[0]) == "symbol"
        is_ornament = is_symbol and not _UNIT_SIGN.search(text)
        has_boundary = any(isinstance(part, Span) and part.kind == "boundary" for part in parts)
    if bare.isalpha() and MASK not in bare:  # most words, which need no pattern
        letters, case, stop = bare, _classify_case(bare), ""
    else:
        letter_runs = LETTERS.findall(bare)
        letters = letter_runs[0] if letter_runs else ""
        case, stop = _classify_case("".join(letter_runs)), find_final_stop(bare)
    column = has_boundary or text in ("", "|") or is_column_gap(space)
    size = count_words(text)
    return Word(space, parts, text, bare, letters, case, stop, is_ornament, column, size, goes_on)


def _classify_case(letters: str) -> str:
    """Return "upper", "lower" or "title", or "none" if the first letter has no case."""
    if letters.isupper():
        return "upper"
    return "lower" if letters[:1].islower() else "title" if letters[:1].isupper() else "none"


def build_words(space: str, parts: Segment, goes_on: bool = False) -> list[Word]:
    """Build one word, or several where only markup separates two sentences: `runs.<br>A`."""
    groups: list[list[str | Span]] = [[]]
    is_after_stop = False  # only tags have come since a stop
    for position, part in enumerate(parts):
        if isinstance(part, str):
            is_after_stop = position + 1 < len(parts) and bool(find_final_stop(part))
        elif part.kind in PROTECTED_KINDS:
            is_after_stop = False
        elif part.kind == "boundary" or (part.guessed and BLOCK.match(part.text)):
            groups += [part._replace(kind="boundary")], []
            continue
        elif is_after_stop and part.kind != "close" and _has_letter_at(parts, position + 1):
            groups.append([])
        groups[-1].append(part)
    if len(groups) == 1:
        return [build_word(space, parts, goes_on)]
    first, *rest = [tuple(group) for group in groups if group]
    words = [build_word(space, first), *(build_word("", group)._replace(size=0) for group in rest)]
    words[-1] = words[-1]._replace(goes_on=goes_on)
    return words


def _has_letter_at(parts: Segment, position: int) -> bool:
    """Return whether the part at a position exists, and is text that begins with a letter."""
    part = parts[position] if position < len(parts) else ""
    return isinstance(part, str) and part[:1].isalpha()


def join_words(words: Iterable[Word]) -> Segment:
    """Join words and the spaces between them into a segment, without the first word's space."""
    parts: list[str | Span] = []
    text = None  # since the last span
    for word in words:
        text = "" if text is None else text + word.space
        for part in word.parts:
            if isinstance(part, str):
                text += part
            else:
                parts += (text, part) if text else (part,)
                text = ""
    return (*parts, text) if text else tuple(parts)
