"""A guarded HTTP server: who may ask, how much, and how it stops. It knows nothing of the APIs."""

import asyncio
import hmac
import ipaddress
import json
import logging
import signal
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from nmtkit.errors import NmtkitError, quote
from nmtkit.report import log, notify

MAX_BODY = 1 << 20  # bytes
MAX_REQUESTS = 512  # at a time

_MAX_FIELDS = 2000
_BODY_SECONDS, _IDLE_SECONDS, _SHUTDOWN_SECONDS = 10, 75, 300
_SETUP_SECONDS = 0.05  # for a connection that has just been accepted
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_MALFORMED = (
    *(ValueError, TypeError, LookupError, RuntimeError),
    *(HttpProcessingError, web.RequestPayloadError),
)
_SIGNALS = signal.SIGTERM, signal.SIGINT


class Refusal(Exception):
    """An answer that is not 200, with a message for the client."""

    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Fields:
    """A request's parameters, from its query and from its body, which is JSON or a form."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    @classmethod
    async def read(cls, request: web.Request) -> "Fields":
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                if request.content_type == "multipart/form-data":
                    return cls(_group([*request.query.items(), *(await request.post()).items()]))
                body = (await request.read()).decode("utf-8-sig")
            if request.content_type != "application/json" and not body.lstrip().startswith("{"):
                form = parse_qsl(body, True, errors="strict", max_num_fields=_MAX_FIELDS)
                return cls(_group([*request.query.items(), *form]))
            return cls(_group(request.query.items()) | json.loads(body or "{}"))
        except TimeoutError:
            raise Refusal(408, f"the body did not arrive within {_BODY_SECONDS} s") from None
        except _MALFORMED:
            raise Refusal(400, "the body must be a JSON object or a form, in UTF-8") from None

    def get(self, name: str) -> Any:
        return self._values.get(name)

    def get_text(self, name: str, default: str | None = None) -> str:
        """Return a string. One without a `default` is required."""
        if (value := self.get(name) or default) is None:
            raise Refusal(400, f"{name} is missing")
        if not isinstance(value, str):
            raise Refusal(400, f"{name} must be one string")
        return value

    def list_texts(self, name: str, is_required: bool = True) -> list[str]:
        """Return a string as a list of one, or a list of strings as it is."""
        if (value := self.get(name)) is None and is_required:
            raise Refusal(400, f"{name} is missing")
        texts = value if isinstance(value, list) else [] if value is None else [value]
        if not all(isinstance(text, str) for text in texts):
            raise Refusal(400, f"{name} must be a string or a list of strings")
        return texts

    def get_choice(self, name: str, choices: tuple[str, ...]) -> str:
        """Return one of these strings, by default the first."""
        if (value := self.get_text(name, choices[0]).lower()) not in choices:
            raise Refusal(400, f"{name} is {' or '.join(choices)}, and not {quote(value)}")
        return value


def _group(fields: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Return a form's values by name. A name that is repeated gets a list."""
    values = defaultdict(list)
    for name, value in fields:
        values[name.removesuffix("[]")].append(value)
    return {name: own[0] if len(own) == 1 else own for name, own in values.items()}


