"""How many placeholder and markup faults `check` finds, when they are seeded into real files.

    .venv/bin/python -m tests.benchmarks.seeded APP [FAULTS]

APP is a folder with an nmtkit.toml, which is copied. The faults are made in the files' raw lines by
patterns that know nothing of nmtkit's parsers, at most one in a translation. A fault counts as
found if its translation gets an error, and had none before.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import Path

from nmtkit.app.app import App
from nmtkit.app.config import read_config

NAMED = r"%\(\w+\)[sd]|%\{\w+\}|\{\{ ?\w+ ?\}\}|\{\w+\}|(?<= ):[a-z]{3,}\b"
PRINTF = r"%(?:\d\$)?,?(?:ll)?[sd@]|%\d\b"
CLOSER = r"(?:</|&lt;/)(?!string|item|target|translation|numerusform|xliff)\w+(?:>|&gt;)"
FORM = r'msgstr\[|numerusform|quantity=|(?:zero|one|two|few|many|other)"?:|\||plural,'
FAULTS = {
    "lost placeholder": (f"{NAMED}|{PRINTF}", lambda text: ""),
    "renamed placeholder": (NAMED, lambda text: re.sub(r"\w+", "valeur", text, count=1)),
    "added placeholder": (
        NAMED,
        lambda text: f"{text} {re.sub(r'[A-Za-z_]+', 'more', text, count=1)}",
    ),
    "added directive": (r"%[sd]\b", lambda text: f"{text} %s"),
    "other type": (r"%(?:\d\$)?s\b", lambda text: text[:-1] + "d"),
    "broken placeholder": (NAMED, lambda text: re.sub(r"[})](?=[sd]?$)|^:", "", text)),
    "swapped directives": (r"%s\b[^%]*%d\b", lambda text: f"%d{text[2:-2]}%s"),
    "lost closing tag": (CLOSER, lambda text: ""),
    "renamed closing tag": (CLOSER, lambda text: re.sub(r"(?<=/)\w+", "fin", text)),
    "broken tag": (CLOSER, lambda text: text.replace("/", "/ ")),
    "translated keyword": (r"(?<=, )plural\b|\bother(?= ?\{)", lambda text: "autre"),
}
# Where a line's translation begins, and what begins the line of a new unit, by a file's ending.
LAYOUTS = {
    ".po": (r'^msgstr\S* "', r"^msg(?:ctxt|id) "),
    ".json": (r'^\s*"[^@].*?": "', None),
    ".arb": (r'^ {1,4}"(?!@|type|description)\w+": "', None),
    ".yml": (r"^\s*\w+: (?!.*%[bBYHm])", None),
    ".xml": (r"<(?:string|item) [^>]*>", None),
    ".strings": (r'^".*?" = "', None),
    ".xlf": (r"<target[^>]*>", r"<source>"),
    ".ts": (r"<(?:translation|numerusform)>", r"<message"),
}


def find_errors(folder):
    command = [sys.executable, "-m", "nmtkit", "check", "--json", "--config", folder]
    lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    return [found for found in map(json.loads, lines) if found["severity"] == "error"]


def list_places(lines, ending):
    """Yield the index of each line of a translation, where that begins, and its unit's line."""
    opening, unit_start = LAYOUTS[ending]
    unit, is_skipped = 0, False
    for index, line in enumerate(lines):
        if not unit_start or (re.search(unit_start, line) and "msgctxt" not in lines[index - 1]):
            comments = takewhile(
                lambda text: text.startswith("#"), reversed(lines[max(index - 40, 0) : index])
            )
            unit, is_skipped = index + 1, ending == ".po" and "fuzzy" in "".join(comments)
        if (found := re.search(opening, line)) and not is_skipped:
            yield index, found.end(), unit


def main(app, count=1000):
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(shutil.copytree(app, f"{scratch}/app", symlinks=True))
        opened = App(read_config(root / "nmtkit.toml"))
        names = {file.name for locale in opened.locales for file in opened.list_files(locale)}
        names = sorted(n for n in names if (root / n).exists() and Path(n).suffix in LAYOUTS)
        files = {name: (root / name).read_text("utf-8", "replace").split("\n") for name in names}
        taken = {(found["file"], found["line"]) for found in find_errors(root)}
        candidates = defaultdict(list)
        for name, lines in files.items():
            for index, start, unit in list_places(lines, Path(name).suffix):
                for kind, (pattern, change) in FAULTS.items():
                    found = re.compile(pattern).search(lines[index], start)
                    is_fault = found and change(found[0]) not in (
                        found[0],
                        f"{found[0]} {found[0]}",
                    )
                    if kind == "lost placeholder" and re.search(FORM, lines[index]):
                        continue  # a form for one number may do without its count
                    if is_fault and lines[index].count(found[0], start) == 1:
                        candidates[kind].append((name, index, unit, found))
        seeded = {}
        for kind, places in candidates.items():
            for name, index, unit, found in chance.sample(
                places, min(len(places), int(count) // 10)
            ):
                if (name, unit) not in taken:
                    taken.add((name, unit))
                    line, change = found.string, FAULTS[kind][1]
                    files[name][index] = (
                        line[: found.start()] + change(found[0]) + line[found.end() :]
                    )
                    seeded[name, unit] = kind, found[0], files[name][index].strip()
        for name in {name for name, _ in seeded}:
            (root / name).write_text("\n".join(files[name]))
        errors = find_errors(root)
    places = {(found["file"], found["line"]) for found in errors}
    invalid = {found["file"] for found in errors if found["kind"] == "invalid-file"}
    hidden = {place for place in seeded if place not in places and place[0] in invalid}
    missed = {place: fault for place, fault in seeded.items() if place not in places | hidden}
    for (name, line), fault in missed.items():
        print(f"{name}:{line}", *fault, sep="\t", file=sys.stderr)
    totals = Counter(Path(name).suffix for name, _ in seeded.keys() - hidden)
    for ending, total in totals.items():
        found = total - sum(name.endswith(ending) for name, _ in missed)
        print(f"{ending}\t{found} of {total}\t{found / total:.1%}")
    print(f"{len(hidden)} more lie in files that another fault has made invalid")


if __name__ == "__main__":
    main(*sys.argv[1:])
