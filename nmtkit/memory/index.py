"""The index of a memory: one SQLite database, with FTS5 to find the sources that are alike.

An index as a file: an SQLite database that says what it was made from, and then its CRC-32.

SQLite notices little damage by itself, and ignores what follows its last page.
"""

import json
import sqlite3
import threading
import weakref
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec

from nmtkit.corpus.pairing import CorpusOptions
from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import Segment, Span
from nmtkit.memory.tokens import build_match_key, split_stop
from nmtkit.text.languages import to_base_code
from nmtkit.text.sentence_ends import MASK

_SCHEMA = """
CREATE TABLE units (id INTEGER PRIMARY KEY, hash, source, target, grammar, context, name, date);
CREATE TABLE pairs (id INTEGER PRIMARY KEY, hash, key, source, target, unit, date);
CREATE TABLE keys (id INTEGER PRIMARY KEY, size, key);
CREATE VIRTUAL TABLE postings USING fts5 (terms, content='', detail=none, columnsize=0,
    tokenize="ascii tokenchars '_'");
CREATE TABLE terms (term PRIMARY KEY, count) WITHOUT ROWID;
CREATE TABLE stops (source PRIMARY KEY, target);
"""
_FINISH = """
CREATE INDEX units_by_hash ON units (hash, date);
CREATE INDEX pairs_by_hash ON pairs (hash, date);
INSERT INTO keys (size, key) SELECT length(key), key FROM pairs GROUP BY key;
INSERT INTO postings (rowid, terms) SELECT id, terms_of(key) FROM keys;
INSERT INTO postings (postings) VALUES ('optimize');
CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab (main, postings, row);
INSERT INTO terms SELECT term, doc FROM vocabulary;
"""
_VERBATIM = """
SELECT source, target, source, grammar, context, name, date, id FROM units
WHERE hash = ? AND source = ? ORDER BY date DESC, id DESC LIMIT ?
"""
_ALIKE = """
SELECT pairs.source, pairs.target, units.source, grammar, context, name, pairs.date, unit
FROM pairs JOIN units ON units.id = unit
WHERE pairs.hash = ? AND key = ? ORDER BY pairs.date DESC, pairs.id DESC LIMIT ?
"""
_COUNTS = "SELECT term, count FROM json_each(?) JOIN terms ON term = value ORDER BY count"
_CANDIDATES = """
SELECT key FROM (
    SELECT found, count(*) AS shared FROM (
        SELECT postings.rowid AS found FROM json_each(?1) CROSS JOIN postings
        WHERE postings MATCH value LIMIT ?2
    ) GROUP BY found
) JOIN keys ON id = found ORDER BY 1.0 * shared / max(size, ?3) DESC, abs(size - ?3) LIMIT ?4
"""
_MOST_ROWS = 200  # of the pairs with one source, only the newest are looked at
# A key's rarest terms are followed until they have led to this share of all keys, within bounds.
_SHARE, _FEWEST_POSTINGS, _MOST_POSTINGS = 0.005, 300, 1500
_MOST_CANDIDATES = 12


class TmUnit(NamedTuple):
    """A unit that people have translated, as it goes into an index."""

    source: str
    target: str
    pairs: Sequence[tuple[Segment, Segment]]  # all of it, and each of its sentences
    grammar: str = ""  # a name for the syntax that both are written in
    context: str = ""
    name: str = ""  # its key, in a file that has keys
    date: float = 0  # a later one is newer


class IndexRow(NamedTuple):
    """A pair as it comes out: a unit's two strings, or two segments for `decode_segment`."""

    source: str
    target: str
    whole: str  # the source of its unit
    grammar: str
    context: str
    name: str
    date: float
    place: int  # of its unit, in the corpus


