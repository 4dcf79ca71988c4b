"""Translation memories in TMX, which are read as a stream, so that a file may have any size."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser, fromstring

from nmtkit import __version__
from nmtkit.errors import LineError, NmtkitError
from nmtkit.formats.document import MAX_DEPTH, Document, ReadOptions, Unit
from nmtkit.io.reader import MAX_LINE, Source
from nmtkit.report import log
from nmtkit.text.languages import OtherLanguagesError, is_compatible_locale, to_locale_code
from nmtkit.text.patterns import UNSPLITTABLE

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
# XML forbids control characters, but memories that were made from Word files have them.
_CONTROL = re.compile(
    r"""[\x01-\x08\x0b\x0c\x0e-\x1f]
    | &\#x0*(?:[0-8bcef]|1[0-9a-f]);                 # &#xB;
    | &\#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]);          # &#11;
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNFINISHED_REFERENCE = re.compile(r"&[#\w]{0,10}\Z")
_UTF16_STARTS = {
    b"\xff\xfe": "utf-16-le",
    b"<\0": "utf-16-le",
    b"\xfe\xff": "utf-16-be",
    b"\0<": "utf-16-be",
}


class _TranslationUnit(NamedTuple):
    """A `<tu>` element, with its text in each of its languages."""

    texts: dict[str, str]  # by language
    source_language: str
    line: int
    date: str


class _Parser:
    """An iterator over a TMX file's units. The XML parser calls `start`, `data` and `end`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._xml = XMLParser(target=self)
        self._expat = self._xml.parser
        self._finished: list[_TranslationUnit] = []
        self._unparsed = 0  # bytes since the last event
        self._open: list[str] = []
        self._unit = _TranslationUnit({}, "", 0, "")
        self._header_language = self._language = self._code = ""
        self._size = 0  # of the current unit, in characters

    def __iter__(self) -> Iterator[_TranslationUnit]:
        name = self._source.name
        try:
            for chunk in _blank_control_characters(self._source.read_chunks()):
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
                f"{name} is not well-formed XML: {error}; correct it, or export it again as UTF-8"
            ) from None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        """Handle a start tag, noting the language and the date that it declares."""
        tag = tag.rpartition("}")[2]
        if not self._open and tag != "tmx":
            raise LineError(f"the document is <{tag}>, not <tmx>")
        self._open.append(tag)
        self._unparsed = 0
        if len(self._open) > MAX_DEPTH:
            raise LineError(f"elements are nested more than {MAX_DEPTH} deep; export it again")
        if tag == "header":
            self._header_language = attributes.get("srclang", "")
        elif tag == "tu":
            language = to_locale_code(attributes.get("srclang") or self._header_language)
            date = attributes.get("changedate") or attributes.get("creationdate", "")
            date = _DATE.sub(r"\1-\2-\3T\4:\5", date)
            self._unit = _TranslationUnit({}, language, self._expat.CurrentLineNumber, date)
            self._size = 0
        elif tag == "tuv":
            code = to_locale_code(attributes.get(_XML_LANG) or attributes.get("lang", ""))
            # Of several variants in one language, the first counts.
            self._language = "" if code in self._unit.texts else code

    def data(self, text: str) -> None:
        """Collect a segment's text, with its native codes apart. Refuse an overlong unit."""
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
        """Handle an end tag, finishing a unit or marking where a native code stood."""
        closed = self._open.pop()
        if closed in _NATIVE_CODE:
            code, self._code = self._code, ""
            if closed == "ph" and UNSPLITTABLE.fullmatch(code):  # a placeholder such as {0} is text
                self.data(code)
            elif closed == "ph" or _BREAK.search(code):
                self.data("\0")
        elif closed == "tu":
            self._finished.append(self._unit)


