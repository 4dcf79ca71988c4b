"""What has become of each row of a record: its part in today's target, and in today's source."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from nmtkit.formats.record import ANY_PLACE, Part, RecordRow, compute_fingerprint
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.matching import (
    Matching,
    Pair,
    get_sequence,
    pair_equal,
    pair_nearest,
    pair_unique,
)
from nmtkit.update.similarity import (
    HEADING,
    SOURCE,
    TARGET,
    PartComparer,
    compare_keys,
    find_minor_fields,
    get_family,
)

_LINK_LENGTH = 4  # of a row's `after`
_CELL, _FIRST_COLUMN = f"{ANY_PLACE}td", compute_fingerprint("|0")  # a key, and a frame
_LAST_WORD = re.compile(r"[^\W_]*\Z")


def make_link(row: RecordRow) -> str:
    """Return what the next row of a page has as its `after`."""
    return (row.source or row.target)[:_LINK_LENGTH]


class FileHistory:
    """A record's rows, matched first with the target's parts and then with the source's.

    `rows` also has those that a bilingual file implies, or that a person has deleted.
    """

    def __init__(
        self, sources: Sequence[Part], targets: Sequence[Part], rows: Sequence[RecordRow]
    ) -> None:
        self.sources, self.targets = sources, targets
        self.source_hashes = [part.fingerprint for part in sources]
        self.target_hashes = [part.fingerprint for part in targets]
        self.minor_targets, self.comparer = find_minor_fields(targets), PartComparer()
        self._source_keys = {part.key: n for n, part in enumerate(sources)}
        self._target_keys = {part.key: n for n, part in enumerate(targets)}
        rows = self.rows = self._drop_repeated_keys(rows)
        self.is_page = any(row.after for row in rows)
        # A line is deleted to accept its unit. These are the rows that follow such a line.
        chain = [number for number, row in enumerate(rows) if row.after]
        neighbours = pairwise([*chain[-1:], *chain])
        self.breaks = [b for a, b in neighbours if rows[b].after != make_link(rows[a])]
        self.to_target = self._match_targets()
        if self.breaks:
            self.rows = list(self._restore_deleted_rows())
            self.to_target = self._match_targets()
        self.to_source = self._match_sources()

    def is_untouched(self, row: int) -> bool:
        """Tell whether the target still has a row's text."""
        target = self.to_target.forward.get(row)
        return target is not None and self.rows[row].target == self.target_hashes[target]

    def _drop_repeated_keys(self, rows: Sequence[RecordRow]) -> list[RecordRow]:
        """Keep for each key the row that fits best, since a merge in git may leave two."""

        def rank(row: RecordRow) -> tuple[bool, bool]:
            source, target = self._source_keys.get(row.key), self._target_keys.get(row.key)
            has_source = source is not None and row.source == self.source_hashes[source]
            return target is not None and row.target == self.target_hashes[target], has_source

        best: dict[str, RecordRow] = {}
        for row in rows:
            if ANY_PLACE not in row.key and not row.text:
                best[row.key] = max(best[row.key], row, key=rank) if row.key in best else row
        return [row for row in rows if row.text or best.get(row.key, row) is row]

    def _match_targets(self) -> Matching:
        """Find each row's part in the target, which people and tools may have changed."""
        rows, targets, comparer = self.rows, self.targets, self.comparer
        # A rival comes last, so that it can take the place of a draft that was deleted for it.
        counts = Counter(self.target_hashes)
        rivals = {n: row.target for n, row in enumerate(rows) if row.doubt == "rival"}
        rivals = {n: target for n, target in rivals.items() if counts[target] < 2}
        matching = Matching(
            {n: row.key for n, row in enumerate(rows) if row.target and n not in rivals},
            {n: part.key for n, part in enumerate(targets)},
            self.minor_targets,
        )
        for olds, news in matching.sequences.values():
            if self._is_ordered_by_hand(olds, news):
                matching.add(zip(olds, news, strict=True))
        self._pair_unchanged(matching, [row.target for row in rows], targets, self.target_hashes)
        self._pair_moved_targets(matching)
        by_hash = dict(zip(self.source_hashes, self.sources, strict=True))

        def score(row: int, target: int) -> float:
            fit = comparer.score_change(rows[row], TARGET, targets[target])
            source = by_hash.get(rows[row].source) if fit else None
            return fit + (comparer.score_translation(source, targets[target]) / 10 if source else 0)

        matching.pair_changed(
            score, lambda row, target: comparer.compute_likeness(rows[row], TARGET, targets[target])
        )
        matching.add(
            pair_equal(rivals, {n: self.target_hashes[n] for n in matching.list_free()[1]})
        )
        drafts = {row.target: row for row in rows if row.is_by_nmtkit}
        self._add_bilingual_rows(matching, drafts)
        self._add_expanded_drafts(matching, drafts)
        return matching

    def _is_ordered_by_hand(self, olds: Sequence[int], news: Sequence[int]) -> bool:
        """Tell whether a text's place in a sequence counts for more than its row does.

        That is so where a person corrects a guessed alignment, or orders settings, such as the
        parts of a date.
        """
        rows, parts = [self.rows[n] for n in olds], [self.targets[n] for n in news]
        if [row.key for row in rows] != [part.key for part in parts]:
            return False
        is_setting = all(part.key.endswith(ANY_PLACE) and not part.units for part in parts)
        return is_setting or any(row.doubt == "guessed" for row in rows)

    def _pair_unchanged(
        self, matching: Matching, old: list[str], parts: Sequence[Part], new: list[str]
    ) -> None:
        """Pair rows and parts with equal texts. A page's frames and labels tell repeats apart."""
        if self.is_page:
            repeated = {h for side in (old, new) for h, count in Counter(side).items() if count > 1}
            olds = _find_places({n: self.rows[n] for n in matching.old}, old, repeated)
            news = _find_places({n: parts[n] for n in matching.new}, new, repeated)
            for fields in ("frame", "label"), ("label",), ("frame",):
                describe = attrgetter("key", "text", *fields)
                left, right = ({n: describe(p) for n, p in side.items()} for side in (olds, news))
                matching.add(pair_unique(left, right))
        matching.pair_unchanged(old, new)

    def _pair_moved_targets(self, matching: Matching) -> None:
        """Pair the rows with texts that now stand elsewhere, and the other keyed ones by key."""
        rows, targets, hashes = self.rows, self.targets, self.target_hashes
        # A key may have been renamed in both files, even to one that another entry had.
        olds, news = matching.list_free()
        sources = {n: self._source_keys.get(targets[n].key) for n in news if self._is_keyed(n)}
        both = {n: (self.source_hashes[s], hashes[n]) for n, s in sources.items() if s is not None}
        matching.add(pair_equal({n: (rows[n].source, rows[n].target) for n in olds}, both))
        matching.pair_same_keys()
        olds, news = matching.list_free()
        moved = pair_equal(
            {n: (get_sequence(rows[n].key), rows[n].target) for n in olds},
            {n: (get_sequence(targets[n].key), hashes[n]) for n in news if targets[n].text},
        )
        for row, target in moved:  # between two keys of the source, it is only an equal wording
            keys = {rows[row].key, targets[target].key}
            if not (self._is_keyed(target) and keys <= self._source_keys.keys()):
                matching.add([(row, target)])
        # A whole list may have been renamed too.
        olds, news = matching.list_free()
        gone = {name for name, (_, parts) in matching.sequences.items() if not parts}
        left = {n: rows[n].target for n in olds if get_sequence(rows[n].key) in gone}
        matching.add(pair_equal(left, {n: hashes[n] for n in news if not self._is_keyed(n)}))
        matching.pair_fields()

    def _is_keyed(self, target: int) -> bool:
        return ANY_PLACE not in self.targets[target].key and bool(self.targets[target].text)

    def _add_bilingual_rows(self, matching: Matching, drafts: Mapping[str, RecordRow]) -> None:
        """Make rows for the translations in a bilingual file, which itself gives their sources."""
        for target in matching.list_free()[1]:
            part, fingerprint = self.targets[target], self.target_hashes[target]
            if part.original is not None and part.text:
                source = compute_fingerprint(part.original)
                row = RecordRow(part.key, "approved", source, fingerprint)
                if "draft" in part.states:  # `msgmerge` copies a draft to each similar message
                    row = drafts.get(fingerprint, row)
                matching.add([(len(self.rows), target)])
                self.rows.append(row)

    def _add_expanded_drafts(self, matching: Matching, drafts: Mapping[str, RecordRow]) -> None:
        """Make rows for the drafts that a tool has copied to where the source has a YAML alias."""
        aliases = {part.key.removesuffix("/<<") for part in self.sources if part.text[:1] == "*"}
        for target in matching.list_free()[1] if aliases else ():
            key, draft = self.targets[target].key, drafts.get(self.target_hashes[target])
            parents = accumulate(key.split("/"), "{}/{}".format)
            if draft and key not in self._source_keys and not aliases.isdisjoint(parents):
                matching.add([(len(self.rows), target)])
                self.rows.append(replace(draft, key=key))

    def _restore_deleted_rows(self) -> Iterator[RecordRow]:
        """Yield a page's rows, with an approved one for each line that was deleted before another.

        That other row still has the start of the deleted one's source.
        """
        rows, found = self.rows, self.to_target
        known = {row.source for row in rows}
        sources = {h[:_LINK_LENGTH]: h for h in self.source_hashes if h not in known}
        restored = {}
        for number in filter(found.forward.__contains__, self.breaks):
            link, following = rows[number].after, found.forward[number]
            if (following - 1) % len(self.targets) not in found.backward:
                part = self.targets[following - 1]
                is_added = link not in sources and part.fingerprint.startswith(link)
                source = "" if is_added else sources.get(link, link)
                restored[number if following else len(rows)] = RecordRow(
                    part.key, "approved", source, part.fingerprint, frame=part.frame_fingerprint
                )
        for number, row in enumerate([*rows, None]):
            yield from filter(None, (restored.get(number), row))

    def _match_sources(self) -> Matching:
        """Find each row's part in today's source, also where it was renamed, moved or changed."""
        rows, sources, found = self.rows, self.sources, self.to_target.forward
        surplus = set(self._find_surplus_rows())
        # A row has the key under which its text stands now. In a page, it keeps its source's kind.
        keys = {
            n: self.targets[found[n]].key if n in found and not self.is_page else row.key
            for n, row in enumerate(rows)
            if row.source and not row.text and n not in surplus
        }
        new_keys = {n: part.key for n, part in enumerate(sources)}
        matching = Matching(keys, new_keys, find_minor_fields(sources))
        self._pair_unchanged(matching, [row.source for row in rows], sources, self.source_hashes)
        matching.add(self._drop_displacing(self._find_moves(matching)))
        matching.pair_fields()
        matching.pair_same_keys()

        def score(row: int, source: int) -> float:
            is_gone = rows[row].state == "obsolete"
            return 0 if is_gone else self.comparer.score_change(rows[row], SOURCE, sources[source])

        matching.pair_changed(
            score, lambda a, b: self.comparer.compute_likeness(rows[a], SOURCE, sources[b])
        )
        return matching

    def _find_surplus_rows(self) -> Iterator[int]:
        """Yield a page's rows that have lost their text to a twin, as a merge in git may leave."""
        found, free = self.to_target.forward, Counter(self.source_hashes)
        free.subtract(self.rows[number].source for number in found)
        for number, row in enumerate(self.rows):
            is_lost = row.target and number not in found and row.state != "accepted"
            if row.after and is_lost and free.get(row.source) == 0:
                yield number

    def _find_moves(self, matching: Matching) -> dict[int, int]:
        """Map rows to the source parts that have the same source in another place."""
        rows, (olds, news) = self.rows, matching.list_free()
        still_keyed = set(matching.same_key.values())
        movable = {n: rows[n].key for n in olds if self._is_movable(n, n in still_keyed)}
        movable |= {n: row.key for n, row in enumerate(rows) if row.text}
        moves = Matching(movable, {n: self.sources[n].key for n in news})

        def score(row: int, source: int) -> float:
            return compare_keys(movable[row], moves.new[source])

        # Equal sources are told apart by what their keys share.
        for describe in (str, _get_last_word, _get_plural_category):
            olds, news = moves.list_free()
            if describe is not str:
                olds = [n for n in olds if rows[n].state != "copy"]
            if describe is _get_plural_category:  # equal numbers have nothing to do with each other
                news = [n for n in news if self.sources[n].units]
            left = {n: (rows[n].source, describe(movable[n])) for n in olds}
            right = {n: (self.source_hashes[n], describe(moves.new[n])) for n in news}
            moves.add(pair_nearest(left, right, score))
        return moves.forward

    def _is_movable(self, number: int, has_source: bool) -> bool:
        """Tell whether a row's text may go to another source. `has_source` is about its own key."""
        row, target = self.rows[number], self.to_target.forward.get(number)
        if target is None:
            return ANY_PLACE in row.key
        if self.targets[target].is_obsolete:  # it is kept for its own context only
            return False
        # A person's text that has changed is taken to be for the source that its key has today.
        return not has_source or row.is_by_nmtkit or self.is_untouched(number)

    def _drop_displacing(self, moves: dict[int, int]) -> list[Pair]:
        """Drop the moves to a key where a person's text stands, unless that text moves on too."""
        waiting: dict[int | None, int] = {}  # for each row, the one that moves to its key
        blocked = []
        for row, source in moves.items():
            target = self._target_keys.get(self.sources[source].key)
            if target is not None and self._is_keyed(target):
                other = self.to_target.backward.get(target)
                if other is None or not (
                    self.rows[other].is_by_nmtkit and self.is_untouched(other)
                ):
                    waiting[other] = row
                    blocked += [] if other in moves else [row]
        while blocked:
            del moves[row := blocked.pop()]
            blocked += [waiting[row]] if waiting.get(row) in moves else []
        return list(moves.items())


