"""Finds the tags of HTML as its standard's tokeniser does, and those of JSX and of templates.

`html.parser` knows only the first kind, and does not say where an attribute's value is.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple


def braces(inside: str, depth: int = 4) -> str:
    """A pattern for balanced braces. The bound on their depth keeps a search linear."""
    nested = f"|{braces(inside, depth - 1)}" if depth > 1 else ""
    return rf"\{{(?:{inside}{nested})*+\}}"


SCRIPT_BRACES = braces("[^{}]++", depth=8)
ATTRIBUTE = rf"""
    {SCRIPT_BRACES}                        # {{...props}}
    | (?P<key> [^\s/>] [^\s/>=]*+ )
      (?: \s*+ = \s*+ (?P<value>
          "[^"]*+"? | '[^']*+'?            # alt="A dog"
          | {SCRIPT_BRACES}                # style={{{{top: 0}}}}
          | [^\s>]*+                       # alt=Dog
      ))?
"""
_IN_ERB = r"(?: [^%<] | %(?!>) | <(?!%) )*+"
TEMPLATE = rf"""
    (?P<statement>
        \{{% (?: [^%{{] | %(?!\}}) | \{{(?!%) )*+ %\}}    # {{% if user %}}
      | \{{\# [^{{}}]*+ (?<=\#) \}}                       # {{# a comment #}}
      | \{{ (?= \{{ (?: [\#/^] | else\b ) ) {SCRIPT_BRACES} \}}  # {{{{#if user}}}}
      | <% (?!=) {_IN_ERB} %> )                           # <% if user %>
    | (?P<value_of> \{{ {SCRIPT_BRACES} \}} | <%= {_IN_ERB} %> )  # {{{{ user.name }}}}, <%= name %>
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.ASCII | re.IGNORECASE
_ATTRIBUTE = re.compile(ATTRIBUTE, _FLAGS)
_MARKUP = re.compile(
    rf"""
    < (?P<slash> /? ) (?P<name> [a-z][^\s/>]*+ | \d++ (?= \s*+ /?> ) )  # <a href="x">, <0>
      (?: [\s/]++ | {ATTRIBUTE} )*+ (?P<closed> > )?
    | \{{\{{ (?P<end_of> /? ) (?!else) (?P<moustache> \w++ ) \}}\}}  # {{{{b}}}}, {{{{/b}}}}
    | {TEMPLATE}
    | <!-- (?: -?> | .*? (?: --!?> | \Z ) )                             # <!-- a comment -->
    | <!\[CDATA\[ .*? (?: \]\]> | \Z )
    | <\?php .*? (?: \?> | \Z )
    | < [!?/] [^>]*+ >?                                                 # <!DOCTYPE html>
    """,
    _FLAGS,
)
# What these elements hold has no tags.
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
    """An attribute's value as it is written, without its quotes."""

    value: str
    start: int
    end: int
    quote: str


class Token(NamedTuple):
    kind: Literal["text", "start", "end", "value", "statement", "comment"]
    start: int
    end: int
    name: str = ""
    attributes: dict[str, Attribute] | None = None

    def value(self, attribute: str) -> str | None:
        found = (self.attributes or {}).get(attribute)
        return found.value.lower() if found else None


def tokens(text: str, start: int, end: int) -> Iterator[Token]:
    """All of that stretch. A tag that never ends is a `statement`, since browsers drop it."""
    while found := _MARKUP.search(text, start, end):
        if start < found.start():
            yield Token("text", start, found.start())
        token = _token(found)
        yield token
        start = _raw_end(text, token, end)
        if token.end < start:
            yield Token("text", token.end, start)
    if start < end:
        yield Token("text", start, end)


def _token(found: re.Match[str]) -> Token:
    start, end = found.span()
    if found["moustache"]:
        return Token("end" if found["end_of"] else "start", start, end, "{" + found["moustache"])
    if found["closed"] and found["slash"]:
        return Token("end", start, end, found["name"].lower())
    if found["closed"]:
        return Token("start", start, end, found["name"].lower(), _attributes(found))
    if found["name"] or found["statement"]:
        return Token("statement", start, end)
    return Token("value" if found["value_of"] else "comment", start, end)


def _attributes(tag: re.Match[str]) -> dict[str, Attribute]:
    attributes: dict[str, Attribute] = {}
    for found in _ATTRIBUTE.finditer(tag.string, tag.end("name"), tag.end() - 1):
        if (value := found["value"]) and not value.startswith("{"):
            quote = value[0] if value[0] in "\"'" else ""
            start, end = found.start("value") + len(quote), found.end() - len(quote)
            attribute = Attribute(tag.string[start:end], start, end, quote)
            attributes.setdefault(found["key"].lower(), attribute)
    return attributes


def _raw_end(text: str, token: Token, end: int) -> int:
    """Where tags are looked for again after this token."""
    if token.kind != "start" or text.endswith("/>", 0, token.end):
        return token.end
    if token.name == "script" and (script := _SCRIPT.match(text, token.end, end)):
        return script.end()
    if token.name in _RAW:
        closing = re.compile(rf"</{token.name}[\s/>]", _FLAGS).search(text, token.end, end)
        return closing.start() if closing else end
    return token.end
