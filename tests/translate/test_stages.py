import json
import re
from dataclasses import replace

import numpy as np
import pytest

import nmtkit
from nmtkit.models.file import load_model, read_config
from nmtkit.text.nbest import parse_entry
from tests.commands import demo, pipe, refusal, run, write
from tests.networks import tiny_model

TEXT = demo("test.es", 40)


def test_translate_is_the_five_stages(model, data):
    """But for the lines in which they lose a word, or make one up."""
    stages = "tokenize -l es", ["bpe apply -c", data / "codes"], ["decode -m", model]
    staged = pipe(TEXT, *stages, "bpe undo", "detokenize -l en").splitlines()
    translator, sources = nmtkit.Translator(model), TEXT.splitlines()
    found = translator.translate(sources)
    assert pipe(TEXT, ["translate -m", model]).splitlines() == found
    gaps = translator.backend.preprocessor.coverage.find_gaps
    sound = [n for n, line in enumerate(staged) if not gaps((sources[n],), (line,)).size]
    assert len(sound) > len(sources) / 2
    assert [found[n] for n in sound] == [staged[n] for n in sound]


@pytest.mark.parametrize("name", ["eager", "attention"])
def test_blank_and_long_lines_leave_their_neighbours_alone(trained, data, name):
    lines = (data / "valid.source").read_text().splitlines()[:20]
    alone = run("decode --batch-size 1 -m", trained(name), stdin="\n".join(lines)).lines
    mixed = ["", "el perro " * 1000, *lines, "  ", ""]
    found = run("decode --batch-size 64 -m", trained(name), stdin="\n".join(mixed)).lines
    assert found[2:] == [*alone, ""] and found[0] == "" and found[1]


def test_unseen_characters_get_one_warning(model):
    result = run("decode -m", model, stdin="El perro 犬 come .\nEl gato ж .\n")
    assert all(result.lines) and len(result.lines) == 2
    assert result.err.count("\n") == 1 and "2 character(s)" in result.err


def test_a_no_break_space_is_no_sign_of_other_codes(model, data):
    cut = pipe("El perro come 10\u00a0000 .\n", ["bpe apply -c", data / "codes"])
    assert len(run("decode -m", model, stdin=cut).lines) == 1


def test_sentences_in_one_line_are_translated_one_by_one(model):
    apart = run("translate -m", model, stdin=TEXT).lines
    assert run("translate -m", model, stdin=TEXT.replace("\n", " ")).lines == [" ".join(apart)]


@pytest.mark.parametrize("name", ["eager-window", "seq2seq"])
def test_nbest_lists_are_distinct_and_ordered(trained, name):
    lines = run("translate --nbest 3 -m", trained(name), stdin=demo("test.es", 2) + "\n").lines
    entries = list(map(parse_entry, lines))
    assert [entry.sentence for entry in entries] == [0, 0, 0, 1, 1, 1, 2]
    assert len({entry.text for entry in entries}) == 7
    assert entries[0].total >= entries[1].total >= entries[2].total


def test_score_agrees_with_the_nbest_list(trained, data):
    source = (data / "valid.source").read_text().splitlines()[0]
    lines = run("decode --exact --nbest 3 -m", trained("attention"), stdin=source).lines
    entries = list(map(parse_entry, lines))
    pairs = "".join(f"{source}\t{entry.text}\n" for entry in entries)
    *scores, blank = run("score -m", trained("attention"), stdin=pairs + "\n").lines
    listed = [float(entry.features.removeprefix("nmt= ")) for entry in entries]
    assert list(map(float, scores)) == pytest.approx(listed, abs=1e-3) and blank == ""


@pytest.mark.parametrize("name", ["eager-window", "paper", "attention"])
def test_rescore_is_a_weighted_mean(trained, name):
    source, (right, wrong) = write("s", demo("test.es", 1)), demo("test.en", 2).splitlines()
    nbest = f"0 ||| {wrong} ||| lm= 1 ||| -1\n0 ||| {right} ||| lm= 2 ||| -3\n"
    command = "rescore --raw --source s -m", trained(name)
    first, second = map(parse_entry, run(*command, stdin=nbest).lines)
    own = pipe(f"{source.read_text().strip()}\t{right}", ["score --raw -m", trained(name)])
    assert (first.text, second.text) == (right, wrong)
    assert first.total == pytest.approx((float(own) - 3) / 2, abs=1e-3)
    assert run(*command, "--weight 0 --best", stdin=nbest).lines == [wrong]
    assert "has the id 1" in refusal(*command, stdin=nbest + "1 ||| a ||| f ||| 0\n")


