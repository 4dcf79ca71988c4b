import shutil
from pathlib import Path

import pytest

from nmtkit.models.file import read_config
from tests.commands import ROOT, write
from tests.project.making import CORPUS, FOLDER, history, make, planned, product, table

PUBLISHED = Path(FOLDER, "published.model")


def test_a_night_goes_on_from_the_published_model_once_for_each_change(project):
    assert planned("WARM=yes") == set()  # with no model yet, the run is the usual one
    make("publish", "WARM=yes")
    assert planned("WARM=yes") == set()
    first = PUBLISHED.read_bytes()
    write(CORPUS, table(0, 150).replace("credit", "thanks"))  # in a column that gives no pairs
    make("model", "WARM=yes")
    assert planned("WARM=yes") == set() and not list(Path(FOLDER).rglob("warm-*"))

    write(CORPUS, table(0, 150) + table(150, 170).replace("la ", "lå "))
    recipes = make("publish", "WARM=yes", "MERGES=50", "V=1")
    start = product("start.model")
    assert start.read_bytes() == first and f"--init-from {start.relative_to(FOLDER)}" in recipes
    old, new = read_config(start)[0], read_config(product("warm-*/**/trained.model"))[0]
    assert new.codes == old.codes
    assert ["å" in config.vocabulary.tokens for config in (old, new)] == [False, True]
    assert new.training["pairs"] > old.training["pairs"] + 15
    assert new.training["validation_loss"] < old.training["validation_loss"]
    last = history()[-1]
    better = float(last["candidate_bleu"]) >= float(last["published_bleu"])
    assert (PUBLISHED.read_bytes() != first) == better

    assert planned("WARM=yes", "model") == set()
    write(CORPUS, table(0, 180))
    assert "train" in planned("WARM=yes", "model")


@pytest.mark.parametrize("arch, feed", [("eager", "train.eager"), ("attention", "train.bpe")])
def test_the_published_model_decides_the_architecture(project, arch, feed):
    shutil.copy(ROOT / f"tests/stored/v1/{arch}.model", PUBLISHED)
    recipes = make("-n", "WARM=yes")
    assert f"/{feed} --valid" in recipes and f"--arch {arch} " in recipes
    assert "bpe learn" not in recipes


def test_a_model_of_another_direction_is_refused(project):
    shutil.copy(product("trained.model"), PUBLISHED)
    assert "WARM=no" in make("WARM=yes", "SRC=en", "TRG=es", check=False)
