"""The one check that a translation has its source's spans: its placeholders, code and tags.

A model must keep every span. People have more freedom: they may add, drop or alter emphasis and
quoted code, repeat a named placeholder, and number their arguments.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

import regex

from nmtkit.errors import quote
from nmtkit.markup.patterns import FORMAT_STRING
from nmtkit.markup.segment import InvalidTranslation, Segment, Span, Syntax, list_spans

# Who wrote a translation. `repaired` text is put together from people's older sentences.
Author = Literal["model", "person", "repaired"]

# How reStructuredText and Markdown begin a span: by a mark, an escape or a reference_.
_DECORATION = regex.compile(r"[`*:_|[!~\\]|\w[\w.-]*_$")
_POSITION = regex.compile(r"(?<=^%)\d+\$")  # %2$s may stand for %s
_FOOTNOTE = regex.compile(r"\[[^]]+\]_|\[\^[^]]+\]")  # [1]_, [^note]
_NAMED = regex.compile(
    r"""(?x)
    %\( [^()]* \) .*        # %(name)s
    | [%$]? \{+ \s* [\w.]+  # {name}, {{name}}, {count, plural, …}
    """
)


def check_translation(
    source: str, translation: str, syntax: Syntax, author: Author = "model", tags: bool = True
) -> None:
    """Raise `InvalidTranslation` unless a string, once parsed, can stand for its source.

    Without `tags`, a person's HTML tags are not compared.
    """
    segments = [syntax.grammar.parse(text) for text in (source, translation)]
    if author == "model" and _has_words(segments[0]) and not _has_words(segments[1]):
        raise InvalidTranslation("the translation has no words")
    wanted, found = ([span for span in list_spans(s) if not span.guessed] for s in segments)
    check_spans(wanted, found, author, tags)
    if author == "repaired":  # an old sentence may bring a footnote that the source has lost
        for span in found:
            if _FOOTNOTE.fullmatch(span.text) and span.text not in source:
                raise InvalidTranslation(f"it adds {quote(span.text)}")


def check_spans(
    wanted: list[Span], found: list[Span], author: Author = "model", tags: bool = True
) -> None:
    """Raise `InvalidTranslation` if spans are lost, added, out of order or badly nested.

    A span that was only guessed is written as text, so nothing but its loss counts.
    """
    if wanted == found:
        return
    for _, text in _count_spans(wanted, author, tags) - _count_spans(found, author, tags):
        raise InvalidTranslation(f"it lacks {quote(text)}")
    wanted, found = ([span for span in spans if not span.guessed] for spans in (wanted, found))
    for _, text in _count_spans(found, author, tags) - _count_spans(wanted, author, tags):
        raise InvalidTranslation(f"it adds {quote(text)}")
    order = _list_positional(found)
    has_numbered_them = author != "model" and not order
    if order != _list_positional(wanted) and not has_numbered_them:
        raise InvalidTranslation("its placeholders have changed places")
    if tags and _list_unpaired_tags(wanted) != _list_unpaired_tags(found):
        raise InvalidTranslation("its tags are not nested as the source's are")


def find_missing_format_strings(source: str, translation: str) -> list[str]:
    """List the likely placeholders, such as `%s` and `{name}`, that a plain translation lacks.

    No syntax says that they are placeholders, so people may have had reasons to drop them.
    """
    wanted, found = (
        {_POSITION.sub("", match[0]): match[0] for match in FORMAT_STRING.finditer(text)}
        for text in (source, translation)
    )
    return [text for key, text in wanted.items() if key not in found and key[0] in "%{"]


def _has_words(segment: Segment) -> bool:
    return any(isinstance(part, str) and any(map(str.isalnum, part)) for part in segment)


def _count_spans(spans: Iterable[Span], author: Author, tags: bool) -> Counter[tuple[str, str]]:
    """Count, by kind and text, the spans that this author must keep."""
    if author == "model":
        return Counter(map(_identify_span, spans))
    counts: Counter[tuple[str, str]] = Counter()
    for span in spans:
        decorates = _DECORATION.match(span.text) and not span.ordered
        is_ignored_tag = not tags and span.text.startswith("<")
        if span.kind in ("close", "boundary") or decorates or is_ignored_tag:
            continue
        if named := _NAMED.match(span.text):
            counts["", named[0] + "}" * named[0].count("{")] = 1
        else:
            counts["", span.name or span.text if span.flows else _POSITION.sub("", span.text)] += 1
    return counts


def _identify_span(span: Span) -> tuple[str, str]:
    """Return a span's kind and its text, without the parts inside it that are translated."""
    text = span.text
    for flow in reversed(span.flows):
        text = f"{text[: flow.start]}…{text[flow.end :]}"
    return "void" if span.kind == "boundary" else span.kind, text  # `<br>` is either


def _list_positional(spans: list[Span]) -> list[tuple[str, str]]:
    """List the placeholders that take their arguments by position, and so must keep their order."""
    return [_identify_span(span) for span in spans if span.ordered]


def _list_unpaired_tags(spans: list[Span]) -> list[tuple[str, str]]:
    """List the tags that are left when all pairs that nest properly are taken out."""
    left: list[tuple[str, str]] = []
    for span in spans:
        if span.kind == "close" and left[-1:] == [("open", span.name)]:
            left.pop()
        elif span.kind in ("open", "close"):
            left.append((span.kind, span.name))
    return sorted(left)
