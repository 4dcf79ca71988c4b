from nmtkit.align.lexical import align_words, link_every_target_word
from nmtkit.text.sentence_ends import MASK


def test_words_are_linked_by_the_table_their_inflections_and_their_spelling():
    source, target = (
        ["red", "configuration", "files"],
        ["fichiers", "de", "configuration", "rouges"],
    )
    table = {"red": ["rouge"], "files": ["fichiers"]}
    assert align_words(source, target, table) == {0: 3, 1: 2, 2: 0}
    assert align_words(["valid"], ["invalid"], {}) == {}


def test_a_repeated_word_is_linked_in_order_and_a_span_wherever_it_went():
    span, filler = f"{MASK}%s", ["x"] * 20
    assert align_words(["a", "b", "a"], ["a", "c", "a"], {}) == {0: 0, 2: 2}
    assert align_words([span, *"y" * 20], [*filler, span], {}) == {0: 20}


def test_every_target_word_gets_a_link_and_a_guess_weighs_less():
    links = link_every_target_word(
        ["the", "dog", "runs"], ["le", "chien", "court"], {"dog": ["chien"]}
    )
    assert [link.position for link in links] == [0, 1, 2]
    assert links[1].weight > links[0].weight == links[2].weight
