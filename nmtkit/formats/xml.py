"""An XML parser whose elements know their positions in the text, and helpers to edit them there."""

import codecs
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from nmtkit.errors import LineError, NmtkitError, quote
from nmtkit.formats.document import (
    MAX_DEPTH,
    Edit,
    ReadOptions,
    TextFile,
    apply_edits,
    edit_range,
    read_whole,
)
from nmtkit.formats.entries import AS_TEXT_ADVICE, TOO_DEEP, WrongFileKind
from nmtkit.io.reader import Source
from nmtkit.markup.segment import PLAIN, InvalidTranslation, Syntax, flatten_segment, list_spans
from nmtkit.markup.xml import XML, escape_xml

MAX_ENTITY = 200  # characters

_DECLARED = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.-]+)""")
_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_ENTITY = re.compile(r"""<!ENTITY\s+(\S+)\s+(?:"[^"]*"|'[^']*')\s*>""")
_PROLOGUE = re.compile(
    r"""
    (?: \s++ | <\?.*?\?> | <!--.*?--> | <!DOCTYPE [^\[>]*+ (?P<subset> \[.*?\] )? \s*> )*+
    (?P<root> < (?P<name> [^\s/>]++ ) (?: [^>"']++ | "[^"]*+" | '[^']*+' )*+ > )
    """,
    re.VERBOSE | re.DOTALL,
)
_CDATA = re.compile(r"(\s*)<!\[CDATA\[((?:(?!\]\]>).)*+)\]\]>(\s*)", re.DOTALL)


@dataclass(slots=True, eq=False)
class XmlElement:
    """An element, with the positions at which it and its content start and end."""

    file: TextFile
    tag: str  # with any namespace prefix
    attributes: dict[str, str]
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    children: list["XmlElement"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)

    @property
    def is_empty_tag(self) -> bool:
        return self.inner_start == self.end

    @property
    def content(self) -> str:
        """The raw XML between the element's start tag and its end tag."""
        return self.file.text[self.inner_start : self.inner_end]

    def find_all(self, *names: str) -> list["XmlElement"]:
        """Return the children that have one of these names, and this element's own prefix."""
        tags = [self.prefix + name for name in names]
        return [child for child in self.children if child.tag in tags]

    def find(self, name: str) -> "XmlElement | None":
        """Return the first child that has this name and this element's own prefix, if any."""
        return next(iter(self.find_all(name)), None)

    def build_start_tag(self, attributes: Mapping[str, str | None]) -> str:
        """Return the start tag, never self-closing, with these attributes set. None removes one."""
        missing = dict(attributes)

        def replace_value(found: re.Match[str]) -> str:
            if found[1] not in missing:
                return found[0]
            value = missing.pop(found[1])
            return "" if value is None else f'{found[0].removesuffix(found[2])}"{value}"'

        tag = self.file.text[self.start : self.inner_start]
        tag = _ATTRIBUTE.sub(replace_value, tag).removesuffix(">").removesuffix("/")
        added = "".join(f' {k}="{value}"' for k, value in missing.items() if value is not None)
        return f"{tag.rstrip() if added else tag}{added}>"

    @property
    def text(self) -> str:
        """The raw XML of the whole element."""
        return self.file.text[self.start : self.end]

    def apply_edits(self, edits: Iterable[Edit]) -> str:
        """Return the element's text after these edits, whose positions count in the file."""
        return edit_range(self.file.text, self.start, self.end, edits)

    def build_removal(self) -> Edit:
        """Return the edit that removes the element, with the space before it."""
        return Edit(self.start - len(self.file.get_space_before(self.start)), self.end, "")

    def build_attribute_edit(self, attributes: Mapping[str, str | None]) -> Edit:
        """Return the edit that sets attributes of the element, which must not be self-closing."""
        return Edit(self.start, self.inner_start, self.build_start_tag(attributes))


def read_xml(source: Source, options: ReadOptions) -> TextFile:
    """Read an XML file's text, in the encoding that the file declares."""
    data = read_whole(source)
    declared = _DECLARED.match(data)
    encoding = declared[1].decode() if declared else options.encoding or "utf-8"
    try:
        # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
        encoding = "utf-8" if declared and codecs.encode("<", encoding) != b"<" else encoding
    except (LookupError, TypeError):
        raise NmtkitError(
            f"{source.name} declares the unknown encoding {quote(encoding)}; save it as UTF-8"
        ) from None
    return TextFile.from_bytes(source.name, data, encoding)


def parse_xml(file: TextFile, root: str, kind: str) -> XmlElement:
    """Parse a file and return its root element. If that is not `root`, the file is not `kind`."""
    wrong_kind = WrongFileKind(
        f"{file.name} is not {kind}, which begins with <{root}>; {AS_TEXT_ADVICE}"
    )
    if not file.text.lstrip().startswith("<"):
        if root == "TS":  # TypeScript shares Qt's extension. Any other such file is damaged
            raise wrong_kind
        raise NmtkitError(f"{file.name} holds no XML; export it again")
    return _Parser(file, root, wrong_kind).parse()


