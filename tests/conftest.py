import fcntl
import os
import signal
from functools import partial
from pathlib import Path

import pytest
import torch
from hypothesis import HealthCheck, settings

from tests import tiny
from tests.commands import DEMO, SEED, pipe, run, write

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "100")),
)
settings.load_profile("quick")
torch.set_num_threads(1)
# Under `&` or nohup these are ignored, and a child would inherit that, but not a handler.
for number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, lambda *_: None)
# The tests compare exact results, so only those of test_cuda.py see a GPU.
os.environ.setdefault("TEST_GPUS", os.environ.get("CUDA_VISIBLE_DEVICES", "0"))
os.environ["CUDA_VISIBLE_DEVICES"] = ""
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each fresh interpreter compiles the package

SMALL = "--embedding 32 --hidden 64 --learning-rate 0.012 --set dropout=0 --set input_dropout=0"
RECIPES = {
    "eager": f"--arch eager {SMALL} --max-steps 600 --batch-size 16",
    "eager-window": f"--arch eager-window {SMALL} --max-steps 400 --batch-size 16",
    "seq2seq": f"--arch seq2seq {SMALL} --max-steps 600 --batch-size 32 --layers 1",
    "attention": f"--arch attention {SMALL} --max-steps 400 --batch-size 32",
    "adaptive": f"--arch adaptive {SMALL} --max-steps 500 --batch-size 32",
    "paper": "--preset paper --embedding 48 --hidden 96 --layers 1 --max-steps 1200 "
    "--batch-size 16 --set bptt=20",
}


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path.with_name(f"{tmp_path.name}-cache")))
    for name in ("MAKEFLAGS", "MAKELEVEL", "MFLAGS", "NMTKIT_DEBUG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """Makes a file once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    kept = os.environ.get("TEST_FIXTURES")

    def made(name, make, keep=False):
        """With `keep`, the file lies in TEST_FIXTURES if that is set, and serves later runs too."""
        return made_in(Path(kept, f"seed{SEED}") if keep and kept else folder, name, make)

    def made_in(folder, name, make):
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / f"{name}.making").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / name).exists():
                make(folder / name)
        return folder / name

    return made


@pytest.fixture(scope="session")
def data(once):
    """The demo corpus at every stage."""

    def prepare(folder):
        folder.mkdir()
        for part in ("train", "valid"):
            run("pair", DEMO / f"{part}.es", DEMO / f"{part}.en", "-o", folder / f"{part}.tsv")
            tokens = run("tokenize -l es,en", folder / f"{part}.tsv").out
            if part == "train":
                run("bpe learn --merges 1000 -o", folder / "codes", stdin=tokens)
            cut = pipe(tokens, ["bpe apply --codes", folder / "codes"])
            write(folder / f"{part}.bpe", cut)
            table = ["--save-model" if part == "train" else "--model", folder / "table"]
            aligned = pipe(cut, ["align --backend builtin", *table])
            write(folder / f"{part}.aligned", aligned)
            write(folder / f"{part}.eager", pipe(aligned, "epsilon-insert --start-pads 1"))
        write(folder / "valid.source", "".join(s.split("\t")[0] + "\n" for s in cut.splitlines()))

    return once("data", prepare, keep=True)


@pytest.fixture(scope="session")
def trained(once, data):
    """Gives a small Spanish to English model, by the name of its recipe."""

    def model(name):
        kind = "bpe" if name in ("seq2seq", "attention", "adaptive") else "eager"
        files = data / f"train.{kind}", "--valid", data / f"valid.{kind}", "--codes", data / "codes"
        return once(
            f"{name}.model",
            lambda path: run(
                f"train -l es,en --seed {SEED}",
                RECIPES[name],
                *files,
                "--log",
                path.with_suffix(".log"),
                "-o",
                path,
            ),
            keep=True,
        )

    return model


@pytest.fixture(scope="session")
def model(trained):
    return trained("eager-window")


@pytest.fixture(scope="session", autouse=True)
def _shared_base_store(once):
    """The imported models serve all tests, so their bases cannot lie in one test's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NMTKIT_BASES", str(once("bases", lambda path: path.mkdir())))
        yield


@pytest.fixture(scope="session")
def pretrained(once):
    """Gives the folder of a tiny Spanish to English model. `base.model` in it is its import."""
    pytest.importorskip("ctranslate2")
    from nmtkit.models.pretrained.importing import import_model

    def make(kind, folder):
        tiny.build(kind, folder)
        import_model(str(folder), ("es", "en")).save(folder / "base.model")

    return lambda kind="marian": once(kind.replace(" ", "-"), partial(make, kind))
