"""A project's sets of pairs: the files that TRAIN, VALID, TEST and EXTRA name, and held-out sets.

It also decides whether the files hold new data, which is other pairs or another way to read them.
A file's time proves nothing, since mv, unzip and rsync keep an old one. So checksums are compared
first. If those differ, the pairs are, since the change may be in another language only.
"""

import glob
import hashlib
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nmtkit.corpus.files import are_parallel_sides, list_corpus_files
from nmtkit.errors import NmtkitError
from nmtkit.formats.registry import identify_format
from nmtkit.io.writer import open_atomic
from nmtkit.memory.loader import has_files
from nmtkit.project.folder import Project, hash_file
from nmtkit.project.settings import MakeSettings
from nmtkit.text.plurals import has_several_plurals

SETS = ("TRAIN", "VALID", "TEST", "EXTRA")

_WITH_PLURALS = frozenset({"po", "mo", "ts", "xcstrings"})
_SWAP_SIDES = r"""| awk -F'\t' -v OFS='\t' '{ print $2, $1 }'"""


def list_set_paths(settings: MakeSettings, variable: str) -> list[str]:
    """Return the paths in a variable: as they stand if they exist, or else as a shell reads it."""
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


def list_all_set_paths(settings: MakeSettings) -> list[str]:
    """Return the paths in TRAIN, VALID, TEST and EXTRA together."""
    return [path for variable in SETS for path in list_set_paths(settings, variable)]


def list_sets_with_plurals(settings: MakeSettings) -> list[str]:
    """Return the training sets that may show more plural forms than a singular and a plural."""

    def has_catalogue(variable: str) -> bool:
        with suppress(NmtkitError):  # a file may yet be downloaded, or its own stage reports it
            files = list_corpus_files(list_set_paths(settings, variable))
            return not _WITH_PLURALS.isdisjoint(map(identify_format, files))
        return False

    sets = ("TRAIN", "EXTRA") if has_several_plurals(settings.trg) else ()
    return list(filter(has_catalogue, sets))


def list_correction_paths(project: Project) -> list[str]:
    """Return the folder of corrections as a list of one path, or no path if it holds none."""
    return [str(project.corrections)] if has_files(project.corrections) else []


def check_outside_corpus(paths: Sequence[str], work: Path) -> None:
    """Refuse a work folder inside a corpus folder, where make's own tables would be new data."""
    for path in paths:
        if work.resolve().is_relative_to(Path(path).resolve()):
            raise NmtkitError(f"{work} lies inside the corpus folder {path}; keep the two apart")


def build_pair_pipeline(settings: MakeSettings, variable: str) -> str:
    """Return what follows `nmtkit pair` in the shell command that reads a set."""
    arguments, swapped = build_pair_arguments(settings, variable)
    return f"{arguments} {_SWAP_SIDES}" if swapped else arguments


def build_pair_arguments(settings: MakeSettings, variable: str) -> tuple[str, bool]:
    """Return the arguments with which `pair` reads a set, and whether to swap its sides then."""
    paths = list_set_paths(settings, variable)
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
    """Return the content of the inputs record: a line of paths and options, and the checksums."""
    sets = {variable: list_set_paths(settings, variable) for variable in SETS}
    if not sets["EXTRA"]:
        del sets["EXTRA"]
    words = [word for name, paths in sets.items() for word in (f"{name.lower()}:", *paths)]
    heading = os.fsencode(" ".join([*words, settings.reading]) + "\n")
    corrections = list_correction_paths(settings.project)
    return heading + b"".join(map(_list_checksums, [*sets.values(), corrections]))


def has_new_data(settings: MakeSettings) -> bool:
    """Return whether the corpus now gives other pairs than those the work files were made from."""
    # A file that cannot be read may yet be downloaded. If not, its own stage reports it.
    with suppress(NmtkitError, FileNotFoundError):
        project = settings.project
        known = _read_known_inputs(project)
        if describe_inputs(settings) in known:
            return False
        stamps = [stamp_set(settings, variable) for variable in SETS]
        current = describe_inputs(settings)  # again, so that the stamps cover it
        if (
            _drop_set_checksums(project, current) == _drop_set_checksums(project, known[0])
            and all(_gives_same_pairs(settings, variable) for variable in SETS)
            and stamps == [stamp_set(settings, variable) for variable in SETS]
        ):
            if not settings.is_dry_run:
                _record_equivalent_inputs(project, current)
            return False
    return True


