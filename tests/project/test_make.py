import functools
import gzip
import hashlib
import http.server
import itertools
import os
import random
import shlex
import shutil
import signal
import subprocess
import threading
import time
import zipfile
from pathlib import Path

import pytest

from nmtkit.io.writer import claim
from tests.commands import PATIENCE, PROGRAM, ROOT, demo, refusal, run, wait_for, write

QUICK = ["MAX_STEPS=60", "MERGES=300", "TUNE=no", "HELD_OUT=20", "ALIGNER=builtin"]
QUICK += ["TRAIN_FLAGS=--embedding 8 --hidden 16 --batch-size 4 --checkpoint-seconds 0.1"]
FOLDER = "mon modèle"


def make(*arguments, folder=FOLDER, check=True):
    command = ["make", "-C", folder, *QUICK, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode == 0) == check, done.stderr
    return done.stdout + done.stderr * (not check)


def planned(*arguments):
    """The stages that make would run."""
    words = make("-n", *arguments).split()
    return {word for before, word in itertools.pairwise(words) if before == "nmtkit"} - {"make"}


def table(start, end):
    sides = (demo(f"train.{language}", end).splitlines()[start:] for language in ("es", "en"))
    return "".join(f"{target}\t{source}\tcredit\n" for source, target in zip(*sides, strict=True))


def product(pattern, folder=FOLDER):
    (path,) = Path(folder).rglob(pattern)
    return path


def init(folder):
    run("init --langs es,en --columns 2,1", Path(folder), "--corpus", Path("my corpus.txt"))


@pytest.fixture(scope="module")
def finished(once):
    def build(base):
        base.mkdir()
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(base)
            write("my corpus.txt", table(0, 400))
            init(FOLDER)
            assert "es-en: BLEU|" in make("-j2")

    return once("project", build)


@pytest.fixture
def project(finished):
    """A copy of a folder in which make has run, with a corpus of its own."""
    shutil.copytree(finished, ".", symlinks=True, dirs_exist_ok=True)
    link = Path(FOLDER, "corpus", "train.1")
    link.unlink()
    link.symlink_to(Path("my corpus.txt").absolute())


def test_make_does_exactly_the_work_needed(project):
    decoding = {"translate", "bleu"}
    assert planned() == set()
    assert planned("BEAM=2") == decoding
    assert planned("TUNE=yes") == {"tune"} | decoding
    assert planned("ARCH=attention") == {"train"} | decoding
    assert planned("START_PADS=1") == {"epsilon-insert", "train"} | decoding
    Path("my corpus.txt").touch()
    assert planned() == set()
    os.utime(write("my corpus.txt", table(0, 500)), (0, 0))
    assert {"pair", "bpe", "align", "train"} <= planned() and "split" not in planned()
    assert "START_PADS" in make("help")
    assert "exists already" in refusal("init -l es,en", Path(FOLDER), "--corpus x")


def test_a_table_goes_with_a_test_set_of_two_files():
    write("table", table(0, 3))
    sets = "--corpus table --test", write("a", "uno\n"), write("b", "one\n")
    run("init own --langs es,en --columns 2,1", *sets)
    make("work/own/es-en/all.tsv", "work/own/es-en/test.tsv", folder="own")
    assert product("all.tsv", "own").read_text().startswith(demo("train.es", 1).strip())
    assert product("test.tsv", "own").read_text() == "uno\tone\n"


def test_swapping_the_languages_swaps_the_sides():
    sets = "--corpus", write("table", "uno\tone\n"), "--test", write("a", "dos"), write("b", "two")
    run("init own --langs es,en", *sets)
    make("SRC=en", "TRG=es", "work/own/en-es/all.tsv", "work/own/en-es/test.tsv", folder="own")
    assert product("all.tsv", "own").read_text() == "one\tuno\n"
    assert product("test.tsv", "own").read_text() == "two\tdos\n"


def test_settings_are_checked(project, monkeypatch):
    monkeypatch.setenv("WORK", "elsewhere")
    monkeypatch.setenv("ARCH", "x86_64")
    makefile = Path(FOLDER, "Makefile")
    makefile.write_text(makefile.read_text().replace("= eager-window", "= eager-window  # fast"))
    assert planned() == set()
    assert "must be one of: yes no" in make("TUNE=true", check=False)
    assert "other options for pair" in make("TABLE_FLAGS=--columns 2,1 --no-header", check=False)


