"""Takes the tags out of a sentence for a translator that cannot keep them, and puts them back."""

from collections.abc import Iterable, Mapping

from nmtkit.align.lexical import LexicalTable, locate_phrase
from nmtkit.markup.segment import PROTECTED_KINDS, Segment, Span, build_segment
from nmtkit.segment.tags import place_tags

_LONGEST_PHRASE = 200  # characters


def strip_tags(segment: Segment) -> Segment:
    """Return a segment without its tags. A lone tag, such as a line break, leaves a space."""
    kept: list[str | Span] = []
    for part in segment:
        if isinstance(part, str) or part.kind in PROTECTED_KINDS:
            kept.append(part)
        elif part.kind == "void":
            kept.append(" ")
    parts = list(build_segment(kept))
    if parts and isinstance(parts[0], str):
        parts[0] = parts[0].lstrip()
    if parts and isinstance(parts[-1], str):
        parts[-1] = parts[-1].rstrip()
    return build_segment(parts)


def list_tagged_phrases(sources: Iterable[Segment]) -> list[str]:
    """List the phrases that `restore_tags` needs translated by themselves."""
    return list(dict.fromkeys(t for one in sources for t in _find_tagged_phrases(one).values()))


def restore_tags(
    source: Segment, target: Segment, phrases: Mapping[str, str], table: LexicalTable
) -> Segment:
    """Put the source's tags into the target, around each tagged phrase's own translation.

    Some translators have no lexical table, and a phrase is surer in any case. A phrase that is
    found becomes one span on both sides, while the other tags are placed.
    """
    parts, elements = list(source), dict[str | Span, Segment]()
    for place, text in _find_tagged_phrases(source).items():
        forms = phrases[text], text, *table.get(text.lower(), ())[:2]
        if found := locate_phrase(target, forms, place / len(source)):
            number, start, end = found
            part, anchor = str(target[number]), Span("code", f"phrase {place}", "anchor")
            elements[anchor] = source[place - 1], part[start:end], source[place + 1]
            parts[place - 1 : place + 2] = "", anchor, ""
            cut = part[:start], anchor, part[end:]
            target = build_segment([*target[:number], *cut, *target[number + 1 :]])
    placed = place_tags(build_segment(parts), target, table)
    return build_segment(piece for part in placed for piece in elements.get(part, (part,)))


def _find_tagged_phrases(segment: Segment) -> dict[int, str]:
    """Find the texts that stand alone between two tags, unless that is all the text."""
    if sum(isinstance(part, str) and any(map(str.isalnum, part)) for part in segment) < 2:
        return {}
    phrases = {}
    triples = zip(segment, segment[1:], segment[2:], strict=False)
    for place, (before, text, after) in enumerate(triples, 1):
        if isinstance(before, Span) and isinstance(text, str) and isinstance(after, Span):
            is_pair = (before.kind, after.kind) == ("open", "close") and before.name == after.name
            if (
                is_pair
                and text[0].isalnum()
                and text[-1].isalnum()
                and len(text) <= _LONGEST_PHRASE
            ):
                phrases[place] = text
    return phrases
