"""An index as a file: an SQLite database that says what it was made from, and then its CRC-32.

SQLite notices little damage by itself, and ignores what follows its last page.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from nmtkit.corpus.pairing import Options
from nmtkit.errors import NmtkitError
from nmtkit.memory.index import Index, Parsed, fill
from nmtkit.text.languages import base_code

VERSION = 1

_APPLICATION = int.from_bytes(b"nmtm")
_WHOLE = 0x2144DF1C  # the CRC-32 of any bytes that are followed by their own
_BLOCK = 1 << 20


class Corpus(NamedTuple):
    """What an index is made from."""

    paths: tuple[str, ...]  # as for `pair`; in a file, they are relative to its folder
    options: Options
    swapped: bool = False  # the sides change places after they are read

    @property
    def languages(self) -> tuple[str, ...]:
        """Of its sources and its targets, without regions, if they are known."""
        codes = tuple(map(base_code, self.options.languages))
        return codes[::-1] if self.swapped else codes

    def encoded(self) -> bytes:
        """Python's JSON can spell any file name."""
        return json.dumps(msgspec.to_builtins(self)).encode()


class Stored(NamedTuple):
    pairs: Index
    corpus: Corpus
    checksum: str = ""  # of the corpus's content


def write_index(path: Path, units: Iterable[Parsed], corpus: Corpus, checksum: str) -> None:
    """`path` is a new file, in a folder that only the user can open."""
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(
                f"""PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION};
                PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;
                CREATE TABLE origin (corpus, checksum);"""
            )
            origin = corpus.encoded(), checksum
            database.execute("INSERT INTO origin VALUES (?, ?)", origin)
            fill(database, units)
    except sqlite3.OperationalError as error:
        raise NmtkitError(f"cannot write {path}: {error}; TMPDIR names another place") from None
    with path.open("rb+") as file:
        file.write(_crc(file).to_bytes(4, "little"))


def read_index(path: Path) -> Stored:
    """The index goes on answering from this file, even after another has taken its name."""
    try:
        with path.open("rb") as file:
            is_whole = _crc(file) == _WHOLE
        if not is_whole:
            raise ValueError("its content does not match its checksum")
        database = _opened(path)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NmtkitError(
                f"{path} has memory format {version}, newer than the {VERSION} that this nmtkit "
                "reads; upgrade nmtkit"
            )
        ((corpus, checksum),) = database.execute("SELECT corpus, checksum FROM origin")
        return Stored(Index(database, str(path)), _decoded(corpus), checksum)
    except OSError as error:
        raise NmtkitError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise NmtkitError(f"{path} is damaged ({error}); `make memory` makes it again") from None


def corpus_of(path: Path) -> Corpus | None:
    """What a file was made from, if a quick look can tell."""
    with (
        suppress(ValueError, sqlite3.Error, msgspec.DecodeError),
        closing(_opened(path)) as database,
    ):
        ((corpus,),) = database.execute("SELECT corpus FROM origin")
        return _decoded(corpus)
    return None


def _decoded(corpus: bytes) -> Corpus:
    return msgspec.convert(json.loads(corpus), Corpus)


def _opened(path: Path) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def _crc(file: BinaryIO) -> int:
    crc = 0
    while block := file.read(_BLOCK):
        crc = zlib.crc32(block, crc)
    return crc
