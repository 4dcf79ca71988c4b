"""`sync` and `status`."""

import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

from tests.app.apps import (
    JSON,
    POT,
    DialectApp,
    configure,
    count_loads,
    counts,
    listed,
    put_json,
    read,
    snapshot,
    sync,
)
from tests.commands import DEMO, PATIENCE, run
from tests.formats.resources.filling import edit, put, text
from tests.update.histories import DIALECTS

NAME = '<string name="b" translatable="false">Our App</string>'


@pytest.mark.parametrize("name", DIALECTS)
def test_sync_fills_what_status_calls_missing_and_then_rests(name):
    app = DialectApp(name, ["Open the door.", "Close a window."])
    assert counts() == {"fr": {"missing": 2}}
    assert sync().lines[1].split() == ["fr", "2", "0", "2", "0", "0", "0", "shouting.model"]
    assert app.read_texts() == ["OPEN THE DOOR.", "CLOSE A WINDOW."]
    shutil.rmtree(".nmtkit")
    before = snapshot()
    assert sync("-q") == (0, "", "") and (snapshot(), count_loads()) == (before, 1)


def test_every_state_is_counted_and_listed_with_the_worst_first():
    put_json(
        en={"a": "Apple pie", "b": "Big house", "c": "Cold tea"}, fr={"a": "Tarte", "b": "Maison"}
    )
    configure(JSON)
    assert "no record of drafts" in sync().err
    edit("l/en.json", 'house"', 'houses", "d": "Dark night"')
    assert counts() == {"fr": {"missing": 1, "draft": 1, "outdated": 1, "approved": 1}}
    units = listed("approved,draft,outdated,missing")
    assert [unit["key"] for unit in units] == list("dbca")
    assert units[2] == {
        **{"locale": "fr", "file": "l/fr.json", "line": 1, "key": "c", "state": "draft"},
        **{"source": "Cold tea", "target": "COLD TEA", "quality": None, "issues": []},
    }
    assert run("status --list outdated").out.startswith(
        "fr\toutdated\t-\tl/fr.json:1\tb\tBig houses\tMaison\t"
    )


def test_a_new_language_takes_one_line_in_every_format():
    put_json(en={"a": "Open the door"})
    put(
        {
            "po/app.pot": POT,
            "values/a.xml": f'<resources><string name="a">Open it</string>{NAME}</resources>',
        }
    )
    old = (
        POT.replace("CHARSET", "UTF-8")
        .replace("Language: ", "Language: de")
        .replace('door"\nmsgstr "', 'door"\nmsgstr "Auf')
    )
    put({"bare/de.po": old.replace('msgid "Open', '# Ein Hinweis\n#, fuzzy\nmsgid "Open')})
    sets = (
        ("po/app.pot", "po/{locale}.po"),
        ("values/a.xml", "values-{locale}/a.xml"),
        ("", "bare/{locale}.po"),
    )
    configure(JSON, *sets, targets=["ru-RU"])
    assert counts() == {"ru-RU": {"missing": 6}}
    sync()
    assert (
        read("l/ru-RU.json") == {"a": "OPEN THE DOOR"}
        and text("values-ru-rRU/a.xml")
        == '<resources><string name="a">OPEN IT</string></resources>'
    )
    for name in ("po/ru_RU.po", "bare/ru_RU.po"):
        catalogue = polib.pofile(name)
        assert (
            catalogue.metadata["Language"] == "ru_RU"
            and "nplurals=3" in catalogue.metadata["Plural-Forms"]
        )
        assert (catalogue[0].msgstr, catalogue[0].tcomment) == ("OPEN THE DOOR", "")
        assert len(catalogue[1].msgstr_plural) == 3 and all(entry.fuzzy for entry in catalogue)


def test_without_a_model_only_exact_matches_are_written():
    plural = {"one": "Save it", "other": "Save them all"}
    source = {
        "a": "Save it",
        "b": "Save it",
        "c": "Other words",
        "list": ["Save it", "No"],
        "n": plural,
    }
    put_json(en=source, fr={"a": "Enregistrer"})
    put({"docs/en/a.md": "Save it\n\nMore words\n", "po/app.pot": POT})
    pages = "docs/en/**", "docs/{locale}/**"
    configure(JSON, pages, ("po/app.pot", "po/{locale}.po"), targets=["fr", "pl"], modelled=[])
    notice = "there is no model for fr pl"
    assert notice in sync("-q").err
    assert read("l/fr.json") == {"a": "Enregistrer", "b": "Enregistrer"} and read("l/pl.json") == {}
    assert sorted(map(str, Path().glob("[dp]o*/*"))) == ["docs/en", "po/app.pot", "po/pl.po"]
    assert polib.pofile("po/pl.po").metadata["Language"] == "pl"
    before = snapshot()
    assert notice in sync().err and snapshot() == before
    configure(JSON)
    sync()
    assert read("l/fr.json")["list"] == ["Enregistrer", "NO"]


