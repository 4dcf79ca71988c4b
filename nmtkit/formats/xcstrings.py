"""Apple's String Catalogs. One file holds every language, of which a document shows one.

A *localization* is a language's tree for a key: a `stringUnit` with its state, or `variations` of
it by plural or by device, and `substitutions` for the counts inside it.
"""

import copy
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any, Self

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import (
    MAX_DEPTH,
    Draft,
    Edit,
    Fault,
    ReadOptions,
    State,
    TextFile,
    Unit,
    read_whole,
)
from nmtkit.formats.entries import TOO_DEEP, Entry, KeyedDocument, KeyPath
from nmtkit.formats.locales import is_same_language, parse_declared_locale
from nmtkit.formats.record import join_key
from nmtkit.formats.resources.json import JsonParser
from nmtkit.io.reader import Source
from nmtkit.markup.placeholders import detect_message_syntax
from nmtkit.markup.plurals import Counted, build_form, find_count
from nmtkit.markup.segment import InvalidTranslation, Syntax
from nmtkit.text.languages import to_locale_code
from nmtkit.text.plurals import PluralForm, list_cldr_forms

_Node = dict[str, Any]

_DRAFT, _APPROVED = "needs_review", "translated"
_ENTRY_DEPTH = 2  # the file's object, and its `strings`
_COUNT = re.compile(r"%(?:arg|(?:\d+\$)?l{0,2}[du])")
_DIRECTIVE_START = re.compile(r"%(?:(?P<number>\d+)\$)?(?:#@(?P<name>\w+)@)?")
_EMPTY_OBJECT = re.compile(r"(?m)^( *)(.*: )\{\}(,?)$")


