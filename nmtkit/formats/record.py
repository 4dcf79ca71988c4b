"""The record beside a translated file, which gives the state of each of the file's parts.

It is a hidden text file with a line for each part, so that it can be committed and merged.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Origin, State, Unit
from nmtkit.io.reader import Reader
from nmtkit.io.writer import locate_scratch_file

VERSION = 2
ANY_PLACE = "*"  # in a key, it stands for a place in a list or a page

_HEADING = "nmtkit record "
_FOOTER = "language", "former"  # the fields of a record that follow its rows, a line each
_ADVICE = "correct it, or delete it, after which all of that file counts as a person's"
SKETCH_BITS = 128  # with half as many, unrelated sentences too often look alike

RowState = Literal[
    "draft",
    "doubtful",
    "approved",
    "outdated",
    "copy",  # the source itself stands here: it has nothing to translate, or that failed
    "obsolete",  # a person's text whose source is gone
    "accepted",  # typed by a person, to approve whatever the target now has, even nothing
]
# Why a person's text is listed until somebody edits or accepts it.
Doubt = Literal[
    "",
    "same-as-source",
    "guessed",
    "joined",
    "extra",
    "rival",
    "retimed",
    "stranded",
    "partly-edited",
]


class Part(NamedTuple):
    """What has one row in the record: an entry's value, a paragraph, a code block or a cue.

    Most parts hold one unit. A plural entry holds two, and code holds none.
    """

    key: str  # such as `menu/open`. Parts like `steps/*/title` or `*p` are known by alignment
    text: str  # in a target, this is the translation
    units: Sequence[Unit] = ()
    line: int = 0
    frame: str = ""  # the markup or the notes around the text, which a person may change too
    basis: str = ""  # what a draft depends on besides the text, such as a correction
    layout: str = ""  # in a page, the blank lines and the marker before it, unless they are usual
    is_optional: bool = False  # a translated file does not need it
    is_bound: bool = False  # it would break the file without its source, as a list's item would
    # Only a bilingual target has these: the source that it holds, and the states that it marks.
    original: str | None = None
    states: frozenset[State] = frozenset()
    is_obsolete: bool = False  # the file keeps it, although the program no longer has it
    canonical: str = ""  # the text without what a formatter may respell, if that differs

    @property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.canonical or self.text)

    @property
    def frame_fingerprint(self) -> str:
        return self.frame and compute_fingerprint(self.frame)

    @property
    def is_in_page(self) -> bool:
        """Whether it is a block of a page or of subtitles, and so has its kind as its key."""
        return self.key.startswith(ANY_PLACE) and self.key[1:2] not in ("", "/")


class RecordedIssue(msgspec.Struct, frozen=True, omit_defaults=True):
    """An issue of a draft."""

    kind: str
    detail: str = ""
    unit: int = 0  # its index among the units of the part


class RecordRow(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a part was at the end of the last run. Texts are given by their fingerprints."""

    key: str
    state: RowState
    source: str = ""  # empty for what a person has added
    target: str = ""  # empty if the file does not have the part
    written_for: str = ""  # the earlier source that an outdated text translates
    replaced: tuple[str, str] = ("", "")  # an earlier source and its text, which may come back
    basis: str = ""
    frame: str = ""  # of the source
    layout: str = ""  # of the source
    sketches: tuple[str, str] = ("", "")  # of source and target, if the key does not identify them
    after: str = ""  # in a page, the start of the previous row's source, to notice a deleted line
    doubt: Doubt = ""
    quality: int | None = None  # of a draft; that of its worst unit, if it has several
    issues: tuple[RecordedIssue, ...] = ()
    # Where a doubtful draft is from.
    origin: Origin = "model"
    similarity: int = 0
    match: str = ""
    text: str = ""  # a person's text that had to leave the file

    @property
    def is_by_nmtkit(self) -> bool:
        return self.state in ("draft", "doubtful", "copy")


class Version1Row(NamedTuple):
    """A row of the first format, for an entry by its path or for a page's block of lines."""

    key: str
    author: Literal["nmtkit", "edited", "person"]
    source: str  # empty if the translation failed
    target: str


