"""Chooses the syntax of a string: as the user says, or as its file or the string itself shows.

Plain text must stay quick, so each parser is imported when a string first needs it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from nmtkit.markup.segment import PLAIN, Segment, Syntax, build_segment, stack_syntaxes
from nmtkit.text.patterns import LazyPattern

MARKUPS = ("auto", "none", "rst", "markdown", "html", "icu")
_RST_SHARE = 0.05  # of a file's strings. A third or more of a Sphinx catalogue's show it

_RST = LazyPattern(
    r"""(?x)
    (?<![\w`]) (?: :[\w.+:-]{1,40}: `[^`]++`      # :func:`open`
                 | ``[^`\s] [^`]*+ (?<!\s)``      # ``None``
                 | `[^`\s] [^`]*+ `__? (?!\w) )   # `Python <https://python.org>`_
    """
)
_MARKDOWN = LazyPattern(
    r"""(?x)
    (?<![A-Za-z0-9_\]\\]) \[ [^\[\]]++ \]
      (?: \( (?!e?s\)) [^\s()]++ (?: [()] | \s++["'] )     # [the manual](doc.html "Manual")
        | (?<= \[ \p{L} [^\[\]]* \] )  \[ \w[\w ]*+ \] )   # [the manual][guide]
    | (?<![A-Za-z0-9_*/]) \*\* [\w`\[] [^*]*+ (?<![\s/]) \*\* (?!\*)  # **never**
    """
)
_HTML = LazyPattern(
    r"""(?x)
    </ (?: [A-Za-z][\w:.-]*+ | \d++ ) >                      # </b>, </0>
    | < (?: [A-Za-z][\w:.-]*+ | \d++ ) (?: \s[^<>]*? )? />   # <Icon />, <0/>
    | (?i: <br> | <[a-z]++ \s++ [\w-]++ = ["'] )             # <img src="
    | \{\{ / \w++ \}\}                                       # {{/b}}
    """
)
_CODE = LazyPattern(r"`[^`]++`")
_LIKE_A_TAG = LazyPattern(r"%\d*+<PRI|%<\w++>[\d.]*+[sdf]\b")  # %<PRIu64>, %<name>s
# Signs that a string's reader resolves no entities, or that its writer did not escape.
_LOOSE_HTML = LazyPattern(r"&(?!#?\w+;)|<[\s\d=]|\{\{/")
_ICU_CHOICE = LazyPattern(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_ICU_TYPE = LazyPattern(
    r"\{\s*+\w++\s*+,\s*+(?:number|date|time|duration|ordinal|spellout)\s*+[,}]"
)


@dataclass(frozen=True)
class Backslashes(Syntax):
    """The syntax of strings cut from source code, whose `quotes` are escaped, as in `Can\\'t`."""

    quotes: str

    def parse(self, text: str) -> Segment:
        return build_segment([re.sub(rf"\\([{self.quotes}])", r"\1", text)])

    def write(self, segment: Segment) -> str:
        return re.sub(f"[{self.quotes}]", r"\\\g<0>", super().write(segment))


def _find_escaped_quotes(text: str) -> str:
    """Return the kinds of quote that occur in the text, and always with a backslash."""
    return "".join(quote for quote in "'\"" if 0 < text.count("\\" + quote) == text.count(quote))


def detect_syntax(text: str, markup: str = "auto", first: Syntax = PLAIN) -> Syntax:
    """Return the syntax that `markup` names or, for `auto`, that the text unmistakably has.

    `first` is a syntax of placeholders that a program reads before the markup. ICU replaces it,
    unless it is a dialect of ICU itself.
    """
    if markup == "icu" or (markup == "auto" and "{" in text and _is_icu(text, first)):
        from nmtkit.markup.icu import ICU, Icu

        return stack_syntaxes(
            first if isinstance(first, Icu) else ICU, _detect_markup(text, loose=True)
        )
    if markup != "auto":
        return stack_syntaxes(first, _load_syntax(markup, text))
    if "<" in text and first == PLAIN and _LIKE_A_TAG.search(text):
        return PLAIN
    if "\\" in text and (quotes := _find_escaped_quotes(text)):
        first = stack_syntaxes(first, Backslashes(quotes))
    return stack_syntaxes(first, _detect_markup(text))


def detect_file_markup(texts: Iterable[str], markup: str = "auto") -> str:
    """Resolve `auto` to `icu` or `rst` if a file's strings, taken together, show that markup.

    Many strings of such a file have no markup that would show it by themselves.
    """
    if markup != "auto":
        return markup
    strings = rst_strings = 0
    for text in texts:
        strings += 1
        if "`" in text and _RST.search(text):
            rst_strings += 1
        elif "{" in text and _ICU_CHOICE.search(text):
            return "icu"
    return "rst" if rst_strings > _RST_SHARE * strings else markup


def _is_icu(text: str, first: Syntax) -> bool:
    """Return whether a string is an ICU message.

    Java's format strings have `{0, date}` too, and code in backticks may only quote a message.
    """
    found = _ICU_CHOICE.search(text) or (_ICU_TYPE.search(text) if first == PLAIN else None)
    return found is not None and "`" not in text[: found.start()]


def _detect_markup(text: str, loose: bool = False) -> Syntax:
    """Return reStructuredText, Markdown or HTML if the text clearly has it, or else `PLAIN`."""
    if "`" in text and _RST.search(text):
        return _load_syntax("rst", text)
    prose = _CODE.sub("x", text) if "`" in text else text
    has_tags = ("<" in prose or "{{/" in prose) and _HTML.search(prose)
    has_links = ("]" in prose or "**" in prose) and _MARKDOWN.search(prose)
    if has_links or (has_tags and prose != text):
        from nmtkit.markup.markdown import Markdown

        return Markdown(inline=True, wraps=False)  # its lines and its indentation may matter
    return _load_syntax("html", text, loose) if has_tags else PLAIN


def _load_syntax(markup: str, text: str, loose: bool = False) -> Syntax:
    """Import and return the syntax called `markup`. For HTML, `text` decides how it is escaped."""
    if markup == "rst":
        from nmtkit.markup.rst import RST

        return RST
    if markup == "markdown":
        from nmtkit.markup.markdown import MARKDOWN

        return MARKDOWN
    if markup == "html":
        from nmtkit.markup.html import Html

        return Html(loose or bool(_LOOSE_HTML.search(text)))
    return PLAIN
