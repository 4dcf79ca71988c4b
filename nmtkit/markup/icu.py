"""ICU MessageFormat. An argument is a span, and each branch of a plural or a select is a flow."""

import re
from dataclasses import dataclass
from functools import cache

from nmtkit.errors import NmtkitError, quote
from nmtkit.markup.segment import Flow, Segment, Span, Syntax, build_segment

MAX_DEPTH = 20

_CHOICE = re.compile(r"\{\s*+[^\s{},]++\s*+,\s*+(plural|selectordinal|select)\s*+,")
_SELECTOR = re.compile(r"[^{}]*+\{")  # offset:1 =0 {


@cache
def _compile_token_pattern(signs: str) -> re.Pattern[str]:
    """Compile the pattern for one token of a message in which `signs` are special."""
    return re.compile(
        rf"""
        ''                                                  # an apostrophe
        | ' (?P<quoted> [{signs}] (?: [^'] | '' )*+ ) '?    # '{{'
        | ' (?P<tag> <[^'{{}}<>]*+> ) '                     # '<b>', for FormatJS
        | [{signs}]
        | [^'{signs}]++ | '
        """,
        re.VERBOSE,
    )


@dataclass(frozen=True)
class Icu(Syntax):
    """The syntax of an ICU message, or of one branch of its `plural` or `select`."""

    signs: str = "{}"  # in a plural's branch, also the `#` that stands for its number
    branch: bool = False  # the text is a branch, so a brace follows it

    def parse(self, text: str) -> Segment:
        parts, position = [], 0
        while position < len(text):
            part, position = self._parse_part(text, position, 0)
            parts.append(part)
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        parts = segment if self.branch else build_segment([" ", *segment, " "])
        text = "".join(self._escape(p) if isinstance(p, str) else p.text for p in parts)
        return text if self.branch else text[1:-1]

    def _escape(self, text: str) -> str:
        """Quote each run of special signs, and double an apostrophe beside a sign or a span."""

        def escape_match(found: re.Match[str]) -> str:
            doubled = found[0].replace("'", "''")
            return f"'{doubled}'" if found[0][0] in self.signs else doubled

        special = rf"[{self.signs}][{self.signs}']*|\A'|'(?=['<|{self.signs}]|\Z)"
        return re.sub(special, escape_match, text)

    def _parse_part(self, text: str, start: int, depth: int) -> tuple[str | Span, int]:
        """Parse the text or the span that begins at `start`, and return it with its end."""
        token = _compile_token_pattern(self.signs).match(text, start)
        assert token
        if token[0] == "{":
            span = self._parse_argument(text, start, depth + 1)
            return span, start + len(span.text)
        part: str | Span = token[0].replace("''", "'")
        if quoted := token["quoted"] or token["tag"]:
            # Some readers know no quoting, and to them '{name}' is an argument.
            has_name = any(map(str.isalnum, quoted))
            part = Span("code", token[0]) if has_name else quoted.replace("''", "'")
        elif token[0] in self.signs:
            part = Span("number" if token[0] == "#" else "symbol", token[0])
        return part, token.end()

    def _parse_argument(self, text: str, start: int, depth: int) -> Span:
        """Parse the argument whose brace is at `start`. If unclosed, it takes all the rest."""
        if depth > MAX_DEPTH:
            raise NmtkitError(
                f"the ICU message {quote(text)} nests more than {MAX_DEPTH} arguments; "
                "simplify it, or give --markup none"
            )
        choice = _CHOICE.match(text, start)
        if not choice:
            return Span("code", text[start : _find_closing_brace(text, start) + 1])
        branch = Icu(self.signs if choice[1] == "select" else "{}#", branch=True)
        flows, position = [], choice.end()
        while selector := _SELECTOR.match(text, position):
            position = selector.end()
            while position < len(text) and text[position] != "}":
                _, position = branch._parse_part(text, position, depth)
            flows.append(Flow(selector.end() - start, position - start, branch))
            position += 1
        if end := text.find("}", position) + 1:
            return Span("code", text[start:end], flows=tuple(flows))
        return Span("code", text[start:])


ICU = Icu()


def _find_closing_brace(text: str, start: int) -> int:
    """Return the index of the brace that closes the one at `start`, or else the text's length."""
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
