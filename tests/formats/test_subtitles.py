import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from tests.formats.toy_models import translated, upper


def document(kind, texts, pauses=None):
    blocks, time = ["WEBVTT\n"] if kind == "vtt" else [], 0
    for number, text in enumerate(texts, 1):
        time += (pauses or {}).get(number, 0)
        start, end = (f"00:{t // 60:02}:{t % 60:02},000" for t in (time, time + 1))
        timing = f"{start} --> {end}".replace(",", "." if kind == "vtt" else ",")
        blocks.append(f"{number}\n{timing}\n{text}\n")
        time += 1
    return "\n".join(blocks)


SRT = """\
7
00:00:01,000 --> 00:00:02,500  X1:63 X2:223
{\\an8}<i>«a dog runs».</i>

8
0:00:03.00 --> 0:00:04.00

9
00:00:05,000 --> 00:00:06,000
- <font color="dark red">«is it»?</font>
- «it is» <b>«not»</b>.


00:00:07,000 --> 00:00:08,000
♪ «la la» ♪

«after a blank line»"""
VTT = """\
WEBVTT a title
Kind: captions

STYLE
::cue(b) { color: red }

REGION
id:left

NOTE a remark
on two lines

an identifier
00:01.000 --> 00:02.000 align:start region:left
<v.loud Mary Ann>«tom» &amp; «jerry» <c.yellow>«run»</c>.</v>

00:03.000 --> 00:04.000
\x20
«we»<00:03.200><c> «are»</c><00:03.500><c> «here»</c>
00:09.000 --> 00:10.000
<ruby>«base»<rt>sound</rt></ruby>

NOTE the end
"""


@pytest.mark.parametrize("kind, marked", [("srt", SRT), ("vtt", VTT)])
@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_only_the_text_changes(kind, marked, start, newline):
    marked = start + marked.replace("\n", newline)
    result = translated(kind, re.sub("[«»]", "", marked))
    assert result.text == re.sub("«(.*?)»", lambda found: found[1].upper(), marked)
    assert result.review == []


def test_utf16_is_read():
    source = document("srt", ["Déjà vu."])
    assert translated("srt", source.encode("utf-16")).text == source.upper()


@pytest.mark.parametrize(
    "cues, sentences",
    [
        (["A dog\nruns in", "Paris.", "It rains."], ["A dog runs in Paris.", "It rains."]),
        (["It rains. A dog", "runs. Why?"], ["It rains.", "A dog runs.", "Why?"]),
        (["Ask Mr.", "Li of the U.S.", "Navy."], ["Ask Mr. Li of the U.S. Navy."]),
        (["It is in the U.S.", "The end."], ["It is in the U.S.", "The end."]),
        (["Add 2 tbsp. of salt, approx.", "5 g."], ["Add 2 tbsp. of salt, approx. 5 g."]),
        (["The name<br/>is not<BR>valid."], ["The name is not valid."]),
        (["[SPEAKER_00]: I was", "[SPEAKER_00]: late.", "[SPEAKER_01]: So"], ["I was late.", "So"]),
        (["Speaker 1: I was", "Speaker 2: late."], ["I was", "late."]),
        (["9:00 -> 10:30 read it"], ["read it"]),
        (["We climb Mt. Fuji."], ["We climb Mt. Fuji."]),
        (["I think...", "...that it is."], ["I think that it is."]),
        (["I think...", "No."], ["I think...", "No."]),
        (["- I was\n- You were", "late."], ["I was", "You were late."]),
        (["- Yes, Tom. - No."], ["Yes, Tom.", "No."]),
        (["<v A>I was", "<v A>late and", "<v B>we left."], ["I was late and", "we left."]),
        (["I was", "MARY: late."], ["I was", "late."]),
        (["and so", "[music]", "(Laughter) we go."], ["and so", "music", "Laughter", "we go."]),
        (["<i>A dog</i>", "<i>runs\nhome.</i>"], ["A dog runs home."]),
        (["A <b>red</b>", "dog."], ["A <b>red</b> dog."]),
        (["ka<00:00.300>ra<00:00.600>oke night"], ["karaoke night"]),
        (["The first title", "The second"], ["The first title", "The second"]),
        (["A title", "At last we are at", "Kew."], ["A title", "At last we are at Kew."]),
        (["We&nbsp;\ndon&#39;t&nbsp;&nbsp;", "go.&nbsp;", "&lrm;&amp;"], ["We don't go."]),
        (["Caf&eacute; &lt;b&#62; &amp; tea."], ["Café <b> & tea."]),
        (["我们今天", "去公园。他不", "去。"], ["我们今天去公园。", "他不去。"]),
        (["Cafe\u0301.", "♪♪", "..."], ["Café."]),
    ],
)
def test_sentences_are_translated_whole(cues, sentences):
    assert translated("vtt", document("vtt", cues)).asked == sentences


