"""Text as people write it, through models of the demo corpus."""

import json
import random
import re
from pathlib import Path

import pytest

from nmtkit import LiveTranslator, NmtkitError, Translator
from tests.commands import demo, refusal, run, write

PLAIN, ENGLISH = "El perro rojo mira la mesa.", "The red dog watches the table."
V1 = Path(__file__).parents[1] / "stored" / "v1"
THINGS = [
    *("https://example.org/a_b?c=1&d", "ana@example.org", "12:30", "3.5", "2,500km", "v2.3.1"),
    *("1 000 000", "-5 °C", "€5", "50%", "{name}", "{{ name }}", "{n:+d}", "{0[name]}", "{:.1%}"),
    *("%s", "%zu", "%.*s", "%*s", "%p", "%m", "%%", "%1", "%<PRIu64>", "%@", "$name", "(%d/%d)"),
    *(
        "--delete-after",
        "/etc/wgetrc",
        "snake_case",
        "DTDHandler",
        "TextBox",
        "file.txt",
        "`git add`",
        "&copy;",
    ),
    *(
        "0x7fbeef",
        "COVID-19",
        "y|n|q",
        "#00ff00",
        "Ctrl+C",
        "C++",
        "5MB/s",
        "%u[%i]",
        "`a 'b' c`",
        "<kbd>la mesa</kbd>",
    ),
    *("🐶", "👩‍👩‍👧", "Łódź", "東京", "Tomasz", "Ada Wojcik"),
]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (PLAIN.upper(), ENGLISH.upper()),
        (PLAIN.title(), ENGLISH),
        ("El perro ROJO mira la mesa.", "The RED dog watches the table."),
        ("El pe\u00adrro rojo mi\u200bra la\u00a0mesa.", ENGLISH),
        ("El perro <b>rojo</b> mira la mesa.", "The <b>red</b> dog watches the table."),
        ("El perro **rojo** mira la mesa.", "The **red** dog watches the table."),
        (
            "<i>El <b>perro rojo</b></i> mira la mesa.",
            "<i>The <b>red dog</b></i> watches the table.",
        ),
        (
            'El perro rojo mira <a href="a b">la mesa</a>.',
            'The red dog watches <a href="a b">the table</a>.',
        ),
        ("El perro rojo<br> mira la mesa.", "The red dog<br> watches the table."),
        ("El perro rojo mira (la mesa).", "The red dog watches (the table)."),
        (
            "El [perro rojo](http://a.org/b) mira la mesa.",
            "The [red dog](http://a.org/b) watches the table.",
        ),
        (
            "El perro \x1b[31mrojo\x1b[0m mira la mesa.",
            "The \x1b[31mred\x1b[0m dog watches the table.",
        ),
        ("El perro ~~rojo~~ mira la&nbsp;mesa.[1]", "The ~~red~~ dog watches the&nbsp;table.[1]"),
        ("El perro rojo—mira la mesa™!!!", "The red dog—watches the table™!!!"),
        ("Tomasz mira la mesa.", "Tomasz watches the table."),
        ("El perro rojo mira la mesa?", "The red dog watches the table?"),
    ],
)
def test_case_typography_and_markup(translate, source, expected):
    assert translate(source) == expected


@pytest.mark.parametrize(
    "layout",
    [
        *("{}", "   {}", "\t{}\t", "1. {}", "2) {}", "- {}", "## {}", "• 🎉 {} 🐶", "{}🐶", "-{}"),
        *("[00:00:00.000 --> 00:00:02.000] {}", "{}\t17\t{}", "| {} | {} |", "-v, --verbose  {}"),
        *('"{}"', "“{}”", "({})", "<p>{} {}</p>", '"{} {}"', "{{\\an8}}{}", "{}  {}"),
        *("<li>{}</li><li>{}</li>", "{}<br>{}", "{}\\N{}", "•{}", "[INFO] {} :D", "## {} ##"),
    ],
)
def test_layout_stays_in_place(translate, layout):
    assert translate(layout.format(PLAIN, PLAIN)) == layout.format(ENGLISH, ENGLISH)


@pytest.mark.parametrize(
    "line",
    [
        "",
        "17",
        "* * *",
        "%s: %d",
        "<br/>",
        "  ",
        "无法打开文件。文件不存在！",
        "1.  2.  3.",
        "```sh",
    ],
)
def test_a_line_without_words_is_unchanged(translate, line):
    assert translate(line) == line


def test_a_run_of_characters_that_is_no_word_is_copied(translate):
    assert "ab," * 300 + "z" in translate("El perro mira " + "ab," * 300 + "z.")


def test_a_sentence_in_lower_case_is_not_lost(translate):
    assert translate(f"{PLAIN} {PLAIN.lower()}").lower() == f"{ENGLISH} {ENGLISH}".lower()


def test_the_first_letter_follows_the_source(trained):
    assert Translator(trained("adaptive")).translate([PLAIN.lower()]) == [ENGLISH.lower()]


def nested(text):
    opened = []
    for slash, name in re.findall(r"<(/?)(t\d)>", text):
        if not slash:
            opened.append(name)
        elif opened[-1:] != [name] or not opened.pop():
            return False
    return not opened


