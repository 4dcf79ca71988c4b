"""`check`: finds the translations that would break an app, and those that are likely mistaken.

It reads only the app's files and its glossary. No model is loaded, and nothing is written.
"""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from nmtkit.app.app import App
from nmtkit.app.file_sets import FileSet, matches_or_holds
from nmtkit.errors import NmtkitError, PlacedError, quote
from nmtkit.formats.blocks import BlockDocument
from nmtkit.formats.document import Document, Unit
from nmtkit.formats.entries import EntryDocument, WrongFileKind
from nmtkit.formats.locales import is_same_language
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import Source
from nmtkit.markup.icu import ICU_CHOICE
from nmtkit.markup.placeholders import detect_message_syntax
from nmtkit.markup.plurals import Counted
from nmtkit.memory.context import UnitContext
from nmtkit.quality.issues import Issue
from nmtkit.quality.markup import find_unpaired_blocks
from nmtkit.quality.meaning import find_meaning_issues
from nmtkit.quality.spans import find_faults
from nmtkit.segment.glossary import Glossary
from nmtkit.text.plurals import PLURAL_CATEGORIES
from nmtkit.update.plan import UnitState
from nmtkit.update.status import LocaleFile, PlannedFile

_KEY = re.compile(r"[\w-]+(?:[._][\w-]+)+")  # a source that only names its message
_KEY_EXTRAS = re.compile(
    rf"(?s)^.*\x04|^(?:plurals|string-array)/|[._](?:{'|'.join(PLURAL_CATEGORIES)})$"
)
_ORNAMENTS = re.compile(r"\(?[_&](?:\w\))?|[\W_]+")

# For each source with its context: its first translation, and the file and line of that.
_FirstUses = dict[tuple[str, str], tuple[str, str, int]]


class Finding(NamedTuple):
    """A line of the report."""

    locale: str
    file: str
    line: int
    key: str
    severity: str
    kind: str
    message: str


def check_app(app: App, locales: Sequence[str], states: Collection[UnitState]) -> Iterator[Finding]:
    """Yield the findings of these languages, file by file. A unit in `states` is an error."""
    seen: set[Finding] = set()  # every language finds what is wrong with a source
    for locale in locales:
        terms = app.read_terms(locale)
        glossary = Glossary(terms) if terms else None
        first_uses: dict[FileSet, _FirstUses] = defaultdict(dict)
        for file, files in app.list_files(locale).items():
            with app.isolate_failure(file.target):
                found = _FileCheck(app, locale, file, glossary, first_uses[files]).run(states)
                for finding in sorted(found, key=attrgetter("file", "line")):
                    if finding not in seen and not _is_ignored(app, finding):
                        seen.add(finding)
                        yield finding


def _is_ignored(app: App, finding: Finding) -> bool:
    return any(
        (not rule.kinds or finding.kind in rule.kinds)
        and (not rule.files or any(matches_or_holds(one, finding.file) for one in rule.files))
        and (not rule.keys or any(_matches_key(one, finding.key) for one in rule.keys))
        for rule in app.config.ignored
    )


def _matches_key(pattern: str, key: str) -> bool:
    """Tell whether a pattern matches a key, also without its context, its type or its form."""
    names = key, _KEY_EXTRAS.sub("", key)
    return pattern in names or any(fnmatchcase(name, pattern) for name in names)


