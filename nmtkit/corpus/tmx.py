"""Pairs from a translation memory in TMX."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import MAX_LINE
from nmtkit.io.source import Source
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguages, fits, full_code
from nmtkit.text.verbatim import WHOLE

MAX_DEPTH = 64
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NATIVE_CODE = frozenset({"bpt", "ept", "it", "ph", "ut"})  # formatting, not text


class Unit(NamedTuple):
    texts: dict[str, str]  # by language
    source_language: str


class _Units:
    """A parser target that keeps only the unit being read."""

    def __init__(self) -> None:
        self.finished: list[Unit] = []
        self.events = 0
        self._open: list[str] = []
        self._unit: dict[str, str] = {}
        self._file_source = self._unit_source = ""  # languages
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
            self._file_source = attributes.get("srclang", "")
        elif tag == "tu":
            self._unit, self._size = {}, 0
            self._unit_source = full_code(attributes.get("srclang") or self._file_source)
        elif tag == "tuv":
            code = full_code(attributes.get(_XML_LANG) or attributes.get("lang", ""))
            # Of several variants in one language, the first counts.
            self._language = "" if code in self._unit else code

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
            texts = {code: _spaced(text) for code, text in self._unit.items()}
            self.finished.append(Unit(texts, self._unit_source))

    def close(self) -> None:
        """The parser calls this; all units have been handed on by then."""


def _spaced(text: str) -> str:
    """NUL, which XML cannot hold, marks where a code stood. Between words it becomes a space."""
    text = re.sub(r"(?<=[\w.,;:!?])\0+(?=\w)", " ", text).replace("\0", "")
    return unicodedata.normalize("NFC", text)


def _parse_tmx(source: Source) -> Iterator[Unit]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    units = _Units()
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


def _variants(texts: dict[str, str], wanted: Sequence[str]) -> list[str]:
    """The unit's own codes for the two languages, or fewer if it lacks one.

    `pt` also takes `pt-BR`, and `pt-BR` takes `pt`, unless that is the other language wanted.
    """
    codes: list[str] = []
    for language in wanted:
        others = (code for code in texts if code not in (*wanted, *codes) and fits(code, language))
        codes += [language] if language in texts else islice(others, 1)
    return codes


def _source_first(unit: Unit) -> list[str]:
    origin = unit.source_language
    return sorted(unit.texts, key=lambda code: (code != origin, not fits(code, origin)))


def read_tmx(
    source: Source, languages: Sequence[str], label: Callable[[str, str], None]
) -> Iterator[tuple[str, str]]:
    """The pairs in these languages. With none, the first unit decides and `label` is told."""
    wanted = list(map(full_code, languages))
    if wanted and wanted[0] == wanted[1]:
        raise NmtkitError("--langs names one language twice; add the regions, as in pt-BR,pt-PT")
    found = missing = turned = 0
    seen: set[str] = set()
    for unit in _parse_tmx(source):
        if len(seen) < 50:
            seen.update(unit.texts)
        if not languages and len(seen) > 2:
            raise NmtkitError(
                f"{source.name} has the languages {', '.join(sorted(seen))}; pick two with --langs"
            )
        if not wanted and len(unit.texts) == 2:
            wanted = _source_first(unit)
            label(*wanted)
        if len(codes := _variants(unit.texts, wanted)) == 2:
            found += 1
            turned += not languages and unit.source_language == codes[1]
            yield unit.texts[codes[0]], unit.texts[codes[1]]
        else:
            missing += 1
    if missing and not found:
        raise OtherLanguages(
            f"{source.name} has no unit in both languages; it has {', '.join(sorted(seen))}"
        )
    if missing:
        log.warning("%s: skipped %d units that lack one of the languages", source.name, missing)
    if turned:
        log.warning(
            "%s: %d units have %s as their source, but all pairs run from %s as the first does; "
            "--langs sets the direction",
            *(source.name, turned, wanted[1], wanted[0]),
        )
