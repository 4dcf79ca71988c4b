import logging
import os
import shutil
import sqlite3
import threading
import zlib
from pathlib import Path

import pytest

from nmtkit import NmtkitError
from nmtkit.corpus.pairing import CorpusOptions
from nmtkit.formats.document import Unit
from nmtkit.memory import store
from nmtkit.memory.index import CorpusSpec
from nmtkit.memory.store import update_index
from tests.commands import write
from tests.memory.remembering import remembering, table

FOLDER, INDEX = Path("en-fr"), Path("en-fr/published.memory")


def publish(*pairs, languages=("en", "fr")):
    (FOLDER / "corrections").mkdir(parents=True, exist_ok=True)
    corpus = table(pairs, "en-fr/corpus.tsv") if pairs else "en-fr/corpus.tsv"
    options = CorpusOptions(languages, check_direction=False)
    update_index(INDEX, CorpusSpec((str(corpus),), options))


def list_cached():
    return list(Path(os.environ["XDG_CACHE_HOME"], "nmtkit/memory").iterdir())


def damage(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new))


@pytest.fixture
def warnings(monkeypatch):
    said = []
    monkeypatch.setattr(logging.getLogger("nmtkit"), "warning", lambda a, *b: said.append(a % b))
    return said


def test_a_corpus_is_indexed_once_and_again_when_it_changes(monkeypatch):
    path = table([("Paste", "Coller")])
    assert remembering(path).translate(["Paste"]) == ["Coller"]
    with monkeypatch.context() as patch:
        patch.setattr(store, "read_unit_pairs", None)
        running = remembering(path)
        assert running.translate(["Paste"]) == ["Coller"]
    before = path.stat()
    os.utime(table([("Paste", "Collez")]), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert running.translate(["Paste"]) == ["Collez"]


def test_the_cache_is_private_repairs_itself_and_forgets_a_removed_corpus():
    remembering(table([("Paste", "Coller")])).translate(["Paste"])
    (index,) = list_cached()
    assert not (index.stat().st_mode | index.parent.stat().st_mode) & 0o077
    damage(index, b"Coller", b"Couper")
    assert remembering("memory.tsv").translate(["Paste"]) == ["Coller"]
    Path("memory.tsv").rename("other.tsv")
    remembering("other.tsv").translate(["Paste"])
    assert len(list_cached()) == 1 and not index.exists()


def test_a_memory_works_without_a_cache_and_from_a_pipe(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("file", "")))
    assert remembering(table([("Paste", "Coller")])).translate(["Paste"]) == ["Coller"]
    os.mkfifo("pipe")
    threading.Thread(target=write, args=("pipe", "Cut\tCouper\n"), daemon=True).start()
    translator = remembering("pipe")
    assert translator.translate(["Cut"]) + translator.translate(["Cut."]) == ["Couper", "Couper."]


def test_corrections_count_from_the_next_call_and_win():
    old = [
        ("Delete %(file)s", "Effacer %(file)s"),
        ("Wait. Keep 3 copies.", "Stop. Garde 3 copies."),
    ]
    publish(*old)
    translator = remembering(table(old), folder=FOLDER)
    assert translator.translate([old[0][0]]) == [old[0][1]]
    table([("Delete %(name)s", "Ôter %(name)s")] * 2, "en-fr/corrections/a.tsv")
    fixes = ("Delete %(name)s", "Supprimer %(name)s"), ("Keep 5 copies.", "Conserver 5 copies.")
    os.utime(table(fixes, "en-fr/corrections/z.tsv"), (0, 0))
    found = translator.translate([source for source, _ in old])
    assert found == ["Supprimer %(file)s", "Stop. Conserver 3 copies."]


def test_a_published_index_follows_its_corpus_and_serves_without_it(warnings):
    publish(("Paste", "Coller"))
    translator = remembering(None, folder=FOLDER)
    table([("Paste", "Collez")], "en-fr/corpus.tsv")
    assert translator.translate(["Paste"]) == ["Collez"]
    write("en-fr/corpus.tsv", b"\xff\x00")
    assert translator.translate(["Paste"]) == ["Coller"]
    assert len(warnings) == 1 and "may be out of date" in warnings[0]
    Path("en-fr/corpus.tsv").unlink()
    assert translator.translate(["Paste"]) == ["Coller"] and len(warnings) == 1


def test_an_index_is_replaced_under_a_reader_whole_or_not_at_all():
    publish(("Paste", "Coller"))
    translator = remembering(None, folder=FOLDER)
    held, before = translator.options.memory.load(), INDEX.read_bytes()
    write("en-fr/corpus.tsv", b"Cut\tCouper\n" * 9 + b"\xff\x00")
    with pytest.raises(NmtkitError):
        publish()
    assert INDEX.read_bytes() == before
    publish(("Paste", "Collez"))
    assert held.find_verbatim("Paste").target == "Coller"
    assert translator.translate(["Paste"]) == ["Collez"]