class StringCatalog(KeyedDocument):
    """An .xcstrings file, in which each text of a key's localization is a unit."""

    comment_pattern = r"(?!)"
    is_bilingual = is_multilingual = free_indentation = True

    def __init__(self, source: Source, options: ReadOptions) -> None:
        super().__init__(TextFile.from_bytes(source.name, read_whole(source), None), options)
        top = {e.key: e for e in JsonParser(self.file, _ENTRY_DEPTH).parse().children or ()}
        if "sourceLanguage" not in top or top.get("strings", top["sourceLanguage"]).style != "{":
            raise NmtkitError(
                f"{source.name} is no String Catalog; it lacks a sourceLanguage or strings"
            )
        self.root, self._source_code = top["strings"], top["sourceLanguage"].value
        self._data = {leaf: self._load(leaf) for leaf in self.root.children or ()}
        codes = {code for data in self._data.values() for code in data.get("localizations", ())}
        self.locales = sorted(codes - {self._source_code})
        self._code = options.locale or self._choose_code(options.languages)
        self.languages = parse_declared_locale(self._source_code), parse_declared_locale(self._code)
        self.record_prefix = f"{join_key([self._code])}/"
        self._trees: dict[Entry, _Node] = {}  # each key's localization, with all that it needs
        self._places: dict[str, tuple[Entry, _Node]] = {}  # each unit's key and stringUnit
        self._changed: set[Entry] = set()
        for leaf in self._data:
            self._describe(leaf, self._get_localization(leaf, self._code))

    def _load(self, leaf: Entry) -> _Node:
        """Return a key's data, or refuse the file if that lacks the shape that Xcode gives it."""
        (data,) = json.loads(f"{{{self.file.text[leaf.start : leaf.end]}}}").values()
        trees = data.get("localizations", {}) if isinstance(data, dict) else None
        if problem := _find_malformed(trees):
            raise self.file.make_error(leaf.start, problem)
        return dict(data)

    def _choose_code(self, languages: Sequence[str]) -> str:
        """Return the file's code for the target language. A model knows no `zh-Hans` or `pt-BR`."""
        if not languages:
            return self.locales[0] if len(self.locales) == 1 else ""
        # A corpus may be read backwards, and then its target is the other language.
        is_backwards = is_same_language(languages[1], self._source_code)
        wanted = languages[0 if is_backwards else 1].replace("_", "-")
        same = [code for code in self.locales if to_locale_code(code) == to_locale_code(wanted)]
        kin = [code for code in self.locales if wanted.isalpha() and is_same_language(code, wanted)]
        if not same and len(kin) > 1:
            raise NmtkitError(
                f"{self.file.name} has {' and '.join(kin)}; "
                "name one with `sync -l` or `pair --langs`"
            )
        return [*same, *kin, "zh-Hans" if wanted == "zh" else wanted][0]

    def _get_localization(self, leaf: Entry, code: str) -> _Node:
        tree: _Node = self._data[leaf].get("localizations", {}).get(code, {})
        return tree

    def _get_source(self, leaf: Entry) -> _Node:
        """Return a key's localization in the source language. Without one, the key is the text."""
        own = self._get_localization(leaf, self._source_code)
        return own if any(_walk_texts(own)) else {"stringUnit": {"state": "new", "value": leaf.key}}

    def _describe(self, leaf: Entry, own: _Node) -> None:
        """Give a leaf its texts and units: by its own localization, or else by the source's."""
        source, data = self._get_source(leaf), self._data[leaf]
        texts = [
            unit.get("value", "") for _, unit in _walk_texts(own) if _read_state(unit) != "empty"
        ]
        leaf.value = "\n".join(unit.get("value", "") for _, unit in _walk_texts(source))
        leaf.target, leaf.units = "\n".join(texts), []
        leaf.states = frozenset(_read_state(unit) for _, unit in _walk_texts(own)) or frozenset(
            {"empty"}
        )
        is_wanted = data.get("shouldTranslate", True) and data.get("extractionState") != "stale"
        has_sets = _has_string_sets(data)
        if not is_wanted or (has_sets and own):
            return
        tree = self._trees[leaf] = copy.deepcopy(own if texts else source)
        for _, unit in () if texts else _walk_texts(tree):
            unit.update(state="new", value="")
        if self._code and _list_substitutions(tree) == _list_substitutions(source):
            _add_plural_forms(tree, self._code, is_new=not texts)
        place = self.file.text.find(f'"{self._code}"', leaf.start, leaf.end)
        line = self.file.find_line_number(max(place, leaf.start))
        places, note = {}, str(data.get("comment") or "")
        for path, node in _walk_texts(tree):
            text, syntax = self._find_source_text(source, tree, path)
            name, state = _name_unit(leaf.key, path), _read_state(node)
            target = "" if state == "empty" else node["value"]
            leaf.units.append(Unit(name, text, syntax, line, "", target, state, note=note))
            places[name] = leaf, node
        if not (texts or has_sets or any(map(_has_words, leaf.units))):
            leaf.units = []
        leaf.states |= {unit.state for unit in leaf.units}
        self._places |= places

    def _detect_syntax(self, text: str) -> Syntax:
        return detect_message_syntax(text, self.options.markup, printf="objc")

    def _find_source_text(self, source: _Node, tree: _Node, path: KeyPath) -> tuple[str, Syntax]:
        """Return the text that a place in a localization translates, and its syntax."""
        text = _find_nearest(source, path)
        if path[-2:-1] != ("plural",):
            return text, self._detect_syntax(text)
        singular, plural = (_find_nearest(source, (*path[:-1], name)) for name in ("one", "other"))
        syntax = self._detect_syntax(f"{text}\n{plural}")
        form = _list_forms(_descend(tree, path[:-1]), self._code).get(path[-1])
        count = find_count(singular, plural, syntax)
        return build_form(text, plural, count, form or PluralForm(path[-1], ()), syntax)

    def split_into_training_pairs(self, unit: Unit) -> list[tuple[str, str]]:
        return [] if "#@" in unit.source + unit.target else [(unit.source, unit.target)]

    def list_translations(self, source: Self) -> Iterator[Unit]:
        """Yield each text. One with other substitutions than its source has them written out."""
        for leaf, tree in self._trees.items():
            trees = self._get_source(leaf), tree
            if _list_substitutions(trees[0]) == _list_substitutions(tree):
                yield from (_respell_argument(unit) for unit in leaf.units if unit.target)
            elif leaf.target:
                text, target = map(_write_out, trees)
                syntax = self._detect_syntax(text)
                yield Unit(leaf.key, text, syntax, leaf.units[0].line, target=target)

    def list_faults(self, source: Self) -> Iterator[Fault]:
        yield from super().list_faults(source)
        for leaf in (leaf for leaf in self._trees if leaf.target):
            own, line = self._get_localization(leaf, self._code), leaf.units[0].line
            for variations in _walk_plurals(own):
                written = {name for name, node in variations.items() if _has_text(node)}
                for name, form in _list_forms(variations, self._code).items():
                    if written and name not in written and (name == "other" or not form.is_rare):
                        yield Fault(line, leaf.key, "plural-form", form.describe_lack())
            used = set(re.findall(r"%(?:\d+\$)?#@(\w+)@", leaf.target))
            for name in sorted(used - _list_substitutions(own)):
                yield Fault(line, leaf.key, "syntax", f"it has no substitution for %#@{name}@")

    def graft(self, source: Entry, other: Self, target: Entry, keeps_text: bool) -> str | None:
        """Return a source's key with all of a target's translations, and not only this one."""
        trees = copy.deepcopy(other._data[target].get("localizations", {}))
        for code in (self._source_code, *[self._code] * (not keeps_text)):
            trees.pop(code, None)
        for _, unit in _walk_texts(trees) if source.value != target.value else ():
            unit["state"] = _DRAFT
        return self._format(source, trees)

    def reopen(self, entry: Entry) -> None:
        self._describe(entry, {})

    def fill(self, unit: Unit, draft: Draft) -> tuple[str, ...]:
        """Store a text for review. A key is written once all the texts that it needs are there."""
        leaf, node = self._places[unit.id]
        if _has_string_sets(self._data[leaf]):
            raise InvalidTranslation("it is a set of phrases, which nmtkit does not translate")
        node.update(state=_DRAFT, value=draft.text)
        if all(node["value"] for _, node in _walk_texts(self._trees[leaf])):
            self._changed.add(leaf)
        return ()

    def clear(self, entry: Entry) -> None:
        self.approve(entry, [""] * len(entry.units))

    def approve(self, entry: Entry, texts: Sequence[str]) -> None:
        for unit, text in zip(entry.units, texts, strict=True):
            self._places[unit.id][1].update(state=_APPROVED if text else "new", value=text)
        self._changed.add(entry)

    def serialise(self) -> bytes:
        texts = {
            leaf: self._format(leaf, {self._code: self._trees[leaf]}) for leaf in self._changed
        }
        return self.file.encode_edited(Edit(e.start, e.end, text) for e, text in texts.items())

    def _format(self, leaf: Entry, trees: _Node) -> str:
        """Return a key's text with further localizations, laid out as the file is."""
        data = dict(self._data[leaf])
        data["localizations"] = dict(sorted({**data.get("localizations", {}), **trees}.items()))
        space = self.file.get_space_before(leaf.start)
        indent = space.lstrip("\r\n") if "\n" in space else ""
        colon = " : " if self.file.text.startswith('"strings" :', self.root.start) else ": "
        step = indent[: len(indent) // _ENTRY_DEPTH] or None
        items = {leaf.key: dict(sorted(data.items()))}
        text = json.dumps(items, ensure_ascii=False, indent=step, separators=(",", colon))
        if not step:
            return text[1:-1]
        text = _EMPTY_OBJECT.sub(r"\1\2{\n\n\1}\3", text) if colon == " : " else text
        lines = [line and step + line for line in text.split("\n")[1:-1]]
        return self.file.newline.join(lines).lstrip()


def read_catalog_locales(source: Source) -> list[str]:
    """Return the codes of the languages that a String Catalog has, other than its source."""
    return StringCatalog(source, ReadOptions()).locales


def _find_malformed(node: object, depth: int = 0) -> str:
    """Return what is wrong with the shape of some localizations, or "" if nothing is."""
    if depth > MAX_DEPTH:
        return TOO_DEEP
    if not isinstance(node, dict):
        return "not a valid String Catalog; an object is expected inside this key"
    unit = node.get("stringUnit", {})
    if not (isinstance(unit, dict) and isinstance(unit.get("value", ""), str)):
        return "not a valid String Catalog; a stringUnit of this key has no text as its value"
    inner = (
        v
        for k, v in node.items()
        if k not in ("stringUnit", "stringSet", "argNum", "formatSpecifier")
    )
    return next(filter(None, (_find_malformed(child, depth + 1) for child in inner)), "")


def _walk_texts(node: _Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, _Node]]:
    """Yield each stringUnit of a tree, with the path of the node that holds it."""
    for key, child in node.items():
        if key == "stringUnit":
            yield path, child
        elif isinstance(child, dict) and key != "stringSet":
            yield from _walk_texts(child, (*path, key))


