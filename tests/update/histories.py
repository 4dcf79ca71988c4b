"""Each format's files as lists of entries, read by parsers that are not nmtkit's."""

import configparser
import json
import re
from html.parser import HTMLParser
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

import polib
import pyromark
import yaml


class Entry(NamedTuple):
    key: str  # `group.name`
    text: str
    kind: int = 0  # it chooses a page's kind of block
    source: str = ""  # in a bilingual file
    is_fuzzy: bool = False


def _unique(pairs):
    assert len(dict(pairs)) == len(pairs), pairs
    return dict(pairs)


class StrictLoader(yaml.SafeLoader):
    def construct_mapping(self, node, deep=False):
        return _unique(self.construct_pairs(node, deep=True))


def _nest(entries):
    tree = {}
    for entry in entries:
        group, name = entry.key.split(".")
        tree.setdefault(group, {})[name] = entry.text
    return tree


def _flatten(tree):
    return [Entry(f"{g}.{n}", text) for g, group in tree.items() for n, text in group.items()]


def _read_json(text):
    return json.loads(text, object_pairs_hook=_unique)


def _write_yaml(tree, language):
    return yaml.safe_dump({language: tree}, sort_keys=False, width=50)


def _read_yaml(text):
    return yaml.load(text, StrictLoader)["fr"]


def _fill(template, entries):
    return "".join(template.format(**entry._asdict()) for entry in entries)


def _read_properties(text):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(f"[all]\n{text}")
    return [Entry(*pair) for pair in parser["all"].items()]


def _read_strings(text):
    pattern = r'\s*"([^"]*)" = "([^"]*)";'
    assert not re.sub(pattern, "", text).strip()
    return [Entry(*pair) for pair in re.findall(pattern, text)]


def _write_po(entries, language):
    catalogue = polib.POFile(wrapwidth=40)
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for e in entries:
        source, target = (e.text, "") if language == "en" else (e.source, e.text)
        flags = ["fuzzy"] * e.is_fuzzy
        catalogue.append(polib.POEntry(msgctxt=e.key, msgid=source, msgstr=target, flags=flags))
    return str(catalogue)


def _read_po(text):
    entries = [Entry(e.msgctxt, e.msgstr, 0, e.msgid, e.fuzzy) for e in polib.pofile(text)]
    _unique([((entry.key, entry.source), entry) for entry in entries])
    return entries


def _write_xliff(entries, language):
    units = []
    for e in entries:
        state = "needs-review-translation" if e.is_fuzzy else "translated"
        target = f'<source>{e.source}</source><target state="{state}">{e.text}</target>'
        inside = f"<source>{e.text}</source>" if language == "en" else target
        units.append(f'  <trans-unit id="{e.key}">{inside}</trans-unit>\n')
    return f'<xliff version="1.2"><file><body>\n{"".join(units)}</body></file></xliff>\n'


def _read_xliff(text):
    return [
        Entry(unit.get("id"), target.text or "", 0, unit[0].text, "needs" in target.get("state"))
        for unit in ElementTree.fromstring(text).iter("trans-unit")
        for target in unit.findall("target")
    ]


def _write_qt(entries, language):
    contexts = {}
    for e in entries:
        group, name = e.key.split(".")
        source, target = (e.text, "") if language == "en" else (e.source, e.text)
        kind = ' type="unfinished"' * (e.is_fuzzy or not target)
        contexts.setdefault(group, []).append(
            f"  <message><source>{source}</source><comment>{name}</comment>"
            f"<translation{kind}>{target}</translation></message>\n"
        )
    parts = (f"<context><name>{g}</name>\n{''.join(m)}</context>\n" for g, m in contexts.items())
    return f"<TS>\n{''.join(parts)}</TS>\n"


def _read_qt(text):
    return [
        Entry(
            f"{context.findtext('name')}.{message.findtext('comment')}",
            message.findtext("translation"),
            source=message.findtext("source"),
            is_fuzzy=bool(message.find("translation").get("type")),
        )
        for context in ElementTree.fromstring(text)
        for message in context.findall("message")
    ]


def _write_markdown(entries, language):
    forms = ["{}\n", "## {}\n", "- {}\n", "> {}\n", "1. {}\n", "{}\n\n```\na\n\nb\n```\n"]
    runs = groupby(entries, lambda entry: entry.kind)
    return "\n".join(
        ("" if kind in (2, 4) else "\n").join(forms[kind].format(e.text) for e in run)
        for kind, run in runs
    )


def _write_html(entries, language):
    forms = ["<p>{}</p>", "<h2>{}</h2>", "<li>{}</li>", "<blockquote>{}</blockquote>"]
    forms += ["<dd>{}</dd>", "<p class=a>{}</p>\n<pre>a\n\nb</pre>"]
    blocks = "\n".join(forms[entry.kind].format(entry.text) for entry in entries)
    return f'<html lang="{language}"><body>\n<div>\n{blocks}\n</div>\n</body></html>\n'


