"""Fetches a corpus file and checks it."""

import hashlib
import http.client
import shutil
import tempfile
import urllib.request
import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import atomic


def download(address: str, sha256: str, output: str, member: str | None) -> None:
    """`address` is a URL or a path. With `member`, it is a zip, and the sum is that file's."""
    with tempfile.TemporaryFile() as spool, ExitStack() as stack:
        content: IO[bytes] = spool
        try:
            remote = address.startswith(("http://", "https://"))
            with (
                urllib.request.urlopen(address, timeout=60)
                if remote
                else Path(address).open("rb") as file
            ):
                shutil.copyfileobj(file, spool)
            spool.seek(0)
            if member:
                content = stack.enter_context(zipfile.ZipFile(spool).open(member))
        except (
            OSError,
            KeyError,
            ValueError,
            http.client.HTTPException,
            zipfile.BadZipFile,
        ) as error:
            raise NmtkitError(
                f"cannot fetch {address} ({getattr(error, 'reason', error)}); "
                "with make, MIRROR=folder takes the files from a copy"
            ) from None
        with atomic(output) as target:
            digest = hashlib.sha256()
            while chunk := content.read(1 << 20):
                digest.update(chunk)
                target.write(chunk)
            if digest.hexdigest() != sha256.lower():
                raise NmtkitError(
                    f"{address} has the checksum {digest.hexdigest()}, not {sha256}; "
                    "it was cut short or has changed, and nothing was kept"
                )
