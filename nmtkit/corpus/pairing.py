"""Reads sentence pairs from a corpus in any form: text files, tables, catalogues or folders."""

import errno
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, product, starmap
from pathlib import Path
from typing import NamedTuple

from nmtkit.corpus import checks, parallel_files
from nmtkit.corpus.files import (
    are_parallel_sides,
    build_no_corpus_error,
    detect_corpus_format,
    scan_corpus_folder,
)
from nmtkit.corpus.parallel_files import Files, ParallelDocument
from nmtkit.corpus.sgml import read_text_or_sgml
from nmtkit.corpus.tables import TableLayout, read_table
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Document, ReadOptions
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.registry import FORMATS, identify_format, read_document
from nmtkit.io.reader import Reader, Source, zip_lines
from nmtkit.markup.plurals import Counted
from nmtkit.markup.segment import PLAIN, Syntax
from nmtkit.report import log
from nmtkit.text.languages import (
    OtherLanguagesError,
    detect_folder_locale,
    is_compatible_locale,
    is_compatible_locale_and_script,
    to_base_code,
    to_locale_code,
)
from nmtkit.text.records import split_tokens

_BILINGUAL = [kind for kind, entry in FORMATS.items() if entry.bilingual]
_OTHER_ORDER = "name the files in the other order"
_OTHER_COLUMNS = (
    "order the columns with --columns, as in 2,1, or name the languages in a header row"
)


@dataclass(frozen=True)
class CorpusOptions:
    """Options for reading a corpus. A field that is None is detected from each file.

    A memory index stores these fields by name.
    """

    languages: Sequence[str] = ()
    format: str | None = None
    encoding: str | None = None
    layout: TableLayout = field(default_factory=TableLayout)
    check_direction: bool = True
    markup: str = "auto"


class UnitPair(NamedTuple):
    """A whole unit and its approved translation, as a file has them."""

    source: str
    target: str
    context: str = ""
    syntax: Syntax = PLAIN
    file: str = ""
    line: int = 0  # 0 if it is unknown
    key: str = ""  # in a format that has keys
    date: str = ""

    @property
    def timestamp(self) -> float:
        """The date that the file states, as a POSIX timestamp, or 0 if it states no valid one."""
        try:
            return datetime.fromisoformat(self.date).replace(tzinfo=UTC).timestamp()
        except ValueError:
            return 0

    def to_line(self) -> str:
        """Return `source TAB target` on one line, or "" if both sides are blank."""
        source, target = _to_one_line(self.source), _to_one_line(self.target)
        return f"{source}\t{target}" if source or target else ""

    def swap_sides(self) -> "UnitPair":
        return self._replace(source=self.target, target=self.source)


_Pairs = Iterator[UnitPair]


def read_pair_lines(
    paths: Sequence[str], options: CorpusOptions, drained: Callable[[], None] | None = None
) -> Iterator[str]:
    """Yield a corpus as lines of `source TAB target`, with multi-line units cut into lines.

    `paths` are two sides, or any number of files and folders. `drained` is passed to `Source`.
    """
    yield from map(UnitPair.to_line, _CorpusReader(options, drained, cut=True).read(paths))


def list_sample_pairs(pairs: Iterable[UnitPair]) -> Iterator[UnitPair]:
    """Yield the plural forms among these pairs, each with a sample number in place of its count."""
    for pair in pairs:
        if isinstance(pair.syntax, Counted):
            texts = pair.syntax.fill_in_sample(*map(normalise_text, pair[:2]))
            yield from [UnitPair(*texts)] if texts else ()


def read_training_pairs(paths: Sequence[str], options: CorpusOptions) -> Iterator[UnitPair]:
    """Yield the pairs of `read_pair_lines`, each with its unit's context, key and date."""
    return _CorpusReader(options, None, cut=True).read(paths)


def read_unit_pairs(paths: Sequence[str], options: CorpusOptions) -> Iterator[UnitPair]:
    """Yield a corpus's whole units with their translations, markup and line breaks intact."""
    return _CorpusReader(options, None, cut=False).read(paths)


