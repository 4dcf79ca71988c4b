"""`check`, through the command."""

import json

import yaml

from tests.app.apps import JSON, POT, configure, count_loads, put_json, snapshot, sync
from tests.commands import ROOT, run
from tests.formats.resources.filling import put

HEADER = 'msgid ""\nmsgstr "Language: de\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n'
COUNT = '#, {}-format\nmsgid "{}"\nmsgid_plural "%d files"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\n'


def check(*arguments, status=1):
    found = map(json.loads, run("check --json", *arguments, status=status).lines)
    return [(one["file"], one["line"], one["kind"]) for one in found]


def test_the_report_names_the_place_and_only_an_error_fails():
    put_json(en={"a": "Size: {size}", "b": "8 cats"}, fr={"a": "Taille : {taille}"}, de={"b": "9"})
    before = snapshot()
    assert run("check", status=1).lines == [
        "l/de.json:1: warning: it has '9' for '8' [number]",
        "l/fr.json:1: error: it has '{taille}' for '{size}' [placeholder]",
    ]
    assert json.loads(run("check -l de --json").out) == {
        **{"locale": "de", "file": "l/de.json", "line": 1, "key": "b", "severity": "warning"},
        **{"kind": "number", "message": "it has '9' for '8'"},
    }
    run("check -l de --fail-on warning", status=1)
    assert ("l/de.json", 1, "missing") in check("-l de --fail-on missing")
    assert "none of warning, missing" in run("check --fail-on all", status=2).err
    assert snapshot() == before


def test_what_sync_writes_passes_without_a_model():
    plural = {"n_one": "One {{kind}}", "n_other": "{{count}} {{kind}}s", "b": "<b>%s</b> of {x}"}
    put_json(en=plural | {"c": "{n, plural, one {A cat} other {# cats}}"})
    put({"po/app.pot": POT})
    configure(JSON, ("po/app.pot", "po/{locale}.po"), targets=["de"])
    sync()
    loads = count_loads()
    assert check(status=0) == [] and count_loads() == loads


def test_a_kind_can_be_turned_off_for_a_file_or_a_key():
    wrong = {"a": "{y}", "b": "{y}"}
    put_json(en={"a": "A {x}", "b": "B {x}"}, fr=wrong, de=wrong, it=wrong)
    configure(JSON, targets=(), top='ignore = [{files = ["l/fr.*"]}, {kinds = ["number"]},\n]')
    assert len(check()) == 4
    rule = '[[ignore]]\nkinds = ["placeholder"]\nfiles = ["de.json"]\nkeys = ["a"]'
    configure((*JSON, rule), targets=["de"])
    assert len(check()) == 1
    configure((*JSON, rule.replace("placeholder", "placeholders")))
    assert "did you mean placeholder?" in run("check", status=1).err


def test_a_stated_dialect_decides_and_scan_states_it():
    put_json(en={"a": "Mail us"}, fr={"a": "a@b"})
    configure(JSON)
    assert check(status=0) == []
    configure((*JSON, 'dialect = "vue-i18n"'))
    assert check() == [("l/fr.json", 1, "syntax")]
    configure((*JSON, 'dialect = "vue"'))
    assert "which nmtkit does not know" in run("check", status=1).err
    put({"package.json": '{"dependencies": {"vue-i18n": "9"}}'})
    assert 'dialect = "vue-i18n"' in run("scan").lines


def test_the_glossary_and_one_source_in_two_ways_are_warnings():
    put_json(
        en={"a": "Cart", "b": "Cart", "c": "Cart"}, fr={"a": "Panier", "b": "Char", "c": "panier"}
    )
    put({"terms.csv": "en,fr\ncart,panier\n"})
    configure(JSON, top='glossary = "terms.csv"')
    assert [kind for *_, kind in check(status=0)] == ["glossary", "inconsistent"]


def test_entries_with_a_form_too_many_are_one_error_and_a_singular_needs_no_count():
    entry = '#, python-format\nmsgid "%(x)s {0}"\nmsgid_plural "%(x)s {0}"\n'
    entry += 'msgstr[0] "eine"\nmsgstr[1] "%(x)s {0}"\nmsgstr[2] "%(x)s {0}"\n'
    entries = "\n".join(["", entry.format("million"), entry.format("billion")])
    put({"po/app.pot": HEADER + entries, "po/de.po": HEADER + entries})
    configure(("po/app.pot", "po/{locale}.po"), targets=["de"])
    assert [kind for *_, kind in check()] == ["plural-form"]


