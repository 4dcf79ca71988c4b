"""The one check of a translation against its source, before anything is written."""

from collections import Counter

from nmtkit.errors import quote
from nmtkit.markup.segment import Invalid, Segment, Span, Syntax, spans_of


def check(source: str, translation: str, syntax: Syntax) -> None:
    """Raise `Invalid` unless it has words, and parses into its source's spans, well nested."""
    ours, theirs = syntax.grammar.parse(source), syntax.grammar.parse(translation)
    if _has_words(ours) and not _has_words(theirs):
        raise Invalid("the translation has no words")
    wanted, found = _parsed(ours), _parsed(theirs)
    missing = Counter(map(_skeleton, wanted))
    missing.subtract(map(_skeleton, found))
    for (_, text), count in missing.most_common():
        if count:
            raise Invalid(f"it {'lacks' if count > 0 else 'adds'} {quote(text)}")
    if _ordered(wanted) != _ordered(found):
        raise Invalid("its placeholders have changed places")
    if unpaired(wanted) != unpaired(found):
        raise Invalid("its tags are not nested as the source's are")


def _parsed(segment: Segment) -> list[Span]:
    return [span for span in spans_of(segment) if not span.guessed]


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
