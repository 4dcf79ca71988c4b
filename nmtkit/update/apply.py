"""Carrying out a plan: making the drafts, and then the new file, its record and its review."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar, cast, get_args

from msgspec.structs import replace

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, Unit
from nmtkit.formats.record import (
    ANY_PLACE,
    Doubt,
    Part,
    RecordedIssue,
    RecordRow,
    compute_sketch,
)
from nmtkit.quality.issues import Issue, IssueKind, Translation, has_issue
from nmtkit.update.documents import UnitTranslator, fill_document
from nmtkit.update.history import make_link
from nmtkit.update.matching import get_sequence
from nmtkit.update.plan import TRANSLATING, Action

D = TypeVar("D", bound=Document)

_OUTDATED = "its source has changed since a person wrote it"
_UNFINISHED = "it is marked as unfinished, and its source may have changed"
_SOURCE_REMOVED = "its source was removed after a person wrote it"
_SHELVED = "a person wrote it, but it has no place in the file now, so the record holds it"
_OTHER_STRUCTURE = "a person's text stands there in another structure"
_SHARED_SENTENCE = "a person has written another part of this sentence"
_DOUBTS: dict[Doubt, str] = {
    "same-as-source": "it is the same as its source; empty it to have it translated",
    "guessed": "it is taken for the translation of this source, which is only a guess",
    "joined": "it seems to be translated together with its neighbour",
    "extra": "nothing in the source seems to belong to it",
    "rival": "it is taken for a note; if it translates the new text beside it, delete that draft",
    "retimed": "a person added it, and the source has changed the timing before it",
    "stranded": "a person added it after a text whose source is gone",
    "partly-edited": "a person has edited this file, but this text may still be a draft",
}

# It translates each action's units into a document, and tells whether any of them got a text.
Filler = Callable[[Document, Mapping[Action, Sequence[Unit]]], bool]


class BrokenMerge(NmtkitError):
    """The error for a merged file that its own format would not accept, or would misread."""


class Parser(Protocol):
    """A function that parses new content for the target, and refuses it if it is broken."""

    def __call__(self, content: bytes, kind: type[D]) -> D:
        """Return the document, which is of this kind."""


class MergedFile(NamedTuple):
    """A target's new content, or None if it stays as it is."""

    content: bytes | None
    placed: Mapping[Action, Part | None]  # what each action left in the file, in the file's order


class Merge(ABC):
    """A source and its target as parts for `plan`, and the way in which their format is merged."""

    sources: list[Part]
    targets: list[Part]
    has_notes = False  # a text that only the target has may be a translator's note
    is_bilingual = False

    def list_forms(self, action: Action) -> list[Unit]:
        """Return what a reviewer sees of a part: each form or segment, with its translation."""
        source = self.sources[action.source or 0]
        target = Part("", "") if action.target is None else self.targets[action.target]
        if len(source.units) == len(target.units) > 1 and not source.key.endswith("cue"):
            pairs = zip(source.units, target.units, strict=True)
            return [unit._replace(target=own.source) for unit, own in pairs]
        if not target.text and not source.key.endswith("cue"):
            return list(source.units)
        if len(source.units) == 1 and not source.key.endswith("cue"):
            text = target.units[0].source if len(target.units) == 1 else target.text
            return [source.units[0]._replace(target=text)]
        return [Unit("", source.text, target=target.text)]  # without an id, it cannot be filled

    @abstractmethod
    def write(self, actions: Sequence[Action], fill: Filler, parse: Parser) -> MergedFile:
        """Build the new target. An action is not placed if the file has no room for its part."""

    @abstractmethod
    def copy_text(self, target: int) -> str:
        """Return the content of a target's part, in a form in which it can be restored."""


class Applied(NamedTuple):
    """All that the update of one file produces."""

    content: bytes | None  # None if the file stays as it is
    rows: list[RecordRow]
    drafts: list[tuple[Unit, Translation]]  # made in this run, or failed
    listed: list[tuple[Unit, Translation]]  # all units that need a person
    changes: list[tuple[str, Unit]]  # each with its verb
    counts: Counter[str]


def apply(
    merge: Merge,
    actions: Sequence[Action],
    parse: Parser,
    translate: UnitTranslator | None,
    known: Sequence[Unit],
) -> Applied:
    """Carry out a plan in memory. Without `translate`, it is a dry run, which drafts nothing.

    `known` has the units that people have translated in this file.
    """
    run = _Run(merge, actions, translate, known)
    return run.finish(merge.write(actions, run.fill, parse))


