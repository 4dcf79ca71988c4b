"""The index of a memory: one SQLite database, with FTS5 to find the sources that are alike."""

import json
import sqlite3
import threading
import weakref
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.markup.segment import Segment, Span
from nmtkit.memory.tokens import key_of, split_stop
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


class Parsed(NamedTuple):
    """A unit that people have translated, as it goes into an index."""

    source: str
    target: str
    pairs: Sequence[tuple[Segment, Segment]]  # all of it, and each of its sentences
    grammar: str = ""  # a name for the syntax that both are written in
    context: str = ""
    name: str = ""  # its key, in a file that has keys
    date: float = 0  # a later one is newer


class Row(NamedTuple):
    """A pair as it comes out: a unit's two strings, or two segments for `segment_from`."""

    source: str
    target: str
    whole: str  # the source of its unit
    grammar: str
    context: str
    name: str
    date: float
    place: int  # of its unit, in the corpus


def fill(database: sqlite3.Connection, units: Iterable[Parsed]) -> None:
    """Make an index in an empty database."""
    database.create_function("terms_of", 1, lambda key: " ".join(_terms(key)))
    database.executescript(_SCHEMA)
    stops: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for place, unit in enumerate(units):
        texts = unit.source, unit.target, unit.grammar, unit.context, unit.name
        row = place, _hash(unit.source), *texts, unit.date
        database.execute("INSERT INTO units VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        for source, target in unit.pairs:
            key = key_of(source)
            pair = _hash(key), key, _stored(source), _stored(target), place, unit.date
            database.execute("INSERT INTO pairs VALUES (NULL, ?, ?, ?, ?, ?, ?)", pair)
            stops[split_stop(source)[1].strip()][split_stop(target)[1].rstrip()] += 1
    usual = [(stop, found.most_common(1)[0][0]) for stop, found in stops.items() if stop]
    database.executemany("INSERT INTO stops VALUES (?, ?)", usual)
    database.executescript(_FINISH)


class Index:
    """Reads an index. Threads may share it."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        self._lock = threading.Lock()
        weakref.finalize(self, database.close)
        self.stops = dict(self._ask("SELECT source, target FROM stops"))
        ((keys,),) = self._ask("SELECT coalesce(max(id), 0) FROM keys")
        self._postings = min(max(int(_SHARE * keys), _FEWEST_POSTINGS), _MOST_POSTINGS)

    @classmethod
    def of(cls, units: Iterable[Parsed]) -> "Index":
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

    def verbatim(self, source: str) -> list[Row]:
        """The units with just this source."""
        return list(map(Row._make, self._ask(_VERBATIM, _hash(source), source, _MOST_ROWS)))

    def alike(self, key: str) -> list[Row]:
        """The pairs of segments whose source has this key."""
        return list(map(Row._make, self._ask(_ALIKE, _hash(key), key, _MOST_ROWS)))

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


def segment_from(stored: str) -> Segment:
    return tuple([part if isinstance(part, str) else Span(*part) for part in json.loads(stored)])
