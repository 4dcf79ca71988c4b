"""How text becomes lines and timed cues. Every time here is made up, so nothing waits."""

import re
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.captions.timing import LONGEST_LAG, SHORTEST_LINE, SILENCE, CueBuilder, TimedCue
from nmtkit.captions.webvtt import VttWriter
from nmtkit.formats.line_breaking import measure_width
from tests.captions.captioning import list_lines, parse_cues
from tests.commands import demo

PIECES = [
    *(" mot", " Le", "s", ".", " ?", " « ", " »", " 12", " ", "\n", "\r\n", "\t", "\xa0", "x" * 25),
    *("日本語", "。", "「", "ที่นี่", "e\u0301", "\u0301" * 90, " שלום", "👩\u200d👩\u200d👧"),
    *("-->", "<b>", "&amp;", "NOTE", "WEBVTT", "\ufeff", "\x1b", "\u2028", "\u3000"),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join)
GAPS = st.sampled_from([0, 0.001, 0.3, 1, 2, 10])


def build_cues(bursts, width=42):
    """Return the cues for pairs of a delay and a text."""
    builder, cues, now = CueBuilder(width, 20), [], 0
    for gap, text in bursts:
        now += gap
        cues += builder.add(text, now)
    return cues + builder.finish()


def keep_visible(text):
    return "".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ufeff]", "", text).split())


@given(st.lists(st.tuples(GAPS, TEXTS), max_size=6), st.integers(10, 42))
def test_any_input_gives_valid_cues_that_hold_all_of_it_once(bursts, width):
    written = [b"WEBVTT\n\n"]
    VttWriter(written.append).write_cues(built := build_cues(bursts, width))
    cues = parse_cues(b"".join(written).decode())
    assert [cue.lines for cue in cues] == [cue.lines for cue in built]
    assert len(written) == 1 + len(cues) and all(len(cue.lines) <= 2 for cue in cues)
    assert all(line and measure_width(line) <= width for line in list_lines(cues))
    assert keep_visible("".join(list_lines(cues))) == keep_visible("".join(t for _, t in bursts))


@given(TEXTS, st.integers(10, 42))
def test_lines_do_not_depend_on_how_the_text_is_cut_into_bursts(text, width):
    whole, single = (build_cues([(0, one) for one in cut], width) for cut in ([text], text))
    assert [cue.lines for cue in single] == [cue.lines for cue in whole]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two three four five six seven eight", "one two three four|five six seven/eight"),
        ("It is over now. We go.", "It is over now./We go."),
        ("Yes. We go.", "Yes. We go."),
        ("Please ask Dr. Li now", "Please ask Dr. Li|now"),
        ("Ça va vraiment pas ? Oui", "Ça va vraiment pas ?/Oui"),
        ("Il nous a dit : « viens »", "Il nous a dit :|« viens »"),
        ("\ufeffone\r\n\r\n two\x07three\n", "one/two three"),
        ("a " + "x" * 25 + " b", "a|" + "x" * 20 + "/xxxxx b"),
        ("e\u0301" * 21, "e\u0301" * 20 + "|e\u0301"),
        ("今日は天気がいいね。散歩しましょう", "今日は天気がいいね。/散歩しましょう"),
    ],
)
def test_where_lines_and_cues_break(text, expected):
    assert "/".join("|".join(cue.lines) for cue in build_cues([(0, text)], 20)) == expected


def test_a_pause_ends_a_cue_but_late_punctuation_stays_with_its_word():
    cues = build_cues([(0, "we have come to the end of"), (2, " it"), (2, " ?"), (0.1, " Yes")])
    assert [cue.lines for cue in cues] == [("we have come to the end of",), ("it ? Yes",)]


def test_text_is_shown_at_once_and_silence_ends_its_cue_and_clears_the_screen():
    builder = CueBuilder(42, 20)
    assert builder.add(" Bon", 5) == builder.add("jour", 5.25) == []
    assert builder.advance(8) == [] and [line.text for line in builder.screen] == ["Bonjour"]
    builder.add(" \n", 8.5)
    assert builder.advance(20) == [TimedCue(5, 5 + SHORTEST_LINE + SILENCE, ("Bonjour",))]
    assert builder.screen == [] and builder.finish() == []


@pytest.mark.parametrize("gap", [0, 0.002])
def test_a_prepared_text_is_timed_at_the_reading_speed_in_bounded_memory(gap):
    lines, builder, cues = demo("train.es", 500).splitlines(True), CueBuilder(42, 20), []
    for index, line in enumerate(lines):
        cues += builder.add(line, index * gap) + builder.skip_ahead()
    rest = builder.finish()
    assert len(rest) <= 200 < len(cues)
    assert " ".join(list_lines(cues + rest)).split() == "".join(lines).split()
    for cue in cues + rest[:-1]:
        needed = sum(max(SHORTEST_LINE, measure_width(line) / 20) for line in cue.lines)
        assert cue.end - cue.start == pytest.approx(needed)


def watch_talk(speed, stall=0):
    """Speak sentences that end in a burst, at so many characters a second, and watch the screen.

    Return each word's delay, and each line's texts with the times at which they were seen.
    """
    builder, arrivals, delays, history, said = CueBuilder(42, 20), [], {}, {}, 0
    for tick in range(round(900 * 6 / speed * 10) + 100):
        now, text = tick / 10, ""
        spoken = 0 if now < stall else min(900, int(now * speed / 6))
        for word in range(said, said := spoken - max(0, spoken % 18 - 10)):
            text += f" W{word:04}" + ("." if word % 18 == 17 else "")
            arrivals.append(now)
        builder.add(text, now)
        for line in builder.screen:
            history.setdefault(line.number, []).append((now, line.text))
            for word in map(int, re.findall(r"\d+", line.text)):
                delays.setdefault(word, now - arrivals[word])
    assert list(delays) == list(range(900))
    return list(delays.values()), history.values()


def test_normal_speech_is_not_delayed_and_its_lines_only_grow_and_can_be_read():
    delays, lines = watch_talk(speed=15)
    assert median(delays) == 0 and max(delays) < 2
    for seen in lines:
        assert all(after.startswith(before) for (_, before), (_, after) in pairwise(seen))
        assert len(seen) / 10 >= measure_width(seen[-1][1]) / 20  # it is seen ten times a second


@pytest.mark.parametrize(("speed", "stall"), [(25, 0), (50, 0), (25, 40)])
def test_lag_stays_bounded_after_fast_speech_or_a_stalled_input(speed, stall):
    delays, _ = watch_talk(speed, stall)
    assert max(delays[300 if stall else 0 :]) < LONGEST_LAG + 1
