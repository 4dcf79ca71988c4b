import sys

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import build_segment, flatten_segment
from nmtkit.segment.glossary import Glossary
from nmtkit.segment.sentences import Segmenter, Sentence
from nmtkit.segment.words import Chunker, count_words, join_words
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.speech import BoundaryClassifier

TEXT = """A dog runs. Two dogs sit on a child's hand in the U.S. A man lives on the white house with
30 books and two "good" dogs. The man sits in the White House, he said. A DOG RUNS. TWO DOGS SIT"""
WORDS = [
    *TEXT.split(),
    *("Dog", "Zyx", "zyx,", "zoo", "é", "i", "I", "ℹ", "|", "1", "000", "<a", "b>", "<br>"),
    *("`a", "b`", "(", ")", "“a", "b”", "'", "-", "😀", "文件", " ", "\t", "``c``", "</a>"),
]
LINES = st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join)


class ProseLexicon(Lexicon):
    prose = True

    def __init__(self, speech_weights):
        self.boundaries = BoundaryClassifier(speech_weights) if speech_weights else None

    def knows(self, word):
        return word.lower() in regex.findall(r"\w+", TEXT.lower())

    def is_everyday(self, word, among):
        return word in ("A", "The", "Two")


WRITTEN = Segmenter("en", ProseLexicon({}))
SPOKEN = Segmenter("en", ProseLexicon({"c two": 9.0}))
WITH_TERMS = Segmenter("en", ProseLexicon({}), Glossary({"man lives": None}))


def list_words_and_ends(parts):
    """Return each word of a sentence, None where a sentence ends, and layout in a list."""
    found = []
    for part in parts:
        if not isinstance(part, Sentence):
            found.append([part])
        else:
            found += [*part.words, None] if part.complete else part.words
    return found


def show(parts):
    """Return the text of a line with each sentence in square brackets."""
    return " ".join(
        f"[{flatten_segment(part.segment)}]" if isinstance(part, Sentence) else part.text
        for part in parts
    )


@given(LINES)
def test_a_line_is_cut_live_as_it_is_whole(text):
    for segmenter in WRITTEN, SPOKEN, WITH_TERMS:
        scanner, splitter, waiting, parts = segmenter.scanner, segmenter.make_splitter(), [], []
        for chunk in scanner.chunker.cut(text):
            waiting.append(chunk)
            parts += splitter.feed(scanner.take(waiting, False, set()), False)
        parts += splitter.feed(scanner.take(waiting, True, set()), True)
        whole = segmenter.split_line((text,), look_ahead=False)
        assert list_words_and_ends(parts) == list_words_and_ends(whole)


@given(LINES, st.sampled_from(["none", "rst", "html"]))
def test_words_join_into_the_segment_that_they_came_from(text, markup):
    segment = detect_syntax(text, markup).parse(text)
    words = WRITTEN.scanner.scan(segment)
    parts = [part for word in words for part in (word.space, *word.parts)]
    assert flatten_segment(parts) == flatten_segment(segment)
    assert join_words(words) == build_segment(parts[1:])


@pytest.mark.parametrize(
    ("text", "markup", "expected"),
    [
        ("1. A dog runs. A man sits 😀", "none", "1. [A dog runs.] [A man sits] 😀"),
        ("A dog runs\tA man sits", "none", "[A dog runs] [A man sits]"),
        ("A dog runs.<br>A man sits.", "html", "[A dog runs.] <br> [A man sits.]"),
        ("Call (``f``), then ``g``. Sit.", "rst", "[Call (``f``), then ``g``.] [Sit.]"),
    ],
)
def test_layout_stays_outside_the_sentences(text, markup, expected):
    assert show(WRITTEN.split_line(detect_syntax(text, markup).parse(text))) == expected


def test_only_text_without_punctuation_is_split_as_speech():
    assert show(SPOKEN.split_line(("a dog runs two dogs sit",))) == "[a dog runs.] [two dogs sit]"
    assert show(SPOKEN.split_line(("a dog runs two dogs sit.",))) == "[a dog runs two dogs sit.]"


def test_every_character_of_a_script_without_spaces_is_a_word():
    characters = "".join(map(chr, range(sys.maxunicode + 1)))
    chunker = Chunker(may_cut=lambda pair: True)
    for character in regex.findall(rf"(?!\p{{M}})[{UNSPACED}]", characters)[::7]:
        assert count_words(character * 2) == len(chunker.cut(character * 2)) == 2
