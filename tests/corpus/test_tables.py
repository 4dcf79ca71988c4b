import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from tests.commands import refusal, run
from tests.corpus.files import pairs

ROWS = [
    ["Yes, please.", "Oui ; merci."],
    ['He said "go".', "Il a dit « va »."],
    ["A café.", "Un café, vite."],
]
CLEAN = ["\t".join(row) for row in ROWS]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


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


@given(st.text('ab ,;\t"|\n\r', max_size=40), st.sampled_from([None, ["2", "1"], ["a", "b"]]))
def test_any_table_gives_its_own_text_or_a_message(text, columns):
    try:
        lines = pairs(text, columns=columns)
    except NmtkitError as error:
        assert str(error).startswith("table")
    else:
        assert all(line.count("\t") == 1 for line in lines if line)
        assert all("".join(lines).count(letter) <= text.count(letter) for letter in "ab")


@given(st.lists(st.tuples(*[st.text('ab,;"|', min_size=1).map("x{}x".format)] * 2), min_size=1))
def test_any_cells_come_back(rows):
    lines = ["\t".join(row) for row in rows]
    assert pairs("\n".join(lines), "a.tsv", header=False) == lines


@pytest.mark.parametrize(
    "header", ["fr,de,en", "French,German,English", "fr-FR,de,EN", "text_fr,id,English (US)"]
)
def test_a_header_says_which_column_is_which_language(header):
    assert run("pair --langs en,fr", stdin=f"{header}\nun,eins,one\n").lines == ["one\tun"]


def test_languages_that_do_not_fit_are_refused_or_put_in_order():
    assert run("pair -l en,uk", stdin="uk\ten\nодин\tone\n").lines == ["one\tодин"]
    assert "names the languages en, de" in refusal("pair -l en,fr", stdin="en\tde\none\teins\n")


def test_prose_with_commas_is_no_table():
    assert "--separator" in refusal("pair", stdin="Hello, world\nYes, please\n")


@pytest.mark.parametrize(
    ("header", "languages"),
    [
        ("Danish,English", "en,da"),
        ("Allemand,Français", "fr,de"),
        ("translation.es,translation.en", "en,es"),
        ("日本語,Русский", "ru,ja"),
        ("हिन्दी,English", "en,hi"),
        ("tur,ukr", "uk,tr"),
        ("Brazilian Portuguese,English text", "en,pt"),
        ("pt-PT,pt_BR", "pt-BR,pt-PT"),
        ("Translation,English", "en,fr"),
        ("English,French", "fr,en"),
        ("target,source", "en,fr"),
    ],
)
def test_a_header_in_any_language_sets_the_direction(header, languages):
    assert pairs(f"{header}\nb,a\n", languages=languages.split(",")) == ["a\tb"]


@pytest.mark.parametrize("row", ["Danish\tDanois", "No\tNon", "French fries\tFrites", "Man\tHomme"])
def test_a_first_pair_is_no_header(row):
    assert pairs(f"{row}\na\tb\n", languages=["en", "fr"]) == [row, "a\tb"]


def test_a_column_of_row_numbers_is_not_indonesian():
    assert pairs("id,Indonesian,English\n1,b,a\n", languages=["en", "id"]) == ["a\tb"]


@pytest.mark.parametrize("key", ["{}", "menu.item_{}"])
@pytest.mark.parametrize("target", ["", "Un chien."])
def test_a_table_whose_targets_are_mostly_empty(key, target):
    rows = [[key.format(i), "A dog.", target * (i == 4)] for i in range(5)]
    found = pairs(table([["id", "source", "target"], *rows]))
    assert found == ["A dog.\t"] * 4 + [f"A dog.\t{target}"]
    with pytest.raises(NmtkitError, match="--columns"):
        pairs(table(rows))


def test_a_few_notes_beside_the_pairs_need_no_option():
    assert pairs(table([[*ROWS[0], "check"], [*ROWS[1], ""], [*ROWS[2], ""]])) == CLEAN


@pytest.mark.parametrize("before", [1, 250])
def test_a_spreadsheets_doubled_quotes_are_found_anywhere(before):
    found = pairs("a\tb\n" * before + '"Say ""hi""."\tSalut.\n"Yes, sir."\tOui.\n')
    assert found[before:] == ['Say "hi".\tSalut.', "Yes, sir.\tOui."]


@pytest.mark.parametrize(
    "row", ['"One\ntwo"\tUn deux', '"One\ntwo"\t"Un\ndeux"', 'One two\t"Un\tdeux"']
)
def test_a_spreadsheets_cell_over_two_lines(row):
    assert pairs(f"a\tb\n{row}\n") == ["a\tb", "One two\tUn deux"]
    late = "a\tb\n" * 250 + row
    assert pairs(late, quoted=True)[250:] == ["One two\tUn deux"]
    with pytest.raises(NmtkitError, match=r"line 251: .*--quoting csv"):
        pairs(late)


def test_unclear_quotes_are_named_and_an_option_settles_them():
    text = 'a\tb\n"Yes, sir."\tOui.\n'
    unclear = run("pair", stdin=text)
    assert unclear.out == text and "line 2" in unclear.err and "--quoting" in unclear.err
    assert run("pair --quoting none", stdin=text) == (0, text, "")
    assert run("pair --quoting csv", stdin=text) == (0, "a\tb\nYes, sir.\tOui.\n", "")
    with pytest.raises(NmtkitError, match=r"line 501: .*line 2 .*--quoting"):
        pairs(text * 250 + '"Say ""hi""."\tSalut.\n')


@pytest.mark.parametrize("second", ['Now."', "Now."])
def test_quotes_that_span_the_lines_of_plain_tsv_are_text(second):
    lines = ["a\tb", '"Go.\tVa.', f"{second}\tVite."]
    assert pairs("\n".join(lines)) == lines


@pytest.mark.parametrize("before", [0, 1, 199])
def test_a_quoted_tab_leaves_csv_csv(before):
    assert pairs("a,b\n" * before + '"c\td",e\n') == ["a\tb"] * before + ["c d\te"]


def test_keys_are_not_taken_for_a_missing_side():
    with pytest.raises(NmtkitError, match="line 1: the header names a key and one side only"):
        pairs("id,target\n1,Un chien.\n")
    assert pairs("id,en\nb,a\n", languages=["en", "id"]) == ["a\tb"]
    assert pairs("key\tclé\n1\tun\n") == ["key\tclé", "1\tun"]


@pytest.mark.parametrize("content", ["", "source,target\n"])
def test_a_failed_export_is_named(content, caplog):
    assert pairs(content, "a.csv") == []
    assert [record.levelname for record in caplog.records][-1:] == ["WARNING"]
