"""Strings cut from source code, whose quotes are still escaped, as in `Can\\'t`."""

import re
from dataclasses import dataclass

from nmtkit.markup.segment import Segment, Syntax, segment_of


@dataclass(frozen=True)
class Backslashes(Syntax):
    quotes: str

    def parse(self, text: str) -> Segment:
        return segment_of([re.sub(rf"\\([{self.quotes}])", r"\1", text)])

    def write(self, segment: Segment) -> str:
        return re.sub(f"[{self.quotes}]", r"\\\g<0>", super().write(segment))


def escaped_quotes(text: str) -> str:
    """The kinds of quote that always have a backslash here."""
    return "".join(quote for quote in "'\"" if 0 < text.count("\\" + quote) == text.count(quote))
