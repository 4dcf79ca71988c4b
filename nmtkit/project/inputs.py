"""The files that TRAIN, VALID, TEST and EXTRA name, and whether they hold new data.

New data is other content, or another way to read it. A file's time proves nothing: mv, unzip and
rsync keep an old one.

The validation and test sets that make draws from the corpus when the user names none.
"""

import glob
import hashlib
import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nmtkit.corpus.files import are_parallel_sides, list_corpus_files
from nmtkit.errors import NmtkitError
from nmtkit.memory.loader import CORRECTIONS_FOLDER, has_files
from nmtkit.project.folder import hash_file
from nmtkit.project.settings import MakeSettings

SETS = ("TRAIN", "VALID", "TEST", "EXTRA")

_SWAP = r"""| awk -F'\t' -v OFS='\t' '{ print $2, $1 }'"""


def named(settings: MakeSettings, variable: str) -> list[str]:
    """The paths in a variable: as they stand if they exist, and else as a shell reads them."""
    value: str = getattr(settings, variable.lower())
    for words in ([value], value.split()):
        if all(map(os.path.exists, words)):
            return words
    try:
        words = [os.path.expanduser(word) for word in shlex.split(value)]  # noqa: PTH111
    except ValueError:
        raise NmtkitError(f"{variable} names a missing file, or has an unclosed quote") from None
    return [
        path
        for word in words
        for path in (not os.path.lexists(word) and sorted(glob.glob(word))) or [word]  # noqa: PTH207
    ]


def check_apart(paths: Sequence[str], work: Path) -> None:
    """Refuse a corpus folder in which make's own tables would turn up as new data."""
    for path in paths:
        if work.resolve().is_relative_to(Path(path).resolve()):
            raise NmtkitError(f"{work} lies inside the corpus folder {path}; keep the two apart")


def pairing(settings: MakeSettings, variable: str) -> str:
    """What follows `nmtkit pair` in the shell command that reads a set."""
    arguments, swapped = build_pair_arguments(settings, variable)
    return f"{arguments} {_SWAP}" if swapped else arguments


def build_pair_arguments(settings: MakeSettings, variable: str) -> tuple[str, bool]:
    """The arguments with which `pair` reads a set, and whether its sides then change places."""
    paths = named(settings, variable)
    files = shlex.join(f"./{path}" if path.startswith("-") else path for path in paths)
    command = f"{files} --langs {settings.src},{settings.trg} {settings.pair_flags}"
    encoding = re.search(r"--encoding[ =]+([\w-]+)", settings.pair_flags)
    if are_parallel_sides(paths, encoding[1] if encoding else None):
        return command, False
    if settings.table_direction == f"{settings.src}-{settings.trg}":
        return f"{command} {settings.table_flags}", False
    # `pair` checks the sides before they are swapped, and its last --langs counts.
    return f"{command} --langs {settings.trg},{settings.src} {settings.table_flags}", True


def describe_inputs(settings: MakeSettings) -> bytes:
    """The content of the work file `inputs`: the sets, how they are read, and their checksums."""
    sets = {variable: named(settings, variable) for variable in SETS}
    if not sets["EXTRA"]:
        del sets["EXTRA"]
    words = [word for name, paths in sets.items() for word in (f"{name.lower()}:", *paths)]
    heading = os.fsencode(" ".join([*words, settings.reading]) + "\n")
    return heading + b"".join(map(_checksums, [*sets.values(), corrections()]))


def corrections() -> list[str]:
    """The folder of corrections, if it holds any."""
    return [CORRECTIONS_FOLDER] if has_files(Path(CORRECTIONS_FOLDER)) else []


def has_new_data(settings: MakeSettings) -> bool:
    # A file that cannot be read may yet be downloaded. If not, its own stage reports it.
    with suppress(NmtkitError, FileNotFoundError):
        return (settings.folder / "inputs").read_bytes() != describe_inputs(settings)
    return True


def _checksums(paths: Sequence[str]) -> bytes:
    try:
        return b"".join(
            os.fsencode(f"{hash_file(file)} {file}\n") for file in list_corpus_files(paths)
        )
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None


def stamp_set(settings: MakeSettings, variable: str) -> str:
    """A word that any write to a set changes, even one that is undone again."""
    found = map(Path.stat, list_corpus_files(named(settings, variable)))
    times = [(status.st_ino, status.st_size, status.st_ctime_ns) for status in found]
    return hashlib.sha256(repr(times).encode()).hexdigest()


def confirm_set(settings: MakeSettings, variable: str, before: str) -> None:
    """Check that a set, untouched since the stamp `before`, has the recorded checksums."""
    recorded = (settings.folder / "inputs").read_bytes()
    same = b"\n" + _checksums(named(settings, variable)) in recorded
    if not same or stamp_set(settings, variable) != before:
        raise NmtkitError(f"the files of {variable} changed while make read them; run make again")


def choose_held_out_size(settings: MakeSettings, pairs: Path) -> str:
    """HELD_OUT, or else a twentieth of the pairs, up to 1,000."""
    with pairs.open("rb") as file:
        count = sum(1 for _ in file)
    if not count:
        raise NmtkitError(f"TRAIN holds no pairs; it is {settings.train}")
    return settings.held_out or str(min(max(count // 20, 1), 1000))


def read_held_out(settings: MakeSettings, path: Path) -> bytes:
    """A set that was drawn earlier, if the corpus is still read in the same way."""
    flags = Path(f"{path}.flags")
    if flags.exists() and os.fsdecode(flags.read_bytes()).strip() != settings.reading:
        raise NmtkitError(
            f"{path} was drawn with other options for pair; "
            f"remove {path.parent} to draw it again, or {flags} to keep it"
        )
    return path.read_bytes()
