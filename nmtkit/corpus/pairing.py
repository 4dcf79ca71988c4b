"""Makes pairs of whatever a corpus comes as."""

import errno
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice, product, starmap
from pathlib import Path
from typing import NamedTuple

from nmtkit.corpus import checks, parallel_files
from nmtkit.corpus.files import (
    are_parallel_sides,
    build_no_corpus_error,
    detect_corpus_format,
    scan_corpus_folder,
)
from nmtkit.corpus.sgml import read_text_or_sgml
from nmtkit.corpus.tables import TableLayout, read_table
from nmtkit.errors import NmtkitError
from nmtkit.formats import registry
from nmtkit.formats.document import Document, ReadOptions, Unit
from nmtkit.formats.entries import WrongFileKind
from nmtkit.formats.registry import FORMATS, read_document
from nmtkit.io.reader import Reader, Source, zip_lines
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
_SAMPLE = 1000  # units that may show the language of a file's sources


@dataclass(frozen=True)
class CorpusOptions:
    """How to read a corpus. What is None is found from each file."""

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
    line: int = 0  # where it is known
    key: str = ""  # where the format has keys
    date: str = ""


def read_pair_lines(
    paths: Sequence[str], options: CorpusOptions, drained: Callable[[], None] | None = None
) -> Iterator[str]:
    """The lines of pairs from two sides, or from any files and folders. `drained` is Source's."""
    for pair in _Corpus(options, drained, cut=True).pairs(paths):
        source, target = _one_line(pair.source), _one_line(pair.target)
        yield f"{source}\t{target}" if source or target else ""


def read_unit_pairs(paths: Sequence[str], options: CorpusOptions) -> Iterator[UnitPair]:
    """The same pairs, before they are cut into lines."""
    return _Corpus(options, None, cut=False).pairs(paths)


def is_read_as_two_sides(paths: Sequence[str], options: CorpusOptions) -> bool:
    """Whether these are read as the source and the target side."""
    if options.format:
        has_both = options.format == "table" or options.format in _BILINGUAL
        return not has_both and len(paths) == 2
    return are_parallel_sides(paths, options.encoding)


def _one_line(text: str) -> str:
    text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
    return " ".join(split_tokens(text)) if "  " in text else text.strip(" ")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\0", " ")  # an escape can spell NUL


class _Wanted(NamedTuple):
    """The languages that the files of a folder are picked by."""

    codes: Sequence[str] = ()
    fit: Callable[[str, str], bool] = is_compatible_locale

    def check(self, name: str, stated: Sequence[str]) -> None:
        """One of the languages that a file states must fit one of these."""
        known = list(filter(None, stated))
        if known and self.codes and not any(starmap(self.fit, product(known, self.codes))):
            raise OtherLanguagesError(f"{name} translates into {known[-1]}")


_ANY = _Wanted()


def _is_reversed(name: str, stated: tuple[str, str], languages: Sequence[str]) -> bool:
    """Whether a file runs from the target language that is wanted to the source language."""
    source, target = map(to_base_code, stated)
    wanted = list(map(to_base_code, languages))
    for way, own in ("into", target), ("from", source):
        if own and wanted and own not in wanted:
            raise OtherLanguagesError(f"{name} translates {way} {own}; correct the languages")
    return bool(wanted) and wanted[0] == target != wanted[1]


def _approved(document: Document, name: str) -> Iterator[Unit]:
    skipped = 0
    for unit in document.units():
        if unit.state == "approved":
            yield unit
        else:
            skipped += 1
    if skipped:
        log.info("%s: skipped %d untranslated or fuzzy entries", name, skipped)


class _Corpus:
    """Reads files one after another, and sees that they agree in their languages."""

    def __init__(
        self, options: CorpusOptions, drained: Callable[[], None] | None, cut: bool
    ) -> None:
        self._options, self._drained, self._cut = options, drained, cut
        self._labels: dict[int, tuple[str, str]] = {}  # by side: a language, and who first had it
        self._variants: set[str] = set()  # the full codes of the files' targets

    def pairs(self, paths: Sequence[str]) -> Iterator[UnitPair]:
        # First, since one word too many would otherwise turn two sides into three bad tables.
        if missing := [path for path in paths if path != "-" and not os.path.lexists(path)]:
            raise NmtkitError(f"cannot read {missing[0]}: {os.strerror(errno.ENOENT)}")
        return (
            self._sides(paths)
            if is_read_as_two_sides(paths, self._options)
            else self._parts(paths or ["-"])
        )

    def _sides(self, paths: Sequence[str]) -> Iterator[UnitPair]:
        first, second = map(Path, paths)
        if first.is_dir() and second.is_dir():
            return self._counterparts(parallel_files.across(first, second), f"{first} and {second}")
        kind = self._options.format or parallel_files.detect_parallel_format(paths)
        if kind in FORMATS:
            pairs = self._two_documents(kind, (first, second), certain=True)
            return self._checked(pairs, f"{first} and {second}", _OTHER_ORDER)
        if (
            not kind
            and all(map(parallel_files.is_parallel_format, paths))
            and first.suffix != second.suffix
        ):
            raise NmtkitError(f"{first} and {second} differ in format; convert one of them")
        readers = list(map(self._reader, paths))
        rows = zip_lines(*((reader.name, read_text_or_sgml(reader)) for reader in readers))
        name = " and ".join(reader.name for reader in readers)
        return self._rows(rows, name, _OTHER_ORDER)

    def _counterparts(self, files: Sequence[parallel_files.Files], name: str) -> Iterator[UnitPair]:
        """Their direction is judged together, since each may be short."""

        def pairs() -> Iterator[UnitPair]:
            for both in files:
                with suppress(WrongFileKind):
                    yield from self._two_documents(
                        registry.identify_format(both[0]), both, certain=False
                    )

        found, languages = pairs(), self._options.languages
        # Android's `values/` names no language, so it could be taken for German.
        lacks_english = languages and checks.USUAL_SOURCE not in map(to_base_code, languages)
        if files and lacks_english and self._options.check_direction:
            sample = list(islice(found, _SAMPLE))
            sources = (pair.source for pair in sample)
            checks.check_source_language(sources, languages[1], languages, name)
            found = chain(sample, found)
        return self._checked(found, name, _OTHER_ORDER)

    def _two_documents(
        self, kind: str, files: parallel_files.Files, certain: bool
    ) -> Iterator[UnitPair]:
        reading = ReadOptions((), self._options.markup, self._options.encoding, certain)
        document, name = parallel_files.ParallelDocument(kind, files, reading), str(files[1])
        reverse = _is_reversed(name, document.languages, self._options.languages)
        for pair in self._unit_pairs(document, name, FORMATS[kind].keyed):
            yield pair._replace(source=pair.target, target=pair.source) if reverse else pair

    def _parts(self, paths: Sequence[str]) -> Iterator[UnitPair]:
        plain = [
            path for path in paths if detect_corpus_format(path) == "text" and Path(path).is_file()
        ]
        if len(plain) == len(paths) == 2 and not self._options.format:
            log.warning(
                "%s and %s have tabs throughout, so they are read as two tables; "
                "--format table confirms that, and --format text makes them two sides",
                *paths,
            )
        for path in paths:
            if path != "-" and Path(path).is_dir():
                yield from self._folder(Path(path))
            else:
                yield from self._file(path)
        if len(self._variants - {to_base_code(code) for code in self._variants}) > 1:
            log.warning(
                "the catalogues are in %s; --langs with a region picks one of them",
                ", ".join(sorted(self._variants)),
            )

    def _folder(self, folder: Path) -> Iterator[UnitPair]:
        """The files in the languages wanted. A folder may hold others too."""
        files, others = scan_corpus_folder(folder)
        locales = self._locales(folder, needed=not files)
        yield from self._counterparts(locales, str(folder))
        paired = set(chain(*locales))
        if locales:  # the other locales are no surprise
            names = parallel_files.in_several_languages(parallel_files.documents_in(folder))
            paired |= {folder / name for name in names}
        if others := [path for path in others if path not in paired]:
            log.warning(
                "%s: left out %d file(s) with another ending or no translation, such as %s",
                *(folder, len(others), others[0].relative_to(folder)),
            )
        wanted = list(map(to_locale_code, self._options.languages))
        # en_GB.po beside fr.po is no part of an en-fr corpus, unless the messages are French.
        foreign = [code for code in wanted if to_base_code(code) != checks.USUAL_SOURCE]
        for into in (
            _Wanted(foreign, is_compatible_locale_and_script),
            _Wanted(foreign),
            _Wanted(wanted),
        ):
            skipped = []
            found = False
            for path in files:
                try:
                    for pair in self._file(str(path), into):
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

    def _locales(self, folder: Path, needed: bool) -> list[parallel_files.Files]:
        """The files in one language that have their translation in this folder."""
        languages = self._options.languages
        if found := parallel_files.within(folder, languages) if languages else []:
            return found
        if needed and parallel_files.in_several_languages(parallel_files.documents_in(folder)):
            cure = "correct the languages" if languages else "choose two with --langs"
            raise NmtkitError(f"{folder} has files for several locales; {cure}")
        if needed:
            raise build_no_corpus_error(folder)
        return []

    def _file(self, path: str, into: _Wanted = _ANY) -> Iterator[UnitPair]:
        """`into` limits the files that state their languages to these."""
        options = self._options
        kind = options.format or detect_corpus_format(path)
        own = options.format or parallel_files.detect_parallel_format([path])
        if own in FORMATS and FORMATS[own].keyed and own not in _BILINGUAL:
            raise NmtkitError(
                f"{path} holds one language; name just it and its translation, or their folder"
            )
        if kind in FORMATS:
            return self._document(kind, Source(path, drained=self._drained), into)
        reader = self._reader(path)
        cure = "order the columns with --columns, as in 2,1, or name the languages in a header row"
        return self._rows(read_table(reader, options.layout, options.languages), reader.name, cure)

    def _rows(self, rows: Iterable[Sequence[str]], name: str, cure: str) -> Iterator[UnitPair]:
        pairs = (UnitPair(row[0], row[1], "", PLAIN, name) for row in rows)
        return self._checked(checks.check_alignment(pairs, name), name, cure)

    def _document(self, kind: str, source: Source, into: _Wanted) -> Iterator[UnitPair]:
        name, languages = source.name, tuple(self._options.languages)
        into.check(name, [detect_folder_locale(name)])  # spares reading other locales
        document = read_document(
            kind, source, ReadOptions(languages, self._options.markup, self._options.encoding)
        )
        into.check(name, document.languages)
        reverse = _is_reversed(name, document.languages, languages)
        self._label(name, document.languages)
        keyed = FORMATS[kind].keyed
        pairs = self._unit_pairs(document, name, keyed)
        origin, own = document.languages
        if languages and own and not origin and self._options.check_direction:
            sample = list(islice(pairs, _SAMPLE))
            checks.check_source_language((pair.source for pair in sample), own, languages, name)
            pairs = chain(sample, pairs)
        if reverse:
            pairs = (pair._replace(source=pair.target, target=pair.source) for pair in pairs)
        if not keyed:
            pairs = checks.check_alignment(pairs, name)
        return self._checked(pairs, name, "correct the languages that it states")

    def _unit_pairs(self, document: Document, name: str, keyed: bool) -> Iterator[UnitPair]:
        for unit in _approved(document, name):
            texts: Iterable[tuple[str, str]] = [(unit.source, unit.target)]
            if self._cut:
                source, target = _composed(unit.source), _composed(unit.target)
                texts = document.lines(unit._replace(source=source, target=target))
            key = unit.id if keyed else ""
            for pair in texts:
                yield UnitPair(*pair, unit.context, unit.syntax, name, unit.line, key, unit.date)

    def _reader(self, path: str) -> Reader:
        return Reader(path, self._options.encoding, drained=self._drained)

    def _checked(self, pairs: Iterator[UnitPair], name: str, cure: str) -> Iterator[UnitPair]:
        if self._options.languages and self._options.check_direction:
            return checks.check_direction(pairs, self._options.languages, name, cure)
        return pairs

    def _label(self, name: str, stated: tuple[str, str]) -> None:
        """Note a file's languages. One that states both can be turned to fit those wanted."""
        if self._options.languages and all(stated):
            return
        self._variants.add(stated[1])
        for side, code in enumerate(map(to_base_code, stated)):
            if code:
                first, other = self._labels.setdefault(side, (code, name))
                if first != code:
                    cure = "leave one out" if self._options.languages else "choose with --langs"
                    raise NmtkitError(
                        f"{other} translates {('from', 'into')[side]} {first}, "
                        f"but {name} {('from', 'into')[side]} {code}; {cure}"
                    )
