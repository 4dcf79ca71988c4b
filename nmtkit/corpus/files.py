"""Finds the files that make up a corpus, and tells what kind of corpus file each is."""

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
    """Return a file's format by its extension: `table`, `sgm`, a bilingual format, or `text`."""
    extension, kind = get_extension(path), registry.identify_format(path)
    if kind in registry.FORMATS and registry.FORMATS[kind].bilingual:
        return kind
    return "table" if extension in _TABLES else "sgm" if extension in _SGML else "text"


def are_parallel_sides(paths: Sequence[str | Path], encoding: str | None = None) -> bool:
    """Return whether two paths are a corpus's source and target side, and not two parts of it."""
    if len(paths) != 2:
        return False
    first, second = map(Path, paths)
    if first.is_dir() and second.is_dir():
        # Two folders of catalogues may each have a README.md.
        pairs = parallel_files.pair_two_folders(first, second)
        return len(pairs) > len(scan_corpus_folder(second)[0])
    if first.is_dir() or second.is_dir():
        return False
    if any(detect_corpus_format(path) not in (*_MONOLINGUAL, "table") for path in paths):
        return False
    return not all(_holds_table(path, encoding) for path in paths)


def _holds_table(path: str | Path, encoding: str | None) -> bool:
    """Return whether a file holds a table, judged by its first rows or else by its extension."""
    has_extension = detect_corpus_format(path) == "table"
    if not Path(path).is_file():  # a pipe can be read only once
        return has_extension
    try:
        return is_table(Reader(path, encoding), has_extension)
    except NmtkitError:  # the error is reported when the file is read for its pairs
        return has_extension


def list_corpus_files(paths: Sequence[str | Path]) -> list[Path]:
    """List the files that a corpus depends on, with each folder replaced by its corpus files."""
    found: list[Path] = []
    for path in map(Path, paths):
        found += _list_folder_inputs(path) if path.is_dir() else [path, *_find_records([path])]
    return found


def _list_folder_inputs(folder: Path) -> list[Path]:
    """List a folder's files that may give pairs, and the records of their drafts."""
    taken, names = scan_corpus_folder(folder)[0], parallel_files.list_documents(folder)
    if not taken and not names:
        raise build_no_corpus_error(folder)
    if len(names) <= len(taken):  # so it is not one side of a corpus
        names = parallel_files.select_multilingual(names)
    documents = [folder / name for name in names]
    return [*taken, *documents, *_find_records(documents)]


def _find_records(paths: Sequence[Path]) -> list[Path]:
    """Return these files' hidden records, which say which of their texts are only drafts."""
    records = map(locate_record, filter(parallel_files.is_parallel_format, paths))
    return list(filter(Path.is_file, records))


def build_no_corpus_error(folder: Path) -> NmtkitError:
    return NmtkitError(
        f"{folder} holds no .tsv, .csv, .tmx, .po, .mo or .xlf file, nor one with its translation, "
        "as en.json with fr.json; name two text files, or a folder for each language"
    )


def scan_corpus_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    """Divide the files under a folder into those that hold both languages, and the others.

    Both lists are sorted by name. Hidden files are in neither, nor is a second link to a file, nor
    an MO file that lies beside the PO file it was compiled from.
    """
    taken, others = [], []
    for path in _walk(folder, {folder.resolve()}):
        kind = detect_corpus_format(path)
        if kind == "ts" and not parallel_files.has_opening_tag(path, b"<TS"):
            kind = "text"  # it is TypeScript, and not a Qt translation file
        if kind == "mo" and path.with_suffix(".po").is_file():
            continue
        if kind not in _MONOLINGUAL or (get_extension(path) == ".txt" and _holds_table(path, None)):
            taken.append(path)
        else:
            others.append(path)
    return taken, others


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Yield the visible files under a folder in sorted order, skipping real paths in `seen`."""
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
