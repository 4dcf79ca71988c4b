"""What Markdown and reStructuredText share: marks that count only when they touch their words."""

from collections.abc import Callable

from nmtkit.markup.segment import Segment, Span, segment_of


def tightened(segment: Segment, is_mark: Callable[[Span], bool]) -> Segment:
    """The segment with the spaces just inside each pair of marks moved outside it."""
    parts = list(segment)

    def is_edge(index: int, kind: str) -> bool:
        part = parts[index] if 0 <= index < len(parts) else ""
        return isinstance(part, Span) and part.kind == kind and is_mark(part)

    before, after = [""] * len(parts), [""] * len(parts)
    for index, text in enumerate(segment):
        if not isinstance(text, str):
            continue
        first = last = index
        while is_edge(first - 1, "open"):
            first -= 1
        while is_edge(last + 1, "close"):
            last += 1
        words = text.lstrip() if first < index else text
        before[first] += text[: len(text) - len(words)]
        parts[index] = core = words.rstrip() if last > index else words
        after[last] += words[len(core) :]
    return segment_of(part for three in zip(before, parts, after, strict=True) for part in three)


def reading_of(segment: Segment) -> Segment:
    """Its texts and its spans' texts, without white space, by which to compare two segments."""
    parts: list[str | Span] = []
    for part in segment:
        if isinstance(part, str):
            parts.append("".join(part.split()))
        elif part.text.strip():
            parts.append(Span("code", "".join(part.text.split())))
    return segment_of(parts)