class _Parser:
    """A builder of elements from expat's events. It expands no entity, and reads no other file."""

    def __init__(self, file: TextFile, root: str, wrong_kind: WrongFileKind) -> None:
        self._file, self._data = file, file.text.encode()
        self._root, self._wrong_kind = root, wrong_kind
        self._byte = self._character = 0  # the last event's position, in both measures
        self._open = [XmlElement(file, "", {}, 0, 0)]
        self._expat = expat.ParserCreate("utf-8")
        self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._open_element
        self._expat.EndElementHandler = self._close_element
        self._expat.EntityDeclHandler = self._check_entity
        self._expat.DefaultHandler = len  # any default handler stops the expansion of entities

    def parse(self) -> XmlElement:
        try:
            self._expat.Parse(self._data, True)
        except LineError as error:
            raise error.at(self._file.name, self._expat.CurrentLineNumber) from None
        except expat.ExpatError as error:
            message = f"not well-formed XML ({expat.ErrorString(error.code)}); correct it there"
            raise LineError(message).at(self._file.name, error.lineno) from None
        return self._open[0].children[0]

    def _locate_tag(self) -> tuple[int, int]:
        """Return the current tag's start and end in characters, where expat counts bytes."""
        byte = self._expat.CurrentByteIndex
        self._character += len(self._data[self._byte : byte].decode())
        self._byte = byte
        tag = _TAG.match(self._file.text, self._character)
        assert tag
        return tag.span()

    def _open_element(self, tag: str, attributes: dict[str, str]) -> None:
        element = XmlElement(self._file, tag, attributes, *self._locate_tag())
        if len(self._open) == 1 and element.name != self._root:
            raise self._wrong_kind
        if len(self._open) > MAX_DEPTH:
            raise LineError(TOO_DEEP)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _close_element(self, tag: str) -> None:
        element = self._open.pop()
        if self._file.text.endswith("/>", 0, element.inner_start):
            element.inner_end = element.end = element.inner_start
        else:
            element.inner_end, element.end = self._locate_tag()

    def _check_entity(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Refuse the declaration of an entity that is anything but short, plain text."""
        if is_parameter or value is None or len(value) > MAX_ENTITY or re.search("[<&]", value):
            raise LineError(
                f"the entity {quote(name)} is not plain text of up to {MAX_ENTITY} characters; "
                "write its content where it is used"
            )


def add_declarations(source: str, target: str) -> str:
    """Give an XML text those of the source's namespaces and entities that it uses and lacks."""
    old, new = _PROLOGUE.match(source), _PROLOGUE.match(target)
    if not (old and new):
        return target
    namespaces = [
        found[0]
        for found in _ATTRIBUTE.finditer(old["root"])
        if (prefix := found[1].partition("xmlns:")[2])
        and not re.search(rf"{re.escape(found[1])}\s*=", new["root"])
        and re.search(rf"[<\s]{re.escape(prefix)}:\w", target)
    ]
    declared = {found[1] for found in _ENTITY.finditer(new[0])}
    entities = "".join(
        found[0]
        for found in _ENTITY.finditer(old[0])
        if found[1] not in declared and f"&{found[1]};" in target
    )
    name_end, start = new.end("name"), new.start("root")
    edits = [Edit(name_end, name_end, "".join(namespaces))]
    if entities and new["subset"]:
        edits.append(Edit(new.start("subset") + 1, new.start("subset") + 1, entities))
    elif entities:
        edits.append(Edit(start, start, f"<!DOCTYPE {new['name']} [{entities}]>\n"))
    return apply_edits(target, edits)


def decode_content(content: str, syntax: Syntax = XML) -> tuple[str, Syntax]:
    """Return XML content and its syntax: plain text, or raw XML if it has inline codes."""
    if cdata := _CDATA.fullmatch(content):
        return cdata[2].replace("\r\n", "\n"), PLAIN
    segment = syntax.parse(content)
    if list_spans(segment):
        return content.replace("\r\n", "\n"), syntax
    return flatten_segment(segment), PLAIN


def encode_content(text: str, original: str, file: TextFile) -> str:
    """Write a translation as XML content, as its original is: raw XML, CDATA or escaped text."""
    cdata = _CDATA.fullmatch(original)
    if list_spans(XML.parse(original)):
        _check_nesting(text)
    elif cdata and file.encoding.lower().startswith("utf") and not re.search(r"\]\]>|\r", text):
        escape_xml(text)  # it refuses control characters
        text = f"{cdata[1]}<![CDATA[{text}]]>{cdata[3]}"
    else:
        text = escape_xml(text)
    return re.sub(r"\r?\n", file.newline, text)


def _check_nesting(content: str) -> None:
    """Refuse a translation whose inline codes do not make well-formed XML."""
    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)  # so that the file's own entities need no declaration here
    try:
        parser.Parse(f"<a>{content}</a>", True)
    except expat.ExpatError:
        raise InvalidTranslation("its inline codes are not nested as the source's are") from None
