import numpy as np
import pytest

from nmtkit.models.runtime import Candidates
from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.biases import MatchBias, StepBiases
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import Decoder
from tests.networks import ARCHS, tiny_model

OLD = [7, 3, 6, 2, 5]


@pytest.mark.parametrize("arch", ARCHS)
def test_a_strong_bias_is_followed_and_leaves_the_other_sentences_alone(arch):
    model = tiny_model(arch, "abcdef", favour={EPSILON_ID: -9}, graphs=arch == "adaptive")
    sources, biases = [[2, 4, 5, 3], [2, 3]], [[MatchBias([OLD], 20)], []]
    for beam in (1, 4):
        decoder = Decoder([model], beam=beam)
        plain = [found[0].tokens for found in decoder.search(sources)]
        biased = [found[0].tokens for found in decoder.search(sources, biases=biases)]
        assert plain[0] != OLD
        assert biased == [OLD, plain[1]]


def test_a_match_that_repeats_itself_is_followed_once_from_start_to_end():
    old = [2, 3, 4, 2, 3, 5, 6, 7, 2, 3, 4, 6]
    decoder = Decoder([tiny_model("attention", "abcdef", graphs=False)])
    assert decoder.search([[2] * 8], biases=[[MatchBias([old], 20)]])[0][0].tokens == old


def test_a_bias_cannot_leave_a_placeholder_out_or_write_it_twice():
    decoder = Decoder([tiny_model("attention", "abcdef", graphs=False)])
    biases = [[MatchBias([[3, 6, 3, 7]], 20)]]
    best = decoder.search(
        [[2, 3, 4]], 1, [[PlaceholderConstraint(3, 1), PlaceholderConstraint(4, 2)]], biases
    )[0][0]
    assert (best.tokens.count(3), best.tokens.count(4)) == (1, 1)


def test_the_probabilities_still_add_up_and_waiting_keeps_its_own():
    probabilities = np.array([0.1, 0.2, 0.3, 0.25, 0.15])
    biased = StepBiases(np.array([[4, 2, END_ID, EPSILON_ID]]), np.array([[3.0, 1.0, 2.0, 0.0]]))
    tokens = np.array([[END_ID, EPSILON_ID, *biased.tokens[0], 2, 3]])
    found = Candidates(tokens, np.log(probabilities[tokens]))
    biased.apply(found, 2)
    after = np.bincount(tokens[0], np.exp(found.scores[0]))
    weights = probabilities * np.exp([2, -np.inf, 1, 0, 3])
    assert after == pytest.approx(0.8 * weights / weights.sum() + [0, 0.2, 0, 0, 0])
