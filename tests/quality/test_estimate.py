"""The quality estimate: what it makes of drafts, its fitting, and the `estimate` stage."""

import json
from pathlib import Path

import numpy as np
import pytest

from nmtkit import LiveTranslator, NmtkitError, Translator
from nmtkit.backends.base import Backend
from nmtkit.formats.document import Unit
from nmtkit.metrics.correlation import compute_spearman
from nmtkit.models.file import read_config
from nmtkit.quality.concordance import Concordance, WordCounts
from nmtkit.quality.estimate import Evidence, load_general_weights, predict_chrf
from nmtkit.quality.issues import LOW_QUALITY, MIN_QUALITY
from nmtkit.training.tune.quality import ScoredDraft, fit_weights
from tests.commands import demo, refusal, run, write
from tests.translate.toy import ToyBackend

STORED = Path(__file__).parents[1] / "stored"
SOURCES, REFERENCES = (demo(f"test.{side}", 30).splitlines() for side in ("es", "en"))
FOREIGN = "La tostadora estropeada chamusca rebanadas."


def pair(part, count):
    sides = (demo(f"{part}.{side}", count).splitlines() for side in ("es", "en"))
    return [f"{a}\t{b}\n" for a, b in zip(*sides, strict=True)]


@pytest.fixture(scope="module")
def tuned(once, trained):
    def tune(path):
        memory = [*pair("train", 300), "El vituperio come.\tThe insult eats.\n"]
        files = [
            write(path.with_suffix(ending), "".join(lines))
            for ending, lines in ((".memory.tsv", memory), (".valid.tsv", pair("valid", 40)))
        ]
        run("tune --raw --beam 2 -m", trained("attention"), "-o", path, "--memory", *files)

    return once("estimating.model", tune)


class Engine(ToyBackend):
    """A translator from outside, which gives no scores."""

    build_estimator = Backend.build_estimator


def list_kinds(record):
    return [issue["kind"] for issue in record["issues"]]


def test_a_good_draft_is_not_doubted_and_gibberish_is(tuned):
    listed = []
    *good, bad = Translator(tuned, review=listed.append).draft([*SOURCES, FOREIGN])
    assert np.median([one["quality"] for one in good]) > 80 and bad["quality"] < LOW_QUALITY
    assert "low-quality" in list_kinds(bad) and bad["output"]
    assert listed == [one for one in (*good, bad) if one["issues"]] and len(listed) < 8


def test_a_drafts_quality_is_the_same_alone_live_and_from_the_stage(trained):
    model, lines, listed = trained("eager-window"), [FOREIGN, *SOURCES[:5]], []
    drafts = Translator(model, beam=1).draft(lines)
    assert Translator(model, beam=1).draft(lines[3:4])[0]["quality"] == drafts[3]["quality"]
    LiveTranslator(model, beam=1, review=listed.append).feed(f"{FOREIGN}\n")
    assert listed[0]["quality"] == pytest.approx(drafts[0]["quality"], abs=1)
    drafts = Translator(model).draft(lines)
    pairs = "".join(f"{one['source']}\t{one['output']}\n" for one in drafts)
    expected = [f"{one['quality']}\t{','.join(list_kinds(one))}" for one in drafts]
    assert run("estimate -m", model, stdin=pairs).lines == expected


def test_tune_fits_with_and_without_the_memory_and_stores_no_rare_word(tuned):
    fit = read_config(tuned)[0].quality
    assert set(fit.weights) == {"table+corpus", "table+memory"}
    counts = Concordance([WordCounts.from_bytes(fit.corpus)])
    assert counts.count_word("perro")[0] >= 3 and counts.count_word("vituperio") == [0, 0]


def test_too_few_pairs_and_further_training_leave_the_general_weights(tuned, data):
    run("tune --raw --beam 1 -o few -m", tuned, write("valid", "".join(pair("valid", 5))))
    pairs = data / "valid.bpe"
    run("train --max-steps 1 -o further --init-from", tuned, data / "train.bpe", "--valid", pairs)
    found = [json.loads(run("info --json", m).out) for m in (tuned, "few", "further")]
    assert [one["quality_weights"] for one in found] == ["fitted", "general", "general"]


@pytest.mark.parametrize("name", ["v1/attention", "v2/adaptive", "v3/attention"])
def test_an_older_model_ranks_by_the_general_weights(name):
    known, unknown = Translator(STORED / f"{name}.model").draft(["El perro come.", FOREIGN])
    assert known["quality"] > unknown["quality"]


def test_an_engine_is_judged_by_its_text_and_by_the_teams_wording():
    source, right = SOURCES[0], REFERENCES[0]
    memory = write("memory.tsv", "".join(pair("train", 300)))
    wrong = "Several purple engines whistle beneath another harbour."
    texts = [right, wrong, "The dog " * 20, source]

    def estimate(text, memory):
        (draft,) = Translator(Engine(lambda _: text, ("es", "en")), memory=memory).draft([source])
        return draft["quality"]

    good, _, looping, copied = (estimate(text, False) for text in texts)
    assert looping < MIN_QUALITY and copied < LOW_QUALITY < good
    assert estimate(right, memory) > estimate(wrong, memory) + 25


