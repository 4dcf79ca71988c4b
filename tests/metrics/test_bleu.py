import json
import unicodedata

import pytest
from sacrebleu import BLEU, CHRF

from nmtkit.metrics.bleu import build_bleu_metric, choose_tokenizer
from tests.commands import demo, refusal, run, write

REFERENCE = demo("test.en", 60).splitlines()
OUTPUT = [line.replace("the", "a") for line in REFERENCE]


def write_lines(name, lines):
    return write(name, "\n".join(lines) + "\n")


def bleu(*options, output=OUTPUT):
    return run("bleu", write_lines("reference", REFERENCE), *options, stdin="\n".join(output))


def test_it_is_sacrebleu_with_several_references():
    second = [line.replace("The", "A") for line in OUTPUT[:30]] + REFERENCE[30:]
    expected = []
    for metric in (BLEU(), CHRF()):
        score = metric.corpus_score(OUTPUT, [REFERENCE, second])
        expected.append(score.format(1, signature=metric.get_signature().format()))
    assert bleu(write_lines("second", second), "--chrf").lines == expected


def test_counts_are_clipped():
    result = run("bleu --json", write("r", "an apple is on the desk\n"), stdin="an an an an apple")
    assert json.loads(result.out)["verbose_score"].startswith("40.0/")


def test_a_bom_or_decomposed_accents_cost_nothing():
    text = "Él corrió hacia el jardín\n"
    other = "\ufeff" + unicodedata.normalize("NFD", text)
    result = run("bleu --score-only", write("r", text), stdin=other)
    assert result.out == "100.0\n" and "standard input: composed the accents" in result.err
    assert run("bleu --score-only r", stdin=text).err == ""


def test_sgml_is_scored_by_its_segments():
    def sgm(name, lines):
        return write_lines(
            name, ["<refset>", *(f'<seg id="1">{line}</seg>' for line in lines), "</refset>"]
        )

    assert run("bleu", sgm("r.sgm", REFERENCE), "-i", sgm("o.sgm", OUTPUT)).out == bleu().out


def test_by_length():
    source = write_lines("source", ["a b"] * 20 + ["a b c d"] * 40)
    rows = json.loads(bleu("--json --buckets 3 --by-length", source).out)["by_length"]
    parts = {"0-3": slice(20), "4-4": slice(20, 60)}
    assert {row["words"]: row["bleu"] for row in rows} == {
        words: round(BLEU().corpus_score(OUTPUT[part], [REFERENCE[part]]).score, 2)
        for words, part in parts.items()
    }


def test_compare():
    def p_value(other):
        report = json.loads(bleu("--json --compare", write_lines("o", other)).out)
        return report["comparison"][0]["p_value"]

    assert p_value(REFERENCE) < 0.01 and p_value(OUTPUT) == 1


@pytest.mark.parametrize(
    ("output", "reference", "message"),
    [
        ("a\n", "a\nb\n", "unequal numbers of lines"),
        ("", "", "no lines"),
        ("a\ndo@@ g\n", "a\ndog\n", "line 2: the subword marker"),
        ("it &apos;s\n", "it's\n", "detokenize"),
        ("a\n", "x\ta\n", "holds pairs"),
    ],
)
def test_mistakes_are_named(output, reference, message):
    assert message in refusal("bleu", write("r", reference), stdin=output)


def test_chinese():
    text = "我们今天去学校\n"
    assert run("bleu --score-only --tokenize zh", write("r", text), stdin=text).out == "100.0\n"
    assert "tok:char" in run("bleu r", stdin=text).out


@pytest.mark.parametrize(
    "text",
    ["ខ្ញុំទៅសាលា", "ຂ້ອຍໄປໂຮງຮຽນ", "ကျောင်းသွားသည်", "ང་སློབ་གྲྭར་འགྲོ།", "학교에 간다", "无法打开 filename"],
)
def test_a_script_without_spaces_is_scored_by_characters(text):
    assert build_bleu_metric([text]).corpus_score([text], None).score == pytest.approx(100)


def test_a_foreign_name_leaves_the_tokeniser_alone():
    assert choose_tokenizer(["She moved to 東京 last year."]) is None