def _walk_plurals(tree: _Node) -> list[_Node]:
    """Return each of a tree's objects that has a node for each plural category."""
    paths = (path[:-1] for path, _ in _walk_texts(tree) if path[-2:-1] == ("plural",))
    return [_descend(tree, path) for path in dict.fromkeys(paths)]


def _descend(node: _Node, path: KeyPath) -> _Node:
    for key in path:
        node = node[key]
    return node


def _write_out(tree: _Node) -> str:
    """Return a localization's plural as one format string, with all its arguments numbered."""
    positions = count(1)

    def expand(found: re.Match[str]) -> str:
        number = found["number"] or next(positions)
        if not (inner := tree.get("substitutions", {}).get(found["name"])):
            return "" if found["name"] else f"%{number}$"
        directive = f"%{inner.get('argNum', number)}${inner.get('formatSpecifier', 'lld')}"
        return f"{directive} {_COUNT.sub(directive, _find_nearest(inner, ('other',)))}"

    return _DIRECTIVE_START.sub(expand, _find_nearest(tree, ("other",)).replace("%%", ""))


def _respell_argument(unit: Unit) -> Unit:
    """Spell a substitution's count as its source does, since `%arg` and `%lld` both show it."""
    own = unit.syntax.count if isinstance(unit.syntax, Counted) else ""
    if not own or own in unit.target or "%arg" not in own + unit.target:
        return unit
    return unit._replace(target=_COUNT.sub(own, unit.target, 1))


