"""Pairing the units of a page with those of its translation, where the structure makes it certain.

A unit's *literals* are its code and its link targets, which a translation repeats. A *landmark*
is a pair of units with the same literals, which no other unit of either page has.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from nmtkit.formats.document import Unit
from nmtkit.markup.segment import list_spans

_LENGTH_RATIO = 1.6  # how far a pair's lengths may be from the page's ratio
_LENGTH_SLACK = 25  # characters, since short texts vary more

_Pair = tuple[Unit, Unit]


def pair_page_units(source_units: Iterable[Unit], target_units: Iterable[Unit]) -> list[_Pair]:
    """Pair two pages' units: the landmarks, and all units of sections with the same structure."""
    sources, targets = list(source_units), list(target_units)
    literals = {unit: _find_literals(unit) for unit in [*sources, *targets]}
    landmarks = _find_landmarks(sources, targets, literals)
    partners = dict(landmarks)
    taken = set(landmarks.values())
    for section, translation in _pair_sections(sources, targets, landmarks):
        pairs = list(zip(section, translation, strict=False))
        same_blocks = list(map(_get_place, section)) == list(map(_get_place, translation))
        moved = any(landmarks.get(a) != b for a, b in pairs if a in landmarks or b in taken)
        if same_blocks and not moved:
            for a, b in pairs:
                if 2 * len(literals[a] & literals[b]) >= len(literals[a] | literals[b]):
                    partners[a] = b
    pairs = [(a, partners[a]) for a in sources if a in partners and a.source != partners[a].source]
    return _drop_length_outliers(pairs)


def _get_section(unit: Unit) -> str:
    """Return the name of the section that holds a page's unit, such as `#usage` or `1.3`."""
    return unit.id.rpartition("/")[0]


def _get_place(unit: Unit) -> str:
    """Return a unit's kind and number within its section, such as `p 2`."""
    return unit.id.rpartition("/")[2]


def _get_kind(unit: Unit) -> str:
    """Return the kind of element that a page's unit is, such as `p` or `h2`."""
    return _get_place(unit).partition(" ")[0]


def _find_literals(unit: Unit) -> frozenset[str]:
    """Return a unit's inline code and link targets, which its translation repeats."""
    spans = list_spans(unit.syntax.parse(unit.source))
    texts = (span.text[: span.flows[0].start] if span.flows else span.text for span in spans)
    return frozenset(text for text in texts if len(text.strip("</>")) > 2 and text.strip("*_~"))


def _find_landmarks(
    sources: list[Unit], targets: list[Unit], literals: dict[Unit, frozenset[str]]
) -> dict[Unit, Unit]:
    """Map sources to the targets that have the same code and links, where no other unit does."""

    def index_by_unique_literals(units: list[Unit]) -> dict[frozenset[str], Unit]:
        counts = Counter(literals[unit] for unit in units)
        return {literals[u]: u for u in units if literals[u] and counts[literals[u]] == 1}

    left, right = index_by_unique_literals(sources), index_by_unique_literals(targets)
    pairs = [(left[key], right[key]) for key in left if key in right]
    return {a: b for a, b in pairs if _get_kind(a) == _get_kind(b)}


def _pair_sections(
    sources: list[Unit], targets: list[Unit], landmarks: dict[Unit, Unit]
) -> Iterator[tuple[list[Unit], list[Unit]]]:
    """Pair sections in order if both pages have the same outline, and else by their anchors."""
    left, right = _group_by_section(sources), _group_by_section(targets)
    in_order = dict(zip(left, right, strict=False))
    same_outline = (
        [_get_kind(units[0]) for units in left.values()]
        == [_get_kind(units[0]) for units in right.values()]
        and all(a == b or (a not in right and b not in left) for a, b in in_order.items())
        and all(in_order[_get_section(a)] == _get_section(b) for a, b in landmarks.items())
    )
    for name, units in left.items():
        if same_outline:
            yield units, right[in_order[name]]
        elif name in right and not name.rpartition(".")[2].isdigit():
            yield units, right[name]


def _group_by_section(units: list[Unit]) -> dict[str, list[Unit]]:
    sections = defaultdict(list)
    for unit in units:
        sections[_get_section(unit)].append(unit)
    return dict(sections)


def _drop_length_outliers(pairs: list[_Pair]) -> list[_Pair]:
    """Drop the pairs whose ratio of lengths is far from the page's, since a side has lost text."""
    ratio = sum(len(b.source) for _, b in pairs) / max(sum(len(a.source) for a, _ in pairs), 1)

    def has_usual_ratio(source: Unit, target: Unit) -> bool:
        shorter, longer = sorted([len(source.source), len(target.source) / ratio])
        return longer <= _LENGTH_RATIO * shorter + _LENGTH_SLACK

    return [pair for pair in pairs if has_usual_ratio(*pair)]
