"""The placeholders of resource files, which have no flag to say what library reads them."""

import re
from dataclasses import dataclass

from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.segment import Segment, Span, Syntax, segment_of

_PRINTF = r"%(?:\d+\$)?[-+#0,]*\d*(?:\.\d+)?(?:ll?)?[dfs@](?![a-z]{2})"
_INTERPOLATION = rf"""
      \$t\( (?:[^()]|\([^()]*+\))*+ \)                  # i18next: $t(common.name)
    | \{{\{{\{{? [^{{}}]++ \}}\}}\}}?                   # i18next, Vue: {{{{name}}}}
    | [%$\#]?\{{ [^{{}}\s,]++ \}} | \{{\ \w+\ \}}       # Rails: %{{name}}; Vue: {{name}}
    | \{{ \s*\w+\s*,\s* (?:number|date|time) [^{{}}]*+ \}}   # ICU: {{day, date, short}}
    | (?<!\d)%[1-9](?![\w$]|\.\d)                       # Qt: %1
    | %<\w+>[-+\#0-9.]*[a-zA-Z]                         # Rails: %<price>.2f
    | %\(\w+\)[sd] | %\#@\w+@ | {_PRINTF}               # %(name)s, %#@files@, %1$s
    | (?<!\w)@(?:\.\w+)?:(?:\([\w.]+\)|[\w.]*\w)        # Vue: @:common.name
"""
_CHROME = r"\$\w+\$ | \$[1-9$]"  # $USER$, $1
_UNNUMBERED = re.compile(r"%(?!\d+(?:\$|$)|[({<]|#@)")
_CLOSING = re.compile(r"\{\{/(\w+)\}\}")


@dataclass(frozen=True)
class Placeholders(Syntax):
    pattern: str

    def parse(self, text: str) -> Segment:
        tags = {f"{{{{{slash}{name}}}}}" for name in _CLOSING.findall(text) for slash in ("", "/")}
        parts: list[str | Span] = []
        for index, part in enumerate(re.split(f"({self.pattern})", text, flags=re.VERBOSE)):
            is_text = index % 2 == 0 or part in tags  # {{b}} and {{/b}} are markup
            ordered = bool(_UNNUMBERED.match(part))
            parts.append(part if is_text else Span("code", part, ordered=ordered))
        return segment_of(parts)

    def write(self, segment: Segment) -> str:
        """`l'{name}` would be a quotation to ICU and `l''{name}` wrong to all others."""
        written: list[str] = []
        for part in segment:
            text = part if isinstance(part, str) else part.text
            if isinstance(part, Span) and re.match(r"\{\w", text) and written:
                written[-1] = re.sub(r"(?<=\w)'\Z", "’", written[-1])
            written.append(text)
        return "".join(written)


INTERPOLATION = Placeholders(_INTERPOLATION)
CHROME = Placeholders(_CHROME)


def printf_or_interpolation(text: str, language: str) -> Syntax:
    """In a string without a directive, `50% off` is never formatted, and so is only text."""
    is_printf = re.search(_PRINTF, text) and "%#@" not in text
    return FormatString(language) if is_printf else INTERPOLATION
