"""Replays a git repository's history through tree updates, with a person's edits mixed in.

    python -m tests.benchmarks.replay GIT_FOLDER COMMITS PATHSPEC...

The drafts are the source in capitals, and each edit adds a word of its own. So every state of the
translation can be checked against a translation from scratch.
"""

import json
import logging
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.record import locate_record
from nmtkit.formats.registry import identify_format
from nmtkit.report import log
from tests.formats.resources.filling import ToyTranslator, put, read, text

SIGNATURE = re.compile(r" ?qq\d+qq")
ADDED = "Note du traducteur"


class Replay:
    def __init__(self, repository, seed):
        self.repository, self.random = repository, random.Random(seed)
        self.signatures = defaultdict(set)  # by file
        self.counts = Counter()

    def git(self, *arguments):
        return subprocess.check_output(["git", "-C", self.repository, *arguments], text=True)

    def run(self, commits, paths):
        found = self.git("log", "--first-parent", "--format=%H", f"-{commits}", "--", *paths)
        for commit in reversed(found.split()):
            changes = self.git("diff", "--name-status", "-M", f"{commit}^", commit, "--", *paths)
            for status, *names in (line.split("\t") for line in changes.splitlines()):
                if status != "D" and identify_format(names[-1]) != "text":
                    self.replay_file(commit, names[0] if status != "A" else None, names[-1])
            self.counts["commits"] += 1

    def replay_file(self, commit, old, new):
        if old and not Path("fr", old).exists():
            self.update(f"{commit}^", old, old)
        for is_settled in (True, False) if old and Path("fr", old).exists() else ():
            self.edit(old)
            if is_settled:  # the other edits reach nmtkit together with the commit
                self.update(f"{commit}^", old, old)
        self.update(commit, old, new)

    def edit(self, name):
        """Pick one part in forty: change it, add a note after it, or take it out."""
        content = text(f"fr/{name}")
        document, edits = read(name, content), []
        parts = [(leaf, part) for leaf, part in document.parts.items() if part.text]
        for leaf, part in self.random.sample(parts, len(parts) // 40 + bool(parts)):
            signature = f"qq{self.counts['edits']}qq"
            choice, is_json = self.random.random(), name.endswith(".json")
            if SIGNATURE.search(part.text) or not (part.units or part.key == "*code"):
                continue
            if is_json and choice < 0.1:
                edits.append((*leaf.value_span, '""'))
            elif is_json:
                edits.append((leaf.end - 1, leaf.end - 1, f" {signature}"))
            elif part.key == "*code" and "\n" in part.text and content[leaf.end - 1] == "`":
                end = content.rindex("\n", 0, leaf.end)
                edits.append((end, end, f" {signature}"))
            elif not (leaf.format and part.units and not part.is_bound):
                continue
            elif leaf.nesting == ("Paragraph",) and choice < 0.1:
                edits.append((leaf.start, leaf.end, ""))
            elif leaf.nesting == ("Paragraph",) and choice < 0.25:
                edits.append((leaf.end, leaf.end, f"\n\n{ADDED} {signature}"))
            else:
                edits.append((leaf.end, leaf.end, f" {signature}"))
            self.counts["edits"] += 1
            self.signatures[name] |= {signature} if signature in edits[-1][2] else set()
        for start, end, new in sorted(edits, reverse=True):
            content = content[:start] + new + content[end:]
        put({f"fr/{name}": content})

    def translate(self, name, target, former=()):
        translator = ToyTranslator()
        updater = translator.updater()
        updater.options = type(updater.options)(("en", "fr"), certain=True)
        updater.update(identify_format(name), f"en/{name}", Path(target), former)
        return translator

    def update(self, commit, old, name):
        put({f"en/{name}": self.git("show", f"{commit}:{name}")})
        target, former = Path("fr", name), [Path("fr", old)] if old not in (None, name) else []
        try:
            listed = self.translate(name, target, former).listed
        except NmtkitError as error:
            return self.report("refused", commit, name, error)
        if former:
            moved = self.signatures.pop(old, set())
            is_taken = not moved or SIGNATURE.search(text(target))
            self.counts["renamed files" if is_taken else "renamed beyond recognition"] += 1
            self.signatures[name] |= moved if is_taken else set()
            for path in (*former, locate_record(former[0])):
                path.unlink(missing_ok=True)
        self.counts["updates"] += 1
        files = target, locate_record(target)
        before = [path.read_bytes() for path in files if path.exists()]
        self.translate(name, target)
        if before != [path.read_bytes() for path in files if path.exists()]:
            self.report("changed by a second update", commit, name, "")
        return self.check(commit, name, listed)

    def check(self, commit, name, listed):
        content, reported = text(f"fr/{name}"), {line["source"] for line in listed}
        if name.endswith(".json"):
            json.loads(content)
        found = Counter(word.strip() for word in SIGNATURE.findall(content))
        for signature in self.signatures[name]:
            if found[signature] != 1 and (found[signature] or signature not in str(listed)):
                self.report("lost or doubled", commit, name, signature)
        fresh = Path("fresh", "fr", name)
        fresh.unlink(missing_ok=True)
        self.translate(name, fresh)
        sources, wanted, present = (
            list(read(name, text(path)).parts.values())
            for path in (f"en/{name}", fresh, f"fr/{name}")
        )
        is_json = name.endswith(".json")

        def identify(part):
            return part.key, SIGNATURE.sub("", part.text).strip()

        expected = [
            identify(b) for a, b in zip(sources, wanted, strict=True) if a.text not in reported
        ]
        remaining = iter(sorted(map(identify, present)) if is_json else map(identify, present))
        for unit in sorted(expected) if is_json else expected:
            if unit not in remaining:
                self.report("absent or out of order", commit, name, unit)
                break
        drafts = Counter(identify(part) for part in present if not SIGNATURE.search(part.text))
        for unit in drafts - Counter(map(identify, wanted)):
            self.report("stale or doubled draft", commit, name, unit)
        self.counts["units checked"] += len(expected)
        self.counts["units listed"] += len(listed)

    def report(self, fault, commit, name, detail):
        self.counts[f"FAULT: {fault}"] += 1
        print(f"{fault}: {commit[:9]}{'^' * commit.endswith('^')} {name}: {str(detail)[:300]}")


def main():
    repository, commits, *paths = sys.argv[1:]
    replay = Replay(Path(repository).absolute(), os.environ.get("TEST_SEED", "1"))
    log.setLevel(logging.CRITICAL)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(os.environ.get("REPLAY_FOLDER", folder))
        replay.run(int(commits), paths)
    print(json.dumps(replay.counts, indent=2))
    sys.exit(any(name.startswith("FAULT") for name in replay.counts))


if __name__ == "__main__":
    main()
