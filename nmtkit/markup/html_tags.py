"""A tokeniser for HTML, JSX and templates, and what each element means to a translator.

Tags are found as the HTML standard's tokeniser finds them. `html.parser` knows neither JSX nor
templates, and does not say where an attribute's value is.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from nmtkit.markup.segment import Kind
from nmtkit.markup.shortcodes import SHORTCODE, STATEMENT, Call, find_calls
from nmtkit.text.patterns import split_names


def build_braces_pattern(inside: str, depth: int = 4) -> str:
    """Build a pattern for balanced braces. The bound on their depth keeps a search linear."""
    nested = f"|{build_braces_pattern(inside, depth - 1)}" if depth > 1 else ""
    return rf"\{{(?:{inside}{nested})*+\}}"


SCRIPT_BRACES = build_braces_pattern("[^{}]++", depth=8)
_ATTRIBUTE_SYNTAX = rf"""
    {SCRIPT_BRACES}                        # {{...props}}
    | (?P<key> [^\s/>] [^\s/>=]*+ )
      (?: \s*+ = \s*+ (?P<value>
          " (?: {SHORTCODE} | [^"] )*+ "?  # alt="A dog", href="{{{{< ref "a.md" >}}}}"
          | '[^']*+'?
          | {SCRIPT_BRACES}                # style={{{{top: 0}}}}
          | [^\s>]*+                       # alt=Dog
      ))?
