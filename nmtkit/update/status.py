"""The states of a translated file's units, as its plan gives them. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.record import ANY_PLACE, Part
from nmtkit.formats.registry import FORMATS
from nmtkit.quality.issues import LOW_QUALITY, Issue
from nmtkit.update.apply import explain_kept, restore_issue
from nmtkit.update.catalogues import is_ahead_of_template
from nmtkit.update.pair import FilePair, list_approved_units
from nmtkit.update.plan import Action, UnitState, plan
from nmtkit.update.skim import FileSummary, skim_catalogue

_URGENCY: dict[UnitState, int] = {
    "missing": 0,
    "outdated": 1,
    "doubtful": 2,
    "draft": 2,
    "approved": 3,
}


class LocaleFile(NamedTuple):
    """One language's translation of a source, which need not exist yet."""

    kind: str
    source: Path  # the target itself, if that is filled in place
    target: Path
    name: str  # the target's path within the project
    options: ReadOptions
    has_template: bool  # the source is in the source language, and is no translation itself

    def choose_source(self) -> Path:
        """Return the source, unless a tool has given the catalogue newer messages than that has."""
        may_lag = (
            self.has_template and FORMATS[self.kind].bilingual and self.source.suffix != ".pot"
        )
        return (
            self.target
            if may_lag and is_ahead_of_template(self.target, self.source)
            else self.source
        )

    def skim(self) -> FileSummary | None:
        """Return the file's summary if it can be found without a plan."""
        if self.kind != "po" or self.options.excluded_keys or not self.target.exists():
            return None
        return skim_catalogue(self.source, self.target, self.options.languages[1])


class UnitStatus(NamedTuple):
    """A unit as a person sees it in a list. A plural message has a line of text for each form."""

    file: str
    line: int  # in the target
    key: str
    state: UnitState
    forms: list[Unit]
    issues: tuple[Issue, ...]
    action: Action
    # What identifies it from one run to the next, where `key` may be only a place that shifts.
    identity: str
    former_key: str  # under which the target still has it, after the source has renamed it

    @property
    def source(self) -> str:
        return "\n".join(dict.fromkeys(form.source for form in self.forms))

    @property
    def target(self) -> str:
        texts = [form.target for form in self.forms]
        return "\n".join(texts) if any(texts) else ""

    @property
    def is_stale(self) -> bool:
        return self.action.is_stale

    @property
    def is_settled(self) -> bool:
        """Whether there is nothing for a person to approve."""
        return self.state == "approved" and not self.issues

    @property
    def quality(self) -> int | None:
        """The quality of a draft of today's source, unless an earlier release has made it."""
        is_draft = self.state in ("draft", "doubtful") and not self.is_stale
        return self.action.recorded.quality if is_draft and self.action.recorded else None

    @property
    def rank(self) -> tuple[int, int, int]:
        """A sort key that puts the worst first."""
        guess = 0 if self.issues else LOW_QUALITY
        quality = guess if self.quality is None else self.quality
        return _URGENCY[self.state], quality, -len(self.issues)


class PlannedFile:
    """A translated file with the plan for it."""

    def __init__(self, file: LocaleFile) -> None:
        self.file = file
        self.pair = FilePair(file.kind, str(file.choose_source()), file.target, file.options)
        self.merge = self.pair.open_merge()
        self.actions = plan(self.merge.sources, self.merge.targets, self.pair.rows)

    def _walk(self) -> Iterator[tuple[Action, UnitState, Part, Part]]:
        """Yield the action, the state, the source and the target of each of today's units."""
        for action in self.actions:
            if action.state and action.source is not None:
                target = (
                    Part("", "") if action.target is None else self.merge.targets[action.target]
                )
                state = "missing" if action.verb == "complete" else action.state
                yield action, state, self.merge.sources[action.source], target

    def summarise(self) -> FileSummary:
        summary = FileSummary(Counter(), set(), set(), is_settled=False)
        for action, state, source, target in self._walk():
            summary.counts[state] += 1
            if state in ("draft", "doubtful"):
                summary.drafts.add((source.text, target.text))
            elif state == "approved" and target.text and not action.row.doubt:
                summary.approved.add((source.text, target.text))
        return summary

    def list_units(self) -> Iterator[UnitStatus]:
        identities = self._identify_units()
        for (action, state, source, target), identity in zip(self._walk(), identities, strict=True):
            forms = self.merge.list_forms(action)
            issues = tuple(map(restore_issue, action.recorded.issues if action.recorded else ()))
            if action.state == "missing":  # the target may have a copy of the source
                forms = [form._replace(target="") for form in forms]
                issues = tuple(map(restore_issue, action.failure))
            elif action.is_stale:
                issues += (Issue("format", "it was drafted for an earlier source"),)
            elif reason := explain_kept(action.row, source, target):
                issues += (Issue("kept", reason),)
            elif state == "approved" and "draft" in target.states:
                issues += (
                    Issue("format", "its file still marks it as unfinished, until `accept`"),
                )
            key = source.units[0].message_id
            is_renamed = target.units and identity == key and not self.merge.is_bilingual
            former = target.units[0].id if is_renamed else key
            place = self.file.name, target.line or 1, key
            yield UnitStatus(*place, state, forms, issues, action, identity, former)

    def _identify_units(self) -> Iterator[str]:
        """Yield each unit's key, or else its source with what tells it from equal ones."""
        sources = [source for _, _, source, _ in self._walk()]
        totals, seen = Counter(part.text for part in sources), Counter[str]()
        for before, part in pairwise([Part("", ""), *sources]):
            seen[part.text] += 1
            if ANY_PLACE not in part.key:
                yield part.units[0].message_id
            elif totals[part.text] == 1:
                yield part.fingerprint
            else:
                place = f"{seen[part.text]} of {totals[part.text]}"
                yield f"{part.fingerprint} {place} after {before.fingerprint}"

    def list_approved(self) -> list[Unit]:
        """Return the units that people have translated, which are the language's memory."""
        return list(list_approved_units(self.merge, self.actions))

    def list_training_pairs(self) -> Iterator[tuple[str, str]]:
        document = self.pair.target if self.merge.is_bilingual else self.pair.source
        if document:
            for unit in (one for one in self.list_approved() if not one.is_further_form):
                yield from document.split_into_training_pairs(unit)