class _PageReader(HTMLParser):
    KINDS = (("pre", -1), ("h2", 1), ("ol", 4), ("dd", 4), ("li", 2), ("blockquote", 3))

    def __init__(self, html):
        super().__init__()
        self.open, self.entries = [], []
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        kind = next((kind for tag, kind in self.KINDS if tag in self.open), 0)
        if kind < 0:
            assert data.strip() == "a\n\nb"
            if self.entries and self.entries[-1].kind == 0:
                self.entries[-1] = self.entries[-1]._replace(kind=5)
        elif data.strip():
            self.entries.append(Entry("", data.strip(), kind))


def _write_cues(entries, vtt):
    """A cue's key gives its timing, so a renamed one is retimed."""
    cues = []
    for number, entry in enumerate(entries, 1):
        time = entry.key if ":" in entry.key else f"00:00:{sum(entry.key.encode()) % 60:02}"
        timing = f"{time},000 --> {time},900"
        cues.append(f"{timing.replace(',', '.')}\n" if vtt else f"{number}\n{timing}\n")
        cues[-1] += f"{entry.text}\n" if entry.text else ""
    return "WEBVTT\n\n" * vtt + "\n".join(cues)


def _read_cues(text):
    entries = []
    for number, cue in enumerate(
        filter(None, text.removeprefix("WEBVTT").strip().split("\n\n")), 1
    ):
        found = re.fullmatch(r"(?:(\d+)\n)?([\d:]+)[,.]000 --> \2[,.]900(?:\n(.+))?", cue)
        assert found and int(found[1] or number) == number, cue
        entries.append(Entry(found[2], found[3] or ""))
    return entries


def _read_android(text, tag):
    elements = ElementTree.fromstring(text).iter(tag)
    return [Entry(element.get("name", ""), element.text or "") for element in elements]


def _as_items(entries):
    return [{"id": entry.key, "translation": entry.text} for entry in entries]


class Dialect(NamedTuple):
    ending: str
    write: object  # from entries and a language
    read: object
    is_keyed: bool = True
    is_bilingual: bool = False
    is_in_place: bool = False


_ANDROID = "<resources>\n{}</resources>\n"
_ARRAY = _ANDROID.format('<string-array name="a">\n{}</string-array>\n')
DIALECTS = {
    "json": Dialect(
        "json", lambda e, _: json.dumps(_nest(e), indent=2), lambda t: _flatten(_read_json(t))
    ),
    "json-list": Dialect(
        "json",
        lambda e, _: json.dumps({"steps": [{"title": one.text, "size": 1} for one in e]}),
        lambda t: [Entry("", item["title"]) for item in _read_json(t)["steps"]],
        is_keyed=False,
    ),
    "yaml": Dialect(
        "yml", lambda e, code: _write_yaml(_nest(e), code), lambda t: _flatten(_read_yaml(t))
    ),
    "yaml-ids": Dialect(
        "yml",
        lambda e, code: _write_yaml({"items": _as_items(e)}, code),
        lambda t: [Entry(i["id"], i["translation"]) for i in _read_yaml(t)["items"]],
    ),
    "android": Dialect(
        "xml",
        lambda e, _: _ANDROID.format(_fill('  <string name="{key}">{text}</string>\n', e)),
        lambda t: _read_android(t, "string"),
    ),
    "android-array": Dialect(
        "xml",
        lambda e, _: _ARRAY.format(_fill("  <item>{text}</item>\n", e)),
        lambda t: _read_android(t, "item"),
        is_keyed=False,
    ),
    "properties": Dialect("properties", lambda e, _: _fill("{key}={text}\n", e), _read_properties),
    "strings": Dialect("strings", lambda e, _: _fill('"{key}" = "{text}";\n', e), _read_strings),
    "po": Dialect("po", _write_po, _read_po, is_bilingual=True),
    "po-in-place": Dialect("po", _write_po, _read_po, is_bilingual=True, is_in_place=True),
    "xliff": Dialect("xlf", _write_xliff, _read_xliff, is_bilingual=True),
    "xliff-in-place": Dialect("xlf", _write_xliff, _read_xliff, True, True, is_in_place=True),
    "qt": Dialect("ts", _write_qt, _read_qt, is_bilingual=True),
    "markdown": Dialect(
        "md", _write_markdown, lambda t: _PageReader(pyromark.html(t)).entries, is_keyed=False
    ),
    "html": Dialect("html", _write_html, lambda t: _PageReader(t).entries, is_keyed=False),
    "srt": Dialect("srt", lambda e, _: _write_cues(e, vtt=False), _read_cues, is_keyed=False),
    "vtt": Dialect("vtt", lambda e, _: _write_cues(e, vtt=True), _read_cues, is_keyed=False),
}
