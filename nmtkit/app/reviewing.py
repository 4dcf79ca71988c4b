"""`status --list`, `export` and `accept`: units go to a person, and approvals come back."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from nmtkit.app import exchange
from nmtkit.app.app import App
from nmtkit.app.exchange import Verdict
from nmtkit.app.locale_codes import to_tag
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.record import ANY_PLACE, compute_fingerprint
from nmtkit.formats.registry import identify_format
from nmtkit.io.writer import compute_derived_umask, open_writer, restrict_new_files
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.report import log, notify
from nmtkit.text.languages import to_locale_code
from nmtkit.update.accept import FileApproval
from nmtkit.update.guards import identify_file, lock_folder
from nmtkit.update.plan import UnitState
from nmtkit.update.status import LocaleFile, PlannedFile, UnitStatus


def list_units(app: App, locale: str, states: Collection[UnitState]) -> Iterator[UnitStatus]:
    """Yield a language's units that are in one of these states, in the order of its files."""
    for file in app.list_files(locale):
        with app.isolate_failure(file.target):
            summary = file.skim()
            if not summary or any(summary.counts[state] for state in states):
                yield from [u for u in PlannedFile(file).list_units() if u.state in states]


def export(app: App, locale: str, states: Collection[UnitState], output: str) -> int:
    """Write a language's units in the format that the output's name gives, and count them."""
    own = (file for one in app.locales for file in app.list_files(one))
    if any(
        identify_file(Path(output)) == identify_file(p) for f in own for p in (f.source, f.target)
    ):
        raise NmtkitError(f"{output} is one of the app's own files; choose another name")
    units, kind = list(list_units(app, locale, states)), identify_format(output)
    tags = (
        to_tag(to_locale_code(one) if "@" in one else one) for one in (app.config.source, locale)
    )
    if kind == "po":
        content = exchange.format_po(units, to_tag(locale))
    elif kind == "xliff":
        content = exchange.format_xliff(units, list(tags))
    else:  # a text in doubt may only copy its source, or belong to another
        units = [unit for unit in units if not unit.issues]
        content = exchange.format_tmx(units, list(tags))
    quoted = (path for file in app.list_files(locale) for path in (file.source, file.target))
    with restrict_new_files(compute_derived_umask(quoted, output)), open_writer(output) as writer:
        writer.write_bytes(content)
    return len(units)


def accept_keys(app: App, locale: str, keys: Sequence[str]) -> int:
    """Approve the units with these keys as they stand, or none if one is unclear. Count them."""
    with lock_folder(app.root, app.root, dry_run=False):
        approvals = _open_approvals(app, list(app.list_files(locale)))
        found = defaultdict(list)
        for approval in approvals:
            for unit in approval.units:
                for name in {unit.key, format_key(unit.key)}:
                    found[name].append((approval, unit))
                    found[f"{unit.file}:{name}"].append((approval, unit))
        for key in keys:
            if key not in found:
                near = get_close_matches(key, found, 1)
                advice = f"did you mean {quote(near[0], 200)}?" if near else "see `status --list`"
                raise NmtkitError(f"{locale} has no unit {quote(key, 200)}; {advice}")
            waiting = [
                (a, unit) for a, unit in found[key] if unit.state != "approved" or unit.issues
            ]
            if len(waiting) > 1:
                names = " or ".join(quote(f"{unit.file}:{key}", 200) for _, unit in waiting[:3])
                raise NmtkitError(f"several files have {quote(key, 200)}; give {names}")
            for approval, unit in waiting:
                approval.add(unit)
        return _write_approvals(app, approvals)


def accept_verdicts(app: App, verdicts: Sequence[Verdict], locales: Sequence[str]) -> int:
    """Take in what a reviewer has approved for these locales, and return the count of units.

    A verdict is named and passed over if its source, or a person's text, has changed since.
    """
    by_file = defaultdict(list)
    for verdict in verdicts:
        by_file[verdict.file].append(verdict)
    with lock_folder(app.root, app.root, dry_run=False):
        files = {f: one for one in app.locales for f in app.list_files(one)}
        named = {
            f: by_file.pop(n) for f in files if (n := exchange.identify_file(f.name)) in by_file
        }
        if by_file and not named:
            raise NmtkitError("none of these units is from this app's files; check the folder")
        for verdict in (verdict for left in by_file.values() for verdict in left):
            notify("%s is not accepted, since its file is gone", quote(verdict.source))
        approvals = _open_approvals(app, [file for file in named if files[file] in locales])
        for approval in approvals:
            _add_verdicts(app, approval, named[approval.file])
        return _write_approvals(app, approvals)


def _add_verdicts(app: App, approval: FileApproval, verdicts: Sequence[Verdict]) -> None:
    by_key, by_source = {}, defaultdict(list)
    for unit in approval.units:
        source = compute_fingerprint(unit.source)
        by_key[compute_fingerprint(unit.key), source] = unit
        if ANY_PLACE in unit.action.row.key:  # its key is a place, which may have shifted
            by_source[source].append(unit)
    for verdict in verdicts:
        source = compute_fingerprint(verdict.source)
        moved = by_source[source][0] if len(by_source[source]) == 1 else None
        start = f"{approval.file.target}: {quote(verdict.source)} is not accepted, since"
        if not (found := by_key.get((verdict.key, source), moved)):
            notify("%s its source has changed", start)
        elif compute_fingerprint("\n".join(verdict.texts)) == compute_fingerprint(found.target):
            if found.state != "approved" or found.issues:
                approval.add(found)
        elif _has_newer_text(found, verdict):
            notify("%s a person has written another translation meanwhile", start)
        else:
            try:
                approval.add(found, verdict.texts)
            except InvalidTranslation as reason:
                app.failures += 1
                log.error("%s %s", start, reason)


def _has_newer_text(unit: UnitStatus, verdict: Verdict) -> bool:
    """Tell whether a unit has a person's text that the reviewer may not have seen."""
    is_persons = unit.state in ("approved", "outdated") and bool(unit.target)
    return is_persons and exchange.identify_text(unit.target) != verdict.seen


def _open_approvals(app: App, files: Sequence[LocaleFile]) -> list[FileApproval]:
    approvals = []
    for file in files:
        with app.isolate_failure(file.target):
            app.check_writable(file.target)
            approvals.append(FileApproval(file))
    return approvals


def _write_approvals(app: App, approvals: Sequence[FileApproval]) -> int:
    count = 0
    for approval in approvals:
        with app.isolate_failure(approval.file.target):
            count += approval.write()
    return count


def format_key(key: str) -> str:
    """Return a key as a person can type it: on one line, and with `|` after gettext's context."""
    return escape_controls(key.replace("\x04", "|"))


def escape_controls(text: str) -> str:
    """Spell out line breaks, tabs and all that a terminal would take for a command."""
    return "".join(repr(c)[1:-1] if c < " " or "\x7f" <= c < "\xa0" else c for c in text)
