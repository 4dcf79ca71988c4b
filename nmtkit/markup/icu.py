"""ICU MessageFormat. An argument is a span, and each branch of a plural or a select is a flow."""

import re
from dataclasses import dataclass, replace
from functools import cache

from nmtkit.errors import NmtkitError, quote
from nmtkit.markup.segment import Flow, InvalidTranslation, Segment, Span, Syntax, build_segment
from nmtkit.text.plurals import PLURAL_CATEGORIES

MAX_DEPTH = 20

ICU_CHOICE = re.compile(r"\{\s*+([^\s{},]++)\s*+,\s*+(plural|selectordinal|select)\s*+,")
_ARGUMENT = re.compile(
    r"(?s)\{\s*[\w.-]+\s*(?:,\s*(?:number|date|time|duration|ordinal|spellout)\s*(?:,.*)?)?\}"
)
_OFFSET = re.compile(r"^\s*offset\s*:\s*\d+")
_CATEGORY = re.compile(rf"{'|'.join(PLURAL_CATEGORIES)}|=-?[\d.]+")
_KEYWORD = re.compile(r"[^\s,{}]+")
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

    def _enter_branch(self, kind: str) -> "Icu":
        """Return the syntax inside a branch of a `plural`, a `selectordinal` or a `select`."""
        return Icu(self.signs if kind == "select" else "{}#", branch=True)

    def _parse_argument(self, text: str, start: int, depth: int) -> Span:
        """Parse the argument whose brace is at `start`. If unclosed, it takes all the rest."""
        if depth > MAX_DEPTH:
            raise NmtkitError(
                f"the ICU message {quote(text)} nests more than {MAX_DEPTH} arguments; "
                "simplify it, or give --markup none"
            )
        choice = ICU_CHOICE.match(text, start)
        if not choice:
            return Span("code", text[start : _find_closing_brace(text, start) + 1])
        branch = self._enter_branch(choice[2])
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


@dataclass(frozen=True)
class Flutter(Icu):
    """The syntax of an ARB message, in which `#` is text, and an apostrophe is too by default."""

    escapes: bool = False  # the project has `use-escaping`, so an apostrophe begins a quotation

    def write(self, segment: Segment) -> str:
        """Write a segment, with `’` for an apostrophe that either setting may misread."""
        written = []
        for part in segment:
            if isinstance(part, Span):
                written.append(part.text)
            elif self.escapes:
                written.append(re.sub("[{}]+", r"'\g<0>'", part.replace("'", "’")))
            elif "{" in part or "}" in part:
                raise InvalidTranslation("it has a brace, which Flutter cannot show")
            else:
                written.append(re.sub(r"(?<=\w)'\Z", "’", part))
        return "".join(written)

    def _parse_part(self, text: str, start: int, depth: int) -> tuple[str | Span, int]:
        if text[start] == "'" and not self.escapes:
            return "'", start + 1 + text.startswith("''", start)
        return super()._parse_part(text, start, depth)

    def _enter_branch(self, kind: str) -> Icu:
        return replace(self, branch=True)


ICU = Icu()


def explain_malformed(span: Span) -> str:
    """Return why ICU would refuse one of a message's spans, or "" if it would not."""
    text, head = span.text, ICU_CHOICE.match(span.text)
    if text == "}":
        return "it has a stray '}'"
    if not text.startswith("{") or _ARGUMENT.fullmatch(text):
        return ""
    if not (head and span.flows):
        is_open = text.count("{") > text.count("}")
        return f"{quote(text)} {'is never closed' if is_open else 'is no valid argument'}"
    ends = [head.end(), *(flow.end + 1 for flow in span.flows)]
    gaps = [text[end : flow.start - 1] for end, flow in zip(ends, span.flows, strict=False)]
    selectors = [_OFFSET.sub("", gaps[0]).strip(), *map(str.strip, gaps[1:])]
    allowed = _KEYWORD if head[2] == "select" else _CATEGORY
    for number, selector in enumerate(selectors):
        if not allowed.fullmatch(selector):
            return f"{quote(selector)} is no valid selector in a {head[2]}"
        if selector in selectors[:number]:
            return f"it has the branch {quote(selector)} twice"
    if rest := text[ends[-1] : -1].strip():
        return f"{quote(rest)} stands outside the branches"
    return "" if "other" in selectors else f"its {head[2]} lacks the branch 'other'"


def _find_closing_brace(text: str, start: int) -> int:
    """Return the index of the brace that closes the one at `start`, or else the text's length."""
    depth = 0
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
