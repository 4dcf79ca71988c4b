"""Small apps for the tests, and a model for them that translates into capitals."""

import json
from pathlib import Path

from nmtkit.app import drafting
from nmtkit.backends.base import Result
from tests.commands import run
from tests.formats.resources.filling import put, text
from tests.translate.toy import ToyBackend
from tests.update.histories import DIALECTS, Entry

LOADS = "../loads"  # it gets a line whenever the model is loaded

JSON = "l/en.json", "l/{locale}.json"
POT = """\
msgid ""
msgstr "Language: \\nContent-Type: text/plain; charset=CHARSET\\n"

msgid "Open the door"
msgstr ""

#, c-format
msgid "%d red file"
msgid_plural "%d red files"
msgstr[0] ""
msgstr[1] ""
"""


def read(name):
    return json.loads(text(name))


def put_json(**files):
    put({f"l/{name}.json": json.dumps(content) for name, content in files.items()})


class Shouting(ToyBackend):
    def __init__(self):
        super().__init__(languages=("en", "de"))

    def translate(self, requests, options):
        shouted = ([p.upper() if isinstance(p, str) else p for p in r.segment] for r in requests)
        return [Result(tuple(parts)) for parts in shouted]


def _load(path):
    with Path(LOADS).open("a") as file:
        file.write(f"{path}\n")
    return Shouting()


def _use_shouting():
    drafting.load_backend, drafting.check_model = _load, lambda *_: None


def sync(*arguments, **options):
    return run("sync", *arguments, before=_use_shouting, **options)


def count_loads():
    return len(Path(LOADS).read_text().splitlines()) if Path(LOADS).exists() else 0


def configure(*sets, targets=("fr",), modelled=None, top=""):
    """Write nmtkit.toml. Each set is a source, a target and perhaps further lines."""
    lines = ['source = "en"', f"targets = {json.dumps(targets)}" if targets else "", top]
    for source, target, *more in sets:
        lines += "[[files]]", f'source = "{source}"' * bool(source), f'target = "{target}"', *more
    for locale in (targets or ()) if modelled is None else modelled:
        lines += f'[languages."{locale}"]', 'model = "shouting.model"'
    put({"nmtkit.toml": "\n".join(lines) + "\n"})


def counts(*arguments):
    """Each locale's states that have any units."""
    rows = map(json.loads, run("status --json", *arguments).lines)
    return {row.pop("locale"): {state: n for state, n in row.items() if n} for row in rows}


def listed(states, *arguments):
    return list(map(json.loads, run("status --json --list", states, *arguments).lines))


def snapshot():
    files = (path for path in Path().rglob("*") if path.is_file())
    return {str(path): (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


class DialectApp:
    """An app with one file in one of the formats, whose target is read by another parser."""

    def __init__(self, name, texts):
        self.dialect = dialect = DIALECTS[name]
        self.target = f"fr/a.{dialect.ending}"
        self.source = self.target if dialect.is_in_place else f"en/a.{dialect.ending}"
        source = "" if dialect.is_in_place else self.source
        configure((source, f"{{locale}}/a.{dialect.ending}"))
        self.write_source(texts)

    def write_source(self, texts):
        entries = [Entry(f"g.k{n}", text) for n, text in enumerate(texts)]
        if self.dialect.is_in_place:
            old = {e.key: e for e in self.read()} if Path(self.target).exists() else {}
            entries = [old.get(e.key, e._replace(text=""))._replace(source=e.text) for e in entries]
        put({self.source: self.dialect.write(entries, "fr" if self.dialect.is_in_place else "en")})

    def read(self):
        return self.dialect.read(Path(self.target).read_text())

    def read_texts(self):
        return [entry.text for entry in self.read()]