def test_a_changed_date_alone_renews_a_published_index():
    unit = (
        '<tu changedate="{}0101T000000Z"><tuv xml:lang="en"><seg>Paste</seg></tuv>'
        '<tuv xml:lang="fr"><seg>{}</seg></tuv></tu>'
    )
    FOLDER.mkdir()
    for year, newest in (2019, "Insérer"), (2021, "Coller"):
        units = unit.format(year, "Coller") + unit.format(2020, "Insérer")
        corpus = write("corpus.tmx", f'<tmx version="1.4"><body>{units}</body></tmx>')
        update_index(INDEX, CorpusSpec((str(corpus),), CorpusOptions(("en", "fr"))))
        assert remembering(None, folder=FOLDER).translate(["Paste"]) == [newest]


def test_an_index_is_no_more_readable_than_its_corpus():
    publish(("Paste", "Coller"))
    INDEX.chmod(0o644)
    Path("en-fr/corpus.tsv").chmod(0o640)
    publish()
    assert INDEX.stat().st_mode & 0o777 == 0o640
    Path("en-fr/corpus.tsv").chmod(0o600)
    publish(("Paste", "Collez"))
    assert INDEX.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("path", "mode", "expected"),
    [
        (".", 0o700, 0),
        ("above", 0o711, 0),
        ("above", 0o750, 0o007),
        ("above/corpus", 0o711, 0o077),
        ("above/corpus/inner", 0o700, 0o077),
        ("above/corpus/inner/a.tsv", 0o640, 0o007),
        *((f"en-fr/{name}", 0o600, 0o077) for name in ("published.memory", "corpus.tsv")),
        ("en-fr/corrections/a.tsv", 0o604, 0o070),
    ],
)
def test_a_quote_is_no_more_readable_than_any_part_of_the_memory(path, mode, expected):
    publish(("Paste", "Coller"))
    Path("above/corpus/inner").mkdir(parents=True)
    for name in "above/corpus/inner/a.tsv", "en-fr/corrections/a.tsv":
        table([("Cut", "Couper")], name)
    for one in Path().rglob("*"):
        one.chmod(0o755)
    Path(path).chmod(mode)
    assert (
        remembering("above/corpus", folder=FOLDER).options.memory.compute_umask("out") == expected
    )


def rewrite_index(script):
    os.truncate(INDEX, INDEX.stat().st_size - 4)
    sqlite3.connect(INDEX).executescript(script).connection.close()
    content = INDEX.read_bytes()
    INDEX.write_bytes(content + zlib.crc32(content).to_bytes(4, "little"))


def test_the_file_times_in_an_index_of_format_1_decide_nothing():
    publish(("Paste", "Insérer"), ("Paste", "Coller"))
    current = INDEX.read_bytes()
    rewrite_index(
        "PRAGMA user_version = 1; UPDATE units SET date = 1e9 WHERE id = 0;"
        "UPDATE pairs SET date = 1e9 WHERE unit = 0;"
    )
    for memory in shutil.copy(INDEX, "without-corpus.memory"), INDEX:
        assert remembering(memory).translate(["Paste", "Paste:"]) == ["Coller", "Coller:"]
    publish()
    assert INDEX.read_bytes() == current


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda: damage(INDEX, b"Coller", b"Couper"), "damaged.*make memory"),
        (lambda: os.truncate(INDEX, 5000), "damaged"),
        (lambda: os.truncate(INDEX, 0), "damaged"),
        (lambda: publish(languages=("en", "de")), "for en-de, not en-fr"),
        (lambda: rewrite_index("PRAGMA user_version = 99"), "upgrade nmtkit"),
    ],
)
def test_a_bad_index_is_named_and_then_made_again(spoil, message):
    publish(("Paste", "Coller"))
    spoil()
    with pytest.raises(NmtkitError, match=message):
        remembering(None, folder=FOLDER).translate(["Paste"])
    publish()
    assert remembering(None, folder=FOLDER).translate(["Paste"]) == ["Coller"]


def test_a_missing_index_is_named_once(warnings):
    publish(("Paste", "Coller"))
    shutil.move(INDEX, FOLDER / "published.model")
    translator = remembering(None, folder=FOLDER)
    assert translator.translate(["Paste"]) == translator.translate(["Paste"]) == ["PASTE"]
    assert warnings == [f"{INDEX} is missing; `make -C en-fr memory` makes it"]
    with pytest.raises(NmtkitError, match=r"cannot read nothing\.po"):
        translator.translate(["Paste"], memory="nothing.po")


def test_an_index_file_has_the_counts_that_its_units_give():
    pairs = [
        ("Open the file. Close it.", "Ouvrez le fichier. Fermez-le."),
        ("Open %s", "Ouvrir %s"),
    ]
    options = remembering(table(pairs)).options
    units = [Unit("", source, target=target, state="approved") for source, target in pairs]
    stored = options.load_concordance()
    built = remembering([]).options.add_to_memory(units).load_concordance()
    assert stored.count_word("open") == [2, 0]
    assert stored.corpora[0].to_bytes() == built.corpora[0].to_bytes()
