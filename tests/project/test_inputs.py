"""How `init` and make find, read and watch a corpus."""

import os
import shlex
from pathlib import Path

import pytest

from tests.commands import demo, refusal, run, write
from tests.formats.resources.filling import put
from tests.project import resident
from tests.project.making import CORPUS, DATA, FOLDER, make, planned, product, table

FILES = {
    "a b.tsv": "uno\tone\n",
    "c#$.csv": "dos,two\n",
    "d.po": 'msgid ""\nmsgstr "Language: es\\n"\n\nmsgid "three"\nmsgstr "tres"\n',
}
WORDS = {"es": "Uno", "en": "One", "pl": "Jeden"}
PAIRS = ["uno\tone", "dos\ttwo", "tres\tthree"]


def read(*settings, name="all", direction="es-en"):
    path = f"work/own/{direction}/{name}.tsv"
    make(path, *settings, folder="own")
    return Path("own", path).read_text().splitlines()


@pytest.fixture
def texts():
    Path("my texts").mkdir()
    return [write(f"my texts/{name}", text) for name, text in FILES.items()]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_any_number_of_files_is_one_corpus(texts, count):
    run("init --langs es,en --corpus", *texts[:count], "own")
    assert read() == PAIRS[:count]


def test_thousands_of_files_fit():
    files = [write(f"{i}.tsv", f"uno {i}\tone {i}\n") for i in range(1001)]
    run("init own --langs es,en --corpus", *files)
    assert "TRAIN = corpus/train\n" in Path("own/Makefile").read_text()
    assert read() == [f"uno {i}\tone {i}" for i in range(1001)]


def test_a_file_added_to_a_folder_or_taken_from_it_is_new_data(texts):
    run("init own --langs es,en --corpus 'my texts'")
    assert read() == PAIRS
    write("my texts/notes.md", "not a corpus")
    assert planned(f"{DATA}/all.tsv", folder="own") == set()
    os.utime(write("my texts/e.tsv", "cuatro\tfour\n"), (0, 0))
    assert read() == [*PAIRS, "cuatro\tfour"]
    texts[0].unlink()
    assert read() == [*PAIRS[1:], "cuatro\tfour"]


def test_only_a_languages_own_pairs_are_new_data():
    put({f"l/{code}.json": f'{{"a": "{word}"}}' for code, word in WORDS.items()})
    run("init own --langs es,en --corpus l")
    goal = f"{DATA}/all.tsv"
    assert read() == ["Uno\tOne"]
    made = Path("own", goal).stat().st_mtime_ns

    put({"l/pl.json": '{"a": "Raz"}', "l/de.json": '{"a": "Eins"}'})
    assert planned(goal, folder="own") == set()
    assert read() == ["Uno\tOne"] and Path("own", goal).stat().st_mtime_ns == made
    # Once the files have been compared, they are known by their checksums, and not read again.
    script = f'[ "$1" != pair ] && exec {shlex.join(resident.program())} "$@"'
    assert read(f"NMTKIT=sh {write('unable-to-pair', script).absolute()}") == ["Uno\tOne"]
    Path("own", goal).unlink()
    assert read() == ["Uno\tOne"]

    put({"own/corrections/fixes.tsv": "Uno\tA single one\n"})
    assert planned(goal, folder="own") == {"pair"}
    read()
    put({"l/en.json": '{"a": "Once"}'})
    assert read() == ["Uno\tOnce"]


def test_train_may_be_a_pattern_or_a_name_with_spaces(texts):
    run("init own --langs es,en --corpus", texts[0])
    assert read("TRAIN=../my texts") == PAIRS
    assert read("TRAIN='../my texts'/*sv") == PAIRS[:2]


def test_init_refuses_what_cannot_work(texts):
    assert "absent.po" in refusal("init own -l es,en --corpus", *texts, "absent.po")
    assert "inside the corpus folder" in refusal("init 'my texts/own' -l es,en --corpus 'my texts'")
    assert not list(Path().rglob("own"))
    run("init own -l es,en --corpus", *texts)
    assert "exists already" in refusal("init own -l es,en --corpus", *texts)
    assert "inside the corpus folder" in make("TRAIN=.", folder="own", check=False)


