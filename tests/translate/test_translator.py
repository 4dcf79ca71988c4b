"""The translator's seams: any backend, the options of a call, and several threads."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import polib
import pytest

from nmtkit import Translator
from nmtkit.formats.document import ReadOptions, Unit
from nmtkit.markup.segment import Span, flatten_segment
from nmtkit.segment.tags import place_tags
from nmtkit.update.documents import translate_document
from nmtkit.update.output import OutputFile
from tests.commands import demo, write
from tests.translate.toy import toy_translator


def test_a_backend_on_strings_gets_sentences_without_their_layout_or_their_code():
    translator = toy_translator()
    found = translator.translate(["- Run --force on %s. Then <b>wait</b>.\tok"])
    assert found == ["- RUN --force ON %s. THEN <b>WAIT</b>.\tOK"]
    asked = ["".join(filter(str.isascii, text)) for text in translator.backend.asked]
    assert asked == ["Run  on .", "Then wait.", "ok"]


def test_what_a_backend_loses_leaves_the_source_and_is_listed():
    listed = []
    translator = toy_translator(lambda text: "Ouvrir", review=listed.append)
    assert translator.translate(["Open /etc/hosts"]) == ["Open /etc/hosts"]
    assert "lacks '/etc/hosts'" in listed[0]["reason"]
    assert translator.translate_units([Unit("1", "Open %s")])[0].text == ""


@pytest.mark.parametrize(
    "text", [" a  b ", "Cafe\u0301. so\u00adft", "好。好。", "a\n\nb", "\u200b"]
)
def test_a_unit_that_is_not_changed_keeps_its_bytes(text):
    assert toy_translator(str).translate_units([Unit("1", text)])[0].text == text


def test_an_overlong_word_spoils_only_its_unit():
    found = toy_translator().translate_units([Unit("1", "a" * 5000), Unit("2", "a")])
    assert [one.text for one in found] == ["", "A"] and "without a space" in found[0].issues[
        0
    ].detail


def buggy(text):
    return text.upper() if "bug" not in text else [][0]


def test_a_bug_that_one_unit_triggers_costs_only_that_unit(caplog):
    sources = [f"word {'bug' if n < 12 or n == 17 else 'fine'}{'s' * n}" for n in range(40)]
    found = toy_translator(buggy).translate_units([Unit("", source) for source in sources])
    assert [one.text for one in found] == ["" if "bug" in s else s.upper() for s in sources]
    assert found[17].issues[0].severity == "error" and "IndexError" in found[17].issues[0].detail
    assert caplog.text.count("which is a bug") == 13
    listed = []
    assert toy_translator(buggy, review=listed.append).translate(["a", "bug"]) == ["A", "bug"]
    assert [record["line"] for record in listed] == [2]


def test_a_failure_of_every_unit_ends_the_run():
    with pytest.raises(IndexError):
        toy_translator(buggy).translate([f"bug {n}" for n in range(20)])


def test_a_glossary_holds_for_one_call_and_reloads_nothing(model):
    translator, line = Translator(model), ["El perro come."]
    (plain,) = translator.translate(line)
    reloading = mock.Mock(side_effect=AssertionError)
    with (
        mock.patch("nmtkit.io.stored.safe_open", reloading),
        mock.patch("onnxruntime.InferenceSession", reloading),
    ):
        for term in ("hound", "pooch"):
            assert term in translator.translate(line, glossary={"perro": term})[0]
        assert translator.translate(line) == [plain]


def test_threads_share_a_translator(trained):
    lines = [f"qz{'a' * n} {line}" for n, line in enumerate(demo("test.es", 60).splitlines())]
    calls = [{}, {"beam": 1}, {"glossary": {"perro": "hound"}}, {"glossary": {"gato": "puss"}}]
    alone, shared = (Translator(trained("adaptive")) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda options: shared.translate(lines, **options), calls))
    assert found == [alone.translate(lines, **options) for options in calls]


def test_tags_are_placed_for_a_backend_that_never_saw_them():
    bold, end, name = Span("open", "<b>", "b"), Span("close", "</b>", "b"), Span("code", "%s")
    source = ("The ", bold, "red", end, " dog sees ", name, ".")
    found = place_tags(source, ("Le chien rouge voit ", name, "."), {"red": ["rouge"]})
    assert flatten_segment(found) == "Le chien <b>rouge</b> voit %s."
    found = place_tags(("as the ", bold, name, " prop", end), (name, " comme la prop"), {})
    assert flatten_segment(found).startswith("<b>%s")


def test_a_backend_on_strings_fills_a_catalogue():
    entries = {"c": "Copy %s to %.2f\\n", "python-brace": "Use {name} or --force."}
    entry = '#, {}-format\nmsgid "{}"\nmsgstr ""\n\n'
    body = "".join(entry.format(*item) for item in entries.items())
    path, translator = str(write("fr.po", body)), toy_translator()
    reading = ReadOptions(translator.backend.languages)
    output = OutputFile(path, path)
    translate_document("po", path, output, translator.translate_units, translator.review, reading)
    found = [entry.msgstr for entry in polib.pofile(path)]
    assert found == ["COPY %s TO %.2f\n", "USE {name} OR --force."]
