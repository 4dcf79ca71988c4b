import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.beam import Beam
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import Decoder
from nmtkit.search.rules import build_rules
from tests.networks import ARCHS, path_score, tiny_model

SOURCES = [[2, 3], [4], [3, 3, 2, 4, 2, 4, 3], [], [4, 2]]


def search(model, sources=SOURCES, keep=1, **settings):
    return Decoder([model], exact=True, **settings).search(sources, keep)


def best(model, sources=SOURCES, **settings):
    return [found[0] for found in search(model, sources, **settings)]


def search_widely(model, source, keep, **limits):
    decoder = Decoder([model], exact=True, beam=100)
    runtime, settings = decoder.runtime, decoder.settings
    rules = replace(build_rules(model.config, settings), **limits)
    beam = Beam(runtime, runtime.start([source]), rules, settings, [()], keep)
    return beam.run([source])[0]


def list_paths(tokens, longest):
    return (path for n in range(1, longest + 1) for path in product(tokens, repeat=n))


@pytest.mark.parametrize("arch", ["seq2seq", "attention", "adaptive"])
def test_the_beams_score_is_the_pairs_score(arch):
    model = tiny_model(arch)
    found = search(model, [[2, 3, 4]], keep=4, reward=0.5)[0]
    expected = [path_score(model, [2, 3, 4], h.tokens) for h in found]
    assert len({tuple(h.tokens) for h in found}) == 4
    assert [h.log_probability for h in found] == pytest.approx(expected, abs=1e-4)
    scores = Decoder([model], exact=True).score([[2, 3, 4]] * 4, [h.tokens for h in found])
    assert scores == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("arch", ["seq2seq", "attention", "adaptive"])
def test_a_wide_beam_is_exhaustive_search(arch, seed):
    model = tiny_model(arch, "ab", seed)
    found = search_widely(model, [2], keep=5, slack=1)
    ranked = sorted(list_paths([2, 3], 4), key=lambda path: -path_score(model, [2], path))
    assert [tuple(h.tokens) for h in found] == ranked[:5]


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_a_wide_beam_is_exhaustive_search_where_epsilon_never_merges(arch):
    model = tiny_model(arch, "ab")
    found = search_widely(model, [2, 3], keep=3, slack=-2, padding_limit=0)
    whole = (path for path in list_paths([2, 3], 4) if len(path) >= 2)
    ranked = sorted(whole, key=lambda path: -path_score(model, [2, 3], path))
    assert [tuple(h.tokens) for h in found] == ranked[:3]


@pytest.mark.parametrize("arch", ["eager", "eager-window"])
def test_an_eager_score_is_close_to_the_sum_over_placements(arch):
    model, source = tiny_model(arch, start_pads=1), [2, 3, 4]
    # Three source tokens and one pad leave two steps that may wait.
    placements = [(3, 4), (1, 3, 4), (3, 1, 4), (1, 1, 3, 4)]
    total = np.logaddexp.reduce([path_score(model, source, path) for path in placements])
    single = path_score(model, source, (3, 4))
    found = Decoder([model], exact=True).score([source], [[3, 4]])[0]
    assert found > single and found == pytest.approx(total, abs=0.1)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("arch", ARCHS)
def test_batches_change_nothing(arch, exact):
    def translate(size):
        found = Decoder([tiny_model(arch)], exact, batch_size=size, reward=1.0).search(SOURCES)
        return [hypotheses[0].tokens for hypotheses in found]

    assert translate(1) == translate(64)


@pytest.mark.parametrize("arch", ARCHS)
def test_a_greedy_search_needs_no_probabilities(arch):
    decoder = Decoder([tiny_model(arch)], beam=1, reward=0.5)
    plain, scored = ([f[0].tokens for f in decoder.search(SOURCES, n)] for n in (None, 1))
    assert plain == scored


@pytest.mark.parametrize("arch", ARCHS)
def test_an_ensemble_of_a_model_with_itself_is_that_model(arch):
    model = tiny_model(arch)
    together = [found[0] for found in Decoder([model, model], exact=True).search(SOURCES)]
    assert [h.tokens for h in together] == [h.tokens for h in best(model)]
    assert [h.score for h in together] == pytest.approx([h.score for h in best(model)], abs=1e-4)


def test_an_ensemble_averages_probabilities():
    models = [tiny_model("seq2seq", favour={END_ID: 1}), tiny_model("attention", seed=1)]
    alone = [math.exp(path_score(model, [2], [])) for model in models]
    together = Decoder(models, exact=True).score([[2]], [[]])[0]
    assert math.exp(together) == pytest.approx(sum(alone) / 2, rel=1e-4)


@pytest.mark.parametrize("beam", [1, 5])
@pytest.mark.parametrize("favour", [{END_ID: 30}, {EPSILON_ID: 30}, {END_ID: -30}], ids=str)
@pytest.mark.parametrize(
    ("arch", "changes"),
    [
        ("eager", {"start_pads": 3}),
        ("eager", {"early_marker": False, "start_pads": 3}),
        ("eager-window", {}),
        ("seq2seq", {}),
    ],
)
def test_a_stubborn_model_ends_and_writes_something(arch, changes, favour, beam):
    found = best(tiny_model(arch, favour=favour, **changes), beam=beam)
    assert [bool(h.tokens) for h in found] == [bool(source) for source in SOURCES]


@pytest.mark.parametrize("limit", [0, 1, 3])
def test_the_padding_limit_caps_epsilon_but_not_start_pads(limit):
    model = tiny_model("eager", favour={EPSILON_ID: 30}, early_marker=False, start_pads=2)
    assert len(best(model, [[2] * 9], padding_limit=limit)[0].tokens) == 9 - 2 - limit


@pytest.mark.parametrize("spi", [0, 1, 4])
def test_injection_allows_each_length_up_to_its_limit(spi):
    model = tiny_model("eager", "a", early_marker=False)
    found = search(model, [[2, 2]], keep=9, spi=spi, padding_limit=0)[0]
    assert sorted(len(h.tokens) for h in found) == list(range(2, 3 + spi))
    for h in found:
        total = path_score(model, [2, 2], h.tokens, injected=len(h.tokens) - 2)
        assert h.score == pytest.approx(total / (len(h.tokens) + 1), abs=1e-4)


def test_the_reward_lengthens_translations():
    model = tiny_model("attention", favour={END_ID: 1})
    short, long = (len(best(model, [[2, 3]], reward=r)[0].tokens) for r in (0.0, 5.0))
    assert short < long


@pytest.mark.parametrize("arch", ARCHS)
def test_the_greedy_path_finds_what_the_general_one_does(arch, monkeypatch):
    def in_general(beam, tokens, totals):
        usable = np.isfinite(totals)
        beam._take_beam_step(usable.nonzero()[0], tokens[usable], totals[usable])

    decoder = Decoder([tiny_model(arch, "abcdef", favour={0: 1.0})], beam=1, reward=0.3)
    sources = [[2 + (n * i) % 6 for i in range(n)] for n in range(1, 16)]
    constraints = [[PlaceholderConstraint(7, n // 2)] * (n % 2) for n in range(15)]
    found = decoder.search(sources, 1, constraints)
    monkeypatch.setattr(Beam, "_take_step", in_general)
    assert found == decoder.search(sources, 1, constraints)