def test_a_folder_keeps_its_aligner(project):
    assert make("-s", "ALIGNER=auto", "FAST_ALIGN=true", "print-BACKEND") == "builtin\n"


def test_a_stage_that_dies_inside_a_pipe_fails_its_target(project):
    tokens = product("train.tok")
    tokens.unlink()
    model = product("trained.model").read_bytes()
    dying = "clean_pairs=sh -c 'head -n 100 work/own/es-en/all.tsv; exit 1' --"
    make(dying, check=False)
    assert not list(tokens.parent.glob("train.tok*"))
    assert product("trained.model").read_bytes() == model


def test_killed_runs_end_as_an_unbroken_one(finished):
    write("my corpus.txt", table(0, 400))
    init(FOLDER)
    draw = random.Random(0)
    for sign in ("all.tsv", "codes", "train.aligned", "*.checkpoint"):
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(["make", "-C", FOLDER, *QUICK], process_group=0, **quiet) as process:
            wait_for(lambda sign=sign: any(Path(FOLDER).glob(f"work/**/{sign}")))
            time.sleep(draw.random() / 5)
            os.killpg(process.pid, signal.SIGKILL)
    make()
    for name in ("trained.model", "*beam5.txt"):
        assert product(name).read_bytes() == product(name, finished).read_bytes()


def test_nights(project):
    def night():
        command = [Path(FOLDER, "nightly").absolute(), *QUICK]
        return subprocess.run(command, env={}, capture_output=True, text=True, timeout=PATIENCE)

    held = {path: path.read_text() for path in Path(FOLDER).glob("held-out/es-en/*.tsv")}
    write("my corpus.txt", table(0, 600) + table(0, 400).lower())
    done = night()
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    published = Path(FOLDER, "published.model").read_bytes()
    assert Path(FOLDER, "history.tsv").read_text().count("\tpublished\t") == 1
    assert len(held) == 2 and held == {path: path.read_text() for path in held}
    seen = run("detokenize -l es,en", product("train.tok")).out.lower().splitlines()
    assert len(seen) > 900 and set(seen).isdisjoint("".join(held.values()).lower().splitlines())

    with claim(Path(FOLDER, "logs", ".lock"), FOLDER):
        assert "another run" in night().stderr
    write("my corpus.txt", table(0, 600).encode("cp1252"))
    failed = night()
    assert failed.returncode == 1 and failed.stderr.count("\n") == 2 and "UTF-8" in failed.stderr
    assert Path(FOLDER, "published.model").read_bytes() == published


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


def test_downloads_are_checked(server):
    content = gzip.compress(b"a corpus\n")
    digest = hashlib.sha256(content).hexdigest()
    served = write("served.gz", content)
    with zipfile.ZipFile("served.zip", "w") as archive:
        archive.writestr("inner/b", content)
    shutil.copy(ROOT / "Makefile", ".")
    shutil.copytree(ROOT / "data", "data")
    Path("nmtkit").symlink_to(ROOT / "nmtkit")
    rows = [f"x/a {server}/served.gz", f"x/b {server}/served.zip inner/b", f"x/c {server}/absent"]
    write("data/checksums", "".join(f"{digest} {row}\n" for row in rows))

    def fetch(name, *more, check=True):
        settings = "INSTALLED=", f"NMTKIT={shlex.join(PROGRAM)}"
        return make(*settings, *more, f"work/downloads/x/{name}", folder=".", check=check)

    fetch("b")
    assert "cannot fetch" in fetch("c", check=False)
    Path("mirror/x").mkdir(parents=True)
    shutil.copy(served, "mirror/x")
    served.write_bytes(content[:-1])
    assert "checksum" in fetch("a", check=False) and not Path("work/downloads/x/a").exists()
    fetch("a", "MIRROR=mirror")
    assert [path.read_bytes() for path in Path("work/downloads/x").iterdir()] == [content] * 2


@pytest.mark.skipif(not (ROOT / ".venv" / "installed").exists(), reason="needs `make install`")
def test_the_launcher_works_through_a_link_in_a_bare_environment():
    Path("link").symlink_to(ROOT / "bin" / "nmtkit")
    done = subprocess.run(["./link", "bpe", "undo"], env={}, input=b"a@@ b", capture_output=True)
    assert done.stdout == b"ab\n"
