"""What keeps a run from writing the wrong file, or from writing beside another run."""

import fcntl
import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import ReadOptions
from nmtkit.formats.locales import check_languages, find_mentions, is_same_language
from nmtkit.io.reader import Reader
from nmtkit.io.writer import apply_umask, compute_derived_umask, find_descriptor, restrict_new_files
from nmtkit.report import notify

_NEAR = 3  # the last folders of a path that may name its locale, as in `de/docs/current`


def identify_file(path: Path) -> tuple[int, int] | Path:
    """Return a key that all names of one file share, even if the file does not exist yet."""
    try:
        status = path.stat()
    except OSError:
        return resolve_links(path)
    return status.st_dev, status.st_ino


def resolve_links(path: Path) -> Path:
    """Return a path without symbolic links. Unlike `Path.resolve`, it accepts a loop of them."""
    return Path(os.path.realpath(path))


def _list_spellings(path: Path) -> set[Path]:
    """Make a path absolute, both from the working folder and from the shell's name for that."""
    bases = Path.cwd(), Path(os.environ.get("PWD", "."))
    return {Path(os.path.normpath(b.absolute() / path)) for b in bases if b.resolve() == bases[0]}


def check_not_linked(source: Path, target: Path) -> None:
    """Refuse a target that is its source, or lies in it, only through a link.

    The same path twice is allowed, since that asks for a file or a folder to be filled in place.
    """
    if not (source.is_file() or source.is_dir()):  # a terminal can be both input and output
        return
    real_source, real_target = resolve_links(source), resolve_links(target)
    if identify_file(source) == identify_file(target):
        inside = Path()
    elif real_target.is_relative_to(real_source) and real_target not in _list_spellings(target):
        inside = real_target.relative_to(real_source)
    else:
        return
    if _list_spellings(source / inside).isdisjoint(_list_spellings(target)):
        raise NmtkitError(explain_link(source, target))


def explain_link(source: Path, target: Path) -> str:
    return (
        f"{target} leads to {source} through a link, so the source would be overwritten; "
        "remove the link, or choose another target"
    )


def find_folder_locales(source: Path, target: Path) -> tuple[list[str], list[str]]:
    """Return the locales that the paths of two folders name, from where they part."""
    paths = [Path(os.path.normpath(folder.absolute())) for folder in (source, target)]
    shared = len(Path(os.path.commonpath(paths)).parts)
    own = paths[0].parts[shared:] or paths[0].parts[-1:]
    named = own, paths[1].parts[shared:][-max(_NEAR, len(own)) :]
    sources, targets = ([m.tag for m in find_mentions("/".join([*n, ""]))] for n in named)
    return sources, targets


def check_folder_language(source: Path, target: Path, options: ReadOptions) -> None:
    """Refuse a target folder that is named for another language than the model writes."""
    shared, tags = find_folder_locales(source, target)
    others = [tag for tag in tags if tag not in shared]
    if others and not any(is_same_language(tag, options.languages[1]) for tag in tags):
        check_languages(str(target), ("", others[-1]), options)


def is_review_file(path: Path) -> bool:
    """Tell whether a file is missing, is empty, or holds the review of an earlier run."""
    try:
        lines = filter(str.strip, Reader(path)) if path.is_file() else ()
        return all({"line", "reason", "output"} <= json.loads(line).keys() for line in lines)
    except (NmtkitError, ValueError, AttributeError, RecursionError):
        return False


@contextmanager
def restrict_review(review: str | None, quoted: Iterable[Path], umask: int) -> Iterator[None]:
    """Make a review that the `with` block opens no more readable than the files that it quotes.

    `umask` shuts out those who may not read the translation memory, which it quotes as well.
    """
    if not review or review == "-" or find_descriptor(review) is not None:
        yield
        return
    umask |= compute_derived_umask(quoted, review)
    if Path(review).is_file():  # a file that is replaced keeps its mode
        apply_umask(Path(review), umask)
    with restrict_new_files(umask):
        yield


@contextmanager
def lock_folder(folder: Path, source: Path, dry_run: bool) -> Iterator[None]:
    """Lock a target folder for the `with` block, after waiting for any other run that has it.

    A missing folder is made no more open than `source`, and is removed again if it stays empty.
    """
    real = resolve_links(folder)
    while True:
        with ExitStack() as held, ExitStack() as made:
            missing = [path for path in (real, *real.parents) if not path.exists()]
            if missing and dry_run:
                break
            try:
                for path in reversed(missing):
                    path.mkdir(source.stat().st_mode & 0o777 | stat.S_IRWXU, exist_ok=True)
                    made.callback(_remove_if_empty, path)
                descriptor = os.open(real, os.O_RDONLY | os.O_DIRECTORY)
            except OSError as error:
                raise NmtkitError(f"cannot write {folder}: {error.strerror}") from None
            held.callback(os.close, descriptor)
            wait_for_lock(descriptor, fcntl.LOCK_SH if dry_run else fcntl.LOCK_EX, folder)
            # The other run may have removed the folder, if it wrote nothing.
            if real.exists() and os.path.samestat(os.fstat(descriptor), real.stat()):
                yield
                return
    yield


def wait_for_lock(descriptor: int, kind: int, folder: Path) -> None:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        notify("waiting for another run, which is using %s", folder)
        fcntl.flock(descriptor, kind)
    except OSError as error:  # some network file systems cannot lock a folder
        notify("cannot lock %s (%s), so start no other run on it", folder, error.strerror)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
