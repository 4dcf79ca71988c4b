"""Runs make in a small folder, for the tests."""

import csv
import re
import subprocess
from pathlib import Path

from tests.commands import PATIENCE, demo, run
from tests.project import resident

QUICK = ["MAX_STEPS=20", "MERGES=100", "TUNE=no", "HELD_OUT=10", "ALIGNER=builtin", "BEAM=1"]
QUICK += ["TRAIN_FLAGS=--embedding 8 --hidden 16 --batch-size 4 --checkpoint-seconds 0"]
FOLDER = "mon modèle"
CORPUS = Path("my corpus.txt")
DATA = "work/own/es-en"


def command(*arguments, folder=FOLDER, settings=QUICK):
    start = "make", "--no-print-directory", "-C", folder
    return [*start, resident.assignment(), *settings, *arguments]


def make(*arguments, check=True, **options):
    """What make writes to standard output, or if it must fail, to standard error."""
    words = command(*arguments, **options)
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode == 0) == check and "is a bug" not in done.stderr, done.stderr
    return done.stdout if check else done.stderr


def planned(*arguments, **options):
    """The stages that make would run."""
    return set(re.findall(r"/socket (?!make)(\S+)", make("-n", *arguments, **options)))


def table(start, end):
    sides = (demo(f"train.{language}", end).splitlines()[start:] for language in ("es", "en"))
    return "".join(f"{target}\t{source}\tcredit\n" for source, target in zip(*sides, strict=True))


def init():
    run("init --langs es,en --columns 2,1", Path(FOLDER), "--corpus", CORPUS)


def product(pattern, folder=FOLDER):
    (path,) = Path(folder).rglob(pattern)
    return path


def rows(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def history(folder=FOLDER):
    return rows(Path(folder, "history.tsv").read_text())
