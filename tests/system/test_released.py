"""What was written against 0.1.0, or made by it, keeps working."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.commands import PATIENCE, ROOT, run
from tests.project import resident
from tests.project.making import history, make, rows
from tests.system import interface

V1 = ROOT / "tests" / "stored" / "v1"
OLD = {"folder": "old", "settings": []}

# Each released variable, a value, and what the recipes then hold. A group is set together.
VARIABLES = """\
TRAIN=Makefile | pair Makefile --langs
VALID=nightly | pair nightly --langs
TEST=history.tsv | pair history.tsv --langs
PAIR_FLAGS=--encoding=latin1 | --langs es,en --encoding=latin1
TABLE_FLAGS=--header | --header
TABLE_DIRECTION=en-es | print $2, $1
MAX_LENGTH=7 | clean --max-length 7
MERGES=77 | bpe learn --merges 77
ALIGNER=fast_align | align --backend fast_align
START_PADS=2 | epsilon-insert --start-pads 2
PRESET=paper | --preset paper
MAX_SECONDS=7 | --max-seconds 7
SEED=7 | --seed 7
THREADS=7 | --threads 7
BEAM=7 | tuned.model --beam 7
TRAIN_FLAGS=--layers=7 | --layers=7 -o
DECODE_FLAGS=--exact | --exact work/own/es-en/test.source
BLEU_FLAGS=--chrf | bleu --chrf
PUBLISHED=p | -o 'p'
HISTORY=h | --history 'h'

SRC=en | tokenize -l en,
TRG=es | -es/all.tsv
HELD_OUT_DIR=aside | aside/valid.tsv
ARCH=seq2seq | --arch seq2seq
MAX_STEPS=7 | --max-steps 7
TUNE=no | publish w/own/en-es/merges4000/seq2seq-default-7steps-seed1-threads1/trained.model
WORK=w | w/own/

CORPUS=other | work/other/
MAX_SECONDS= | -default-patience-"""
EXPERIMENTS = "reversal depth ensemble rescoring lengths pca eager pads search epsilon latency"


@pytest.fixture
def old():
    """A folder after `init` and `make publish`, less its work files and Python's full path."""
    shutil.copytree(V1 / "folder", "old")


def test_commands_options_and_signatures_stay():
    released, present = set((V1 / "interface.txt").read_text().splitlines()), set(interface.facts())
    # What was needed may become optional, but nothing may become needed.
    assert sorted(fact for fact in released - present if ": needs " not in fact) == []
    demands = [fact for fact in present - released if ": needs " in fact]
    assert [fact for fact in demands if fact.partition(":")[0] in released] == []


def test_train_defaults_to_eager():
    run("train --max-steps 1 --embedding 8 --hidden 8 -o model", V1 / "pairs.eager")
    assert "arch: eager" in run("info model").lines


def test_each_make_variable_has_its_effect(old):
    def recipes(*settings):
        return " ".join(make("-n", "all", "publish", *settings, **OLD).split())

    usual = recipes("ALIGNER=builtin")
    for group in VARIABLES.split("\n\n"):
        settings, effects = zip(*(row.split(" | ") for row in group.split("\n")), strict=True)
        changed = recipes(*settings)
        assert [effect for effect in effects if effect in usual or effect not in changed] == []


def test_the_targets_and_the_paths_stay(old):
    targets = ["all", "model", "score", "stats", "publish", "experiments", "clean"]
    make("-n", *targets, **OLD)
    assert EXPERIMENTS.replace(" ", ", ") in make("experiment-none", check=False, **OLD)
    bpe = "work/own/es-en/merges8000"
    folder = f"{bpe}/builtin/pads3/eager-window-default-900s-seed1-threads1"
    paths = make("ALIGNER=builtin", "print-BPE", "print-LINKS", "print-RUN", "print-MODEL", **OLD)
    assert paths.split() == [bpe, f"{bpe}/builtin", folder, f"{folder}/tuned.model"]


def test_a_released_folder_builds_and_publishes(old):
    held = {path: path.read_bytes() for path in Path("old/held-out").rglob("*.*")}
    sizes = "TRAIN_FLAGS=--embedding 8 --hidden 16 --batch-size 4"
    night = ["old/nightly", resident.assignment(), "MAX_STEPS=10", "MERGES=100", "TUNE=no", sizes]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run(night, env={"PATH": path}, check=True, timeout=PATIENCE)
    (before,), (first, second) = rows((V1 / "folder/history.tsv").read_text()), history("old")
    assert before.items() <= first.items()
    assert second["pairs"] == before["pairs"] and float(second["published_bleu"]) > 0
    assert held == {path: path.read_bytes() for path in held}


def test_a_later_torch_can_be_installed():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (torch,) = (need for need in needs if need.startswith("torch"))
    assert "<" not in torch and "\ntorch==" in (ROOT / "constraints.txt").read_text()
