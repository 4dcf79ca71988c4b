"""The queue of one language pair, which joins concurrent requests into batches."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from nmtkit.server.messages import Answer, Query

BatchTranslator = Callable[[Sequence[Query]], Awaitable[Sequence[Answer]]]

_BATCH_SECONDS = 1.0  # about the longest that a short request waits behind a long one
_LEAST_CHARACTERS = 1000  # of a full batch
_LINGER_SHARE, _LONGEST_LINGER = 0.25, 0.02  # of the last batch's time, and in seconds


@dataclass(eq=False)
class _Job:
    """One request's texts, with the answers that they have so far."""

    queries: Sequence[Query]
    done: asyncio.Future[list[Answer]]
    taken: int = 0
    answers: list[Answer] = field(default_factory=list)


class BatchQueue:
    """Translates one batch at a time, with texts from each waiting request in turn."""

    def __init__(self, translate: BatchTranslator, most_texts: int) -> None:
        self._translate, self._most_texts = translate, most_texts
        self._jobs: deque[_Job] = deque()
        self._arrival = asyncio.Event()
        self._characters = _LEAST_CHARACTERS  # that fit into a batch, by the last one's speed
        self.task = asyncio.create_task(self._run())

    async def translate(self, queries: Sequence[Query]) -> list[Answer]:
        """Wait for the answers to one request. If it is cancelled, its other texts are dropped."""
        job = _Job(queries, asyncio.get_running_loop().create_future())
        self._jobs.append(job)
        self._arrival.set()
        try:
            return await job.done
        finally:
            if job.done.cancelled() and job in self._jobs:
                self._jobs.remove(job)

    async def _run(self) -> None:
        while True:
            await self._wait_for_jobs(1)
            start, batch = monotonic(), self._take_batch()
            queries = [query for _, query in batch]
            try:
                answers = await self._translate(queries)
            except Exception as error:  # a bug, which must not leave later requests waiting
                answers = [Answer.from_failure(one, repr(error), True) for one in queries]
            finished = 0
            for (job, _), answer in zip(batch, answers, strict=True):
                job.answers.append(answer)
                if len(job.answers) == len(job.queries) and not job.done.done():
                    job.done.set_result(job.answers)
                    finished += 1
            seconds = monotonic() - start
            speed = sum(len(query.text) for query in queries) / seconds
            self._characters = max(int(speed * _BATCH_SECONDS), _LEAST_CHARACTERS)
            # Clients that have just been answered ask again at once. Without a short wait for
            # them, they would fall into two groups that take turns, with batches of half the size.
            with suppress(TimeoutError):
                async with asyncio.timeout(min(_LINGER_SHARE * seconds, _LONGEST_LINGER)):
                    await self._wait_for_jobs(len(self._jobs) + finished)

    async def _wait_for_jobs(self, count: int) -> None:
        while len(self._jobs) < count:
            self._arrival.clear()
            await self._arrival.wait()

    def _take_batch(self) -> list[tuple[_Job, Query]]:
        batch: list[tuple[_Job, Query]] = []
        room = self._characters
        while self._jobs and room > 0 and len(batch) < self._most_texts:
            job = self._jobs.popleft()
            batch.append((job, query := job.queries[job.taken]))
            job.taken, room = job.taken + 1, room - len(query.text)
            if job.taken < len(job.queries):
                self._jobs.append(job)
        return batch