def test_a_long_pause_ends_a_sentence():
    source = document("srt", ["a dog", "runs and", "a cat sits."], pauses={2: 1, 3: 5})
    assert translated("srt", source).asked == ["a dog runs and", "a cat sits."]


def test_captions_without_punctuation_are_cut_at_their_pauses():
    cues = [f"and then some words {number}" for number in range(40)]
    result = translated("srt", document("srt", cues, pauses={4: 1}))
    assert " ".join(result.asked) == " ".join(cues)
    assert result.asked[0] == " ".join(cues[:3])
    assert all(40 < len(line) < 130 for line in result.asked[:-1])


@pytest.mark.parametrize(
    "cues, target, expected",
    [
        (["aa bb\ncc dd", "ee ff."], "un de tr qu ci si.", ["un de\ntr qu", "ci si."]),
        (["aaaa bbbb", "cccc dddd."], "Oui, il est bien là.", ["Oui,", "il est bien là."]),
        (["Is it", "so?"], "Vraiment, « lui » ?", ["Vraiment,", "« lui » ?"]),
        (["<i>Of\ncourse.</i>"], "Évidemment.", ["<i>Évidemment.</i>"]),
        (["It was...", "...so good."], "Ce fut très bon.", ["Ce fut...", "...très bon."]),
        (["We go to", "the park."], "我们今天，去公园。", ["我们今天，", "去公园。"]),
        (["It rains. We stay."], "好。", ["好。好。"]),
        (["下雨了。我们不去。"], "Yes.", ["Yes. Yes."]),
        (["aa bb<br>cc dd."], "un de tr qu.", ["un de<br>tr qu."]),
        (["[A]: aa bb", "[A]: cc dd."], "un de tr qu.", ["[A]: un de", "[A]: tr qu."]),
        (
            ["aa bb", "aa bb\ncc dd", "cc dd\nee ff."],
            "un de tr qu ci si.",
            ["un de", "un de\ntr qu", "tr qu\nci si."],
        ),
        (["There are\nmany."], "Ils sont 42", ["Ils\nsont 42"]),
        (
            ['a <font color="a b">b</font>', "c d."],
            '<font color="a b">un deux</font>.',
            ['<font color="a b">un</font>', '<font color="a b">deux</font>.'],
        ),
    ],
)
def test_a_translation_is_laid_back(cues, target, expected):
    result = translated("srt", document("srt", cues), target)
    assert (result.text, result.review) == (document("srt", expected), [])


def test_automatic_captions_are_translated_once():
    cues = [" \nwe<00:00.300><c> are</c>", "we are\n ", "we are\nhere<00:02.300><c> now</c>"]
    result = translated("vtt", document("vtt", cues), {"we are here now": "on est donc là"})
    cues = [" \non<00:00.300><c> est</c>", "on est\n ", "on est\ndonc<00:02.300><c> là</c>"]
    assert result.text == document("vtt", cues)


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_a_blank_line_may_follow_the_timing(kind):
    cues = ["\nHi.", "", "Ho."]
    assert translated(kind, document(kind, cues)).text == document(kind, map(str.upper, cues))


def test_a_short_translation_stays_on_the_screen():
    result = translated("srt", document("srt", ["Yes.", "Of", "course."]), "Oui.")
    assert result.text == document("srt", ["Oui."] * 3)
    assert [(one["line"], one["source"]) for one in result.review] == [(5, "Of course.")]


