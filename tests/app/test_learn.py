"""`learn`, and a folder from `init` that has only a base."""

import json
import os
import signal
from pathlib import Path

from nmtkit.app.learn import Learned, Lesson, PlannedRun, share_budget
from nmtkit.project.folder import Project
from tests.commands import PATIENCE, ROOT, demo, run, start, wait_for
from tests.formats.resources.filling import put, text
from tests.project.making import history, make

FOLDER = Path(".nmtkit/es-en")
BASE = ROOT / "tests/stored/v3/attention.model"


def create_app(pairs, top=""):
    sources, targets = (
        demo(f"train.{language}", pairs + 1).splitlines() for language in ("es", "en")
    )
    put({"l/es.json": json.dumps({f"k{n}": line for n, line in enumerate(sources)})})
    put({"l/en.json": json.dumps({f"k{n}": line for n, line in enumerate(targets[:pairs])})})
    files = '[[files]]\nsource = "l/es.json"\ntarget = "l/{locale}.json"\n'
    put({"nmtkit.toml": f'source = "es"\n{top}\n{files}'})
    return sources


def test_too_few_pairs_are_said_to_be_so():
    create_app(20)
    done = run("learn")
    assert "too few pairs to train en from scratch" in done.err and not FOLDER.exists()
    create_app(20, f'base = "{BASE}"')
    assert run("learn").lines[1].endswith("too few pairs to tune its base")
    create_app(20, 'extra = "absent/{locale}"')
    assert "extra matches nothing" in run("learn", status=1).err


def test_an_interrupted_run_resumes_and_sync_takes_what_it_publishes():
    sources = create_app(120, 'extra = "more.tsv"')
    sides = (demo(f"train.{language}").splitlines()[200:1200] for language in ("es", "en"))
    put({"more.tsv": "".join(f"{a}\t{b}\n" for a, b in zip(*sides, strict=True))})
    # make takes these from the environment, since the folder's Makefile does not set them.
    quick = {"MERGES": "100", "TUNE": "no", "MEMORY": "no", "NMTKIT_DEBUG": ""}
    quick["TRAIN_FLAGS"] = "--embedding 8 --hidden 16 --checkpoint-seconds 0 --set augment=0"
    with start("learn --max-seconds 2", env=os.environ | quick) as process:
        wait_for(lambda: process.poll() is not None or list(FOLDER.rglob("*.checkpoint")))
        process.send_signal(signal.SIGTERM)
        assert process.wait(PATIENCE) == -signal.SIGTERM
    assert "published" in run("learn --max-seconds 2", env=quick).lines[1]
    logs = "".join(map(text, FOLDER.glob("logs/*.log")))
    assert "resuming from step" in logs and list(FOLDER.rglob("focus.bpe"))
    assert run("sync").lines[1].endswith("learned")
    assert run("learn").lines[1].endswith("unchanged") and len(history(FOLDER)) == 1
    assert text(FOLDER / "approved/train.source").splitlines() == sources[:-1]  # without the draft


def lesson(locale, pairs, base=None, waiting=0):
    new = Learned(pairs=frozenset(map(str, range(pairs))))
    return Lesson(locale, Project(Path(locale)), "", waiting=waiting, base=base, new=new)


def test_the_budget_is_shared_by_need_and_a_begun_run_keeps_its_share():
    few, many, scratch = lesson("de", 200, BASE), lesson("fr", 3000, BASE), lesson("pl", 3000)
    share_budget([few, many, scratch], 600)
    assert few.seconds < many.seconds < scratch.seconds
    assert 597 <= few.seconds + many.seconds + scratch.seconds <= 600
    many.old = Learned(begun=PlannedRun(many.describe_inputs(600), 77))
    assert share_budget([few, many], 600) == [many, few] and (many.seconds, few.seconds) == (
        77,
        523,
    )


def test_a_budget_too_small_for_all_goes_to_those_with_the_most_to_draft():
    lessons = [lesson(f"l{n}", 3000, waiting=n) for n in range(100)]
    chosen = share_budget(lessons, 900)
    assert chosen == lessons[::-1][:7] and min(one.seconds for one in chosen) >= 120
    assert lessons[0].result == "waits for the next run"


def test_a_folder_with_only_a_base_translates_and_takes_corrections():
    assert "--corpus" in run("init f --langs es,en", status=2).err
    run("init f --langs es,en --base", BASE)
    line = "El zorro corre.\n"
    assert run("translate -qm f", stdin=line) == run("translate -m", BASE, stdin=line)
    Path("f/published.model").unlink()
    assert "nothing to tune" in make("publish", folder="f")
    put({"f/corrections/a.tsv": "El zorro corre.\tRun, fox.\n"})
    assert run("translate -m f", stdin=line).out == "Run, fox.\n"
