"""Approving a file's units, as they stand or with a reviewer's texts. No other text changes."""

from collections.abc import Mapping, Sequence

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Unit
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.quality.issues import Translation
from nmtkit.quality.spans import check_translation
from nmtkit.update.apply import apply
from nmtkit.update.holding import find_group
from nmtkit.update.output import OutputFile
from nmtkit.update.plan import TRANSLATING, Action
from nmtkit.update.status import LocaleFile, PlannedFile, UnitStatus


class FileApproval:
    """The approvals for one file, which are collected and then written together."""

    def __init__(self, file: LocaleFile) -> None:
        self._output = OutputFile(file.target, file.source)
        self._planned = PlannedFile(file)
        self._chosen: dict[Action, tuple[UnitStatus, list[str]]] = {}
        self.file, self.units = file, list(self._planned.list_units())

    def add(self, unit: UnitStatus, texts: Sequence[str] | None = None) -> None:
        """Approve a unit with a text for each form, or as it stands. Refuse a broken text."""
        old = [form.target for form in unit.forms]
        if texts is not None and list(texts) != old:
            _check_texts(unit.forms, texts, self.file.kind)
        self._chosen[unit.action] = unit, old if texts is None else list(texts)

    def write(self) -> int:
        """Write the file and its record, and return how many units were approved."""
        if not self._chosen:
            return 0
        merge, pair = self._planned.merge, self._planned.pair
        found = self._revise_actions()

        def translate(units: Sequence[Unit], *, known: Sequence[Unit]) -> list[Translation]:
            return [Translation(found.get(unit.id, "")) for unit in units]

        with pair.explain_breakage():
            applied = apply(merge, self._planned.actions, pair.parse_new, translate, ())
        written = {unit.id for unit, translation in applied.drafts if translation.text}
        if lost := found.keys() - written:
            raise NmtkitError(
                f"{pair.path} cannot take the text for {quote(min(lost))}, so it stays as it was"
            )
        pair.write(self._output, applied)
        return len(self._chosen)

    def _revise_actions(self) -> Mapping[str, str]:
        """Turn the plan into one that only approves. Return the texts to fill in, by unit."""
        merge, found = self._planned.merge, dict[str, str]()
        added = set()  # the lists and plural messages that get a new member
        for action, (unit, texts) in self._chosen.items():
            source = merge.sources[action.source or 0]
            is_edited = texts != [form.target for form in unit.forms]
            if action.verb in TRANSLATING:
                action.hold(merge.is_bilingual)
            if merge.is_bilingual:
                action.approval = texts if all(texts) else ()
            elif is_edited:
                action.verb = "draft"
                found |= {form.id: text for form, text in zip(unit.forms, texts, strict=True)}
                added |= {find_group(source)} if action.target is None else set()
            action.approve(source)
        is_whole_needed = self._planned.pair.is_copy or (merge.has_notes and not merge.targets)
        for action in self._planned.actions:
            if action.verb in TRANSLATING and action not in self._chosen:
                # The source stands in for these, since a gap would shift or break the rest.
                group = find_group(merge.sources[action.source or 0])
                is_needed = is_whole_needed or (group in added and not merge.has_notes)
                if not (is_needed and action.target is None):
                    action.hold(merge.is_bilingual)
        return found


def _check_texts(forms: Sequence[Unit], texts: Sequence[str], kind: str) -> None:
    """Raise `InvalidTranslation` unless a reviewer's texts can stand for a unit's forms."""
    if len(texts) != len(forms):
        raise InvalidTranslation(f"it needs {len(forms)} form(s), and has {len(texts)}")
    if not all(form.id for form in forms):
        raise InvalidTranslation("it can be edited only in its own file")
    for form, text in zip(forms, texts, strict=True):
        edges = {(one.startswith("\n"), one.endswith("\n")) for one in (form.source, text)}
        if kind == "po" and len(edges) > 1:
            raise InvalidTranslation("it must begin and end with the line breaks of its source")
        try:
            check_translation(form.source, text, form.syntax, "person")
        except InvalidTranslation:
            if form.source == forms[-1].source or form.id not in forms[-1].id:
                raise
            # A singular may have the count that only the plural's source shows.
            check_translation(forms[-1].source, text, forms[-1].syntax, "person")
