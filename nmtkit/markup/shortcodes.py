"""Hugo's shortcodes and the tags of Liquid and Jinja, which are all *calls* here.

A site's own templates decide what a call does with the text between it and its closing call. So
the words of its name must tell whether that is prose or code. If they do not, the text is kept.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from nmtkit.markup.segment import (
    Flow,
    InvalidTranslation,
    Kind,
    Segment,
    Span,
    Syntax,
    build_segment,
    flatten_segment,
)
from nmtkit.text.patterns import split_names

# Verbose patterns. Neither runs past the start of another call, which keeps a search linear.
SHORTCODE = r"""
    \{\{ [<%] (?:
        /\* (?: (?! \*/[>%]\}\} | \{\{[<%]/\* ) (?s:.) )*+ \*/        # {{</* shown as it is */>}}
      | (?: "(?:[^"\\\n]|\\.)*+" | `[^`]*+` | [^"`{}>%\\]++ | [>%](?!\}\}) | \\(?!") )*+
    ) [>%] \}\}
"""
STATEMENT = r"\{% (?: [^%{] | %(?!\}) | \{(?!%) )*+ %\}"

_CALL = rf"(?P<call> {SHORTCODE} | {STATEMENT} )"
_IN_HTML = re.compile(_CALL, re.VERBOSE)
# Code is matched too, so that a call which it only quotes closes nothing.
_IN_MARKDOWN = re.compile(
    rf"""
    {_CALL}
    | ^ (?: [ \t>] | (?: [-*+:] | \d++[.)] ) [ ] )*+ (?P<fence> ```++ | ~~~++ ) [^`\n]*+ $
    | \\`
    | (?P<ticks> `++ ) (?: (?: [^`\n]++ | \n(?!\s*?\n) | (?!(?P=ticks)(?!`)) `++ ){{1,99}}+ `++ )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_NAME = re.compile(r"\{(?:\{[<%]\s*+(?P<slash>/)?|%[-+]?\s*+(?P<end>end_?)?)\s*+(?P<name>[\w./-]*)")
_ARGUMENT = re.compile(
    r"""
    (?: (?P<name> [\w-]++ ) \s*+ = \s*+ )?
    (?P<value> "(?:[^"\\\n]|\\.)*+" | `[^`]*+` | '[^'\n]*+' | [^\s"`=>%}]++ )
    """,
    re.VERBOSE,
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_PHRASE = re.compile(r"[^\W\d_a-z][^\W\d_]*+(?:[,:]? [^\W\d_]++)++[.!?]?(?: |\Z)")
_HAS_BLOCKS = re.compile(r"^[ \t]*+(?:```|~~~|#{2,6} )", re.MULTILINE)


# The arguments that readers see, and the words in a name that tell what a pair of calls holds.
_TEXT_ARGUMENTS = split_names("alt alt-text title subtitle caption summary")
_CODE_WORDS = split_names(
    "abc bash chart chartjs chem code codeblock codeblocks command comment console css csv diagram "
    "echarts equation gist goat graphviz highlight inline javascript js json katex kbd kroki latex "
    "markmap math mathjax mermaid plantuml plotly prism schema script shell sourcecode stylesheet "
    "terminal tex tikz toml vega wavedrom xml yaml"
)
_INLINE_WORDS = split_names("abbr badge btn button link mark ref relref span tooltip")
_PROSE_WORDS = _INLINE_WORDS | split_names(
    "accordion admonition alert aside attention banner blockquote blocks box callout caption card "
    "cards caution center collapse column columns danger details error expand faq figure headline "
    "hint important info lead markdown note notice pageinfo panel pullquote quote section sidenote "
    "spoiler step steps subtitle success summary tab tabs tip warn warning"
)
_CONTROL = split_names(  # the statements of Liquid and Jinja themselves
    "assign autoescape block blocktrans blocktranslate call case elif elsif filter for if macro "
    "set spaceless tablerow trans unless when with"
)
_CODE_ARGUMENTS = split_names("code codelang highlight lang language")

# `code` and `unknown` are a pair of calls with the text between them.
Role = Literal["word", "edge", "open", "close", "code", "unknown"]
_KINDS: dict[Role, Kind] = {"edge": "boundary", "open": "open", "close": "close"}


class Call(NamedTuple):
    """A call, or a pair of calls around text that is kept, with its range."""

    start: int
    end: int
    name: str
    role: Role
    body: tuple[int, int]  # the kept text, or else an empty range at the end


class CallArgument(NamedTuple):
    """An argument of a call, with the range of its value inside any quotes."""

    name: str  # empty if it is positional
    start: int
    end: int
    quote: str


@dataclass(frozen=True)
class Verbatim(Syntax):
    """The syntax of text that is not understood. Only a person may change it."""

    def parse(self, text: str) -> Segment:
        return (Span("boundary", text),) if text else ()


@dataclass(frozen=True)
class ArgumentValue(Syntax):
    """The syntax of a call's argument, which stands between two of `quote`."""

    quote: str
    has_escapes: bool  # `\"` is a quote, as it is for Hugo but not for Liquid

    def parse(self, text: str) -> Segment:
        return build_segment([text.replace('\\"', '"') if self.has_escapes else text])

    def write(self, segment: Segment) -> str:
        text = flatten_segment(segment)
        text = text if self.quote == "`" else re.sub(r"[\r\n]\s*", " ", text)
        # Hugo drops every backslash from a value that has an escaped quote.
        if re.search(r"\\(?:`|\Z)|\{%|%\}", text) or ('"' in text and "\\" in text):
            raise InvalidTranslation("a shortcode's argument cannot hold its signs")
        if self.has_escapes:
            return text.replace('"', '\\"')
        if self.quote == '"':
            return re.sub(r'(?<![^\s(])"', "“", text).replace('"', "”")
        return text.replace(self.quote, "’")


def find_calls(text: str, start: int, end: int, in_markdown: bool) -> list[Call]:
    """Return the calls in a range of a text, in order. Those in kept text are left out."""
    if text.find("{", start, end) < 0:
        return []
    calls: list[Call] = []
    opened: list[tuple[str, int, int]] = []  # a call's key, its index, and `texts` at that time
    counts: Counter[str] = Counter()
    texts, position = 0, start  # how many stretches have words that no inner pair has claimed
    for found in (
        _scan_markdown(text, start, end) if in_markdown else _IN_HTML.finditer(text, start, end)
    ):
        if not (head := _NAME.match(found[0])):
            continue
        texts += any(map(str.isalnum, text[position : found.start()]))
        position, name = found.end(), head["name"]
        key, is_closing = found[0][1] + name, bool(head["slash"] or head["end"])
        call = Call(*found.span(), name, "edge", (position, position))
        if is_closing and counts[key]:
            while (last := opened.pop())[0] != key:  # what it skips needs no closing
                counts[last[0]] -= 1
            counts[key] -= 1
            _, index, before = last
            opener, has_text, texts = calls[index], texts > before, before
            role = _classify_pair(text, opener, call.start, has_text, in_markdown)
            if role in ("code", "unknown"):
                calls[index:] = [Call(opener.start, call.end, name, role, (opener.end, call.start))]
                continue
            calls[index] = opener._replace(role=role)
            call = call._replace(role="close" if role == "open" else role)
        elif not is_closing:
            call = call._replace(role=_classify_single(found[0], name))
            if not found[0][:-3].rstrip().endswith("/"):
                opened.append((key, len(calls), texts))
                counts[key] += 1
        calls.append(call)
    return calls


def _scan_markdown(text: str, position: int, end: int) -> Iterator[re.Match[str]]:
    """Yield the calls that stand outside code. A fence that nothing closes begins no code."""
    unclosed: set[str] = set()
    while found := _IN_MARKDOWN.search(text, position, end):
        position, fence = found.end(), found["fence"]
        if found["call"]:
            yield found
        elif fence and fence not in unclosed:
            pattern = re.compile(rf"(?m)^[ \t>]*+{fence}++[ \t\r]*+$")
            if closing := pattern.search(text, position, end):
                position = closing.end()
            else:
                unclosed.add(fence)


def _split_name(name: str) -> set[str]:
    return set(map(str.lower, _NAME_WORD.findall(name)))


def _classify_single(written: str, name: str) -> Role:
    """Tell whether a call stands for a word, or may open prose that ends in a later block."""
    may_open = not written.startswith("{{<") or _split_name(name) & (_PROSE_WORDS - _INLINE_WORDS)
    is_value = name.lower() in ("", "ref", "relref", "param") and written.startswith("{{")
    return "edge" if may_open and not is_value else "word"


def _classify_pair(text: str, opener: Call, end: int, has_text: bool, in_markdown: bool) -> Role:
    """Decide about the text from an opening call up to `end`, where its closing call begins."""
    name, words, form = opener.name, _split_name(opener.name), text[opener.start : opener.start + 3]
    if name in ("raw", "verbatim"):  # with blocks of its own, it only shields their braces
        is_prose = not in_markdown or _HAS_BLOCKS.search(text, opener.end, end)
        return "edge" if is_prose else "unknown"
    if form[1] == "%" and name in _CONTROL:
        return "edge"
    values = {a.name: text[a.start : a.end] for a in find_arguments(text, opener.start, opener.end)}
    says_code = any(values.get(key, "false") != "false" for key in _CODE_ARGUMENTS)
    if name == "tabpane":  # Docsy's tabs hold code, unless they say otherwise
        says_code = "text" not in values and text.find("{{%", opener.start, end) < 0
    if words & _CODE_WORDS or (says_code and form != "{{%" and values.get("text") != "true"):
        return "code"
    if words & _INLINE_WORDS:
        return "open"
    # Hugo reads what `{{% %}}` holds as Markdown, and the tags of an HTML template hold HTML.
    is_page_text = form == "{{%" or (form[1] == "%" and not in_markdown)
    return "edge" if words & _PROSE_WORDS or is_page_text or not has_text else "unknown"


def find_arguments(text: str, start: int, end: int) -> Iterator[CallArgument]:
    """Yield the arguments of the call in a range. Its name comes first, as a positional one."""
    for found in _ARGUMENT.finditer(text, start + len("{{"), end):
        quote = found["value"][0] if re.fullmatch(r"""(?s)(["'`]).*\1""", found["value"]) else ""
        first, last = found.start("value") + len(quote), found.end() - len(quote)
        yield CallArgument(found["name"] or "", first, last, quote)


def find_text_arguments(text: str, call: Call) -> Iterator[tuple[CallArgument, Syntax]]:
    """Yield the arguments that readers see, such as `alt`, each with its syntax."""
    if call.name in _CONTROL or not call.name:
        return
    is_hugo = text.startswith("{{", call.start)
    for argument in find_arguments(text, call.start, call.body[0]):
        # Without quotes, a value of Liquid's is a variable.
        is_string = argument.quote or (is_hugo and text[argument.start : argument.end].isalpha())
        if argument.name.lower() in _TEXT_ARGUMENTS and is_string:
            quote = argument.quote or '"'
            yield argument, ArgumentValue(quote, is_hugo and quote == '"')


def find_doubtful_arguments(text: str, call: Call) -> Iterator[CallArgument]:
    """Yield the other arguments that read like text. A template may well compare or look one up."""
    if call.name and call.name not in _CONTROL:
        for argument in find_arguments(text, call.start, call.body[0]):
            is_phrase = _PHRASE.match(text, argument.start, argument.end)
            if is_phrase and argument.name.lower() not in _TEXT_ARGUMENTS:
                yield argument


def build_call_span(text: str, call: Call) -> Span:
    """Build a call's span, with a flow for each argument that is translated."""
    written, flows, position = "", [], call.start
    for argument, syntax in find_text_arguments(text, call):
        added_quote = "" if argument.quote else '"'
        written += text[position : argument.start] + added_quote
        flows.append(Flow(len(written), len(written) + argument.end - argument.start, syntax))
        written += text[argument.start : argument.end] + added_quote
        position = argument.end
    if call.role == "unknown":
        first, last = (len(written) + edge - position for edge in call.body)
        flows.append(Flow(first, last, Verbatim()))
    written += text[position : call.end]
    return Span(_KINDS.get(call.role, "code"), written, call.name, flows=tuple(flows))
