"""The state of every unit, and what an update does about it, for files of every format."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from msgspec.structs import replace

from nmtkit.formats.record import ANY_PLACE, Part, RecordedIssue, RecordRow, compute_fingerprint
from nmtkit.update.identity import Link, link_parts

UnitState = Literal["missing", "draft", "doubtful", "outdated", "approved"]
Verb = Literal[
    "keep",  # the target's text stays, at the place of its source if it has one
    "draft",  # the source is translated
    "complete",  # only the empty forms or segments beside a person's are translated
    "copy",  # the source has nothing to translate, and is taken over
    "remove",
    "shelve",  # a person's text leaves the file, and the record holds it
    "restore",  # a shelved text comes back
]

STATES: tuple[UnitState, ...] = get_args(UnitState)
TRANSLATING = ("draft", "complete")
MARKED = "marked"  # the `basis` of a person's text that its bilingual file marks as a draft


@dataclass(slots=True, eq=False)
class Action:
    """What happens to one part. `source` and `target` are indices of the parts that were given."""

    verb: Verb
    source: int | None
    target: int | None
    row: RecordRow  # for the new record. Its `target` is set once the file is written
    state: UnitState | None  # before the update. None for what is no unit of today's source
    has_own_frame: bool = False  # a person has changed the markup or the notes around the text
    has_new_layout: bool = False  # the source has changed the space or the marker before it
    is_displaced: bool = False  # a person has moved it, though the source gives the order
    recorded: RecordRow | None = None  # the old row of a text that nmtkit wrote
    failure: Sequence[RecordedIssue] = ()  # why the last run made no draft of the same source
    is_held: bool = False  # it needs a draft, but this run leaves it as it is
    is_withheld: bool = False  # its new draft, or a part of that, was too bad to be written
    approval: Sequence[str] = ()  # the text of each form, which a bilingual file marks as approved

    @property
    def is_stale(self) -> bool:
        """Whether the target has a draft of an earlier source."""
        old = self.recorded
        return bool(old and old.state != "copy" and old.source != self.row.source)

    def hold(self, is_bilingual: bool) -> None:
        """Leave the part as it is, and as the record has it, so that a later run drafts it."""
        if self.verb != "complete":
            self.row = replace(self.recorded or RecordRow("", "copy"), key=self.row.key)
        # A catalogue shows its translators what is missing by an empty entry.
        self.verb = "copy" if is_bilingual and self.target is None else "keep"
        self.is_held = True

    def approve(self, source: Part) -> None:
        """Record the part's text as a person's translation of today's source."""
        row = self.row
        self.row = RecordRow(
            row.key, "approved", source.fingerprint, frame=row.frame, layout=row.layout
        )


def plan(
    sources: Sequence[Part],
    targets: Sequence[Part],
    rows: Sequence[RecordRow] | None,
    again: bool = False,
    superseded: Container[tuple[str, str]] = (),
) -> list[Action]:
    """Return an action for each source part, in order, and then for all that has no source.

    `rows` is None if the target has no record. With `again`, every draft is redone, and otherwise
    those whose source and text are among the `superseded`.
    """
    actions = []
    for link in link_parts(sources, targets, rows):
        target = None if link.target is None else targets[link.target]
        if link.source is None:
            actions.append(_plan_without_source(link, target))
        else:
            source = sources[link.source]
            is_superseded = target is not None and (source.text, target.text) in superseded
            actions.append(_plan_part(link, source, target, again or is_superseded))
    return actions


def _is_by_nmtkit(row: RecordRow | None, target: Part | None) -> bool:
    """Tell whether nmtkit wrote a text that nobody has changed, nor approved in its file."""
    if not (row and target and row.is_by_nmtkit and row.target == target.fingerprint):
        return False
    return "approved" not in target.states or (row.state == "copy" and bool(row.basis))


def _plan_part(link: Link, source: Part, target: Part | None, again: bool) -> Action:
    """Decide what happens to a part of today's source."""
    old = link.row
    new = RecordRow(
        source.key,
        "draft" if source.units else "copy",
        source.fingerprint,
        basis=source.basis and compute_fingerprint(source.basis),
        frame=source.frame_fingerprint,
        layout=source.layout and compute_fingerprint(source.layout)[:4],
    )
    state: UnitState | None = "missing"
    verb: Verb = "draft" if source.units else "copy"
    if old and old.text and not (target and target.text):
        verb, new = "restore", replace(new, state="approved", text=old.text)
        if old.written_for not in ("", new.source):
            new = replace(new, state="outdated", written_for=old.written_for)
    elif _is_by_nmtkit(old, target):
        assert old
        is_current = (old.source, old.basis) == (new.source, new.basis)
        if source.units and old.state != "copy":
            state = "doubtful" if old.state == "doubtful" else "draft"
        if is_current and ((state != "missing" and not again) or old.state == new.state == "copy"):
            verb, new = "keep", replace(old, key=new.key, frame=new.frame, layout=new.layout)
    elif target and _has_become_copy(old, source, target):
        verb = "keep"
    elif (target and target.text) or _is_meant_to_be_empty(link, source, target):
        new = _attribute_to_person(link, new, source, target)
        state = "outdated" if new.state == "outdated" else "approved"
        verb = "complete" if target and target.text and "empty" in target.states else "keep"
    if old and target and target.original is None and new.state != "copy":
        new = replace(new, replaced=_get_replaced(old, new, target, verb))
    if old and verb == "keep" and ANY_PLACE in new.key:  # sketches take time to compute
        sketches = old.sketches[0] * (old.source == new.source), old.sketches[1]
        new = replace(new, sketches=sketches, target=old.target)
    if not source.units or (source.is_optional and not target):
        state = None
    changes = (
        _has_own_frame(old, source, target),
        bool(old and old.after and old.layout != new.layout),
    )
    recorded = old if _is_by_nmtkit(old, target) else None
    failure = old.issues if old and (old.state, old.source) == ("copy", new.source) else ()
    return Action(
        verb, link.source, link.target, new, state, *changes, link.is_displaced, recorded, failure
    )


