"""nmtkit.toml: its mistakes, its patterns, and the spellings of locales."""

from pathlib import Path

import pytest

from nmtkit.app.app import App
from nmtkit.app.config import read_config
from nmtkit.app.models import list_extra
from nmtkit.errors import NmtkitError
from tests.app.apps import configure, counts
from tests.commands import refusal
from tests.formats.resources.filling import put

GOOD = (
    'source = "en"\ntargets = ["de"]\n[[files]]\nsource = "l/en.json"\ntarget = "l/{locale}.json"\n'
)
END = '{locale}.json"\n'
MISTAKES = [
    ('"de"', "de", "line 2"),
    ('"de"', "“de”", "straight quotes"),
    ('"de"', '"German"', 'did you mean "de"?'),
    ('"de"', '"de, fr"', "no locale"),
    ('"de"', '"../de"', "no locale"),
    ('"de"', '"en"', "has the source"),
    ('["de"]', "3", "targets must be a list"),
    ("targets", "target", "did you mean targets?"),
    ('source = "en"', "", "source is missing"),
    ('source = "en"', 'version = 2\nsource = "en"', "newer nmtkit"),
    ('source = "en"', 'source = "en"\nmodel = "a"', "[languages.fr]"),
    ('source = "en"', 'source = "en"\nbase = "a-{lang}"', "use {source}"),
    ("[[files]]", "[files]", "[[files]]"),
    (END, f'{END}base = ["a"]', "files[1].base is no key that nmtkit knows here; move it"),
    (END, f"{END}exclude_keys = []", "did you mean exclude-keys?"),
    (END, f"{END}exclude-key = []", "did you mean exclude-keys?"),
    (END, f'{END}exclude = ["legal.md"]', "exclude 'legal.md' matches no source"),
    (END, f'{END}exclude-keys = ["b.*"]', "matches no key"),
    (END, f"{END}[languages.fr]", "languages.fr is none of the app's languages"),
    (END, f'{END}[languages.de]\nmodle = "a"', "did you mean model?"),
    ("l/en.json", "l/enn.json", "did you mean en.json?"),
    ("l/en.json", "l", "is a folder"),
    ('"de"', '"jp"', 'did you mean "ja"?'),
    ('source = "en"', 'source = "fr"', "is named for en"),
    ("l/en.json", "l/*.json", "the same * and **"),
    ('source = "l/en.json"', "", "source is missing"),
    ("{locale}.json", "de.json", "lacks {locale}"),
    ("{locale}.json", "{lang}.json", "use {locale}"),
    ("{locale}.json", "%two_letters_code%.json", "use {locale}"),
    ("{locale}.json", "{locale}.yml", "no format is converted"),
    *(
        ("l/{", f"{start}/{{", "leaves the project")
        for start in ("..", "l/../..", "/tmp", ".git", "~")
    ),
]


def open_app():
    return App(read_config(Path("nmtkit.toml")))


def list_targets(locale):
    return [file.name for file in open_app().list_files(locale)]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES)
def test_a_mistake_is_named_with_its_cure(old, new, message):
    put({"l/en.json": '{"a": "Open"}', "nmtkit.toml": GOOD.replace(old, new, 1)})
    with pytest.raises(NmtkitError, match=r"^nmtkit\.toml") as error:
        open_app()
    assert message in str(error.value)


def test_the_file_is_found_above_and_read_as_editors_save_it(monkeypatch):
    put({"l/en.json": '{"a": "Open"}', "l/deep/a.txt": ""})
    assert "nmtkit scan > nmtkit.toml" in refusal("sync")
    put({"nmtkit.toml": "\ufeff" + GOOD.replace("\n", "\r\n")})
    monkeypatch.chdir("l/deep")
    assert counts() == counts("--config ../../nmtkit.toml") == {"de": {"missing": 1}}
    assert "did you mean de?" in refusal("status -l de-AT")


