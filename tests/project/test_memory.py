import shutil
from pathlib import Path
from unittest import mock

from nmtkit.corpus.pairing import CorpusOptions
from nmtkit.memory import store
from nmtkit.memory.index import CorpusSpec, read_index
from tests.commands import ROOT, run, write
from tests.project.making import CORPUS, DATA, FOLDER, history, make, planned, product


def pairs(path):
    return [line.split("\t") for line in Path(path).read_text("utf-8").splitlines()]


def translated(lines, *options):
    return run("translate -m", Path(FOLDER), *options, stdin="\n".join(lines)).lines


def test_a_correction_counts_at_once_is_learned_and_survives_the_night(project):
    make("publish")
    held_out = pairs(f"{FOLDER}/{DATA}/test.tsv")
    sources, targets = zip(*held_out, strict=True)
    assert translated(sources) == list(targets) != translated(sources, "--no-memory")
    # The memory knows the test set, but the score does not.
    assert float(history()[0]["memory_test_bleu"]) < 90
    assert "with the memory: " in Path("output").read_text()

    hidden = {source for source, _ in held_out + pairs(f"{FOLDER}/{DATA}/valid.tsv")}
    source, old = next(pair for pair in pairs(f"{FOLDER}/{DATA}/all.tsv") if pair[0] not in hidden)
    fixes = f"{source}\tQuite another thing.\nBorra %(name)s 3 veces\tWipe %(name)s 3 times\n"
    write(f"{FOLDER}/corrections/fixes.tsv", fixes)
    write(f"{FOLDER}/glossary.tsv", "zzz\tAcme\n")
    asked = source, "Borra %(path)s 7 veces", "zzz"
    expected = ["Quite another thing.", "Wipe %(path)s 7 times", "Acme"]
    found = translated(asked)
    assert found[:2] == expected[:2] and "Acme" in found[2]

    with CORPUS.open("a", encoding="utf-8") as file:
        file.write("A new pair.\tUn par nuevo.\tcredit\n")
    make("publish")
    learned = product("train.tok").read_text("utf-8")
    assert "Quite another thing" in learned and old.removesuffix(".") + " .\n" not in learned
    assert planned() - {"translate", "bleu"} == set()
    # What is published stands alone, without the corpus.
    shutil.rmtree(f"{FOLDER}/corpus")
    assert translated([*asked[:2], "Un par nuevo."]) == [*expected[:2], "A new pair."]


def test_the_memory_is_published_even_if_the_training_fails(project):
    make("publish", "TRAIN_FLAGS=--no-such-option", check=False)
    source, target = pairs(f"{FOLDER}/{DATA}/all.tsv")[0]
    assert run("match --memory", Path(FOLDER), stdin=source).out == f"100\t{source}\t{target}\n"


def test_a_memory_is_not_published_beside_a_model_for_other_languages(project):
    shutil.copy(ROOT / "tests/stored/v1/attention.model", f"{FOLDER}/published.model")
    assert "other languages" in make("memory", "SRC=en", "TRG=es", check=False)
    make("memory", "SRC=en", "TRG=es", "PUBLISHED=en-es.model")
    source, target = pairs(f"{FOLDER}/{DATA}/all.tsv")[0]
    found = run("match --memory", Path(FOLDER, "en-es.memory"), stdin=target)
    assert found.out == f"100\t{target}\t{source}\n"


def test_another_languages_file_does_not_make_the_memory_index_again(monkeypatch):
    Path("locales").mkdir()
    for code, word in {"en": "One", "ru": "Один", "pl": "Jeden"}.items():
        write(f"locales/{code}.json", f'{{"a": "{word}"}}')
    corpus = CorpusSpec(("locales",), CorpusOptions(("en", "ru")))
    monkeypatch.setattr(store, "write_index", writes := mock.Mock(wraps=store.write_index))

    def update():
        store.update_index(Path("index"), corpus)
        stored = read_index(Path("index"))
        return stored.checksum, stored.pairs.find_units("One")[0].target

    first_checksum, _ = update()
    write("locales/pl.json", '{"a": "Raz"}')
    checksum, target = update()
    assert (writes.call_count, target) == (1, "Один") and checksum != first_checksum
    write("locales/ru.json", '{"a": "Раз"}')
    assert (update()[1], writes.call_count) == ("Раз", 2)