def test_a_table_goes_with_a_test_set_of_two_files():
    write("table", table(0, 3))
    sets = "--corpus table --test", write("a", "uno\n"), write("b", "one\n")
    run("init own --langs es,en --columns 2,1", *sets)
    assert read()[0].startswith(demo("train.es", 1).strip())
    assert read(name="test") == ["uno\tone"]


def test_swapping_the_languages_swaps_the_sides():
    sets = "--corpus", write("table", "uno\tone\n"), "--test", write("a", "dos"), write("b", "two")
    run("init own --langs es,en", *sets)
    assert read("SRC=en", "TRG=es", direction="en-es") == ["one\tuno"]
    assert read("SRC=en", "TRG=es", direction="en-es", name="test") == ["two\tdos"]


def test_locales_are_paired_by_key_through_their_links():
    put({"l/es/a.json": '{"a": "Uno", "b": "Dos"}', "l/en/a.json": '{"b": "Two", "a": "One"}'})
    put({"es.yml": "es: {a: Tres, b: Seis}", "en.yaml": "en: {b: Six}"})
    run("init own --langs es,en --corpus l --valid l/es l/en --test es.yml en.yaml")
    swapped = "SRC=en", "TRG=es"
    assert read(*swapped, direction="en-es") == ["One\tUno", "Two\tDos"]
    assert read(*swapped, direction="en-es", name="valid") == ["Two\tDos", "One\tUno"]
    assert read(name="test") == ["Seis\tSix"]
    put({"l/en/a.json": '{"b": "Two"}'})
    assert read(*swapped, direction="en-es") == ["Two\tDos"]


def test_a_table_in_the_other_direction_passes_the_check_of_its_sides():
    run("init own --langs es,en --corpus", write("table", "uno\tone\n"))
    spanish, english = (demo(f"train.{language}", 300).splitlines() for language in ("es", "en"))
    write("table", "".join(f"{a}\t{b}\n" for a, b in zip(english, spanish, strict=True)))
    found = read("TABLE_FLAGS=--columns 1,2", "TABLE_DIRECTION=en-es")
    assert [line.split("\t")[0] for line in found] == spanish


def test_held_out_sets_go_with_one_way_of_reading(project):
    changed = "TABLE_FLAGS=--columns 2,1 --no-header"
    assert "other options for pair" in make(changed, f"{DATA}/valid.tsv", check=False)


def test_only_a_goal_that_builds_reads_the_corpus(project):
    Path(FOLDER, "empty").mkdir()
    assert "START_PADS" in make("help", "TRAIN=empty")
    assert make("print-MODEL", "TRAIN=empty").strip().endswith(".model")
    make("-n", "clean", "TRAIN=empty")
    assert "empty holds no" in make("TRAIN=empty", check=False)


@pytest.mark.parametrize("restored", [False, True])
def test_a_corpus_that_changes_while_it_is_read_is_not_kept(project, restored):
    write(CORPUS, table(0, 20))
    write("first", table(0, 20))
    write("second", table(20, 30))
    script = f"""
        [ "$1" != pair ] || cat ../second > corpus/train.1
        {shlex.join(resident.program())} "$@" || exit
        [ "$1" != pair ] || cat ../{"first" if restored else "second"} > corpus/train.1
    """
    changing = f"NMTKIT=sh {write('changing', script).absolute()}"
    assert "changed while make read" in make(changing, f"{DATA}/all.tsv", check=False)
    write(CORPUS, table(0, 20))
    make(f"{DATA}/all.tsv")
    assert product("all.tsv").read_text().count("\n") == 20


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"a.es": "uno\ndos\n", "b.en": "one\n"}, "a.es has 2, b.en has 1"),
        ({"a.tsv": ""}, "a.tsv holds no pairs"),
        ({"a.tsv": "uno\tone\teins\n"}, "as in --columns 1,2"),
    ],
)
def test_init_says_in_the_users_own_names_where_make_will_stop(files, fault):
    said = run("init own -l es,en --corpus", *(write(*file) for file in files.items())).err
    assert fault in said and "make will stop" in said
    assert "standard input" not in make("model", folder="own", check=False)


def test_init_tries_each_set_as_make_will_read_it():
    sets = "--corpus", write("table", "one\tuno\teins\n"), "--test", write("a", "uno")
    assert "warning" not in run("init own -l es,en --columns 2,1", *sets, write("b", "one")).err
    assert "b has 0" in run("init other -l es,en --columns 2,1", *sets, write("b", "")).err
