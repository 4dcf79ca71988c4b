"""`scan`, on the layouts of real frameworks."""

import json
from pathlib import Path

import pytest

from nmtkit.app.app import App
from nmtkit.app.config import read_config
from nmtkit.app.scan import scan_folder
from tests.app.apps import counts, snapshot
from tests.commands import refusal, run
from tests.formats.resources.filling import put, text
from tests.update.histories import DIALECTS, Entry

WRITERS = {d.ending: d.write for d in reversed(DIALECTS.values())} | {"pot": DIALECTS["po"].write}
WRITERS["arb"] = WRITERS["json"]
ENTRIES = [Entry(f"menu.k{n}", f"Open the file number {n}") for n in range(6)]
DJANGO = "{}/locale/{}/LC_MESSAGES/django.po".format

# Each layout's files, its targets, and the files that French would have.
LAYOUTS = {
    "android": (
        "app/res/values/strings.xml app/res/values-de-rDE/strings.xml "
        "app/res/values-night/strings.xml "
        "app/res/values-b+sr+Latn/strings.xml app/build/res/values/strings.xml",
        "de-DE sr-Latn",
        "app/res/values-fr/strings.xml",
    ),
    "crowdin": (
        "src/locales/en.json src/locales/de-DE.json src/locales/kab-KAB.json "
        "src/locales/en-GB.json "
        "src/locales/percentages.json src/locales/README.md dist/locales/en.json "
        "dist/locales/es.json",
        "de-DE kab-KAB",
        "src/locales/fr.json",
    ),
    "i18next": (
        "public/locales/en/a.json public/locales/en/b.json public/locales/de/a.json",
        "de",
        "public/locales/fr/a.json public/locales/fr/b.json",
    ),
    "rails": (
        "config/locales/en.yml config/locales/de.yml config/locales/devise.en.yml "
        "spec/locales/en.yml",
        "de",
        "config/locales/devise.fr.yml config/locales/fr.yml",
    ),
    "django": (
        " ".join(DJANGO(app, code) for app in "abc" for code in ("en", "de"))
        + f" {DJANGO('d', 'pt_BR')} {DJANGO('venv/site-packages/x', 'es')}",
        "de pt-BR",
        " ".join(DJANGO(app, "fr") for app in "abcd"),
    ),
    "gettext and qt": (
        "po/app.pot po/de.po po/sr@latin.po qt/app_en.ts qt/app_de.ts",
        "de sr@latin",
        "po/fr.po qt/app_fr.ts",
    ),
    "hugo folders": (
        "content/en/_index.md content/en/it/a.md content/de/_index.md README.md README.es.md",
        "de",
        "content/fr/_index.md content/fr/it/a.md",
    ),
    "mkdocs suffixes": ("docs/a.md docs/a.de.md docs/b/c.md", "de", "docs/a.fr.md docs/b/c.fr.md"),
    "docusaurus": (
        "docs/a.md docs/b.md i18n/de/docusaurus-plugin-content-docs/current/a.md",
        "de",
        " ".join(f"i18n/fr/docusaurus-plugin-content-docs/current/{name}.md" for name in "ab"),
    ),
    "apple": (
        "A/en.lproj/L.strings A/pt-BR.lproj/L.strings Pods/B/en.lproj/L.strings "
        "Pods/B/es.lproj/L.strings",
        "pt-BR",
        "A/fr.lproj/L.strings",
    ),
    "flask": (
        "messages.pot app/translations/de/LC_MESSAGES/messages.po",
        "de",
        "app/translations/fr/LC_MESSAGES/messages.po",
    ),
    "jekyll": ("a.md b.md de/a.md de/b.md README.md vendor/c.md", "de", "fr/a.md fr/b.md"),
    "a topic's folder": (
        "docs/index.md docs/a.md docs/de/a.md docs/es/a.md docs/ml/index.md",
        "de es",
        "docs/fr/a.md docs/fr/index.md docs/fr/ml/index.md",
    ),
    "shopify": ("locales/en.default.json locales/de.json", "de", "locales/fr.json"),
    "java": ("i18n/my_app.properties i18n/my_app_de.properties", "de", "i18n/my_app_fr.properties"),
    "not yet translated": (
        "src/messages.xlf l10n/app_en.arb res/values/strings.xml docs/a.md docs/io/a.md "
        "user_id.json",
        "",
        "l10n/app_fr.arb res/values-fr/strings.xml src/messages.fr.xlf",
    ),
}


def create(names):
    put({name: WRITERS[name.rpartition(".")[2]](ENTRIES, "en") for name in names.split()})


def scan():
    put({"nmtkit.toml": "\n".join(scan_folder(Path()).to_lines())})
    return App(read_config(Path("nmtkit.toml")))


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_found(name):
    files, targets, french = LAYOUTS[name]
    create(files)
    app = scan()
    assert app.locales == targets.split()
    assert sorted(file.name for file in app.list_files("fr")) == french.split()


def test_tools_files_and_overrides_are_no_languages_and_are_named():
    create("l/en.json l/es.json i18n/en.json")
    put({"l/id.json": '{"project": "Our App"}', "l/es-MX.json": '{"menu": {"k1": "Abrir"}}'})
    put({"l/pl.json": "{}", "i18n/en.toml": "", "i18n/de.toml": "", ".gitignore": "/out/\n"})
    create("out/l/en.json out/l/fi.json")
    assert scan().locales == ["es", "pl"]
    assert all(
        f"#   {name}\n" in text("nmtkit.toml") + "\n"
        for name in ("l/id.json", "es-MX", "i18n/en.toml")
    )


def test_the_source_language_need_not_be_english():
    create("locales/es.json")
    put({"locales/ca.json": json.dumps({"menu": {"k1": "Obre"}})})
    assert (scan().config.source, scan().locales) == ("es", ["ca"])
    assert 'source = "ca"' in run("scan --source ca").out


def test_status_scans_a_folder_without_a_configuration():
    assert "found no files" in refusal("scan")
    create("web/l/en.json")
    put({"web/l/de.json": json.dumps({"menu": {"k1": "Öffnen"}})})
    before = snapshot()
    assert counts("web") == {"de": {"missing": 5, "approved": 1}} and snapshot() == before