def fill(database: sqlite3.Connection, units: Iterable[TmUnit]) -> None:
    """Make an index in an empty database."""
    database.create_function("terms_of", 1, lambda key: " ".join(_terms(key)))
    database.executescript(_SCHEMA)
    stops: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for place, unit in enumerate(units):
        texts = unit.source, unit.target, unit.grammar, unit.context, unit.name
        row = place, _hash(unit.source), *texts, unit.date
        database.execute("INSERT INTO units VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        for source, target in unit.pairs:
            key = build_match_key(source)
            pair = _hash(key), key, _stored(source), _stored(target), place, unit.date
            database.execute("INSERT INTO pairs VALUES (NULL, ?, ?, ?, ?, ?, ?)", pair)
            stops[split_stop(source)[1].strip()][split_stop(target)[1].rstrip()] += 1
    usual = [(stop, found.most_common(1)[0][0]) for stop, found in stops.items() if stop]
    database.executemany("INSERT INTO stops VALUES (?, ?)", usual)
    database.executescript(_FINISH)


class TmIndex:
    """Reads an index. Threads may share it."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        self._lock = threading.Lock()
        weakref.finalize(self, database.close)
        self.stops = dict(self._ask("SELECT source, target FROM stops"))
        ((keys,),) = self._ask("SELECT coalesce(max(id), 0) FROM keys")
        self._postings = min(max(int(_SHARE * keys), _FEWEST_POSTINGS), _MOST_POSTINGS)

    @classmethod
    def of(cls, units: Iterable[TmUnit]) -> "TmIndex":
        """An index for this process alone. SQLite moves a large one into a nameless file."""
        database = sqlite3.connect("", check_same_thread=False)
        fill(database, units)
        return cls(database, "the memory")

    def _ask(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except UnicodeEncodeError:  # half a surrogate pair, which no corpus holds
            return []
        except sqlite3.DatabaseError as error:
            raise NmtkitError(f"{self._name} is damaged ({error}); make it again") from None

    def verbatim(self, source: str) -> list[IndexRow]:
        """The units with just this source."""
        return list(map(IndexRow._make, self._ask(_VERBATIM, _hash(source), source, _MOST_ROWS)))

    def alike(self, key: str) -> list[IndexRow]:
        """The pairs of segments whose source has this key."""
        return list(map(IndexRow._make, self._ask(_ALIKE, _hash(key), key, _MOST_ROWS)))

    def candidates(self, key: str) -> list[str]:
        """The keys that have most of this one's rarest terms, for their length."""
        counts = self._ask(_COUNTS, json.dumps(_terms(key)))
        totals = accumulate(count for _, count in counts)
        rare = max(sum(total <= self._postings for total in totals), 1)
        terms = json.dumps([f'"{term}"' for term, _ in counts[:rare]])
        found = self._ask(_CANDIDATES, terms, self._postings, len(key), _MOST_CANDIDATES)
        return [key for (key,) in found]


def _terms(key: str) -> list[str]:
    """A key's words, and its pairs of neighbours, which stay rare even in a large corpus."""
    words = [word.rstrip("'") for word in key.split() if word[0].isalnum()]
    neighbours = map("_".join, pairwise(["", *words, ""]))
    return list(dict.fromkeys([*(word for word in words if word != MASK), *neighbours]))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def _stored(segment: Segment) -> str:
    """A span's flows are not kept: in a translation they are done."""
    parts = [part if isinstance(part, str) else part[:5] for part in segment]
    return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def decode_segment(stored: str) -> Segment:
    return tuple([part if isinstance(part, str) else Span(*part) for part in json.loads(stored)])


VERSION = 1

_APPLICATION = int.from_bytes(b"nmtm")
_WHOLE = 0x2144DF1C  # the CRC-32 of any bytes that are followed by their own
_BLOCK = 1 << 20


class CorpusSpec(NamedTuple):
    """What an index is made from."""

    paths: tuple[str, ...]  # as for `pair`; in a file, they are relative to its folder
    options: CorpusOptions
    swapped: bool = False  # the sides change places after they are read

    @property
    def languages(self) -> tuple[str, ...]:
        """Of its sources and its targets, without regions, if they are known."""
        codes = tuple(map(to_base_code, self.options.languages))
        return codes[::-1] if self.swapped else codes

    def encoded(self) -> bytes:
        """Python's JSON can spell any file name."""
        return json.dumps(msgspec.to_builtins(self)).encode()


class StoredIndex(NamedTuple):
    pairs: TmIndex
    corpus: CorpusSpec
    checksum: str = ""  # of the corpus's content


def write_index(path: Path, units: Iterable[TmUnit], corpus: CorpusSpec, checksum: str) -> None:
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


def read_index(path: Path) -> StoredIndex:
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
        return StoredIndex(TmIndex(database, str(path)), _decoded(corpus), checksum)
    except OSError as error:
        raise NmtkitError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise NmtkitError(f"{path} is damaged ({error}); `make memory` makes it again") from None


def read_corpus_spec(path: Path) -> CorpusSpec | None:
    """What a file was made from, if a quick look can tell."""
    with (
        suppress(ValueError, sqlite3.Error, msgspec.DecodeError),
        closing(_opened(path)) as database,
    ):
        ((corpus,),) = database.execute("SELECT corpus FROM origin")
        return _decoded(corpus)
    return None


def _decoded(corpus: bytes) -> CorpusSpec:
    return msgspec.convert(json.loads(corpus), CorpusSpec)


def _opened(path: Path) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def _crc(file: BinaryIO) -> int:
    crc = 0
    while block := file.read(_BLOCK):
        crc = zlib.crc32(block, crc)
    return crc