class _Run:
    def __init__(
        self,
        merge: Merge,
        actions: Sequence[Action],
        translate: UnitTranslator | None,
        known: Sequence[Unit],
    ) -> None:
        self._merge, self._actions, self._translate, self._known = merge, actions, translate, known
        self._wanted: Mapping[Action, Sequence[Unit]] = {}
        self._drafts: dict[Unit, Translation] = {}
        self._owners: dict[Unit, Action] = {}  # a sentence in several cues is reported at the first

    def fill(self, document: Document, wanted: Mapping[Action, Sequence[Unit]]) -> bool:
        self._wanted = wanted
        for action, units in wanted.items():
            for unit in units:
                self._owners.setdefault(unit, action)
        if self._translate and self._owners:
            units = list(self._owners)
            found = fill_document(document, units, self._translate, self._known)
            self._drafts = dict(zip(units, found, strict=True))
            for action, own in wanted.items():
                action.is_withheld = any(has_issue(self._drafts[u].issues, "withheld") for u in own)
        for action in self._actions:
            if action.state in ("approved", "outdated") and action not in wanted:
                for unit in self._get_source(action).units:
                    if (draft := self._drafts.get(unit)) and draft.text:
                        issues = *draft.issues, Issue("format", _SHARED_SENTENCE)
                        self._drafts[unit] = draft._replace(issues=tuple(dict.fromkeys(issues)))
        return any(draft.text for draft in self._drafts.values())

    def _get_source(self, action: Action) -> Part:
        return Part("", "") if action.source is None else self._merge.sources[action.source]

    def _get_old(self, action: Action) -> Part:
        return Part("", "") if action.target is None else self._merge.targets[action.target]

    def finish(self, merged: MergedFile) -> Applied:
        """Put together the record, the review and the counts for a merged file."""
        rows = {action: self._build_row(action, merged) for action in self._actions}
        result = Applied(merged.content, [], list(self._drafts.items()), [], [], Counter())
        result.rows.extend(self._sort_rows({a: row for a, row in rows.items() if row}, merged))
        for action, row in rows.items():
            part = merged.placed.get(action) or self._get_old(action)
            listed = list(self._list_for_review(action, row, part, action in merged.placed))
            result.listed.extend(listed)
            result.counts["kept"] += any(found.origin == "person" for _, found in listed)
            if verb := self._name_change(action, row, merged):
                result.changes.append((verb, _make_unit(self._get_source(action), part)))
            result.counts["drafted"] += verb in TRANSLATING and bool(row and row.state != "copy")
            result.counts["removed"] += verb in ("remove", "shelve") and bool(part.units)
        for unit in self._owners:
            is_failed = unit in self._drafts and not self._drafts[unit].text
            result.counts["failed" if is_failed else "translated"] += 1
        return result

    def _name_change(self, action: Action, row: RecordRow | None, merged: MergedFile) -> str:
        """Return the word for what an action did to the file, or "" if it did nothing."""
        old, part = self._get_old(action), merged.placed.get(action)
        if action not in merged.placed:
            is_gone = action.source is None or (row and row.text)
            return ("shelve" if row else "remove") if is_gone and action.target is not None else ""
        if action.verb == "keep":
            return "move" if part and old.key and old.key != part.key else ""
        is_new = action.verb in ("draft", "complete", "restore") or (part and part.text != old.text)
        return action.verb if is_new else ""

    def _build_row(self, action: Action, merged: MergedFile) -> RecordRow | None:
        """Return an action's row for the new record, if it needs one."""
        row, old = action.row, self._get_old(action)
        if action not in merged.placed:
            # Whatever the reason that a person's text has no place, the record then holds it.
            is_persons = action.target is not None and old.text and not row.is_by_nmtkit
            if not (row.text or (is_persons and action.verb != "remove")):
                return None
            text = row.text or self._merge.copy_text(action.target or 0)
            return RecordRow(
                row.key, "obsolete", row.source, written_for=row.written_for, text=text
            )
        part = merged.placed[action]
        if not row.source and not (ANY_PLACE in row.key and part and part.text):
            return None  # only a sequence needs to know what people have added to it
        row = replace(row, target=part.fingerprint if part else "", text="", after="")
        if part and not self._merge.has_notes:
            row = replace(row, key=part.key)
        if ANY_PLACE in row.key:
            source, target = row.sketches
            if action.source is not None:
                source = source or compute_sketch(self._get_source(action).text)
            is_same = row.target == action.row.target
            target = target if is_same and target else compute_sketch(part.text) if part else ""
            row = replace(row, sketches=(source, target))
        if row.state == "approved" and not row.basis and part and "draft" in part.states:
            return replace(row, state="outdated")  # this update has marked it for a look
        is_drafted = action.verb == "draft" and row.is_by_nmtkit
        return self._add_issues(row, action) if is_drafted else row

    def _add_issues(self, row: RecordRow, action: Action) -> RecordRow:
        """Return the row for a new draft. One that failed, even in part, is tried again."""
        units = self._wanted.get(action, ())
        drafts = [(unit, self._drafts[unit]) for unit in units if unit in self._drafts]
        if failures := [draft for _, draft in drafts if not draft.text]:
            return record_failure(row, failures[0])
        qualities = (draft.quality for _, draft in drafts if draft.quality is not None)
        row = replace(row, quality=min(qualities, default=None))
        places = {unit.id: n for n, unit in enumerate(units)}
        doubtful = [(u, draft) for u, draft in drafts if draft.issues and self._owners[u] is action]
        if not doubtful:
            return row
        issues = [RecordedIssue(*i, places[u.id]) for u, draft in doubtful for i in draft.issues]
        first = doubtful[0][1]
        if first.origin == "memory":
            row = replace(row, similarity=first.similarity, match=first.match)
        return replace(row, state="doubtful", issues=tuple(issues), origin=first.origin)

    def _sort_rows(self, rows: Mapping[Action, RecordRow], merged: MergedFile) -> list[RecordRow]:
        """Put rows in the source's order, with those that a sequence adds where they stand."""
        places: dict[Action, tuple[int, int]] = {}
        last: dict[str | None, int] = {}
        for number, action in enumerate(filter(rows.__contains__, merged.placed), 1):
            sequence = get_sequence(rows[action].key)
            if action.source is not None:
                last[sequence], places[action] = action.source, (action.source, 0)
            elif sequence is not None:
                places[action] = last.get(sequence, -1), number
        ordered = [rows[action] for action in sorted(places, key=places.__getitem__)]
        if self._merge.has_notes:
            before = [*ordered[-1:], *ordered]
            ordered = [
                replace(b, after=make_link(a)) for a, b in zip(before, ordered, strict=False)
            ]
        rest = (row for action, row in rows.items() if action not in places)
        return ordered + sorted(rest, key=lambda row: (row.key, row.source, row.text))

    def _list_for_review(
        self, action: Action, row: RecordRow | None, part: Part, is_placed: bool
    ) -> Iterator[tuple[Unit, Translation]]:
        """Yield what a person should look at in a part, with the line that it has in the target."""
        source = self._get_source(action)
        for unit in self._wanted.get(action, ()):
            if self._owners[unit] is action and (draft := self._drafts.get(unit)) and draft.issues:
                yield unit._replace(line=part.line), draft
        if action.state and not is_placed:
            yield _make_unit(source, part), Translation.from_failure(_OTHER_STRUCTURE)
        if row and row.issues and action not in self._wanted:
            yield from _list_recorded_issues(row, source, part)
        elif row and (reason := explain_kept(row, source, part)):
            kept = Translation(row.text or part.text, (Issue("kept", reason),), "person")
            yield Unit(row.key, "", line=1) if row.text else _make_unit(source, part), kept