class Record(NamedTuple):
    """The content of a record file. One of version 1 has only `version_1_rows`."""

    rows: Sequence[RecordRow] = ()
    language: str = ""
    former: str = ""  # the fingerprint of the renamed file that this one started from
    version_1_rows: Sequence[Version1Row] = ()

    def to_lines(self) -> list[str]:
        rows = (msgspec.json.encode(row).decode() for row in self.rows)
        footer = (f"{name} {value}" for name in _FOOTER if (value := getattr(self, name)))
        return [f"{_HEADING}{VERSION}", *rows, *footer]


def join_key(keys: Iterable[str | None]) -> str:
    """Join an entry's key path into a part's key. None stands for a place in a list."""
    joined = "/".join(
        ANY_PLACE
        if key is None
        else key.replace("\\", "\\\\").replace("/", "\\/").replace(ANY_PLACE, "\\x")
        for key in keys
    )
    return joined.encode(errors="backslashreplace").decode()  # JSON may hold half a surrogate pair


def compute_fingerprint(content: str | bytes) -> str:
    """Return a short hash of content. For text, line ends and Unicode composition do not count."""
    if isinstance(content, str):
        composed = unicodedata.normalize("NFC", content.replace("\r\n", "\n"))
        content = composed.encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=6).hexdigest()


def compute_sketch(text: str) -> str:
    """Return the SimHash of a text's trigrams, by which an edited text can be recognised."""
    padded = f"  {unicodedata.normalize('NFC', text).casefold()} "
    trigrams = {padded[n : n + 3].encode(errors="surrogatepass") for n in range(len(padded) - 2)}
    if len(trigrams) % 2 == 0:  # a tied vote would make all short texts look alike
        trigrams.add(padded.encode(errors="surrogatepass"))
    size = SKETCH_BITS // 8
    hashes = b"".join([hashlib.blake2s(one, digest_size=size).digest() for one in trigrams])
    bits = f"{int.from_bytes(hashes):0{8 * len(hashes)}b}"
    votes = (2 * bits[n::SKETCH_BITS].count("1") > len(trigrams) for n in range(SKETCH_BITS))
    return f"{sum(vote << n for n, vote in enumerate(votes)):0{2 * size}x}"


def locate_record(target: Path) -> Path:
    target = target.resolve()
    return target.with_name(f".{target.name}.nmtkit")


def locate_pending_record(target: Path) -> Path:
    """Return the path at which a new record waits while the target is being replaced."""
    return Path(f"{locate_record(target)}.pending")


def locate_version_1_pending(target: Path, content: bytes) -> Path:
    """Return where version 1 had the pending record for a target with this content."""
    return Path(f"{locate_record(target)}.{compute_fingerprint(content)}")


def is_pending_record_due(target: Path) -> bool:
    """Tell whether a run was killed after it replaced the target, and before its record.

    A pending record is written after the target's scratch file, whose renaming commits both.
    """
    return locate_pending_record(target).is_file() and not locate_scratch_file(target).exists()


def read_record(target: Path, content: bytes) -> Record | None:
    """Read the record of a target that has this content, or return None if there is none."""
    pending = [locate_pending_record(target)] if is_pending_record_due(target) else []
    candidates = *pending, locate_version_1_pending(target, content), locate_record(target)
    path = next(filter(Path.is_file, candidates), None)
    if path is None:
        return None
    reader = Reader(path, compose=False, longest=None)
    heading, *lines = list(filter(None, map(str.strip, reader))) or [""]
    version = re.fullmatch(rf"{_HEADING}(\d{{1,9}})", heading)
    if not version:
        raise NmtkitError(f"{path} is no record of nmtkit's; {_ADVICE}")
    if int(version[1]) > VERSION:
        raise NmtkitError(f"{path} is from a newer nmtkit; upgrade this one")
    footer = dict(
        line.split(" ", 1) for line in lines if line.partition(" ")[0] in _FOOTER and " " in line
    )
    rows = [line for line in lines if line.partition(" ")[0] not in footer]
    try:
        if int(version[1]) == 1:
            return Record(version_1_rows=list(map(msgspec.json.Decoder(Version1Row).decode, rows)))
        decoded = list(map(msgspec.json.Decoder(RecordRow).decode, rows))
        return Record(decoded, footer.get("language", ""), footer.get("former", ""))
    except msgspec.DecodeError as error:
        if any(line.startswith("<<<<<<<") for line in lines):
            raise NmtkitError(
                f"{path} has a merge conflict; delete only its marks, and keep both sides' lines"
            ) from None
        raise NmtkitError(f"{path} is damaged ({error}); {_ADVICE}") from None
