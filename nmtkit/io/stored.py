"""Stored files: safetensors whose metadata is one versioned JSON record. Nothing is pickled."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from nmtkit.errors import NmtkitError
from nmtkit.io.typed import convert_checked
from nmtkit.io.writer import open_atomic

Arrays = dict[str, NDArray[Any]]

# One key only: the library writes several in an order that differs from run to run.
_KEY = "nmtkit"
_FAULTS = (AttributeError, LookupError, RecursionError, TypeError, ValueError, msgspec.DecodeError)


def _compute_checksum(arrays: Arrays) -> int:
    """Compute the CRC-32 of the arrays' bytes. Damage to the record shows when that is parsed."""
    checksum = 0
    for name in sorted(arrays):
        checksum = zlib.crc32(np.ascontiguousarray(arrays[name]).data, checksum)
    return checksum


def select_arrays(arrays: Arrays, scope: str) -> Arrays:
    """Return the arrays whose names begin with `scope/`, with that prefix removed."""
    prefix = f"{scope}/"
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}


def read_stored_kind(path: str | Path) -> str | None:
    """Return the kind that a stored file declares, such as `model`, or None if it is unreadable."""
    try:
        with safe_open(path, "np") as file:
            return str(msgspec.json.decode(file.metadata()[_KEY])["kind"])
    except (OSError, SafetensorError, *_FAULTS):
        return None


@dataclass(frozen=True)
class StoredFormat:
    """A kind of stored file and its current version, with the methods that read and write it."""

    kind: str
    version: int

    def encode(self, record: Mapping[str, Any], arrays: Arrays) -> bytes:
        """Serialise a JSON record and arrays, adding the kind, the version and a checksum."""
        record = {"kind": self.kind, "version": self.version, **record}
        record["checksum"] = _compute_checksum(arrays)
        return save(arrays, {_KEY: json.dumps(record, ensure_ascii=False, allow_nan=False)})

    def write(self, path: str | Path, record: Mapping[str, Any], arrays: Arrays) -> None:
        with open_atomic(path) as file:
            file.write(self.encode(record, arrays))

    @contextmanager
    def read(self, path: str | Path, arrays: bool = True) -> Iterator[tuple[Any, Arrays]]:
        """Read and verify a stored file, and give its record and arrays to the `with` block.

        A missing key or a bad value that the block runs into is reported as damage to the file. If
        `arrays` is false, only the record is read. Older files have no checksum.
        """
        try:
            # Through the open descriptor, so a rename cannot swap the file between two reads.
            with Path(path).open("rb") as held, safe_open(f"/dev/fd/{held.fileno()}", "np") as file:
                metadata = file.metadata() or {}
                found = {name: file.get_tensor(name) for name in file.keys() if arrays}  # noqa: SIM118
        except OSError as error:
            raise NmtkitError(f"cannot read {path}: {error.strerror or error}") from None
        except (SafetensorError, TypeError):
            raise NmtkitError(
                f"{path} is truncated, or is not an nmtkit {self.kind}; copy or make it again"
            ) from None
        try:
            record = msgspec.json.decode(metadata.get(_KEY, "{}"))
            if record.get("kind") != self.kind:
                actual = f" (its kind is {record['kind']!r})" if "kind" in record else ""
                raise NmtkitError(f"{path} is not an nmtkit {self.kind}{actual}")
            if convert_checked(int, record["version"], "version") > self.version:
                raise NmtkitError(
                    f"{path} has {self.kind} format {record['version']}, newer than the "
                    f"{self.version} that this nmtkit reads; upgrade nmtkit"
                )
            if arrays and "checksum" in record and record["checksum"] != _compute_checksum(found):
                raise ValueError("its content does not match its checksum")
            yield record, found
        except _FAULTS as error:
            fault = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
            raise NmtkitError(f"{path} is damaged ({fault}); copy or make it again") from None
