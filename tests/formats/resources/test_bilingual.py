from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit.text.languages import OtherLanguagesError
from tests.formats.resources.filling import filled, read

DRAFT = 'state="needs-review-translation" state-qualifier="mt-suggestion"'


def version_1(body, languages='source-language="en"'):
    return f'<xliff version="1.2"><file original="a" {languages}><body>{body}</body></file></xliff>'


def version_2(body, languages='srcLang="en"'):
    return f'<xliff version="2.0" {languages}><file id="f">{body}</file></xliff>'


def unit_1(source, rest=""):
    return f'<trans-unit id="u"><source>{source}</source>{rest}</trans-unit>'


def unit_2(source, rest="", attributes=""):
    return f'<unit id="u"><segment{attributes}><source>{source}</source>{rest}</segment></unit>'


def test_version_1_gets_a_target_a_state_and_a_note_in_its_own_layout():
    source = '\n  <trans-unit id="u">\n    <source>Dög</source>\n  </trans-unit>\n'
    expected = f"""
  <trans-unit id="u">
    <source>Dög</source>
    <target {DRAFT}>DÖG</target>
    <note from="nmtkit">a &lt;warning&gt;</note>
  </trans-unit>
"""
    languages = 'source-language="en" target-language="fr"'
    assert filled("a.xlf", version_1(source), warnings=("a <warning>",)) == version_1(
        expected, languages
    )


def test_version_2_gets_one_note_for_its_segments():
    source = """<unit id="u"><segment><source>One.</source></segment><ignorable><source> </source>
</ignorable><segment state='initial'><source>Two.</source><target/></segment></unit>"""
    expected = """<unit id="u"><notes><note category="nmtkit">unsure</note></notes><segment \
state="initial" subState="nmtkit:draft"><source>One.</source><target>ONE.</target></segment>\
<ignorable><source> </source>
</ignorable><segment state="initial" subState="nmtkit:draft"><source>Two.</source><target>TWO.\
</target></segment></unit>"""
    result = filled("a.xlf", version_2(source), warnings=("unsure",))
    assert result == version_2(expected, 'srcLang="en" trgLang="fr"')
    assert 'state="translated"' in filled("a.xlf", version_2(source))


@pytest.mark.parametrize(
    "source, target",
    [
        ('a <g id="1">b</g> <x id="n"/> &lt; c', 'A <g id="1">B</g> <x id="n"/> &lt; C'),
        (
            '<bpt id="1">&lt;b></bpt>a<ept id="1">&lt;/b></ept>',
            '<bpt id="1">&lt;b></bpt>A<ept id="1">&lt;/b></ept>',
        ),
        (
            'a <mrk translate="no">b <mrk>c</mrk> d</mrk> e',
            'A <mrk translate="no">b <mrk>c</mrk> d</mrk> E',
        ),
        ('a <ph id="1">name<sub>b</sub></ph>', 'A <ph id="1">name<sub>b</sub></ph>'),
        ("<![CDATA[a <b>c</b>]]>", "<![CDATA[A <b>C</b>]]>"),
        ("a &lt;b&gt;c&lt;/b&gt;", "A &lt;b&gt;C&lt;/b&gt;"),
        ("a\n      b", "A B"),
        (
            '{N, plural, one {a} other {<x id="n"/> b}}',
            '{N, plural, one {A} other {<x id="n"/> B}}',
        ),
    ],
)
def test_inline_codes_are_kept(source, target):
    assert f"{DRAFT}>{target}</target>" in filled("a.xlf", version_1(unit_1(source)))


def test_version_1s_segments_are_marks_in_the_target():
    marks = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'
    segmented = f"<seg-source>{marks.format('a.', 'b.')}</seg-source>"
    result = filled("a.xlf", version_1(unit_1("a. b.", segmented)))
    assert f"{segmented}<target {DRAFT}>{marks.format('A.', 'B.')}</target>" in result


