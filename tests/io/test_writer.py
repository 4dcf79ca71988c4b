import gzip
from pathlib import Path

import pytest

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer, write_lines
from tests.commands import write


@pytest.mark.parametrize("name", ["a.txt", "a.gz", "a.bz2", "a.xz", "a.zst"])
def test_round_trip(name):
    write_lines(name, ["é", "", "x"])
    assert list(Reader(name)) == ["é", "", "x"]
    assert (Path(name).read_bytes() == "é\n\nx\n".encode()) == (name == "a.txt")


def test_gzip_holds_no_name_or_time():
    write_lines("a.gz", ["x"])
    content = Path("a.gz").read_bytes()
    assert content[3:8] == bytes(5) and gzip.decompress(content) == b"x\n"


def test_a_failure_keeps_the_old_file_and_leaves_nothing():
    old = write("out", "old\n")
    with pytest.raises(KeyError), open_writer(old) as writer:
        writer.write_text("new\n")
        raise KeyError
    assert old.read_text() == "old\n" and list(Path().iterdir()) == [old]


def test_links_and_permissions_survive():
    real = write("real", "old\n")
    real.chmod(0o640)
    Path("link").symlink_to(real)
    write_lines("link", ["new"])
    assert real.read_text() == "new\n" and real.stat().st_mode & 0o777 == 0o640


def test_a_second_writer_is_refused():
    with open_writer("out") as writer:
        writer.write_text("first\n")
        with pytest.raises(NmtkitError, match="another run"):
            write_lines("out", ["second"])
    assert Path("out").read_text() == "first\n"
