"""Pairs the units of a page with those of its translation, where the structure leaves no doubt."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from nmtkit.formats.document import Unit
from nmtkit.markup.segment import list_spans

_LENGTH_RATIO = 1.6  # how far a pair's lengths may be from the page's ratio
_LENGTH_SLACK = 25  # characters, since short texts vary more

Pair = tuple[Unit, Unit]


def pair_page_units(sources: Iterable[Unit], targets: Iterable[Unit]) -> list[Pair]:
    """The pairs of sections that have the same blocks, and those that code or links mark out."""
    ours, theirs = list(sources), list(targets)
    marks = {unit: _marks(unit) for unit in [*ours, *theirs]}
    landmarks = _landmarks(ours, theirs, marks)
    partners = dict(landmarks)
    taken = set(landmarks.values())
    for section, counterpart in _sections(ours, theirs, landmarks):
        pairs = list(zip(section, counterpart, strict=False))
        same_blocks = list(map(_place, section)) == list(map(_place, counterpart))
        moved = any(landmarks.get(a) != b for a, b in pairs if a in landmarks or b in taken)
        if same_blocks and not moved:
            partners.update((a, b) for a, b in pairs if _share_most(marks[a], marks[b]))
    pairs = [(a, partners[a]) for a in ours if a in partners and a.source != partners[a].source]
    return _of_like_length(pairs)


def _section(unit: Unit) -> str:
    return unit.id.rpartition("/")[0]


def _place(unit: Unit) -> str:
    return unit.id.rpartition("/")[2]


def _kind(unit: Unit) -> str:
    return _place(unit).partition(" ")[0]


def _marks(unit: Unit) -> frozenset[str]:
    """Its code and the targets of its links, which a translation repeats."""
    spans = list_spans(unit.syntax.parse(unit.source))
    texts = (span.text[: span.flows[0].start] if span.flows else span.text for span in spans)
    return frozenset(text for text in texts if len(text.strip("</>")) > 2 and text.strip("*_~"))


def _landmarks(
    ours: list[Unit], theirs: list[Unit], marks: dict[Unit, frozenset[str]]
) -> dict[Unit, Unit]:
    """The units whose marks no other unit has, on either page."""

    def unique(units: list[Unit]) -> dict[frozenset[str], Unit]:
        counts = Counter(marks[unit] for unit in units)
        return {marks[unit]: unit for unit in units if marks[unit] and counts[marks[unit]] == 1}

    left, right = unique(ours), unique(theirs)
    pairs = [(left[key], right[key]) for key in left if key in right]
    return {a: b for a, b in pairs if _kind(a) == _kind(b)}


def _sections(
    ours: list[Unit], theirs: list[Unit], landmarks: dict[Unit, Unit]
) -> Iterator[tuple[list[Unit], list[Unit]]]:
    """All sections in order, if both pages have one outline. If not, those with one anchor."""
    left, right = _by_section(ours), _by_section(theirs)
    in_order = dict(zip(left, right, strict=False))
    same_outline = (
        [_kind(units[0]) for units in left.values()]
        == [_kind(units[0]) for units in right.values()]
        and all(a == b or (a not in right and b not in left) for a, b in in_order.items())
        and all(in_order[_section(a)] == _section(b) for a, b in landmarks.items())
    )
    for name, units in left.items():
        if same_outline:
            yield units, right[in_order[name]]
        elif name in right and not name.rpartition(".")[2].isdigit():
            yield units, right[name]


def _by_section(units: list[Unit]) -> dict[str, list[Unit]]:
    sections = defaultdict(list)
    for unit in units:
        sections[_section(unit)].append(unit)
    return dict(sections)


def _share_most(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    return 2 * len(ours & theirs) >= len(ours | theirs)


def _of_like_length(pairs: list[Pair]) -> list[Pair]:
    """Without the pairs in which one side has gained or lost a good part of its text."""
    ratio = sum(len(b.source) for _, b in pairs) / max(sum(len(a.source) for a, _ in pairs), 1)

    def alike(source: Unit, target: Unit) -> bool:
        shorter, longer = sorted([len(source.source), len(target.source) / ratio])
        return longer <= _LENGTH_RATIO * shorter + _LENGTH_SLACK

    return [pair for pair in pairs if alike(*pair)]
