import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.corpus.pairing import Options, pair_lines
from nmtkit.corpus.tables import Layout
from nmtkit.errors import NmtkitError
from tests.commands import demo, refusal, run, write

ROWS = [
    ["Yes, please.", "Oui ; merci."],
    ['He said "go".', "Il a dit « va »."],
    ["A café.", "Un café, vite."],
]
CLEAN = ["\t".join(row) for row in ROWS]

TMX = """<?xml version="1.0" encoding="{}"?>
<tmx version="1.4"><header srclang="en-US"/><body>
<tu><tuv xml:lang="fr"><seg>Un café &amp; un thé</seg></tuv>
<tuv xml:lang="en-US"><seg>A <bpt i="1">&lt;b></bpt>coffee<ept i="1">&lt;/b></ept> &amp;
a tea</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Alone</seg></tuv></tu>
</body></tmx>"""
PO = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "Open "
"%s\n"
msgstr "Ouvrir %s\n"

#, fuzzy
msgid "Guess"
msgstr "Devine"

msgid "Untranslated"
msgstr ""

msgid "One file"
msgid_plural "%d files"
msgstr[0] "Un fichier"
msgstr[1] "%d fichiers"
"""


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def pairs(content, name="table", languages=(), **layout):
    return list(
        pair_lines([str(write(name, content))], Options(languages, layout=Layout(**layout)))
    )


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "top", [[], [["English", "French"]], [["My corpus"], [], ["source", "target"]]]
)
def test_tables(delimiter, quoting, top):
    assert pairs(table(top + ROWS, delimiter=delimiter, quoting=quoting)) == CLEAN


def test_a_quote_in_plain_tsv_is_text():
    lines = ['"Go," he said.\t"Va", dit-il.', '"Open\tquote', '"Hi"\t"Salut"']
    assert pairs("\n".join(lines)) == lines


def test_an_empty_row_is_a_blank_line():
    assert pairs(table([ROWS[0], ["", ""], ROWS[1]])) == [CLEAN[0], "", CLEAN[1]]


def test_columns_by_number_and_by_heading():
    rows = [[*row, "CC BY"] for row in ROWS]
    swapped = ["\t".join(reversed(row)) for row in ROWS]
    assert run("pair --columns 2,1", stdin=table(rows)).lines == swapped
    assert run("pair --columns b,a", stdin=table([["a", "b", "c"], *rows])).lines == swapped
    assert "--columns" in refusal("pair", stdin=table(rows))


def test_a_ragged_row_is_named():
    assert "line 4: 3 column(s)" in refusal("pair", stdin="a\tb\n" * 3 + "a\tb\tc\n")


def test_two_files():
    files = write("a", "x\ty  z\n@@\n\n"), write("b", "é\n\nq\n".encode("cp1252"))
    assert run("pair --encoding cp1252", *files).lines == ["x y z\té", "@@\t", "\tq"]
    assert "a has 3, c has 1" in refusal("pair a", write("c", "x\n"))


def test_slipped_files_are_noticed():
    source, target = write("s", demo("train.es", 1500)), demo("train.en", 1501).splitlines(True)
    assert run("pair", source, write("t", "".join(target[:1500]))).err == ""
    del target[700]
    assert "misaligned" in run("pair", source, write("t", "".join(target))).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_tmx(encoding):
    content = TMX.format(encoding).encode(encoding)
    assert pairs(content, "m.tmx") == ["A coffee & a tea\tUn café & un thé"]
    assert pairs(content, "m.tmx", languages=["fr", "en"]) == ["Un café & un thé\tA coffee & a tea"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE tmx [<!ENTITY a "aa">]><tmx>&a;</tmx>', "entities"),
        ("<tmx>" + "<hi>" * 100, "nested more than 64"),
        (TMX.format("utf-8")[:-20], "not well-formed"),
        ("<html/>", "not <tmx>"),
    ],
    ids=range(4),
)
def test_bad_tmx(content, message):
    with pytest.raises(NmtkitError, match=message):
        pairs(content, "m.tmx")


def test_po():
    expected = ["Open %s\tOuvrir %s", "One file\tUn fichier", "%d files\t%d fichiers"]
    assert pairs(PO, "fr.po") == expected
    with pytest.raises(NmtkitError, match="cut short"):
        pairs(PO[:-5], "fr.po")


@given(st.text('ab ,;\t"|\n\r', max_size=40), st.sampled_from([None, ["2", "1"], ["a", "b"]]))
def test_any_table_gives_pairs_or_a_message(text, columns):
    try:
        assert all(line.count("\t") == 1 for line in pairs(text, columns=columns) if line)
    except NmtkitError as error:
        assert "table" in str(error)


@pytest.mark.parametrize(
    "header", ["fr,de,en", "French,German,English", "fr-FR,de,EN", "text_fr,id,English (US)"]
)
def test_a_header_says_which_column_is_which_language(header):
    assert run("pair --langs en,fr", stdin=f"{header}\nun,eins,one\n").lines == ["one\tun"]


def test_languages_that_do_not_fit_are_refused_or_put_in_order():
    assert run("pair -l en,uk", stdin="uk\ten\nодин\tone\n").lines == ["one\tодин"]
    assert "names the languages en, de" in refusal("pair -l en,fr", stdin="en\tde\none\teins\n")
    po = 'msgid ""\nmsgstr "Language: fr\\n"\n\nmsgid "one"\nmsgstr "un"\n'
    assert run("pair --format po -l fr,en", stdin=po).lines == ["un\tone"]
    assert "translates into fr" in refusal("pair --format po -l en,de", stdin=po)


def test_prose_with_commas_is_no_table():
    assert "--separator" in refusal("pair", stdin="Hello, world\nYes, please\n")


def test_tmx_codes_keep_words_apart_and_placeholders_in():
    text = "One<ph>&lt;br/&gt;</ph>two <ph>{0}</ph> files<ph/>."
    unit = "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code in ("en", "fr"))
    found = run("pair --format tmx", stdin=f"<tmx><body><tu>{unit}</tu></body></tmx>").out
    assert found.startswith("One two {0} files.\t")
