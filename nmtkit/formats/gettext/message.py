"""The syntax of a program's message: its shape and its accelerator, round its own grammar."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from nmtkit.errors import quote
from nmtkit.formats.gettext.accelerators import Accelerator, put_back, take_out
from nmtkit.formats.gettext.shape import Block, blocks_of, one_block, reshaped
from nmtkit.markup.choice import syntax_for
from nmtkit.markup.format_strings import FormatString, flagged_syntax
from nmtkit.markup.segment import PLAIN, Invalid, Segment, Span, Syntax, segment_of, spans_of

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
        return syntax_for(plain, self.markup, flagged_syntax(self.flags))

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
        return segment_of(parts[:-1])

    def write(self, segment: Segment) -> str:
        plain, accelerator = self._take_out(self.original)
        blocks, runs = self._blocks(plain), _runs(segment)
        if len(runs) != len(blocks):
            raise Invalid("its lines are not the source's")
        text = reshaped(blocks, [self._inner.write(run) for run in runs])
        for code, count in Counter(_CODE.findall(plain)).items():
            if text.count(code) < count:
                raise Invalid(f"it lacks {quote(code)}")
        return put_back(text, accelerator) if accelerator else text

    def _take_out(self, text: str) -> tuple[str, Accelerator | None]:
        return (text, None) if self.markup in _PROSE else take_out(text)

    def _blocks(self, text: str) -> list[Block]:
        """Its lines, rows and paragraphs, unless they would cut through its markup."""
        blocks = blocks_of(text)
        if self._inner == PLAIN or (len(blocks) == 1 and blocks[0].text == text):
            return blocks
        pieces = (piece for block in blocks for piece in (block.head, block.text))
        apart = [span.text for piece in pieces for span in spans_of(self._inner.parse(piece))]
        whole = [span.text for span in spans_of(self._inner.parse(text))]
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