def _has_become_copy(row: RecordRow | None, source: Part, target: Part) -> bool:
    """Tell whether somebody has given the target today's code or value, as a replace-all does."""
    is_changed = not row or (row.target != target.fingerprint and row.state != "accepted")
    return is_changed and not source.units and target.text == source.text


def _get_replaced(old: RecordRow, new: RecordRow, target: Part, verb: Verb) -> tuple[str, str]:
    """Return the last text that was given up because its source had changed, with that source."""
    written_for = old.written_for or old.source
    is_given_up = verb == "draft" or old.target != target.fingerprint
    return (written_for, old.target) if is_given_up and written_for != new.source else old.replaced


def _is_meant_to_be_empty(link: Link, source: Part, target: Part | None) -> bool:
    """Tell whether a person wants no text here. Otherwise, emptying a text asks for a new draft."""
    is_separator = not source.units and not any(map(str.isalnum, source.text))  # as in `1,000`
    if target and ("approved" in target.states or (is_separator and source.text)):
        return True
    row, fingerprint = link.row, target.fingerprint if target else ""
    is_accepted = row and row.state in ("approved", "outdated") and row.target == fingerprint
    return bool(is_accepted or link.doubt == "joined" or (row and row.state == "accepted"))


def _attribute_to_person(
    link: Link, new: RecordRow, source: Part, target: Part | None
) -> RecordRow:
    """Return the row for a person's text, which is outdated if it translates an earlier source."""
    old, part = link.row, target or Part("", "")
    is_marked = "draft" in part.states
    new = replace(new, state="approved", basis=MARKED * is_marked, doubt=link.doubt)
    if part.original not in (None, source.text):  # the file gets the new source, and a mark
        written_for = compute_fingerprint(part.original or "")
        return replace(new, state="outdated", written_for=written_for, basis=MARKED)
    if old and old.state == "accepted" and old.source != new.source:
        return replace(new, state="outdated", written_for=old.source, doubt="")
    if old and (old.state == "accepted" or (old.basis == MARKED and not is_marked)):
        return replace(new, doubt="")
    is_untouched = old and old.target == (part.fingerprint if target else "")
    # Somebody may have put an older version of the file in its place.
    earlier, text = old.replaced if old and not is_untouched else ("", "")
    if part.text and text == part.fingerprint and earlier != new.source:
        return replace(new, state="outdated", written_for=earlier)
    if old and is_untouched:
        new = replace(new, doubt=link.doubt or old.doubt)
    elif part.original is None and part.text == source.text and " " in part.text.strip():
        new = replace(new, doubt="same-as-source" if source.units else "")
    # An edit of a draft may be older than a change of its source, so the two leave it outdated.
    # One of both sides, such as a new brand name, does not bring an outdated text up to date.
    is_behind = old and old.state == "outdated" and old.source != new.source
    if old and (is_untouched or old.is_by_nmtkit or is_behind) and part.text != source.text:
        written_for = old.source if old.state == "approved" else old.written_for or old.source
        if written_for != new.source:
            return replace(new, state="outdated", written_for=written_for)
    # Whoever edits a draft in a text editor leaves its mark. Any other mark asks for a look.
    if is_marked and not (old and (old.is_by_nmtkit or old.basis == MARKED)):
        return replace(new, state="outdated", basis="")
    return new


def _has_own_frame(row: RecordRow | None, source: Part | None, target: Part | None) -> bool:
    """Tell whether a person gave a part its frame. If the source's has changed too, that wins."""
    if not target or (source and source.frame == target.frame):
        return False
    if not row:
        return True
    if source and target.original is None:
        return row.frame == source.frame_fingerprint
    return row.frame != target.frame_fingerprint


def _plan_without_source(link: Link, target: Part | None) -> Action:
    """Decide what happens to what a person has added, or to a text whose source is gone."""
    old = link.row
    if target is None:
        assert old
        return Action("shelve", None, None, old, None)
    verb: Verb = "keep"
    is_untouched = bool(old and old.target == target.fingerprint)
    if target.key.endswith("]/id"):  # an item's id stays only with the rest of the item
        verb, row = "remove", RecordRow(target.key, "copy")
    elif not old or not old.source or old.state == "accepted":
        doubt = link.doubt or (
            old.doubt if old and is_untouched and old.state == "approved" else ""
        )
        row = RecordRow(target.key, "approved", doubt=doubt)
    elif _is_by_nmtkit(old, target) or not target.text:
        has_notes = target.original is not None and _has_own_frame(old, None, target)
        verb, row = "keep" if has_notes else "remove", old
    else:
        row = replace(
            old, state="obsolete", doubt="", quality=None, issues=(), match="", similarity=0
        )
        if target.is_bound:
            verb = "shelve"
    return Action(verb, None, link.target, row, None)
