import pytest

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import CHUNK
from tests.commands import run
from tests.corpus.files import pairs, tmx

TMX = """<?xml version="1.0" encoding="{}"?>
<tmx version="1.4"><header srclang="en-US"/><body>
<tu><tuv xml:lang="fr"><seg>Un café &amp; un thé</seg></tuv>
<tuv xml:lang="en-US"><seg>A <bpt i="1">&lt;b></bpt>coffee<ept i="1">&lt;/b></ept> &amp;
a tea</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Alone</seg></tuv></tu>
</body></tmx>"""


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


def test_tmx_codes_keep_words_apart_and_placeholders_in():
    text = "One<ph>&lt;br/&gt;</ph>two <ph>{0}</ph> files<ph/>."
    unit = "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code in ("en", "fr"))
    found = run("pair --format tmx", stdin=f"<tmx><body><tu>{unit}</tu></body></tmx>").out
    assert found.startswith("One two {0} files.\t")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "between", ["&#xB;", "&#11;", "\v", "<ut>\\line </ut>", '<it pos="begin">&lt;p></it>']
)
def test_what_parts_two_words(between, encoding):
    memory = tmx({"en": f"First{between}second", "ru": "Пер<ut>{\\b </ut>вый"})
    assert pairs(memory.encode(encoding), "m.tmx") == ["First second\tПервый"]


def test_a_control_character_across_two_chunks():
    before, after = tmx({"en": "a&#xB;b", "fr": "c"}).split("#")
    assert pairs(
        before.replace("<body>", "<body>".ljust(CHUNK - len(before) + 6)) + "#" + after, "m.tmx"
    ) == ["a b\tc"]


def test_one_variant_never_serves_as_both_languages():
    units = {"pt": "a"}, {"pt-BR": "b"}, {"pt-BR": "c", "pt-PT": "d"}, {"pt": "e", "pt_br": "f"}
    assert pairs(tmx(*units), "m.tmx", languages=["pt", "pt-BR"]) == ["d\tc", "e\tf"]


@pytest.mark.parametrize("source", ["en", "*all*"])
def test_a_units_own_source_language_is_followed(source):
    assert pairs(tmx({"srclang": "fr", "en": "a", "fr": "b"}, source=source), "m.tmx") == ["b\ta"]


def test_units_of_both_directions_give_one_and_a_warning():
    memory = tmx({"en": "a", "fr": "b"}, {"srclang": "fr", "fr": "d", "en": "c"})
    result = run("pair --format tmx", stdin=memory)
    assert result.lines == ["a\tb", "c\td"] and "1 units have fr as their source" in result.err
