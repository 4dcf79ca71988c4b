"""Each framework's own syntax survives a translation."""

import json
from pathlib import Path

import pytest

from nmtkit.formats.dialects import detect_dialect
from nmtkit.formats.entries import WrongFileKind
from tests.formats.resources.filling import edit, filled, put, sources, text, update

XLIFF = """<xliff version="1.2"><file source-language="en" target-language="{}"><body>
<trans-unit id="a"><source>{}</source>{}</trans-unit></body></file></xliff>"""


def fill_message(message, function=str.upper, name="a.json"):
    return json.loads(filled(name, json.dumps({"a": message}), function))["a"]


@pytest.mark.parametrize(
    "source, expected",
    [
        ("Delete :name from ':list'", "DELETE :name FROM ':list'"),
        ("Open the %file_name% file", "OPEN THE %file_name% FILE"),
        ("Note:this at 10:30 :D", "NOTE:THIS AT 10:30 :D"),
        ("Got %u, %lu, %i, %zd and %c", "GOT %u, %lu, %i, %zd AND %c"),
        ("100%sure of a%20cat", "100%SURE OF A%20CAT"),
        ("Ask help{'@'}a.org or @:{'x.y'}.", "ASK HELP{'@'}A.ORG OR @:{'x.y'}."),
        ("Found %1$#@files@ in %#@dirs@", "FOUND %1$#@files@ IN %#@dirs@"),
        ("/month", "/MONTH"),
        ("/help", "/help"),
    ],
)
def test_a_frameworks_placeholders_stay(source, expected):
    assert fill_message(source) == expected


def test_a_translation_cannot_run_into_a_frameworks_syntax():
    assert fill_message("See @:a.b now", lambda t: t.replace(" now", ".")) == "See @:{'a.b'}."
    assert (
        fill_message("See @:a.b now", lambda t: t.replace("now", "@ |")) == "See @:a.b {'@'} {'|'}"
    )
    assert fill_message("A :name b", lambda t: t.strip()) == "A :name b"


def test_flutter_gets_an_apostrophe_that_it_shows_once():
    assert fill_message("of {name}", lambda _: "l'ami d'", "a.arb") == "l'ami d’{name}"
    put({"app/l10n.yaml": "use-escaping: true\n"})
    assert fill_message("of {name}", lambda _: "l'ami d'", "app/a.arb") == "l’ami d’{name}"


def test_apples_directives_and_inflection_stay():
    source = '"a" = "Get ^[%lld apple](inflect: true) of %zd";\n"b" = "Got %#@n@, %u";'
    expected = '"a" = "GET ^[%lld APPLE](inflect: true) OF %zd";\n"b" = "GOT %#@n@, %u";'
    assert filled("a.strings", source) == expected


def test_printf_arguments_keep_their_order_in_xliff():
    source = XLIFF.format("fr", "%s has %d", "")
    assert "%s HAS %d" in filled("a.xlf", source)
    assert "<target" not in filled("a.xlf", source, lambda words: f"%d{words}")


def test_a_bare_per_cent_sign_is_safe_on_android():
    strings = '<string name="a">Half or half</string><string name="b">%s is half</string>'
    put({"values/a.xml": f"<resources>{strings}</resources>"})
    update(
        "values/a.xml", "values-fr/a.xml", lambda words: words.lower().replace("half", "50 % de")
    )
    expected = '"a" formatted="false">50 % de or 50 % de</string><string name="b">%s is 50 %% de<'
    assert expected in text("values-fr/a.xml")


