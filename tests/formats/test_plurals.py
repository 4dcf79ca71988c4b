"""Plural forms in every format, by a model that marks each count with the number that it sees."""

import json
import re
import tempfile
from pathlib import Path

import polib
import pytest
import yaml

from nmtkit.backends.base import Result
from nmtkit.backends.placeholders import MaskedSegment
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.formats.registry import identify_format
from nmtkit.markup.segment import Span
from nmtkit.quality.review import Review
from nmtkit.text.plurals import list_cldr_forms
from nmtkit.training.data.masking import Masker
from nmtkit.translate.translator import Translator
from nmtkit.update.documents import fill_document
from nmtkit.update.file import Updater
from tests.commands import run
from tests.formats.resources.filling import put, read
from tests.translate.toy import ToyBackend

RUSSIAN_RULE = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);"
CATALOGUE = f"""\
msgid ""
msgstr "Language: ru\\nPlural-Forms: {RUSSIAN_RULE}\\nContent-Type: text/plain; charset=UTF-8\\n"

#, c-format
msgid "One file"
msgid_plural "%d files"
msgstr[0] "{{}}"
msgstr[1] "{{}}"
msgstr[2] "{{}}"
"""
PEOPLES = CATALOGUE.format("%d файл", "%d файла", "%d файлов")


class Agreeing(ToyBackend):
    """It writes capitals, and after a count the first of its samples."""

    def __init__(self, language, sees_numbers=True):
        self.languages, self._sees_numbers = ("en", language), sees_numbers

    def translate(self, requests, options):
        return [Result(tuple(self._write(request.segment))) for request in requests]

    def _write(self, segment):
        for part in segment:
            yield part.upper() if isinstance(part, str) else part
            if isinstance(part, Span) and part.samples and self._sees_numbers:
                yield f"={part.samples[0]}"


def fill(name, content, language, known=(), sees_numbers=True):
    document = read(name, content, ("en", language))
    translator = Translator(Agreeing(language, sees_numbers))
    found = fill_document(document, document.list_untranslated(), translator.translate_units, known)
    written = document.serialise().decode()
    if not known:  # a merge into a new file must give the same as a pipe
        put({f"en/{name}": content})
        options = ReadOptions(("en", language))
        updater = Updater(translator.translate_units, Review(None), options)
        # Without a suffix, the random name may end in a locale, such as `_th`.
        with tempfile.TemporaryDirectory(suffix="output") as folder:
            updater.update(
                identify_format(name), f"en/{name}", Path(folder, f"new{Path(name).suffix}")
            )
            assert next(Path(folder).glob("new.*")).read_text() == written
    return written, [issue.kind for one in found for issue in one.issues]


def fill_message(message, language, name="a.json"):
    return json.loads(fill(name, json.dumps({"a": message}), language)[0])["a"]


@pytest.mark.parametrize(
    "language, samples",
    [
        ("ru", {"one": "1", "few": "2", "many": "5", "other": "1.5"}),
        ("fr", {"one": "1", "many": "1000000", "other": "2"}),
        ("ro", {"one": "1", "few": "2", "other": "20"}),
        ("ar", {"zero": "0", "one": "1", "two": "2", "few": "3", "many": "11", "other": "100"}),
        ("ja", {"other": "1"}),
        ("und", {"one": "1", "other": "2"}),
    ],
)
def test_each_category_has_a_sample_of_its_own(language, samples):
    assert {c: form.samples[0] for c, form in list_cldr_forms(language).items()} == samples


@pytest.mark.parametrize(
    "language, forms",
    [
        ("de", {"one": "ONE FILE", "other": "#=2 FILES"}),
        ("fr", {"one": "#=1 FILE", "many": "#=1000000 FILES", "other": "#=2 FILES"}),
        (
            "ru",
            {"one": "#=1 FILE", "few": "#=2 FILES", "many": "#=5 FILES", "other": "#=1.5 FILES"},
        ),
    ],
)
def test_every_format_gets_the_targets_forms_and_keeps_the_count(language, forms):
    def expect(count):
        return {category: text.replace("#", count) for category, text in forms.items()}

    text, issues = fill("en.json", '{"n_one": "One file", "n_other": "{{count}} files"}', language)
    assert (json.loads(text), issues) == ({f"n_{c}": t for c, t in expect("{{count}}").items()}, [])
    rails = "en:\n  n:\n    one: One file\n    other: '%{count} files'\n"
    assert yaml.safe_load(fill("en.yml", rails, language)[0])[language]["n"] == expect("%{count}")
    for count in "%d", '<xliff:g id="n">%d</xliff:g>':
        items = f'<item quantity="one">One file</item><item quantity="other">{count} files</item>'
        source = f'<resources xmlns:xliff="x"><plurals name="n">{items}</plurals></resources>'
        found = re.findall(r'quantity="(\w+)">(.*?)</item', fill("a.xml", source, language)[0])
        assert dict(found) == expect(count)
    branches = " ".join(f"{category} {{{text}}}" for category, text in forms.items())
    message = fill_message("{n, plural, one {One file} other {# files}}", language)
    assert message == f"{{n, plural, {branches}}}"


