"""The index of a translation memory: an SQLite database, with FTS5 to find similar sources.

As a file, an index also records the corpus that it was built from, and ends with its own CRC-32.
SQLite notices little damage by itself, and ignores what follows its last page.
"""

import json
import os
import sqlite3
import threading
import weakref
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from nmtkit.corpus.pairing import CorpusOptions
from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import Segment, Span
from nmtkit.memory.tokens import build_match_key
from nmtkit.segment.case import MATCH_STOP, find_ending
from nmtkit.text.languages import to_base_code
from nmtkit.text.sentence_ends import MASK

if TYPE_CHECKING:  # it imports NumPy, which a look-up does without
    from nmtkit.quality.concordance import WordCounts

VERSION = 2
# Each step of indexing takes this many units at a time, so that the processor's caches stay warm.
BATCH_SIZE = 256

_APPLICATION_ID = int.from_bytes(b"nmtm")
_INTACT_CRC = 0x2144DF1C  # the CRC-32 of any bytes that are followed by their own CRC-32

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
# Format 1 stored a file's modification time where the file stated no date. The two cannot be told
# apart, so these views, which hide the tables of the same names, leave out all dates.
_HIDE_DATES = """
PRAGMA temp_store = MEMORY;
CREATE TEMP VIEW units AS
    SELECT id, hash, source, target, grammar, context, name, 0 AS date FROM main.units;
CREATE TEMP VIEW pairs AS SELECT id, hash, key, source, target, unit, 0 AS date FROM main.pairs;
"""
_ALL_UNITS = "SELECT source, target, source, grammar, context, name, date, id FROM units"
_SELECT_UNITS = f"{_ALL_UNITS} WHERE hash = ? AND source = ? ORDER BY date DESC, id DESC LIMIT ?"
_SELECT_PAIRS = """
SELECT pairs.source, pairs.target, units.source, grammar, context, name, pairs.date, unit
FROM pairs JOIN units ON units.id = unit
WHERE pairs.hash = ? AND key = ? ORDER BY pairs.date DESC, pairs.id DESC LIMIT ?
"""
_SELECT_WHOLE_PAIRS = """
SELECT source, target, min(id) FROM pairs GROUP BY unit ORDER BY unit DESC LIMIT {}
"""
_SELECT_TERMS = "SELECT term, count FROM json_each(?) JOIN terms ON term = value ORDER BY count"
_SELECT_CANDIDATES = """
SELECT key FROM (
    SELECT found, count(*) AS shared FROM (
        SELECT postings.rowid AS found FROM json_each(?1) CROSS JOIN postings
        WHERE postings MATCH value LIMIT ?2
    ) GROUP BY found
) JOIN keys ON id = found ORDER BY 1.0 * shared / max(size, ?3) DESC, abs(size - ?3) LIMIT ?4
"""
_SELECT_KEYS = """
SELECT key FROM keys WHERE id IN (SELECT rowid FROM postings WHERE postings MATCH ? LIMIT ?)
ORDER BY size, id LIMIT ?
"""
_MAX_ROWS = 200  # of the pairs with one source, only the newest are looked at
# A key's rarest terms are followed until they have led to this share of all keys, within bounds.
_POSTINGS_SHARE, _MIN_POSTINGS, _MAX_POSTINGS = 0.005, 300, 1500
_MAX_CANDIDATES = 12


class TmUnit(NamedTuple):
    """A unit that people have translated, ready to be indexed."""

    source: str
    target: str
    pairs: Sequence[tuple[Segment, Segment]]  # the whole unit, and then each aligned sentence
    grammar: str = ""  # a name for the syntax that both sides are written in
    context: str = ""
    name: str = ""  # the unit's key, in a file that has keys
    date: float = 0  # a POSIX timestamp, if the unit's file states a date


class IndexRow(NamedTuple):
    """A pair from an index: a unit's two strings, or two segments for `decode_segment`."""

    source: str
    target: str
    unit_source: str
    grammar: str
    context: str
    name: str
    date: float
    position: int  # of the unit, in its corpus