def _has_string_sets(data: _Node) -> bool:
    return any("stringSet" in tree for tree in data.get("localizations", {}).values())


def _has_text(node: _Node) -> bool:
    return any(_read_state(unit) != "empty" for _, unit in _walk_texts(node))


def _has_words(unit: Unit) -> bool:
    parts = unit.syntax.parse(unit.source)
    return any(isinstance(part, str) and any(map(str.isalpha, part)) for part in parts)


def _read_state(unit: _Node) -> State:
    if not unit.get("value"):
        return "empty"
    return "approved" if unit.get("state", _APPROVED) == _APPROVED else "draft"


def _list_substitutions(tree: _Node) -> set[str]:
    return set(tree.get("substitutions", ()))


def _list_forms(variations: _Node, language: str) -> dict[str, PluralForm]:
    return list_cldr_forms(language, "zero" in variations)


def _add_plural_forms(tree: _Node, language: str, is_new: bool) -> None:
    """Give a tree an empty text for each form that it lacks. A new one loses any others."""
    for variations in _walk_plurals(tree):
        forms, nodes = _list_forms(variations, language), dict(variations)
        for name, form in forms.items():
            if is_new or not form.is_rare or name == "other":
                nodes.setdefault(name, {"stringUnit": {"state": "new", "value": ""}})
        variations.clear()
        variations.update(sorted(item for item in nodes.items() if item[0] in forms or not is_new))


def _find_nearest(source: _Node, path: KeyPath) -> str:
    """Return the source's text whose path is most like this one, where `other` stands for any."""

    def rank(own: KeyPath) -> tuple[bool, int]:
        is_alike = own[:2] == path[:2] or "substitutions" not in own[:1] + path[:1]
        choices = [key for kind, key in pairwise(own) if kind in ("plural", "device")]
        return is_alike, sum(1 if key in path else -(key != "other") for key in choices)

    texts = {own: unit.get("value", "") for own, unit in _walk_texts(source)}
    text: str = texts.get(path if path in texts else max(texts, key=rank, default=()), "")
    return text


def _name_unit(key: str, path: KeyPath) -> str:
    """Return a unit's id, such as `%lld files[few]` or `Tap here|mac`."""
    names = [name for name in path if name not in ("variations", "substitutions", "device")]
    if path[-2:-1] == ("plural",):
        return "|".join([key, *names[:-2]]) + f"[{names[-1]}]"
    return "|".join([key, *names])
