"""A program's messages: their keyboard accelerators, their layout, and the pairs that they give.

The model never sees an accelerator's mark, as in `_File` and `E&xit`. It sees a message of several
lines one block at a time: a paragraph, a list item, or the description of an option. Training
pairs are cut in the same way, so that they resemble what the model will have to translate.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import regex

from nmtkit.errors import quote
from nmtkit.formats.line_breaking import UNSPACED, join_lines, measure_width, to_one_line, wrap_text
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import FormatString, build_flag_syntax
from nmtkit.markup.icu import Icu
from nmtkit.markup.segment import (
    PLAIN,
    InvalidTranslation,
    Segment,
    Span,
    Syntax,
    build_segment,
    list_layers,
    list_spans,
    stack_syntaxes,
)

_Pair = tuple[str, str]  # a message and its translation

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
_LABEL_ENDING = regex.compile(r"(?r)(?:</\w+>|[\s.…:：])*$")


class _Accelerator(NamedTuple):
    mark: str  # `_` or `&`
    key: str
    other_marks: int  # how many such signs the message has besides, as in `Drag && &Drop`


def _extract_accelerator(message: str) -> tuple[str, _Accelerator | None]:
    """Return a label without its accelerator's mark, and that accelerator if it has one."""
    if len(message) > _LONGEST_LABEL or "\n" in message or len(_MARK.findall(message)) != 1:
        return message, None
    word = _MARKED_WORD.search(message)
    if not word or (word["small"] and word.start() and not message[0].isupper()):
        return message, None
    place = word.start("mark")
    plain = message[:place] + message[place + 1 :]
    return plain, _Accelerator(word["mark"], plain[place], _count_marks(word["mark"], plain))


def _strip_accelerators(message: str, translation: str) -> _Pair:
    """Remove the accelerator from both sides: `_File`, `_Fichier` becomes `File`, `Fichier`."""
    plain, accelerator = _extract_accelerator(message)
    if not accelerator:
        return message, translation
    if _APPENDED.search(translation) and not _APPENDED.search(message):
        return plain, _APPENDED.sub("", translation, 1)
    # A word that the translator kept is an identifier: e_shoff, or in a longer message X_orig.
    word = _MARKED_WORD.search(message)[0]
    if word in translation and (word.islower() or (" " in message and not word[1].isupper())):
        return message, translation
    places = [mark.start() for mark in _MARK.finditer(translation) if mark[0] == accelerator.mark]
    if len(places) == 1:
        translation = translation[: places[0]] + translation[places[0] + 1 :]
    return plain, translation


def _insert_accelerator(text: str, accelerator: _Accelerator) -> str:
    """Mark the source's key in a translation that has that letter, and else its first plain one.

    Chinese, Japanese and Korean are not typed letter by letter, so they get a suffix like `(_F)`.
    """
    mark, key, other_marks = accelerator
    if _count_marks(mark, text) > other_marks:  # a model trained with the marks writes its own
        text = _MARK.sub(lambda found: found[0].replace(mark, ""), text)
    if _count_marks(mark, text) > other_marks:
        raise InvalidTranslation(f"it has a {mark} that would be read as an accelerator")
    if UNSPACED.search(text) or regex.search(r"\p{Hangul}", text):
        end = _LABEL_ENDING.search(text).start()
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


def _count_marks(mark: str, text: str) -> int:
    """Count the `_` or `&` signs in a text, apart from those that begin an entity."""
    return text.count(mark) - (len(_ENTITY.findall(text)) if mark == "&" else 0)


_TERMINAL = 79  # columns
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
class _Block:
    """Lines of a message that are translated as one text, with the layout around them."""

    head: str  # the indentation, with any bullet or options
    lines: list[str]
    is_row: bool  # of a table of options
    indent: str  # of the lines after the first
    width: int  # of its widest line
    tail: str  # the white space and control characters up to the next block

    @property
    def text(self) -> str:
        return join_lines(self.lines)


def _parse_blocks(message: str) -> list[_Block]:
    """Cut a message into paragraphs, list items and rows, which together hold all of it."""
    blocks: list[_Block] = []
    parts = [message] if message.isprintable() else _SEPARATOR.split(message)
    for line, separator in zip(parts[::2], [*parts[1::2], ""], strict=True):
        block = _parse_line(line, separator)
        if blocks and _is_wrapped(last := blocks[-1], block):
            last.lines += block.lines
            last.indent, last.tail = block.head, block.tail
            last.width = max(last.width, block.width)
        else:
            blocks.append(block)
    return blocks


def _parse_line(line: str, separator: str) -> _Block:
    """Make a block of one line, setting aside its indentation and any bullet or options."""
    body = line.rstrip()
    row = _ROW.match(body)
    marked = row or _BULLET.match(body)
    head = marked[0] if marked else body[: len(body) - len(body.lstrip())]
    indent = " " * measure_width(head) if marked else head
    tail = line[len(body) :] + separator
    return _Block(head, [body[len(head) :]], bool(row), indent, measure_width(body), tail)


