"""Takes keyboard accelerators, as in `_File` and `E&xit`, out of labels, and puts them back.

The model sees a label without its mark, in training and in translating alike.

Keeps the shape of a message of several lines: its paragraphs, lists and table of options.

Makes a program's messages into pairs like the text that `translate` later meets.

That is a line or a paragraph at a time, and without the marks of keyboard accelerators.

The syntax of a program's message: its shape and its accelerator, round its own grammar.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from typing import NamedTuple

import regex

from nmtkit.errors import quote
from nmtkit.formats.breaking import UNSPACED, joined, one_line, width, wrap
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import FormatString, build_flag_syntax
from nmtkit.markup.segment import (
    PLAIN,
    InvalidTranslation,
    Segment,
    Span,
    Syntax,
    build_segment,
    list_spans,
)

_LONGEST_LABEL = 100  # characters
_MARK = regex.compile(r"(?<![_&])[_&](?=[\p{L}\d])(?!\w+;)")  # not __init or &amp;
# A plain word with a mark. A lower-case word that has one deep inside is an identifier.
_MARKED_WORD = regex.compile(
    r"(?<=^|[\s(\[>]|\p{L}[-/'’])(?:"
    r"(?<mark>[_&])(?:\p{Lu}\p{Ll}*|\p{Lu}{2,4}|\d+|(?<small>\p{Ll}+))"
    r"|(?:\p{Lu}\p{Ll}*|(?<small>\p{Ll}))(?<mark>[_&])\p{Ll}+"
    r"|(?<small>\p{Ll}+)(?<mark>&)\p{Ll}+"
    r")(?=$|[\s:,?!…)\]<'’/-]|\.(?!\w))"
)
_ENTITY = regex.compile(r"&#?\w+;")
_APPENDED = regex.compile(r" ?[(（][_&][A-Za-z0-9][)）]")  # ファイル(_F)
_PLAIN_WORD = regex.compile(
    r"<[^<>]*>(*SKIP)(*FAIL)"
    r"|(?<=^|[\s(\[>«“„¿¡]|\p{L}['’]|\b\p{L}+-)[\p{L}\p{M}\d]++(?![_/=]|\.\w)"
)
_ENDING = regex.compile(r"(?r)(?:</\w+>|[\s.…:：])*$")


class Accelerator(NamedTuple):
    mark: str
    key: str
    marks: int  # how many such signs the message has besides, as in `Drag && &Drop`


def take_out(message: str) -> tuple[str, Accelerator | None]:
    """The message without its accelerator, if it is a label that has one."""
    if len(message) > _LONGEST_LABEL or "\n" in message or len(_MARK.findall(message)) != 1:
        return message, None
    word = _MARKED_WORD.search(message)
    if not word or (word["small"] and word.start() and not message[0].isupper()):
        return message, None
    place = word.start("mark")
    plain = message[:place] + message[place + 1 :]
    return plain, Accelerator(word["mark"], plain[place], _count(word["mark"], plain))


def without_accelerators(message: str, translation: str) -> tuple[str, str]:
    """`File` and `Fichier` for `_File` and `_Fichier`."""
    plain, accelerator = take_out(message)
    if not accelerator:
        return message, translation
    if _APPENDED.search(translation) and not _APPENDED.search(message):
        return plain, _APPENDED.sub("", translation, 1)
    # A word that the translator kept is an identifier: e_shoff, or in a longer message X_orig.
    word = _MARKED_WORD.search(message)[0]
    if word in translation and (word.islower() or (" " in message and not word[1].isupper())):
        return message, translation
    places = [
        found.start() for found in _MARK.finditer(translation) if found[0] == accelerator.mark
    ]
    if len(places) == 1:
        translation = translation[: places[0]] + translation[places[0] + 1 :]
    return plain, translation


def put_back(text: str, accelerator: Accelerator) -> str:
    """Mark the same key if the translation has it, and else its first letter that is plain.

    Chinese and Japanese are not typed letter by letter, nor is Korean, so they get `(_F)`.
    """
    mark, key, marks = accelerator
    if _count(mark, text) > marks:  # a model that was trained with the marks writes its own
        text = _MARK.sub(lambda found: found[0].replace(mark, ""), text)
    if _count(mark, text) > marks:
        raise InvalidTranslation(f"it has a {mark} that would be read as an accelerator")
    if UNSPACED.search(text) or regex.search(r"\p{Hangul}", text):
        end = _ENDING.search(text).start()
        return f"{text[:end]}({mark}{key.upper()}){text[end:]}"
    choices = [
        (letter.lower() != key.lower(), not letter.isascii(), place > word.start(), place)
        for word in _PLAIN_WORD.finditer(text)
        for place, letter in enumerate(word[0], word.start())
        if letter.isalnum()
    ]
    if not choices:
        raise InvalidTranslation("it has no letter for the accelerator")
    place = min(choices)[-1]
    return text[:place] + mark + text[place:]


def _count(mark: str, text: str) -> int:
    return text.count(mark) - (len(_ENTITY.findall(text)) if mark == "&" else 0)


TERMINAL = 79  # columns
_FULL_LINE = 55  # a line that long without a full stop was wrapped
_HALF_LINE = 35  # and so was one that long, if the next begins with a small letter
_NARROWEST = 24  # columns for a description, however long its option is

_SEPARATOR = re.compile(r"((?:\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\n-\x1f\x85\u2028\u2029])+)")
_OPTION = r"[-+]{1,2}[^\s-]\S*+(?: (?:[A-Z][A-Z_-]+\b|[<\[{])\S*+)*+"
_OPTIONS = rf"{_OPTION}(?:(?:,| \|| or)? ++{_OPTION})*+"
_COLUMN = r"(?:  |\t| \t)\s*+"
# What stands before a description: options, or in an indented list any keyword.
_ROW = re.compile(
    rf"\s*+{_OPTIONS}(?: [a-z]\S*+)?{_COLUMN}(?:- )?|\s++{_OPTIONS}(?: (?:- )?|$)"
    rf"|\s++(?![A-Z][a-z])[^\s,]++(?:, [^\s,]++)*+(?<![.:;?!]){_COLUMN}(?:- )?"
)
_BULLET = re.compile(r"\s*+(?:[-*•]|\d{1,2}[.)])\s++")
_ENDED = re.compile(r"[.!?:;。！？：][)\"'”’]?$")
_SYNOPSIS = re.compile(r"\[[-<]|\]\.\.\.|\.\.\.\]|\] \[|\S(?:   |\t)")
_LABEL = re.compile(r"\S+:(?:\s|$)")


@dataclass(slots=True)
class Block:
    """Lines that are translated as one text."""

    head: str  # the indentation, with any bullet or options
    lines: list[str]
    is_row: bool
    indent: str  # of the lines after the first
    widest: int
    tail: str  # the white space and control characters up to the next block

    @property
    def text(self) -> str:
        return joined(self.lines)


def blocks_of(message: str) -> list[Block]:
    """The message's blocks, which hold every character of it."""
    blocks: list[Block] = []
    parts = _SEPARATOR.split(message)
    for line, separator in zip(parts[::2], [*parts[1::2], ""], strict=True):
        block = _block(line, separator)
        if blocks and _continues(last := blocks[-1], block):
            last.lines += block.lines
            last.indent, last.tail = block.head, block.tail
            last.widest = max(last.widest, block.widest)
        else:
            blocks.append(block)
    return blocks