def test_a_dry_run_without_a_model_lists_the_exact_matches():
    put_json(en={"a": "Save it", "b": "Save it", "c": "Other words"}, fr={"a": "Enregistrer"})
    configure(JSON, modelled=[])
    assert sync("--dry-run").lines == ["draft\tl/fr.json\tb"]


def test_without_a_model_a_copy_of_the_source_stays_whole():
    put_json(en={"a": "Save it"}, fr={"a": "Save it"})
    configure(JSON, modelled=[])
    sync()
    assert read("l/fr.json") == {"a": "Save it"}


def test_drafts_stay_if_their_model_is_gone_and_a_mistyped_one_is_noticed():
    put_json(en={"a": "Open the door"})
    configure(JSON)
    sync()
    configure(JSON, modelled=[])
    sync("--again")
    put_json(en={"a": "Open the door", "b": "Cold tea"})
    sync()
    configure(JSON)
    assert "shouting.model" in run("sync", status=1).err
    assert read("l/fr.json") == {"a": "OPEN THE DOOR"}


def test_a_private_translation_is_no_memory_for_a_public_file():
    put(
        {f"en/{name}.json": '{"a": "Open the door"}' for name in "ab"}
        | {"fr/a.json": '{"a": "Ouvrez"}'}
    )
    Path("fr/a.json").chmod(0o600)
    configure(("en/*", "{locale}/*"))
    sync()
    assert read("fr/b.json") == {"a": "OPEN THE DOOR"}


def test_an_edit_corrects_the_same_source_in_every_file_of_its_language():
    put({"en/a.json": '{"a": "Open the door"}', "po/app.pot": POT})
    configure(("en/*", "{locale}/*"), ("po/app.pot", "po/{locale}.po"), targets=["fr", "de"])
    sync()
    edit("fr/a.json", "OPEN THE DOOR", "Ouvrir la porte")
    sync()
    assert [polib.pofile(f"po/{code}.po")[0].msgstr for code in ("fr", "de")] == [
        "Ouvrir la porte",
        "OPEN THE DOOR",
    ]
    assert count_loads() == 3


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_broken_file_or_a_missing_model_costs_only_its_language(jobs):
    put_json(en={"a": "Open the door"})
    put({"l/de.json": '{"a": '})
    configure(JSON, targets=["de", "es", "fr"], modelled=["de", "fr"], top='base = "absent.model"')
    done = sync("-j", jobs, status=1)
    assert (
        "l/de.json" in done.err
        and "es: cannot read the base" in done.err
        and "de es failed" in done.err
    )
    assert read("l/fr.json") == {"a": "OPEN THE DOOR"} and text("l/de.json") == '{"a": '
    assert len(run("status", status=1).lines) == 4


def test_a_dry_run_writes_nothing_and_again_redoes_only_drafts():
    put_json(en={"a": "Open the door", "b": "Cold tea"}, fr={"b": "Thé"})
    configure(JSON)
    before = snapshot()
    assert sync("--dry-run").lines == ["draft\tl/fr.json\ta"]
    assert (snapshot(), count_loads()) == (before, 0)
    sync()
    assert sync("--dry-run").lines == [] and sync("--again").lines[1].split()[1] == "1"


@pytest.mark.parametrize("link", ["l/fr.json", "l/.fr.json.nmtkit", "m/fr"])
def test_no_link_leads_a_write_out_of_the_project(link):
    put_json(en={"a": "Open the door"})
    put({"m/en/a.json": text("l/en.json")})
    configure(JSON, ("m/en/*", "m/{locale}/*"))
    Path(link).symlink_to(Path("../outside").absolute())
    assert "leads out of the project" in sync(status=1).err and not Path("../outside").exists()


def test_a_link_to_the_source_is_refused_and_one_to_another_locale_is_left_to_that():
    put_json(en={"a": "Open the door"}, nb={})
    Path("l/fr.json").symlink_to("en.json")
    Path("l/sv.json").symlink_to("nb.json")
    configure(JSON, targets=["sv", "nb", "fr"])
    assert "l/fr.json is its own source" in sync(status=1).err
    assert read("l/en.json") == {"a": "Open the door"} and text("l/.nb.json.nmtkit").endswith(
        "nb\n"
    )