@pytest.mark.parametrize(
    "name, language, source, expected",
    [
        ("a.json", "ja", "=0 {None} one {# cat} other {# cats}", "=0 {NONE} other {#=1 CATS}"),
        ("a.json", "de", "=1 {A cat} other {# cats}", "=1 {A CAT} other {#=2 CATS}"),
        (
            *("a.json", "is", "=1 {A cat} other {# cats}"),
            "=1 {A CAT} one {#=1 CAT} other {#=2 CATS}",
        ),
        # Flutter takes `=1` for 21 too, and has no `#`.
        ("a.arb", "is", "=1{A cat} other{{n} cats}", "one{{n}=1 CAT} other{{n}=2 CATS}"),
        ("a.arb", "de", "=1{Cat #1} other{{n} cats}", "=1{CAT #1} other{{n}=2 CATS}"),
    ],
)
def test_an_exact_number_counts_as_its_framework_has_it(name, language, source, expected):
    assert fill_message(f"{{n, plural, {source}}}", language, name) == f"{{n, plural, {expected}}}"


def test_a_plural_inside_a_select_gets_its_forms():
    message = "{g, select, f {{n, plural, one {# cat} other {# cats}}} other {No}}"
    assert "few {#=2 CATS} other {#=20 CATS}}} other {NO}}" in fill_message(message, "ro")


@pytest.mark.parametrize(
    "language, source, expected",
    [
        ("ru", "One day|:count days", ":count=1 DAY|:count=2 DAYS|:count=5 DAYS"),
        ("ja", "%count% day|%count% days", "%count%=1 DAYS"),
        ("ru", "{0} No days|[1,*] :count days", "{0} NO DAYS|[1,*] :count DAYS"),
        ("ru", "Hello :name | My shop", "HELLO :name | MY SHOP"),
        ("de", "no cars | one car | {n} cars", "NO CARS | ONE CAR | {n}=5 CARS"),
    ],
)
def test_forms_between_pipes_follow_their_framework(language, source, expected):
    assert fill_message(source, language) == expected


def test_catalogues_translate_each_form_by_itself():
    forms = polib.pofile(fill("a.po", CATALOGUE.format("", "", ""), "ru")[0])[0].msgstr_plural
    assert list(forms.values()) == ["%d=1 FILE", "%d=2 FILES", "%d=5 FILES"]
    message = '<message numerus="yes"><source>%n file(s)</source></message>'
    text, _ = fill("a.ts", f"<TS><context><name>A</name>{message}</context></TS>", "pl")
    assert re.findall("<numerusform>(.*?)<", text) == ["%n=1 FILE", "%n=2 FILES", "%n=5 FILES"]


def test_forms_that_come_out_alike_are_listed_unless_no_noun_follows():
    for text, kinds in ("{n} cats", {"plural-wording"}), ("Cats: {n}", set()):
        message = f"{{n, plural, one {{{text}}} other {{{text}}}}}"
        for content in {"a": message}, {"a_one": text, "a_other": text}:
            assert set(fill("a.json", json.dumps(content), "pl", sees_numbers=False)[1]) == kinds


def test_a_form_beside_a_persons_is_drafted_from_the_source():
    count = '<xliff:g id="n">%d</xliff:g>'
    frame = '<resources xmlns:xliff="x"><plurals name="n">{}</plurals></resources>'
    item = '<item quantity="{}">{}</item>'.format
    put({"en/a.xml": frame.format(item("one", "One file") + item("other", f"{count} files"))})
    put({"ru/a.xml": frame.format(item("other", "%d файла"))})
    translator = Translator(Agreeing("ru"), memory=False)
    updater = Updater(translator.translate_units, Review(None), ReadOptions(("en", "ru")))
    updater.update("android", "en/a.xml", Path("ru/a.xml"))
    assert item("one", f"{count}=1 FILE") in Path("ru/a.xml").read_text()


def test_the_memory_gives_each_form_its_own_text():
    known = list(read("a.po", PEOPLES).list_units())
    text, _ = fill("en.json", '{"n_one": "%d file", "n_other": "%d files"}', "ru", known)
    forms = json.loads(text)
    assert [forms[f"n_{c}"] for c in ("one", "few", "many")] == ["%d файл", "%d файла", "%d файлов"]
    known = [Unit("n_other", "%d files", target="%d fichiers", state="approved")]
    text, issues = fill("en.json", '{"n_one": "%d file", "n_other": "%d files"}', "fr", known)
    assert json.loads(text)["n_many"] == "%d fichiers" and issues.count("match-plural-form") <= 1


def test_a_pretrained_model_is_shown_the_sample():
    for samples, shown in (("1",), "1"), (("2", "3", "22"), "22"), (("1.5",), "1.5"):
        count = Span("code", "%d", samples=samples)
        masked = MaskedSegment((count, " files"), "source terms", lambda text: set())
        assert masked.text == f"{shown} files"
        assert masked.unmask(f"{shown.replace('.', ',')} x") == (count, " x")


def test_a_model_trains_on_each_form_with_its_number_unmasked():
    put({"ru.po": PEOPLES})
    assert run("pair ru.po").lines == ["%d file\t%d файл", "%d files\t%d файла"]
    samples = run("pair --plurals ru.po").lines
    assert samples == ["1 file\t1 файл", "2 files\t2 файла", "5 files\t5 файлов"]
    for language, is_kept in ("ru", True), ("de", False):
        masked = Masker(("en", language), "auto").mask_pair("5 files", "5 файлов", "auto")
        assert (masked == samples[2:]) == is_kept
