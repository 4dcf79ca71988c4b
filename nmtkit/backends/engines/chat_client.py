"""The client of an OpenAI-compatible chat server."""

import os
import re
import time
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import msgspec
import urllib3

from nmtkit.backends.engines.settings import CHAT_TIMEOUT, KEY_VARIABLE, EngineSettings
from nmtkit.errors import EngineOutage, NmtkitError, quote

_RETRY = urllib3.Retry(
    total=5,
    connect=3,
    read=1,
    other=0,
    allowed_methods=None,  # asking again changes nothing
    status_forcelist=(408, 409, 429, 500, 502, 503, 504),
    backoff_factor=0.5,
    retry_after_max=120,
    raise_on_status=False,
)
_TIMED_OUT = 0  # in place of a status
# These may be one text's fault, as when it is too long. So many in a row are the server's.
_MOST_IN_A_ROW = {400: 10, 413: 10, 422: 10, 500: 5, 502: 3, 504: 3, _TIMED_OUT: 3}
_MAX_ANSWER = 1 << 20  # bytes
_THINKING_TOKENS = 8192
_THOUGHTS = re.compile(r"(?s)\A\s*<think>.*?(?:</think>|\Z)")


class RefusedText(Exception):
    """The error for one prompt that a working server does not answer."""


class ChatMessage(msgspec.Struct, frozen=True):
    role: str
    content: str


_PROBE = ChatMessage("system", "Repeat the message."), ChatMessage("user", "1")


class ChatAnswer(NamedTuple):
    """What a server says to one prompt."""

    text: str
    fault: str = ""  # why it is no whole answer


class _Reply(msgspec.Struct):
    content: str | None = None
    reasoning: str | None = None  # as Ollama and vLLM call it
    reasoning_content: str | None = None  # as llama.cpp does


class _Choice(msgspec.Struct):
    message: _Reply
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


class _Response(NamedTuple):
    status: int
    body: bytes
    location: str


class ChatClient:
    """Sends prompts to the one server that the user has named. It follows no redirect."""

    def __init__(self, settings: EngineSettings) -> None:
        self.url, self.model = settings.build_url(), settings.model
        self._timeout = settings.timeout or CHAT_TIMEOUT
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise NmtkitError(f"{KEY_VARIABLE} has a character that no key has; copy it again")
        self._pool = _open_pool(self.url)
        self._thinking_tokens = 0  # until the model shows that it thinks before it answers
        self._refusals = 0  # since the last answer

    def ask(self, messages: Sequence[ChatMessage], max_tokens: int) -> ChatAnswer:
        """Return the server's answer, or raise RefusedText or EngineOutage."""
        response = self._post(messages, max_tokens + self._thinking_tokens, _RETRY)
        if response.status != 200:
            self._refusals += 1
            is_rare = self._refusals < _MOST_IN_A_ROW.get(response.status, 0)
            if is_rare and self._post(_PROBE, 1, False).status == 200:
                raise RefusedText(self._explain_status(response))
            raise EngineOutage(self._explain_status(response))
        self._refusals = 0
        try:
            choice = msgspec.json.decode(response.body, type=_Completion).choices[0]
        except (ValueError, IndexError, RecursionError):
            if response.body.lstrip().startswith(b"{") and b'"choices"' in response.body:
                return ChatAnswer("", "it is no text")
            raise EngineOutage(
                f"{self.url} answered {self._quote(response)}, which is no chat completion; "
                "give the address of an OpenAI-compatible API"
            ) from None
        reply = choice.message
        text, thoughts = _THOUGHTS.subn("", reply.content or "")
        if choice.finish_reason not in ("length", "content_filter"):
            return ChatAnswer(text)
        if (thoughts or reply.reasoning or reply.reasoning_content) and not self._thinking_tokens:
            self._thinking_tokens = _THINKING_TOKENS
            return self.ask(messages, max_tokens)
        return ChatAnswer("", "it did not end")

    def _post(
        self, messages: Sequence[ChatMessage], max_tokens: int, retries: urllib3.Retry | bool
    ) -> _Response:
        fields = {"model": self.model} if self.model else {}
        body = {**fields, "messages": messages, "temperature": 0, "max_tokens": max_tokens}
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {self._key}"} if self._key else {}
        try:
            response = self._pool.request(
                "POST",
                self.url,
                body=msgspec.json.encode(body),
                headers=headers,
                timeout=self._timeout,
                retries=retries,
                redirect=False,
                preload_content=False,
            )
            content = self._read_body(response)
        except urllib3.exceptions.HTTPError as error:
            cause = getattr(error, "reason", None) or error
            if isinstance(cause, urllib3.exceptions.ReadTimeoutError):
                return _Response(_TIMED_OUT, b"", "")
            reason = quote(str(cause.__cause__ or cause), 200)
            raise EngineOutage(
                f"cannot reach {self.url}: {reason}; start its server, and run again"
            ) from None
        return _Response(response.status, content, response.headers.get("Location", ""))

    def _read_body(self, response: urllib3.BaseHTTPResponse) -> bytes:
        """Read a body within the limits of size and time, however slowly it trickles in."""
        content, deadline = b"", time.monotonic() + self._timeout
        while chunk := response.read1(1 << 16):
            content += chunk
            if len(content) > _MAX_ANSWER or time.monotonic() > deadline:
                response.close()
                raise EngineOutage(f"the answer of {self.url} does not end; check that server")
        response.release_conn()
        return content

    def _explain_status(self, response: _Response) -> str:
        if response.status == _TIMED_OUT:
            advice = "if it is only slow, raise engine-timeout"
            return f"{self.url} gave no answer in {self._timeout:g} s; {advice}"
        if 300 <= response.status < 400:
            target = quote(self._hide_key(response.location), 200)
            return f"{self.url} redirects to {target}; if you trust that, name it as the engine"
        advice = "run again later"
        if response.status in (401, 403):
            advice = f"put its key into {KEY_VARIABLE}"
        elif response.status < 500 and response.status != 429:
            advice = "check its address and its engine-model"
        return f"{self.url} answered {response.status}, {self._quote(response)}; {advice}"

    def _quote(self, response: _Response) -> str:
        return quote(self._hide_key(" ".join(response.body.decode(errors="replace").split())), 300)

    def _hide_key(self, text: str) -> str:
        return text.replace(self._key, "…") if self._key else text


def _open_pool(url: str) -> urllib3.PoolManager:
    """Open the connections to a server. Only HTTPS takes a proxy, which then cannot read along."""
    address = urlsplit(url)
    proxy = getproxies().get("https") if address.scheme == "https" else None
    if not proxy or proxy_bypass(address.netloc):
        return urllib3.PoolManager()
    try:
        login = urllib3.make_headers(proxy_basic_auth=urllib3.util.parse_url(proxy).auth)
        return urllib3.ProxyManager(proxy, proxy_headers=login)
    except (ValueError, urllib3.exceptions.HTTPError):
        raise NmtkitError("HTTPS_PROXY must be a URL such as http://proxy:3128") from None