@pytest.mark.parametrize(
    "kind, target, written",
    [
        ("srt", "a --> b", "a → b"),
        ("vtt", "a --> b", "a --&gt; b"),
        ("vtt", "a < b & c &amp; d<e", "a &lt; b &amp; c &amp;amp; d&lt;e"),
        ("srt", 'a < 3 & "c" \\ 5%', 'a < 3 & "c" \\ 5%'),
        ("srt", "a\n\nb\r\0c", "a b c"),
    ],
)
def test_text_never_becomes_syntax(kind, target, written):
    assert translated(kind, document(kind, ["Hi."]), target).text == document(kind, [written])


@pytest.mark.parametrize(
    "cue, target",
    [
        *(("Hi.", target) for target in ("", " ", "?", "12", "<b>a</b>", "a <b", "{\\an8}a")),
        ("Hi.", "at 00:00:01,000 --> 00:00:02,000"),
        ("A <b>c</b> <i>d</i>.", "a c <i>d</i>"),
        ("A <b>c</b> <i>d</i>.", "a <b>c <i></b>d</i>"),
    ],
)
def test_an_invalid_translation_leaves_the_cue(cue, target):
    source = document("srt", [cue])
    result = translated("srt", source, target)
    assert result.text == source
    assert result.review[0]["reason"].startswith("left untranslated")


def scraps(*choices):
    return st.lists(st.sampled_from(choices), min_size=1, max_size=8).map("".join)


MARKUP = ("<i>", "</i>", "<v A>", "<", ">", "-", "--", "&", " ", ". ", "[", "]", "...", "好", "。")
LINES = scraps(*MARKUP, "a", "Bc ", "12 d").filter(lambda line: line.strip() and "-->" not in line)
CUES = st.lists(st.lists(LINES, min_size=1, max_size=2).map("\n".join), min_size=1, max_size=4)


@pytest.mark.parametrize("kind", ["srt", "vtt"])
@given(CUES, scraps(*MARKUP, "x", "y z", "\n\n", "-->", "7", "NOTE "))
def test_no_translation_alters_the_cues(kind, cues, target):
    source = document(kind, cues)
    assert translated(kind, source, str).text == source
    for model in (target, upper, lambda line: line + target):
        blocks = translated(kind, source, model).text.split("\n\n")
        for before, after in zip(source.split("\n\n"), blocks, strict=True):
            assert after.split("\n")[:2] == before.split("\n")[:2]
            assert after.count("-->") == before.count("-->")
            assert all(line.strip() for line in after.rstrip("\n").split("\n"))
            assert (after.rstrip().count("\n") > 1) == (before.rstrip().count("\n") > 1)


CUE = "1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n"


@pytest.mark.parametrize(
    "kind, content, message",
    [
        ("srt", "Plain text.\n", "line 1: expected a cue's timing"),
        ("srt", CUE + "2\n00:00:03,000 --> 00:0x\nHo.\n", "line 6: expected"),
        ("srt", CUE + "2\n00:00:0", "line 6: expected"),
        ("srt", CUE + "2\nHo.\n", "line 6: expected"),
        ("srt", CUE + "00:00:03,000 00:00:04,000\nHo.\n", "line 5: expected"),
        ("srt", CUE.encode() + b"caf\xe9\n", "line 5: not valid UTF-8"),
        ("srt", "WEBVTT\n\n" + CUE, "line 1: .*--format vtt"),
        ("vtt", CUE, "line 1: .*WEBVTT"),
        ("vtt", "", "line 1: .*WEBVTT"),
        ("vtt", "WEBVTT\n\nid\n00:01.000 --> \nHi.\n", "line 4: expected"),
        ("vtt", "WEBVTT\n\n" + CUE + "Stray text.\n", "line 7: expected"),
    ],
)
def test_a_damaged_file_is_refused_and_kept(kind, content, message):
    with pytest.raises(NmtkitError, match=f"document.{kind}, {message}"):
        translated(kind, content)
    kept = Path(f"document.{kind}").read_bytes()
    assert kept == (content if isinstance(content, bytes) else content.encode())
