import pytest

from nmtkit.models.vocabulary import END_ID, EPSILON_ID
from nmtkit.search.constraints import PlaceholderConstraint
from nmtkit.search.decoder import Decoder
from tests.networks import ARCHS, path_score, tiny_model

CONSTRAINTS = [
    PlaceholderConstraint(4, 1),
    PlaceholderConstraint(5, 2, after=0b1),
    PlaceholderConstraint(4, 4, after=0b11),
]
SOURCE = [2, 4, 5, 3, 4]


@pytest.mark.parametrize("beam", [1, 4])
@pytest.mark.parametrize("favour", [{END_ID: 20}, {4: 20}, {5: 20}, {4: -20, 5: -20}], ids=str)
@pytest.mark.parametrize("arch", ARCHS)
def test_each_placeholder_is_written_once_in_order(arch, favour, beam):
    decoder = Decoder([tiny_model(arch, "abcdef", favour=favour)], beam=beam)
    best = decoder.search([SOURCE, [2, 3]], constraints=[CONSTRAINTS, []])[0][0]
    # These tokens are ordinary words, which an eager model may write freely until it reads them.
    steps = zip(best.tokens, best.seen, strict=True)
    written = [(token, seen) for token, seen in steps if seen >= {4: 1, 5: 2}.get(token, 1 << 40)]
    assert [token for token, _ in written] == [4, 5, 4]
    assert all(
        seen >= constraint.position
        for (_, seen), constraint in zip(written, CONSTRAINTS, strict=True)
    )


def test_a_placeholders_bonus_is_no_part_of_the_probability():
    model = tiny_model("attention", "abcdef", favour={4: 2})
    best = Decoder([model]).search([SOURCE], 1, [CONSTRAINTS[:1]])[0][0]
    assert best.log_probability == pytest.approx(path_score(model, SOURCE, best.tokens), abs=1e-4)


@pytest.mark.parametrize("arch", ARCHS)
def test_a_translation_cannot_leave_most_of_its_source_out(arch):
    model = tiny_model(arch, favour={END_ID: 20, EPSILON_ID: 20}, measured=True)
    assert len(Decoder([model]).search([[2, 3] * 20])[0][0].tokens) >= 20


def test_a_beam_does_not_wait_through_a_hard_sentence():
    # An ε is a little likelier than any word, at every step.
    model = tiny_model("eager", "ab", favour={EPSILON_ID: 0.5, END_ID: -1}, flat=True)
    best = Decoder([model]).search([[2] * 30])[0][0]
    assert sum(seen < 30 for seen in best.seen) >= 20


@pytest.mark.parametrize("favour", [{END_ID: 20}, {4: 20}, {5: 20}, {4: -20, 5: -20}], ids=str)
@pytest.mark.parametrize("arch", ARCHS)
def test_a_term_is_written_in_one_piece(arch, favour):
    term = [
        PlaceholderConstraint(4, 1, 0, 1),
        PlaceholderConstraint(5, 1, 0b1, 2),
        PlaceholderConstraint(4, 1, 0b10, 3),
    ]
    decoder = Decoder([tiny_model(arch, "abcdef", favour=favour)], beam=3)
    best = decoder.search([SOURCE], constraints=[term])[0][0]
    read = [token for token, seen in zip(best.tokens, best.seen, strict=True) if seen >= 1]
    assert read[read.index(4) :][:3] == [4, 5, 4]
