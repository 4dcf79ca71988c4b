import bz2
import codecs
import gzip
import lzma
import struct
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from nmtkit.io import reader
from nmtkit.io.reader import MAX_LINE, Reader, stream_text, zip_lines
from nmtkit.io.writer import write_lines
from tests.commands import run, write

TEXT = "Él corrió\n\nniño\n"
FORMS = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "nfd": unicodedata.normalize("NFD", TEXT).encode(),
    "no final newline": TEXT[:-1].encode(),
    "gzip": gzip.compress(TEXT.encode()),
    "two gzips": gzip.compress(TEXT[:4].encode()) + gzip.compress(TEXT[4:].encode()),
    "bzip2": bz2.compress(TEXT.encode()),
    "xz": lzma.compress(TEXT.encode()),
}


@pytest.mark.parametrize("chunk", [5, 1 << 18])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_lines(form, chunk, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", chunk)
    assert list(Reader(write("file", FORMS[form]))) == ["Él corrió", "", "niño"]


@pytest.mark.parametrize("inside", "\r\u2028\x85\x0b\x0c\x1c")
def test_only_a_newline_ends_a_line(inside):
    assert list(Reader(write("file", f"a{inside}b\n"))) == [f"a{inside}b"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ok\ncafé\n".encode("cp1252"), "line 2: not valid UTF-8.*cp1252"),
        (b"one\rtwo\r", "carriage return"),
        ("ab\n".encode("utf-16-le"), "line 1: a NUL byte.*UTF-16"),
        ("é\n".encode("utf-16-le"), "line 1: a NUL byte.*UTF-16"),
        (b"\xde\x12\x04\x95\0\0\0\0", "line 1: a NUL byte.*binary data"),
        (gzip.compress(b"line\n" * 100)[:-9], "truncated"),
        (bz2.compress(b"a\n") + b"?" + bz2.compress(b"b\n")[1:], "damaged"),
        (lzma.compress(b"a\n") + b"more text follows here\n", "damaged"),
        (b"PK\x03\x04\x14\0\xff", "zip archive.*workbook"),
        (b"short\n" + b"x" * (MAX_LINE + 1), "line 2: longer than 1,000,000"),
    ],
    ids=range(10),
)
def test_unreadable_input_is_named(content, message):
    with pytest.raises(NmtkitError, match=message):
        list(Reader(write("file", content)))


def test_the_limit_leaves_out_line_ends_and_marks():
    assert list(Reader(write("file", "\ufeff" + "x" * MAX_LINE + "\r\n"))) == ["x" * MAX_LINE]


@pytest.mark.parametrize("chunk", [1, 100])
def test_live_text_has_the_same_line_ends(chunk, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK", chunk)
    for text in "a\r\nb\r\n", "a\rb\n", "\ra\r\r":
        assert "".join(stream_text(reader.Source(write("file", text)))) == text
    with pytest.raises(NmtkitError, match="carriage return"):
        list(stream_text(reader.Source(write("file", "a\r\rb\r"))))


def test_zstandard_frames_are_read_from_a_pipe_and_as_pzstd_writes_them():
    write_lines("one.zst", ["one"])
    frame = Path("one.zst").read_bytes()
    assert run("bpe undo", stdin=2 * frame).lines == ["one", "one"]
    skippable = struct.pack("<3I", 0x184D2A50, 4, len(frame))
    assert list(Reader(write("file.zst", 2 * (skippable + frame)))) == ["one", "one"]


def test_unequal_inputs_are_counted():
    with pytest.raises(NmtkitError, match="a has 1, b has 3"):
        list(zip_lines(("a", "x"), ("b", "xyz")))
    with pytest.raises(NmtkitError, match="extra lines at the end are blank"):
        list(zip_lines(("a", "x"), ("b", ["x", "", " "])))


@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"\xfd7zXZ\0", b"BZh91AY&SY"]), st.binary())
def test_any_bytes_give_lines_or_a_message(head, rest):
    try:
        assert not any("\n" in line for line in Reader(write("file", head + rest)))
    except NmtkitError as error:
        assert "file" in str(error)