def test_excluded_keys_are_copied_and_not_counted():
    put_json(en={"a": {"text": "Open the door", "comment": "For the hall"}})
    configure((*JSON, 'exclude-keys = ["*.comment"]'))
    sync()
    assert read("l/fr.json") == {"a": {"text": "OPEN THE DOOR", "comment": "For the hall"}}
    assert counts() == {"fr": {"draft": 1}}


def test_a_glossary_has_a_column_for_each_language():
    put_json(en={"a": "Open the door of Acme"})
    put({"terms.csv": "en,fr,pt-BR,zh-CN\ndoor,portail,,门\nAcme,,,\n"})
    configure(JSON, targets=["fr", "pt-BR", "zh-TW", "de"], top='glossary = "terms.csv"')
    sync()
    assert read("l/fr.json")["a"] == "OPEN THE portail OF Acme"
    assert {read(f"l/{code}.json")["a"] for code in ("pt-BR", "zh-TW", "de")} == {
        "OPEN THE DOOR OF Acme"
    }
    put({"terms.csv": "door,portail\n"})
    assert "name each column's language" in sync("--again", status=1).err


def test_pages_bring_their_pictures_and_follow_a_renaming():
    put(
        {
            "docs/a.md": "Open the door.\n\n![](p/a.png)\n\nCold tea.\n",
            "docs/p/a.png": "A",
            "docs/p/b.png": "B",
        }
    )
    configure(("docs/**", "docs/{locale}/**"))
    sync()
    edit("docs/fr/a.md", "COLD TEA", "Thé froid")
    Path("docs/a.md").rename("docs/b.md")
    assert "docs/fr/a.md has no source now" in sync().err and "Thé froid" in text("docs/fr/b.md")
    assert [path.name for path in Path("docs/fr/p").glob("*.png")] == ["a.png"]


def test_the_first_base_for_the_language_is_imported_and_kept(pretrained, model):
    shutil.copytree(DEMO / "locales" / "es", "es")
    shutil.copytree(pretrained(), "bases/es-en")
    lines = (
        'source = "es"',
        'targets = ["en", "fr"]',
        f'base = ["./no/{{target}}", "bases/es-en", "{model}"]',
    )
    put(
        {
            "nmtkit.toml": "\n".join(
                [*lines, "[[files]]", 'source = "es/*.json"', 'target = "{locale}/*.json"']
            )
        }
    )
    assert [line.split()[-1] for line in run("sync").lines] == ["model", "bases/es-en", "none"]
    shutil.rmtree("bases")
    assert run("sync --again -l en").lines[1].split()[-1] == "bases/es-en"
    edit("nmtkit.toml", '"bases/es-en", ', "")
    assert run("sync --again -l en").lines[1].split()[-1] == str(model)
    assert "{{thing}}" in text("en/messages.json") and text(".nmtkit/.gitignore") == "*\n"


def test_a_correction_in_a_named_folder_redoes_its_draft(model):
    run("init ../f --langs es,en --base", model)
    put({"a.pot": 'msgid "El zorro corre."\nmsgstr ""\n'})
    configure(("a.pot", "{locale}.po"), targets=["en"])
    edit("nmtkit.toml", 'source = "en"', 'source = "es"')
    edit("nmtkit.toml", "shouting.model", "../f")
    run("sync")
    put({"../f/corrections/a.tsv": "El zorro corre.\tRun, fox.\n"})
    run("sync")
    assert polib.pofile("en.po")[0].msgstr == "Run, fox."


def test_status_accept_and_export_load_no_runtime():
    put_json(en={"a": "Open the door"})
    configure(JSON)
    sync()
    code = """if True:
        import sys
        from nmtkit.cli import cli
        for command in ("status", "export -o a.xlf", "accept -l fr a", "sync"):
            cli.main(command.split(), standalone_mode=False)
        assert not {"torch", "onnxruntime", "ctranslate2"} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", code], check=True, timeout=PATIENCE)
    assert counts() == {"fr": {"approved": 1}}


def test_the_links_of_translated_pages_resolve():
    put({"LICENSE": "", "docs/a.md": "[Open](b.md#the-door) [it](../LICENSE)\n"})
    put({"docs/b.md": "# The door\n", "docs/fr/b.md": "# La porte\n"})
    configure(("docs/**", "docs/{locale}/**"))
    sync()
    assert "(b.md#the-door)" in text("docs/fr/a.md") and "(../../LICENSE)" in text("docs/fr/a.md")
    assert text("docs/fr/b.md") == '# La porte<a id="the-door"></a>\n'
    before = snapshot()
    assert sync("-q") == (0, "", "") and snapshot() == before
