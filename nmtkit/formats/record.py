"""The record beside a translated file, which says who wrote each part and from what source.

It is a hidden text file with a line for each part, so that it can be committed and merged.
"""

import glob
import hashlib
import json
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import write_lines

VERSION = 1

_HEADING = "nmtkit record "
_ADVICE = "correct it, or delete it, after which all of that file counts as a person's"

Author = Literal["nmtkit", "edited", "person"]  # `edited` is nmtkit's draft, changed by a person


class RecordRow(NamedTuple):
    """What is known of one entry, or one block of a page. Texts are given by their fingerprints."""

    key: str  # empty for a block of a page, whose rows are in the page's order
    author: Author
    source: str  # the source that the target translates; empty if it is to be translated again
    target: str

    def is_draft(self, target: str) -> bool:
        """Tell whether a target with this fingerprint is nmtkit's own, and has not been edited."""
        return self.author == "nmtkit" and self.target == target

    def is_outdated(self, source: str, target: str) -> bool:
        """Tell whether the source has changed, and no person is known to have revised for that."""
        is_revised = self.author != "nmtkit" and self.target != target
        return bool(self.source) and self.source != source and not is_revised

    def attribute_to_person(self, source: str, target: str) -> "RecordRow":
        """Return the row for a target that a person wrote. An outdated one keeps its old source."""
        source = self.source if self.is_outdated(source, target) else source
        author: Author = "person" if self.author == "person" else "edited"
        return RecordRow(self.key, author, source, target)


def build_row_key(keys: Sequence[str]) -> str:
    """Join an entry's key path with slashes, into the key of its row in the record."""
    return "/".join(key.replace("\\", "\\\\").replace("/", "\\/") for key in keys)


def compute_fingerprint(content: str | bytes) -> str:
    """Return a short hash of content. For text, line ends and Unicode composition do not count."""
    if isinstance(content, str):
        composed = unicodedata.normalize("NFC", content.replace("\r\n", "\n"))
        content = composed.encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=6).hexdigest()


def locate_record(target: Path) -> Path:
    target = target.resolve()
    return target.with_name(f".{target.name}.nmtkit")


def _locate_pending_record(target: Path, content: bytes) -> Path:
    """Return the path at which a new record waits while `content` is replacing the target."""
    return Path(f"{locate_record(target)}.{compute_fingerprint(content)}")


def read_record(target: Path, content: bytes) -> list[RecordRow]:
    """Read the record of a target that has this content. It is empty if nmtkit never wrote it."""
    candidates = _locate_pending_record(target, content), locate_record(target)
    path = next(filter(Path.is_file, candidates), None)
    if path is None:
        return []
    heading, *lines = list(filter(str.strip, Reader(path))) or [""]
    version = heading.removeprefix(_HEADING).strip()
    if not (heading.startswith(_HEADING) and version.isdecimal()):
        raise NmtkitError(f"{path} is no record of nmtkit's; {_ADVICE}")
    if int(version[:9]) > VERSION:
        raise NmtkitError(f"{path} is from a newer nmtkit; upgrade this one")
    try:
        return list(map(msgspec.json.Decoder(RecordRow).decode, lines))
    except msgspec.DecodeError as error:
        raise NmtkitError(f"{path} is damaged, perhaps by a merge ({error}); {_ADVICE}") from None


@contextmanager
def update_record(target: Path, content: bytes, rows: Sequence[RecordRow]) -> Iterator[None]:
    """Replace a target's record with these rows, while the `with` block writes it `content`.

    The target and its record agree even if the run is killed between the two.
    """
    pending, record = _locate_pending_record(target, content), locate_record(target)
    lines = [f"{_HEADING}{VERSION}", *map(json.dumps, rows)]
    if record.is_file() and not pending.exists() and list(Reader(record)) == lines:
        yield
        return
    write_lines(pending, lines)
    try:
        yield
    except NmtkitError:
        pending.unlink()
        raise
    had_record = record.exists()
    pending.replace(record)
    if had_record:
        for leftover in record.parent.glob(f"{glob.escape(record.name)}.*"):
            leftover.unlink()  # of a run that was killed