"""
_IN_ERB = r"(?: [^%<] | %(?!>) | <(?!%) )*+"
TEMPLATE = rf"""
    (?P<statement>
        {STATEMENT}                                       # {{% if user %}}
      | \{{\# [^{{}}]*+ (?<=\#) \}}                       # {{# a comment #}}
      | \{{ (?= \{{ (?: [\#/^] | else\b ) ) {SCRIPT_BRACES} \}}  # {{{{#if user}}}}
      | <% (?!=) {_IN_ERB} %> )                           # <% if user %>
    | (?P<value_of> {SHORTCODE}
      | \{{ {SCRIPT_BRACES} \}} | <%= {_IN_ERB} %> )      # {{{{ user.name }}}}, <%= name %>
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.ASCII | re.IGNORECASE
_ATTRIBUTE = re.compile(_ATTRIBUTE_SYNTAX, _FLAGS)
_MARKUP = re.compile(
    rf"""
    < (?P<slash> /? ) (?P<name> [a-z][^\s/>]*+ | \d++ (?= \s*+ /?> ) )  # <a href="x">, <0>
      (?: [\s/]++ | {_ATTRIBUTE_SYNTAX} )*+ (?P<closed> > )?
    | \{{\{{ (?P<end_of> /? ) (?!else) (?P<moustache> \w++ ) \}}\}}  # {{{{b}}}}, {{{{/b}}}}
    | {TEMPLATE}
    | <!-- (?: -?> | .*? (?: --!?> | \Z ) )                             # <!-- a comment -->
    | <!\[CDATA\[ .*? (?: \]\]> | \Z )
    | <\?php .*? (?: \?> | \Z )
    | < [!?/] [^>]*+ >?                                                 # <!DOCTYPE html>
    """,
    _FLAGS,
)
# The elements whose content is raw text, without tags.
_RAW = {"style", "textarea", "title", "xmp", "iframe", "noembed", "noframes", "plaintext"}
_SCRIPT = re.compile(
    r"""
    (?: [^<]++
      | <!(?=--)  # within a comment, a script may write out another one
        (?: <script[\s/>] .*? (?: </script[\s/>] | (?=-->) | \Z ) | (?! --> | </script[\s/>] ) . )*+
      | (?! </script[\s/>] ) <
    )*+
    """,
    _FLAGS,
)


class Attribute(NamedTuple):
    """An attribute's value as it is written, without its quotes, and its range in the source."""

    value: str
    start: int
    end: int
    quote: str


class HtmlToken(NamedTuple):
    """A tag, a comment, a template's expression or a stretch of text, and its range."""

    kind: Literal["text", "start", "end", "value", "statement", "comment"]
    start: int
    end: int
    name: str = ""
    attributes: dict[str, Attribute] | None = None
    call: Call | None = None  # if it is a shortcode or a template's tag

    def get_attribute(self, attribute: str) -> str | None:
        """Return the value of one of this tag's attributes in lower case, or None without it."""
        found = (self.attributes or {}).get(attribute)
        return found.value.lower() if found else None


def tokenize_html(text: str, start: int, end: int) -> Iterator[HtmlToken]:
    """Yield the tokens of `text[start:end]`. An unclosed tag is a `statement`: browsers drop it."""
    calls = {call.start: call for call in find_calls(text, start, end, in_markdown=False)}
    while found := _MARKUP.search(text, start, end):
        if start < found.start():
            yield HtmlToken("text", start, found.start())
        token = _build_token(found)
        if call := calls.get(token.start):
            token = token._replace(end=call.end, call=call)
        yield token
        start = _skip_raw_text(text, token, end)
        if token.end < start:
            yield HtmlToken("text", token.end, start)
    if start < end:
        yield HtmlToken("text", start, end)


def _build_token(found: re.Match[str]) -> HtmlToken:
    """Classify a matched piece of markup as a start or end tag, statement, value or comment."""
    start, end = found.span()
    if found["moustache"]:
        name = "{" + found["moustache"]
        return HtmlToken("end" if found["end_of"] else "start", start, end, name)
    if found["closed"] and found["slash"]:
        return HtmlToken("end", start, end, found["name"].lower())
    if found["closed"]:
        return HtmlToken("start", start, end, found["name"].lower(), _parse_attributes(found))
    if found["name"] or found["statement"]:
        return HtmlToken("statement", start, end)
    return HtmlToken("value" if found["value_of"] else "comment", start, end)


def _parse_attributes(tag: re.Match[str]) -> dict[str, Attribute]:
    """Return a start tag's attributes by name, except empty ones and JSX expressions."""
    attributes: dict[str, Attribute] = {}
    for found in _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end() - 1):
        if (value := found["value"]) and not value.startswith("{"):
            quote = value[0] if value[0] in "\"'" else ""
            start, end = found.start("value") + len(quote), found.end() - len(quote)
            attribute = Attribute(tag.string[start:end], start, end, quote)
            attributes.setdefault(found["key"].lower(), attribute)
    return attributes


def _skip_raw_text(text: str, token: HtmlToken, end: int) -> int:
    """Return where to look for the next tag: past the content of `<script>` and its like."""
    if token.kind != "start" or text.endswith("/>", 0, token.end):
        return token.end
    if token.name == "script" and (script := _SCRIPT.match(text, token.end, end)):
        return script.end()
    if token.name in _RAW:
        closing = re.compile(rf"</{token.name}[\s/>]", _FLAGS).search(text, token.end, end)
        return closing.start() if closing else end
    return token.end


_VOID = split_names("area base br col embed frame hr img input link meta param source track wbr")
_ENDS_PARAGRAPH = split_names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext "
    "pre search section summary table ul xmp"
)
BLOCKS = _ENDS_PARAGRAPH | split_names(
    "audio base body canvas caption col colgroup datalist frame frameset head html iframe legend "
    "meta noembed noframes noscript object optgroup option script select style tbody td "
    "template textarea tfoot th thead title tr video"
)
_PHRASES = split_names("a abbr b big cite em font i img q s small span strong sub sup u wbr")
_KEPT = split_names(
    "code iframe kbd listing math noembed noframes plaintext pre samp script style svg textarea tt "
    "var xmp codeblock consoleblock terminalblock"  # the last three are common MDX components
)
# The elements whose end tag may be left out, and the start tags that then end them.
ENDED_BY = {
    "p": _ENDS_PARAGRAPH | {"td", "th", "tr"},
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr", "tbody", "tfoot"},
    "th": {"td", "th", "tr", "tbody", "tfoot"},
    "tr": {"tr", "tbody", "tfoot"},
    "option": {"option", "optgroup"},
    "head": {"body"},
}
_TEXTS = split_names("alt title placeholder label caption aria-label aria-description")
_META_TEXTS = split_names("description og:title og:description twitter:title twitter:description")


def is_void(tag: HtmlToken) -> bool:
    """Return whether an element takes no end tag. A bare `<link>` or `<source>` does take one."""
    return tag.name in _VOID and (bool(tag.attributes) or tag.name not in ("link", "source"))


def is_kept(tag: HtmlToken, inherited: bool, language: str) -> bool:
    """Return whether an element stays untranslated. `inherited` says whether its parent does."""
    if tag.get_attribute("translate") in ("yes", "no"):
        return tag.get_attribute("translate") == "no"
    if (
        inherited
        or tag.name in _KEPT
        or "notranslate" in (tag.get_attribute("class") or "").split()
    ):
        return True
    return bool(language) and get_tag_language(tag) not in ("", language)


def get_tag_language(tag: HtmlToken) -> str:
    """Return the language in a tag's `lang` attribute, without its region, or ""."""
    language = (tag.get_attribute("lang") or "").replace("_", "-").split("-")[0]
    return language if language.isalpha() else ""


def classify_unpaired_tag(tag: HtmlToken) -> Kind:
    """Return the span kind of a tag without a partner. `<file>` or `<0/>` stands for a word."""
    if tag.name in BLOCKS or tag.name == "br":
        return "boundary"
    if tag.kind == "end" and tag.name.startswith("{"):  # {{/if}}
        return "boundary"
    return "void" if tag.kind == "end" or tag.name in _PHRASES else "code"


def find_translatable_attributes(tag: HtmlToken) -> dict[str, Attribute]:
    """Return a tag's attributes that hold text for people, such as `alt` and `title`."""
    names = _TEXTS
    if (
        tag.name == "meta"
        and (tag.get_attribute("name") or tag.get_attribute("property")) in _META_TEXTS
    ):
        names |= {"content"}
    if tag.name == "input" and tag.get_attribute("type") in ("button", "reset", "submit"):
        names |= {"value"}
    attributes = (tag.attributes or {}).items()
    return {name: attribute for name, attribute in attributes if name in names and attribute.value}
