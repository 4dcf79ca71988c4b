"""Which source part, target part and row of the record belong together, and how sure that is.

Most parts are linked through their row. What is left on both sides has no history, and is paired
directly, across the two languages.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nmtkit.formats.record import ANY_PLACE, Doubt, Part, RecordRow
from nmtkit.update.history import FileHistory, find_labels
from nmtkit.update.matching import (
    SIMILAR,
    Matching,
    Pair,
    align,
    get_sequence,
    keep_in_order,
    pair_unique,
)
from nmtkit.update.similarity import OPENING_MARKUP, TARGET, get_family

_ARROW = "-->"  # in a cue's frame, between its start and its end
_JOINED_SHARE = 0.6  # of an absent text's length, by which its neighbour must have grown


class Link(NamedTuple):
    """One unit's indices in the source and the target, and its row. Any of them may be missing."""

    source: int | None
    target: int | None
    row: RecordRow | None
    doubt: Doubt = ""  # that has arisen in this run
    is_displaced: bool = False  # a person has moved the target's part within its sequence


def link_parts(
    sources: Sequence[Part], targets: Sequence[Part], rows: Sequence[RecordRow] | None
) -> list[Link]:
    """Return a link for each source part, in order, and then for all that has no source."""
    return list(_Linker(FileHistory(sources, targets, rows or ()), rows is not None).list_links())


