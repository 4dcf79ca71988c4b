import functools
import gzip
import hashlib
import http.server
import os
import resource
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from tests.commands import refusal, write
from tests.project.making import make

CONTENT = gzip.compress(b"".join(b"line %d\n" % i for i in range(2000)))
DIGEST = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def _served(_scratch_folder):
    write("served.gz", CONTENT)
    with zipfile.ZipFile("served.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner/b", CONTENT)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


def test_make_checks_its_downloads(server, checkout):
    rows = [f"x/a {server}/served.gz", f"x/b {server}/served.zip inner/b", f"x/c {server}/absent"]
    write("data/checksums", "".join(f"{DIGEST} {row}\n" for row in rows))
    kept = Path("work/downloads/x")

    def fetch(name, *more, check=True):
        return make("INSTALLED=", *more, str(kept / name), folder=".", check=check)

    fetch("b")
    assert (kept / "b").read_bytes() == CONTENT
    assert "cannot fetch" in fetch("c", check=False)
    assert "has no x/d" in fetch("d", check=False)
    Path("my mirror/x").mkdir(parents=True)
    shutil.copy("served.gz", "my mirror/x")
    write("served.gz", CONTENT[:-1])
    assert "checksum" in fetch("a", check=False) and os.listdir(kept) == ["b"]  # noqa: PTH208
    for mirror in ("my mirror", Path("my mirror").absolute().as_uri()):
        fetch("a", f"MIRROR={mirror}")
        assert (kept / "a").read_bytes() == CONTENT
        (kept / "a").unlink()


def unzip(member="inner/b", **options):
    message = refusal(f"download served.zip --sha256 {DIGEST} -o out --member {member}", **options)
    assert not list(Path().glob("*out*"))
    return message


@pytest.mark.parametrize("start, end", [(37, 60), (500, 600), (-60, -40), (-22, -1)])
def test_a_damaged_zip_is_named(start, end):
    damaged = bytearray(Path("served.zip").read_bytes())
    damaged[start:end] = b"\xff" * (end - start)
    write("served.zip", bytes(damaged))
    assert "served.zip is a damaged zip" in unzip()


def test_a_missing_member_is_named():
    assert "holds no other" in unzip("other")


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


def test_the_place_that_is_full_is_named():
    assert "TMPDIR" in unzip(before=limit_file_size)
    plain = f"download served.gz --sha256 {DIGEST} -o out"
    assert "cannot write out" in refusal(plain, before=limit_file_size)
