"""BASE and EXTRA."""

import shlex
import shutil
from pathlib import Path

import pytest

from nmtkit.models.pretrained.file import describe_pretrained
from nmtkit.project.folder import RULES_FILE
from nmtkit.project.start import read_any_config
from tests.commands import ROOT, demo, refusal, run, write
from tests.project import resident
from tests.project.making import CORPUS, FOLDER, history, make, planned, product, table

STORED = ROOT / "tests/stored"
TUNING = ["MAX_STEPS=2", "HELD_OUT=4", "TUNE=no"]


def list_standalone_models():
    paths = [path for path in Path(FOLDER).rglob("*.model") if not path.is_symlink()]
    return [path.name for path in paths if describe_pretrained(path)["standalone"]]


def test_a_base_is_kept_until_tuning_beats_it_and_a_warm_night_goes_on():
    pytest.importorskip("ctranslate2")
    base = STORED / "pretrained-v1/marian.model"
    write(CORPUS, table(0, 60))
    # The references are the base's own output, so that no tuned model can score higher.
    sources = demo("valid.es", 4)
    valid = write("a", sources), write("b", run("translate -m", base, stdin=sources).out)
    sets = "--corpus", CORPUS, "--valid", *valid, "--base", base
    run("init --langs es,en --columns 2,1", Path(FOLDER), *sets)
    make("publish", "WARM=yes", "TRAIN_FLAGS=--learning-rate 0.5", settings=TUNING)
    assert read_any_config(product("trained.model")).training["steps"] == 2
    published = read_any_config(Path(FOLDER, "published.model"))
    assert published.training["steps"] == read_any_config(base).training["steps"] != 2
    assert history()[-1]["decision"] == "published"

    write(CORPUS, table(0, 70))
    recipes = make("-n", "publish", "WARM=yes", settings=TUNING)
    assert "--init-from work/own/es-en/warm-" in recipes
    assert not any(word in recipes for word in ("--base", "--codes", "tokenize"))


def test_a_folder_holds_one_standalone_model_however_many_nights_it_trains():
    pytest.importorskip("ctranslate2")
    write(CORPUS, table(0, 60))
    base = STORED / "pretrained-v1/marian.model"
    run("init --langs es,en --columns 2,1", Path(FOLDER), "--corpus", CORPUS, "--base", base)
    night = {"settings": [*TUNING, "TUNE=yes", "WARM=yes", "MEMORY=no"]}
    for size in (60, 65, 70):
        write(CORPUS, table(0, size))
        make("publish", **night)
        assert list_standalone_models() == ["published.model"]
        assert ("warm-" in str(product("tuned.model"))) == (size > 60)
    assert not list(Path(FOLDER).rglob("trained.model"))
    assert planned("publish", **night) == {"publish"}
    published = Path(FOLDER, "published.model").read_bytes()
    make("publish", **night)
    assert history()[-1]["decision"] in ("unchanged", "rejected")
    assert Path(FOLDER, "published.model").read_bytes() == published


def test_a_folder_whose_base_is_lost_goes_on_from_its_published_model(pretrained, monkeypatch):
    original = Path(shutil.copytree(pretrained(), "original"))
    write(CORPUS, table(0, 60))
    init = "init --langs es,en --columns 2,1", Path(FOLDER), "--corpus", CORPUS
    assert "keep original: its weights are only cached" in run(*init, "--base", original).err
    night = {"settings": [*TUNING, "MEMORY=no"]}
    make("publish", **night)
    shutil.rmtree(original)
    monkeypatch.setenv("NMTKIT_BASES", str(Path("empty").absolute()))
    assert "`make publish WARM=yes`" in make("publish", check=False, **night)
    make("clean")
    make("publish", "WARM=yes", **night)
    assert len(history()) == 2
    assert list_standalone_models() == ["published.model"]


def test_a_new_corpus_removes_old_models_and_checkpoints_but_not_the_base():
    pytest.importorskip("ctranslate2")
    write(CORPUS, table(0, 60))
    base = STORED / "pretrained-v1/marian.model"
    run("init --langs es,en --columns 2,1", Path(FOLDER), "--corpus", CORPUS, "--base", base)
    make("model", settings=TUNING)
    trained = product("trained.model")
    stale = [write(trained.with_name(name), "") for name in ("tuned.model", "a.model.checkpoint")]
    write(CORPUS, table(0, 65))
    make("model", f"BASE={trained.relative_to(FOLDER)}", settings=TUNING)
    assert trained.exists() and not any(path.exists() for path in stale)


def test_a_folder_of_version_1_pretrained_models_goes_on():
    pytest.importorskip("ctranslate2")
    shutil.copytree(STORED / "v1/folder", FOLDER)
    for name in ("base.model", "published.model"):
        shutil.copy(STORED / "pretrained-v1/marian.model", Path(FOLDER, name))
    held_out = {path: path.read_bytes() for path in Path(FOLDER).glob("held-out/*/*")}
    earlier = history()
    rules = f"RULES={RULES_FILE}"
    make("publish", "BASE=base.model", "WARM=yes", "MEMORY=no", rules, settings=TUNING)
    assert describe_pretrained(product("trained.model"))["format"] == 2
    assert [row["time"] for row in history()[:-1]] == [row["time"] for row in earlier]
    assert held_out == {path: path.read_bytes() for path in held_out}
    assert run("translate --no-memory -m", Path(FOLDER), stdin="El perro come.").lines


def test_a_name_is_imported_and_an_own_model_gives_its_architecture(project):
    assert "/train.masked --valid" in make("-n", "BASE=team/tiny")
    recipes = make("-n", "publish", f"BASE={STORED / 'v2/attention.model'}")
    assert "--arch attention " in recipes and "--base work/own/es-en/base-" in recipes
    assert "bpe learn" not in recipes
    assert "no such file" in make("BASE=gone.model", check=False)


@pytest.mark.parametrize("flags", ["--langs es-MX,en", "--columns 2,1 --langs=en,es-MX"])
def test_a_name_is_imported_for_the_locales_that_init_was_given(project, flags):
    program = shlex.join(resident.program())
    script = write("spy", f'[ "$1" != import ] && exec {program} "$@"; echo "$@" >&2; exit 1')
    settings = "BASE=team/tiny", f"TABLE_FLAGS={flags}", f"NMTKIT=sh {script.absolute()}"
    start = make("print-START", *settings).strip()
    assert "import -l es-MX,en -o" in make(start, *settings, check=False)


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
