"""Downloads a file of a public corpus, and keeps it only if its checksum is right."""

import hashlib
import http.client
import lzma
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO
from urllib.request import urlopen

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_atomic

# zipfile raises RuntimeError for a password or an unknown method, and OSError for bad bzip2.
_ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, RuntimeError, ValueError),
)


def download(address: str, sha256: str, output: str, member: str | None) -> None:
    """Copy the file at a URL or a path to `output`, and refuse it if its SHA-256 digest differs.

    With `member`, the file is a zip archive, and that member is extracted and checked.
    """
    chunks = _fetch(address)
    if member:
        chunks = _unzip_stream(chunks, address, member)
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
    """Download the file that `table` lists as `name`, from its address or else from `mirror`.

    A line of the table has a checksum, a name, an address, and for a zip archive its member.
    """
    rows = [cells for cells in map(str.split, Reader(table)) if cells[1:2] == [name]]
    if not rows:
        raise NmtkitError(f"{table} has no {name}; check SRC and TRG")
    sha256, _, address, *member = rows[0]
    if mirror:
        address = f"{mirror}/{Path(name).parent}/{Path(address).name}"
    download(address, sha256, output, member[0] if member else None)


def _read_chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(1 << 20), b"")


def _fetch(address: str) -> Iterator[bytes]:
    """Yield the bytes of the file at a URL or a path, in chunks."""
    is_url = address.lower().startswith(("http://", "https://", "file://"))
    try:
        with urlopen(address, timeout=60) if is_url else Path(address).open("rb") as file:
            yield from _read_chunks(file)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise NmtkitError(
            f"cannot fetch {address} ({getattr(error, 'reason', error)}); "
            "with make, MIRROR=folder takes the files from a copy"
        ) from None


def _unzip_stream(chunks: Iterable[bytes], address: str, member: str) -> Iterator[bytes]:
    """Yield one member's bytes from a zip archive that arrives in chunks from `address`."""
    try:
        with tempfile.TemporaryFile() as spool:  # a zip is read from its end
            spool.writelines(chunks)
            spool.flush()
            yield from _read_member(spool, address, member)
    except OSError as error:
        raise NmtkitError(
            f"cannot hold {address} in a temporary file ({error.strerror}); "
            "set TMPDIR to a folder with more room"
        ) from None


def _read_member(archive: IO[bytes], address: str, member: str) -> Iterator[bytes]:
    """Yield one member's bytes from an open zip archive, which errors name by its `address`."""
    try:
        with zipfile.ZipFile(archive).open(member) as file:
            yield from _read_chunks(file)
    except KeyError:
        raise NmtkitError(f"the zip archive {address} holds no {member}") from None
    except _ZIP_ERRORS as error:
        raise NmtkitError(
            f"{address} is a damaged zip archive, or none ({error}); fetch or copy it again"
        ) from None