@pytest.mark.parametrize(
    "content, state",
    [
        (version_1(unit_1("a", "<target>b</target>")), "approved"),
        (version_1(unit_1("a", "<target>a</target>")), "draft"),
        (version_1(unit_1("a", '<target state="final">a</target>')), "approved"),
        (version_1(unit_1("a", '<target state="new">a</target>')), "empty"),
        (version_1(unit_1("a", '<target state="new">b</target>')), "draft"),
        (version_1(unit_1("a", f"<target {DRAFT}>b</target>")), "draft"),
        (
            version_1(
                unit_1("a", f"<target {DRAFT}>b</target>").replace("id=", 'approved="yes" id=')
            ),
            "approved",
        ),
        (version_1(unit_1("a", "<alt-trans><target>b</target></alt-trans>")), "empty"),
        (version_2(unit_2("a", "<target>b</target>")), "approved"),
        (
            version_2(
                unit_2("a", "<target>b</target>", ' state="translated" subState="nmtkit:draft"')
            ),
            "draft",
        ),
        (
            version_2(
                unit_2("a", "<target>b</target>", ' state="reviewed" subState="nmtkit:draft"')
            ),
            "approved",
        ),
        (
            "<TS><context><message><source>a</source><translation>b</translation></message></context></TS>",
            "approved",
        ),
    ],
)
def test_only_an_empty_unit_is_filled(content, state):
    name = "a.ts" if "<TS>" in content else "a.xlf"
    assert [unit.state for unit in read(name, content).list_units()] == [state]
    assert (filled(name, content) == content) == (state != "empty")


@pytest.mark.parametrize(
    "content",
    [
        version_1(f'<group translate="no">{unit_1("a")}</group>'),
        version_2(unit_2("a").replace('id="u"', 'id="u" translate="no"')),
        version_2(unit_2('a <sm id="m" translate="no"/>b<em startRef="m"/>')),
    ],
)
def test_what_is_not_to_be_translated_is_left(content):
    assert filled("a.xlf", content) == content


@pytest.mark.parametrize("languages", ['srcLang="de"', 'srcLang="en" trgLang="de"'])
def test_a_file_in_other_languages_is_refused(languages):
    with pytest.raises(OtherLanguagesError, match="is for de"):
        filled("a.xlf", version_2(unit_2("a"), languages))


def test_a_qt_file_is_filled_as_unfinished():
    messages = """<TS version="2.1"{}><context><name>Main</name>
<message><source>&amp;Open %1</source><translation type="unfinished"{}</message>
<message><source>Gone</source><translation type="vanished"></translation></message>
<message numerus="yes"><source>%n file(s)</source>{}</translation></message>
</context></TS>"""
    source = messages.format("", "/>", '<translation type="unfinished"><numerusform/>')
    forms = (f"<numerusform>%n {noun}</numerusform>" for noun in ("FILE", "FILES", "FILES"))
    plural = '<translation type="unfinished">' + "".join(forms)
    expected = messages.format(' language="pl"', ">&amp;OPEN %1</translation>", plural)
    assert filled("a.ts", source, languages=("en", "pl")) == expected


@pytest.mark.parametrize(
    "name, content, tag",
    [
        ("a.xlf", version_1(unit_1("old")), "target"),
        ("a.xlf", version_1(unit_1("<![CDATA[old]]>")), "target"),
        ("a.xlf", version_2(unit_2('old<ph id="1"/>')), "target"),
        (
            "a.ts",
            "<TS><context><message><source>old</source></message></context></TS>",
            "translation",
        ),
    ],
)
@settings(max_examples=50)
@given(st.lists(st.sampled_from([*"<>&\"'*`\né", "]]>", "&amp;", "<b>"]), max_size=6))
def test_any_translation_stays_text(name, content, tag, pieces):
    text = "a" + "".join(pieces) + "z"
    written = next(ElementTree.fromstring(filled(name, content, lambda _: text)).iter(tag)).text
    assert written == text or (name == "a.ts" and written.split() == text.split())  # its own lines
