import json
import re
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import MAX_DEPTH, Draft
from nmtkit.formats.entries import WrongFileKind, find_leaves
from tests.formats.resources.filling import filled, read, sources

ANDROID = '<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">\n{}\n</resources>'

# In these, ⟦text⟧ is what is translated. All else must keep its bytes.
FILES = {
    "i18next.json": r"""{
  // a comment
  "é": {"save": "⟦Save ⟧{{name}}⟦ now⟧", "list": ["⟦One⟧", 2, null, true, 1e+5]},
  "nested": "⟦See ⟧$t(common.name, {\"count\": 2})⟦ and ⟧{{- raw, format}}",
  "file_one": "{{count}}⟦ file⟧", "file_other": "{{count}}⟦ files⟧",
  "tags": "⟦Open the ⟧<0>⟦file⟧</0>", "quoted": "⟦Say \"no\"⟧\n⟦twice⟧",
  "icu": "{n, plural, one {#⟦ dog⟧} other {#⟦ dogs⟧}}",
  "due": "⟦Due ⟧{day, date, short}⟦ for ⟧%1",
  "url": "https://example.org/a", "colour": "#ffcc00", "locale": "en", "region": "pt-BR",
  "icon": "arrow-left", "key": "user_name", "when": "MMM d, yyyy", "bare": "{{x}} / {{y}}",
}""",
    "messages.json": """{"hi": {"message": "⟦Hello ⟧$user$⟦ for ⟧$$5", "description": "A greeting",
  "placeholders": {"user": {"content": "$1", "example": "Ann Smith"}}}}""",
    "app.arb": """{"hi": "⟦Hello ⟧{name}", "@hi": {"description": "A greeting"},
  "who": "{sex, select, male {⟦he⟧} other {⟦they⟧}}"}""",
    "fr.yml": """# a comment
fr:
  plain: ⟦Héllo ⟧%{name}  # why
  single: '⟦It''s ⟧%<n>d'
  double: "⟦Two⟧\\n⟦lines⟧"
  shared: &shared
    word: &word ⟦Word⟧
  copy:
    <<: *shared
    again: *word
  literal: |
    ⟦First⟧
    ⟦second⟧
  folded: >-
    ⟦One line⟧
  flow: [⟦Red⟧, {a: ⟦Blue⟧}]
  symbol: :some_key
  flag: yes
  count: 3
  nothing:
  tagged: !ruby/symbol word
  date:
    formats: {long: "%B %d at %H"}
    order: [year, month]
    day_names:
    -
    - ⟦Sunday⟧
  number: {format: {round_mode: default}}
""",
    "strings.xml": ANDROID.format(r"""  <!-- <string name="old">Old</string> -->
  <string name="a">⟦Don\'t say \"no\" &amp; ⟧%1$s</string>
  <string name="b">⟦Hi ⟧<xliff:g id="n" example="Ann">my %s</xliff:g>⟦, ⟧<b>⟦élan⟧</b></string>
  <string name="c"><![CDATA[<a href=\"x\">⟦link⟧</a>]]></string>
  <string name="d" translatable="false">Brand name</string>
  <string name="e">@string/a</string>
  <string name="f">⟦50% off⟧</string>
  <string name="g"/>
  <color name="h">white</color>
  <plurals name="i"><item quantity="one">⟦A dog⟧</item>
    <item quantity="other">%d⟦ dogs⟧</item></plurals>
  <string-array name="j"><item>⟦Red⟧</item><item>?attr/name</item></string-array>
  <string-array name="k" translatable="false"><item>Red</item></string-array>"""),
    "app.properties": r"""# title = Old
title = ⟦Hello there⟧
a\ b:⟦It''s ⟧{0,number,integer}⟦ now⟧
url https://example.org
""",
    "app.strings": r"""/* "old" = "Old"; */
"A title" = "⟦Hello ⟧%@⟦, \"you\"⟧"; // why
files = "⟦Found ⟧%#@files@";
""",
}


