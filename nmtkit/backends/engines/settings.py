"""What a user says of an engine, on the command line or in nmtkit.toml. No model file has this."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from nmtkit.errors import NmtkitError
from nmtkit.text.languages import fill_languages

KEY_VARIABLE = "NMTKIT_ENGINE_KEY"
COMMAND_TIMEOUT, CHAT_TIMEOUT = 60, 120  # seconds. A server may first have to load its model
MAX_TIMEOUT = 86_400

_URL = re.compile(r"\s*[A-Za-z][\w+.-]*://")
_URL_WITHOUT_SCHEME = re.compile(r"\s*(?:[\w.-]+:\d+|localhost)(?:/|$)")
_CHAT_PATH = "/chat/completions"


class EngineSettings(NamedTuple):
    """An engine as its user has named it."""

    engine: str  # a command or a URL
    model: str = ""  # the one that a server is to use
    timeout: float | None = None  # seconds of silence that count as a hang
    folder: Path = Path()  # in which a command runs

    @property
    def is_server(self) -> bool:
        return bool(_URL.match(self.engine))

    def describe(self) -> str:
        """Return a short name for a table: the server's model or host, or the command's program."""
        if self.is_server:
            return self.model or urlsplit(self.build_url()).netloc
        return Path(self.build_command(("", ""))[0]).name

    def check(self) -> None:
        """Refuse settings that cannot work. The message goes on from the word `engine`."""
        if self.is_server:
            self.build_url()
        elif _URL_WITHOUT_SCHEME.match(self.engine):
            raise NmtkitError("looks like a server's address; begin it with http:// or https://")
        elif not self.build_command(("", "")):
            raise NmtkitError("is empty; give a command or a URL")
        elif self.model:
            raise NmtkitError("is a command, and only a server takes an engine-model")

    def build_command(self, locales: tuple[str, str]) -> list[str]:
        """Split the command as a shell would, and fill in the languages."""
        try:
            words = shlex.split(self.engine)
        except ValueError as error:
            raise NmtkitError(f"cannot be split into words: {str(error).lower()}") from None
        return [fill_languages(word, *locales).replace("{locale}", locales[1]) for word in words]

    def build_url(self) -> str:
        """Return the address of the server's chat completions. No message quotes a secret in it."""
        try:
            url = urlsplit(self.engine.strip())
            is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            is_valid = False
        if not is_valid or re.search(r"\s", self.engine.strip()):
            raise NmtkitError("is no valid URL; give one such as http://localhost:11434/v1")
        if "@" in url.netloc or url.query or url.fragment:
            raise NmtkitError(f"can have no password and no query; put a key into {KEY_VARIABLE}")
        path = url.path.rstrip("/").removesuffix(_CHAT_PATH) if url.path.strip("/") else "/v1"
        return url._replace(path=path + _CHAT_PATH).geturl()
