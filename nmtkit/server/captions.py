"""The page of `captions`: its static files, and a stream of Server-Sent Events with its lines.

Every event holds the whole screen. So a viewer who joins late needs no history, and a slow one
skips to the newest screen instead of having a queue.
"""

import asyncio
import json
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from importlib.resources import files
from threading import Thread
from typing import Any, TypeVar

from aiohttp import web

from nmtkit.captions.lines import CaptionLine
from nmtkit.report import notify
from nmtkit.server.http import Guard, open_server

T = TypeVar("T")

_HEARTBEAT_SECONDS = 5  # page/captions.js reconnects after it has missed three
_STALL_SECONDS = 30  # that a viewer may take no data, before it is dropped
_SHUTDOWN_SECONDS = 0.25
_FILES = {
    "/": ("captions.html", "text/html"),
    "/captions.css": ("captions.css", "text/css"),
    "/captions.js": ("captions.js", "text/javascript"),
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",  # the guard's own comes too late for a stream
}


class _Broadcast:
    """The current screen, which is sent to every viewer whenever it changes."""

    def __init__(self, guard: Guard, width: int) -> None:
        self._guard, self._width = guard, width
        self._lines: list[CaptionLine] = []
        self._changed = asyncio.Event()
        self._is_over = False

    def show(self, lines: list[CaptionLine]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._wake_viewers()

    def end(self) -> None:
        self._is_over = True
        self._wake_viewers()

    def _wake_viewers(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _build_event(self) -> bytes:
        lines = [{"number": line.number, "text": line.text} for line in self._lines]
        screen = json.dumps({"width": self._width, "lines": lines}, ensure_ascii=False)
        return f"data: {screen}\n\n".encode()

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """Send one viewer the screen: now, after each change, and as a heartbeat."""
        await self._guard.read_fields(request)
        response = web.StreamResponse(headers=_HEADERS | {"Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            while True:
                changed, is_last = self._changed, self._is_over
                async with asyncio.timeout(_STALL_SECONDS):
                    await response.write(self._build_event())
                if is_last:
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        return response


def _build_file_route(path: str, name: str, kind: str) -> web.RouteDef:
    """Build the route of one of the page's files. They hold no captions, so they need no key."""
    text = files("nmtkit.server").joinpath("page", name).read_text("utf-8")

    async def answer(request: web.Request) -> web.Response:
        return web.Response(text=text, content_type=kind, headers=_HEADERS)

    return web.get(path, answer)


@contextmanager
def serve_page(
    host: str, port: int, key: str, width: int
) -> Iterator[Callable[[list[CaptionLine]], None]]:
    """Serve the page during the `with` block, which is given a function that shows lines on it.

    The server runs in a thread of its own, so that no viewer can hold up the caller.
    """
    guard = Guard(host, key, pages=("/",))
    broadcast = _Broadcast(guard, width)
    routes = [_build_file_route(path, *file) for path, file in _FILES.items()]
    routes.append(web.get("/events", broadcast.stream, allow_head=False))
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def run(coroutine: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result()

    def show(lines: list[CaptionLine]) -> None:
        loop.call_soon_threadsafe(broadcast.show, lines)

    try:
        server = open_server(routes, guard, host, port, _SHUTDOWN_SECONDS)
        url = run(stack.enter_async_context(server))
        stack.callback(broadcast.end)
        notify("the captions are at %s/%s", url, "#key=YOUR_KEY" if key else "")
        yield show
    finally:
        run(stack.aclose())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
