"""Reads people's translations into an index, by the steps that `translate` takes with a source."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from nmtkit.corpus.pairing import Options, UnitPair, unit_pairs
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.markup.choice import syntax_for
from nmtkit.markup.segment import PLAIN, Syntax
from nmtkit.memory.file import Corpus
from nmtkit.memory.index import Index, Parsed
from nmtkit.memory.store import IndexedCorpus, IndexFile
from nmtkit.report import log
from nmtkit.text.languages import GENERIC
from nmtkit.translate.remembering.sentence_groups import SentenceGrouper

_PATIENCE = 2  # seconds of indexing that need no explanation


def open_corpus(path: str, languages: Sequence[str]) -> IndexedCorpus | IndexFile:
    known = () if GENERIC in languages else languages
    if path.endswith(".memory"):
        return IndexFile(Path(path), known, parse_corpus)
    return IndexedCorpus(Corpus((path,), Options(known)), parse_corpus)


def parse_corpus(corpus: Corpus) -> Iterator[Parsed]:
    pairs = unit_pairs(corpus.paths, corpus.options)
    if corpus.swapped:
        pairs = (pair._replace(source=pair.target, target=pair.source) for pair in pairs)
    deadline = time.monotonic() + _PATIENCE
    for parsed in _parsed(pairs, corpus.languages):
        if time.monotonic() > deadline:
            log.info("indexing %s, once until it changes", corpus.paths[0])
            deadline = float("inf")
        yield parsed


def index_of(units: Iterable[Unit], languages: Sequence[str]) -> Index:
    pairs = (UnitPair(u.source, u.target, u.context, u.syntax, key=u.id) for u in units)
    return Index.of(_parsed(pairs, languages))


def grammar_name(syntax: Syntax) -> str:
    return repr(syntax.grammar)


def _parsed(pairs: Iterable[UnitPair], languages: Sequence[str]) -> Iterator[Parsed]:
    grouper = SentenceGrouper(languages or (GENERIC, GENERIC))
    date_of = lru_cache(1024)(_date)
    for pair in pairs:
        if pair.source.strip() and pair.target.strip():
            syntax = syntax_for(pair.source) if pair.syntax == PLAIN else pair.syntax
            parts = []
            with suppress(NmtkitError):  # it is past a limit, and can still be found verbatim
                parts = grouper(pair.source, pair.target, syntax)
            segments = [(source.segment, target.segment) for source, target in parts]
            details = grammar_name(syntax), pair.context, pair.key, date_of(pair.date, pair.file)
            yield Parsed(pair.source, pair.target, segments, *details)


def _date(stated: str, file: str) -> float:
    """When a pair was translated, or else when its file was last saved."""
    with suppress(ValueError):
        return datetime.fromisoformat(stated).replace(tzinfo=UTC).timestamp()
    with suppress(OSError, ValueError):
        return Path(file).stat().st_mtime if file else 0
    return 0
