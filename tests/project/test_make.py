import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from nmtkit.models.registry import ARCHITECTURES
from tests.commands import ROOT, wait_for, write
from tests.project import resident
from tests.project.making import (
    CORPUS,
    DATA,
    FOLDER,
    command,
    init,
    make,
    planned,
    product,
    table,
)


def test_make_does_exactly_the_work_needed(project):
    decoding = {"translate", "bleu"}
    assert planned() == set()
    assert planned("BEAM=2") == decoding
    assert planned("TUNE=yes") == {"clean", "tune"} | decoding
    assert planned("ARCH=attention") == {"train"} | decoding
    assert planned("ARCH=eager", "START_PADS=1") >= {"epsilon-insert", "train"} | decoding
    CORPUS.touch()
    assert planned() == set()
    os.utime(write(CORPUS, table(0, 200)), (0, 0))
    assert {"pair", "bpe", "train"} <= planned() and "split" not in planned()


def test_a_stage_prints_one_line_unless_asked_for_more_or_less(project):
    *stages, model, score = (s for s in Path("output").read_text().splitlines() if "es-en" in s)
    assert all(re.fullmatch(r"[a-z -]{16}\S+", line) for line in stages), stages
    assert {"pair", "tokenize", "train", "bleu"} <= {line.split()[0] for line in stages}
    assert model.startswith("model: work/") and score.startswith("es-en: BLEU|")
    assert " bleu --lowercase -i " in make("V=1", "BLEU_FLAGS=--lowercase", "score")
    assert re.fullmatch(r"[\d.]+\n", make("-s", "BLEU_FLAGS=--chrf", "score"))


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_the_registry_says_what_an_architecture_trains_on(project, arch):
    entry = ARCHITECTURES[arch]
    (feed,) = re.findall(r"/socket train (\S+)", make("-n", f"ARCH={arch}", settings=[]))
    assert f"/merges{entry.merges}/" in feed and feed.endswith(f"/train.{entry.trains_on}")


def test_every_stage_that_runs_a_model_gets_the_device(project):
    text = make("-n", "DEVICE=cuda:1", "TUNE=yes", "SEED=2", "all", "publish").replace("\\\n", "")
    stages = re.findall(r"/socket (\S+) .*--device cuda:1", text)
    assert stages == ["train", "tune", "translate", "publish"]


def test_settings_are_checked(project, monkeypatch):
    for name, value in {"WORK": "elsewhere", "ARCH": "x86_64", "DEVICE": "eth0"}.items():
        monkeypatch.setenv(name, value)
    makefile = Path(FOLDER, "Makefile")
    makefile.write_text(re.sub("(?m)^ARCH.*", r"\g<0>  # fast", makefile.read_text()))
    assert planned() == set() and make("print-DEVICE") == "\n"
    assert "must be one of: yes no" in make("TUNE=true", check=False)
    assert "must be one of: eager " in make("ARCH=transformer", check=False)
    assert "BEAM is '0', but must be a whole number, 1 or more" in make("BEAM=0", check=False)
    assert "number of seconds" in make("MAX_SECONDS=5m", "MAX_STEPS=", check=False)
    said = make("MAX_SECOND=5", "beam=2", "MINE=1", "no-such-target", check=False)
    assert sorted(re.findall(r"no variable (\w+); did you mean (\w+)", said)) == [
        ("MAX_SECOND", "MAX_SECONDS"),
        ("beam", "BEAM"),
    ]
    assert "set TRAIN" in make("TRAIN=", check=False)


@pytest.mark.parametrize("setting", ["WORK=", "WORK= ", "CORPUS=", "SRC=", "WORK=a b"])
def test_clean_refuses_a_path_with_a_part_missing(project, setting):
    assert setting.partition("=")[0] in make("-n", "clean", setting, check=False)


def test_clean_keeps_what_cannot_be_made_again(project):
    make("clean")
    assert not Path(FOLDER, DATA).exists()
    assert product("test.tsv").parent == Path(FOLDER, "held-out", "es-en")


def test_a_make_without_pipefail_is_refused(project):
    assert "run gmake" in make("MAKE_VERSION=3.81", check=False)


def test_a_folder_keeps_its_aligner(project):
    make("ARCH=eager", f"{DATA}/aligner")
    assert make("ALIGNER=auto", "FAST_ALIGN=true", "print-BACKEND") == "builtin\n"


def test_a_stage_that_dies_inside_a_pipe_fails_its_target(project):
    tokens = product("train.tok")
    tokens.unlink()
    model = product("trained.model").read_bytes()
    make(f"clean_pairs=sh -c 'head -n 100 {DATA}/all.tsv; exit 1' --", check=False)
    assert not list(tokens.parent.glob("train.tok*"))
    assert product("trained.model").read_bytes() == model


def test_killed_runs_end_as_an_unbroken_one(finished):
    write(CORPUS, table(0, 150))
    init()
    for sign in ("all.tsv.*.part", "codes", "*.checkpoint"):
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(command(), process_group=0, **quiet) as process:
            wait_for(lambda sign=sign: any(Path(FOLDER).glob(f"work/**/{sign}")))
            os.killpg(process.pid, signal.SIGKILL)
    make()
    for name in ("trained.model", "*beam1.txt"):
        assert product(name).read_bytes() == product(name, finished).read_bytes()


def test_the_leavings_of_a_dead_run_are_removed(project):
    with subprocess.Popen(["true"]) as ended:
        parts = [write(f"{FOLDER}/{DATA}/all.tsv.{n}.part", "") for n in (ended.pid, os.getpid())]
    make("model")
    assert [part.exists() for part in parts] == [False, True]


def test_a_fresh_clone_installs_before_it_plans(checkout):
    # In place of venv and pip, a Python that only notes its calls and runs our nmtkit.
    program = " ".join(resident.program())
    python = write(
        "python",
        f'#!/bin/sh\ncase "$2" in\n  venv) mkdir -p .venv/bin; cp python .venv/bin;;\n'
        f'  pip) echo pip >> calls;;\n  -m) shift 3; exec {program} "$@";;\nesac\n',
    )
    python.chmod(0o755)
    here = {"folder": ".", "settings": ["NMTKIT=bin/nmtkit", "PYTHON=./python"]}
    assert "CORPUS" in make("help", **here) and not Path(".venv").exists()
    assert make("print-ARCH", **here) == "eager\n"
    make("work/demo/es-en/test.tsv", **here)
    assert product("test.tsv", "work").read_text().count("\n") == 200
    assert Path("calls").read_text() == "pip\n"


@pytest.mark.skipif(not (ROOT / ".venv" / "installed").exists(), reason="needs `make install`")
def test_the_launcher_works_through_a_link_in_a_bare_environment():
    Path("folder").symlink_to(ROOT / "bin")
    Path("link").symlink_to("folder/nmtkit")
    done = subprocess.run(["./link", "bpe", "undo"], env={}, input=b"a@@ b", capture_output=True)
    assert done.stdout == b"ab\n"


def test_work_files_are_as_closed_as_the_corpus(project):
    CORPUS.chmod(0o600)
    make("publish", "MAX_STEPS=2")
    made = [Path(FOLDER, "published.model"), *Path(FOLDER).glob("[wh]*/**/*")]
    files = [path for path in made if path.is_file()]
    assert len(files) > 20 and [path for path in files if path.stat().st_mode & 0o077] == []
