"""The server's workers. Each starts when it is needed, and is replaced when its files change."""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

import msgspec

from nmtkit.errors import NmtkitError
from nmtkit.report import log
from nmtkit.server.inventory import Inventory, Stamps
from nmtkit.server.messages import Answer, LanguagePair, Query, WorkerReply
from nmtkit.text.records import CACHE_VARIABLE

_LONGEST_REPLY = 1 << 26  # bytes
_CACHE_SIZE = 8000
_USUAL_SIZE = 200 << 20  # bytes that are set aside for a worker, before its pair has had any
_WATCH_SECONDS = 1.0  # the least pause between two looks at the files
_WATCH_SHARE = 0.05  # the most of the time that those looks may take


class _WorkerDied(NmtkitError):
    """The error for a worker that was killed, as when the system ran out of memory."""


class _Worker:
    """A running process of `nmtkit.server.worker`."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process

    @classmethod
    async def start(cls, threads: int) -> "_Worker":
        command = sys.executable, "-P", "-m", "nmtkit.server.worker", str(threads), str(log.level)
        pipe, env = asyncio.subprocess.PIPE, os.environ | {CACHE_VARIABLE: str(_CACHE_SIZE)}
        return cls(
            await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, env=env, limit=_LONGEST_REPLY, process_group=0
            )
        )

    async def ask(self, message: LanguagePair | Sequence[Query]) -> WorkerReply:
        assert self._process.stdin and self._process.stdout
        with suppress(ConnectionError):
            self._process.stdin.write(msgspec.json.encode(message) + b"\n")
            await self._process.stdin.drain()
        if not (line := await self._process.stdout.readline()).endswith(b"\n"):
            raise _WorkerDied("its process was killed; if memory is short, lower --max-memory")
        return msgspec.json.decode(line, type=WorkerReply)

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()


@dataclass(eq=False)
class _Slot:
    """A pair's place in the pool. Its worker is used and stopped only under its lock."""

    pair: LanguagePair
    worker: _Worker | None = None
    stamps: Stamps = field(default_factory=dict)  # of the files at the last attempt to load them
    size: int = _USUAL_SIZE  # of its latest worker
    holds_memory: bool = False  # it has a worker, or is starting one
    is_partial: bool = False  # its worker could not read every file of the memory
    last_use: float = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class WorkerPool:
    """Keeps a worker for each of the pairs that were used last, within a bound on their memory."""

    def __init__(self, inventory: Inventory, max_bytes: int, threads: int) -> None:
        self._inventory, self._max_bytes, self._threads = inventory, max_bytes, threads
        self._slots: dict[LanguagePair, _Slot] = {}
        self._last_messages: dict[object, str] = {}
        self._retiring: set[asyncio.Task[None]] = set()

    async def translate(self, pair: LanguagePair, queries: Sequence[Query]) -> Sequence[Answer]:
        """Translate a batch. A worker that has died is started again, once."""
        slot = self._slots.setdefault(pair, _Slot(pair))
        async with slot.lock:
            try:
                with suppress(_WorkerDied):
                    return await self._ask(slot, queries)
                return await self._ask(slot, queries)
            except (NmtkitError, OSError) as error:
                self._report(pair, message := f"cannot translate {pair}: {error}")
                return [Answer.from_failure(one, message, is_servers_fault=True) for one in queries]

    async def _ask(self, slot: _Slot, queries: Sequence[Query]) -> Sequence[Answer]:
        try:
            if not slot.worker:
                await self._make_room(slot)
                slot.holds_memory = True
                slot.worker = await self._load(slot)
                log.info("%s is loaded", slot.pair)
            reply = await slot.worker.ask(queries)
        except BaseException:
            await self._unload(slot)
            raise
        slot.size, slot.last_use = reply.size, monotonic()
        return reply.answers

    async def _load(self, slot: _Slot) -> _Worker:
        """Start a worker for a slot's pair. A newly spoiled file keeps the old one serving."""
        slot.stamps = await asyncio.to_thread(self._inventory.stamp_inputs, slot.pair)
        worker = await _Worker.start(self._threads)
        try:
            reply = await worker.ask(slot.pair)
            if reply.error or (reply.is_partial and slot.worker and not slot.is_partial):
                raise NmtkitError(reply.error or "a file cannot be read, as named above")
        except BaseException:
            await worker.stop()
            raise
        slot.size, slot.is_partial = reply.size, reply.is_partial
        self._last_messages.pop(slot.pair, None)
        return worker

    async def _unload(self, slot: _Slot) -> None:
        worker, slot.worker, slot.holds_memory = slot.worker, None, False
        if worker:
            await worker.stop()

    async def _make_room(self, kept: _Slot) -> None:
        """Stop other workers until `kept` fits. Idle ones go first, and the longest unused."""
        while others := [s for s in self._slots.values() if s.holds_memory and s is not kept]:
            if kept.size + sum(slot.size for slot in others) <= self._max_bytes:
                return
            slot = min(others, key=lambda slot: (slot.lock.locked(), slot.last_use))
            async with slot.lock:
                await self._unload(slot)
            log.info("%s is unloaded, to stay within --max-memory", slot.pair)

    async def watch(self) -> None:
        """Look for changed files until the server stops. Requests go on with the old workers."""
        while True:
            start = monotonic()
            changed = await asyncio.to_thread(self._find_changed, list(self._slots.values()))
            pause = max(_WATCH_SECONDS, (monotonic() - start) / _WATCH_SHARE)
            for slot in changed:
                await self._reload(slot)
            if loaded := [slot for slot in self._slots.values() if slot.worker]:
                await self._make_room(max(loaded, key=lambda slot: slot.last_use))
            await asyncio.sleep(pause)

    def _find_changed(self, slots: Sequence[_Slot]) -> list[_Slot]:
        try:
            self._inventory.refresh()
        except Exception as error:  # not even a bug may end the watch
            self._report(None, f"the earlier languages still serve, since {error}")
        changed = []
        for slot in (slot for slot in slots if slot.worker):
            try:
                if self._inventory.stamp_inputs(slot.pair) != slot.stamps:
                    changed.append(slot)
            except Exception as error:
                self._report(slot.pair, f"{slot.pair} stays as it was, since {error}")
        return changed

    async def _reload(self, slot: _Slot) -> None:
        """Load a pair anew beside its worker, which then gets no further batch."""
        if not (old := slot.worker):
            return
        try:
            new = await self._load(slot) if slot.pair in self._inventory.pairs else None
        except (NmtkitError, OSError) as error:
            self._report(slot.pair, f"{slot.pair} stays as it was, since {error}")
            return
        spare = new
        if slot.worker is old:  # or else it has been unloaded meanwhile
            slot.worker, slot.holds_memory, spare = new, bool(new), old
            log.info("%s is %s", slot.pair, "loaded anew" if new else "no longer served")
        if spare:
            self._retiring.add(task := asyncio.create_task(self._retire(slot, spare)))
            task.add_done_callback(self._retiring.discard)

    async def _retire(self, slot: _Slot, worker: _Worker) -> None:
        async with slot.lock:  # which it holds while it finishes its batch
            await worker.stop()

    def _report(self, subject: object, message: str) -> None:
        """Log an error, unless it was the last one of its subject."""
        if self._last_messages.get(subject) != message:
            log.error("%s", message)
        self._last_messages[subject] = message

    async def close(self) -> None:
        await asyncio.gather(*self._retiring)
        for slot in self._slots.values():
            await self._unload(slot)