def one_block(message: str) -> Block:
    """The message whole, but for the white space at its ends. Its lines are its syntax's affair."""
    head = message[: len(message) - len(message.lstrip())]
    text = message.strip()
    return Block(head, [text], False, "", 0, message[len(head + text) :])


def _block(line: str, separator: str) -> Block:
    body = line.rstrip()
    row = _ROW.match(body)
    marked = row or _BULLET.match(body)
    head = marked[0] if marked else body[: len(body) - len(body.lstrip())]
    indent = " " * width(head) if marked else head
    tail = line[len(body) :] + separator
    return Block(head, [body[len(head) :]], bool(row), indent, width(body), tail)


def _continues(block: Block, following: Block) -> bool:
    """Whether a sentence runs on from the block into the next line."""
    last, text = block.lines[-1], following.lines[0]
    if block.tail not in ("\n", " \n") or following.head.strip() or not (last and text):
        return False
    if _ENDED.search(last[-2:]) or _SYNOPSIS.search(last) or _SYNOPSIS.search(text):
        return False
    if block.head.strip() and width(following.head) > width(block.head) - len(block.head.lstrip()):
        return True  # it hangs under a bullet or a description
    if block.is_row or _LABEL.match(text):
        return False
    if len(block.lines) > 1 and following.head != block.indent:
        return False
    length = width(block.indent + last)
    if text[0].islower():
        return length >= _HALF_LINE or bool(_ENDED.search(text[-2:]))
    return length >= _FULL_LINE


def reshaped(blocks: list[Block], translations: list[str]) -> str:
    """The message with each block translated, and wrapped if the source's was."""
    widest = max(block.widest for block in blocks)
    parts = []
    for block, text in zip(blocks, translations, strict=True):
        text = text if "\n" in block.text else one_line(text)
        if any(map(str.isalnum, block.text)) and not any(map(str.isalnum, text)):
            raise InvalidTranslation("the translation has no words")
        if text and not block.text:
            raise InvalidTranslation("its lines are not the source's")
        limit = max(widest, TERMINAL) if block.is_row or widest > _FULL_LINE else widest
        ends_line = block.is_row and block.tail.startswith("\n") and block.widest <= TERMINAL
        if len(block.lines) > 1 or ends_line:
            rooms = (max(limit - width(left), _NARROWEST) for left in (block.head, block.indent))
            text = f"\n{block.indent}".join(wrap(text, *rooms))
        parts += [block.head, text, block.tail]
    return "".join(parts)


