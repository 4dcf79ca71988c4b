"""YAML messages: under one top key that is their locale, as Rails has them, or without it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from nmtkit.formats.document import MAX_DEPTH, Edit, TextFile
from nmtkit.formats.entries import AS_TEXT_ADVICE, TOO_DEEP, Entry, WrongFileKind, walk_entries
from nmtkit.formats.locales import find_path_locales, parse_declared_locale
from nmtkit.formats.resources.resource import ResourceFile

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")  # an anchor and a tag, before a value
_REST_OF_KEY = re.compile(r"[ \t]*:(?:[ \t]+[&!]\S*)*(?:[ \t]+#[^\r\n]*)?(?=[ \t]*[\r\n])")
_DASH = re.compile(r"(?:\s++|#[^\r\n]*+|[:&!]\S*+)*+(?=-)")  # all before an item's dash
_NOT_A_STRING = re.compile(r"(?i)[yn]|:.*|[-+]?[\d,._:]+")  # to Ruby, besides what PyYAML resolves
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_RAILS_SETTINGS = re.compile(
    r"""
      (?:date|time|datetime)\.formats\..* | date\.order.*     # "%B %d, %Y"; year, month, day
    | number\.(?:\w+\.)*format(?:\..*)?                       # the separator, and how to round
    | i18n\.(?:plural|transliterate)\..*
    """,
    re.VERBOSE,
)


class YamlFile(ResourceFile):
    """A YAML file of messages, whose translations keep the style of their sources' scalars."""

    comment_pattern = r"#[^\r\n]*"
    kind = "yaml"
    free_indentation = True
    may_be_settings = True

    def parse(self) -> Entry:
        """Parse the entries under any locale key. Refuse a file that may not hold messages."""
        parser = _Parser(self.file)
        root = parser.parse()
        self._in_flow = parser.in_flow
        name, top = self.file.name, root.children or []
        locales = [entry for entry in top if parse_declared_locale(entry.key) and not entry.value]
        if len(top) == len(locales) == 1 and self._is_locale_key(top[0].key):
            root = self._enter_locale(top[0], parser.key_ends[top[0].start])
        elif len(top) == len(locales) > 1:
            raise WrongFileKind(f"{name} has several locales; give each a file of its own")
        elif not self.options.certain and not find_path_locales(name):
            raise WrongFileKind(
                f"{name} has no locale as its top key or in its name; "
                "if it does hold messages, give --format yaml"
            )
        for keys, entry in walk_entries(root):
            if _RAILS_SETTINGS.fullmatch(".".join(keys)):
                entry.value_span = None
        return root

    def _is_locale_key(self, key: str) -> bool:
        """Tell whether the top key is a locale. Words like `app` and `nav` are codes as well."""
        is_named = key in find_path_locales(self.file.name) + Path(self.file.name).name.split(".")
        return is_named or bool(re.fullmatch(r"[a-z]{2}|[a-z]{2,3}[-_][A-Z\d].+", key))

    def _enter_locale(self, entry: Entry, key_end: int) -> Entry:
        """Return the entries under a top key such as `en:`, and plan to rename that key."""
        self.languages, self.may_be_settings = (parse_declared_locale(entry.key), ""), False
        wanted = self.options.languages
        if wanted and parse_declared_locale(wanted[1]) != self.languages[0]:
            locale = self.quote_value(wanted[1], self.file.text[entry.start : key_end], entry)
            self.locale_edit = Edit(entry.start, key_end, locale)
        return entry

    def copy_value(self, entry: Entry) -> str:
        return entry.value

    def quote_copy(self, value: str, entry: Entry) -> str:
        start, end = entry.value_span or (0, 0)
        return self.quote_value(value, self.file.text[start:end] or '"', entry)

    def quote_value(self, text: str, original: str, entry: Entry) -> str:
        """Write a translation in its source's style if it reads back, or else double-quoted."""
        if original[0] in "|>":
            written = self._format_block_scalar(text, original)
            ending = "\n" * max(1, len(text) - len(text.rstrip("\n")))
            reads_back = _load_candidate(f"key: {written}{ending}") == {"key": text}
        elif original[0] == '"' or "\n" in text:
            reads_back = False
        else:
            written = "'" + text.replace("'", "''") + "'" if original[0] == "'" else text
            if entry.start in self._in_flow:
                is_safe = not re.search("[?:]", text)
                reads_back = is_safe and _load_candidate(f"[{written}]") == [text]
            else:
                reads_back = _load_candidate(f"key: {written}") == {"key": text}
            reads_back = reads_back and not _NOT_A_STRING.fullmatch(written)
        if reads_back and not _UNPRINTABLE.search(text):
            return written
        escaped = json.dumps(text, ensure_ascii=False)
        return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", escaped)

    def _format_block_scalar(self, text: str, original: str) -> str:
        """Write text as a `|` or `>` scalar, with the original's header and indentation."""
        header, *lines = re.split(r"\r\n?|\n", original)
        first = next(filter(str.strip, lines), "")
        indentation = first[: len(first) - len(first.lstrip(" "))]
        body = text.rstrip("\n")
        if original[0] == ">":  # one line break only folds
            body = re.sub(r"\n+", "\\g<0>\n", body)
        indented = [line and indentation + line for line in body.split("\n")]
        return self.file.newline.join([header, *indented])