def decorated(sentence, dice):
    """The sentence with things among its words and tags around some, and what was put in."""
    words, added = sentence[:-1].split(), dice.sample(THINGS, dice.randint(1, 7))
    added = [a for a in added if not any(a in b for b in added if a != b)]
    for thing in added:
        words.insert(dice.randint(0, len(words)), thing)
    for number in range(dice.randint(0, 3)):
        start = dice.randrange(len(words))
        end = dice.randint(start + 1, len(words))
        words[start:end] = [f"<t{number}>{' '.join(words[start:end])}</t{number}>"]
        added += [f"<t{number}>", f"</t{number}>"]
    return " ".join(words) + ".", added


def check_things(translate, count):
    dice = random.Random(0)
    for sentence in demo("test.es", count).splitlines():
        source, added = decorated(sentence, dice)
        found = translate(source)
        assert [found.count(thing) for thing in added] == [1] * len(added), (source, found)
        assert nested(found) and "<copy" not in found, (source, found)
        formats = [re.findall(r"%(?:zu|\.?\*s|[spd@])", text) for text in (source, found)]
        assert formats[0] == formats[1], (source, found)


def test_each_protected_thing_comes_out_once_and_tags_nest(translate):
    check_things(translate, 100)


@pytest.mark.parametrize("name", ["eager", "seq2seq", "attention", "paper"])
def test_so_it_does_with_every_architecture(trained, name):
    translator = Translator(trained(name))
    check_things(lambda line: translator.translate([line])[0], 25)


@pytest.mark.parametrize("name", ["eager-window", "attention"])
def test_so_it_does_with_a_version_1_model(name):
    translator = Translator(V1 / f"{name}.model", beam=2)
    check_things(lambda line: translator.translate([line])[0], 10)


def test_the_model_puts_a_placeholder_where_its_word_belongs(translate):
    assert translate("El {animal} rojo mira la mesa.") == "The red {animal} watches the table."


@pytest.mark.parametrize("mode", ["", "--stream"])
def test_a_glossary(trained, mode):
    write("terms", "\ufeffperro\tGood Boy\r\n\r\nla mesa roja\tthe Round Table\nGato \n")
    text = (
        "El perro come.\nEL PERRO COME.\nEl lobo mira la mesa roja.\nEl Gato mira al gato.\nperro"
    )
    found = run("translate --glossary terms -m", trained("adaptive"), mode, stdin=text).lines
    assert found[:2] == ["The Good Boy eats.", "THE Good Boy EATS."]
    assert "the Round Table" in found[2] and "table" not in found[2]
    assert found[3].count("Gato") == found[3].count("cat") == 1 and found[4] == "Good Boy"


def test_a_glossary_in_python_and_its_faults(model):
    terms = {"perro": "hound"}
    assert "hound" in Translator(model, glossary=terms).translate([PLAIN])[0]
    assert "hound" in LiveTranslator(model, glossary=terms).feed(PLAIN + "\n")
    termless = write("g", "a\n\tc")
    assert "line 2: a glossary" in refusal("translate -m", model, "--glossary", termless)
    assert Translator(model, glossary=terms).translate(["perro/perro"])[0].count("hound") == 2
    assert Translator(V1 / "eager.model", glossary=terms).translate(["perro"]) == ["hound"]
    assert "another" in refusal("translate -m", model, "--glossary", write("g", "a\tb\na\tc"))


@pytest.mark.parametrize("mode", ["", "--stream"])
def test_the_review_lists_the_lines_in_doubt(trained, mode):
    lines = [PLAIN, "El ornitorrinco desayuna la mesa.", "", "The red dog watches the green table."]
    command, text = ("translate -m", trained("adaptive"), mode), "\n".join(lines)
    result = run(*command, "--review r", stdin=text)
    records = [json.loads(line) for line in Path("r").read_text().splitlines()]
    assert [(r["line"], r["source"], r["output"]) for r in records] == [
        (n, lines[n - 1], result.lines[n - 1]) for n in (2, 4)
    ]
    assert "'ornitorrinco', 'desayuna'" in records[0]["reason"]
    assert "another language" in records[1]["reason"] and not result.err
    assert "2 of 4 translation(s)" in run(*command, stdin=text).err
    assert not run(*command, "-q", stdin=text).err
    reported = []
    if mode:
        LiveTranslator(trained("adaptive"), review=reported.append).feed(text + "\n")
    else:
        Translator(trained("adaptive"), review=reported.append).translate(lines)
    assert reported == records


def test_a_catalogue_and_subtitles_are_translated_in_place(trained):
    entry = '#, c-format\nmsgid "El perro mira %s.\\n"\nmsgstr ""\n'
    write("en.po", f'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n{entry}')
    run("translate en.po -o en.po -m", trained("adaptive"))
    assert 'msgstr "The dog watches %s.\\n"' in Path("en.po").read_text()
    cue = "1\n00:00:01,000 --> 00:00:02,000\n<i>{}</i>\n"
    found = run("translate --format srt -m", trained("adaptive"), stdin=cue.format(PLAIN))
    assert found.out == cue.format(ENGLISH)
    text = write("t", PLAIN)
    assert "also an input" in run("translate -o t", text, "-m", trained("adaptive"), status=2).err


def test_bad_arguments_are_named(model):
    for call in (
        lambda: Translator([]),
        lambda: Translator(None),
        lambda: Translator(model).translate([None]),
        lambda: Translator(model, glossary=["perro"]),
        lambda: LiveTranslator(model, max_lag=-1),
        lambda: LiveTranslator(model).feed(b"el"),
    ):
        with pytest.raises(NmtkitError):
            call()
