"""The model file: its int8 copy, its adapter, and the base that it shares with other files."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("ctranslate2")

from nmtkit.models.pretrained.file import Origin, load_pretrained
from nmtkit.models.pretrained.runtime import CTranslate2Runtime
from nmtkit.models.pretrained.weights import dequantise_matrices, quantise_matrices
from tests.commands import ROOT, demo, refusal, run, write
from tests.pretrained.test_fine_tuning import PAIRS, tuned

VERSION_1 = ROOT / "tests/stored/pretrained-v1/marian.model"
SOURCES = demo("valid.es", 5)


@pytest.fixture
def store(monkeypatch):
    """Gives a function that moves the test to an empty store, as on another machine."""

    def move(name="store"):
        monkeypatch.setenv("NMTKIT_BASES", str(Path(name).absolute()))
        return Path(name)

    return move


def as_float32(model):
    return replace(model, weights=dict(model.weights))


def search(model, precision):
    sources = [list(model.config.vocabularies[0][start : start + 6]) for start in range(5, 45, 8)]
    return CTranslate2Runtime(model, "cpu", precision).search(sources, 2)


def describe(path):
    return json.loads(run("info --json", Path(path)).out)


def list_bases(folder):
    return list(folder.glob("[!.]*"))


@pytest.mark.parametrize("kind", ["t5", "gated t5", "marian", "two vocabularies"])
def test_the_stored_int8_weights_are_what_ctranslate2_makes_of_float32(pretrained, kind):
    model = tuned(pretrained(kind) / "base.model", "m", f"{PAIRS}el perro\tØle", max_steps=2)
    model.save("small", standalone=False)
    expected = search(as_float32(model), "int8")
    assert search(model, "int8") == search(load_pretrained("small"), "int8") == expected
    assert search(model, "float32") == search(as_float32(model), "float32") != expected


def test_rows_of_zeros_and_tiny_rows_can_be_quantised():
    matrix = np.array([[0, 0], [1e-44, 0], [-3, 1]], np.float32)
    found = dequantise_matrices(quantise_matrices({"weight": matrix}))["weight"]
    np.testing.assert_allclose(found, matrix, atol=3 / 254)


def test_a_tuned_file_translates_elsewhere_without_the_base_torch_or_transformers(
    pretrained, store
):
    tuned(pretrained() / "base.model", "m", max_steps=2)
    expected = run("translate -m m", stdin=SOURCES).out
    folder = store()
    command = [sys.executable, "-X", "importtime", "-m", "nmtkit", "translate", "-m", "m"]
    done = subprocess.run(command, input=SOURCES, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "ctranslate2" in imported and imported.isdisjoint({"torch", "transformers"})
    assert done.stdout == expected and "base" not in done.stderr.partition("nmtkit: ")[2]
    assert not folder.exists()


def test_further_tuning_starts_where_the_last_ended_and_adds_no_base(pretrained, store):
    base = as_float32(load_pretrained(pretrained("t5") / "base.model"))
    folder = store()
    base.save("base")
    first = tuned("base", "first", f"{PAIRS}el perro\tØle", max_steps=3, learning_rate=0.01)
    second = tuned("first", "second", max_steps=1, learning_rate=1e-9)
    name = "decoder/layer_0/ffn/linear_0/weight"
    assert not np.allclose(first.weights[name], base.weights[name], atol=1e-3)
    for name, array in first.weights.items():
        np.testing.assert_allclose(second.weights[name], array, atol=1e-5)
    assert len(list_bases(folder)) == 1


def test_runs_at_the_same_time_keep_one_private_base(store):
    folder = store()
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda name: run("upgrade -q", VERSION_1, "-o", name), "abcd"))
    assert [result.err for result in results] == [""] * 4
    (base,) = list_bases(folder)
    assert [path.stat().st_mode & 0o077 for path in (folder, base)] == [0, 0]


@pytest.mark.parametrize("precision", ["int8", "float32"])
def test_an_upgraded_file_computes_what_it_did(store, precision):
    store()
    run("upgrade", write("m", VERSION_1.read_bytes()))
    assert describe("m") == describe(VERSION_1) | {"format": 2}
    assert search(load_pretrained("m"), precision) == search(load_pretrained(VERSION_1), precision)


def test_a_damaged_base_counts_as_missing_and_is_replaced(store):
    folder = store()
    load_pretrained(VERSION_1).save("small", standalone=False)
    (base,) = list_bases(folder)
    write(base, base.read_bytes()[:-4] + b"\xff" * 4)
    assert "run `nmtkit import`" in refusal("translate -m small", stdin=SOURCES)
    run("upgrade", VERSION_1, "-o m")
    run("upgrade small")
    assert Path("small").read_bytes() == Path("m").read_bytes()


def test_a_file_whose_base_is_lost_goes_on_from_its_int8_weights(pretrained, store):
    tuned(pretrained() / "base.model", "m", max_steps=2)
    store()
    assert "int8 weights are used" in run("translate --exact -m m", stdin=SOURCES).err
    rounded = dict(load_pretrained("m").weights)
    for name, array in tuned("m", "next", max_steps=1, learning_rate=1e-9).weights.items():
        np.testing.assert_allclose(array, rounded[name], atol=1e-5)
    assert "missing" not in run("translate --exact -m next", stdin=SOURCES).err


def test_a_store_that_cannot_be_written_leaves_files_standalone(store):
    write(store(), "a file, and no folder")
    load_pretrained(VERSION_1).save("m", standalone=False)
    assert describe("m")["standalone"]
    assert search(load_pretrained("m"), "int8") == search(load_pretrained(VERSION_1), "int8")


def test_a_lost_base_is_imported_again_from_the_hub(pretrained, store):
    commit = "c" * 40
    shutil.copytree(pretrained(), f"hub/models--team--tiny/snapshots/{commit}")
    model = as_float32(load_pretrained(pretrained() / "base.model"))
    config = replace(model.config, origin=Origin("team/tiny", commit, "mit"))
    replace(model, config=config).save("small", standalone=False)
    expected = run("translate -m small", stdin=SOURCES).out
    folder = store()
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(Path("nothing").absolute())}
    failed = run("translate -m small", stdin=SOURCES, env=offline, status=1)
    assert "the download failed" in failed.err and "run `nmtkit import`" in failed.err
    offline["HF_HUB_CACHE"] = str(Path("hub").absolute())
    assert run("translate -m small", stdin=SOURCES, env=offline).out == expected
    assert len(list_bases(folder)) == 1


def test_import_keeps_its_input_safe_and_private_and_needs_it_no_more(pretrained, store):
    expected = search(load_pretrained(pretrained() / "base.model"), "float32")
    store()
    folder = Path(shutil.copytree(pretrained(), "private"))
    folder.chmod(0o700)
    weights = (folder / "model.safetensors").read_bytes()
    command = "import private -l es,en -o"
    assert "is also an input" in run(command, "private/model.safetensors", status=2).err
    assert (folder / "model.safetensors").read_bytes() == weights
    run(command, "m", before=partial(os.umask, 0o022))
    assert Path("m").stat().st_mode & 0o077 == 0
    shutil.rmtree(folder)
    assert search(load_pretrained("m"), "float32") == expected