def unmarked(text):
    return re.sub("[⟦⟧]", "", text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", FILES)
def test_only_the_text_changes(name, newline):
    marked = FILES[name].replace("\n", newline)
    expected = re.sub("⟦(.*?)⟧", lambda found: found[1].upper().replace("&AMP;", "&amp;"), marked)
    assert filled(name, unmarked(marked), languages=()) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_a_file_keeps_its_encoding_and_an_unchanged_one_its_bytes(name, encoding):
    text = unmarked(FILES[name])
    assert filled(name, text.encode(encoding), str, ()) == text.encode(encoding)
    written = filled(name, text.encode(encoding), languages=())
    assert written == filled(name, text, languages=()).encode(encoding)


@pytest.mark.parametrize(
    "name, content, value",
    [
        (
            "a.xml",
            '<resources><string name="a">\n  Two\n  lines </string></resources>',
            "Two lines",
        ),
        ("a.xml", "<resources><string name='a'>\" It's  so \"</string></resources>", " It's  so "),
        ("a.xml", r'<resources><string name="a">\@ Caf\u00e9</string></resources>', "@ Café"),
        ("a.properties", "a = Two \\\n    lines \\ud83d\\ude00\\\\\n", "Two lines 😀\\"),
        ("a.strings", r'"a" = "Caf\U00e9\nbar";', "Café\nbar"),
        ("en.yml", "a: Two\n  lines\n", "Two lines"),
    ],
)
def test_a_value_is_read_as_its_program_reads_it(name, content, value):
    assert sources(name, content) == {"a": value}


def android_text(content):
    """aapt's rules, for a string that has no quoted stretch."""
    text = ElementTree.fromstring(content)[0].text
    assert not re.search(r"""^[@?\s]|\s\s|\s$|['"]""", re.sub(r"\\.", "x", text), re.ASCII)
    return json.loads(
        '"' + re.sub(r"\\(\\|['@?])", lambda m: m[0] if m[1] == "\\" else m[1], text) + '"'
    )


JUDGES = [
    ("a.json", '{"a": "Old", "b": 1}', lambda text: json.loads(text)["a"]),
    *(
        ("fr.yml", f"fr:\n  a: {value}\n  b: 1\n", lambda text: yaml.safe_load(text)["fr"]["a"])
        for value in ("Old", "'Old'", '"Old"', "|\n    Old", ">-\n    Old", "&x Old # why")
    ),
    ("fr.yml", "fr: {a: Old, b: 1}", lambda text: yaml.safe_load(text)["fr"]["a"]),
    ("a.xml", '<resources><string name="a">Old</string></resources>', android_text),
    ("a.xml", '<resources><string name="a"><![CDATA[Old]]></string></resources>', android_text),
    ("en.properties", "a=Old\nb=1\n", None),
    ("a.strings", '"a" = "Old";\n"b" = "1";', None),
]
PIECES = [*"<>&\"'*`\n\t\\#:-,[]{}@?!|%=; éa😀\x85\u2028", "]]>", "no", "null", "1.5", ": ", " #"]
HOSTILE = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize("name, content, judge", JUDGES)
@settings(max_examples=40)
@given(HOSTILE)
def test_any_translation_stays_text(name, content, judge, text):
    document = read(name, content)
    document.fill(document.list_units()[0], Draft(text))
    written = document.serialise().decode()
    before, after = (find_leaves(read(name, file).root) for file in (content, written))
    assert after.keys() == before.keys()
    assert after["a",].value == text
    assert not judge or judge(written) == text


@pytest.mark.parametrize(
    "name, content, languages, expected",
    [
        ("a.yml", "en:\n  a: Yes sir\n", ("en", "pt-BR"), "pt-BR:\n  a: YES SIR\n"),
        ("a.yml", "en:\n  a: Yes sir\n", ("en", "no"), '"no":\n  a: YES SIR\n'),
        (
            "a.arb",
            '{"@@locale": "en", "a": "Hi"}',
            ("en", "pt-BR"),
            '{"@@locale": "pt_BR", "a": "HI"}',
        ),
        ("a.properties", "a=Café\n", ("en", "fr"), "a=CAFÉ\n"),
        ("a.properties", "a=Caf\\u00e9\n", ("en", "fr"), "a=CAF\\u00C9\n"),
        (
            "a.json",
            '{"n_one": "A dog", "n_other": "Dogs", "sex_other": "Other"}',
            ("en", "ru"),
            '{"n_one": "A DOG", "n_few": "DOGS", "n_many": "DOGS", "n_other": "DOGS", '
            '"sex_other": "OTHER"}',
        ),
        (
            "a.yml",
            "en:\n  n:\n    one: A dog\n    other: Dogs\n",
            ("en", "cs"),
            "cs:\n  n:\n    one: A DOG\n    few: DOGS\n    many: DOGS\n    other: DOGS\n",
        ),
    ],
)
def test_a_file_is_made_the_target_languages(name, content, languages, expected):
    assert filled(name, content, languages=languages) == expected


def test_an_apostrophe_does_not_swallow_a_placeholder():
    elide = {"a.json": '{"a": "the {name}"}', "en.properties": "a=the {0}"}
    results = [filled(name, content, lambda _: "l'") for name, content in elide.items()]
    assert results == ['{"a": "l’{name}"}', "a=l''{0}"]


@pytest.mark.parametrize(
    "name, content",
    [
        ("package.json", '{"name": "app", "version": "1.0.0", "description": "A fine app"}'),
        ("package.json", '{"description": "A fine app", "scripts": {"test": "jest --ci"}}'),
        ("tsconfig.json", '{"compilerOptions": {"target": "es2020"}}'),
        ("sizes.json", '{"a": 1, "b": 2, "c": 3, "d": 4, "mode": "dark"}'),
        ("ci.yml", "name: Run the tests\non: push\n"),
        ("en/ci.yml", "name: Run the tests\njobs:\n  test:\n    runs-on: ubuntu-latest\n"),
        ("all.yml", "en:\n  a: Dog\nde:\n  a: Hund\n"),
        ("en.yml", "a: Dog\n---\nb: Cat\n"),
        ("layout.xml", '<LinearLayout><TextView text="Hello"/></LinearLayout>'),
        ("pom.xml", "<project><name>A fine app</name></project>"),
        ("resources.properties", "unqualifiedResLocale=en-US\n"),
        ("main.ts", "const text = 'Hello';"),
        ("gradle.properties", "org.gradle.jvmargs=-Xmx2g\nandroid.useAndroidX=true\n"),
        ("application.properties", "server.port=8080\nspring.profiles.active=dev\n"),
    ],
)
def test_a_file_of_another_kind_is_refused(name, content):
    with pytest.raises(WrongFileKind, match=f"{name}.*; "):
        read(name, content)


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("a.json", '{"a": "A"\n"b": "B"}', "line 2: not valid JSON; a comma or }"),
        ("a.json", '{"a": "A}', "line 1: not valid JSON .unterminated string"),
        ("a.json", '{"a": "A"}\n{"a": "B"}', "line 2: .*the end of the file"),
        ("a.json", "[" * 100_000, f"more than {MAX_DEPTH} deep"),
        ("en.yml", "a: " + "[" * 100_000, "deep|depth"),
        ("en.yml", "a: b\n c: d: e\n", "line 2: not valid YAML"),
        ("en.yml", "a: *b\n", r"\*b has no anchor"),
        ("a.xml", "<resources>" + "<a>" * 100_000, f"more than {MAX_DEPTH} deep"),
        ("a.xml", "", "holds no XML"),
        ("a.xml", "<resources>\n<string>a & b", "line 2: not well-formed"),
        ("a.xml", f'<!DOCTYPE resources [<!ENTITY e0 "ha">{LAUGHS}]><resources/>', "entity 'e1'"),
        (
            "a.xml",
            '<!DOCTYPE resources [<!ENTITY e SYSTEM "other.txt">]><resources/>',
            "entity 'e'",
        ),
        ("a.xml", '<?xml version="1.0" encoding="nil"?><resources/>', "unknown encoding 'nil'"),
        ("a.strings", '"a" = "A";\n"b" = "B"\n"c" = "C";', "line 2: not a valid .strings"),
        ("a.strings", b"a=caf\xe9;", "line 1: not valid UTF-8; convert"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line(name, content, message):
    with pytest.raises(NmtkitError, match=message):
        read(name, content)


def test_aliases_and_entities_are_kept_and_never_expanded():
    levels = "".join(f"  l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}*l{n}]\n" for n in range(30))
    assert filled("a.yml", f"fr:\n  l0: &l0 Ha\n{levels}", languages=()).endswith(f"HA\n{levels}")
    head = '<!DOCTYPE resources [<!ENTITY app "Acme">]><resources><string name="a">'
    assert f"{head}OPEN &app;</" in filled("a.xml", f"{head}Open &app;</string></resources>")
