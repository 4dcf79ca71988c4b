import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from nmtkit.formats.document import Draft, Edit, apply_edits
from nmtkit.formats.line_breaking import measure_width
from tests.formats.resources.filling import read


def fill_only_unit(name, content, draft):
    document = read(name, content, ("en", "fr"))
    (unit,) = document.list_untranslated()
    document.fill(unit, draft)
    return document.serialise().decode()


def test_insertions_at_one_position_keep_their_order():
    edits = [Edit(1, 2, "-"), Edit(1, 1, "z"), Edit(0, 0, "<"), Edit(1, 1, "y")]
    assert apply_edits("abc", edits) == "<azy-c"


def test_a_new_header_comes_before_the_first_entrys_new_comments():
    draft = Draft("Fourmi", ("low quality",), "memory", 80, "Ants")
    header, entry = fill_only_unit("a.po", 'msgid "Ant"\nmsgstr ""\n', draft).split("\n\n")
    assert header.startswith('msgid ""\n')
    assert entry.splitlines() == [
        *("# nmtkit memory: 80%", "# nmtkit: low quality", "#, fuzzy", '#| msgid "Ants"'),
        *('msgid "Ant"', 'msgstr "Fourmi"'),
    ]


def test_a_note_follows_its_target_in_xliff_without_white_space():
    unit = '<trans-unit id="a"><source>Ant</source></trans-unit>'
    content = f"<xliff><file><body>{unit}</body></file></xliff>"
    assert "</target><note" in fill_only_unit("a.xlf", content, Draft("Fourmi", ("odd length",)))


@given(st.text(st.characters(max_codepoint=0x400) | st.characters()))
def test_the_width_of_a_text_is_that_of_its_characters(text):
    visible = [c for c in text.expandtabs() if unicodedata.category(c) not in ("Mn", "Cf")]
    wide = [c for c in visible if unicodedata.east_asian_width(c) in "WF"]
    assert measure_width(text) == len(visible) + len(wide)
