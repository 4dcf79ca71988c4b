"""YAML as Rails has it, under one key that is the locale, or without that key."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from nmtkit.formats.document import Edit, ReadOptions
from nmtkit.formats.entries import (
    AS_TEXT,
    MAX_DEPTH,
    TOO_DEEP,
    Entry,
    TextFile,
    WrongFileKind,
    walk_entries,
)
from nmtkit.formats.locales import locales_in, stated
from nmtkit.formats.resources.resource import Resource
from nmtkit.io.reader import Source

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")  # an anchor and a tag, before a value
_REST_OF_KEY = re.compile(r"[ \t]*:(?:[ \t]+[&!]\S*)*(?:[ \t]+#[^\r\n]*)?(?=[ \t]*[\r\n])")
_DASH = re.compile(r"(?:\s++|#[^\r\n]*+|[:&!]\S*+)*+(?=-)")  # all before an item's dash
_NO_STRING = re.compile(r"(?i)[yn]|:.*|[-+]?[\d,._:]+")  # to Ruby, besides what PyYAML resolves
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_RAILS_SETTINGS = re.compile(
    r"""
      (?:date|time|datetime)\.formats\..* | date\.order.*     # "%B %d, %Y"; year, month, day
    | number\.(?:\w+\.)*format(?:\..*)?                       # the separator, and how to round
    | i18n\.(?:plural|transliterate)\..*
    """,
    re.VERBOSE,
)


class Yaml(Resource):
    comment = r"#[^\r\n]*"
    free_indentation = True
    may_be_settings = True

    def parse(self) -> Entry:
        parser = _Parser(self.file)
        root = parser.parse()
        self._in_flow = parser.in_flow
        top = root.children or []
        locales = [entry for entry in top if stated(entry.key) and not entry.value]
        if len(top) == len(locales) == 1 and self._is_locale(top[0].key):
            root = self._under_locale(top[0], parser.key_ends[top[0].start])
        elif len(top) == len(locales) > 1:
            raise WrongFileKind(
                f"{self.file.name} has several locales; give each a file of its own"
            )
        elif not self.reading.certain and not locales_in(self.file.name):
            raise WrongFileKind(
                f"{self.file.name} has no locale as its top key or in its name; "
                "if it does hold messages, give --format yaml"
            )
        for keys, entry in walk_entries(root):
            if _RAILS_SETTINGS.fullmatch(".".join(keys)):
                entry.inner = None
        return root

    def _is_locale(self, key: str) -> bool:
        """Many words of three letters, such as `app` and `nav`, are also codes of languages."""
        is_named = key in [*locales_in(self.file.name), *Path(self.file.name).name.split(".")]
        return is_named or bool(re.fullmatch(r"[a-z]{2}|[a-z]{2,3}[-_][A-Z\d].+", key))

    def _under_locale(self, entry: Entry, key_end: int) -> Entry:
        self.languages, self.may_be_settings = (stated(entry.key), ""), False
        if self.reading.languages and stated(self.reading.languages[1]) != self.languages[0]:
            like = self.file.text[entry.start : key_end]
            locale = self.quoted(self.reading.languages[1], like, entry)
            self.locale_edit = Edit(entry.start, key_end, locale)
        return entry

    def quoted(self, text: str, like: str, entry: Entry) -> str:
        """In the source's style if that reads back as this text, and else in double quotes."""
        if like[0] in "|>":
            written = self._block(text, like)
            ending = "\n" * max(1, len(text) - len(text.rstrip("\n")))
            reads_back = _read(f"key: {written}{ending}") == {"key": text}
        elif like[0] == '"' or "\n" in text:
            reads_back = False
        else:
            written = "'" + text.replace("'", "''") + "'" if like[0] == "'" else text
            if entry.start in self._in_flow:
                reads_back = _read(f"[{written}]") == [text] and not re.search("[?:]", text)
            else:
                reads_back = _read(f"key: {written}") == {"key": text}
            reads_back &= not _NO_STRING.fullmatch(written)
        if reads_back and not _UNPRINTABLE.search(text):
            return written
        escaped = json.dumps(text, ensure_ascii=False)
        return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", escaped)

    def _block(self, text: str, like: str) -> str:
        header, *lines = re.split(r"\r\n?|\n", like)
        first = next(filter(str.strip, lines), "")
        indentation = first[: len(first) - len(first.lstrip(" "))]
        body = text.rstrip("\n")
        if like[0] == ">":  # one line break only folds
            body = re.sub(r"\n+", "\\g<0>\n", body)
        indented = [line and indentation + line for line in body.split("\n")]
        return self.file.newline.join([header, *indented])