class _FileCheck:
    """The check of one translated file, and of its source's own soundness."""

    def __init__(
        self,
        app: App,
        locale: str,
        file: LocaleFile,
        glossary: Glossary | None,
        first_uses: _FirstUses,
    ) -> None:
        self._app, self._locale, self._file = app, locale, file
        self._glossary, self._first_uses = glossary, first_uses
        self._language, self._format = file.options.languages[1], FORMATS[file.kind]
        self._place = locale, file.name  # of the file that is being read
        self._found: list[Finding] = []

    def run(self, states: Collection[UnitState]) -> list[Finding]:
        """Return the findings. A file that cannot be read is one, unless it is no source at all."""
        file, target = self._file, self._place
        try:
            self._place = self._app.config.source, os.path.relpath(file.source, self._app.root)
            source = self._check_source()
            self._place = target
            if file.target.exists() and self._format.keyed:
                self._check_entries(source)
            elif file.target.exists():
                self._check_page()
            for unit in self._planned.list_units() if states else ():
                if unit.state in states:
                    details = "error", unit.state, f"it is {unit.state}"
                    self._found.append(Finding(*target, unit.line, unit.key, *details))
        except PlacedError as error:
            self._report(error.line, "", Issue("invalid-file", error.reason))
        except NmtkitError as error:
            if isinstance(error, WrongFileKind) and self._place != target:
                raise
            self._report(1, "", Issue("invalid-file", str(error)))
        return self._found

    @cached_property
    def _planned(self) -> PlannedFile:
        return PlannedFile(self._file)

    def _report(self, line: int, key: str, *issues: Issue) -> None:
        self._found += (
            Finding(*self._place, line, key, i.severity, i.kind, i.detail) for i in issues
        )

    def _check_source(self) -> Document | None:
        """Parse and check the source, unless the translation holds all that is needed of it."""
        file = self._file
        if self._format.bilingual and (file.source.suffix == ".pot" or not file.has_template):
            return None
        options = replace(file.options, languages=()) if self._format.bilingual else file.options
        source = read_document(file.kind, Source(file.source), options)
        if isinstance(source, EntryDocument):
            self._check_format(source, source)
            for unit in (one for one in source.list_units() if ICU_CHOICE.search(one.source)):
                issues = self._find_issues(unit._replace(target=unit.source))
                self._report(unit.line, unit.id, *(one for one in issues if one.kind == "syntax"))
        return source

    def _check_format(self, document: EntryDocument, source: EntryDocument) -> None:
        for line, key, kind, detail in document.list_faults(source):
            self._report(line, key, Issue(kind, detail))

    def _check_entries(self, source: Document | None) -> None:
        """Check a keyed file as it stands, and each text that the program will show of it."""
        file, is_bilingual = self._file, self._format.bilingual
        dialect = source.dialect if source else file.options.dialect
        languages = file.options.languages if is_bilingual else ()
        options = replace(file.options, languages=languages, certain=True, dialect=dialect)
        target = read_document(file.kind, Source(file.target), options)
        source = source or target
        assert isinstance(target, EntryDocument) and isinstance(source, EntryDocument)
        declared = "" if is_bilingual else target.languages[0]
        if declared and not is_same_language(declared, self._language):
            detail = f"it declares the locale {declared}, and not {self._locale}"
            self._report(1, "", Issue("invalid-file", detail))
        self._check_format(target, source)
        units = target.list_translations(source)
        for unit in _resolve_keys(units, source, target) if is_bilingual else units:
            key = unit.message_id
            if unit.target and not any(fnmatchcase(key, one) for one in options.excluded_keys):
                self._report(unit.line, key, *self._find_issues(unit), *self._find_rival(unit))

    def _check_page(self) -> None:
        """Check a page's paired markup, and each block that is known to translate its source."""
        planned = self._planned
        source, target = planned.pair.source, planned.pair.target
        if isinstance(source, BlockDocument) and isinstance(target, BlockDocument):
            for line, issue in find_unpaired_blocks(source, target):
                self._report(line, "", issue)
        for status in planned.list_units():
            if status.state != "outdated" and not (status.is_stale or status.action.row.doubt):
                for unit in (form for form in status.forms if form.id and form.target):
                    self._report(status.line, status.key, *self._find_issues(unit))

    def _find_issues(self, unit: Unit) -> list[Issue]:
        """Return a translation's errors, or else its warnings."""
        texts = unit.source, unit.target
        try:
            issues = find_faults(*texts, unit.syntax, self._language)
            if unit.source != unit.target and all(one.severity != "error" for one in issues):
                issues += find_meaning_issues(*texts, unit.syntax, self._glossary)
        except NmtkitError as error:  # it is past a limit
            return [Issue("syntax", str(error).partition("; ")[0])]
        return issues

    def _find_rival(self, unit: Unit) -> list[Issue]:
        """Report a translation that differs from an earlier one of the same source and context."""
        if isinstance(unit.syntax, Counted) or unit.target == unit.source:
            return []
        has_meaning = UnitContext(unit.context, unit.id, unit.source).has_stated_meaning
        key, use = (
            (unit.source, unit.context if has_meaning else ""),
            (unit.target, self._file.name, unit.line),
        )
        text, file, line = self._first_uses.setdefault(key, use)
        if text == unit.target or _simplify(text) == _simplify(unit.target):
            return []
        place = f"line {line}" if file == self._file.name else f"{file}:{line}"
        detail = f"{quote(unit.source)} is {quote(unit.target)} here, but {quote(text)} at {place}"
        return [Issue("inconsistent", detail)]


def _simplify(text: str) -> str:
    """Return a text without its accelerator, case, spaces and punctuation."""
    return _ORNAMENTS.sub("", text).casefold()


def _resolve_keys(units: Iterator[Unit], template: Document, target: Document) -> Iterator[Unit]:
    """Give each unit whose source is only a key the text that the template has for that key."""
    texts = {} if template is target else {unit.id: unit.target for unit in template.list_units()}
    for unit in units:
        if (text := texts.get(unit.id)) and text != unit.source:
            syntax = detect_message_syntax(text, "auto", template.dialect)
            yield unit._replace(source=text, syntax=syntax)
        elif not _KEY.fullmatch(unit.source):
            yield unit
