"""Files written by released versions. They are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from nmtkit.models.file import read_config
from nmtkit.quality.concordance import Concordance, WordCounts
from nmtkit.quality.estimate import load_general_weights
from nmtkit.training.data.masking import read_conventions
from nmtkit.training.job import SETTINGS
from nmtkit.training.loop.run import CHECKPOINT_FORMAT
from tests.commands import demo, run, write
from tests.formats.resources.filling import edit, text, update
from tests.memory.remembering import remembering

V1, V2, V3 = (Path(__file__).parent / name for name in ("v1", "v2", "v3"))


def columns(path):
    return zip(*(line.split("\t") for line in path.read_text("utf-8").splitlines()), strict=True)


@pytest.mark.parametrize("name", ["eager", "eager-window", "seq2seq", "attention", "paper"])
def test_a_model_translates_and_scores_as_it_did(name):
    model, (texts, scores) = V1 / f"{name}.model", columns(V1 / f"{name}.expected")
    sources = write("sources", "\n".join(next(columns(V1 / "pairs.tsv"))))
    assert run("translate -m", model, sources).lines == list(texts)
    found = run("score --raw -m", model, V1 / "pairs.tsv").lines
    assert list(map(float, found)) == pytest.approx(list(map(float, scores)), abs=0.01)


@pytest.mark.parametrize("name", ["adaptive", "eager", "eager-window", "seq2seq", "attention"])
def test_a_version_2_model_translates_as_it_did(name):
    command = "translate -m", V2 / f"{name}.model", V2 / "sources"
    assert run(*command, "--precision float32").out == (V2 / f"{name}.expected").read_text("utf-8")


def test_a_version_2_model_streams_as_it_did():
    command = "translate --stream --latency 2 --precision float32 -m", V2 / "adaptive.model"
    assert run(*command, V2 / "sources").out == (V2 / "live.expected").read_text("utf-8")


def test_a_version_3_model_translates_as_it_did():
    command = "translate --precision float32 -m", V3 / "attention.model", V3 / "sources"
    assert run(*command).out == (V3 / "attention.expected").read_text("utf-8")


def test_a_tuned_model_still_has_its_weights_and_finds_its_counts():
    fit = read_config(V3 / "estimating.model")[0].quality
    counts = Concordance([WordCounts.from_bytes(fit.corpus)]).count_pair(["perro"], ["the", "dog"])
    assert (counts.source, counts.words, counts.bigrams) == ([3], [52, 3], [41, 0, 0])
    assert counts.association[0, 1] == pytest.approx(6 / 7)
    general = load_general_weights()
    assert all(own.keys() <= general[kind].keys() for kind, own in fit.weights.items())
    assert len(fit.weights) == 2


@pytest.mark.parametrize("version", [1, 2])
def test_a_record_still_tells_drafts_from_what_people_wrote(version):
    shutil.copytree(V1.parent / f"record-{version}", ".", dirs_exist_ok=True)
    for name in ("en/a.json", "en/a.md"):
        edit(name, "Cat", "Cow")
        edit(name, "Dog", "Doe")
    edit("en/b.png", "one", "two")
    run = update("en", "fr")
    assert run.asked == ["Doe", "Doe"] and text("fr/b.png") == "two\n"
    assert text("fr/a.json") == '{"a": "ANT", "b": {"c": "Chat"}, "d": "DOE"}\n'
    assert text("fr/a.md") == "# ANT\n\nChat\n\nDOE\n"
    # Two edits are still marked as unfinished, and version 1 did not know where `c.srt` was edited.
    listed = [entry["output"] for entry in run.listed]
    assert listed == ["Chat", "Chat", "Abeille", "Abeille", "ANT.", "Abeille.", "CAT."]

    before = {path.name: text(path) for path in Path("fr").glob("[bc].*")}
    update("en", "fr", str.swapcase, again=True)
    for name, old in before.items():
        new = old.replace("ANT", "aNT").replace("BEE", "bEE").replace("CAT", "cAT")
        assert text(f"fr/{name}") == (old if name == "c.srt" else new)


@pytest.mark.parametrize("folder", ["memory-1", "memory-2"])
def test_a_memory_gives_its_matches_as_it_did(folder):
    translator = remembering(Path(__file__).parent / folder / "published.memory")
    sources = ["Paste:", "It holds 8 rows.", "Delete %(path)s?", "Keep the folder open."]
    expected = ["Coller\u00a0:", "Il a 8 lignes.", "Supprimer %(path)s\u00a0?"]
    assert translator.translate(sources) == [*expected, "Gardez le dossier ouvert."]


def test_a_table_aligns_as_it_did():
    found = run("align --model", V1 / "table", V1 / "pairs.bpe").out
    assert found == (V1 / "pairs.aligned").read_text("utf-8")


def test_a_checkpoint_resumes_to_the_same_end():
    shutil.copy(V1 / "checkpoint", "m.checkpoint")
    with CHECKPOINT_FORMAT.read("m.checkpoint") as (record, _):
        stored = record["identity"]
    settings = [f"--set={name}={json.dumps(stored[name])}" for name in SETTINGS if name in stored]
    pairs = V1 / "pairs.eager"
    result = run("train --arch eager-window -o m", *settings, pairs, "--valid", pairs)
    assert "resuming from step 22" in result.err
    loss = json.loads(run("info --json m").out)["training"]["validation_loss"]
    assert loss == pytest.approx(3.7598, abs=0.02)


@pytest.mark.parametrize("version", [1, 2])
def test_a_pretrained_model_translates_as_it_did_and_can_be_tuned_further(version, monkeypatch):
    pytest.importorskip("ctranslate2")
    folder = Path(__file__).parent / f"pretrained-v{version}"
    if version > 1:
        monkeypatch.setenv("NMTKIT_BASES", shutil.copytree(folder / "bases", "bases"))
    sources, expected = columns(folder / "pairs.tsv")
    command = "translate --precision float32 -m", folder / "marian.model"
    result = run(*command, stdin="\n".join(sources))
    assert result.lines == list(expected) and "missing" not in result.err
    sides = (demo(f"train.{side}", 200).splitlines() for side in ("es", "en"))
    pairs = "".join(f"{source}\t{target}\n" for source, target in zip(*sides, strict=True))
    command = "train --max-steps 1 -o m --init-from", folder / "marian.model"
    run(*command, "--valid", folder / "pairs.tsv", stdin=pairs)
    assert json.loads(run("info --json m").out)["training"]["validation_loss"] < 0.5


def test_conventions_read_as_they_did():
    conventions = read_conventions(V1 / "conventions")
    assert conventions.typeset("C'est : ...") == "C’est\xa0: …"
    assert [conventions.is_copied("emphasis", word) for word in ("key", "not")] == [True, False]


def test_a_configuration_describes_the_same_files():
    assert run("status --json --config", V1.parent / "config-1" / "nmtkit.toml").lines == [
        json.dumps(
            {"locale": one, "missing": 2, "draft": 0, "doubtful": 0, "outdated": 0, "approved": 1}
        )
        for one in ("de", "pt-BR")
    ]
