"""Stored files: safetensors whose metadata is one versioned JSON record. Nothing is pickled."""

import dataclasses
import json
import math
import types
import typing
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import atomic

Arrays = dict[str, NDArray[Any]]

# One key only: the library writes several in an order that differs from run to run.
_KEY = "nmtkit"


@dataclasses.dataclass(frozen=True)
class Format:
    kind: str
    version: int

    def encode(self, record: Mapping[str, Any], arrays: Arrays) -> bytes:
        record = {"kind": self.kind, "version": self.version, **record}
        return save(arrays, {_KEY: json.dumps(record, ensure_ascii=False, allow_nan=False)})

    def write(self, path: str | Path, record: Mapping[str, Any], arrays: Arrays) -> None:
        with atomic(path) as file:
            file.write(self.encode(record, arrays))

    @contextmanager
    def read(self, path: str | Path, arrays: bool = True) -> Iterator[tuple[Any, Arrays]]:
        """The record and the arrays. A fault that the block finds in them names the file."""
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
            record = json.loads(metadata.get(_KEY, "{}"))
            if record.get("kind") != self.kind:
                actual = f" (its kind is {record['kind']!r})" if "kind" in record else ""
                raise NmtkitError(f"{path} is not an nmtkit {self.kind}{actual}")
            if checked(int, record["version"], "version") > self.version:
                raise NmtkitError(
                    f"{path} has {self.kind} format {record['version']}, newer than the "
                    f"{self.version} that this nmtkit reads; upgrade nmtkit"
                )
            yield record, found
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            fault = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:200]
            raise NmtkitError(f"{path} is damaged ({fault}); copy or make it again") from None


def checked(kind: Any, value: Any, name: str) -> Any:
    """A JSON value as the annotated type `kind`, or ValueError."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value is None else checked(arguments[0], value, name)
    if origin is typing.Literal:
        if value in arguments:
            return value
        raise ValueError(f"{name} must be one of {', '.join(arguments)}")
    if origin is tuple and isinstance(value, list | tuple):
        return tuple(checked(arguments[0], item, name) for item in value)
    if dataclasses.is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        hints = typing.get_type_hints(kind)
        return kind(**{key: checked(hints[key], item, key) for key, item in value.items()})
    if kind is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    if type(value) is (origin or kind) and kind is not float:
        if isinstance(value, str):
            value.encode()  # a lone surrogate could never be written
        return value
    raise ValueError(f"{name} must be of type {getattr(kind, '__name__', kind)}")


def require(settings: object, low: float, high: float = math.inf, *, names: str) -> None:
    """Check that the named fields, unless None, lie within bounds."""
    for name in names.split():
        value = getattr(settings, name)
        if value is not None and not low <= value <= high:
            bounds = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
            raise ValueError(f"{name} must be {bounds}")