@pytest.mark.parametrize("name", ["eager", "seq2seq", "attention"])
def test_embed_and_its_principal_components(trained, name):
    command = "embed --raw -m", trained(name)
    vectors = np.loadtxt(run(*command, stdin=TEXT).lines)
    *points, blank = run(*command, "--pca 2", stdin=TEXT + "\n").lines
    assert vectors.shape == (40, 64) and blank == ""
    largest = np.linalg.eigvalsh(np.cov(vectors.T))[:-3:-1]
    assert np.loadtxt(points).var(0, ddof=1) == pytest.approx(largest, rel=1e-2)


def test_tune_stores_what_decode_then_uses(trained, data):
    pairs = write("p", "".join((data / "valid.tsv").read_text().splitlines(True)[:60]))
    run("tune --raw -o tuned -m", trained("paper"), pairs)
    record = json.loads(run("info --json tuned").out)["training"]["tuning"]
    references = write("r", demo("valid.en", 60))
    bleu = pipe(demo("valid.es", 60), "translate -m tuned", ["bleu --json", references])
    assert json.loads(bleu)["score"] == pytest.approx(record["after"], abs=0.02)
    tuned = read_config("tuned")[0].decoding
    changed = tuned != read_config(trained("paper"))[0].decoding
    assert record["after"] >= record["before"] and changed == (record["after"] > record["before"])


def test_tune_warns_of_swapped_sides_but_not_of_what_would_be_copied(trained):
    tune = "tune --force --beam 1 -o tuned -m", trained("paper")
    assert "warning" not in run(*tune, write("p", "El perro 🐶 .\tThe dog 🐶 .\n")).err
    swapped = write("p", "The dog watches the table .\tEl perro mira la mesa .\n")
    assert "swapped" in run(*tune, swapped).err


def test_tune_keeps_the_cost_of_pruning_small(trained, data):
    pairs = write("p", "".join((data / "valid.tsv").read_text().splitlines(True)[:60]))
    run("tune --raw --beam 5 -o tuned -m", trained("seq2seq"), pairs)
    tuned = load_model("tuned")
    decoding = replace(tuned.config.decoding, margin=None)
    replace(tuned, config=replace(tuned.config, decoding=decoding)).save("unpruned")
    scoring = ["bleu --json", write("r", demo("valid.en", 60))]
    pruned, unpruned = (
        json.loads(pipe(demo("valid.es", 60), f"translate -m {name}", scoring))["score"]
        for name in ("tuned", "unpruned")
    )
    assert pruned > unpruned - 0.17


def test_ensembles(trained, model):
    assert len(run("translate -m", model, "-m", trained("eager"), stdin=TEXT).lines) == 40
    for other, reason in (("attention", "only one of them writes ε"), ("paper", "end marker")):
        assert reason in refusal("decode -m", model, "-m", trained(other))
    tiny_model("eager", start_pads=1).save("tiny")
    assert "vocabularies differ" in refusal("decode -m tiny -m", model)


def test_mistakes_are_named(model, trained):
    tokens = pipe(TEXT, "tokenize -l es")
    other = write("codes", pipe(tokens, "bpe learn --merges 20"))
    assert "not tokenised" in refusal("decode -m", model, stdin=TEXT)
    assert "use --raw" in refusal("score -m", model, stdin="El perro come.\tThe dog eats.\n")
    message = refusal("decode -m", model, stdin="el perrogato come .\n")
    assert (
        "not segmented" in message and "'perrogato' should be" in message and "come" not in message
    )
    assert "other codes" in refusal("decode -m", model, stdin=pipe(tokens, ["bpe apply -c", other]))
    assert "cut -f1" in refusal("decode -m", model, stdin="el\tthe\n")
    assert len(run("decode --force -m", model, stdin=TEXT).lines) == 40
    assert "swapped" in run("translate -m", model, stdin=demo("test.en", 20)).err
    too_long = refusal("decode -m", trained("seq2seq"), stdin="el\n" + "el " * 5000)
    assert re.search("line 2: .* at most 4,096", too_long)
    assert "no device" in refusal("decode --device cuda:99 -m", model)
    tiny_model("eager").save("bare")
    assert "--langs or --codes" in refusal("translate -m bare")
