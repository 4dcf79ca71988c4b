"""Whether people's translation can stand in a file. They have more freedom than a model."""

from collections import Counter

import regex
from rapidfuzz.fuzz import partial_ratio

from nmtkit.errors import quote
from nmtkit.markup.check import unpaired
from nmtkit.markup.patterns import FORMAT_STRING
from nmtkit.markup.segment import Invalid, Span, Syntax, spans_of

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
    """Raise `Invalid` unless it has its source's placeholders and, with `tags`, its tags.

    People may add, drop or alter emphasis and quoted code, repeat a name, and number arguments.
    """
    ours, theirs = (spans_of(syntax.grammar.parse(text)) for text in (source, translation))
    wanted, found = _binding(ours, tags), _binding(theirs, tags)
    for text in wanted - found:
        raise Invalid(f"it lacks {quote(text)}")
    for text in found - wanted:
        raise Invalid(f"it adds {quote(text)}")
    if _in_order(theirs) not in ([], _in_order(ours)):
        raise Invalid("its placeholders have changed places")
    if tags and unpaired(ours) != unpaired(theirs):
        raise Invalid("its tags are not nested as the source's are")


def check_pieced(source: str, translation: str, syntax: Syntax) -> None:
    """The same for one that is made of people's sentences, whose old footnotes may be gone."""
    check_fit(source, translation, syntax)
    for span in spans_of(syntax.grammar.parse(translation)):
        if _FOOTNOTE.fullmatch(span.text) and span.text not in source:
            raise Invalid(f"it adds {quote(span.text)}")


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
