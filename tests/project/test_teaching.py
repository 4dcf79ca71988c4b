"""TEACHER and MONO."""

import shutil
from pathlib import Path

from tests.commands import ROOT, demo, run, write
from tests.project.making import CORPUS, DATA, FOLDER, make, planned, product, table

# Logs what it is asked, and answers in capitals.
ENGINE = "TEACHER_ENGINE=sh -c 'tee -a asked | tr a-z A-Z'"


def read_pairs(pattern):
    return dict(line.split("\t") for line in product(pattern).read_text().splitlines())


def test_a_model_trains_on_the_teachers_translations_and_never_on_held_out_text(project):
    shutil.copy(product("trained.model"), Path(FOLDER, "teacher.model"))
    held_out, mono = next(iter(read_pairs(f"{DATA}/test.tsv"))), demo("valid.es", 3)
    write(Path(FOLDER, "mono.txt"), f"{mono}\n{held_out}\n".replace("\n", "\r\n"))
    settings = "TEACHER=teacher.model", "MONO=mono.txt", "ARCH=attention"
    make("model", *settings)
    taught = read_pairs("taught-*/train.tsv")
    assert taught.keys() == {*read_pairs("all.tsv"), *mono.splitlines()}
    expected = run("translate -m", Path(FOLDER, "teacher.model"), stdin=mono).lines
    assert [taught[line] for line in mono.splitlines()] == expected
    assert held_out not in read_pairs("masked-taught-*/train.masked")
    assert planned("model", *settings) == planned("model") == set()
    shutil.copy(product("attention-*/trained.model"), Path(FOLDER, "teacher.model"))
    assert "train" in planned("model", *settings)


def test_the_teacher_is_asked_only_for_new_sentences(project):
    settings = ENGINE, "MONO=mono.txt"
    write(Path(FOLDER, "mono.txt"), "Hola, gato.\n")
    goal = make("print-TAUGHT_DIR", *settings).strip() + "/train.tsv"
    make(goal, *settings)
    Path(FOLDER, "asked").unlink()
    write(Path(FOLDER, "mono.txt"), "Hola, perro.\n")
    write(CORPUS, table(0, 151))
    make(goal, *settings)
    assert len([*filter(None, Path(FOLDER, "asked").read_text().splitlines())]) == 2
    taught = read_pairs("taught-*/train.tsv")
    assert taught["Hola, perro."].lower() == "hola, perro." and "Hola, gato." not in taught


def test_wrong_settings_are_refused_before_any_stage(project):
    teacher = f"TEACHER={ROOT}/tests/stored/v3/attention.model"
    assert "set TEACHER" in make("MONO=a.txt", check=False)
    assert "no such model file" in make("TEACHER=owner/name", check=False)
    assert "not both" in make(teacher, ENGINE, check=False)
    assert "takes text files" in make(ENGINE, "MONO=messages.pot", check=False)
    assert "choose another TEACHER" in make(teacher, "SRC=en", "TRG=es", check=False)