def _blank_control_characters(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Replace each control character in streamed XML by a space, also where it is a reference."""
    head = next(chunks, b"")
    encoding = _UTF16_STARTS.get(head[:2], "latin-1")  # Latin-1 keeps any other bytes
    rest = ""
    for new in codecs.iterdecode(chain([head], chunks), encoding):
        text = rest + new
        unfinished = _UNFINISHED_REFERENCE.search(text, len(text) - 11)
        end = unfinished.start() if unfinished else len(text)
        yield _CONTROL.sub(" ", text[:end]).encode(encoding)
        rest = text[end:]
    yield rest.encode(encoding)


def _resolve_code_marks(text: str) -> str:
    """Remove the NULs that mark where native codes stood. Between words they become a space."""
    return re.sub(r"(?<=[\w.,;:!?])\0+(?=\w)", " ", text).replace("\0", "")


def _choose_variants(texts: dict[str, str], wanted: Sequence[str]) -> list[str]:
    """Return a unit's own codes for the two wanted languages, or fewer if it lacks one.

    `pt` also takes `pt-BR`, and `pt-BR` takes `pt`, unless that is the other language wanted.
    """
    codes: list[str] = []
    for language in wanted:
        free = (code for code in texts if code not in (*wanted, *codes))
        others = (code for code in free if is_compatible_locale(code, language))
        codes += [language] if language in texts else islice(others, 1)
    return codes


class TmxFile(Document):
    """A TMX file in the two languages that are asked for, or else in those of its first unit."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self._name = source.name
        self._has_given_languages = bool(options.languages)
        self._wanted = list(map(to_locale_code, options.languages))
        if self._has_given_languages and len(set(self._wanted)) == 1:
            raise NmtkitError(
                "--langs names one language twice; add the regions, as in pt-BR,pt-PT"
            )
        units = self._select_units(_Parser(source))
        first = list(islice(units, 1))
        self._units = chain(first, units)
        if first:
            self.languages = self._wanted[0], self._wanted[1]

    def list_units(self) -> Iterator[Unit]:
        return self._units

    def _select_units(self, parser: _Parser) -> Iterator[Unit]:
        """Yield the units that have both wanted languages, and warn of those that were skipped."""
        name = self._name
        found = missing = backwards = 0
        seen: set[str] = set()
        for texts, origin, line, date in parser:
            if len(seen) < 50:
                seen.update(texts)
            if not self._has_given_languages and len(seen) > 2:
                raise NmtkitError(
                    f"{name} has the languages {', '.join(sorted(seen))}; pick two with --langs"
                )
            if not self._wanted and len(texts) == 2:
                self._wanted = sorted(
                    texts, key=lambda code: (code != origin, not is_compatible_locale(code, origin))
                )
            if len(codes := _choose_variants(texts, self._wanted)) < 2:
                missing += 1
                continue
            found += 1
            if not self._has_given_languages and origin == codes[1]:
                backwards += 1
            source, target = (_resolve_code_marks(texts[code]) for code in codes)
            yield Unit(str(found), source, line=line, target=target, state="approved", date=date)
        if missing and not found:
            raise OtherLanguagesError(
                f"{name} has no unit in both languages; it has {', '.join(sorted(seen))}"
            )
        if missing:
            log.warning("%s: skipped %d units that lack one of the languages", name, missing)
        if backwards:
            log.warning(
                "%s: %d units have %s as their source, but all pairs run from %s as the first "
                "does; --langs sets the direction",
                *(name, backwards, *reversed(self._wanted)),
            )


def build_tmx(
    pairs: Iterable[tuple[str, str]],
    languages: Sequence[str],
    date: datetime | None = None,
    earlier: Path | None = None,
) -> bytes:
    """Return TMX 1.4 with these pairs, after the units of any `earlier` file. `date` is in UTC."""
    root = Element("tmx", version="1.4")
    tool = {"creationtool": "nmtkit", "creationtoolversion": __version__, "o-tmf": "nmtkit"}
    kinds = {
        "segtype": "block",
        "adminlang": "en",
        "srclang": languages[0],
        "datatype": "plaintext",
    }
    SubElement(root, "header", tool | kinds)
    if earlier and earlier.exists():
        try:
            root = fromstring(earlier.read_bytes())
        except (ParseError, ValueError, LookupError) as error:
            raise NmtkitError(f"{earlier} is not well-formed XML: {error}; correct it") from None
    body = next(root.iter("body"), None)
    body = SubElement(root, "body") if body is None else body
    for pair in pairs:
        unit = SubElement(body, "tu", {"changedate": f"{date:%Y%m%dT%H%M%SZ}"} if date else {})
        for language, text in zip(languages, pair, strict=True):
            SubElement(SubElement(unit, "tuv", {"xml:lang": language}), "seg").text = text
    return serialise_tree(root)


def serialise_tree(root: Element) -> bytes:
    """Return an XML file, indented, in which every text keeps its characters."""
    indent(root)
    content: bytes = tostring(root, "utf-8", xml_declaration=True)
    return content.replace(b"\r", b"&#13;") + b"\n"  # a parser would read it as a line feed