class TmIndex:
    """An open index, which answers queries. Threads may share it."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        self._lock = threading.Lock()
        weakref.finalize(self, database.close)
        # For each final stop of a source, the one that its translations most often have.
        self.stops = dict(self._query("SELECT source, target FROM stops"))
        ((keys,),) = self._query("SELECT coalesce(max(id), 0) FROM keys")
        self._max_postings = min(max(int(_POSTINGS_SHARE * keys), _MIN_POSTINGS), _MAX_POSTINGS)

    @classmethod
    def from_units(cls, units: Iterable[TmUnit]) -> "TmIndex":
        """Build an index for this process alone. SQLite moves a large one to a nameless file."""
        database = sqlite3.connect("", check_same_thread=False)
        _fill_database(database, units)
        return cls(database, "the memory")

    def find_units(self, source: str) -> list[IndexRow]:
        """Return the units whose source is exactly this string, the newest first."""
        rows = self._query(_SELECT_UNITS, _hash_text(source), source, _MAX_ROWS)
        return list(map(IndexRow._make, rows))

    def find_pairs(self, key: str) -> list[IndexRow]:
        """Return the pairs of segments whose source has this match key, the newest first."""
        rows = self._query(_SELECT_PAIRS, _hash_text(key), key, _MAX_ROWS)
        return list(map(IndexRow._make, rows))

    def find_examples(self, word: str, limit: int) -> list[tuple[Segment, Segment]]:
        """Return the pairs with the shortest sources that have a word, given in lower case."""
        keys = self._query(_SELECT_KEYS, f'"{word}"', _MAX_POSTINGS, limit)
        rows = (row for (key,) in keys for row in self.find_pairs(key)[:1])
        return [(decode_segment(row.source), decode_segment(row.target)) for row in rows]

    def list_units(self) -> list[IndexRow]:
        """Return all units, in the corpus's order."""
        return list(map(IndexRow._make, self._query(f"{_ALL_UNITS} ORDER BY id")))

    @cached_property
    def counts(self) -> "WordCounts":
        """The counts of its words, for a concordance. Only an index file may have them ready."""
        from nmtkit.quality.concordance import WordCounts

        if self._query("SELECT name FROM sqlite_master WHERE name = 'counts'"):
            return WordCounts.from_bytes(self._query("SELECT content FROM counts")[0][0])
        return _count_words(self._query)

    def find_similar_keys(self, key: str) -> list[str]:
        """Return the few keys that, for their length, share most of this key's rarest terms."""
        counts = self._query(_SELECT_TERMS, json.dumps(_list_search_terms(key)))
        totals = accumulate(count for _, count in counts)
        rarest = [total for total in totals if total <= self._max_postings]
        terms = json.dumps([f'"{term}"' for term, _ in counts[: max(len(rarest), 1)]])
        rows = self._query(_SELECT_CANDIDATES, terms, self._max_postings, len(key), _MAX_CANDIDATES)
        return [key for (key,) in rows]

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except UnicodeEncodeError:  # half a surrogate pair, which no corpus holds
            return []
        except sqlite3.DatabaseError as error:
            raise NmtkitError(f"{self._name} is damaged ({error}); make it again") from None


def _fill_database(database: sqlite3.Connection, units: Iterable[TmUnit]) -> None:
    """Create the tables of an index in an empty database, and insert the units."""
    database.create_function("terms_of", 1, lambda key: " ".join(_list_search_terms(key)))
    database.executescript(_SCHEMA)
    stops: defaultdict[str, Counter[str]] = defaultdict(Counter)
    numbered = enumerate(units)
    while batch := list(islice(numbered, BATCH_SIZE)):
        unit_rows, pair_rows = [], []
        for position, unit in batch:
            texts = unit.source, unit.target, unit.grammar, unit.context, unit.name
            unit_rows.append((position, _hash_text(unit.source), *texts, unit.date))
            for source, target in unit.pairs:
                key = build_match_key(source)
                sides = _encode_segment(source), _encode_segment(target)
                pair_rows.append((_hash_text(key), key, *sides, position, unit.date))
                source_stop = find_ending(source, MATCH_STOP).strip()
                stops[source_stop][find_ending(target, MATCH_STOP).rstrip()] += 1
        database.executemany("INSERT INTO units VALUES (?, ?, ?, ?, ?, ?, ?, ?)", unit_rows)
        database.executemany("INSERT INTO pairs VALUES (NULL, ?, ?, ?, ?, ?, ?)", pair_rows)
    commonest = [(stop, counts.most_common(1)[0][0]) for stop, counts in stops.items() if stop]
    database.executemany("INSERT INTO stops VALUES (?, ?)", commonest)
    database.executescript(_FINISH)


def _count_words(query: Callable[..., Iterable[Any]]) -> "WordCounts":
    """Count the words of a database's units. The first pair of each is the whole of it."""
    from nmtkit.quality.concordance import MAX_PAIRS, count_pairs

    rows = query(_SELECT_WHOLE_PAIRS.format(MAX_PAIRS))
    return count_pairs((decode_segment(a), decode_segment(b)) for a, b, _ in rows)


