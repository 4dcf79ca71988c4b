import pytest

from nmtkit.markup.segment import flatten_segment
from nmtkit.segment.pairs import SentenceAligner

ALIGNER = SentenceAligner(("en", "fr"))
SOURCE = "Wait. The dog runs through the whole garden, and then it sleeps under the tree."
TARGET = "Attendez. Le chien court dans tout le jardin. Ensuite il dort sous le grand arbre."


def show(pairs):
    return [tuple(flatten_segment(side.segment) for side in pair) for pair in pairs]


def test_sentences_that_the_translator_split_are_joined_again():
    source_parts, target_parts = SOURCE.split(" ", 1), TARGET.split(" ", 1)
    assert show(ALIGNER(SOURCE, TARGET)) == list(zip(source_parts, target_parts, strict=True))
    reverse = SentenceAligner(("fr", "en"))
    assert show(reverse(TARGET, SOURCE)) == list(zip(target_parts, source_parts, strict=True))


def test_the_memory_gets_the_whole_pair_and_the_parts_that_training_gets():
    whole, *parts = ALIGNER.align_segments((SOURCE,), (TARGET,))
    assert show([whole]) == [(SOURCE, TARGET)] and parts == ALIGNER(SOURCE, TARGET)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("The dog runs far. The man sits down.", "Le chien court. Oui. Un homme est là."),
        ("Use --all now. It runs well.", "Il court bien. Oui. Utilisez donc --all."),
        ("It runs. " * 7 + "It sits.", "Il court. " * 15 + "Il dort."),
    ],
    ids=["two alignments fit", "the code has moved", "too many alignments"],
)
def test_an_uncertain_pair_stays_whole(source, target):
    assert show(ALIGNER(source, target)) == [(source, target)]


def test_a_space_replaces_the_layout_between_joined_sentences():
    assert show(ALIGNER("<p>It runs</p><p>It sits</p>", "Il court")) == [
        ("It runs It sits", "Il court")
    ]


@pytest.mark.parametrize(
    ("source", "target", "count"),
    [
        ("It runs. Use --all now.", "Il court. Utilisez --all.", 2),
        ("It runs. Use --all now.", "Il court ; utilisez --all.", 1),
        ("It runs. Use --all now.", "Utilisez --all. Il court.", 1),
        ("Yes. " + "It runs on and on " * 3 + "here.", "Il court encore " * 3 + "ici. Oui.", 1),
        ("...", "Oui.", 0),
    ],
)
def test_a_pair_is_cut_into_sentences_only_where_that_is_sure(source, target, count):
    assert len(SentenceAligner(("en", "fr"))(source, target)) == count
