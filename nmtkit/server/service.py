"""What both APIs ask of a server: to choose a language pair, to translate, and to be corrected."""

import asyncio
import re
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from nmtkit.app.locale_codes import list_spellings, match_locale, to_tag
from nmtkit.corpus.checks import weigh_languages
from nmtkit.errors import NmtkitError, quote
from nmtkit.formats.tmx import build_tmx
from nmtkit.io.writer import apply_umask, compute_umask, open_atomic
from nmtkit.markup.segment import InvalidTranslation
from nmtkit.markup.xml import escape_xml
from nmtkit.quality.spans import check_translation, find_missing_format_strings
from nmtkit.server.batching import BatchQueue
from nmtkit.server.http import Refusal
from nmtkit.server.inventory import Inventory
from nmtkit.server.messages import CLIENT_PLACEHOLDER, Answer, LanguagePair, Query
from nmtkit.server.pool import WorkerPool
from nmtkit.text.languages import to_base_code

MAX_TEXTS, MAX_CHARACTERS = 1000, 100_000  # of one request
MAX_QUEUED_TEXTS, MAX_QUEUED_CHARACTERS = 10_000, 1_000_000

_SOURCE_ODDS, _TARGET_ODDS = 20, 5  # how much likelier a served language is than letters say
_SURROGATE = re.compile("[\ud800-\udfff]")
_WEBLATE_TEST = "en", "de", ["test"]  # it saves its settings only if this is answered


class SourceLanguage(NamedTuple):
    """The language that a text is taken to be in."""

    code: str
    confidence: float = 100.0