def find_labels(parts: Mapping[int, Part | RecordRow]) -> dict[int, int | None]:
    """Map each part of a page to the first cell of its table row, or else to the last heading."""
    labels: dict[int, int | None] = {}
    heading = first_cell = None
    for number, part in parts.items():
        if part.key != _CELL:
            first_cell = None
        is_first = part.key == _CELL and _get_frame(part) == _FIRST_COLUMN
        labels[number] = heading if is_first or first_cell is None else first_cell
        first_cell = number if is_first else first_cell
        heading = number if get_family(part.key) == HEADING else heading
    return labels


class _Place(NamedTuple):
    """A part's key, with the fingerprints of its text and of what stands around it."""

    key: str
    text: str
    frame: str
    label: str


def _find_places(
    parts: Mapping[int, Part | RecordRow], texts: Sequence[str], wanted: Set[str]
) -> dict[int, _Place]:
    """Return the places of the parts whose fingerprint in `texts` is a wanted one."""
    places = {}
    for number, label in find_labels(parts).items():
        if texts[number] in wanted:
            part, label_text = parts[number], "" if label is None else texts[label]
            places[number] = _Place(part.key, texts[number], _get_frame(part), label_text)
    return places


def _get_frame(part: Part | RecordRow) -> str:
    return part.frame_fingerprint if isinstance(part, Part) else part.frame


def _get_last_word(key: str) -> str:
    found = _LAST_WORD.search(key[-40:])
    return found[0] if found else ""


def _get_plural_category(key: str) -> str:
    """Return the plural form that a key names. A text without forms is like `other`."""
    word = _get_last_word(key)
    return word if word in PLURAL_CATEGORIES else "other"
