"""ICU MessageFormat. An argument is kept, and each branch of a plural or a select is a flow."""

import re
from dataclasses import dataclass

from nmtkit.errors import NmtkitError, quote
from nmtkit.markup.segment import Flow, Segment, Span, Syntax, build_segment

MAX_DEPTH = 20

_CHOICE = re.compile(r"\{\s*+[^\s{},]++\s*+,\s*+(plural|selectordinal|select)\s*+,")
_SELECTOR = re.compile(r"[^{}]*+\{")  # offset:1 =0 {


def _token(signs: str) -> re.Pattern[str]:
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


_TOKENS = {signs: _token(signs) for signs in ("{}", "{}#")}


@dataclass(frozen=True)
class Icu(Syntax):
    signs: str = "{}"  # in a plural's branch, also the `#` that stands for its number
    branch: bool = False  # a brace follows it

    def parse(self, text: str) -> Segment:
        parts, position = [], 0
        while position < len(text):
            part, position = self._part(text, position, 0)
            parts.append(part)
        return build_segment(parts)

    def write(self, segment: Segment) -> str:
        parts = segment if self.branch else build_segment([" ", *segment, " "])
        text = "".join(self._escape(p) if isinstance(p, str) else p.text for p in parts)
        return text if self.branch else text[1:-1]

    def _escape(self, text: str) -> str:
        """Quote each run of signs, and double an apostrophe beside a sign or a span."""

        def escaped(found: re.Match[str]) -> str:
            doubled = found[0].replace("'", "''")
            return f"'{doubled}'" if found[0][0] in self.signs else doubled

        return re.sub(
            rf"[{self.signs}][{self.signs}']*|\A'|'(?=['<|{self.signs}]|\Z)", escaped, text
        )

    def _part(self, text: str, start: int, depth: int) -> tuple[str | Span, int]:
        """What begins there, and its end."""
        token = _TOKENS[self.signs].match(text, start)
        assert token
        if token[0] == "{":
            span = self._argument(text, start, depth + 1)
            return span, start + len(span.text)
        part: str | Span = token[0].replace("''", "'")
        if quoted := token["quoted"] or token["tag"]:
            # Some readers know no quoting, and to them '{name}' is an argument.
            has_name = any(map(str.isalnum, quoted))
            part = Span("code", token[0]) if has_name else quoted.replace("''", "'")
        elif token[0] in self.signs:
            part = Span("number" if token[0] == "#" else "symbol", token[0])
        return part, token.end()

    def _argument(self, text: str, start: int, depth: int) -> Span:
        """The argument at this brace. One that is never closed takes the rest of the text."""
        if depth > MAX_DEPTH:
            raise NmtkitError(
                f"the ICU message {quote(text)} nests more than {MAX_DEPTH} arguments; "
                "simplify it, or give --markup none"
            )
        choice = _CHOICE.match(text, start)
        if not choice:
            return Span("code", text[start : _closing(text, start) + 1])
        branch = Icu(self.signs if choice[1] == "select" else "{}#", branch=True)
        flows, position = [], choice.end()
        while selector := _SELECTOR.match(text, position):
            position = selector.end()
            while position < len(text) and text[position] != "}":
                _, position = branch._part(text, position, depth)
            flows.append(Flow(selector.end() - start, position - start, branch))
            position += 1
        end = text.find("}", position) + 1
        return (
            Span("code", text[start:end], flows=tuple(flows)) if end else Span("code", text[start:])
        )


ICU = Icu()


def _closing(text: str, start: int) -> int:
    """Where the brace is closed that opens there, as in `{day, date, short}`."""
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
