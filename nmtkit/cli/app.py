"""The commands that serve all of an app's languages, as its nmtkit.toml describes them."""

import json
import logging
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nmtkit.cli.options import (
    combine_decorators,
    config_option,
    count_option,
    min_quality_option,
    output_file_option,
)
from nmtkit.cli.stage import Stage
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.registry import identify_format
from nmtkit.io.writer import open_writer, write_lines
from nmtkit.quality.issues import MIN_QUALITY
from nmtkit.report import log

if TYPE_CHECKING:
    from nmtkit.app.app import App
    from nmtkit.app.check import Finding
    from nmtkit.update.plan import UnitState
    from nmtkit.update.status import UnitStatus

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _split_commas(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> Any:
    names = [name.strip() for text in given for name in text.split(",")]
    if not all(names):
        raise click.BadParameter("one of the names is empty")
    return names


def _parse_states(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> Any:
    from nmtkit.update.plan import STATES

    names = _split_commas(context, parameter, given)
    _check_choices(names, STATES)
    return names


def _check_choices(names: Iterable[str], known: Sequence[str]) -> None:
    if unknown := [name for name in names if name not in known]:
        raise click.BadParameter(f"{quote(unknown[0])} is none of {', '.join(known)}")


_app_options = combine_decorators(
    click.option(
        "-l", "--locales", multiple=True, callback=_split_commas, metavar="LOCALE,…",
        help="Only these languages.",
    ),
    config_option,
)  # fmt: skip
_jobs_option = count_option("-j", "--jobs", default=1, help="Work on N languages at once.")


def _open_app(path: Path | None) -> "App":
    from nmtkit.app.app import App
    from nmtkit.app.config import locate_config, read_config

    return App(read_config(locate_config(path)))


def _open_or_scan(path: Path | None, folder: Path) -> "App":
    """Open the app of a configuration, or else that which a scan of the folder finds."""
    from nmtkit.app.app import App
    from nmtkit.app.config import CONFIG_FILE, find_config

    if path := path or find_config(folder):
        return _open_app(path)
    from nmtkit.app.scan import scan_folder

    log.info("there is no %s, so these are the files that `nmtkit scan` finds", CONFIG_FILE)
    return App(scan_folder(folder).to_config())


def _select_one(app: "App", locales: Sequence[str]) -> str:
    if len(chosen := app.select_locales(locales)) > 1:
        raise click.UsageError("name one language with -l")
    return chosen[0]


def _write_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table to standard output, with its numbers flush right."""
    rows = list(rows)
    numeric = [any(isinstance(row[n], int) for row in rows) for n in range(len(heading))]
    cells = [[f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in [heading, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    layouts = [f"{'>' if right else '<'}{n}" for right, n in zip(numeric, widths, strict=True)]
    write_lines(None, ("  ".join(map(format, row, layouts)).rstrip() for row in cells))


def _fail_for(failed: Sequence[str]) -> None:
    if failed:
        raise NmtkitError(f"{' '.join(failed)} failed, as named above; fix that, and run again")


def _fail_for_files(app: "App") -> None:
    if app.failures:
        raise NmtkitError("some files or units failed, as named above; fix them, and run again")


@click.command(cls=Stage)
@click.argument("folder", type=_FOLDER, default=".")
@click.option("--source", metavar="LOCALE", help="The source language.  [default: detected]")
def scan(folder: Path, source: str | None) -> None:
    """Find an app's files and languages, and write an nmtkit.toml for them.

    What it leaves out stands in comments. Save the result in FOLDER, read it, and commit it.

    \b
    nmtkit scan > nmtkit.toml
    """
    from nmtkit.app.scan import scan_folder

    found = scan_folder(folder, source)
    write_lines(None, found.to_lines())
    log.info("found %d set(s) of files, in %d language(s)", len(found.sets), len(found.targets))
    if folder.resolve() != Path.cwd():
        log.info("its paths start at %s, so save it there", folder)


@click.command(cls=Stage)
@_app_options
@click.option("--dry-run", is_flag=True, help="Print what would change, and write nothing.")
@click.option("--again", is_flag=True, help="Also redo the untouched drafts of earlier runs.")
@min_quality_option(help=f"Write no worse draft.  [default: the config's, or {MIN_QUALITY}]")
@_jobs_option
def sync(
    locales: list[str],
    config: Path | None,
    dry_run: bool,
    again: bool,
    min_quality: int | None,
    jobs: int,
) -> None:
    """Draft what is missing in every language, and keep people's work.

    It ends with a table of each language's new drafts, states and model.

    \b
    nmtkit sync -l de,fr
    """
    from nmtkit.app.sync import sync
    from nmtkit.models.device import use_threads
    from nmtkit.update.plan import STATES

    use_threads(1)
    app = _open_app(config)
    if min_quality is not None:
        app.config = replace(app.config, min_quality=min_quality)
    outcomes = sync(app, app.select_locales(locales), again, dry_run, jobs)
    if dry_run:
        log.info("a dry run, which would draft %d unit(s)", sum(one.drafted for one in outcomes))
    elif log.isEnabledFor(logging.INFO):
        rows = (
            [
                o.locale,
                o.drafted,
                *(o.counts[s] for s in STATES),
                "failed" if o.has_failed else o.model,
            ]
            for o in outcomes
        )
        _write_table(["locale", "new", *STATES, "model"], rows)
    _fail_for([one.locale for one in outcomes if one.has_failed])


@click.command(cls=Stage)
@_app_options
@count_option("--max-seconds", default=900, help="Train for N seconds, in all languages together.")
@_jobs_option
def learn(locales: list[str], config: Path | None, max_seconds: int, jobs: int) -> None:
    """Train each language whose approved translations have changed.

    Each has a folder under .nmtkit, in which `make publish` runs. After an interruption, the same
    command resumes.

    \b
    nmtkit learn --max-seconds 3600 -j 2
    """
    from nmtkit.app.learn import learn

    app = _open_app(config)
    lessons = learn(app, app.select_locales(locales), max_seconds, jobs)
    if log.isEnabledFor(logging.INFO):
        rows = ([one.locale, one.pairs, one.seconds, one.result] for one in lessons)
        _write_table(["locale", "pairs", "seconds", "result"], rows)
    _fail_for([one.locale for one in lessons if one.result == "failed"])


def _format_unit(locale: str, unit: "UnitStatus", as_json: bool) -> str:
    """Return a unit's line of `status --list`."""
    from nmtkit.app.reviewing import escape_controls, format_key

    if as_json:
        issues = [issue.to_record() for issue in unit.issues]
        record = {"locale": locale, "file": unit.file, "line": unit.line, "key": unit.key}
        record |= {"state": unit.state, "source": unit.source, "target": unit.target}
        line = json.dumps({**record, "quality": unit.quality, "issues": issues}, ensure_ascii=False)
    else:
        reason = "; ".join(issue.describe() for issue in unit.issues)
        quality = "-" if unit.quality is None else str(unit.quality)
        place = locale, unit.state, quality, f"{unit.file}:{unit.line}", format_key(unit.key)
        line = "\t".join(map(escape_controls, (*place, unit.source, unit.target, reason)))
    return line.encode(errors="backslashreplace").decode()  # JSON may hold half a surrogate pair


@click.command(cls=Stage)
@click.argument("folder", type=_FOLDER, default=".")
@_app_options
@click.option(
    "--list", "states", multiple=True, callback=_parse_states, metavar="STATE,…",
    help="List the units in these states, the worst first.",
)  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Write JSON lines.")
def status(
    folder: Path, locales: list[str], config: Path | None, states: list["UnitState"], as_json: bool
) -> None:
    """Count each language's missing, draft, doubtful, outdated and approved units.

    It needs no model, and writes no file. Without an nmtkit.toml, it scans FOLDER.

    \b
    nmtkit status
    nmtkit status -l de --list doubtful,outdated
    """
    from nmtkit.app.reviewing import list_units
    from nmtkit.update.plan import STATES

    app = _open_or_scan(config, folder)
    chosen = app.select_locales(locales)
    if states:
        units = ((one, unit) for one in chosen for unit in list_units(app, one, states))
        lines = [(unit.rank, _format_unit(one, unit, as_json)) for one, unit in units]
        write_lines(None, (line for _, line in sorted(lines, key=lambda line: line[0])))
    else:
        rows: list[list[str | int]] = []
        for locale in chosen:
            summaries = app.summarise(app.list_files(locale)).values()
            counts: Counter[UnitState] = sum((summary.counts for summary in summaries), Counter())
            rows.append([locale, *(counts[state] for state in STATES)])
        heading = ["locale", *STATES]
        if as_json:
            write_lines(None, (json.dumps(dict(zip(heading, row, strict=True))) for row in rows))
        else:
            _write_table(heading, rows)
    _fail_for_files(app)


def _parse_failures(
    context: click.Context, parameter: click.Parameter, given: Sequence[str]
) -> Any:
    from nmtkit.update.plan import STATES

    names = _split_commas(context, parameter, given)
    _check_choices((name for name in names if name != "error"), ("warning", *STATES))
    return names


def _format_finding(finding: "Finding", root: Path, as_json: bool) -> str:
    """Return a line of `check`. Its path starts at the current folder, so that editors find it."""
    from nmtkit.app.reviewing import escape_controls

    if as_json:
        line = json.dumps(finding._asdict(), ensure_ascii=False)
    else:
        place = f"{os.path.relpath(root / finding.file)}:{finding.line}"
        line = escape_controls(f"{place}: {finding.severity}: {finding.message} [{finding.kind}]")
    return line.encode(errors="backslashreplace").decode()


@click.command(cls=Stage)
@click.argument("folder", type=_FOLDER, default=".")
@_app_options
@click.option(
    "--fail-on", multiple=True, callback=_parse_failures, metavar="WHAT,…",
    help="Also fail on a warning, or on a unit in one of these states.",
)  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Write JSON lines.")
def check(
    folder: Path, locales: list[str], config: Path | None, fail_on: list[str], as_json: bool
) -> None:
    """List the translations that would break the program, and the likely mistakes.

    It ends with status 1 if it finds an error. It needs no model, and writes no file. Without an
    nmtkit.toml, it scans FOLDER.

    \b
    nmtkit check
    nmtkit check -l de --fail-on warning,missing
    """
    from nmtkit.app.check import check_app
    from nmtkit.update.plan import STATES

    app, counts = _open_or_scan(config, folder), Counter[str]()
    states = [state for state in STATES if state in fail_on]
    with open_writer(None) as writer:
        for finding in check_app(app, app.select_locales(locales), states):
            counts[finding.severity] += 1
            writer.write_lines([_format_finding(finding, app.root, as_json)])
    summary = f"{counts['error']:,} error(s) and {counts['warning']:,} warning(s)"
    _fail_for_files(app)
    if counts["error"] or (counts["warning"] and "warning" in fail_on):
        raise NmtkitError(f"found {summary}")
    log.info("found %s", summary)


@click.command(cls=Stage)
@click.argument("names", nargs=-1, required=True, metavar="KEY... | FILE")
@_app_options
def accept(names: tuple[str, ...], locales: list[str], config: Path | None) -> None:
    """Approve units by their keys, or take back what a reviewer has approved.

    FILE is an export, or lines from `status --list --json`, also on standard input as -.

    \b
    nmtkit accept -l de menu.open menu.quit
    nmtkit accept reviewed.xlf
    """
    from nmtkit.app.exchange import read_verdicts
    from nmtkit.app.reviewing import accept_keys, accept_verdicts

    app = _open_app(config)
    is_named_as_file = names[0].endswith((".po", ".xlf", ".xliff", ".jsonl", ".json"))
    if len(names) == 1 and (
        names[0] == "-" or not locales or (is_named_as_file and os.path.lexists(names[0]))
    ):
        if names[0] != "-" and not (is_named_as_file or os.path.lexists(names[0])):
            raise click.UsageError(
                f"there is no file {names[0]}; for a key, name its language with -l"
            )
        count = accept_verdicts(app, read_verdicts(names[0]), app.select_locales(locales))
    elif locales:
        count = accept_keys(app, _select_one(app, locales), names)
    else:
        raise click.UsageError("give one FILE, or name the keys' language with -l")
    log.info("%s unit(s) accepted", f"{count:,}")
    _fail_for_files(app)


@click.command(cls=Stage)
@_app_options
@click.option(
    "--list", "states", multiple=True, callback=_parse_states, metavar="STATE,…",
    help="Export the units in these states.  [default: all but approved]",
)  # fmt: skip
@output_file_option("-o", "--output", required=True, help="Its ending is .xlf, .po or .tmx.")
def export(locales: list[str], config: Path | None, states: list["UnitState"], output: str) -> None:
    """Write one language's units as XLIFF or PO for a reviewer, or its approved pairs as TMX.

    \b
    nmtkit export -l de --list draft,doubtful -o review.xlf
    """
    from nmtkit.app.exchange import EXPORT_FORMATS
    from nmtkit.app.reviewing import export
    from nmtkit.update.plan import STATES

    if (kind := identify_format(output)) not in EXPORT_FORMATS:
        raise click.UsageError("end the name after -o with .xlf, .po or .tmx")
    if kind == "tmx" and set(states) - {"approved"}:
        raise click.UsageError("TMX cannot mark a draft, so it takes only approved units")
    usual = [state for state in STATES if (state == "approved") == (kind == "tmx")]
    app = _open_app(config)
    count = export(app, _select_one(app, locales), states or usual, output)
    log.info("wrote %s with %s unit(s)", output, f"{count:,}")
