"""Approving a file's units, as they stand or with a reviewer's texts. No other text changes."""

import re
from collections.abc import Mapping, Sequence

from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.document import Unit
from nmtkit.formats.gettext.catalogue import explain_line_breaks
from nmtkit.markup.segment import InvalidTranslation, Span
from nmtkit.quality.issues import Translation
from nmtkit.quality.spans import check_translation
from nmtkit.update.apply import apply
from nmtkit.update.holding import find_group
from nmtkit.update.output import OutputFile
from nmtkit.update.plan import TRANSLATING, Action
from nmtkit.update.status import LocaleFile, PlannedFile, UnitStatus

_BLOCK_MARK = re.compile(r"\A(\d*)([.)>#*+-])")  # in Markdown


class FileApproval:
    """The approvals for one file, which are collected and then written together."""

    def __init__(self, file: LocaleFile) -> None:
        self._output = OutputFile(file.target, file.source)
        self._planned = PlannedFile(file)
        self._chosen: dict[Action, tuple[UnitStatus, list[str]]] = {}
        self.file, self.units = file, list(self._planned.list_units())

    def _find_group(self, action: Action) -> str:
        return find_group(self._planned.merge.sources[action.source or 0])

    def add(self, unit: UnitStatus, texts: Sequence[str] | None = None) -> None:
        """Approve a unit with a text for each form, or as it stands.

        A text that cannot stand for today's source raises `InvalidTranslation`.
        """
        old = [form.target for form in unit.forms]
        new = old if texts is None else list(texts)
        if len(new) != len(old):
            raise InvalidTranslation(f"it needs {len(old)} form(s), and has {len(new)}")
        if new != old and not all(form.id for form in unit.forms):
            raise InvalidTranslation("it can be edited only in its own file")
        if new != old or unit.is_stale or unit.state == "outdated":
            for form, text in zip(unit.forms, new, strict=True):
                _check_text(text, form, self.file.kind, self.file.options.languages[1])
        if new != old and self._planned.merge.has_notes:
            new = list(map(_fit_into_block, new, unit.forms))
        self._chosen[unit.action] = unit, new

    def write(self) -> int:
        """Write the file and its record, and return how many units were approved."""
        if not self._chosen:
            return 0
        merge, pair = self._planned.merge, self._planned.pair
        found = self._approve_actions()
        self._hold_other_actions()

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

    def _approve_actions(self) -> Mapping[str, str]:
        """Make the chosen actions approve their parts. Return the texts to fill in, by unit."""
        merge, found = self._planned.merge, dict[str, str]()
        for action, (unit, texts) in self._chosen.items():
            if action.verb in TRANSLATING:
                action.hold(merge.is_bilingual)
            if merge.is_bilingual:
                action.approval = texts if all(texts) else ()
            elif texts != [form.target for form in unit.forms]:
                action.verb = "draft"
                found |= {form.id: text for form, text in zip(unit.forms, texts, strict=True)}
            action.approve(merge.sources[action.source or 0])
        return found

    def _hold_other_actions(self) -> None:
        """Leave the rest to the next update, unless a gap would shift or break what is approved."""
        merge, pair = self._planned.merge, self._planned.pair
        if pair.target is None and (pair.is_copy or merge.has_notes or merge.is_bilingual):
            for action in self._planned.actions if merge.is_bilingual else ():
                if action not in self._chosen:
                    action.hold(is_bilingual=True)
            return  # such a file is written whole
        added = {self._find_group(action) for action in self._chosen if action.target is None}
        for action in self._planned.actions:
            if action in self._chosen or (merge.has_notes and action.verb not in TRANSLATING):
                continue  # a page's markup must follow its source as a whole
            if action.verb == "remove":
                action.verb = "keep"
            elif action.verb in (*TRANSLATING, "copy"):
                is_needed = not merge.has_notes and self._find_group(action) in added
                if not (is_needed and action.target is None):
                    action.hold(is_bilingual=False)


def _check_text(text: str, form: Unit, kind: str, language: str) -> None:
    """Raise `InvalidTranslation` unless a text can stand for its source."""
    source = form.source
    if not text.strip():
        raise InvalidTranslation("it is blank")
    if kind == "po" and (reason := explain_line_breaks(source, text)):
        raise InvalidTranslation(reason)
    check_translation(source, text, form.syntax, "person", False, language)


def _fit_into_block(text: str, form: Unit) -> str:
    """Return a page's text so that it stays one block, although it may begin with `1.`."""
    text = re.sub(r"\s*\n\s*", "\n" if "\n" in form.source else " ", text.strip())
    starts = (form.syntax.parse(one)[0] for one in (text, form.source))
    has_marker, needs_marker = (isinstance(s, Span) and s.kind == "boundary" for s in starts)
    if has_marker and not needs_marker:
        text = _BLOCK_MARK.sub(r"\1\\\2", text)
    return form.syntax.write(form.syntax.parse(text))
