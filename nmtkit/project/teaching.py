"""Sequence-level knowledge distillation (Kim and Rush 2016): a teacher translates training text.

The teacher is the slow part, so its translations are kept in batches. A run that was stopped goes
on after its last batch, and a corpus that has grown costs only its new sentences.
"""

import hashlib
import os
import shlex
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from nmtkit.backends.loading import locate_model_file
from nmtkit.corpus.files import detect_corpus_format
from nmtkit.errors import NmtkitError
from nmtkit.formats.registry import identify_format
from nmtkit.io.reader import Reader, zip_lines
from nmtkit.io.writer import write_lines
from nmtkit.memory.loader import INDEX_FILE
from nmtkit.project.folder import hash_file, list_published_files
from nmtkit.project.inputs import list_set_paths
from nmtkit.project.settings import MakeSettings
from nmtkit.project.start import read_model_variables
from nmtkit.report import log

_BATCH = 10_000  # sentences
_LONGEST = 10_000  # characters of a line of MONO


def plan_teaching(settings: MakeSettings, building: bool) -> dict[str, str]:
    """Return the name of the teacher's work folder, and whether the teacher or MONO has changed."""
    name = f"taught-{_hash_texts([_name_teacher(settings), settings.mono])[:8]}"
    if not building:
        return {"TAUGHT": name}
    _check_teacher(settings)
    _check_mono(settings)
    with suppress(FileNotFoundError):  # make may yet download MONO
        if (settings.folder / name / "inputs").read_text("ascii") == hash_inputs(settings):
            return {"TAUGHT": name}
    return {"TAUGHT": name, "NEW_TEACHING": "FORCE"}


def _name_teacher(settings: MakeSettings) -> str:
    """Return the name of the folder for the translations that these settings give."""
    given = settings.teacher, settings.teacher_engine, settings.teacher_flags, settings.markup
    return f"teacher-{_hash_texts(given)[:8]}"


def _check_teacher(settings: MakeSettings) -> None:
    """Refuse a TEACHER that is no model for the project's languages."""
    if not settings.teacher:
        return
    path = Path(settings.teacher).expanduser()
    if not path.exists():
        raise NmtkitError(
            f"TEACHER is {settings.teacher}, but there is no such model file or project folder; "
            "`nmtkit import` makes a file of a pretrained model, and TEACHER_ENGINE takes an engine"
        )
    read_model_variables(locate_model_file(path), settings.languages, "choose another TEACHER")


def _check_mono(settings: MakeSettings) -> None:
    """Refuse what is not plain text, since its syntax would be taught as if it were language."""
    for path in list_set_paths(settings, "MONO"):
        if Path(path).is_dir() or {identify_format(path), detect_corpus_format(path)} != {"text"}:
            raise NmtkitError(
                f"MONO names {path}, but takes text files with a sentence or a paragraph on each "
                "line; give pairs as EXTRA"
            )


def hash_inputs(settings: MakeSettings) -> str:
    """Return a line with the checksums of the teacher and of MONO."""
    mono = (hash_file(Path(path)) for path in list_set_paths(settings, "MONO"))
    return f"{_hash_teacher(settings)} {_hash_texts(mono)}\n"


def _hash_teacher(settings: MakeSettings) -> str:
    return _hash_texts(map(hash_file, list_teacher_files(settings)))


def list_teacher_files(settings: MakeSettings) -> list[Path]:
    """List what the teacher's translations depend on: its model, and a folder's glossary."""
    files = list_published_files(Path(settings.teacher).expanduser()) if settings.teacher else []
    return [path for path in files if path.is_file() and path.name != INDEX_FILE]


def _hash_texts(texts: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode("\0".join(texts))).hexdigest()


def translate_by_teacher(settings: MakeSettings, pairs: Path, with_mono: bool) -> Iterator[str]:
    """Yield the source of each pair, and of each line of MONO, with the teacher's translation."""
    sources = dict.fromkeys(line.partition("\t")[0] for line in Reader(pairs))
    for path in list_set_paths(settings, "MONO") if with_mono else ():
        sources |= dict.fromkeys(" ".join(line.split()) for line in Reader(path, longest=_LONGEST))
    sources.pop("", None)
    batches = settings.folder / _name_teacher(settings) / _hash_teacher(settings)[:12]
    batches.mkdir(parents=True, exist_ok=True)
    for outdated in set(batches.parent.iterdir()) - {batches}:
        shutil.rmtree(outdated)
    kept = (line for path in sorted(batches.glob("*.tsv")) for line in Reader(path))
    known = dict(line.split("\t") for line in kept)
    new = [source for source in sources if source not in known]
    for start in range(0, len(new), _BATCH):
        batch = new[start : start + _BATCH]
        found = dict(_translate_batch(settings, batch))
        write_lines(batches / f"{_hash_texts(batch)[:12]}.tsv", map("\t".join, found.items()))
        known |= found
        log.info("%s", f"the teacher has translated {start + len(batch):,} of {len(new):,} lines")
    return (f"{source}\t{known[source]}" for source in sources)


def _translate_batch(settings: MakeSettings, sources: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Run the teacher, and yield each source with its translation."""
    if settings.teacher_engine:
        teacher = ["--engine", settings.teacher_engine, "-l", ",".join(settings.languages)]
    else:
        # A project's memory would answer with people's translations, which the model has anyway.
        teacher = ["-m", str(Path(settings.teacher).expanduser()), "--no-memory", *settings.compute]
    options = *teacher, "--markup", settings.markup, *shlex.split(settings.teacher_flags)
    text = "".join(f"{source}\n" for source in sources)
    output = settings.run_nmtkit("translate", "-q", "--format", "text", *options, stdin=text)
    for source, target in zip_lines(("sources", sources), ("TEACHER", output.split("\n")[:-1])):
        yield source, target.replace("\t", " ")
