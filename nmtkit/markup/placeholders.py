"""The placeholders in the strings of resource files, in the styles of the usual frameworks.

Such a file has no flag that names its library, so the unmistakable styles count in every string.
A style that is also ordinary punctuation counts once the source or its dialect shows it.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from nmtkit.markup.choices import Pipes, has_plural_pipes
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.segment import PLAIN, Segment, Span, Syntax, build_segment, stack_syntaxes

_ANY_PRINTF = r"%(?:\d+\$)?[-+#0,']*\d*(?:\.\d+)?(?:(?:hh?|ll?|[qzjt])?[diuxfcs@]|[eg](?![A-Za-z]))"
# In `/a%20c`, `%name%`, `100%sure` and `5%i`, the sign begins no directive. In `%dmin`, it does.
_PRINTF = (
    rf"(?!%[2-9]\d[cdef]|%[A-Za-z]\w\w+%(?![sd]))(?:%\d+\$t?[a-zA-Z]|(?<!\d)(?!%[iuxc]){_ANY_PRINTF}"
    rf"|(?:(?<!\d)|(?=%[dfs@])){_ANY_PRINTF}(?![a-z]{{2}}))"
)
_UNITS = "second|minute|hour|day|night|week|month|mo|quarter|year|yr|user|seat|person|member"
_RATE = rf"(?<![A-Za-z/.])/(?=(?:{_UNITS})[.*)]?$)"
_LINK = r"@(?:\.\w+)?:(?:\([\w.-]+\)|\{[^{}]+\}|[\w.-]*\w)"
_UNMISTAKABLE = rf"""
      \$t\( (?:[^()]|\([^()]*+\))*+ \)                  # i18next: $t(common.name)
    | \{{\{{ (?: \{{[^{{}}]++\}} | [^{{}}]++ ) \}}\}}      # i18next, Hugo: {{{{name}}}}
    | [%$\#]?\{{ [^{{}}\s,]*+ \}} | \{{\ \w+\ \}}       # Rails: %{{name}}; Vue: {{name}}
    | \{{ \s*\w+\s*,\s* (?:number|date|time) [^{{}}]*+ \}}   # ICU: {{day, date, short}}
    | %<\w+>[-+\#0-9.]*[a-zA-Z]                         # Rails: %<price>.2f
    | %\(\w+\)[-+\#0-9.]*[sdifr] | %(?:\d+\$)?\#@\w+@   # %(name)s, %#@files@
    | {_PRINTF}                                         # %1$s
    | (?<![A-Za-z\d]){_LINK}                            # Vue: @:common.name
"""


class _Style(NamedTuple):
    sign: str  # what shows it in a source
    pattern: str  # what it then matches, also in a translation


_STYLES = {
    # Laravel's :name. In a translation, a suffix or a colon may follow.
    "colon": _Style(
        r"""(?<![^\s"'“(\[>|/-]):[A-Za-z]\w*+(?![:(]\S)(?<!:[DP])""",
        r"(?<![A-Za-z:]):[A-Za-z][A-Za-z\d_]*+",
    ),
    "percent": _Style(r"(?<!\w)%[A-Za-z_]\w+%(?![\w(])", r"%[A-Za-z_][\w.]*+%"),  # Symfony's %name%
    "printf": _Style(_PRINTF, rf"(?:%%|{_ANY_PRINTF})"),  # in a translation, a suffix may follow
    "numbered": _Style(r"(?<!\d)%[1-9](?![\w$]|\.\d)", r"%[1-9](?![\d$]|\.\d)"),  # Qt's %1
    "dollar": _Style(r"\$[A-Z_a-z]\w*\$", r"\$\w+\$"),  # Chrome's $USER$
    "braces": _Style(r"\{\w+\}", r"\$?\{\w+\}"),  # beside a platform's own directives
    # Apple's ^[%lld file](inflect: true)
    "inflection": _Style(r"\^\[[^]^]*+\]\(\w+:", r"(?P<open>\^\[)|(?P<close>\]\(\w+:[^()]*\))"),
    # The slash of a price's `/month`, which is no path.
    "rate": _Style(_RATE, rf"(?P<boundary>{_RATE})"),
}
_CHROME = r"\$\w+\$ | \$[1-9$]"
_VUE_SIGNS = "@{}|"
_VUE_LITERAL = rf"\{{\s*'(?P<literal>[{_VUE_SIGNS}])'\s*\}}|\{{\s*'(?:[^'\\]|\\.)*+'\s*\}}"
_UNNUMBERED = re.compile(r"%(?!\d+(?:\$|$)|[({<%]|#@|\w\w+%)")
_CLOSING = re.compile(r"\{\{/(\w+)\}\}")


@dataclass(frozen=True)
class Placeholders(Syntax):
    """The syntax of a resource file's string: the unmistakable styles, and these further ones."""

    styles: tuple[str, ...] = ()
    is_alone: bool = False  # only `styles` count, as a format string has been read before

    def parse(self, text: str) -> Segment:
        tags = {f"{{{{{slash}{name}}}}}" for name in _CLOSING.findall(text) for slash in ("", "/")}
        parts: list[str | Span] = []
        position = 0
        for found in _compile_styles(self.styles, self.is_alone).finditer(text):
            if found[0] not in tags and found[0] != "%%":  # {{b}} and {{/b}} are markup
                parts += text[position : found.start()], _parse_placeholder(found)
                position = found.end()
        return build_segment([*parts, text[position:]])

    def write(self, segment: Segment) -> str:
        """Write a segment, making an apostrophe before `{name}` a typographic one.

        `l'{name}` would be a quotation to ICU, and `l''{name}` wrong to all other libraries.
        """
        written = []
        for part, following in zip(segment, [*segment[1:], " "], strict=False):
            after = following if isinstance(following, str) else following.text
            if isinstance(part, Span):
                written.append(_delimit_placeholder(part.text, after))
                continue
            if isinstance(following, Span) and re.match(r"\{\w", after):
                part = re.sub(r"(?<=\w)'\Z", "’", part)
            if isinstance(following, Span) and re.match(r"[:@][\w:.]", after):
                part = re.sub(r"(?<=[A-Za-z])\Z", " ", part)
            is_vue = "vue" in self.styles
            written.append(re.sub(f"[{_VUE_SIGNS}]", r"{'\g<0>'}", part) if is_vue else part)
        return "".join(written)


@cache
def _compile_styles(styles: tuple[str, ...], is_alone: bool) -> re.Pattern[str]:
    own = {"chrome": _CHROME, "vue": _VUE_LITERAL}
    patterns = [own.get(style) or _STYLES[style].pattern for style in styles]
    usual = [] if is_alone else [_UNMISTAKABLE]
    # `%name%` goes before the usual `%n`, and the usual `%(name)s` before a printf's `%`.
    first = [p for style, p in zip(styles, patterns, strict=True) if style in ("vue", "percent")]
    rest = [pattern for pattern in patterns if pattern not in first]
    return re.compile("\n|".join([*first, *usual, *rest]), re.VERBOSE)


def _parse_placeholder(found: re.Match[str]) -> str | Span:
    match found.lastgroup:
        case "literal":
            return found["literal"]
        case "open" | "close" as kind:
            return Span(kind, found[0], "inflection")
        case "boundary":
            return Span("boundary", found[0], guessed=True)
    return Span("code", found[0], ordered=bool(_UNNUMBERED.match(found[0])))


def _delimit_placeholder(text: str, following: str) -> str:
    """Return a placeholder so that the text after it does not become a part of its name."""
    if link := re.fullmatch(r"(@[\w.]*:)([\w.-]+)", text):
        return text if following[0].isspace() else f"{link[1]}{{'{link[2]}'}}"
    return f"{text} " if text.startswith(":") and re.match(r"[A-Za-z\d_]", following) else text


def is_rate(text: str) -> bool:
    """Tell whether a text is the end of a price, such as `/month`."""
    return bool(re.match(_RATE, text))


def detect_message_syntax(text: str, markup: str, dialect: str = "", printf: str = "") -> Syntax:
    """Return the syntax of a resource file's string: its choices, placeholders and markup.

    If the platform formats strings, `printf` names its grammar. That holds only for a text with a
    directive, since any other is never formatted, and `50% off` in it is only text.
    """
    styles = [name for name, style in _STYLES.items() if re.search(style.sign, text)]
    if printf and ("printf" in styles or re.search(r"%(?:\d+\$)?#@\w|%arg", text)):
        own = tuple(style for style in styles if style in ("braces", "inflection", "rate"))
        first = stack_syntaxes(FormatString(printf), Placeholders(own, True) if own else PLAIN)
        return detect_syntax(text, markup, first)
    styles = [style for style in styles if style != "braces"]  # which is unmistakable
    if dialect == "laravel" and re.search(_STYLES["colon"].pattern, text):
        styles.append("colon")
    if dialect == "vue-i18n" or re.search(_VUE_LITERAL, text):
        styles.append("vue")
    styles += ["chrome"] if dialect == "chrome" else []
    syntax = detect_syntax(text, markup, Placeholders(tuple(sorted(set(styles)))))
    if "|" not in text or markup == "icu":
        return syntax
    if "vue" in styles:
        return stack_syntaxes(Pipes(), syntax)
    is_php = dialect in ("laravel", "symfony") or {"colon", "percent"}.intersection(styles)
    return (
        stack_syntaxes(Pipes(True), syntax) if is_php and has_plural_pipes(text, syntax) else syntax
    )
