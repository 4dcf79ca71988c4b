import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest
from sacrebleu import sentence_chrf

from nmtkit import Translator
from nmtkit.metrics.correlation import compute_spearman
from tests.commands import ROOT, refusal, run, write
from tests.project.making import command, history

V1 = ROOT / "tests" / "stored" / "v1"
PUBLISH = "publish -o live --valid valid"


@pytest.fixture
def models():
    """A weak model and a strong one: the validation pairs hold the strong one's own output."""
    weak, strong = V1 / "seq2seq.model", V1 / "attention.model"
    sources = [line.split("\t")[0] for line in (V1 / "pairs.tsv").read_text("utf-8").splitlines()]
    targets = run("translate -m", strong, stdin="\n".join(sources)).lines
    write("valid", "".join(f"{s}\t{t}\n" for s, t in zip(sources, targets, strict=True)))
    return weak, strong


def test_only_a_model_that_is_no_worse_is_published(models):
    for candidate in models * 2:
        run(PUBLISH, "--history history.tsv", candidate)
    decisions = [line.split("\t")[-1] for line in Path("history.tsv").read_text().splitlines()]
    assert decisions == ["decision", "published", "published", "rejected", "unchanged"]
    assert Path("live").read_bytes() == models[1].read_bytes()


def test_the_test_score_and_the_date_reach_the_model_and_an_old_history(models):
    old = write("history.tsv", (V1 / "folder" / "history.tsv").read_text()).read_text()
    os.utime(write("new", models[1].read_bytes()), (0, 31 * 86400))
    for _ in range(2):
        run(PUBLISH, "new --history history.tsv --test", V1 / "pairs.tsv")
    pairs = [line.split("\t") for line in (V1 / "pairs.tsv").read_text("utf-8").splitlines()]
    sources, references = map("\n".join, zip(*pairs, strict=True))
    output = run("translate -m live", stdin=sources).out
    bleu = json.loads(run("bleu --json", write("references", references), stdin=output).out)
    record = json.loads(run("info --json live").out)["training"]
    assert (record["test_bleu"], record["date"]) == (bleu["score"], "1970-02-01")

    assert Path("history.tsv").read_text().split("\n")[1] == old.split("\n")[1] + "\t-\t-\t-"
    _, first, second = history(".")
    assert (float(first["test_bleu"]), first["date"]) == (bleu["score"], "1970-02-01")
    assert hashlib.sha256(Path("live").read_bytes()).hexdigest().startswith(first["candidate"])
    assert (first["decision"], second["decision"]) == ("published", "unchanged")


def test_the_estimates_correlation_on_the_test_set_is_reported(models):
    pairs = [line.split("\t") for line in (V1 / "pairs.tsv").read_text("utf-8").splitlines()] * 25
    test = write("test", "".join(f"{source}\t{target}\n" for source, target in pairs))
    said = run(PUBLISH, models[1], "--history history.tsv --memory valid --test", test).err
    drafts = Translator(models[1]).draft(source for source, _ in pairs)
    scores = [sentence_chrf(a["output"], b[1:]).score for a, b in zip(drafts, pairs, strict=True)]
    expected = round(compute_spearman([one["quality"] for one in drafts], scores), 2)
    (row,) = history(".")
    assert float(row["quality_correlation"]) == expected and "memory_quality_correlation" in row
    assert f"correlation with chrF on the test set is {expected}" in said


def test_a_score_from_a_dozen_pairs_is_not_presented_as_a_measure(models):
    lines = Path("valid").read_text().splitlines(keepends=True) * 100
    write("valid", "".join(lines[:12]))
    said = run(PUBLISH, models[1], "--test valid").err
    assert "corpus is too small" in said and "BASE" in said and "validation BLEU" not in said
    assert "only 12 pairs" in run("info live").out
    write("valid", "".join(lines[:100]))
    said = run(PUBLISH, models[1], "--test valid").err
    assert "too small" not in said and "validation BLEU" in said
    assert "chance" not in run("info live").out


def test_make_warns_of_a_test_set_that_is_too_small(project):
    done = subprocess.run(command(), capture_output=True, text=True, check=True)
    assert "BLEU on 10 test pairs is mostly chance" in done.stderr


@pytest.mark.parametrize("table", ["absent/history.tsv", "."])
def test_a_history_that_cannot_be_written_changes_nothing(models, table):
    weak, strong = models
    write("live", weak.read_bytes())
    assert f"cannot write {table}" in refusal(PUBLISH, strong, "--history", table)
    assert Path("live").read_bytes() == weak.read_bytes()