def test_what_an_android_app_stores_is_not_translated():
    def array(name, *items):
        return (
            f'<string-array name="{name}"><item>{"</item><item>".join(items)}</item></string-array>'
        )

    strings = (
        '<string name="k">sort</string><string name="v">Size</string><string name="t">Sort</string>'
    )
    arrays = array("ids", "Name", "@string/v") + array("mode_values", "on") + array("labels", "on")
    screen = '<a xmlns:a="x" a:entryValues="@array/ids" a:key="@string/k" a:title="@string/t"/>'
    put({"res/values/a.xml": f"<resources>{strings}{arrays}</resources>", "res/xml/p.xml": screen})
    assert update("res/values/a.xml", "res/values-fr/a.xml").asked == ["Sort", "on"]
    assert "Name" not in text("res/values-fr/a.xml")


def test_an_array_that_turns_out_to_be_stored_leaves_whole_or_stays_whole():
    arrays = "".join(
        f'<string-array name="{n}"><item>A</item><item>b</item></string-array>' for n in "xy"
    )
    put({"res/values/a.xml": f'<resources><string name="s">Hi</string>{arrays}</resources>'})
    update("res/values/a.xml", "res/values-fr/a.xml", lambda words: f"{words}!")
    edit("res/values-fr/a.xml", '"y"><item>A!', '"y"><item>Mine')
    put({"res/xml/p.xml": '<a xmlns:a="x" a:entryValues="@array/x"><b a:key="@array/y"/></a>'})
    update("res/values/a.xml", "res/values-fr/a.xml")
    kept = '<string-array name="y"><item>Mine</item><item>b</item></string-array>'
    assert text("res/values-fr/a.xml").endswith(f"Hi!</string>{kept}</resources>")


def test_a_new_arb_file_declares_its_locale():
    put({"en.arb": '{"@@locale": "en", "a": "Hi", "@a": {}}'})
    update("en.arb", "fr.arb")
    assert json.loads(text("fr.arb")) == {"@@locale": "fr", "a": "HI"}


def test_a_stored_value_beside_its_label_is_no_text():
    assert sources("a.json", '{"a": {"label": "Large", "value": "large"}}') == {"a.label": "Large"}


def test_a_bundle_in_latin_1_keeps_its_encoding():
    put({"a.properties": "a=Open\n# 日本\nb=Shut\n", "a_fr.properties": b"a=D\xe9but\n"})
    update("a.properties", "a_fr.properties", lambda _: "Fermé ✓")
    assert Path("a_fr.properties").read_bytes() == b"a=D\xe9but\nb=Ferm\\u00E9 \\u2713\n"


def test_an_xliff_file_in_the_source_language_is_a_template():
    put({"a.en.xlf": XLIFF.format("en", "Open", '<target state="final">Open</target>')})
    update("a.en.xlf", "a.fr.xlf")
    assert 'target-language="fr"' in text("a.fr.xlf") and ">OPEN</target>" in text("a.fr.xlf")
    put({"b.en.xlf": XLIFF.format("en", "app.open", "<target>Open</target>")})
    with pytest.raises(WrongFileKind, match="keys as its sources"):
        update("b.en.xlf", "b.fr.xlf")


def test_a_note_follows_its_target():
    written = filled("a.xlf", XLIFF.format("fr", "Open", ""), warnings=["odd"])
    assert written.index("</source><target") < written.index("</target><note")


@pytest.mark.parametrize(
    "marker, content, kind, texts, dialect",
    [
        ("package.json", '{"vue-i18n": "9"}', "json", ["Hi {name}"], "vue-i18n"),
        ("package.json", '{"vue-i18n": "9"}', "json", ["Hi :name"], "laravel"),
        ("package.json", '{"react-i18next": "9"}', "json", [], "i18next"),
        ("mkdocs.yml", "", "markdown", [], "mkdocs"),
        ("mkdocs.yml", "", "json", ["Hi {name}"], "none"),
        ("config/_default/hugo.toml", "", "markdown", [], "hugo"),
        ("config.toml", "port = 1", "markdown", [], "none"),
    ],
)
def test_a_dialect_shows_in_the_messages_or_in_the_project(marker, content, kind, texts, dialect):
    put({marker: content, ".git/HEAD": ""})
    assert detect_dialect("a/b/en.x", kind, texts) == dialect