def _load_candidate(text: str) -> object:
    """Load a snippet to see what a quoted translation reads back as, or return None.

    A value that begins with a bracket, an anchor, an alias or a tag is never loaded.
    """
    if re.match(r"(?:key: |\[)[\[{&*!]", text):
        return None
    try:
        return yaml.load(text, _LOADER)
    except (yaml.YAMLError, ValueError):
        return None


class _Parser:
    """A builder of entries from PyYAML's events, so no alias is expanded and no object made."""

    def __init__(self, file: TextFile) -> None:
        self._file, self._text = file, file.text
        self._events: Iterator[Any] = yaml.parse(file.text, _LOADER)
        self._resolver: Any = yaml.resolver.Resolver()
        self._anchors: dict[str, Entry | None] = {}  # None while the entry is being read
        self.in_flow: set[int] = set()  # the starts of the entries inside brackets
        self.key_ends: dict[int, int] = {}  # by their entries' starts

    def parse(self) -> Entry:
        """Return the root entry of the file's one YAML document, or refuse the file."""
        end = len(self._text.rstrip())
        roots = []
        try:
            for event in self._events:
                start = event.start_mark.index
                if isinstance(event, yaml.NodeEvent):
                    roots.append(self._parse_entry("", start, event, depth=1))
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            position = mark.index if mark else getattr(error, "position", 0)
            problem = getattr(error, "problem", None) or getattr(error, "reason", "")
            message = f"not valid YAML ({problem}); correct it there"
            raise self._file.make_error(position, message) from None
        roots = [root for root in roots if root.children is not None or root.value]
        if len(roots) > 1 or (roots and roots[0].children is None):
            raise WrongFileKind(
                f"{self._file.name} is not one document of keys and messages; {AS_TEXT_ADVICE}"
            )
        return roots[0] if roots else Entry("", 0, end, children=[], opening=end, style=":")

    def _parse_entry(self, key: str, start: int, event: Any, depth: int) -> Entry:
        """Return the entry for the alias, scalar or collection that begins with this event."""
        end = event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"*{event.anchor} has no anchor; add one before it"
                raise self._file.make_error(start, message)
            return Entry(key, start, end, f"*{event.anchor}", alias=self._anchors[event.anchor])
        self._anchors[event.anchor] = None
        if isinstance(event, yaml.ScalarEvent):
            entry = self._parse_scalar(key, start, event)
        else:
            entry = self._parse_collection(key, start, event, depth)
        if event.anchor:
            self._anchors[event.anchor], entry.flags = entry, frozenset({f"&{event.anchor}"})
        return entry

    def _parse_collection(self, key: str, start: int, event: Any, depth: int) -> Entry:
        """Return the entry for the mapping or the sequence that begins with this event."""
        end = event.end_mark.index
        if depth > MAX_DEPTH:
            raise self._file.make_error(start, TOO_DEEP)
        children, closing = self._parse_children(event, depth)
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

    def _parse_scalar(self, key: str, start: int, event: Any) -> Entry:
        """Return the leaf for a scalar. Only a string gets a span that can be translated."""
        first, last = event.start_mark.index, event.end_mark.index
        written = self._text[first:last].rstrip(" \t\r\n")
        entry = Entry(key, start, first + len(written), event.value)
        if not event.style:
            tag = self._resolver.resolve(yaml.ScalarNode, event.value, (True, False))
            if tag.endswith(":null"):
                entry.value = ""
            if not tag.endswith(":str") or _NOT_A_STRING.fullmatch(event.value):
                return entry
        if event.tag in (None, "!", "tag:yaml.org,2002:str"):
            properties = _PROPERTIES.match(written)
            entry.value_span = first + (properties.end() if properties else 0), entry.end
        return entry

    def _parse_children(self, opening: Any, depth: int) -> tuple[list[Entry], Any]:
        """Return the entries of a mapping or a sequence, and the event that ends it."""
        children: list[Entry] = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            start = event.start_mark.index
            if isinstance(opening, yaml.MappingStartEvent):
                name = self._parse_entry("", start, event, depth + 1)
                self.key_ends[start] = name.end
                key, event = getattr(event, "value", name.value), next(self._events)
            else:
                key = str(len(children))
                after = children[-1].end if children else opening.start_mark.index
                if not opening.flow_style and (dash := _DASH.match(self._text, after)):
                    start = dash.end()
            children.append(self._parse_entry(key, start, event, depth + 1))
        return children, event