def _is_wrapped(block: _Block, following: _Block) -> bool:
    """Tell whether a sentence runs on from a block into the following line."""
    last, text = block.lines[-1], following.lines[0]
    if block.tail not in ("\n", " \n") or following.head.strip() or not (last and text):
        return False
    if _ENDED.search(last[-2:]) or _SYNOPSIS.search(last) or _SYNOPSIS.search(text):
        return False
    margin = measure_width(block.head) - len(block.head.lstrip())
    if block.head.strip() and measure_width(following.head) > margin:
        return True  # it hangs under a bullet or a description
    if block.is_row or _LABEL.match(text):
        return False
    if len(block.lines) > 1 and following.head != block.indent:
        return False
    length = measure_width(block.indent + last)
    if text[0].islower():
        return length >= _HALF_LINE or bool(_ENDED.search(text[-2:]))
    return length >= _FULL_LINE


def _lay_out(blocks: list[_Block], translations: list[str]) -> str:
    """Put each block's translation into the source's layout, wrapped if the source was."""
    widest = max(block.width for block in blocks)
    parts = []
    for block, text in zip(blocks, translations, strict=True):
        text = text if "\n" in block.text else to_one_line(text)
        if any(map(str.isalnum, block.text)) and not any(map(str.isalnum, text)):
            raise InvalidTranslation("the translation has no words")
        if text and not block.text:
            raise InvalidTranslation("its lines are not the source's")
        limit = max(widest, _TERMINAL) if block.is_row or widest > _FULL_LINE else widest
        ends_line = block.is_row and block.tail.startswith("\n") and block.width <= _TERMINAL
        if len(block.lines) > 1 or ends_line:
            margins = map(measure_width, (block.head, block.indent))
            widths = (max(limit - margin, _NARROWEST) for margin in margins)
            text = f"\n{block.indent}".join(wrap_text(text, *widths))
        parts += [block.head, text, block.tail]
    return "".join(parts)


_LIKELY, _NAMED_BRACES = FormatString("likely"), FormatString("named-braces")
_BRACE_FLAG = re.compile(r"(?:brace|c\+\+|csharp|rust|java|ruby|sh)-format$")
_BLOCK_BOUNDARY = Span("boundary", "\n", "layout")
_WITHOUT_ACCELERATORS = ("rst", "markdown", "icu")
_OPTION_OR_PATH = re.compile(
    r"""(?<![\w-]) --[a-z][a-z0-9]+ (?:-[a-z0-9]+)*  # --delete-after
    | (?<![\w/<>%\]]) /[a-z]+ (?:/[\w-]+)+           # /etc/wgetrc
    """,
    re.ASCII | re.VERBOSE,
)


@dataclass(frozen=True)
class MessageSyntax(Syntax):
    """The syntax of one message, whose translation gets the original's layout and accelerator."""

    original: str
    flags: frozenset[str] = frozenset()  # of its PO entry, such as `c-format`
    markup: str = "auto"

    @cached_property
    def _inner(self) -> Syntax:
        """The syntax of the text in each block: its format directives and its markup."""
        plain, _ = self._split_off_accelerator(self.original)
        return detect_syntax(plain, self.markup, build_flag_syntax(self.flags))

    @property
    def grammar(self) -> Syntax:
        # A message without flags may still have directives, as those of an MO file do.
        unflagged = not any(flag.endswith("-format") for flag in self.flags)
        is_icu = isinstance(list_layers(self._inner)[0], Icu)
        if is_icu or self.markup in ("rst", "markdown"):
            return self._inner.grammar
        # xgettext flags `{done}% of {total}` for its `% o`, if it does not know the braces.
        has_braces = "{" in self.original and _NAMED_BRACES.parse(self.original) != (self.original,)
        is_declared = any(_BRACE_FLAG.search(flag) for flag in self.flags)
        other = _NAMED_BRACES if has_braces and not is_declared else PLAIN
        return stack_syntaxes(_LIKELY if unflagged else other, self._inner).grammar

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        for block in self._split_blocks(self._split_off_accelerator(text)[0]):
            parts += [*self._inner.parse(block.text), _BLOCK_BOUNDARY]
        return build_segment(parts[:-1])

    def write(self, segment: Segment) -> str:
        """Write a translation in the original message's layout, and with its accelerator."""
        plain, accelerator = self._split_off_accelerator(self.original)
        blocks, parts = self._split_blocks(plain), _split_at_block_boundaries(segment)
        if len(parts) != len(blocks):
            raise InvalidTranslation("its lines are not the source's")
        text = _lay_out(blocks, [self._inner.write(part) for part in parts])
        for code, count in Counter(_OPTION_OR_PATH.findall(plain)).items():
            if text.count(code) < count:
                raise InvalidTranslation(f"it lacks {quote(code)}")
        return _insert_accelerator(text, accelerator) if accelerator else text

    def _split_off_accelerator(self, text: str) -> tuple[str, _Accelerator | None]:
        return (text, None) if self.markup in _WITHOUT_ACCELERATORS else _extract_accelerator(text)

    def _split_blocks(self, text: str) -> list[_Block]:
        """Cut a text into blocks. It stays one block if the cuts would go through its markup."""
        blocks = _parse_blocks(text)
        if (len(blocks) == 1 and blocks[0].text == text) or self._inner == PLAIN:
            return blocks
        pieces = [piece for block in blocks for piece in (block.head, block.text)]
        if self._join_spans(pieces) == self._join_spans([text]):
            return blocks
        head, body = text[: len(text) - len(text.lstrip())], text.strip()
        return [_Block(head, [body], False, "", 0, text[len(head + body) :])]

    def _join_spans(self, texts: list[str]) -> str:
        """Join these texts' markup spans, without the white space that wrapping alters."""
        spans = (span.text for text in texts for span in list_spans(self._inner.parse(text)))
        return "".join("".join(spans).split())


