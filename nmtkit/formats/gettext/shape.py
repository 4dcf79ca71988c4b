"""Keeps the shape of a message of several lines: its paragraphs, lists and table of options."""

import re
from dataclasses import dataclass

from nmtkit.formats.breaking import joined, one_line, width, wrap
from nmtkit.markup.segment import Invalid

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
            raise Invalid("the translation has no words")
        if text and not block.text:
            raise Invalid("its lines are not the source's")
        limit = max(widest, TERMINAL) if block.is_row or widest > _FULL_LINE else widest
        ends_line = block.is_row and block.tail.startswith("\n") and block.widest <= TERMINAL
        if len(block.lines) > 1 or ends_line:
            rooms = (max(limit - width(left), _NARROWEST) for left in (block.head, block.indent))
            text = f"\n{block.indent}".join(wrap(text, *rooms))
        parts += [block.head, text, block.tail]
    return "".join(parts)
