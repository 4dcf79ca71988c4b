"""Fetches a corpus file and checks it."""

import hashlib
import http.client
import lzma
import tempfile
import urllib.request
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_atomic

# zipfile raises RuntimeError for a password or an unknown method, and OSError for bad bzip2.
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


def download(address: str, sha256: str, output: str, member: str | None) -> None:
    """`address` is a URL or a path. With `member`, it is a zip, and the sum is that file's."""
    chunks = _fetched(address)
    if member:
        chunks = _unzipped(chunks, address, member)
    with open_atomic(output) as target:
        digest = hashlib.sha256()
        for chunk in chunks:
            digest.update(chunk)
            target.write(chunk)
        if digest.hexdigest() != sha256.lower():
            raise NmtkitError(
                f"{address} has the checksum {digest.hexdigest()}, not {sha256}; "
                "it was cut short or has changed, and nothing was kept"
            )


def download_listed(name: str, table: Path, mirror: str, output: str) -> None:
    """A line of `table` has a checksum, a name, an address, and for a zip its member."""
    rows = [cells for cells in map(str.split, Reader(table)) if cells[1:2] == [name]]
    if not rows:
        raise NmtkitError(f"{table} has no {name}; check SRC and TRG")
    sha256, _, address, *member = rows[0]
    if mirror:
        address = f"{mirror}/{Path(name).parent}/{Path(address).name}"
    download(address, sha256, output, member[0] if member else None)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(1 << 20), b"")


def _fetched(address: str) -> Iterator[bytes]:
    url = address.lower().startswith(("http://", "https://", "file://"))
    try:
        with (
            urllib.request.urlopen(address, timeout=60) if url else Path(address).open("rb") as file
        ):
            yield from _chunks(file)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise NmtkitError(
            f"cannot fetch {address} ({getattr(error, 'reason', error)}); "
            "with make, MIRROR=folder takes the files from a copy"
        ) from None


def _unzipped(chunks: Iterable[bytes], address: str, member: str) -> Iterator[bytes]:
    try:
        with tempfile.TemporaryFile() as spool:  # a zip is read from its end
            spool.writelines(chunks)
            spool.flush()
            yield from _member(spool, address, member)
    except OSError as error:
        raise NmtkitError(
            f"cannot hold {address} in a temporary file ({error.strerror}); "
            "set TMPDIR to a folder with more room"
        ) from None


def _member(archive: IO[bytes], address: str, member: str) -> Iterator[bytes]:
    try:
        with zipfile.ZipFile(archive).open(member) as file:
            yield from _chunks(file)
    except KeyError:
        raise NmtkitError(f"the zip archive {address} holds no {member}") from None
    except _ZIP_FAULTS as error:
        raise NmtkitError(
            f"{address} is a damaged zip archive, or none ({error}); fetch or copy it again"
        ) from None