def is_read_as_two_sides(paths: Sequence[str], options: CorpusOptions) -> bool:
    if options.format:
        has_both = options.format == "table" or options.format in _BILINGUAL
        return not has_both and len(paths) == 2
    return are_parallel_sides(paths, options.encoding)


def _to_one_line(text: str) -> str:
    """Replace tabs, line breaks and runs of spaces by one space, and strip the ends."""
    text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
    return " ".join(split_tokens(text)) if "  " in text else text.strip(" ")


def normalise_text(text: str) -> str:
    """Return the text in Unicode NFC, with a space for each NUL."""
    return unicodedata.normalize("NFC", text).replace("\0", " ")  # an escape can spell NUL


class _LanguageFilter(NamedTuple):
    """The locales by which the files of a folder are picked, and the test that compares two."""

    codes: Sequence[str] = ()
    fit: Callable[[str, str], bool] = is_compatible_locale

    def check(self, name: str, stated: Sequence[str]) -> None:
        """Raise `OtherLanguagesError` if none of the languages that a file states is wanted."""
        known = list(filter(None, stated))
        if known and self.codes and not any(starmap(self.fit, product(known, self.codes))):
            raise OtherLanguagesError(f"{name} translates into {known[-1]}")


def _is_reversed(name: str, stated: tuple[str, str], languages: Sequence[str]) -> bool:
    """Return whether a file runs from the wanted target language to the wanted source language.

    A file that states any other language raises `OtherLanguagesError`.
    """
    source, target = map(to_base_code, stated)
    wanted = list(map(to_base_code, languages))
    for preposition, code in ("into", target), ("from", source):
        if code and wanted and code not in wanted:
            raise OtherLanguagesError(
                f"{name} translates {preposition} {code}; correct the languages"
            )
    return bool(wanted) and wanted[0] == target != wanted[1]