# An option, a bullet or a number, or else a term with a description in the next column.
_ITEM = re.compile(r"\s*+(?:[-*•]|\d+[.)]) | {0,8}+\S.{0,40}?(?<![\s.!?:])(?:  |\t)")
_OPTION_NAME = re.compile(r"\s{0,7}(--?[A-Za-z0-9?][A-Za-z0-9-]*)")
_OPTION_COLUMN = re.compile(r"\s*+--?[A-Za-z0-9?].{0,60}?(?:\s{2,}+|\t\s*+)(?=[^\s-])")
_PLACEHOLDER = re.compile(r"%[\w(<.*-]|\{\w*\}")
_SENTENCE_ENDS = tuple(".:!?。：！？؟।")
_SHORT_LINE = 35  # characters; such a line was not ended by wrapping

Pair = tuple[str, str]


def split_message_pair(message: str, translation: str) -> Iterator[Pair]:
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
    return bool(_OPTION_NAME.match(line))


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
    option = _OPTION_NAME.match(part)
    return option[1] if option else "", len(_PLACEHOLDER.findall(part))


_LAYOUT = Span("boundary", "\n", "layout")  # between two blocks
_PROSE = ("rst", "markdown", "icu")  # these have no accelerators
_CODE = re.compile(
    r"""(?<![\w-]) --[a-z][a-z0-9]+ (?:-[a-z0-9]+)*  # --delete-after
    | (?<![\w/<>%\]]) /[a-z]+ (?:/[\w-]+)+           # /etc/wgetrc
    """,
    re.ASCII | re.VERBOSE,
)


@dataclass(frozen=True)
class Message(Syntax):
    """A translation is written in the shape of `original`, and with its accelerator."""

    original: str
    flags: frozenset[str] = frozenset()
    markup: str = "auto"

    @cached_property
    def _inner(self) -> Syntax:
        plain, _ = self._take_out(self.original)
        return detect_syntax(plain, self.markup, build_flag_syntax(self.flags))

    @property
    def grammar(self) -> Syntax:
        """Without any flag it may still have directives, as in a catalogue made from an MO file."""
        unflagged = not any(flag.endswith("-format") for flag in self.flags)
        inner = FormatString("likely") if unflagged and self._inner == PLAIN else self._inner
        return inner.grammar

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        for block in self._blocks(self._take_out(text)[0]):
            parts += [*self._inner.parse(block.text), _LAYOUT]
        return build_segment(parts[:-1])

    def write(self, segment: Segment) -> str:
        plain, accelerator = self._take_out(self.original)
        blocks, runs = self._blocks(plain), _runs(segment)
        if len(runs) != len(blocks):
            raise InvalidTranslation("its lines are not the source's")
        text = reshaped(blocks, [self._inner.write(run) for run in runs])
        for code, count in Counter(_CODE.findall(plain)).items():
            if text.count(code) < count:
                raise InvalidTranslation(f"it lacks {quote(code)}")
        return put_back(text, accelerator) if accelerator else text

    def _take_out(self, text: str) -> tuple[str, Accelerator | None]:
        return (text, None) if self.markup in _PROSE else take_out(text)

    def _blocks(self, text: str) -> list[Block]:
        """Its lines, rows and paragraphs, unless they would cut through its markup."""
        blocks = blocks_of(text)
        if self._inner == PLAIN or (len(blocks) == 1 and blocks[0].text == text):
            return blocks
        pieces = (piece for block in blocks for piece in (block.head, block.text))
        apart = [span.text for piece in pieces for span in list_spans(self._inner.parse(piece))]
        whole = [span.text for span in list_spans(self._inner.parse(text))]
        return blocks if _squeezed(apart) == _squeezed(whole) else [one_block(text)]


@dataclass(frozen=True)
class Code(Syntax):
    """A message that is all code, and stays as it is."""

    def parse(self, text: str) -> Segment:
        return (Span("boundary", text),)


def _squeezed(spans: list[str]) -> str:
    """The spans as one text, without the white space that joining lines changes."""
    return "".join("".join(spans).split())


def _runs(segment: Segment) -> list[Segment]:
    """The part of each block."""
    runs: list[Segment] = [()]
    for part in segment:
        if part == _LAYOUT:
            runs.append(())
        else:
            runs[-1] += (part,)
    return runs
