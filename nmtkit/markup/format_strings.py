"""The directives of format strings, by gettext's names for their languages.

A translation must have the same ones, letter for letter, which is stricter than `msgfmt -c`.
"""

import re
from collections.abc import Set
from dataclasses import dataclass

from nmtkit.markup.segment import PLAIN, Segment, Span, Syntax, segment_of, spans_of, text_of

_ARGUMENT = r"(?:\d+\$|\([^()]*\))?"
_SIZE = r"(?:\*(?:\d+\$)?|\d+)?(?:\.(?:\*(?:\d+\$)?|\d*))?(?:hh|ll|[hlLqjzZtw](?=[a-zA-Z]))?"
# Each of these also matches an opening sign that begins no directive, so none can be added.
_PERCENT = rf"%(?:\d+%|{_ARGUMENT}[-+ #0'I,]*+{_SIZE}(?:<\w+>|\{{\w+\}}|.|$))"
_BRACES = r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*+\}|[{}]"
_NUMBERED = r"%[Ln]?\d*"
_DIRECTIVES = {
    **dict.fromkeys(("python-brace", "perl-brace", "csharp", "c++", "rust"), _BRACES),
    **dict.fromkeys(("qt", "qt-plural", "kde", "smalltalk", "ycp"), _NUMBERED),
    **dict.fromkeys(("lisp", "scheme"), r"~[-+\d,#:@vV]*.?"),
    "java": rf"{_BRACES}|(?<!')'(?!')",
    "sh": r"\$(?:\w+|\{[^{}]*\}|[^\s\w])?",
    "kde-kuit": rf"{_NUMBERED}|<[^<>]*>|[<>]",
    # What is likely without a flag, since a catalogue that came from an MO file has none.
    "": rf"%%|%{_ARGUMENT}[-+#0']*+{_SIZE}(?:<PRI\w+>|[a-zA-Z])|%\d"
    r"|\{\w*(?:[.:!\[][^{}\s]*)?\}",
}
_MOVABLE = re.compile(r"%(?:\(|\d+\$|L?\d+%?$|\{\w+\}|<(?!PRI))|\{\w|\$|'")


@dataclass(frozen=True)
class FormatString(Syntax):
    language: str

    def parse(self, text: str) -> Segment:
        pattern = _DIRECTIVES.get(self.language, _PERCENT)
        parts: list[str | Span] = []
        for index, part in enumerate(re.split(f"({pattern})", text, flags=re.DOTALL)):
            is_text = index % 2 == 0 or part == "%%"
            parts.append(part if is_text else Span("code", part, ordered=not _MOVABLE.match(part)))
        return segment_of(parts)

    def write(self, segment: Segment) -> str:
        text = text_of(segment)
        # To MessageFormat, a lone apostrophe opens a quotation.
        return re.sub("'+", "''", text) if self.language == "java" else text


def format_syntax(flags: Set[str]) -> Syntax:
    """The syntax that an entry's flags name."""
    names = [flag.removeprefix("possible-") for flag in sorted(flags) if flag.endswith("-format")]
    languages = [name.removesuffix("-format") for name in names if not name.startswith("no-")]
    if languages:
        return FormatString(languages[0])
    return PLAIN if names else FormatString("")


def directives(text: str, flags: Set[str]) -> list[str]:
    """Those that must keep their order, and then those that name their argument, sorted."""
    spans = spans_of(format_syntax(flags).parse(text))
    ordered = [span.text for span in spans if span.ordered]
    return ordered + sorted(span.text for span in spans if not span.ordered)