class TranslationService:
    """The translator behind the HTTP routes. It raises `Refusal` for what it will not do."""

    def __init__(self, inventory: Inventory, max_bytes: int, threads: int) -> None:
        self._inventory, self._pool = inventory, WorkerPool(inventory, max_bytes, threads)
        self._queues: dict[LanguagePair, BatchQueue] = {}
        self._queued_texts = self._queued_characters = 0
        self._saving = threading.Lock()
        self.characters = 0  # translated since the start

    @asynccontextmanager
    async def run(self) -> AsyncIterator[None]:
        """Watch the files during the `with` block, and then stop the workers."""
        watcher = asyncio.create_task(self._pool.watch())
        try:
            yield
        finally:
            tasks = [watcher, *(queue.task for queue in self._queues.values())]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self._pool.close()

    def list_targets(self) -> dict[str, list[str]]:
        """Return the code of every served language, with those that it is translated into."""
        targets: dict[str, list[str]] = {}
        for pair in self._inventory.pairs:
            for code in list_spellings(pair.source):
                targets.setdefault(code, []).extend(list_spellings(pair.target))
        for code in [code for codes in targets.values() for code in codes]:
            targets.setdefault(code, [])
        return targets

    async def translate(
        self, queries: Sequence[Query], source: str, target: str
    ) -> list[tuple[SourceLanguage, Answer]]:
        """Translate one request's texts. With no `source`, each one's language is detected."""
        texts = [query.text for query in queries]
        size = _check_size(texts)
        if (
            self._queued_texts + len(texts) > MAX_QUEUED_TEXTS
            or self._queued_characters + size > MAX_QUEUED_CHARACTERS
        ):
            raise Refusal(429, "too many texts are waiting; try again in a moment")
        try:
            pairs = self._find_pairs(source, target)
        except Refusal:
            if (source.lower(), target.lower(), texts) != _WEBLATE_TEST:
                raise
            return [(SourceLanguage("en"), Answer.from_failure(queries[0], "there is no model"))]
        self._queued_texts += len(texts)
        self._queued_characters += size
        try:
            languages = [SourceLanguage(min(pairs))] * len(texts)
            if not source:
                languages = await asyncio.to_thread(lambda: [_detect(t, pairs) for t in texts])
            answers = await self._dispatch(queries, [pairs[one.code] for one in languages])
        finally:
            self._queued_texts -= len(texts)
            self._queued_characters -= size
        if answers and all(answer.is_servers_fault for answer in answers):
            raise Refusal(500, answers[0].issues[0].detail)
        self.characters += size
        return list(zip(languages, answers, strict=True))

    async def _dispatch(
        self, queries: Sequence[Query], pairs: Sequence[LanguagePair]
    ) -> list[Answer]:
        """Give each text to its pair's queue, unless it is blank or is no Unicode."""
        answers, places = [Answer(query.text) for query in queries], defaultdict(list)
        for place, (query, pair) in enumerate(zip(queries, pairs, strict=True)):
            if _SURROGATE.search(query.text + query.context + "".join(query.kept_tags)):
                answers[place] = Answer.from_failure(query, "it has half of a surrogate pair")
            elif query.text.strip():
                places[pair].append(place)
        for pair, own in places.items():
            if pair not in self._queues:
                self._queues[pair] = BatchQueue(
                    partial(self._pool.translate, pair), pair.batch_size
                )
            found = await self._queues[pair].translate([queries[place] for place in own])
            for place, answer in zip(own, found, strict=True):
                answers[place] = answer
        return answers

    def _find_pairs(self, source: str, target: str) -> dict[str, LanguagePair]:
        """Return the pairs into a target by their sources: all, or the one for a given source."""
        pairs = self._inventory.pairs
        if source:
            code = match_locale(source, {pair.source for pair in pairs})
            pairs = [pair for pair in pairs if pair.source == code]
        code = match_locale(target, {pair.target for pair in pairs})
        if not (found := {pair.source: pair for pair in pairs if pair.target == code}):
            asked = f"from {quote(source or 'auto')} into {quote(target)}"
            raise Refusal(400, f"nothing here translates {asked}; /languages lists what does")
        return found

    async def detect(self, text: str) -> SourceLanguage:
        """Return a text's language. In doubt, it is one of the served ones."""
        _check_size([text])
        odds = {to_base_code(pair.target): _TARGET_ODDS for pair in self._inventory.pairs}
        odds |= {to_base_code(pair.source): _SOURCE_ODDS for pair in self._inventory.pairs}
        chances = await asyncio.to_thread(weigh_languages, text)
        code = max(chances, key=lambda code: chances[code] * odds.get(code, 1))
        return SourceLanguage(code, round(100 * chances[code], 1))

    async def suggest(self, text: str, translation: str, source: str, target: str) -> None:
        """Save a person's translation as a correction, which counts from the next request on."""
        _check_size([text, translation])
        (pair,) = self._find_pairs(source, target).values()
        try:
            _check_suggestion(text, translation, pair.target)
            await asyncio.to_thread(self._save_correction, pair, text, translation)
        except (InvalidTranslation, NmtkitError, OSError) as error:
            raise Refusal(400, f"the suggestion is not saved: {error}") from None

    def _save_correction(self, pair: LanguagePair, text: str, translation: str) -> None:
        path = self._inventory.locate_suggestions(pair)
        path.parent.mkdir(parents=True, exist_ok=True)
        languages, now = (pair.source, to_tag(pair.target)), datetime.now(UTC)
        with self._saving, open_atomic(path) as file:
            apply_umask(file.fileno(), compute_umask(self._inventory.stamp_inputs(pair)))
            file.write(build_tmx([(text, translation)], languages, now, path))


def _check_size(texts: Sequence[str]) -> int:
    """Refuse a request that is past a limit, and return its size in characters."""
    if len(texts) > MAX_TEXTS or (size := sum(map(len, texts))) > MAX_CHARACTERS:
        limits = f"{MAX_TEXTS:,} texts and {MAX_CHARACTERS:,} characters"
        raise Refusal(400, f"a request has at most {limits}; split it")
    return size


def _check_suggestion(text: str, translation: str, locale: str) -> None:
    """Raise InvalidTranslation for a suggestion that cannot be stored, or would break a program."""
    if not (text.strip() and translation.strip()):
        raise InvalidTranslation("it is blank")
    escape_xml(text + translation)
    check_translation(text, translation, Query(text).choose_syntax(), "person", True, locale)
    lost = [one for one in CLIENT_PLACEHOLDER.findall(text) if one not in translation]
    if lost := lost or find_missing_format_strings(text, translation):
        raise InvalidTranslation(f"it lacks {quote(lost[0])}")


def _detect(text: str, sources: Collection[str]) -> SourceLanguage:
    """Return the likeliest of these sources for a text."""
    chances = weigh_languages(text)
    chance, code = max((chances.get(to_base_code(code), 0), code) for code in sources)
    return SourceLanguage(code, round(100 * chance, 1))
