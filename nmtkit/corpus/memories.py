"""Pairs from translation memories (TMX) and gettext catalogues (PO)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import ParseError

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import MAX_LINE, Reader
from nmtkit.io.source import Source
from nmtkit.report import log
from nmtkit.text.languages import base_code
from nmtkit.text.verbatim import WHOLE

MAX_DEPTH = 64
MAX_CATALOGUE = 100_000_000  # characters; polib holds a whole file
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NATIVE_CODE = frozenset({"bpt", "ept", "it", "ph", "ut"})  # formatting, not text

Unit = dict[str, str]  # text by language


class _Units:
    """A parser target that keeps only the unit being read."""

    def __init__(self) -> None:
        self.finished: list[Unit] = []
        self.source_language = ""
        self.events = 0
        self._open: list[str] = []
        self._unit: Unit = {}
        self._language = self._placeholder = ""
        self._size = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        if not self._open and tag != "tmx":
            raise LineError(f"the document is <{tag}>, not <tmx>")
        self._open.append(tag)
        self.events += 1
        if len(self._open) > MAX_DEPTH:
            raise LineError(f"elements are nested more than {MAX_DEPTH} deep; export it again")
        if tag == "header":
            self.source_language = attributes.get("srclang", "")
        elif tag == "tu":
            self._unit, self._size = {}, 0
        elif tag == "tuv":
            code = attributes.get(_XML_LANG) or attributes.get("lang", "")
            # Of several variants in one language, the first counts.
            self._language = "" if _tag(code) in self._unit else _tag(code)

    def data(self, text: str) -> None:
        self.events += 1
        if self._language and "seg" in self._open:
            self._size += len(text)
            if self._size > MAX_LINE:
                raise LineError(f"a unit has more than {MAX_LINE:,} characters; split it")
            if _NATIVE_CODE.isdisjoint(self._open):
                self._unit[self._language] = self._unit.get(self._language, "") + text
            elif self._open[-1] == "ph":
                self._placeholder += text

    def end(self, tag: str) -> None:
        closed = self._open.pop()
        if closed == "ph":  # a placeholder such as {0} is text, and a line break parts words
            text, self._placeholder = self._placeholder, ""
            self.data(text if WHOLE.fullmatch(text) else "\0")
        elif closed == "tu":
            self.finished.append({code: _parted(text) for code, text in self._unit.items()})

    def close(self) -> None:
        """The parser calls this; all units have been handed on by then."""


def _parted(text: str) -> str:
    """NUL, which XML cannot hold, marks where a code stood."""
    return re.sub(r"(?<=[\w.,;:!?])\0+(?=\w)", " ", text).replace("\0", "")


def _tag(code: str) -> str:
    return code.lower().replace("_", "-")


def _parse_tmx(source: Source, units: _Units) -> Iterator[Unit]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    parser = XMLParser(target=units)
    position = parser.parser
    unparsed = 0
    try:
        for chunk in source.data():
            before = units.events
            parser.feed(chunk)
            unparsed = unparsed + len(chunk) if units.events == before else 0
            if unparsed > 4 * MAX_LINE:
                raise LineError("a tag or comment never ends; export the file again")
            yield from units.finished
            units.finished.clear()
        parser.close()
        yield from units.finished
    except LineError as error:
        raise error.at(source.name, position.CurrentLineNumber) from None
    except DefusedXmlException:
        raise NmtkitError(
            f"{source.name} declares XML entities, which are not expanded; export it without them"
        ) from None
    except (ParseError, ValueError, LookupError) as error:
        raise NmtkitError(f"{source.name} is not well-formed XML: {error}") from None


def _variant(unit: Unit, wanted: str) -> str | None:
    """The text in that language. `pt` also takes `pt-BR`, but `pt-BR` never takes `pt-PT`."""
    if wanted in unit:
        return unit[wanted]
    for code, text in unit.items():
        if base_code(code) == base_code(wanted) and not ("-" in code and "-" in wanted):
            return text
    return None


def read_tmx(source: Source, languages: Sequence[str] | None) -> Iterator[tuple[str, str]]:
    units = _Units()
    wanted = [_tag(code) for code in languages or ()]
    if wanted and wanted[0] == wanted[1]:
        raise NmtkitError("--langs names one language twice; add the regions, as in pt-BR,pt-PT")
    found = missing = 0
    seen: set[str] = set()
    for unit in _parse_tmx(source, units):
        if len(seen) < 50:
            seen.update(unit)
        if languages is None and len(seen) > 2:
            raise NmtkitError(
                f"{source.name} has the languages {', '.join(sorted(seen))}; pick two with --langs"
            )
        if not wanted and len(unit) == 2:
            origin = base_code(units.source_language)
            wanted = sorted(unit, key=lambda code: base_code(code) != origin)
        texts = [text for code in wanted if (text := _variant(unit, code)) is not None]
        if len(texts) == 2:
            found += 1
            yield unicodedata.normalize("NFC", texts[0]), unicodedata.normalize("NFC", texts[1])
        else:
            missing += 1
    if missing and not found:
        raise NmtkitError(
            f"{source.name} has no unit in both languages; it has {', '.join(sorted(seen))}"
        )
    if missing:
        log.warning("%s: skipped %d units that lack one of the languages", source.name, missing)


def _catalogue(reader: Reader) -> Any:
    import polib

    lines, size = [], 0
    for line in reader:
        size += len(line)
        if size > MAX_CATALOGUE:
            raise NmtkitError(f"{reader.name} has over {MAX_CATALOGUE:,} characters; split it")
        lines.append(" ".join(line.splitlines()))  # polib would end the line at U+2028
        if re.match(r'\s*(msg\S+\s+)?"', line) and not re.search(r'"(?:[^"\\]|\\.)*"\s*$', line):
            raise LineError("a string is not closed; the file may be cut short").at(
                reader.name, len(lines)
            )
    try:
        # The final line end keeps polib from taking the text for a file's name.
        return polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        raise NmtkitError(f"{reader.name} is not a valid PO file: {error}") from None


def read_po(reader: Reader, languages: Sequence[str] | None) -> Iterator[tuple[str, str]]:
    """Message and translation, or the reverse if the source is the catalogue's own language."""
    catalogue = _catalogue(reader)
    own = base_code(catalogue.metadata.get("Language", "").partition("@")[0])
    wanted = [base_code(code) for code in languages or ()]
    if own and wanted and own not in wanted:
        raise NmtkitError(f"{reader.name} translates into {own}; correct the languages")
    reverse = bool(wanted) and wanted[0] == own != wanted[1]
    skipped = 0
    for entry in catalogue:
        pairs = [(entry.msgid, entry.msgstr)]
        if not entry.translated():
            skipped, pairs = skipped + 1, []
        elif entry.msgid_plural:
            forms = [text for _, text in sorted(entry.msgstr_plural.items())][:2]
            pairs = list(zip([entry.msgid, entry.msgid_plural][-len(forms) :], forms, strict=True))
        yield from ((b, a) if reverse else (a, b) for a, b in pairs)
    if skipped:
        log.info("%s: skipped %d untranslated, fuzzy or obsolete entries", reader.name, skipped)
