"""Translation memories in TMX, read as they arrive."""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from nmtkit.errors import LineError, NmtkitError
from nmtkit.formats.document import Document, ReadOptions, Unit
from nmtkit.io.reader import MAX_LINE, Source
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguagesError, is_compatible_locale, to_locale_code
from nmtkit.text.patterns import UNSPLITTABLE

MAX_DEPTH = 64
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d).*")  # 20240131T093000Z
_NATIVE_CODE = frozenset({"bpt", "ept", "it", "ph", "ut"})  # formatting, not text
_BREAK = re.compile(
    r"""\\(?:line|par|tab|cell|n|t)\b        # RTF's \line
    | </?(?:\w+:)?(?:br|p|div|li|td|tab)\b   # <br>, and Word's <w:tab/>
    | ^\s+$ | &nbsp;
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What XML forbids, but memories made from Word files have.
_CONTROL = re.compile(
    r"""[\x01-\x08\x0b\x0c\x0e-\x1f]
    | &\#x0*(?:[0-8bcef]|1[0-9a-f]);                 # &#xB;
    | &\#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]);          # &#11;
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNFINISHED = re.compile(r"&[#\w]{0,10}\Z")
_WIDE = {
    b"\xff\xfe": "utf-16-le",
    b"<\0": "utf-16-le",
    b"\xfe\xff": "utf-16-be",
    b"\0<": "utf-16-be",
}


class _Tu(NamedTuple):
    """A translation unit, in all its languages."""

    texts: dict[str, str]  # by language
    source_language: str
    line: int
    date: str


class _Parser:
    """Keeps only the unit being read. It is the target of the XML parser."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._xml = XMLParser(target=self)
        self._expat = self._xml.parser
        self._finished: list[_Tu] = []
        self._unparsed = 0  # bytes since the last event
        self._open: list[str] = []
        self._unit = _Tu({}, "", 0, "")
        self._file_source = self._language = self._code = ""
        self._size = 0

    def __iter__(self) -> Iterator[_Tu]:
        name = self._source.name
        try:
            for chunk in _without_controls(self._source.data()):
                self._unparsed += len(chunk)
                self._xml.feed(chunk)
                if self._unparsed > 4 * MAX_LINE:
                    raise LineError("a tag or comment never ends; export the file again")
                yield from self._finished
                self._finished.clear()
            self._xml.close()
            yield from self._finished
        except LineError as error:
            raise error.at(name, self._expat.CurrentLineNumber) from None
        except DefusedXmlException:
            raise NmtkitError(
                f"{name} declares XML entities, which are not expanded; export it without them"
            ) from None
        except (ParseError, ValueError, LookupError) as error:
            raise NmtkitError(
                f"{name} is not well-formed XML: {error}; mend it, or export it again as UTF-8"
            ) from None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        if not self._open and tag != "tmx":
            raise LineError(f"the document is <{tag}>, not <tmx>")
        self._open.append(tag)
        self._unparsed = 0
        if len(self._open) > MAX_DEPTH:
            raise LineError(f"elements are nested more than {MAX_DEPTH} deep; export it again")
        if tag == "header":
            self._file_source = attributes.get("srclang", "")
        elif tag == "tu":
            language = to_locale_code(attributes.get("srclang") or self._file_source)
            date = attributes.get("changedate") or attributes.get("creationdate", "")
            date = _DATE.sub(r"\1-\2-\3T\4:\5", date)
            self._unit, self._size = _Tu({}, language, self._expat.CurrentLineNumber, date), 0
        elif tag == "tuv":
            code = to_locale_code(attributes.get(_XML_LANG) or attributes.get("lang", ""))
            # Of several variants in one language, the first counts.
            self._language = "" if code in self._unit.texts else code

    def data(self, text: str) -> None:
        self._unparsed = 0
        if self._language and "seg" in self._open:
            self._size += len(text)
            if self._size > MAX_LINE:
                raise LineError(f"a unit has more than {MAX_LINE:,} characters; split it")
            if _NATIVE_CODE.isdisjoint(self._open):
                texts = self._unit.texts
                texts[self._language] = texts.get(self._language, "") + text
            elif self._open[-1] in _NATIVE_CODE:
                self._code += text

    def end(self, tag: str) -> None:
        closed = self._open.pop()
        if closed in _NATIVE_CODE:
            code, self._code = self._code, ""
            if closed == "ph" and UNSPLITTABLE.fullmatch(code):  # a placeholder such as {0} is text
                self.data(code)
            elif closed == "ph" or _BREAK.search(code):
                self.data("\0")
        elif closed == "tu":
            self._finished.append(self._unit)


def _without_controls(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same XML, with a space for each control character."""
    head = next(chunks, b"")
    encoding = _WIDE.get(head[:2], "latin-1")  # which leaves the bytes of any other as they are
    rest = ""
    for new in codecs.iterdecode(chain([head], chunks), encoding):
        text = rest + new
        end = found.start() if (found := _UNFINISHED.search(text, len(text) - 11)) else len(text)
        yield _CONTROL.sub(" ", text[:end]).encode(encoding)
        rest = text[end:]
    yield rest.encode(encoding)


def _spaced(text: str) -> str:
    """NUL, which XML cannot hold, marks where a code stood. Between words it becomes a space."""
    return re.sub(r"(?<=[\w.,;:!?])\0+(?=\w)", " ", text).replace("\0", "")


def _variants(texts: dict[str, str], wanted: Sequence[str]) -> list[str]:
    """The unit's own codes for the two languages, or fewer if it lacks one.

    `pt` also takes `pt-BR`, and `pt-BR` takes `pt`, unless that is the other language wanted.
    """
    codes: list[str] = []
    for language in wanted:
        others = (
            code
            for code in texts
            if code not in (*wanted, *codes) and is_compatible_locale(code, language)
        )
        codes += [language] if language in texts else islice(others, 1)
    return codes


class TmxFile(Document):
    """The units in the languages that are asked for. With none, the first unit decides."""

    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self._name = source.name
        self._asked = bool(reading.languages)
        self._wanted = list(map(to_locale_code, reading.languages))
        if self._asked and len(set(self._wanted)) == 1:
            raise NmtkitError(
                "--langs names one language twice; add the regions, as in pt-BR,pt-PT"
            )
        units = self._chosen(_Parser(source))
        first = list(islice(units, 1))
        self._units = chain(first, units)
        if first:
            self.languages = self._wanted[0], self._wanted[1]

    def units(self) -> Iterator[Unit]:
        return self._units

    def _chosen(self, parser: _Parser) -> Iterator[Unit]:
        name = self._name
        found = missing = turned = 0
        seen: set[str] = set()
        for texts, origin, line, date in parser:
            if len(seen) < 50:
                seen.update(texts)
            if not self._asked and len(seen) > 2:
                raise NmtkitError(
                    f"{name} has the languages {', '.join(sorted(seen))}; pick two with --langs"
                )
            if not self._wanted and len(texts) == 2:
                self._wanted = sorted(
                    texts, key=lambda code: (code != origin, not is_compatible_locale(code, origin))
                )
            if len(codes := _variants(texts, self._wanted)) < 2:
                missing += 1
                continue
            found += 1
            turned += not self._asked and origin == codes[1]
            source, target = (_spaced(texts[code]) for code in codes)
            yield Unit(str(found), source, line=line, target=target, state="approved", date=date)
        if missing and not found:
            raise OtherLanguagesError(
                f"{name} has no unit in both languages; it has {', '.join(sorted(seen))}"
            )
        if missing:
            log.warning("%s: skipped %d units that lack one of the languages", name, missing)
        if turned:
            log.warning(
                "%s: %d units have %s as their source, but all pairs run from %s as the first "
                "does; --langs sets the direction",
                *(name, turned, *reversed(self._wanted)),
            )


read = TmxFile