@dataclass(frozen=True)
class Code(Syntax):
    """The syntax of a message that is all code, and stays as it is. Indexes store its name."""

    def parse(self, text: str) -> Segment:
        return (Span("boundary", text),)


def _split_at_block_boundaries(segment: Segment) -> list[Segment]:
    segments: list[Segment] = [()]
    for part in segment:
        if part == _BLOCK_BOUNDARY:
            segments.append(())
        else:
            segments[-1] += (part,)
    return segments


# An option, a bullet or a number, or else a term with a description in the next column.
_ITEM = re.compile(r"\s*+(?:[-*•]|\d+[.)]) | {0,8}+\S.{0,40}?(?<![\s.!?:])(?:  |\t)")
_OPTION_NAME = re.compile(r"\s{0,7}(--?[A-Za-z0-9?][A-Za-z0-9-]*)")
_OPTION_COLUMN = re.compile(r"\s*+--?[A-Za-z0-9?].{0,60}?(?:\s{2,}+|\t\s*+)(?=[^\s-])")
_PLACEHOLDER = re.compile(r"%[\w(<.*-]|\{\w*\}")
_SENTENCE_ENDS = tuple(".:!?。：！？؟।")
# The tests of whether a line begins a new part, given the line before it. The surest comes first,
# so that a mismatch between the two sides spoils only its own part.
_BREAK_TESTS: Sequence[Callable[[str, str], object]] = (
    lambda previous, line: line.strip() and not previous.strip(),  # a paragraph
    lambda previous, line: _OPTION_NAME.match(line),
    lambda previous, line: _ITEM.match(line),
    lambda previous, line: _is_deliberate_break(previous, line),
)


def split_message_pair(message: str, translation: str) -> list[_Pair]:
    """Cut a message and its translation into training pairs, wherever both have the same layout."""
    pairs = [(message, translation)]
    if "\n" in message.strip():
        for begins_part in _BREAK_TESTS:
            pairs = [part for pair in pairs for part in _split_both_sides(pair, begins_part)]
    return [_strip_accelerators(*_strip_option_column(*pair)) for pair in pairs]


def _strip_option_column(message: str, translation: str) -> _Pair:
    """Remove the options before both sides' descriptions, since `translate` hides them too."""
    source, target = _OPTION_COLUMN.match(message), _OPTION_COLUMN.match(translation)
    if source and target and _compute_signature(message)[0] == _compute_signature(translation)[0]:
        return message[source.end() :], translation[target.end() :]
    return message, translation


def _is_deliberate_break(previous: str, line: str) -> bool:
    """Tell whether the break between two lines is meant, and is not where a sentence wrapped."""
    if _ITEM.match(line) or previous.rstrip().endswith(_SENTENCE_ENDS):
        return bool(line.strip())
    return len(previous) < _HALF_LINE and line[:1].isupper()


def _split_both_sides(pair: _Pair, begins_part: Callable[[str, str], object]) -> list[_Pair]:
    """Cut both sides before each line that `begins_part`. Keep the pair if the parts differ."""

    def split(text: str) -> list[str]:
        lines = text.rstrip().lstrip("\n").split("\n")
        starts = [i for i, (a, b) in enumerate(pairwise(lines), 1) if begins_part(a, b)]
        return ["\n".join(lines[a:b]) for a, b in pairwise([0, *starts, len(lines)])]

    sources, targets = map(split, pair)
    if list(map(_compute_signature, sources)) != list(map(_compute_signature, targets)):
        return [pair]
    return list(zip(sources, targets, strict=True))


def _compute_signature(part: str) -> tuple[str, int]:
    """Return what a translation keeps of a part: its first option, and its placeholder count."""
    option = _OPTION_NAME.match(part)
    return option[1] if option else "", len(_PLACEHOLDER.findall(part))