def _list_search_terms(key: str) -> list[str]:
    """Return a key's distinct words and bigrams. Bigrams stay rare even in a large corpus."""
    words = [word.rstrip("'") for word in key.split() if word[0].isalnum()]
    terms = dict.fromkeys([*words, *map("_".join, pairwise(["", *words, ""]))])
    terms.pop(MASK, None)
    return list(terms)


def _hash_text(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


def _encode_segment(segment: Segment) -> str:
    """Encode a segment as JSON. Spans lose their flows, since a target has those translated."""
    parts = [part if isinstance(part, str) else part[:5] for part in segment]
    return msgspec.json.encode(parts).decode()


def decode_segment(encoded: str) -> Segment:
    return tuple([part if isinstance(part, str) else Span(*part) for part in json.loads(encoded)])


class CorpusSpec(NamedTuple):
    """The files that an index is built from, and how they are read."""

    paths: tuple[str, ...]  # as for `pair`; in an index file, they are relative to its folder
    options: CorpusOptions
    swapped: bool = False  # the sides change places after they are read

    @property
    def languages(self) -> tuple[str, ...]:
        """The source and target language without their regions, or nothing if they are unknown."""
        codes = tuple(map(to_base_code, self.options.languages))
        return codes[::-1] if self.swapped else codes

    def to_json(self) -> bytes:
        # Unlike msgspec, the json module can write a file name that is not valid UTF-8.
        return json.dumps(msgspec.to_builtins(self)).encode()

    @classmethod
    def from_json(cls, encoded: bytes) -> "CorpusSpec":
        return msgspec.convert(json.loads(encoded), cls)


class StoredIndex(NamedTuple):
    """An open index, with the record of what it was built from."""

    pairs: TmIndex
    corpus: CorpusSpec
    checksum: str = ""  # of the corpus's content; empty if the index is due to be built again


def write_index(path: Path, units: Iterable[TmUnit], corpus: CorpusSpec, checksum: str) -> None:
    """Write an index to a new file, which should be in a folder that only the user can open."""
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(
                f"""PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {VERSION};
                PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;
                CREATE TABLE origin (corpus, checksum);"""
            )
            database.execute("INSERT INTO origin VALUES (?, ?)", (corpus.to_json(), checksum))
            _fill_database(database, units)
            with database:
                content = _count_words(database.execute).to_bytes()
                database.execute("CREATE TABLE counts AS SELECT ? AS content", (content,))
    except sqlite3.OperationalError as error:
        raise NmtkitError(f"cannot write {path}: {error}; TMPDIR names another place") from None
    _append_crc(path)


def replace_corpus_checksum(path: Path, checksum: str) -> None:
    """Record another checksum of the corpus in an index file that no reader has open."""
    os.truncate(path, path.stat().st_size - 4)  # its CRC-32
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE origin SET checksum = ?", (checksum,))
    _append_crc(path)


def _append_crc(path: Path) -> None:
    with path.open("ab") as file:
        file.write(_compute_crc(path).to_bytes(4, "little"))


def read_index(path: Path) -> StoredIndex:
    """Check and open an index file. The index goes on working after the file is replaced."""
    try:
        if _compute_crc(path) != _INTACT_CRC:
            raise ValueError("its content does not match its checksum")
        database = _connect_read_only(path)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise NmtkitError(
                f"{path} has memory format {version}, newer than the {VERSION} that this nmtkit "
                "reads; upgrade nmtkit"
            )
        ((corpus, checksum),) = database.execute("SELECT corpus, checksum FROM origin")
        if version == 1:
            database.executescript(_HIDE_DATES)
            checksum = ""
        return StoredIndex(TmIndex(database, str(path)), CorpusSpec.from_json(corpus), checksum)
    except OSError as error:
        raise NmtkitError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise NmtkitError(f"{path} is damaged ({error}); `make memory` makes it again") from None


def read_corpus_spec(path: Path) -> CorpusSpec | None:
    """Return what an index file was built from, without checking the file, or else None."""
    with (
        suppress(ValueError, sqlite3.Error, msgspec.DecodeError),
        closing(_connect_read_only(path)) as database,
    ):
        ((corpus,),) = database.execute("SELECT corpus FROM origin")
        return CorpusSpec.from_json(corpus)
    return None


def _connect_read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def _compute_crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc
