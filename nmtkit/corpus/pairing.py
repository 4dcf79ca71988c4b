"""Makes pairs of whatever a corpus comes as."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nmtkit.corpus import direction, slippage
from nmtkit.corpus.formats import are_sides, folder_files, format_of
from nmtkit.corpus.gettext.catalogue import Catalogue
from nmtkit.corpus.gettext.mo import read_mo
from nmtkit.corpus.gettext.pairs import (
    USUAL_MESSAGES,
    catalogue_pairs,
    check_messages,
    folder_language,
    language_of,
)
from nmtkit.corpus.gettext.po import read_po
from nmtkit.corpus.sgml import sentences
from nmtkit.corpus.tables import Layout, read_table
from nmtkit.corpus.tmx import read_tmx
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader, in_step
from nmtkit.io.source import Source
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguages, base_code, fits, full_code
from nmtkit.text.records import tokens

Pairs = Iterator[Sequence[str]]


@dataclass(frozen=True)
class Options:
    """How to read a corpus. What is None is found from each file."""

    languages: Sequence[str] = ()
    format: str | None = None
    encoding: str | None = None
    layout: Layout = field(default_factory=Layout)
    check_direction: bool = True


def pair_lines(
    paths: Sequence[str], options: Options, drained: Callable[[], None] | None = None
) -> Iterator[str]:
    """The lines of pairs from two sides, or from any files and folders. `drained` is Source's."""
    # First, since one word too many would otherwise turn two sides into three unreadable tables.
    if missing := [path for path in paths if path != "-" and not os.path.lexists(path)]:
        raise NmtkitError(f"cannot read {missing[0]}: {os.strerror(errno.ENOENT)}")
    corpus = _Corpus(options, drained)
    for pair in corpus.sides(paths) if two_sides(paths, options) else corpus.parts(paths or ["-"]):
        source, target = map(_one_line, pair)
        yield f"{source}\t{target}" if source or target else ""


def two_sides(paths: Sequence[str], options: Options) -> bool:
    """Whether these are read as the source and the target side."""
    if options.format:
        return options.format == "text" and len(paths) == 2
    return are_sides(paths, options.encoding)


def _one_line(text: str) -> str:
    text = text.replace("\t", " ").replace("\n", " ").replace("\r", " ")
    return " ".join(tokens(text)) if "  " in text else text.strip(" ")


def _check_language(name: str, own: str, into: Sequence[str]) -> None:
    if own and into and not any(fits(own, code) for code in into):
        raise OtherLanguages(f"{name} translates into {own}")


class _Corpus:
    """Reads files one after another, and sees that they agree in their languages."""

    def __init__(self, options: Options, drained: Callable[[], None] | None) -> None:
        self._options = options
        self._drained = drained
        self._labels: dict[int, tuple[str, str]] = {}  # by side: a language, and who first had it
        self._variants: set[str] = set()  # the catalogues' full codes

    def sides(self, paths: Sequence[str]) -> Pairs:
        readers = list(map(self._reader, paths))
        pairs = in_step(*((reader.name, sentences(reader)) for reader in readers))
        name = " and ".join(reader.name for reader in readers)
        return self._checked(
            slippage.watched(pairs, name), name, "name the files in the other order"
        )

    def parts(self, paths: Sequence[str]) -> Pairs:
        plain = [path for path in paths if format_of(path) == "text" and Path(path).is_file()]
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
        if len(self._variants - {base_code(code) for code in self._variants}) > 1:
            log.warning(
                "the catalogues are in %s; --langs with a region picks one of them",
                ", ".join(sorted(self._variants)),
            )

    def _folder(self, folder: Path) -> Pairs:
        """The files in the languages wanted. A folder may hold others too."""
        files, others = folder_files(folder)
        if others:
            log.warning(
                "%s: left out %d file(s) with other endings, such as %s",
                *(folder, len(others), others[0].relative_to(folder)),
            )
        wanted = list(map(full_code, self._options.languages))
        # en_GB.po beside fr.po is no part of an en-fr corpus, unless the messages are French.
        attempts = [[code for code in wanted if base_code(code) != USUAL_MESSAGES], wanted]
        for into in attempts:
            skipped = []
            found = False
            for path in files:
                try:
                    for pair in self._file(str(path), into):
                        found = True
                        yield pair
                except OtherLanguages as error:
                    skipped.append(error)
            if found or not skipped:
                if skipped:
                    log.info("%s: left out %d file(s) in other languages", folder, len(skipped))
                return
        raise NmtkitError(f"{folder} has no file in these languages; {skipped[0]}")

    def _file(self, path: str, into: Sequence[str] = ()) -> Pairs:
        """`into` limits catalogues to these languages."""
        options = self._options
        kind = options.format or format_of(path)
        source = Source(path, drained=self._drained)
        name = source.name
        if kind in ("po", "mo"):
            _check_language(name, folder_language(name), into)  # spares reading other locales
            read = read_po if kind == "po" else read_mo
            return self._catalogue(read(source, options.encoding), into)
        if kind == "tmx":
            units = read_tmx(source, options.languages, lambda *codes: self._label(name, *codes))
            return self._checked(slippage.watched(units, name), name, "correct its xml:lang codes")
        rows = read_table(self._reader(path), options.layout, options.languages)
        cure = "order the columns with --columns, as in 2,1, or name the languages in a header row"
        return self._checked(slippage.watched(rows, name), name, cure)

    def _catalogue(self, catalogue: Catalogue, into: Sequence[str]) -> Pairs:
        name, languages = catalogue.name, self._options.languages
        if own := language_of(catalogue):
            _check_language(name, own, into)
            if self._options.check_direction:
                check_messages(catalogue, languages)
            self._label(name, "", own)
            self._variants.add(own)
        pairs = catalogue_pairs(catalogue, languages)
        return self._checked(pairs, name, "state its translations' Language in its header")

    def _reader(self, path: str) -> Reader:
        return Reader(path, self._options.encoding, drained=self._drained)

    def _checked(self, pairs: Iterable[Sequence[str]], name: str, cure: str) -> Pairs:
        if self._options.languages and self._options.check_direction:
            return direction.checked(pairs, self._options.languages, name, cure)
        return iter(pairs)

    def _label(self, name: str, *languages: str) -> None:
        """Note the source and target language that a file states, where it states them."""
        for side, code in enumerate(map(base_code, languages)):
            if code:
                first, other = self._labels.setdefault(side, (code, name))
                if first != code:
                    cure = "leave one out" if self._options.languages else "choose with --langs"
                    raise NmtkitError(
                        f"{other} translates {('from', 'into')[side]} {first}, "
                        f"but {name} {('from', 'into')[side]} {code}; {cure}"
                    )