class _Linker:
    """The pairing of a file's source and target parts, with the doubts about each side's."""

    def __init__(self, history: FileHistory, has_record: bool) -> None:
        self._history, self._has_record, self._comparer = history, has_record, history.comparer
        self._sources, self._targets, self._rows = history.sources, history.targets, history.rows
        self._to_source, self._to_target = history.to_source, history.to_target
        self._known = {get_sequence(row.key) for row in self._rows}
        self._doubts: dict[int, Doubt] = {}  # by source
        self._rivals: set[int] = set()  # new target parts that may be notes or translations
        self._across = self._match_languages()
        for find in self._find_unsure_rewrites, self._find_unsure_repeats, self._find_late_moves:
            self._doubts |= dict.fromkeys(find(), "guessed")
        self._doubts |= dict.fromkeys(self._find_joined(), "joined")

    def list_links(self) -> Iterator[Link]:
        rows, displaced = self._rows, set(self._to_target.list_displaced())
        for source in range(len(self._sources)):
            row, target = self._to_source.backward.get(source), self._across.forward.get(source)
            doubt = self._doubts.get(source, "")
            yield Link(source, target, None if row is None else rows[row], doubt, row in displaced)
        for target in range(len(self._targets)):
            if target not in self._across.backward:
                row = self._to_target.backward.get(target)
                yield Link(
                    None, target, None if row is None else rows[row], self._doubt_own(target)
                )
        for number, shelved in enumerate(rows):
            if shelved.text and number not in self._to_source.forward:
                yield Link(None, None, shelved)

    def _doubt_own(self, target: int) -> Doubt:
        """Return the doubt, if any, about a part that only the target has."""
        part, before = self._targets[target], self._to_target.backward.get(target - 1)
        if before is not None and part.is_in_page:
            row, source = self._rows[before], self._to_source.forward.get(before)
            if source is None:
                if part.units and row.source and row.state != "obsolete":
                    return "stranded"
            elif _ARROW in part.frame and row.frame != self._sources[source].frame_fingerprint:
                return "retimed"
        if target in self._rivals:
            return "rival"
        return "extra" if not self._has_record and ANY_PLACE in part.key and part.units else ""

    def _match_languages(self) -> Matching:
        """Pair source and target parts: through their rows, and else by key or by alignment."""
        sources, targets = self._sources, self._targets
        old, new = ({n: part.key for n, part in enumerate(side)} for side in (sources, targets))
        matching = Matching(old, new, self._history.minor_targets)
        to_source, to_target = self._to_source.forward, self._to_target.forward
        matching.add((to_source[row], to_target[row]) for row in to_source if row in to_target)
        matching.pair_same_keys()
        for name, (olds, news) in matching.sequences.items():
            left, right = self._select_new(olds, news)
            if left and right and sources[left[0]].is_in_page:
                self._pair_landmarks(matching, left, right, is_first=name not in self._known)
            elif left and right:
                matching.add(self._pair_by_place(olds, news))
        matching.pair_fields()
        for gap in list(matching.list_gaps()):
            left, right = self._select_new(*gap)
            if left and right:
                matching.add(self._pair_gap(left, right))
        matching.pair_fields()
        return matching

    def _select_new(self, sources: list[int], targets: list[int]) -> tuple[list[int], list[int]]:
        """Return those of the parts that have no row. One that has is not paired in another way."""
        left = [n for n in sources if n not in self._to_source.backward]
        return left, [n for n in targets if n not in self._to_target.backward]

    def _pair_by_place(self, sources: list[int], targets: list[int]) -> Iterator[Pair]:
        """Pair the new items in the same places of two lists that have the same shape."""
        keys = [self._targets[n].key for n in targets]
        telling = set(keys)  # the target's minor fields are not among them
        sources = [n for n in sources if self._sources[n].key in telling]
        if [self._sources[n].key for n in sources] == keys:
            for source, target in zip(sources, targets, strict=True):
                if all(self._select_new([source], [target])):
                    yield source, target

    def _pair_landmarks(
        self, matching: Matching, sources: list[int], targets: list[int], is_first: bool
    ) -> None:
        """Pair a page's equal parts, and in its first update those with the same literals."""
        copies = Matching(
            {n: matching.old[n] for n in sources}, {n: matching.new[n] for n in targets}
        )
        copies.pair_unchanged(self._history.source_hashes, self._history.target_hashes)
        matching.add(copies.forward.items())
        if is_first:
            left, right = copies.list_free()
            found = pair_unique(
                self._describe(self._sources, left), self._describe(self._targets, right)
            )
            # Out of order, two texts more likely share a literal by chance.
            matching.add(keep_in_order(sorted([*copies.forward.items(), *found])))

    def _describe(self, parts: Sequence[Part], chosen: Iterable[int]) -> dict[int, Hashable]:
        """Return what a translation repeats, for those of the chosen parts that have any."""
        found = ((n, parts[n], self._comparer.find_literals(parts[n].text)) for n in chosen)
        return {n: (part.key, part.frame, words) for n, part, words in found if words or part.frame}

    def _pair_gap(self, sources: list[int], targets: list[int]) -> Iterator[Pair]:
        """Pair the new parts between two anchors, and note the pairs that are only a guess."""
        # In a page, a new text beside a new source may also be a translator's note.
        may_be_note = self._history.is_page and not self._history.breaks

        def score(source: int, target: int) -> float:
            one, other = self._sources[source], self._targets[target]
            is_markup = get_family(one.key) == get_family(other.key) == OPENING_MARKUP
            if one.key != other.key and (may_be_note or not is_markup):
                return 0
            fit = self._comparer.score_translation(one, other)
            return 0 if may_be_note and fit < 0 else 3 + fit

        pairs = align(sources, targets, score)
        texts = [pair for pair in pairs if self._sources[pair[0]].units]
        if may_be_note and len(texts) == 1:
            ((source, target),) = texts
            if not self._comparer.has_evidence(self._sources[source], self._targets[target]):
                self._rivals.add(target)
                pairs.remove((source, target))
        surplus = Counter(self._sources[n].key for n in sources)
        surplus.subtract(self._targets[n].key for n in targets)
        for source, target in pairs:
            part = self._sources[source]
            if part.units and (may_be_note or surplus[part.key] or not part.is_in_page):
                self._doubts[source] = "guessed"
            yield source, target

    def _find_late_moves(self) -> Iterator[int]:
        """Yield the sources that got the text of a key which left in an earlier run.

        That key may have meant something else.
        """
        for number, source in self._to_source.forward.items():
            row = self._rows[number]
            is_renamed = row.key != self._sources[source].key
            if row.state == "obsolete" and is_renamed and not (row.text or ANY_PLACE in row.key):
                yield source

    def _find_unsure_repeats(self) -> Iterator[int]:
        """Yield the sources in a page that got one of several wordings from under another label.

        A person's `Yes` may fit only the question or the table row that it was written for.
        """
        if not self._history.is_page:
            return
        rows, moves = self._rows, self._to_source.forward
        wordings = Counter(source for source, _ in {(row.source, row.target) for row in rows})
        before = find_labels({n: row for n, row in enumerate(rows) if row.source and not row.text})
        after = find_labels(dict(enumerate(self._sources)))
        for number, source in moves.items():
            row, label = rows[number], before.get(number)
            is_persons = not row.is_by_nmtkit and self._sources[source].units
            is_moved = after[source] != (None if label is None else moves.get(label, -1))
            if is_persons and is_moved and wordings[row.source] > 1:
                yield source

    def _find_unsure_rewrites(self) -> Iterator[int]:
        """Yield the sources whose text a person rewrote while they were reordered or added to.

        The person may have followed the new source, so the text's place does not identify it.
        """
        to_source, to_target = self._to_source, self._to_target
        rewritten = {
            number: to_source.forward[number]
            for number, target in to_target.forward.items()
            if ANY_PLACE in (row := self._rows[number]).key
            and number in to_source.forward
            and self._targets[target].units
            and not self._history.is_untouched(number)
            and self._comparer.compute_likeness(row, TARGET, self._targets[target]) < SIMILAR
        }
        for number, source in rewritten.items():
            before, after = (rewritten.get(number + step, source) for step in (-1, 1))
            beside = [
                [n for n in (index - 1, index + 1) if 0 <= n < len(parts) and parts[n].units]
                for index, parts in (
                    (source, self._sources),
                    (to_target.forward[number], self._targets),
                )
            ]
            if not before <= source <= after or all(self._select_new(*beside)):
                yield source

    def _find_joined(self) -> Iterator[int]:
        """Yield the absent source parts of a page that a person seems to have joined to the next.

        That is so if a newly written neighbour has the length of both, or their time on screen.
        """
        sources, targets, pairs = self._sources, self._targets, self._across.forward
        page = [n for n, part in enumerate(sources) if part.is_in_page and part.units]
        lengths = [(len(sources[n].text), len(targets[pairs[n]].text)) for n in page if n in pairs]
        total, translated = sum(a for a, _ in lengths), sum(b for _, b in lengths)
        for one, other in pairwise(page):
            absent, present = (one, other) if other in pairs else (other, one)
            if absent in pairs or present not in pairs or sources[one].is_bound:
                continue
            row = self._to_source.backward.get(present)
            is_old = row is not None and self._history.is_untouched(row)
            is_added = self._has_record and absent not in self._to_source.backward
            if is_old or is_added or sources[one].key != sources[other].key:
                continue
            own, length = len(sources[present].text), len(targets[pairs[present]].text)
            ratio = (translated - length) / (total - own) if total > own else 1
            times = [
                part.frame.split(_ARROW) for part in (sources[absent], targets[pairs[present]])
            ]
            end = int(absent > present)
            has_its_time = len(times[0]) == len(times[1]) == 2 and times[0][end] == times[1][end]
            if has_its_time or length > ratio * (own + _JOINED_SHARE * len(sources[absent].text)):
                yield absent
