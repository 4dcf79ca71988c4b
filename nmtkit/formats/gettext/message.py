"""The syntax of a program's message: its shape, its accelerator and its format directives."""

import re
from collections import Counter
from dataclasses import dataclass

from nmtkit.errors import quote
from nmtkit.formats.gettext.accelerators import put_back, take_out
from nmtkit.formats.gettext.shape import blocks_of, reshaped
from nmtkit.markup.format_strings import format_syntax
from nmtkit.markup.segment import Invalid, Segment, Span, Syntax, segment_of

_LAYOUT = Span("boundary", "\n", "layout")  # between two blocks
_CODE = re.compile(
    r"""(?<![\w-]) --[a-z][a-z0-9]+ (?:-[a-z0-9]+)*  # --delete-after
    | (?<![\w/<>%\]]) /[a-z]+ (?:/[\w-]+)+           # /etc/wgetrc
    | </\w+>                                         # </b>
    """,
    re.ASCII | re.VERBOSE,
)


@dataclass(frozen=True)
class Message(Syntax):
    """A translation is written in the shape of `original`, and with its accelerator."""

    original: str
    flags: frozenset[str] = frozenset()

    @property
    def grammar(self) -> Syntax:
        return format_syntax(self.flags)

    def parse(self, text: str) -> Segment:
        parts: list[str | Span] = []
        for block in blocks_of(take_out(text)[0]):
            parts += [block.text, _LAYOUT]
        return segment_of(parts[:-1])

    def write(self, segment: Segment) -> str:
        plain, accelerator = take_out(self.original)
        runs: list[list[str | Span]] = [[]]
        for part in segment:
            if part == _LAYOUT:
                runs.append([])
            else:
                runs[-1].append(part)
        blocks = blocks_of(plain)
        if len(runs) != len(blocks):
            raise Invalid("its lines are not the source's")
        text = reshaped(blocks, [self.grammar.write(tuple(run)) for run in runs])
        for code, count in Counter(_CODE.findall(plain)).items():
            if text.count(code) < count:
                raise Invalid(f"it lacks {quote(code)}")
        return put_back(text, accelerator) if accelerator else text
