"""Which files make up a corpus, and what each of them holds."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from nmtkit.corpus import parallel_files
from nmtkit.corpus.tables import is_table
from nmtkit.errors import NmtkitError
from nmtkit.formats import registry
from nmtkit.formats.record import locate_record
from nmtkit.io.reader import Reader, get_extension

_TABLES = (".tsv", ".tab", ".csv")
_SGML = (".sgm", ".sgml")
_MONOLINGUAL = ("text", "sgm")


def detect_corpus_format(path: str | Path) -> str:
    """By the file's ending: `table`, `sgm`, a format with both languages, or else `text`."""
    ending, kind = get_extension(path), registry.identify_format(path)
    if kind in registry.FORMATS and registry.FORMATS[kind].bilingual:
        return kind
    return "table" if ending in _TABLES else "sgm" if ending in _SGML else "text"


def are_parallel_sides(paths: Sequence[str | Path], encoding: str | None = None) -> bool:
    """Whether these are two files or folders with one language each, not parts of one corpus."""
    if len(paths) != 2:
        return False
    first, second = map(Path, paths)
    if first.is_dir() and second.is_dir():
        # Two folders of catalogues may each have a README.md.
        return len(parallel_files.across(first, second)) > len(scan_corpus_folder(second)[0])
    if first.is_dir() or second.is_dir():
        return False
    if any(detect_corpus_format(path) not in (*_MONOLINGUAL, "table") for path in paths):
        return False
    return not all(_holds_table(path, encoding) for path in paths)


def _holds_table(path: str | Path, encoding: str | None) -> bool:
    named = detect_corpus_format(path) == "table"
    if not Path(path).is_file():  # a pipe can be read only once
        return named
    try:
        return is_table(Reader(path, encoding), named)
    except NmtkitError:  # reading it in earnest will say why
        return named


def list_corpus_files(paths: Sequence[str | Path]) -> list[Path]:
    """The files named, in their order, with each folder replaced by those that may give pairs."""
    found: list[Path] = []
    for path in map(Path, paths):
        found += _sources_of_pairs(path) if path.is_dir() else [path, *_records([path])]
    return found


def _sources_of_pairs(folder: Path) -> list[Path]:
    taken, names = scan_corpus_folder(folder)[0], parallel_files.documents_in(folder)
    if not taken and not names:
        raise build_no_corpus_error(folder)
    if len(names) <= len(taken):  # so it is not one side of a corpus
        names = parallel_files.in_several_languages(names)
    documents = [folder / name for name in names]
    return [*taken, *documents, *_records(documents)]


def _records(paths: Sequence[Path]) -> list[Path]:
    """They say which of a file's texts are drafts, and so no pairs."""
    return list(
        filter(Path.is_file, map(locate_record, filter(parallel_files.is_parallel_format, paths)))
    )


def build_no_corpus_error(folder: Path) -> NmtkitError:
    return NmtkitError(
        f"{folder} holds no .tsv, .csv, .tmx, .po, .mo or .xlf file, nor one with its translation, "
        "as en.json with fr.json; name two text files, or a folder for each language"
    )


def scan_corpus_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    """The tables and files in two languages at any depth, sorted by name, and the other files.

    Hidden files are in neither list, nor is a second link to a file, nor an MO file that lies
    beside the PO file it was compiled from.
    """
    taken, others = [], []
    for path in _walk(folder, {folder.resolve()}):
        kind = "text" if _is_typescript(path) else detect_corpus_format(path)
        if kind == "mo" and path.with_suffix(".po").is_file():
            continue
        if kind not in _MONOLINGUAL or (get_extension(path) == ".txt" and _holds_table(path, None)):
            taken.append(path)
        else:
            others.append(path)
    return taken, others


def _is_typescript(path: Path) -> bool:
    return detect_corpus_format(path) == "ts" and not parallel_files.begins_with(path, b"<TS")


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    try:
        paths = sorted(folder.iterdir(), key=os.fsencode)
    except OSError as error:
        raise NmtkitError(f"cannot read {folder}: {error.strerror}") from None
    for path in paths:
        real = Path(os.path.realpath(path))
        # Excel leaves a lock file, ~$name, beside an open table.
        if path.name.startswith((".", "~$")) or real in seen:
            continue
        if path.is_dir() or detect_corpus_format(path) not in _MONOLINGUAL:
            seen.add(real)
        yield from _walk(path, seen) if path.is_dir() else [path]
