"""The one check of a translation against its source, before anything is written.

Whether people's translation can stand in a file. They have more freedom than a model.
"""

from collections import Counter

import regex
from rapidfuzz.fuzz import partial_ratio

from nmtkit.errors import quote
from nmtkit.markup.patterns import FORMAT_STRING
from nmtkit.markup.segment import InvalidTranslation, Segment, Span, Syntax, list_spans


def check_spans(source: str, translation: str, syntax: Syntax) -> None:
    """Raise `InvalidTranslation` unless it has words, and parses into its source's spans, well nested."""
    ours, theirs = syntax.grammar.parse(source), syntax.grammar.parse(translation)
    if _has_words(ours) and not _has_words(theirs):
        raise InvalidTranslation("the translation has no words")
    wanted, found = _parsed(ours), _parsed(theirs)
    missing = Counter(map(_skeleton, wanted))
    missing.subtract(map(_skeleton, found))
    for (_, text), count in missing.most_common():
        if count:
            raise InvalidTranslation(f"it {'lacks' if count > 0 else 'adds'} {quote(text)}")
    if _ordered(wanted) != _ordered(found):
        raise InvalidTranslation("its placeholders have changed places")
    if unpaired(wanted) != unpaired(found):
        raise InvalidTranslation("its tags are not nested as the source's are")


def _parsed(segment: Segment) -> list[Span]:
    return [span for span in list_spans(segment) if not span.guessed]


def _has_words(segment: Segment) -> bool:
    return any(isinstance(part, str) and any(map(str.isalnum, part)) for part in segment)


def _skeleton(span: Span) -> tuple[str, str]:
    """A span's kind and its text, less what is translated inside it."""
    text = span.text
    for flow in reversed(span.flows):
        text = f"{text[: flow.start]}…{text[flow.end :]}"
    return "void" if span.kind == "boundary" else span.kind, text  # `<br>` is either


def _ordered(spans: list[Span]) -> list[tuple[str, str]]:
    return [_skeleton(span) for span in spans if span.ordered]


def unpaired(spans: list[Span]) -> list[tuple[str, str]]:
    """The tags that are left when all that nest properly are taken out."""
    left: list[tuple[str, str]] = []
    for span in spans:
        if span.kind == "close" and left[-1:] == [("open", span.name)]:
            left.pop()
        elif span.kind in ("open", "close"):
            left.append((span.kind, span.name))
    return sorted(left)


_INFLECTED = 80  # the likeness, out of 100, of a term to another form of it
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


def check_fit(source: str, translation: str, syntax: Syntax, tags: bool = True) -> None:
    """Raise `InvalidTranslation` unless it has its source's placeholders and, with `tags`, its tags.

    People may add, drop or alter emphasis and quoted code, repeat a name, and number arguments.
    """
    ours, theirs = (list_spans(syntax.grammar.parse(text)) for text in (source, translation))
    wanted, found = _binding(ours, tags), _binding(theirs, tags)
    for text in wanted - found:
        raise InvalidTranslation(f"it lacks {quote(text)}")
    for text in found - wanted:
        raise InvalidTranslation(f"it adds {quote(text)}")
    if _in_order(theirs) not in ([], _in_order(ours)):
        raise InvalidTranslation("its placeholders have changed places")
    if tags and unpaired(ours) != unpaired(theirs):
        raise InvalidTranslation("its tags are not nested as the source's are")


def check_pieced(source: str, translation: str, syntax: Syntax) -> None:
    """The same for one that is made of people's sentences, whose old footnotes may be gone."""
    check_fit(source, translation, syntax)
    for span in list_spans(syntax.grammar.parse(translation)):
        if _FOOTNOTE.fullmatch(span.text) and span.text not in source:
            raise InvalidTranslation(f"it adds {quote(span.text)}")


def _binding(spans: list[Span], tags: bool) -> Counter[str]:
    """The spans that a program depends on."""
    found: Counter[str] = Counter()
    for span in spans:
        is_tag = span.text.startswith("<")
        decorates = _DECORATION.match(span.text) and not span.ordered
        if span.guessed or span.kind in ("close", "boundary") or decorates or (is_tag and not tags):
            continue
        if named := _NAMED.match(span.text):
            found[named[0] + "}" * named[0].count("{")] = 1
        else:
            found[span.name or span.text if span.flows else _POSITION.sub("", span.text)] += 1
    return found


def lacking_placeholders(source: str, translation: str) -> list[str]:
    """Where no syntax says that `%s` or `{name}` is one, people may have had their reasons."""
    ours, theirs = (
        {_POSITION.sub("", found[0]): found[0] for found in FORMAT_STRING.finditer(text)}
        for text in (source, translation)
    )
    return [text for key, text in ours.items() if key not in theirs and key[0] in "%{"]


def _in_order(spans: list[Span]) -> list[str]:
    return [span.text for span in spans if span.ordered]


def has_term(text: str, term: str) -> bool:
    """Whether a glossary's term is in a translation, in any form."""
    return len(text) >= len(term) and partial_ratio(term.casefold(), text.casefold()) >= _INFLECTED
