import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.captions.recognisers import FORMATS
from nmtkit.captions.stabilizing import Stabilizer
from tests.commands import read_until, refusal, run, start

WORDS = "we saw a small brown dog near that old bridge today".split()  # noqa: SIM905


def read(kind, *lines):
    recogniser = FORMATS[kind]()
    return "".join(recogniser.read_line(line, 0) for line in lines) + recogniser.finish()


def grow(text):
    words = text.split()
    return [" ".join(words[:count]) for count in range(1, len(words) + 1)]


def vosk(*guesses, final):
    lines = [*({"partial": guess} for guess in guesses), {"text": final}]
    return [json.dumps(line) for line in lines]


@pytest.mark.parametrize(
    "heard, final, expected",
    [
        ("we eat ice cream on a", "we eat i scream on a hot day", "we eat ice cream on a hot day"),
        ("go into the big", "go in to the big room", "go into the big room"),
        ("see you to day at the", "see you today at the gate", "see you to day at the gate"),
        ("i saw a cat on", "i saw the cat on it", "i saw a cat on it"),
        ("i saw a cat on", "i saw cat on it", "i saw a cat on it"),
        ("the cat is on", "the catalog is on sale", "the cat is on sale"),
        ("saw the dog run off", "and then i saw the dog run off", "saw the dog run off"),
        ("um so we go to the", "we go to the sea", "um so we go to the sea"),
        ("very very very very", "very very very very good", "very very very very good"),
        ("in nineteen ninety nine we", "In 1999 we left Rome", "in nineteen ninety we left Rome"),
        ("we have 5 % of all of", "we have 5 % of all of it", "we have 5 % of all of it"),
        ("hello my name is", "Hello, my name is Ann.", "hello my name is Ann."),
    ],
)
def test_a_revision_of_words_that_were_passed_on_doubles_and_drops_none(heard, final, expected):
    assert read("vosk", *vosk(*grow(heard), final=final)) == expected + "\n"


@given(st.lists(st.tuples(st.integers(-3, 2), st.booleans()), max_size=30))
def test_guesses_that_shrink_or_mishear_their_last_word_give_the_final(steps):
    size, guesses = 0, []
    for step, mishears in steps:
        size = min(max(size + step, 0), len(WORDS))
        guesses.append(" ".join([*WORDS[:size], *["uh"] * mishears]))
    final = " ".join(WORDS)
    assert read("vosk", *vosk(*guesses, final=final)).split() == WORDS


def test_a_word_that_stays_is_passed_on_in_time_but_only_when_a_guess_confirms_it():
    stabilizer = Stabilizer()
    assert stabilizer.revise("good mourning", 0) == ""
    assert stabilizer.revise("good morning", 5) == "good "
    assert stabilizer.revise("good morning", 5.1) == ""
    assert stabilizer.revise("good morning", 5.7) == "morning "
    assert stabilizer.finish("good morning") == "\n"


def test_vosk_json_may_take_several_lines_and_silence_writes_nothing():
    results = [{"text": ""}, {"partial": "one"}, {"text": "one [unk] two"}, {"partial": "cut off"}]
    text = "\n".join(json.dumps(result, indent=2) for result in results)
    assert run("stabilize", stdin=f"\n{text}\n").out == "one two\ncut off\n"


@pytest.mark.parametrize(
    "lines, expected",
    [
        (
            ["9.0000 0 9  And so", "19.0000 9 19 ,", "29.0000 19 29  ask", "30.0 29 30 ed."],
            "And so, asked. ",
        ),
        (["0 9 And so", "9 19 we go", "19 20 ,", "20 30 25 times"], "And so we go, 25 times"),
    ],
)
def test_whisper_lines_are_joined_as_they_were_cut(lines, expected):
    assert run("stabilize", stdin="\n".join(lines)).out == expected + "\n"


def test_plain_utterances_end_at_a_blank_line_or_where_the_guess_begins_anew():
    said = [
        "the cat sat on the mat",
        "the dog came in",
        "yes",
        "it ate all of it",
        "我们今天去公园",
    ]
    lines = [*grow(said[0]), *grow(said[1]), "", "yes", "", *grow(said[3]), ""]
    lines += [said[4][:count] for count in range(1, 8)]
    assert read("plain", *lines).splitlines() == said
    assert (
        read("plain", *grow("we go to the see"), "we go to", "we go to the sea")
        == "we go to the sea\n"
    )


def test_a_fault_names_its_line_and_loses_no_word():
    text = '{"partial": "good morning"}\nLOG (VoskAPI)\n'
    assert "line 2" in refusal("stabilize", stdin=text)
    assert "the first line" in refusal("stabilize", stdin=f"loading\n{text}")
    assert "not Vosk's" in refusal("stabilize", stdin='{"text": "a", "is_final": false}\n')
    assert "--format" in refusal("stabilize", stdin="1.0 2 3 word\nword\n")
    assert run("stabilize --format plain", stdin="1 2 3 go\n").out == "1 2 3 go\n"


def test_words_come_out_before_the_final():
    with start("stabilize") as process:
        process.stdin.write("".join(f"{line}\n" for line in grow("we saw a small dog")).encode())
        process.stdin.flush()
        assert read_until(process.stdout.fileno(), b"a ") == b"we saw a "
