"""The words that must have a translation: how they are learned, checked and favoured."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from nmtkit import LiveTranslator, Translator
from nmtkit.backends.base import Request
from nmtkit.backends.native.backend import NativeBackend
from nmtkit.backends.native.retry import SearchPlan, plan_retry
from nmtkit.markup.segment import Span
from nmtkit.models.file import load_model
from nmtkit.models.profile import LexicalEntry, Profile
from nmtkit.quality.coverage import CoverageCheck, CoverageGaps
from nmtkit.search.decoder import Decoder
from nmtkit.text.lexicon import Lexicon
from nmtkit.training.profile.measure import measure_profile
from nmtkit.training.profile.word_links import align_training_pairs

STORED = Path(__file__).parents[1] / "stored"
VERBS = [("runs", "court"), ("eats", "mange"), ("sings", "chante"), ("is", "est"), ("does", "fait")]
NOUNS = [(f"{a}{b}thing", f"{b}{a}chose") for a in "bcdfg" for b in "aeiou"]


def clause(dice):
    (ours, theirs), many = dice.choice(NOUNS), dice.random() < 0.1
    subject = (f"two {ours}", f"deux {theirs}") if many else (f"the {ours}", f"le {theirs}")
    ours, theirs = dice.choice(VERBS)
    verb = (f"not {ours}", f"ne {theirs} pas") if dice.random() < 0.1 else (ours, theirs)
    return [f"{a} {b}".split() for a, b in zip(subject, verb, strict=True)]


@pytest.fixture(scope="module")
def profile():
    dice, pairs = random.Random(0), []
    for _ in range(900):
        (a, b), (c, d) = clause(dice), clause(dice)
        pairs.append(([*a, "and", *c], [*b, "et", "puis", *d]))
    return measure_profile(pairs, align_training_pairs(pairs))


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("The bathing is not.", "Le abchose ne est pas.", ""),
        ("The bathing runs.", "Un abchose court.", ""),
        ("The bathing runs.", "Le bathing court.", ""),
        ("The bathing isn’t.", "Le abchose est.", "missing words: .*'not'"),
        ("Two bathing runs.", "Des abchoses courent.", "missing words: 'two'"),
        ("not runs and not runs", "ne court pas et puis court", "missing words: 'not'"),
        ("The bathing runs.", "Le abchose ne court pas.", "invented words: 'ne'"),
        ("The bathing runs 20 mph.", "Le abchose court 20 laches.", "missing words: 'mph'"),
        ("The bathing runs 20 mph.", "Le abchose court 20 mph.", ""),
        ("The superbathing runs.", "Le abchose court.", ""),
        ("The bathing runs.", "Le abchose mange.", ""),  # only the estimate counts this gap
        ("Sixteen bathing runs.", "Six abchoses courent.", "missing words: 'sixteen'"),
    ],
)
def test_what_is_lost_or_made_up_is_named(profile, source, target, reason):
    found = CoverageCheck(profile, "en", Lexicon()).find_gaps((source,), (target,)).issues
    assert (
        re.search(reason, "; ".join(issue.describe() for issue in found)) if reason else not found
    )


def test_outside_english_any_lost_word_may_be_a_negation(profile):
    gaps = CoverageCheck(profile, "es").find_gaps(("The bathing runs.",), ("Le abchose mange.",))
    assert [issue.describe() for issue in gaps.issues][:1] == ["missing words: 'runs'"]


def test_a_rarely_seen_unit_is_followed_and_another_rare_word_is_not(profile):
    lexicon = Lexicon()
    lexicon.knows = lambda word: True
    source = "The bathing runs swiftly ", Span("number", "20"), " mph."
    gaps = CoverageCheck(profile, "en", lexicon).find_gaps(source, ("Le abchose court.",))
    assert gaps.dropped == ["swiftly", "mph"] and [i.detail for i in gaps.issues] == ["'mph'"]


@pytest.mark.parametrize(
    ("target", "is_lost"), [("To nie jest.", False), ("To nieważne.", False), ("To jest.", True)]
)
def test_a_negation_without_one_counterpart_is_followed_too(target, is_lost):
    check = CoverageCheck(Profile(translations={"not": ("nie", "jest")}), "en")
    assert bool(check.find_gaps(("It isn't.",), (target,)).issues) == is_lost


@pytest.mark.parametrize(
    ("source", "is_invented"),
    [("It was saved.", True), ("Saving failed.", False), ("Refused.", False)],
)
def test_a_negation_that_nothing_calls_for_is_invented(source, is_invented):
    check = CoverageCheck(Profile(translations={"not": ("nie",), "refused": ("nie",)}), "en")
    issues = check.find_gaps((source,), ("Nie zapisano.",)).issues
    assert [issue.kind for issue in issues] == ["invented-words"] * is_invented


def test_a_particle_is_not_taken_for_the_negation():
    check = CoverageCheck(Profile(translations={"not": ("は", "ません")}), "en")
    assert not check.find_gaps(("It is not.",), ("それがありません。",)).issues


def test_a_negations_companion_is_not_taken_for_it():
    entries = {"no": LexicalEntry(("nu", "torse", "sans"), False)}
    profile = Profile(source_counterparts=entries, translations={"no": ("sans", "pas")})
    gaps = CoverageCheck(profile, "en").find_gaps
    assert gaps(("no longer",), ("torse nu",)).issues and not gaps(("no hat",), ("sans",)).issues


def test_a_word_that_both_languages_share_must_come_through():
    dice = random.Random(0)
    pairs = [clause(dice) for _ in range(400)]
    pairs[::10] = [[["six", *source], ["six", *target]] for source, target in pairs[::10]]
    gaps = CoverageCheck(measure_profile(pairs, align_training_pairs(pairs)), "en").find_gaps
    assert gaps(("six bathing",), ("des abchose",)).missing == ["six"]
    assert not gaps(("six bathing",), ("six abchose",)).size


def test_a_word_that_the_corpus_never_translates_is_followed(profile):
    profile = replace(profile, words=(*profile.words, "seven"))
    assert CoverageCheck(profile, "en", Lexicon()).find_gaps(
        ("seven bathing",), ("abchose",)
    ).dropped == ["seven"]


def test_headings_do_not_hide_that_names_are_copied():
    dice = random.Random(0)
    pairs = [clause(dice) for _ in range(400)]
    pairs += [[[word.title() for word in side] for side in pair] for pair in pairs[:100]]
    pairs += [[["by", f"{name.title()}son"], ["par", f"{name.title()}son"]] for name, _ in NOUNS]
    assert measure_profile(pairs, align_training_pairs(pairs)).names_copied > 0.9


def test_code_stands_for_no_word(profile):
    target = ("Le abchose court ", Span("code", "`pas`"))
    assert (
        "not" in CoverageCheck(profile, "en").find_gaps(("The bathing not runs",), target).missing
    )


def with_table(path, **table):
    model = load_model(path)
    entries = {word: LexicalEntry((other,), False) for word, other in table.items()}
    profile = replace(model.config.profile, source_counterparts=entries, target_counterparts={})
    return NativeBackend(Decoder([replace(model, config=replace(model.config, profile=profile))]))


@pytest.mark.parametrize("name", ["adaptive", "eager-window", "attention"])
def test_the_search_prefers_a_translation_with_the_missing_word(trained, name, monkeypatch):
    line = ["El perro mira la mesa."]
    backend, searches = with_table(trained(name), mesa="green"), []
    green, search = backend.decoder.config.vocabulary.ids["green"], Decoder.search

    def search_with_strong_biases(decoder, sources, nbest, constraints, biases):
        """How much a bias must weigh depends on how sure this model happens to be."""
        searches.append(biases)
        strong = [[bias._replace(gain=bias.gain * 5) for bias in own] for own in biases]
        return search(decoder, sources, nbest, constraints, strong)

    monkeypatch.setattr(Decoder, "search", search_with_strong_biases)
    listed = []
    assert Translator(backend, review=listed.append).translate(line)[0].lower().count("green") == 1
    first, ((bias,),) = searches
    assert first == [[]] and (green,) in bias.words and bias.gain > 0
    assert not any("missing" in record["reason"] for record in listed)


def test_what_cannot_be_retried_is_listed_whole_and_live(trained):
    backend, listed = with_table(trained("adaptive"), mesa="qqq"), []
    Translator(backend, review=listed.append).translate(["El perro mira la mesa."])
    LiveTranslator(backend, review=listed.append).feed("El perro mira la mesa.\n")
    assert ["missing words: 'mesa'" in record["reason"] for record in listed] == [True, True]


def test_a_word_that_was_never_seen_is_copied_or_listed(trained):
    for path in trained("adaptive"), STORED / "v2/adaptive.model", STORED / "v1/attention.model":
        listed = []
        (found,) = Translator(path, review=listed.append).translate(["El perro mira la tostadora."])
        assert "tostadora" in found or "tostadora" in listed[0]["reason"]


def test_an_unknown_word_is_copied_at_once_and_a_rare_noun_is_not(trained, monkeypatch):
    backend, searched, search = with_table(trained("adaptive"), mesa="table"), [], Decoder.search

    def record(decoder, sources, nbest, constraints, biases):
        searched.extend(map(len, constraints))
        return search(decoder, sources, nbest, constraints, biases)

    monkeypatch.setattr(Decoder, "search", record)
    line = ["El aamara."]  # the vocabulary has this word's subwords, but the corpus never had it
    assert "aamara" in Translator(backend).translate(line)[0] and searched == [1]
    searched.clear()
    seen_once = with_table(trained("adaptive"), mesa="table")
    monkeypatch.setattr(seen_once.preprocessor.truecaser, "knows", lambda word: True)
    Translator(seen_once).translate(line)
    assert searched == [0]


def test_the_second_search_has_the_tuned_width(trained, monkeypatch):
    backend, widths, search = with_table(trained("adaptive"), mesa="qqq"), [], Decoder.search
    backend.decoder.settings = replace(backend.decoder.settings, retry_beam=3)

    def record(decoder, *arguments):
        widths.append(decoder.settings.beam)
        return search(decoder, *arguments)

    monkeypatch.setattr(Decoder, "search", record)
    for beam in (5, 2):
        Translator(backend, beam=beam).translate(["El perro mira la mesa."])
    assert widths == [5, 3, 2, 2]


@pytest.mark.parametrize(
    ("line", "copied"),
    [
        ("El perro aamara come.", True),  # it may be a word like `never`
        ("El perro come 12 aamaraaa.", True),  # a unit
        ("El perro mira la aamara.", False),
        ("El perro aamaraaa come.", False),
    ],
)
def test_a_rare_word_is_copied_only_where_its_loss_would_mislead(
    trained, monkeypatch, line, copied
):
    translator = Translator(with_table(trained("adaptive"), mesa="table"))
    preprocessor = translator.backend.preprocessor
    monkeypatch.setattr(preprocessor, "knows", lambda word: True)
    monkeypatch.setattr(preprocessor, "is_everyday", lambda word, among: word == "la")
    (sentence,) = translator.parse_line(line, translator.options).list_sentences()
    gaps = CoverageGaps([], [], re.findall(r"aamar\w+", line))
    retry = plan_retry(SearchPlan(Request(sentence)), gaps, preprocessor)
    assert (
        bool(retry and Span("code", gaps.dropped[0], guessed=True) in retry.request.segment)
        == copied
    )