def test_each_formats_own_faults_are_found():
    def android(*lines):
        return "\n".join(["<resources>", *lines, "</resources>"])

    array = '<string-array name="d"><item>A</item>{}</string-array>'
    items = '<plurals name="e"><item quantity="one">{}</item>'
    items += '<item quantity="other">%d x</item></plurals>'
    files = {
        "a.xml": (
            android(
                *('<string name="a">A</string>', '<string name="b">B</string>'),
                '<string name="c"><x:g xmlns:x="x">%s</x:g> c</string>'.replace("x:g", "xliff:g"),
                *(array.format("<item>B</item>"), items.format("One x")),
            ),
            android(
                *('<string name="a">l\'a</string>', '<string name="b">1 % a 2 % b</string>'),
                *('<string name="c">"l\'%s"</string>', array.format(""), items.format("Один")),
            ),
            [(2, "syntax"), (3, "syntax"), (5, "syntax"), (6, "placeholder")]
            + [(6, "plural-form")] * 2,
        ),
        "b.json": (
            '{"a": "A"}',
            '{"a": "X",\n"a": "Y",\n}',
            [(2, "duplicate-key"), (3, "invalid-file")],
        ),
        "c.json": ('{"a": "A"}', '{\n"a": "X" "b"}', [(2, "invalid-file")]),
        "d.yml": ("en:\n  a: A\n", "en:\n  a:\n    b: X\n", [(1, "invalid-file"), (2, "syntax")]),
        "e.yml": (
            "en:\n  a: '%{count} x'\n",
            "ru:\n  a:\n    few: '%{n} y'\n",
            [(3, "placeholder")],
        ),
        "f.strings": ('"a" = "%@ / %d";', '"a" = "%d / %@";', [(1, "placeholder")]),
        "h.json": ('{"a": "H"}', "", [(1, "invalid-file")]),
        "i.json": (
            '{"a": "{{count}} x", "b_one": "{{count}} y", "b_other": "{{count}} ys"}',
            '{"a_one": "{{n}} x", "a_few": "{{count}}", "a_other": "{{count}}",\n"b": "{{n}}"}',
            [(1, "placeholder"), (1, "plural-form"), (2, "placeholder")],
        ),
        "j.properties": ("a=Open it", "a=\\u00g", [(1, "syntax")]),
        "g.md": (
            "{{< note >}}\n\nSee [it](a.md).\n\n{{< /note >}}\n",
            "{{< note >}}\n\nСм. [это] (a.md).\n",
            [(1, "markup"), (3, "markup")],
        ),
    }
    for name, (source, target, _) in files.items():
        put({f"en/{name}": source, f"ru/{name}": target})
    configure(("en/*", "{locale}/*"), targets=["ru"])
    expected = [(f"ru/{name}", *one) for name, (*_, found) in files.items() for one in found]
    assert sorted(one for one in check() if one[2] != "inconsistent") == sorted(expected)


def test_a_catalogue_is_checked_as_gettext_reads_it():
    entries = {
        COUNT.format("c", "a %d", "Eine", "%d"): None,
        COUNT.format("python", "b %d", "Eine", "%d"): "placeholder",
        COUNT.format("c", "c %d", "%d", ""): "plural-form",
        COUNT.format("fuzzy, c", "d %d", "%s", "%s"): None,
        '#\nmsgid "e\\n"\nmsgstr "E"\n': "syntax",
        '#\nmsgid "e\\n"\nmsgstr ""\n': "duplicate-key",
    }
    content = "\n".join([HEADER, *entries])
    put({"po/de.po": content})
    configure(("", "po/{locale}.po"), targets=["de"])
    lines = (content[: content.index(entry)].count("\n") + 2 for entry in entries)
    kinds = zip(lines, entries.values(), strict=True)
    assert check() == [("po/de.po", line, kind) for line, kind in kinds if kind]


def test_the_hooks_run_the_command():
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()):
        put_json(en={"a": "A {x}"}, fr={"a": "A"})
        assert not hook["pass_filenames"]
        assert "[placeholder]" in run(hook["entry"].removeprefix("nmtkit "), status=1).out
