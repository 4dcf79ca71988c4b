"""Which source part, target part and row of the record belong together.

The record's rows are matched with today's target, and then with today's source. What is left on
both sides has no history, and is paired directly, across the two languages.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from nmtkit.formats.locales import PLURAL_CATEGORIES
from nmtkit.formats.record import (
    ANY_PLACE,
    Doubt,
    Part,
    RecordRow,
    compute_fingerprint,
    compute_sketch,
)
from nmtkit.update.matching import (
    Matching,
    Pair,
    align,
    get_sequence,
    group_items,
    keep_in_order,
    pair_equal,
    pair_unique,
)

_SIMILAR = 0.5  # the least likeness of a text to an edited version of it
_SAME_FRAME = 0.4  # the score for a cue's timing or a heading's anchor that has stayed
_LENGTH_RATIO, _LENGTH_SLACK = 3, 30  # beyond which a text is hardly another's translation
# What a translation repeats: code, addresses and numbers.
_LITERAL = re.compile(r"""`[^`]+`|(?<=\]\()[^\s)]+|(?<=href=["'])[^"']+|https?://[^\s)"]+|\d+""")
_LAST_WORD = re.compile(r"[^\W_]*\Z")

LINK_LENGTH = 4  # of a row's `after`


class Link(NamedTuple):
    """One unit's indices in the source and the target, and its row. Any of them may be missing."""

    source: int | None
    target: int | None
    row: RecordRow | None
    doubt: Doubt = ""  # about a link that has no history


def link_parts(
    sources: Sequence[Part], targets: Sequence[Part], rows: Sequence[RecordRow] | None
) -> list[Link]:
    """Return a link for each source part, in order, and then for all that has no source."""
    return list(_Linker(sources, targets, rows).list_links())


class _Linker:
    def __init__(
        self, sources: Sequence[Part], targets: Sequence[Part], rows: Sequence[RecordRow] | None
    ) -> None:
        self._sources, self._targets, self._rows = sources, targets, list(rows or ())
        self._has_record = rows is not None
        self._source_hashes = [compute_fingerprint(part.text) for part in sources]
        self._target_hashes = [compute_fingerprint(part.text) for part in targets]
        self._source_keys = {part.key: n for n, part in enumerate(sources)}
        self._target_keys = {part.key: n for n, part in enumerate(targets)}
        self._sketch, self._literals = cache(compute_sketch), cache(_find_literals)
        # A line is deleted to accept its unit. Such a unit and its translation then look new.
        self._lacks_lines = any(
            row.after and row.after != make_link(before)
            for before, row in pairwise([*self._rows[-1:], *self._rows])
        )
        self._is_page = any(row.after for row in self._rows)
        self._doubts: dict[int, Doubt] = {}  # by source
        self._rivals: set[int] = set()  # new target parts that may be notes or translations
        self._minor_targets = _find_minor(targets)
        self._to_target = self._match_targets()
        self._to_source = self._match_sources()
        self._across = self._match_languages()

    def list_links(self) -> Iterator[Link]:
        rows, to_target = self._rows, self._to_target
        joined = set(self._find_joined())
        for source in range(len(self._sources)):
            row = self._to_source.backward.get(source)
            doubt = "joined" if source in joined else self._doubts.get(source, "")
            target = self._across.forward.get(source)
            yield Link(source, target, None if row is None else rows[row], doubt)
        for target, part in enumerate(self._targets):
            if target not in self._across.backward:
                row = to_target.backward.get(target)
                is_stray = not self._has_record and ANY_PLACE in part.key and bool(part.units)
                doubt = "rival" if target in self._rivals else "extra" if is_stray else ""
                yield Link(None, target, None if row is None else rows[row], doubt)
        for number, shelved in enumerate(rows):
            if shelved.text and number not in self._to_source.forward:
                yield Link(None, None, shelved)

    def _match_targets(self) -> Matching:
        """Find each row's part in the target, which people and tools may have changed."""
        rows, targets, hashes = self._rows, self._targets, self._target_hashes
        matching = Matching(
            {n: row.key for n, row in enumerate(rows) if row.target and row.doubt != "rival"},
            {n: part.key for n, part in enumerate(targets)},
            self._minor_targets,
        )
        for olds, news in matching.sequences.values():
            # Whoever reorders the texts of a guessed alignment is correcting it.
            is_guessed = any(rows[n].doubt == "guessed" for n in olds)
            if is_guessed and [rows[n].key for n in olds] == [targets[n].key for n in news]:
                matching.add(zip(olds, news, strict=True))
        matching.pair_unchanged([row.target for row in rows], hashes)
        olds, news = matching.list_free()
        # A key may have been renamed in both files.
        sources = {n: self._source_keys.get(targets[n].key) for n in news if self._is_keyed(n)}
        both = {n: (self._source_hashes[s], hashes[n]) for n, s in sources.items() if s is not None}
        matching.add(pair_equal({n: (rows[n].source, rows[n].target) for n in olds}, both))
        matching.pair_same_keys()
        olds, news = matching.list_free()
        places = {n: get_sequence(targets[n].key) for n in news if targets[n].text}
        moved = pair_equal(
            {n: (get_sequence(rows[n].key), rows[n].target) for n in olds},
            {n: (place, hashes[n]) for n, place in places.items()},
        )
        matching.add((a, b) for a, b in moved if self._may_be_renamed(rows[a], b))
        olds, news = matching.list_free()  # so may a whole list
        gone = {name for name, (_, parts) in matching.sequences.items() if not parts}
        matching.add(
            pair_equal(
                {n: rows[n].target for n in olds if get_sequence(rows[n].key) in gone},
                {n: hashes[n] for n in news if not self._is_keyed(n)},
            )
        )
        matching.pair_fields()
        by_hash = dict(zip(self._source_hashes, self._sources, strict=True))

        def score(row: int, target: int) -> float:
            fit = self._score_change(rows[row], 1, targets[target])
            source = by_hash.get(rows[row].source) if fit else None
            return fit + (0.1 * self._score_translation(source, targets[target]) if source else 0)

        matching.pair_changed(score, lambda a, b: self._is_similar(rows[a], 1, targets[b]))
        # A rival comes last, so that it can take the place of a draft that was deleted for it.
        rivals = {n: row.target for n, row in enumerate(rows) if row.doubt == "rival"}
        matching.add(pair_equal(rivals, {n: hashes[n] for n in matching.list_free()[1]}))
        self._add_rows_for_bilingual(matching)
        return matching

    def _is_keyed(self, target: int) -> bool:
        return ANY_PLACE not in self._targets[target].key and bool(self._targets[target].text)

    def _may_be_renamed(self, row: RecordRow, target: int) -> bool:
        """Tell whether a row's text under another key is that unit, and not an equal wording."""
        keys = row.key, self._targets[target].key
        return not (self._is_keyed(target) and all(key in self._source_keys for key in keys))

    def _add_rows_for_bilingual(self, matching: Matching) -> None:
        """Make rows for the translations in a bilingual file, which itself gives their sources."""
        drafts = {row.target: row for row in self._rows if row.is_by_nmtkit}
        for target in matching.list_free()[1]:
            part, fingerprint = self._targets[target], self._target_hashes[target]
            if part.original is not None and part.text:
                row = RecordRow(
                    part.key, "approved", compute_fingerprint(part.original), fingerprint
                )
                if "draft" in part.states:  # `msgmerge` copies a draft to each similar message
                    row = drafts.get(fingerprint, row)
                matching.add([(len(self._rows), target)])
                self._rows.append(row)

    def _match_sources(self) -> Matching:
        """Find each row's part in today's source, also where it was renamed, moved or changed."""
        rows, sources, found = self._rows, self._sources, self._to_target.forward
        keys = {
            n: self._targets[found[n]].key if n in found else row.key
            for n, row in enumerate(rows)
            if row.source and not row.text
        }
        # Where a person has moved a text within a page, its row still has the source's kind.
        keys |= {n: rows[n].key for n in keys if ANY_PLACE in rows[n].key and self._is_page}
        matching = Matching(
            keys, {n: part.key for n, part in enumerate(sources)}, _find_minor(sources)
        )
        matching.pair_unchanged([row.source for row in rows], self._source_hashes)
        matching.add(self._find_moves(matching))
        matching.pair_fields()
        matching.pair_same_keys()

        def score(row: int, source: int) -> float:
            is_gone = rows[row].state == "obsolete"
            return 0 if is_gone else self._score_change(rows[row], 0, sources[source])

        def is_similar(row: int, source: int) -> bool:
            return self._is_similar(rows[row], 0, sources[source])

        matching.pair_changed(score, is_similar)
        return matching

    def _find_moves(self, matching: Matching) -> list[Pair]:
        """Pair the rows and the source parts that have the same source in different places."""
        rows, found = self._rows, self._to_target.forward
        olds, news = matching.list_free()
        olds += [n for n, row in enumerate(rows) if row.text]
        still_keyed = set(matching.same_key.values())
        movable = {
            n: rows[n].key
            for n in olds
            if rows[n].text
            or (n in found and not self._is_revised(n))
            or (n not in still_keyed and (n in found or ANY_PLACE in rows[n].key))
        }
        moves = Matching(movable, {n: self._sources[n].key for n in news})
        # Equal sources are told apart by what their keys share.
        for describe in (str, _get_last_word, _get_plural_category):
            olds, news = moves.list_free()
            left = {n: (rows[n].source, describe(movable[n])) for n in olds}
            right = {n: (self._source_hashes[n], describe(moves.new[n])) for n in news}
            if describe is not str:  # equal numbers, say, have nothing to do with each other
                left = {n: value for n, value in left.items() if rows[n].state != "copy"}
                right = {n: value for n, value in right.items() if self._sources[n].units}
            moves.add(pair_equal(left, right))
        return self._drop_displacing(moves.forward)

    def _drop_displacing(self, moves: dict[int, int]) -> list[Pair]:
        """Drop the moves to a key where a person's text stands, unless that text moves on too."""
        waiting: dict[int | None, int] = {}  # for each row, the one that moves to its key
        blocked = []
        for row, source in moves.items():
            target = self._target_keys.get(self._sources[source].key)
            if target is not None and self._is_keyed(target):
                occupant = self._to_target.backward.get(target)
                if occupant is None or not self._is_untouched_draft(occupant):
                    waiting[occupant] = row
                    blocked += [] if occupant in moves else [row]
        while blocked:
            del moves[row := blocked.pop()]
            blocked += [waiting[row]] if waiting.get(row) in moves else []
        return list(moves.items())

    def _is_revised(self, number: int) -> bool:
        """Tell whether a person's text has changed, and so is taken to be for today's source."""
        row, target = self._rows[number], self._to_target.forward[number]
        return not row.is_by_nmtkit and row.target != self._target_hashes[target]

    def _is_untouched_draft(self, number: int) -> bool:
        row, target = self._rows[number], self._to_target.forward[number]
        return row.is_by_nmtkit and row.target == self._target_hashes[target]

    def _match_languages(self) -> Matching:
        """Pair source and target parts: through their rows, and else by key or by alignment."""
        sources, targets = self._sources, self._targets
        old, new = ({n: part.key for n, part in enumerate(side)} for side in (sources, targets))
        matching = Matching(old, new, self._minor_targets)
        rows = [(row, self._to_target.forward.get(row)) for row in self._to_source.forward]
        matching.add((self._to_source.forward[r], t) for r, t in rows if t is not None)
        matching.pair_same_keys()
        # A part of a sequence that has a row is known, even if the other side lacks it.
        olds, news = matching.list_free()
        olds = [n for n in olds if n not in self._to_source.backward]
        news = [n for n in news if n not in self._to_target.backward]
        known = {get_sequence(row.key) for row in self._rows}
        new_sources, new_targets = set(olds), set(news)
        for name, (left, right) in matching.sequences.items():
            left, right = (
                [n for n in left if n in new_sources],
                [n for n in right if n in new_targets],
            )
            if left and right:
                self._pair_landmarks(matching, left, right, is_new=name not in known)
        matching.pair_fields()
        for left, right in list(matching.list_gaps()):
            left, right = (
                [n for n in left if n in new_sources],
                [n for n in right if n in new_targets],
            )
            if left and right:
                matching.add(self._pair_gap(left, right))
        matching.pair_fields()
        return matching

    def _pair_landmarks(
        self, matching: Matching, sources: list[int], targets: list[int], is_new: bool
    ) -> None:
        """Pair the parts that are equal, and in a new sequence those with the same literals."""
        copies = Matching(
            {n: matching.old[n] for n in sources}, {n: matching.new[n] for n in targets}
        )
        copies.pair_unchanged(self._source_hashes, self._target_hashes)
        matching.add(copies.forward.items())
        if is_new:
            left, right = copies.list_free()
            found = pair_unique(
                self._describe(self._sources, left), self._describe(self._targets, right)
            )
            # Out of order, two texts more likely share a literal by chance.
            matching.add(keep_in_order(sorted([*copies.forward.items(), *found])))

    def _describe(self, parts: Sequence[Part], chosen: Iterable[int]) -> dict[int, Hashable]:
        """Return what a translation repeats, for those of the chosen parts that have any."""
        found = ((n, parts[n], self._literals(parts[n].text)) for n in chosen)
        return {n: (p.key, p.frame, words) for n, p, words in found if words or p.frame}

    def _pair_gap(self, sources: list[int], targets: list[int]) -> Iterator[Pair]:
        """Pair the new parts between two anchors, and note the pairs that are only a guess."""
        # In a page, a new text beside a new source may also be a translator's note.
        may_be_note = self._is_page and not self._lacks_lines

        def score(source: int, target: int) -> float:
            one, other = self._sources[source], self._targets[target]
            fit = self._score_translation(one, other) if one.key == other.key else None
            return 0 if fit is None or (may_be_note and fit < 0) else 3 + fit

        counts = Counter(self._sources[n].key for n in sources)
        counts.subtract(self._targets[n].key for n in targets)
        pairs = align(sources, targets, score)
        texts = [pair for pair in pairs if self._sources[pair[0]].units]
        if may_be_note and len(texts) == 1 and not self._has_evidence(*texts[0]):
            self._rivals.add(texts[0][1])
            pairs.remove(texts[0])
        for source, target in pairs:
            part = self._sources[source]
            if part.units and (may_be_note or counts[part.key]):
                self._doubts[source] = "guessed"
            yield source, target

    def _has_evidence(self, source: int, target: int) -> bool:
        """Tell whether two parts share a literal, a heading's anchor or a cue's timing."""
        one, other = self._sources[source], self._targets[target]
        has_same_frame = one.frame == other.frame and one.frame[:1] not in ("", "<", "|")
        return has_same_frame or bool(self._literals(one.text) & self._literals(other.text))

    def _find_joined(self) -> Iterator[int]:
        """Yield the absent source parts of a page that a person seems to have joined to the next.

        That is so if a newly written neighbour has the length of both.
        """
        sources, targets, pairs = self._sources, self._targets, self._across.forward
        page = [n for n in self._across.sequences[""][0] if sources[n].units]
        lengths = [(len(sources[n].text), len(targets[pairs[n]].text)) for n in page if n in pairs]
        total, translated = sum(a for a, _ in lengths), sum(b for _, b in lengths)
        for one, other in pairwise(page):
            absent, present = (one, other) if other in pairs else (other, one)
            if absent in pairs or present not in pairs or sources[one].is_bound:
                continue
            row = self._to_source.backward.get(present)
            is_old = (
                row is not None and self._rows[row].target == self._target_hashes[pairs[present]]
            )
            is_added = self._has_record and absent not in self._to_source.backward
            if is_old or is_added or sources[one].key != sources[other].key:
                continue
            own, length = len(sources[present].text), len(targets[pairs[present]].text)
            ratio = (translated - length) / (total - own) if total > own else 1
            if length > ratio * (own + 0.6 * len(sources[absent].text)):
                yield absent

    def _compute_likeness(self, row: RecordRow, side: int, part: Part) -> float:
        """Compare a part with a row's source (0) or target (1): 1 if equal, near 0 if unlike."""
        try:
            difference = int(row.sketches[side], 16) ^ int(self._sketch(part.text), 16)
        except ValueError:  # the row has no sketch
            return 0
        return max(0, 1 - difference.bit_count() / 32)

    def _is_similar(self, row: RecordRow, side: int, part: Part) -> bool:
        is_same_kind = _get_family(row.key) == _get_family(part.key)
        return is_same_kind and self._compute_likeness(row, side, part) >= _SIMILAR

    def _score_change(self, row: RecordRow, side: int, part: Part) -> float:
        """Score a part as a changed version of a row's. One similar pair outweighs two others."""
        if _get_family(row.key) != _get_family(part.key):
            return 0
        likeness = self._compute_likeness(row, side, part)
        if likeness < _SIMILAR and row.key != part.key:
            return 0
        has_same_frame = bool(part.frame) and row.frame == compute_fingerprint(part.frame)
        bonus = _SAME_FRAME if has_same_frame else 0
        return 1 + bonus + (4 * likeness if likeness >= _SIMILAR else likeness**2)

    def _score_translation(self, source: Part, target: Part) -> float:
        """Score a text as another's translation, from -1 to 1. Below 0, it is unlikely to be."""
        one, other = self._literals(source.text), self._literals(target.text)
        shared = len(one & other) / len(one | other) if one or other else 0.5
        ratio = (len(source.text) + _LENGTH_SLACK) / (len(target.text) + _LENGTH_SLACK)
        return max(-1, shared - 0.25 - abs(log(ratio, _LENGTH_RATIO)) / 2)


def make_link(row: RecordRow) -> str:
    """Return what the next row of a page has as its `after`."""
    return (row.source or row.target)[:LINK_LENGTH]


def _find_minor(parts: Sequence[Part]) -> set[int]:
    """Return the fields that do not identify their list item, if it has another that does.

    They are numbers, which may count the items, and values that several items share.
    """
    items = group_items({n: part.key for n, part in enumerate(parts)})
    counts = Counter(parts[n][:2] for n in items)
    telling = {
        n for n in items if counts[parts[n][:2]] == 1 and any(map(str.isalpha, parts[n].text))
    }
    return {n for n in items.keys() - telling if not telling.isdisjoint(items[n].values())}


def _find_literals(text: str) -> frozenset[str]:
    return frozenset(_LITERAL.findall(text))


def _get_family(key: str) -> str:
    """Return a key that is the same for a page's kinds of prose, and for its levels of heading."""
    return _FAMILIES.get(key, key)


_FAMILIES = {ANY_PLACE + kind: f"{ANY_PLACE}p" for kind in ("li", "blockquote", "text")} | {
    f"{ANY_PLACE}h{level}": f"{ANY_PLACE}h1" for level in range(2, 7)
}


def _get_last_word(key: str) -> str:
    found = _LAST_WORD.search(key[-40:])
    return found[0] if found else ""


def _get_plural_category(key: str) -> str:
    """Return the plural form that a key names. A text without forms is like `other`."""
    word = _get_last_word(key)
    return word if word in PLURAL_CATEGORIES else "other"
