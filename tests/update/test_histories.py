"""A state machine for each format: both sides change, and updates run or are killed in between.

Each source text has a word of its own, its *mark*, which its drafts and translations repeat. So
does each text that a person writes, its *signature*.
"""

import os
import random
import re
import shutil
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from nmtkit.formats.document import ReadOptions
from nmtkit.update.status import LocaleFile, PlannedFile
from tests.formats.resources.filling import EN_FR, ToyTranslator, put, text, update
from tests.update.histories import DIALECTS, Entry

PLACES = st.integers(0, 9)
HISTORIES = int(os.environ.get("FUZZ_EXAMPLES", "12"))


def read_folder():
    return {path: path.read_bytes() for path in Path("fr").iterdir()}


def find(prefix, words):
    return re.findall(rf"\b{prefix}[a-z]+", words.lower())


class History(RuleBasedStateMachine):
    dialect = None

    def __init__(self):
        super().__init__()
        for folder in ("en", "fr"):
            shutil.rmtree(folder, ignore_errors=True)
        self.target = f"fr/a.{self.dialect.ending}"
        self.source = self.target if self.dialect.is_in_place else f"en/a.{self.dialect.ending}"
        self.random = random.Random(0)
        self.sources = []
        self.signatures = set()  # of the texts that people have written, and not taken back
        self.written_for = {}  # by mark: the source that an update has seen a person's text with
        self.edits = set()  # the kinds of people's edits since the last update
        self.edited = set()  # their marks

    def word(self):
        return "".join(self.random.choices("abcdefghiklmnoprstuv", k=6))

    def words(self, count):
        return " ".join(self.word() for _ in range(count))

    def make_key(self):
        return f"{self.random.choice('abc')}g.k{self.word()}"

    def make_source(self, kind):
        return Entry(self.make_key(), f"The zz{self.word()} {self.words(6)}.", kind)

    def sign(self, words):
        self.signatures.add(signature := f"qq{self.word()}")
        return f"{words.removesuffix('.')} {signature}."

    def read(self):
        return self.dialect.read(text(self.target))

    def write(self, entries):
        put({self.target: self.dialect.write(entries, "fr")})

    def write_source(self):
        if not self.dialect.is_in_place:
            put({self.source: self.dialect.write(self.sources, "en")})
            return
        # Like msgmerge, the tool keeps each message's translation. It marks none as outdated.
        old = self.read() if Path(self.target).exists() else []
        old = {mark: entry for entry in old for mark in find("zz", entry.source)}
        entries = []
        for source in self.sources:
            entry = old.pop(find("zz", source.text)[0], Entry("", "", source=source.text))
            is_fuzzy = entry.is_fuzzy or (
                self.dialect.ending == "po" and entry.source != source.text
            )
            entries.append(entry._replace(key=source.key, source=source.text, is_fuzzy=is_fuzzy))
        self.signatures -= {word for entry in old.values() for word in find("qq", entry.text)}
        self.write(entries)

    @initialize(kinds=st.lists(st.integers(0, 5), min_size=3, max_size=6))
    def begin(self, kinds):
        self.sources = list(map(self.make_source, kinds))
        self.write_source()
        self.update(again=False)

    @rule(
        change=st.sampled_from(["edit", "insert", "delete", "rename", "move"]),
        place=PLACES,
        other=PLACES,
    )
    def change_source(self, change, place, other):
        if change == "insert" and self.is_ambiguous("new source"):
            return
        self.edits |= {"new source"} if change == "insert" else set()
        sources, place = self.sources, place % len(self.sources)
        old = sources[place]
        if change == "edit":
            sources[place] = old._replace(text=f"{old.text.rpartition(' ')[0]} {self.word()}.")
        elif change == "insert":
            sources.insert(place + other % 2, self.make_source(other % 6))
        elif change == "delete" and len(sources) > 1:
            del sources[place]
        elif change == "rename":
            sources[place] = old._replace(key=self.make_key(), kind=other % 6)
        elif change == "move":
            sources.insert(other % len(sources), sources.pop(place))
        self.write_source()

    def is_ambiguous(self, edit):
        """Without keys, nobody could tell a rewritten text from a new one in its place."""
        edits = self.edits | {edit}
        if self.dialect.ending in ("json", "xml") and {"insert", "new source"} <= edits:
            return not self.dialect.is_keyed  # a list has no notes, so the two belong together
        if edit in ("delete", "empty") and self.record.exists() and "rival" in text(self.record):
            return True  # that gives the draft's source to the note beside it
        is_unclear = {"insert", "empty"} <= edits or {"insert", "delete"} <= edits
        has_others = len(edits - {"new source"}) > 1
        return not self.dialect.is_keyed and (is_unclear or ("rewrite" in edits and has_others))

    @rule(
        edit=st.sampled_from(["edit", "rewrite", "insert", "delete", "empty", "rename", "move"]),
        place=PLACES,
        other=PLACES,
    )
    def edit_target(self, edit, place, other):
        entries = self.read()
        is_structural = edit in ("insert", "delete", "rename")
        if self.is_ambiguous(edit) or (self.dialect.is_in_place and is_structural) or not entries:
            return
        place %= len(entries)
        old, marks = entries[place], find("zz", entries[place].text)
        current = [s for s in self.sources if find("zz", s.text) == marks]
        if edit in ("edit", "rewrite") and current:
            if edit == "rewrite":
                self.signatures -= set(find("qq", old.text))
            words = old.text if edit == "edit" else f"{marks[0]} {self.words(5)}"
            entries[place] = old._replace(text=self.sign(words), is_fuzzy=False)
        elif edit == "insert":
            note = self.sign(f"Note {self.words(4)}")
            entries.insert(place, Entry(self.make_key(), note, other % 5, self.words(2)))
        elif edit in ("delete", "empty") and len(entries) > 1:
            self.signatures -= set(find("qq", old.text))
            is_deleted = edit == "delete" or self.dialect.ending == "md"
            entries[place : place + 1] = [] if is_deleted else [old._replace(text="")]
        elif edit == "rename" and current and self.dialect.is_keyed and current[0].key == old.key:
            # A developer renames a key in every language's file.
            entries[place] = old._replace(key=self.make_key())
            self.sources[self.sources.index(current[0])] = current[0]._replace(
                key=entries[place].key
            )
            self.write_source()
        elif edit == "move":
            entries.insert(other % len(entries), entries.pop(place))
        else:
            return
        self.edits.add(edit)
        self.edited.update(marks)
        self.write(entries)

    @rule(moment=st.integers(0, 5))
    def kill_an_update(self, moment):
        """Put the files back as they were just before or after one of the run's renamings."""
        states, replace = [], os.replace

        def watch(*paths):
            states.append(read_folder())
            replace(*paths)
            states.append(read_folder())

        with patch("os.replace", watch):
            update(self.source, self.target)
        if states:
            shutil.rmtree("fr")
            put(states[moment % len(states)])

    @precondition(lambda self: self.sources)
    @rule(again=st.booleans())
    def update(self, again):
        self.log("Before")
        self.check_skim()
        listed = update(self.source, self.target, again=again).listed
        self.log(f"After, with {listed}")
        entries = self.read()
        self.check_peoples_texts(entries, listed)
        self.check_sources(entries, listed)
        self.check_skim()
        before = read_folder()
        second = update(self.source, self.target, str.title)
        assert (second.asked, second.listed, read_folder()) == ([], listed, before)
        assert {path.name for path in before} <= {Path(self.target).name, self.record.name}
        self.edits.clear()
        self.edited.clear()

    def check_skim(self):
        """A catalogue that is skimmed has the states of its plan, and rests if it is settled."""
        paths = Path(self.source), Path(self.target)
        file = LocaleFile(self.dialect.ending, *paths, "", ReadOptions(EN_FR), has_template=False)
        if summary := file.skim():
            assert summary[:3] == PlannedFile(file).summarise()[:3]
            assert not (
                summary.is_settled
                and ToyTranslator().updater(dry_run=True).update("po", self.source, paths[1])
            )

    def log(self, moment):
        files = [path for path in (self.source, self.target, self.record) if Path(path).exists()]
        note("\n".join([moment, *map(text, files)]))

    def teardown(self):
        if self.sources and not sys.exception():
            self.update(again=False)

    @property
    def record(self):
        return Path(f"fr/.a.{self.dialect.ending}.nmtkit")

    def check_peoples_texts(self, entries, listed):
        """None is lost or doubled. One that had to leave the file is in the record and listed."""
        found = Counter(word for entry in entries for word in find("qq", entry.text))
        assert set(found.values()) <= {1} and found.keys() <= self.signatures
        for signature in self.signatures - found.keys():
            assert signature in text(self.record) and signature in str(listed)

    def check_sources(self, entries, listed):
        """Each source has one translation, in its place and of today's text, or is listed."""
        reported = {line["source"] for line in listed}
        drafts = [entry.text for entry in entries if entry.text and not find("qq", entry.text)]
        assert Counter(drafts) <= Counter(source.text.upper() for source in self.sources)
        places = []
        for source in self.sources:
            (mark,) = find("zz", source.text)
            own = [n for n, entry in enumerate(entries) if mark in entry.text.lower()]
            if self.dialect.is_keyed:  # a person's text may stay behind under an old key
                own = [n for n in own if entries[n].key == source.key]
            if self.dialect.is_bilingual:
                own = [n for n in own if entries[n].source == source.text]
            if mark in self.edited or not (own and find("qq", entries[own[0]].text)):
                self.written_for.pop(mark, None)
            if source.text not in reported:
                assert len(own) == 1 or any(mark in line["output"].lower() for line in listed)
                if len(own) == 1 and find("qq", entries[own[0]].text):
                    assert self.written_for.setdefault(mark, source.text) == source.text
                places += own if len(own) == 1 else []
        assert self.dialect.is_keyed or places == sorted(places)


@pytest.mark.parametrize("name", DIALECTS)
def test_any_history(name, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    machine = type("History", (History,), {"dialect": DIALECTS[name]})
    # Shrinking a history takes minutes, and a failure shows the files of its last update.
    limits = settings(max_examples=HISTORIES, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=limits)