class _CorpusReader:
    """A reader of corpus files, one after another, which checks that their languages agree."""

    def __init__(
        self, options: CorpusOptions, drained: Callable[[], None] | None, cut: bool
    ) -> None:
        self._options, self._drained, self._cut = options, drained, cut
        self._labels: dict[int, tuple[str, str]] = {}  # by side: its language and first file
        self._variants: set[str] = set()  # the target locales of the files

    def read(self, paths: Sequence[str]) -> _Pairs:
        """Return the pairs of these paths, which are either two sides or parts of one corpus."""
        # This is checked first, or a stray argument would turn two sides into three bad tables.
        if missing := [path for path in paths if path != "-" and not os.path.lexists(path)]:
            raise NmtkitError(f"cannot read {missing[0]}: {os.strerror(errno.ENOENT)}")
        if is_read_as_two_sides(paths, self._options):
            return self._read_sides(paths)
        return self._read_parts(paths or ["-"])

    def _read_sides(self, paths: Sequence[str]) -> _Pairs:
        """Return the pairs of a source file or folder and its target file or folder."""
        first, second = map(Path, paths)
        if first.is_dir() and second.is_dir():
            files = parallel_files.pair_two_folders(first, second)
            return self._read_parallel_files(files, f"{first} and {second}")
        kind = self._options.format or parallel_files.detect_parallel_format(paths)
        if kind in FORMATS:
            pairs = self._read_two_documents(kind, (first, second), certain=True)
            return self._check_direction(pairs, f"{first} and {second}", _OTHER_ORDER)
        are_documents = all(map(parallel_files.is_parallel_format, paths))
        if not kind and are_documents and first.suffix != second.suffix:
            raise NmtkitError(f"{first} and {second} differ in format; convert one of them")
        readers = list(map(self._open_reader, paths))
        rows = zip_lines(*((reader.name, read_text_or_sgml(reader)) for reader in readers))
        name = " and ".join(reader.name for reader in readers)
        return self._pair_rows(rows, name, _OTHER_ORDER)

    def _read_parallel_files(self, files: Sequence[Files], name: str) -> _Pairs:
        """Return the pairs of many parallel files, whose direction is checked together."""

        def read_all() -> _Pairs:
            for both in files:
                kind = identify_format(both[0])
                with suppress(WrongFileKind):
                    yield from self._read_two_documents(kind, both, certain=False)

        found, languages = read_all(), self._options.languages
        # Android's `values/` names no language, so it could be taken for German.
        lacks_english = languages and checks.USUAL_SOURCE not in map(to_base_code, languages)
        if files and lacks_english and self._options.check_direction:
            found = checks.check_source_language(found, languages[1], languages, name)
        return self._check_direction(found, name, _OTHER_ORDER)

    def _read_two_documents(self, kind: str, files: Files, certain: bool) -> _Pairs:
        """Yield the pairs of one monolingual file and its translation, both of format `kind`."""
        reading = ReadOptions((), self._options.markup, self._options.encoding, certain)
        document, name = ParallelDocument(kind, files, reading), str(files[1])
        reverse = _is_reversed(name, document.languages, self._options.languages)
        for pair in self._pair_units(document, name, FORMATS[kind].keyed):
            yield pair.swap_sides() if reverse else pair

    def _read_parts(self, paths: Sequence[str]) -> _Pairs:
        """Yield the pairs of files and folders that each hold both languages."""
        plain = [p for p in paths if detect_corpus_format(p) == "text" and Path(p).is_file()]
        if len(plain) == len(paths) == 2 and not self._options.format:
            log.warning(
                "%s and %s have tabs throughout, so they are read as two tables; "
                "--format table confirms that, and --format text makes them two sides",
                *paths,
            )
        for path in paths:
            if path != "-" and Path(path).is_dir():
                yield from self._read_folder(Path(path))
            else:
                yield from self._read_file(path, _LanguageFilter())
        if len(self._variants - {to_base_code(code) for code in self._variants}) > 1:
            log.warning(
                "the catalogues are in %s; --langs with a region picks one of them",
                ", ".join(sorted(self._variants)),
            )

    def _read_folder(self, folder: Path) -> _Pairs:
        """Yield the pairs of a folder's files in the wanted languages, skipping other languages."""
        files, others = scan_corpus_folder(folder)
        locales = self._find_parallel_files(folder, needed=not files)
        yield from self._read_parallel_files(locales, str(folder))
        paired = set(chain(*locales))
        if locales:  # files of other locales need no warning
            names = parallel_files.select_multilingual(parallel_files.list_documents(folder))
            paired |= {folder / name for name in names}
        if others := [path for path in others if path not in paired]:
            log.warning(
                "%s: left out %d file(s) with another ending or no translation, such as %s",
                *(folder, len(others), others[0].relative_to(folder)),
            )
        wanted = list(map(to_locale_code, self._options.languages))
        # en_GB.po beside fr.po is no part of an en-fr corpus, unless the messages are French.
        foreign = [code for code in wanted if to_base_code(code) != checks.USUAL_SOURCE]
        # The first of these ever looser filters that passes a file decides.
        for into in (
            _LanguageFilter(foreign, is_compatible_locale_and_script),
            _LanguageFilter(foreign),
            _LanguageFilter(wanted),
        ):
            skipped = []
            found = False
            for path in files:
                try:
                    for pair in self._read_file(str(path), into):
                        found = True
                        yield pair
                except OtherLanguagesError as error:
                    skipped.append(error)
            if found or not skipped:
                if skipped:
                    log.info("%s: left out %d file(s) in other languages", folder, len(skipped))
                return
        if not locales:
            raise NmtkitError(f"{folder} has no file in these languages; {skipped[0]}")

    def _find_parallel_files(self, folder: Path, needed: bool) -> list[Files]:
        """Pair a folder's monolingual files by locale. If `needed`, finding none is an error."""
        languages = self._options.languages
        if found := parallel_files.pair_locale_folder(folder, languages) if languages else []:
            return found
        if needed and parallel_files.select_multilingual(parallel_files.list_documents(folder)):
            advice = "correct the languages" if languages else "choose two with --langs"
            raise NmtkitError(f"{folder} has files for several locales; {advice}")
        if needed:
            raise build_no_corpus_error(folder)
        return []

    def _read_file(self, path: str, into: _LanguageFilter) -> _Pairs:
        """Return the pairs of a table or a bilingual file, whose languages must pass `into`."""
        options = self._options
        kind = options.format or detect_corpus_format(path)
        parallel = options.format or parallel_files.detect_parallel_format([path])
        if parallel in FORMATS and FORMATS[parallel].keyed and parallel not in _BILINGUAL:
            raise NmtkitError(
                f"{path} holds one language; name just it and its translation, or their folder"
            )
        if kind in FORMATS:
            return self._read_bilingual(kind, Source(path, drained=self._drained), into)
        reader = self._open_reader(path)
        rows = read_table(reader, options.layout, options.languages)
        return self._pair_rows(rows, reader.name, _OTHER_COLUMNS)

    def _pair_rows(self, rows: Iterable[Sequence[str]], name: str, advice: str) -> _Pairs:
        """Turn rows of source and target into pairs, checking their alignment and direction."""
        pairs = (UnitPair(row[0], row[1], "", PLAIN, name) for row in rows)
        return self._check_direction(checks.check_alignment(pairs, name), name, advice)

    def _read_bilingual(self, kind: str, source: Source, into: _LanguageFilter) -> _Pairs:
        """Return the pairs of a bilingual file such as PO or TMX, in the wanted direction."""
        name, languages = source.name, tuple(self._options.languages)
        into.check(name, [detect_folder_locale(name)])  # spares reading other locales
        reading = ReadOptions(languages, self._options.markup, self._options.encoding)
        document = read_document(kind, source, reading)
        if kind == "xcstrings" and not document.languages[1]:
            raise NmtkitError(f"{name} has several languages, or only one; pick two with --langs")
        into.check(name, document.languages)
        reverse = _is_reversed(name, document.languages, languages)
        self._note_languages(name, document.languages)
        keyed = FORMATS[kind].keyed
        pairs = self._pair_units(document, name, keyed)
        stated_source, stated_target = document.languages
        if languages and stated_target and not stated_source and self._options.check_direction:
            pairs = checks.check_source_language(pairs, stated_target, languages, name)
        if reverse:
            pairs = map(UnitPair.swap_sides, pairs)
        if not keyed:
            pairs = checks.check_alignment(pairs, name)
        return self._check_direction(pairs, name, "correct the languages that it states")

    def _pair_units(self, document: Document, name: str, keyed: bool) -> _Pairs:
        """Yield a document's approved units as pairs, cut into lines if this reader cuts."""
        skipped = 0
        for unit in document.list_units():
            if unit.state != "approved":
                skipped += 1
                continue
            if self._cut and unit.is_further_form:
                continue
            texts: Iterable[tuple[str, str]] = [(unit.source, unit.target)]
            if self._cut:
                source, target = normalise_text(unit.source), normalise_text(unit.target)
                texts = document.split_into_training_pairs(
                    unit._replace(source=source, target=target)
                )
            key = unit.id if keyed else ""
            for pair in texts:
                yield UnitPair(*pair, unit.context, unit.syntax, name, unit.line, key, unit.date)
        if skipped:
            log.info("%s: skipped %d untranslated or fuzzy entries", name, skipped)

    def _open_reader(self, path: str) -> Reader:
        return Reader(path, self._options.encoding, drained=self._drained)

    def _check_direction(self, pairs: _Pairs, name: str, advice: str) -> _Pairs:
        """Wrap the pairs in the check of their direction, if the options ask for it."""
        if self._options.languages and self._options.check_direction:
            return checks.check_direction(pairs, self._options.languages, name, advice)
        return pairs

    def _note_languages(self, name: str, stated: tuple[str, str]) -> None:
        """Record the languages that a file states, and raise an error if an earlier file differs.

        A file that states both is exempt when languages are given, since it can be turned to fit.
        """
        if self._options.languages and all(stated):
            return
        self._variants.add(stated[1])
        for side, code in enumerate(map(to_base_code, stated)):
            if code:
                first, other = self._labels.setdefault(side, (code, name))
                if first != code:
                    advice = "leave one out" if self._options.languages else "choose with --langs"
                    raise NmtkitError(
                        f"{other} translates {('from', 'into')[side]} {first}, "
                        f"but {name} {('from', 'into')[side]} {code}; {advice}"
                    )