def _read(text: str) -> object:
    """A candidate for the file. It has no more than one line's worth of brackets or aliases."""
    if re.match(r"(?:key: |\[)[\[{&*!]", text):
        return None
    try:
        return yaml.load(text, _LOADER)
    except (yaml.YAMLError, ValueError):
        return None


class _Parser:
    """Works on the parser's events, so no alias is expanded and no object is built."""

    def __init__(self, file: TextFile) -> None:
        self._file, self._text = file, file.text
        self._events: Iterator[Any] = yaml.parse(file.text, _LOADER)
        self._resolver: Any = yaml.resolver.Resolver()
        self._anchors: set[str] = set()
        self.in_flow: set[int] = set()  # the starts of the entries inside brackets
        self.key_ends: dict[int, int] = {}  # by their entries' starts

    def parse(self) -> Entry:
        end = len(self._text.rstrip())
        roots = []
        try:
            for event in self._events:
                start = event.start_mark.index
                if isinstance(event, yaml.NodeEvent):
                    roots.append(self._entry("", start, event, depth=1))
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            position = mark.index if mark else getattr(error, "position", 0)
            problem = getattr(error, "problem", None) or getattr(error, "reason", "")
            raise self._file.error(position, f"not valid YAML ({problem}); mend it there") from None
        roots = [root for root in roots if root.children is not None or root.value]
        if len(roots) > 1 or (roots and roots[0].children is None):
            raise WrongFileKind(
                f"{self._file.name} is not one document of keys and messages; {AS_TEXT}"
            )
        return roots[0] if roots else Entry("", 0, end, children=[], opening=end, style=":")

    def _entry(self, key: str, start: int, event: Any, depth: int) -> Entry:
        end = event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._file.error(start, f"*{event.anchor} has no anchor; add one before it")
            return Entry(key, start, end, f"*{event.anchor}", optional=True)
        self._anchors.add(event.anchor)
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(key, start, event)
        if depth > MAX_DEPTH:
            raise self._file.error(start, TOO_DEEP)
        children, closing = self._children(event, depth)
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        if event.flow_style:
            self.in_flow.update(child.start for child in children)
            opening, end = end, closing.end_mark.index
            if not children:
                return Entry(key, start, end)
            style = "{" if is_mapping else "["
        else:
            rest = _REST_OF_KEY.match(self._text, self.key_ends.get(start, len(self._text)))
            end = children[-1].end
            opening, style = rest.end() if rest else end, ":" if is_mapping else "-"
        return Entry(key, start, end, children=children, opening=opening, style=style)

    def _scalar(self, key: str, start: int, event: Any) -> Entry:
        first, last = event.start_mark.index, event.end_mark.index
        written = self._text[first:last].rstrip(" \t\r\n")
        entry = Entry(key, start, first + len(written), event.value)
        if not event.style:
            tag = self._resolver.resolve(yaml.ScalarNode, event.value, (True, False))
            if tag.endswith(":null"):
                entry.value = ""
            if not tag.endswith(":str") or _NO_STRING.fullmatch(event.value):
                return entry
        if event.tag in (None, "!", "tag:yaml.org,2002:str"):
            properties = _PROPERTIES.match(written)
            entry.inner = first + (properties.end() if properties else 0), entry.end
        return entry

    def _children(self, opening: Any, depth: int) -> tuple[list[Entry], Any]:
        """A collection's entries, and the event that ends it."""
        children: list[Entry] = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            start = event.start_mark.index
            if isinstance(opening, yaml.MappingStartEvent):
                name = self._entry("", start, event, depth + 1)
                self.key_ends[start] = name.end
                key, event = getattr(event, "value", name.value), next(self._events)
            else:
                key = str(len(children))
                after = children[-1].end if children else opening.start_mark.index
                if not opening.flow_style and (dash := _DASH.match(self._text, after)):
                    start = dash.end()
            children.append(self._entry(key, start, event, depth + 1))
        return children, event


def read(source: Source, reading: ReadOptions) -> Yaml:
    return Yaml(TextFile.read(source, reading), reading)