def test_peoples_own_text_and_one_without_words_are_sure_and_never_withheld():
    known = [Unit("", "Delete 3 files", target="Xq 3", state="approved")]
    units = [Unit("", text) for text in ("Delete 3 files", "%s: 12", "Delete 4 files.", "Other")]
    translator = Translator(Engine(lambda text: text.replace("Other", "Ja")))
    found = translator.translate_units(units, translator.options._replace(min_quality=100), known)
    assert [one.text for one in found] == ["Xq 3", "%s: 12", "Xq 4.", ""]
    assert [one.quality for one in found[:2]] == [100, 100] and not found[2].issues


def test_a_drafts_quality_does_not_depend_on_how_many_are_drafted():
    pairs = (line.rstrip().split("\t") for line in pair("train", 2100))
    known = [Unit("", a, target=b, state="approved") for a, b in pairs]
    translator = Translator(Engine(lambda text: "Several dogs sing.", ("es", "en")))
    options = translator.options._replace(min_quality=0)
    units = [Unit("", f"Varios {'muy ' * n}perros cantan.") for n in range(40)]
    few, many = (translator.translate_units(units[:n], options, known)[0] for n in (1, 40))
    assert few.quality == many.quality


def test_the_stage_tells_a_corpuss_noise_from_its_translations(tuned):
    shifted = [*REFERENCES[1:], REFERENCES[0]]
    cut = [" ".join(text.split()[:2]) for text in REFERENCES]
    sides = REFERENCES, shifted, cut, SOURCES
    lines = [f"{a}\t{b}" for side in sides for a, b in zip(SOURCES, side, strict=True)]
    found = run("estimate -m", tuned, stdin="\n".join(lines)).lines
    qualities = [int(line.split("\t")[0]) for line in found]
    good, *noise = np.median(np.reshape(qualities, (4, -1)), axis=1)
    assert good > 80 and max(noise) < LOW_QUALITY and "copied-words" in found[-1]
    kept = run("estimate --min-quality 60 -m", tuned, stdin="\n".join(lines)).lines
    assert kept == [line for line, quality in zip(lines, qualities, strict=True) if quality >= 60]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("El perro come %s.\tThe dog eats.", "placeholder"),
        ("El perro come.\tThe dog eats %s.", "placeholder"),
        ("El perro come 12.\tThe dog eats 21.", "number"),
        ("El <b>perro</b> come.\tThe <b>dog eats.", "markup"),
        ("El perro come.\t", "untranslated"),
        ("\tThe dog eats.", "untranslated"),
    ],
)
def test_the_stage_names_the_kinds_of_issue(tuned, line, kind):
    (found,) = Translator(tuned).estimate(*([side] for side in line.split("\t")))
    assert kind in list_kinds(found)


def test_the_filter_drops_a_pair_with_an_error(tuned):
    pairs = "El perro come %s.\tThe dog eats.\nEl perro come.\tThe dog eats.\n"
    assert run("estimate --min-quality 1 -m", tuned, stdin=pairs).lines == pairs.splitlines()[1:]


def test_the_stage_keeps_blank_lines_and_refuses_what_is_no_pair(tuned):
    assert run("estimate -m", tuned, stdin="\n12\t12\n").lines == ["", "100\t"]
    assert "line 2: no tab" in refusal("estimate -m", tuned, stdin="a\tb\nEl perro\n")
    assert "nmtkit pair" in refusal("estimate -m", tuned, write("a.po", ""))
    with pytest.raises(NmtkitError, match="2 sources, but 1"):
        Translator(tuned).estimate(["a", "b"], ["c"])


def test_fitting_finds_the_true_weights_and_keeps_the_prior_where_drafts_say_nothing():
    dice, true = np.random.default_rng(0), {"intercept": -1, "a": 3, "b": -2}
    signals = [{"a": a, "b": b, "constant": 0.0} for a, b in dice.random((3000, 2))]
    drafts = [
        ScoredDraft(Evidence("", one, []), predict_chrf(one, true) + dice.normal(0, 5))
        for one in signals
    ]
    prior = {"intercept": 4, "a": -3, "constant": 0.7}
    assert fit_weights(drafts, prior, 1) == pytest.approx(true | {"constant": 0.7}, abs=0.05)
    assert fit_weights(drafts[:10], prior, 1000)["a"] == pytest.approx(-3, abs=0.2)


def test_the_general_weights_know_every_signal(tuned):
    translator, general = Translator(tuned), load_general_weights()
    unit = translator.parse_line(SOURCES[0], translator.options)
    (draft,) = translator.translate_lines([unit], translator.options)
    for other in (None, draft):
        kind, signals, _ = translator.estimator.measure(unit, draft, None, other)
        assert signals.keys() <= general[kind].keys()


def test_spearman_shares_ranks_and_needs_variation():
    assert compute_spearman([1, 2, 2, 9], [1, 3, 2, 4]) == pytest.approx(0.9**0.5)
    assert compute_spearman([1, 1], [1, 2]) is None
