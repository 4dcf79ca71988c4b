"""Reads XML into elements that know their places in the text, and edits them there."""

import codecs
import re
from dataclasses import dataclass, field
from xml.parsers import expat

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.document import Edit, ReadOptions, read_whole
from nmtkit.formats.entries import AS_TEXT, MAX_DEPTH, TOO_DEEP, TextFile, WrongFileKind
from nmtkit.io.reader import Source
from nmtkit.markup.segment import PLAIN, InvalidTranslation, Syntax, flatten_segment, list_spans
from nmtkit.markup.xml import XML, escape_xml

MAX_ENTITY = 200  # characters

_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)""")
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_CDATA = re.compile(r"(\s*)<!\[CDATA\[((?:(?!\]\]>).)*+)\]\]>(\s*)", re.DOTALL)


@dataclass(slots=True, eq=False)
class Element:
    tag: str  # with any prefix
    attributes: dict[str, str]
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    children: list["Element"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)

    @property
    def is_empty_tag(self) -> bool:
        return self.inner_start == self.end

    def all(self, *names: str) -> list["Element"]:
        """The children with these names. Those of an extension have another prefix."""
        tags = [self.prefix + name for name in names]
        return [child for child in self.children if child.tag in tags]

    def first(self, name: str) -> "Element | None":
        return next(iter(self.all(name)), None)

    def inside(self, file: TextFile) -> str:
        return file.text[self.inner_start : self.inner_end]


def read_xml(source: Source, reading: ReadOptions) -> TextFile:
    """The text, in the encoding that the file declares."""
    data = read_whole(source)
    declared = _DECLARED.match(data)
    encoding = declared[1].decode() if declared else reading.encoding or "utf-8"
    try:
        # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
        encoding = "utf-8" if declared and codecs.encode("<", encoding) != b"<" else encoding
    except (LookupError, TypeError):
        raise NmtkitError(
            f"{source.name} declares the unknown encoding {quote(encoding)}; save it as UTF-8"
        ) from None
    return TextFile.decoded(source.name, data, encoding)


def parse_xml(file: TextFile, root: str, kind: str) -> Element:
    """The root element, which must have this name for the file to be of this kind."""
    other = WrongFileKind(f"{file.name} is not {kind}, which begins with <{root}>; {AS_TEXT}")
    if not file.text.lstrip().startswith("<"):
        # TypeScript shares Qt's ending. Any other such file is damaged.
        raise other if root == "TS" else NmtkitError(f"{file.name} holds no XML; export it again")
    parser = _Parser(file.text, root, other)
    try:
        return parser.parse()
    except LineError as error:
        raise error.at(file.name, parser.expat.CurrentLineNumber) from None
    except expat.ExpatError as error:
        fault = f"not well-formed XML ({expat.ErrorString(error.code)}); mend it there"
        raise LineError(fault).at(file.name, error.lineno) from None


class _Parser:
    """Entities are never expanded in text, and nothing outside the file is read."""

    def __init__(self, text: str, root: str, other: WrongFileKind) -> None:
        self._text, self._data = text, text.encode()
        self._root, self._other = root, other
        self._byte = self._character = 0  # the last event's place, counted both ways
        self._open = [Element("", {}, 0, 0)]
        self.expat = expat.ParserCreate("utf-8")
        self.expat.specified_attributes = True
        self.expat.StartElementHandler = self._start
        self.expat.EndElementHandler = self._end
        self.expat.EntityDeclHandler = self._entity
        self.expat.DefaultHandler = len  # any default handler stops the expansion of entities

    def parse(self) -> Element:
        self.expat.Parse(self._data, True)
        return self._open[0].children[0]

    def _tag(self) -> tuple[int, int]:
        """Where the tag of this event stands. expat counts bytes."""
        byte = self.expat.CurrentByteIndex
        self._character += len(self._data[self._byte : byte].decode())
        self._byte = byte
        tag = _TAG.match(self._text, self._character)
        assert tag
        return tag.span()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, *self._tag())
        if len(self._open) == 1 and element.name != self._root:
            raise self._other
        if len(self._open) > MAX_DEPTH:
            raise LineError(TOO_DEEP)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        if self._text.endswith("/>", 0, element.inner_start):
            element.inner_end = element.end = element.inner_start
        else:
            element.inner_end, element.end = self._tag()

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if is_parameter or value is None or len(value) > MAX_ENTITY or re.search("[<&]", value):
            raise LineError(
                f"the entity {quote(name)} is not plain text of up to {MAX_ENTITY} characters; "
                "write its content where it is used"
            )


def unquoted(inside: str, syntax: Syntax = XML) -> tuple[str, Syntax]:
    """An element's content as plain text or, if it has inline codes, as it is and in `syntax`."""
    if cdata := _CDATA.fullmatch(inside):
        return cdata[2].replace("\r\n", "\n"), PLAIN
    segment = syntax.parse(inside)
    if list_spans(segment):
        return inside.replace("\r\n", "\n"), syntax
    return flatten_segment(segment), PLAIN


def quoted(text: str, like: str, file: TextFile) -> str:
    """The reverse of `unquoted`, for a translation of the content `like`."""
    cdata = _CDATA.fullmatch(like)
    if list_spans(XML.parse(like)):
        _check_nesting(text)
    elif cdata and file.encoding.lower().startswith("utf") and not re.search(r"\]\]>|\r", text):
        escape_xml(text)  # it refuses control characters
        text = f"{cdata[1]}<![CDATA[{text}]]>{cdata[3]}"
    else:
        text = escape_xml(text)
    return re.sub(r"\r?\n", file.newline, text)


def _check_nesting(content: str) -> None:
    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # so that the file's own entities need no declaration here
    try:
        parser.Parse(f"<a>{content}</a>", True)
    except expat.ExpatError:
        raise InvalidTranslation("its inline codes are not nested as the source's are") from None


def start_tag(file: TextFile, element: Element, attributes: dict[str, str]) -> str:
    """The element's start tag with these attributes set. It is never an empty tag."""
    tag = file.text[element.start : element.inner_start]
    missing = dict(attributes)

    def replaced(found: re.Match[str]) -> str:
        if found[1] not in missing:
            return found[0]
        return f'{found[0].removesuffix(found[2])}"{missing.pop(found[1])}"'

    tag = _ATTRIBUTE.sub(replaced, tag).removesuffix(">").removesuffix("/")
    added = "".join(f' {name}="{value}"' for name, value in missing.items())
    return f"{tag.rstrip() if added else tag}{added}>"


def setting(file: TextFile, element: Element, attributes: dict[str, str]) -> Edit:
    """The edit that sets attributes of an element that has content."""
    return Edit(element.start, element.inner_start, start_tag(file, element, attributes))
