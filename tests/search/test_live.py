import pytest

from nmtkit.models.settings import Policy
from nmtkit.models.vocabulary import END_ID
from nmtkit.search.decoder import Decoder
from nmtkit.search.live import build_wait_k_policy
from tests.networks import tiny_model

SOURCES = [[2, 3, 4, 5, 6, 7, 2, 3], [2, 3, 4, 7, 7, 2], [5, 4]]


@pytest.mark.parametrize("beam", [1, 2])
@pytest.mark.parametrize(
    "policy", [build_wait_k_policy(1), build_wait_k_policy(3), Policy(-1.0, 0.5)], ids=str
)
def test_nothing_written_depends_on_words_not_yet_read(policy, beam):
    """A simulation has each whole source and masks it. A stream has only what has come."""
    model = tiny_model("adaptive", "abcde.", measured=True, favour={END_ID: 1.0})
    decoder = Decoder([model], exact=True, beam=beam)
    arrivals = [[*range(1, len(source) + 1), len(source)] for source in SOURCES]
    simulated = decoder.simulate(SOURCES, [()] * 3, arrivals, policy)
    assert min(simulated[0].seen) < 4
    for source, expected in zip(SOURCES, simulated, strict=True):
        stream = decoder.stream(0, policy)
        written = [w for n in range(1, len(source)) for w in stream.feed(source[:n], (), n)]
        rest, best = stream.finish(source, ())
        assert written + rest == list(zip(expected.tokens, expected.seen, strict=True))
        assert best.log_probability == pytest.approx(expected.log_probability, abs=1e-4)
