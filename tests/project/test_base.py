"""BASE and EXTRA."""

import shutil
from pathlib import Path

import pytest

from nmtkit.models.kinds import read_any_config
from tests.commands import ROOT, refusal, run, write
from tests.project.making import CORPUS, FOLDER, history, make, planned, product, table

STORED = ROOT / "tests/stored"
TUNING = ["MAX_STEPS=2", "HELD_OUT=4", "TUNE=no"]


def test_a_base_is_kept_until_tuning_beats_it_and_a_warm_night_goes_on():
    pytest.importorskip("ctranslate2")
    base = STORED / "pretrained-v1/marian.model"
    write(CORPUS, table(0, 60))
    run("init --langs es,en --columns 2,1", Path(FOLDER), "--corpus", CORPUS, "--base", base)
    make("publish", "WARM=yes", "TRAIN_FLAGS=--learning-rate 0.5", settings=TUNING)
    assert read_any_config(product("trained.model")).training["steps"] == 2
    published = read_any_config(Path(FOLDER, "published.model"))
    assert published.training["steps"] == read_any_config(base).training["steps"] != 2
    assert history()[-1]["decision"] == "published"

    write(CORPUS, table(0, 70))
    recipes = make("-n", "publish", "WARM=yes", settings=TUNING)
    assert "--init-from work/own/es-en/warm-" in recipes
    assert not any(word in recipes for word in ("--base", "--codes", "tokenize"))


def test_a_name_is_imported_and_an_own_model_gives_its_architecture(project):
    assert "/train.masked --valid" in make("-n", "BASE=team/tiny")
    recipes = make("-n", "publish", f"BASE={STORED / 'v2/attention.model'}")
    assert "--arch attention " in recipes and "--base work/own/es-en/base-" in recipes
    assert "bpe learn" not in recipes
    assert "no such file" in make("BASE=gone.model", check=False)


def test_init_leaves_nothing_if_the_base_is_for_other_languages():
    write(CORPUS, table(0, 10))
    command = "init new --langs en,es --corpus", CORPUS, "--base", STORED / "v2/attention.model"
    assert "cannot translate raw text for en-es" in refusal(*command)
    assert not Path("new").exists()


def test_extra_pairs_train_but_are_never_held_out(project):
    shutil.rmtree(Path(FOLDER, "held-out"))
    extra = write("extra.tsv", table(200, 500)).absolute()
    assert "train" in planned(f"EXTRA={extra}")
    make(f"EXTRA={extra}", "work/own/es-en/masked/train.masked")
    assert len(product("train.masked").read_text().splitlines()) > 400
    sources = {line.split("\t")[1] for line in CORPUS.read_text().splitlines()}
    held = Path(FOLDER, "held-out").rglob("*.tsv")
    lines = [line for path in held for line in path.read_text().splitlines()]
    assert lines and all(line.split("\t")[0] in sources for line in lines)