def record_failure(row: RecordRow, failure: Translation) -> RecordRow:
    """Return the row of a part that got no draft, with the reason, which `status` then gives."""
    reasons = tuple(RecordedIssue(*issue) for issue in failure.issues[:1])
    return replace(row, state="copy", quality=failure.quality, issues=reasons)


def explain_kept(row: RecordRow, source: Part, part: Part) -> str:
    """Return why a person's text is listed, or "" if it is not."""
    if row.text:
        return _SHELVED
    if row.state == "obsolete":  # under a key of its own, it does no harm
        return _SOURCE_REMOVED if ANY_PLACE in row.key else ""
    if row.state == "outdated":
        return _OUTDATED if row.written_for or "draft" not in part.states else _UNFINISHED
    return _DOUBTS.get(row.doubt, "")


def _make_unit(source: Part, target: Part) -> Unit:
    """Make the unit under which a whole part is reported."""
    units = source.units or target.units
    name = units[0].message_id if units else source.key or target.key
    return Unit(name, source.text, line=target.line or 1)


def _list_recorded_issues(
    row: RecordRow, source: Part, part: Part
) -> Iterator[tuple[Unit, Translation]]:
    """Yield the units of an earlier run's draft that have issues."""
    texts = [unit.source if part.original is None else unit.target for unit in part.units]
    if len(source.units) == 1 or len(texts) != len(source.units) or part.key.endswith("cue"):
        texts = [part.text] * len(source.units)
    for number, (unit, text) in enumerate(zip(source.units, texts, strict=True)):
        own = (issue for issue in row.issues if min(issue.unit, len(texts) - 1) == number)
        if issues := tuple(map(restore_issue, own)):
            text = "" if row.state == "copy" else text
            draft = Translation(
                text, issues, row.origin, row.similarity, row.match, quality=row.quality
            )
            yield unit._replace(line=part.line), draft


def restore_issue(issue: RecordedIssue) -> Issue:
    """Return a record's issue. One of a kind that only another release knows keeps its words."""
    if issue.kind in get_args(IssueKind):
        return Issue(cast(IssueKind, issue.kind), issue.detail)
    return Issue("format", ": ".join(filter(None, (issue.kind.replace("-", " "), issue.detail))))