def _read_known_inputs(project: Project) -> list[bytes]:
    """Return the inputs record, and any later description that was found to give the same pairs."""
    known = [project.inputs_record.read_bytes()]
    with suppress(FileNotFoundError):
        checksum, _, equivalent = project.equivalent_inputs_record.read_bytes().partition(b"\n")
        if checksum == hash_file(project.inputs_record).encode():
            known.append(equivalent)
    return known


def _record_equivalent_inputs(project: Project, description: bytes) -> None:
    """Record that these inputs give the pairs of the inputs record, so that they are read once.

    The inputs record itself stays untouched, since every work file depends on it.
    """
    # Another make may be writing it, and without it the next check is only slower.
    with suppress(NmtkitError), open_atomic(project.equivalent_inputs_record) as file:
        file.write(f"{hash_file(project.inputs_record)}\n".encode() + description)


def _drop_set_checksums(project: Project, description: bytes) -> list[bytes]:
    """Return the lines of an inputs record in which any change counts: heading and corrections."""
    heading, *lines = description.split(b"\n")
    corrections = os.fsencode(f"{project.corrections}/")
    return [heading, *(line for line in lines if line.partition(b" ")[2].startswith(corrections))]


def _gives_same_pairs(settings: MakeSettings, variable: str) -> bool:
    """Read a set again as the make rules do, and return whether that matches its work file."""
    if not list_set_paths(settings, variable):
        return True
    pairs = settings.project.locate_pairs(variable)
    if pairs.stat().st_mtime_ns < settings.project.inputs_record.stat().st_mtime_ns:
        return False  # a run was stopped before it had read the recorded files
    command = f"{settings.nmtkit} pair {build_pair_pipeline(settings, variable)}"
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", f"{command} | cmp -s - {shlex.quote(str(pairs))}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    return done.returncode == 0


def _list_checksums(paths: Sequence[str]) -> bytes:
    """Return a line with the checksum and the name of each corpus file at or under these paths."""
    try:
        lines = (f"{hash_file(file)} {file}\n" for file in list_corpus_files(paths))
        return os.fsencode("".join(lines))
    except OSError as error:
        raise NmtkitError(f"cannot read {error.filename}: {error.strerror}") from None


def stamp_set(settings: MakeSettings, variable: str) -> str:
    """Return a digest that any write to a set's files changes, even one that is undone again."""
    found = map(Path.stat, list_corpus_files(list_set_paths(settings, variable)))
    times = [(status.st_ino, status.st_size, status.st_ctime_ns) for status in found]
    return hashlib.sha256(repr(times).encode()).hexdigest()


def confirm_set(settings: MakeSettings, variable: str, before: str) -> None:
    """Check that a set is untouched since the stamp `before`, and has the recorded checksums."""
    checksums = b"\n" + _list_checksums(list_set_paths(settings, variable))
    is_recorded = any(checksums in known for known in _read_known_inputs(settings.project))
    if not is_recorded or stamp_set(settings, variable) != before:
        raise NmtkitError(f"the files of {variable} changed while make read them; run make again")


def choose_held_out_size(settings: MakeSettings, pairs: Path) -> str:
    """Return how many pairs to hold out: HELD_OUT, or else a twentieth of them, up to 1,000."""
    with pairs.open("rb") as file:
        count = sum(1 for _ in file)
    if not count:
        raise NmtkitError(f"TRAIN holds no pairs; it is {settings.train}")
    return settings.held_out or str(min(max(count // 20, 1), 1000))


def read_held_out(settings: MakeSettings, path: Path) -> bytes:
    """Return a held-out set that was drawn earlier, unless the corpus is now read differently."""
    flags = Path(f"{path}.flags")
    if flags.exists() and os.fsdecode(flags.read_bytes()).strip() != settings.reading:
        raise NmtkitError(
            f"{path} was drawn with other options for pair; "
            f"remove {path.parent} to draw it again, or {flags} to keep it"
        )
    return path.read_bytes()
