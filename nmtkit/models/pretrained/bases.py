"""The base store: one float32 copy of each pretrained model's matrices for all of a user's folders.

A base is named by the SHA-256 of its matrices, so every language that is tuned from one model
shares it, and any `import` of that model puts it back. The store is only a cache. Translating with
a standalone model file never reads it.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
from msgspec import Meta

from nmtkit.errors import NmtkitError
from nmtkit.io.stored import Arrays, StoredFormat
from nmtkit.io.writer import locate_cache, open_atomic
from nmtkit.report import log

FORMAT = StoredFormat("pretrained base", 1)


@dataclass(frozen=True)
class HubSource:
    """The arguments with which `import` downloads a base again."""

    name: str
    revision: str
    languages: tuple[str, str]  # with any region or script


@dataclass(frozen=True)
class BaseReference:
    """What a model file records of its base, by which that is found or downloaded."""

    digest: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    source: HubSource | None = None  # None if the matrices did not come straight from the Hub

    @property
    def path(self) -> Path:
        """The base's file in the store, which may not exist."""
        return locate_store() / self.digest


def locate_store() -> Path:
    """Return the store's folder: NMTKIT_BASES, or else `nmtkit/bases` in the user's cache."""
    return Path(os.environ.get("NMTKIT_BASES") or locate_cache("bases"))


def store_base(matrices: Arrays, source: HubSource | None) -> BaseReference:
    """Put float32 matrices into the store unless they are there, and return their reference.

    A store that cannot be written gives only a warning, since a standalone file does without it.
    """
    reference = BaseReference(_hash_matrices(matrices), source)
    folder = reference.path.parent
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with (folder / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # several languages may start at the same time
            if _read_base(reference) is None:
                with open_atomic(reference.path) as file:
                    os.fchmod(file.fileno(), 0o600)  # the model may be private
                    file.write(FORMAT.encode({}, matrices))
    except (OSError, NmtkitError) as error:
        log.warning(
            "cannot keep the float32 weights in %s (%s); NMTKIT_BASES names another folder",
            *(folder, error),
        )
    return reference


def fetch_base(reference: BaseReference) -> Arrays | None:
    """Return a base's matrices from the store, or else from the Hub, or None if neither has it."""
    matrices = _read_base(reference)
    if matrices is None and reference.source:
        _import_again(reference.source)
        return _read_base(reference)
    return matrices


def _read_base(reference: BaseReference) -> Arrays | None:
    """Return a base's matrices from the store, or None if its file is missing or damaged."""
    try:
        with FORMAT.read(reference.path) as (_, matrices):
            return matrices
    except NmtkitError:
        return None


def _hash_matrices(matrices: Arrays) -> str:
    """Return the SHA-256 of the matrices' names, shapes and values."""
    digest = hashlib.sha256()
    for name, matrix in sorted(matrices.items()):
        digest.update(f"{name} {matrix.shape}".encode())
        digest.update(np.ascontiguousarray(matrix).data)
    return digest.hexdigest()


def _import_again(source: HubSource) -> None:
    """Run `nmtkit import`, which puts the base into the store, and warn if that fails.

    It gets a process of its own, so that torch and transformers stay out of a translator's.
    """
    log.warning("%s is missing from %s, so it is downloaded again", source.name, locate_store())
    with TemporaryDirectory(prefix="nmtkit-") as folder:
        command = [sys.executable, "-P", "-m", "nmtkit", "import", "--quiet"]
        command += [f"--langs={','.join(source.languages)}", f"--revision={source.revision}"]
        command += ["-o", f"{folder}/base.model", "--", source.name]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").rpartition("nmtkit: error: ")[2].strip()
        log.warning("the download failed: %s", cause or f"status {done.returncode}")
