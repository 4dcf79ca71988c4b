"""The one definition of a sound translation, for drafts, for the memory and for `check`.

Every translation must work in the program that reads it. A model must also keep each of its
source's spans exactly, where people may add, drop or alter emphasis and quoted code.
"""

import re
from collections import Counter
from functools import partial
from typing import Literal

from nmtkit.errors import quote
from nmtkit.markup.patterns import FORMAT_STRING
from nmtkit.markup.plurals import Counted
from nmtkit.markup.segment import InvalidTranslation, Segment, Span, Syntax, list_spans
from nmtkit.quality.issues import Issue

# Who wrote a translation. `repaired` text is put together from people's older sentences.
Author = Literal["model", "person", "repaired"]

_SIGN = re.compile(r"[%{}<$@*`|~\[]|&\s*\w+\s*;|:[A-Za-z]|\b_\w.*_\b")  # any span has one of these
_POSITION = re.compile(r"(?<=^%)\d+\$")  # %2$s may stand for %s
_FOOTNOTE = re.compile(r"\[[^]]+\]_|\[\^[^]]+\]")  # [1]_, [^note]


def find_faults(source: str, translation: str, syntax: Syntax, language: str = "") -> list[Issue]:
    """Report how a translation's placeholders and markup fail its source's.

    Only with the target `language` can it tell that a choice lacks a plural form.
    """
    if not (_SIGN.search(source) or _SIGN.search(translation)):
        return []
    # Plain text must start quickly, and these load every parser.
    from nmtkit.quality.markup import find_markup_faults
    from nmtkit.quality.placeholders import find_missing_count, find_placeholder_faults

    grammar = syntax.grammar
    issues = find_placeholder_faults(source, translation, grammar, language)
    markup = find_markup_faults(source, translation, grammar)
    if not isinstance(syntax, Counted) or not (issues or markup):
        return issues + markup
    # A form may follow the source's singular or its plural, and one may do without its count.
    texts, count = dict.fromkeys((source, syntax.plural, syntax.own)), syntax.count
    compare = partial(
        find_placeholder_faults, translation=translation, syntax=grammar, language=language
    )
    if not (issues and compare(syntax.plural)):
        issues = []
    elif count and not all(compare(text, optional=count) for text in texts):
        issues = find_missing_count(count, syntax.form, count in syntax.own)
    elif count and syntax.form.is_for_one_number:
        issues = compare(source, optional=count)
    return issues + min((find_markup_faults(text, translation, grammar) for text in texts), key=len)


def check_translation(
    source: str,
    translation: str,
    syntax: Syntax,
    author: Author = "model",
    tags: bool = True,
    language: str = "",
) -> None:
    """Raise `InvalidTranslation` unless a string, once parsed, can stand for its source.

    With `tags`, a person's text must also have the HTML tags that only style it.
    """
    if author != "person":
        segments = [syntax.grammar.parse(text) for text in (source, translation)]
        wanted, found = ([span for span in list_spans(s) if not span.guessed] for s in segments)
    if author == "model":
        if _has_words(segments[0]) and not _has_words(segments[1]):
            raise InvalidTranslation("the translation has no words")
        check_spans(wanted, found)
    for issue in find_faults(source, translation, syntax, language):
        if issue.severity == "error" or (tags and author != "model" and "'<" in issue.detail):
            raise InvalidTranslation(issue.detail)
    if author == "repaired":  # an old sentence may bring a footnote that the source has lost
        for span in found:
            if _FOOTNOTE.fullmatch(span.text) and span.text not in source:
                raise InvalidTranslation(f"it adds {quote(span.text)}")


def check_spans(wanted: list[Span], found: list[Span]) -> None:
    """Raise `InvalidTranslation` if a model's spans are lost, added, out of order or badly nested.

    A span that was only guessed is written as text, so nothing but its loss counts.
    """
    if wanted == found:
        return
    for _, text in _count_spans(wanted) - _count_spans(found):
        raise InvalidTranslation(f"it lacks {quote(text)}")
    wanted, found = ([span for span in spans if not span.guessed] for spans in (wanted, found))
    for _, text in _count_spans(found) - _count_spans(wanted):
        raise InvalidTranslation(f"it adds {quote(text)}")
    if _list_positional(found) != _list_positional(wanted):
        raise InvalidTranslation("its placeholders have changed places")
    if _list_unpaired_tags(wanted) != _list_unpaired_tags(found):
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


def _count_spans(spans: list[Span]) -> Counter[tuple[str, str]]:
    return Counter(map(_identify_span, spans))


def _identify_span(span: Span) -> tuple[str, str]:
    """Return a span's kind and its text, without the parts inside it that are translated."""
    text = span.text
    if span.flows:
        from nmtkit.markup.choices import read_choice

        if (choice := read_choice(span)) and choice.kind in ("plural", "rule"):
            return span.kind, f"{{{choice.argument}, plural, …}}"  # its branches are the language's
    for flow in reversed(span.flows):
        text = f"{text[: flow.start]}…{text[flow.end :]}"
    if text.startswith("@"):
        text = re.sub("[{'}]", "", text)  # vue-i18n's @:key is @:{'key'} before a full stop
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