@pytest.mark.parametrize(
    ("source", "target", "others", "expected"),
    [
        ("po/a.pot", "po/{locale}.po", [], "pt_BR zh_Hans es_419 he"),
        ("l/en.json", "l/{locale}.json", [], "pt-BR zh-Hans es-419 he"),
        ("l/en.json", "l/{locale}.json", ["de_AT"], "pt_BR zh_Hans es_419 he"),
        ("l/en/a.md", "l/{locale}/a.md", ["zh-cn"], "pt-br zh-cn es-419 he"),
        ("l/en.json", "l/{locale}.json", ["he-IL", "pt", "zh-TW"], "pt-BR zh-CN es-419 he-IL"),
        ("app_en.arb", "app_{locale}.arb", [], "pt_BR zh_Hans es_419 he"),
        ("values/a.xml", "values-{locale}/a.xml", [], "pt-rBR b+zh+Hans b+es+419 iw"),
        ("values/a.xml", "values-{locale}/a.xml", ["iw-rIL"], "pt-rBR b+zh+Hans b+es+419 iw-rIL"),
    ],
)
def test_a_locale_is_spelled_as_its_format_and_its_neighbours_have_it(
    source, target, others, expected
):
    locales = ["pt-BR", "zh-Hans", "es-419", "he"]
    put(dict.fromkeys([source, *(target.format(locale=code) for code in others)], ""))
    configure((source, target), targets=locales)
    found = [name for locale in locales for name in list_targets(locale)]
    assert found == [target.format(locale=code) for code in expected.split()]


def test_without_targets_each_locale_counts_once_and_no_other_file_counts():
    names = "en en-GB de-DE pt-BR pt-PT kaa index percentages new"
    put({f"l/{name}.json": "" for name in names.split()})
    put(
        {
            f"values{name}/a.xml": ""
            for name in ("", "-de", "-in", "-night", "-v21", "-car", "-de-land")
        }
    )
    configure(
        ("l/en.json", "l/{locale}.json"), ("values/a.xml", "values-{locale}/a.xml"), targets=None
    )
    assert open_app().locales == ["de", "id", "kaa", "pt-BR", "pt-PT"]
    assert list_targets("de") == ["l/de-DE.json", "values-de/a.xml"]


def test_translations_among_the_sources_are_no_sources():
    put(
        dict.fromkeys(
            ["docs/a.md", "docs/b/c.md", "docs/legal.md", "docs/a.png", "docs/de/a.md"], ""
        )
    )
    put(dict.fromkeys(["docs/de/gone.md", "m/my_app.properties", "m/my_app_pt_BR.properties"], ""))
    pages = "docs/**", "docs/{locale}/**", 'exclude = ["**/legal.md"]'
    configure(pages, ("m/*.properties", "m/*_{locale}.properties"))
    assert list_targets("fr") == ["docs/fr/a.md", "docs/fr/b/c.md", "m/my_app_fr.properties"]


def test_a_mistyped_folder_and_two_names_for_one_file_are_refused():
    put(dict.fromkeys(["locales/en.json", "locales/zh-CN.json"], ""))
    configure(("locales/en.json", "locale/{locale}.json"))
    assert "did you mean locales?" in refusal("status")
    configure(("locales/en.json", "locales/{locale}.json"), targets=["zh", "zh-Hans"])
    assert "keep one of them" in refusal("status")


def test_a_regional_locale_gets_no_file_that_would_hide_its_languages_unless_it_is_new():
    put(dict.fromkeys(["po/a.pot", "po/fr_CA.po", "l/en.json", "l/fr.json"], ""))
    sets = ("po/a.pot", "po/{locale}.po"), ("l/en.json", "l/{locale}.json")
    configure(*sets, targets=["fr", "fr-CA", "fr-BE"])
    assert list_targets("fr-CA") == ["po/fr_CA.po"]
    assert list_targets("fr-BE") == ["po/fr_BE.po", "l/fr-BE.json"]


def test_a_targets_folder_among_the_sources_is_never_a_topic():
    put(dict.fromkeys(["docs/index.md", "docs/it/index.md"], ""))
    configure(("docs/**", "docs/{locale}/**"), targets=["it"])
    assert list_targets("it") == ["docs/it/index.md"]


def test_two_sources_for_one_target_are_refused():
    put({"en/a.po": "", "en/a.pot": ""})
    configure(("en/**", "{locale}/**"))
    with pytest.raises(NmtkitError, match="into the same file"):
        list_targets("fr")


def test_extra_is_found_in_any_spelling_but_never_in_another_script():
    put(
        dict.fromkeys(
            ["en.json", *(f"x/{code}/a.mo" for code in ("de", "sr", "zh_CN", "pt_BR"))], ""
        )
    )
    locales = ["de-AT", "sr-Latn", "zh-Hans", "pt-BR", "fi"]
    configure(("en.json", "{locale}.json"), targets=locales, top='extra = ["x/{locale}"]')
    found = [[path.name for path in list_extra(open_app(), locale)] for locale in locales]
    assert found == [["de"], [], ["zh_CN"], ["pt_BR"], []]
