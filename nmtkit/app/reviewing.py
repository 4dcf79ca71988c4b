"""`status --list`, `export` and `accept`: units go to a person, and approvals come back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from nmtkit.app import exchange
from nmtkit.app.app import App
from nmtkit.app.exchange import Verdict
from nmtkit.app.locale_codes import to_tag
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.record import compute_fingerprint
from nmtkit.formats.registry import identify_format
from nmtkit.io.writer import open_writer
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.report import log, notify
from nmtkit.text.languages import to_locale_code
from nmtkit.update.accept import FileApproval
from nmtkit.update.guards import identify_file, lock_folder, restrict_review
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
    units, kind = list(list_units(app, locale, states)), identify_format(output)
    if Path(output).is_file():
        _check_replaceable(app, output)
    if app.failures:
        raise NmtkitError(f"{output} is not written, since it would lack the files named above")
    codes = (to_locale_code(one) if "@" in one else one for one in (app.config.source, locale))
    if kind == "po":
        content = exchange.format_po(units, to_tag(locale))
    elif kind == "xliff":
        content = exchange.format_xliff(units, list(map(to_tag, codes)))
    else:  # a text in doubt may only copy its source, or belong to another
        units = [unit for unit in units if all(issue.kind != "kept" for issue in unit.issues)]
        content = exchange.format_tmx(units, list(map(to_tag, codes)))
    quoted = (path for file in app.list_files(locale) for path in (file.source, file.target))
    with restrict_review(output, quoted, umask=0), open_writer(output) as writer:
        writer.write_bytes(content)
    return len(units)


def _check_replaceable(app: App, output: str) -> None:
    """Refuse to write over one of the app's files, or over a reviewer's work that is not taken."""
    files = [file for locale in app.locales for file in app.list_files(locale)]
    if identify_file(Path(output)) in {
        identify_file(p) for f in files for p in (f.source, f.target)
    }:
        raise NmtkitError(f"{output} is one of the app's own files; choose another name")
    if identify_format(output) == "tmx" or not Path(output).stat().st_size:
        return
    try:
        verdicts = exchange.read_verdicts(output)
    except NmtkitError:
        raise NmtkitError(
            f"{output} is no intact export; delete it, or choose another name"
        ) from None
    taken = 0
    for file, own in _sort_by_file(files, verdicts).items():
        matches = _match_verdicts(list(PlannedFile(file).list_units()), own)
        taken += sum(
            bool(unit and unit.is_settled and _is_same(unit, one)) for one, unit in matches
        )
    if taken < len(verdicts):
        raise NmtkitError(f"{output} has a reviewer's work; accept it first, or else delete it")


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
            waiting = [(approval, unit) for approval, unit in found[key] if not unit.is_settled]
            if len(waiting) > 1:
                names = " or ".join(quote(f"{unit.file}:{key}", 200) for _, unit in waiting[:3])
                raise NmtkitError(f"several files have {quote(key, 200)}; give {names}")
            for approval, unit in waiting:
                _accept_as_it_stands(approval, unit)
        return _write_approvals(app, approvals)


def _accept_as_it_stands(approval: FileApproval, unit: UnitStatus) -> None:
    name = f"{approval.file.target}: {quote(format_key(unit.key), 200)}"
    if unit.is_stale or unit.action.target is None:
        advice = "translate it in its file" if unit.action.failure else "run sync first"
        raise NmtkitError(f"{name} has no translation of today's source yet; {advice}")
    try:
        approval.add(unit)
    except InvalidTranslation as reason:
        raise NmtkitError(f"{name} is not accepted, since {reason}; correct it") from None
    if unit.state == "missing":
        notify("%s stays without a translation; to undo that, delete its line in the record", name)


def accept_verdicts(app: App, verdicts: Sequence[Verdict], locales: Sequence[str]) -> int:
    """Take in what a reviewer has approved for these locales, and return the count of units.

    A verdict is named and passed over if its source, or a person's text, has changed since.
    """
    if unfinished := sum(not verdict.is_approved for verdict in verdicts):
        notify(
            "%d unit(s) were worked on but are still marked for review, and are left", unfinished
        )
    verdicts = [verdict for verdict in verdicts if verdict.is_approved]
    with lock_folder(app.root, app.root, dry_run=False):
        files = {file: locale for locale in app.locales for file in app.list_files(locale)}
        by_file = _sort_by_file(files, verdicts)
        if verdicts and not by_file:
            raise NmtkitError("none of these units is from this app's files; check the folder")
        if lost := len(verdicts) - sum(map(len, by_file.values())):
            notify("%d unit(s) are not accepted, since their files are gone", lost)
        approvals = _open_approvals(app, [file for file in by_file if files[file] in locales])
        for approval in approvals:
            for verdict, unit in _match_verdicts(approval.units, by_file[approval.file]):
                _add_verdict(app, approval, verdict, unit)
        return _write_approvals(app, approvals)


def _sort_by_file(
    files: Iterable[LocaleFile], verdicts: Sequence[Verdict]
) -> dict[LocaleFile, list[Verdict]]:
    named = {exchange.identify_text(file.name): file for file in files}
    found = defaultdict(list)
    for verdict in verdicts:
        if verdict.file in named:
            found[named[verdict.file]].append(verdict)
    return found


def _match_verdicts(
    units: Sequence[UnitStatus], verdicts: Sequence[Verdict]
) -> Iterator[tuple[Verdict, UnitStatus | None]]:
    """Yield each verdict with its unit, or with None if none has that source and identity now."""
    found: dict[tuple[str, str], UnitStatus] = {}
    for unit in units:
        source = compute_fingerprint(unit.source)
        found.setdefault((compute_fingerprint(unit.former_key), source), unit)
        for name in (unit.key, unit.identity):
            found[compute_fingerprint(name), source] = unit
    for verdict in verdicts:
        match = found.get((verdict.key, compute_fingerprint(verdict.source)))
        # A line of JSON has only a place, which is too little to put a new text there.
        is_placed = match and not verdict.seen and match.identity != match.key
        yield verdict, None if match and is_placed and not _is_same(match, verdict) else match


def _is_same(unit: UnitStatus, verdict: Verdict) -> bool:
    return compute_fingerprint("\n".join(verdict.texts)) == compute_fingerprint(unit.target)


def _add_verdict(
    app: App, approval: FileApproval, verdict: Verdict, unit: UnitStatus | None
) -> None:
    """Approve a verdict's unit, or say why it is passed over or refused."""
    start = f"{approval.file.target}: {quote(verdict.source)} is not accepted, since"
    # Only an export has shown today's source to somebody who then chose to approve this draft.
    if not unit or (unit.is_stale and not verdict.seen):
        notify("%s its source has changed, or has another key or place", start)
    elif not _is_same(unit, verdict) and _has_newer_text(unit, verdict):
        notify(
            "%s the file has had another translation meanwhile; edit that, or export again", start
        )
    elif not unit.target and verdict.texts == [unit.source] and " " in unit.source.strip():
        notify("%s it only repeats its source", start)  # as tools do with what is left blank
    elif not (unit.is_settled and _is_same(unit, verdict)):
        try:
            approval.add(unit, None if _is_same(unit, verdict) else verdict.texts)
        except InvalidTranslation as reason:
            app.failures += 1
            log.error("%s %s", start, reason)


def _has_newer_text(unit: UnitStatus, verdict: Verdict) -> bool:
    """Tell whether a unit has a person's text that the reviewer may not have seen."""
    is_persons = bool(unit.target) and not unit.action.recorded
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
