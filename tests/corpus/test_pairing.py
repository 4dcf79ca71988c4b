import gzip
import random
from pathlib import Path

import pytest

from nmtkit.corpus.files import detect_corpus_format
from nmtkit.corpus.pairing import CorpusOptions, read_unit_pairs
from nmtkit.errors import NmtkitError
from tests.commands import demo, read_until, refusal, run, start, write
from tests.corpus.files import pairs, po, read, tmx

SPANISH, ENGLISH = (demo(f"train.{code}", 150).splitlines() for code in ("es", "en"))


def tsv(*sides):
    return "".join(f"{a}\t{b}\n" for a, b in zip(*sides, strict=True))


def tree(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        write(name, content)


def test_two_files():
    files = write("a", "x\ty  z\n@@\n\n"), write("b", "é\n\nq\n".encode("cp1252"))
    assert run("pair --encoding cp1252", *files).lines == ["x y z\té", "@@\t", "\tq"]
    assert "a has 3, c has 1" in refusal("pair a", write("c", "x\n"))


def test_slipped_files_are_noticed():
    source, target = write("s", demo("train.es", 1500)), demo("train.en", 1501).splitlines(True)
    assert run("pair", source, write("t", "".join(target[:1500]))).err == ""
    del target[700]
    assert "misaligned" in run("pair", source, write("t", "".join(target))).err


def test_a_slow_writer_of_one_side_is_answered():
    with start("pair - ", write("b", "x\ny\n"), "--langs en,fr") as process:
        for line, expected in (b"a\n", b"a\tx\n"), (b"b\n", b"b\ty\n"):
            process.stdin.write(line)
            assert read_until(process.stdout.fileno(), b"\n") == expected
    assert process.returncode == 0


def test_the_last_ending_counts():
    names = "m.tmx.tsv", "ui.po.txt", "M.TMX.gz", "a.tsv.po.xz", "po"
    assert list(map(detect_corpus_format, names)) == ["table", "text", "tmx", "po", "text"]
    assert pairs("a\tb\n", "m.tmx.tsv") == pairs("a\tb\n", "ui.po.txt") == ["a\tb"]


def test_two_tables_or_catalogues_are_one_corpus():
    assert read(write("a.tsv", "a\tb\n"), write("b.csv", "c,d\n")) == ["a\tb", "c\td"]
    assert read(write("a.po", po(("x", "y"))), "a.tsv") == ["x\ty", "a\tb"]
    assert read(write("a", "a\tb\n" * 3), write("b", "c\td\n" * 3)) == ["a\tb"] * 3 + ["c\td"] * 3
    assert "--format text" in run("pair a b").err and not run("pair --format table a b").err
    assert run("pair --format text a b").lines == ["a b\tc d"] * 3


def test_two_single_columns_are_two_sides_whatever_their_names():
    files = write("a.csv", "One\nTwo\n1,000\n"), write("b.csv", "Un\nDeux\n1,5\n")
    assert read(*files) == ["One\tUn", "Two\tDeux", "1,000\t1,5"]


def test_a_folder_is_its_files_in_order_and_each_once():
    files = {"c/z.tsv.gz": gzip.compress(b"e\tf\n"), "c/a/m.tmx": tmx({"fr": "b", "en": "a"})}
    files |= {"c/fr.po": po(("c", "d")), "c/fr.mo": "stale", "c/.old/x.tsv": "", "c/README": "Hi"}
    tree(files)
    Path("c/link.po").symlink_to("fr.po")
    Path("c/a/loop").symlink_to("..")
    result = run("pair c")
    assert result.lines == ["a\tb", "c\td", "e\tf"] and "README" in result.err
    assert "also an input" in run("pair c -o c/z.tsv.gz", status=2).err


def test_a_folder_without_a_corpus():
    tree({"c/train.en": "a\n", "c/train.fr": "b\n"})
    assert "name two text files" in refusal("pair c")


def test_languages_pick_a_folders_catalogues():
    codes = "de", "en_GB", "pt_BR", "pt_PT"
    tree({f"c/{code}.po": po(("a", code), language=code) for code in codes})
    tree({"c/uk/LC_MESSAGES/x.po": po(("a", "uk"), language="ru")})
    assert read("c", languages=["en", "de"]) == ["a\tde"]
    assert read("c", languages=["pt-BR", "en"]) == ["pt_BR\ta"]
    assert read("c", languages=["en", "uk"]) == ["a\tuk"]
    assert read("c", languages=["fr", "en"]) == ["a\ten_GB"]
    for languages, message in ((), "choose with --langs"), (["fr", "es"], "no file in these"):
        with pytest.raises(NmtkitError, match=message):
            read("c", languages=languages)


def test_a_folders_scripts_are_kept_apart():
    codes = "sr", "sr@latin", "zh_CN", "zh_TW", "be@latin"
    tree({f"c/{code}/LC_MESSAGES/x.po": po(("a", code), language="") for code in codes})
    picked = {"sr": "sr", "sr-Latn": "sr@latin", "sr_RS@latin": "sr@latin", "sr-Cyrl": "sr"}
    picked |= {"zh": "zh_CN", "zh-Hant": "zh_TW", "be": "be@latin"}
    for wanted, code in picked.items():
        assert read("c", languages=["en", wanted]) == [f"a\t{code}"]


def test_whole_units_keep_their_shape_and_their_place():
    entry = 'msgctxt "menu"\nmsgid "_One.\\nTwo."\nmsgstr "_Un.\\nDeux."'
    write("a.po", po(entry, header="PO-Revision-Date: 2024-01-31 09:30+0100\\n"))
    (pair,) = read_unit_pairs(["a.po"], CorpusOptions(["fr", "en"]))
    assert pair[:3] == ("_Un.\nDeux.", "_One.\nTwo.", "menu")
    assert (pair.file, pair.line, pair.date) == ("a.po", 4, "2024-01-31T09:30")


def test_other_locales_are_not_opened():
    tree({"c/de/LC_MESSAGES/x.mo": "damaged", "c/fr/LC_MESSAGES/x.po": po(("a", "b"))})
    assert read("c", languages=["en", "fr"]) == ["a\tb"]


def test_memories_of_both_directions_need_languages():
    files = [
        write(f"{code}.tmx", tmx({"en": "a", "fr": "b"}, source=code)) for code in ("en", "fr")
    ]
    assert read(*files, languages=["en", "fr"]) == ["a\tb"] * 2
    with pytest.raises(NmtkitError, match="--langs"):
        read(*files)


SGM = (
    '<srcset setid="t">\n<doc docid="1">\n<p>\n<seg id="1">{}</seg>\n<seg id="2">x\ny</seg>\n</p>\n'
)


def test_sgml_gives_its_segments():
    files = write("a.sgm", SGM.format("A &amp; <b>")), write("b", "\n" + SGM.format("B"))
    assert read(*files) == ["A & <b>\tB", "x y\tx y"]
    with pytest.raises(NmtkitError, match="markup"):
        read("a.sgm")
    with pytest.raises(NmtkitError, match="line 5: a <seg> is not closed"):
        read(write("a.sgm", SGM[: SGM.index("y<")]), "b")


@pytest.mark.parametrize("size", [5, 150])
def test_backward_text_is_refused(size):
    sides = SPANISH[:size], ENGLISH[:size]
    files = [write(name, "\n".join(side)) for name, side in zip("ab", sides, strict=True)]
    unlabelled = write("a.po", po(*zip(*sides, strict=True), language=""))
    for paths in files, [write("table", tsv(*sides))], [unlabelled]:
        assert len(read(*paths, languages=["es", "en"])) == size
        with pytest.raises(NmtkitError, match=r"runs from spa to en-GB.*--no-check-direction"):
            read(*paths, languages=["en-GB", "spa"])


def test_wrong_labels_are_found_out():
    memory = tmx(*({"es": a, "en": b} for a, b in zip(ENGLISH, SPANISH, strict=True)))
    catalogue = po(*zip(ENGLISH, SPANISH, strict=True), language="en")
    with pytest.raises(NmtkitError, match="runs from es to en"):
        pairs(memory, "a.tmx", languages=["en", "es"])
    with pytest.raises(NmtkitError, match="holds no es"):
        pairs(catalogue, "a.po", languages=["en", "es"])
    with pytest.raises(NmtkitError, match="runs from es to en"):
        pairs(
            po(*zip(SPANISH, ENGLISH, strict=True), language="es"), "a.po", languages=["en", "es"]
        )


def test_a_template_and_an_english_catalogue_do_not_replace_a_missing_language():
    template = po(("a", ""), language="")
    tree({"c/x.pot": template, "c/en.po": po(*zip(ENGLISH, ENGLISH, strict=True), language="en")})
    with pytest.raises(NmtkitError, match="holds no es"):
        read("c", languages=["en", "es"])
    write("c/en.po", po(*zip(SPANISH, ENGLISH, strict=True), language="en"))
    assert read("c", languages=["es", "en"]) == tsv(SPANISH, ENGLISH).splitlines()


def test_the_check_of_direction_can_be_left_out():
    text = tsv(SPANISH, ENGLISH)
    assert run("pair -l en,es --no-check-direction", stdin=text) == (0, text, "")


def test_an_uncertain_direction_is_no_error(caplog):
    assert len(pairs(tsv(SPANISH, ENGLISH), languages=["ast", "en"])) == 150 and not caplog.text
    assert len(pairs(tsv(SPANISH, ENGLISH), languages=["en", "ast"])) == 150
    assert "the target side of table looks like en" in caplog.text


def test_a_few_stray_pairs_are_no_alarm(caplog):
    pairs(tsv(ENGLISH[:15], SPANISH[:15]) + tsv(SPANISH, ENGLISH), languages=["es", "en"])
    assert not caplog.text


def test_a_later_stretch_that_runs_backwards_is_noticed(caplog):
    pairs(tsv(SPANISH, ENGLISH) * 60 + tsv(ENGLISH, SPANISH) * 10, languages=["es", "en"])
    assert "looks like es from about pair 10,1" in caplog.text


def test_made_up_and_copied_text_has_no_direction(caplog):
    words = [
        ["".join(random.Random(i + j).sample("abdeikmorstu", 4)) for j in range(6)]
        for i in range(150)
    ]
    made_up = [" ".join(w) for w in words], [" ".join(w[::-1]) for w in words]
    for sides in made_up, (ENGLISH, ENGLISH):
        assert len(pairs(tsv(*sides), languages=["fr", "en"])) == 150
    assert len(caplog.messages) == 1 and "the same text" in caplog.text


def test_one_file_on_both_sides_is_noticed(caplog):
    text = "".join(f"sentence {i}\n" for i in range(10))
    read(write("a", f"{text}one\n"), write("b", f"{text}un\n"))
    assert not caplog.text
    read("a", "a")
    assert "the same text" in caplog.text
