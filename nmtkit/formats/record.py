"""The record, beside a translated file, of which parts nmtkit wrote and from what source.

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
ENDING = ".nmtkit"
OUTDATED = "its source has changed since a person wrote it"

_HEADING = "nmtkit record "

Author = Literal["nmtkit", "edited", "person"]  # `edited` is nmtkit's, changed by a person


class RecordRow(NamedTuple):
    key: str  # empty for a block of a page, whose rows are in the page's order
    author: Author
    source: str  # the fingerprint of the source that the target is for; empty if it failed
    target: str  # the target's fingerprint

    def is_draft(self, target: str) -> bool:
        """Whether a target with this fingerprint is nmtkit's own, untouched."""
        return self.author == "nmtkit" and self.target == target

    def is_outdated(self, source: str, target: str) -> bool:
        """Whether the source has changed, and nobody is known to have followed it."""
        follows = self.author != "nmtkit" and self.target != target
        return bool(self.source) and self.source != source and not follows

    def after_edit(self, source: str, target: str) -> "RecordRow":
        """The row for a part that is now a person's."""
        source = self.source if self.is_outdated(source, target) else source
        return RecordRow(
            self.key, "person" if self.author == "person" else "edited", source, target
        )


def build_row_key(keys: Sequence[str]) -> str:
    return "/".join(key.replace("\\", "\\\\").replace("/", "\\/") for key in keys)


def compute_fingerprint(content: str | bytes) -> str:
    if isinstance(content, str):
        composed = unicodedata.normalize("NFC", content.replace("\r\n", "\n"))
        content = composed.encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=6).hexdigest()


def locate_record(target: Path) -> Path:
    target = target.resolve()
    return target.with_name(f".{target.name}{ENDING}")


def _pending(target: Path, content: bytes) -> Path:
    """Where the record of this content waits while the target is being replaced by it."""
    return Path(f"{locate_record(target)}.{compute_fingerprint(content)}")


def read_record(target: Path, content: bytes) -> list[RecordRow]:
    """The rows for a target that has this content. There are none if nmtkit never wrote it."""
    path = next(filter(Path.is_file, (_pending(target, content), locate_record(target))), None)
    if path is None:
        return []
    cure = "mend it, or delete it, after which all of that file counts as a person's"
    heading, *lines = list(filter(str.strip, Reader(path))) or [""]
    version = heading.removeprefix(_HEADING).strip()
    if not (heading.startswith(_HEADING) and version.isdecimal()):
        raise NmtkitError(f"{path} is no record of nmtkit's; {cure}")
    if int(version[:9]) > VERSION:
        raise NmtkitError(f"{path} is from a newer nmtkit; upgrade this one")
    try:
        return list(map(msgspec.json.Decoder(RecordRow).decode, lines))
    except msgspec.DecodeError as error:
        raise NmtkitError(f"{path} is damaged, perhaps by a merge ({error}); {cure}") from None


@contextmanager
def recording(target: Path, content: bytes, rows: Sequence[RecordRow]) -> Iterator[None]:
    """Record the content that the block writes. However it ends, target and record agree."""
    pending, record = _pending(target, content), locate_record(target)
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
    was_there = record.exists()
    pending.replace(record)
    for left in record.parent.glob(f"{glob.escape(record.name)}.*") if was_there else ():
        left.unlink()  # by a run that was killed