def is_loopback(host: str) -> bool:
    """Say whether a name or an address is this machine's own, without asking any name server."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Decides which requests are let in, and answers any fault as JSON, without logging a text.

    `pages` are the paths that a link on another site may open. That site cannot read the answer.
    """

    def __init__(self, host: str, key: str, pages: tuple[str, ...] = ()) -> None:
        self._is_local, self._key, self._pages = is_loopback(host), key, pages
        self._running = 0

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    async def read_fields(self, request: web.Request) -> Fields:
        """Read the parameters of a request, and refuse it if it lacks the server's key."""
        fields = await Fields.read(request)
        header = request.headers.get("Authorization", "").partition(" ")[2]
        given = (header, fields.get("api_key"), fields.get("auth_key"))
        if self._key and not any(isinstance(one, str) and self._is_key(one) for one in given):
            raise Refusal(403, "the API key is missing or wrong")
        return fields

    def _is_key(self, given: str) -> bool:
        sides = (text.strip().encode(errors="replace") for text in (given, self._key))
        return hmac.compare_digest(*sides)

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._running += 1
        try:
            self._check(request)
            response = await handler(request)
        except Refusal as refusal:
            response = _build_error(refusal.status, refusal.message)
        except web.HTTPException as error:
            response = _build_error(error.status, error.text or error.reason)
        except Exception as error:
            log.error("a request failed with %s, which is a bug", type(error).__name__)
            response = _build_error(500, f"{error!r:.200}, which is a bug")
        finally:
            self._running -= 1
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    def _check(self, request: web.Request) -> None:
        """Refuse what a web page sends, and what is past a limit, before any body is read."""
        try:
            name = request.url.host or ""
        except ValueError:
            name = ""
        # A page can point its own name at this machine. On other addresses, the key stops it.
        if self._is_local and not is_loopback(name):
            raise Refusal(403, "this server answers only as localhost")
        own = f"http://{request.host}"
        origin = request.headers.get("Origin")
        is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        is_link = request.headers.get("Sec-Fetch-Dest") == "document"
        if origin is None and is_foreign and not (is_link and request.path in self._pages):
            origin = ""  # as for an image or a script
        if not (origin in (None, own) or str(origin).startswith(_EXTENSIONS)):
            raise Refusal(403, "web pages may not use this server")
        if (request.content_length or 0) > MAX_BODY:
            raise Refusal(413, f"a request has at most {MAX_BODY:,} bytes; split it")
        if self._running > MAX_REQUESTS:
            raise Refusal(429, "too many requests are waiting; try again in a moment")


def _build_error(status: int, message: str) -> web.Response:
    """Build an error with the fields of both APIs."""
    headers = {"Retry-After": "1"} if status == 429 else {}
    return web.json_response({"error": message, "message": message}, status=status, headers=headers)


async def listen(routes: Iterable[web.RouteDef], guard: Guard, host: str, port: int) -> None:
    """Answer requests until SIGTERM or SIGINT, and then finish those that have begun."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in _SIGNALS:
        loop.add_signal_handler(number, stopping.set)
    async with open_server(routes, guard, host, port) as url:
        notify("listening on %s", url)
        await stopping.wait()
        for number in _SIGNALS:  # so that a second signal ends the server at once
            loop.remove_signal_handler(number)
            signal.signal(number, signal.SIG_DFL)


@asynccontextmanager
async def open_server(
    routes: Iterable[web.RouteDef],
    guard: Guard,
    host: str,
    port: int,
    shutdown_seconds: float = _SHUTDOWN_SECONDS,
) -> AsyncIterator[str]:
    """Answer requests during the `with` block, which is given the server's URL.

    Afterwards, the requests that have begun get `shutdown_seconds` to finish.
    """
    application = web.Application(middlewares=[guard.admit], client_max_size=MAX_BODY)
    application.add_routes(routes)
    silent = logging.Logger("http")  # aiohttp would quote a malformed request
    silent.disabled = True
    runner = web.AppRunner(
        application,
        access_log=None,
        logger=silent,
        auto_decompress=False,
        handler_cancellation=True,
        keepalive_timeout=_IDLE_SECONDS,
        shutdown_timeout=shutdown_seconds,
    )
    loop = asyncio.get_running_loop()
    await runner.setup()
    assert runner.server
    try:
        try:
            server = await loop.create_server(runner.server, host, port, backlog=MAX_REQUESTS)
        except OSError as error:
            advice = "choose another --host or --port"
            raise NmtkitError(f"cannot listen on {host}: {error.strerror}; {advice}") from None
        name = f"[{host}]" if ":" in host else host
        try:
            yield f"http://{name}:{server.sockets[0].getsockname()[1]}"
        finally:
            await _stop_listening(server)
    finally:
        await runner.cleanup()


async def _stop_listening(server: asyncio.Server) -> None:
    """Close the listening sockets, once the connections that they have accepted are set up.

    Otherwise asyncio would neither serve nor close such a connection, and its client would hang.
    """
    for listener in server.sockets:
        asyncio.get_running_loop().remove_reader(listener)
    await asyncio.sleep(_SETUP_SECONDS)
    server.close()
