"""Sets up a folder in which `make` trains on the user's own corpus."""

import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path

from nmtkit.corpus.files import are_parallel_sides, detect_corpus_format, list_corpus_files
from nmtkit.corpus.pairing import CorpusOptions, read_pair_lines
from nmtkit.corpus.parallel_files import detect_parallel_format, is_parallel_format
from nmtkit.corpus.tables import TableLayout
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import get_extension
from nmtkit.io.writer import write_lines
from nmtkit.memory.loader import CORRECTIONS_FOLDER
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.project.inputs import check_apart
from nmtkit.project.start import decided_by
from nmtkit.text.languages import validate_language

ARCH = "adaptive"  # for new folders; `train` and bare `make` have the registry's default

_BASE = "base.model"
_MOST_NAMED = 1000  # files in one variable
_TRIED = 50_000  # pairs of a set, which take about a second

_MAKEFILE = """\
# `make` trains and scores a model. `make help` lists the other targets and the variables.
SRC = {source}
TRG = {target}

# Each is two text files, or any number of files or folders that `nmtkit pair` reads.
# Without VALID or TEST, a sample is held out for good. EXTRA pairs only train.
TRAIN = {train}
VALID = {valid}
TEST = {test}
EXTRA = {extra}
PAIR_FLAGS = {pair_flags}
TABLE_FLAGS = {table_flags}
TABLE_DIRECTION = {source}-{target}
MARKUP = {markup}

# A model to start from, which then decides the architecture.
BASE = {base}
ARCH = {arch}
MAX_SECONDS = 900

NMTKIT = {command}
RULES := $(shell $(NMTKIT) init --print-rules)
include $(or $(RULES),$(error cannot run nmtkit; correct NMTKIT above))"""

_WRAPPER = """\
#!/bin/sh
# For cron: runs `make publish` here, locked and logged. Silent unless it fails.
case $0 in */*) here=${{0%/*}} ;; *) here=. ;; esac
exec {command} nightly "$here" "$@\""""


def _for_make(text: str) -> str:
    return text.replace("$", "$$").replace("#", r"\#")


def _option(name: str, value: str | None) -> str:
    return _for_make(shlex.join([name, value])) if value else ""


def _ending(path: Path) -> str:
    """As much of a name as says how the file is read. pzstd's output is known by its name alone."""
    if path.is_dir():
        return ""
    is_text = detect_corpus_format(path) == "text" and not is_parallel_format(path)
    kind = "" if is_text else get_extension(path)
    return f"{kind}.zst" if path.suffix == ".zst" else kind


def _links(
    role: str, paths: Sequence[Path], languages: Sequence[str], encoding: str | None
) -> tuple[list[str], str]:
    """The name of a link for each path, and the value of the set's variable.

    make cannot name a file with a space, and `pair` tells a format by its ending.
    """
    stem = f"corpus/{role}"
    endings = list(map(_ending, paths))
    if len(set(languages)) == 2 and are_parallel_sides(paths, encoding):
        ending = endings[0] if endings[0] == endings[1] or detect_parallel_format(paths) else ""
        # Named by language, so that SRC and TRG can be swapped.
        names = [f"{stem}.{code}{ending}" for code in languages]
        return names, f"{stem}.$(SRC){ending} {stem}.$(TRG){ending}"
    if len(paths) > _MOST_NAMED and all(endings):
        # A folder, since a command line is too short for thousands of names.
        digits = len(str(len(paths)))
        return [f"{stem}/{i:0{digits}}-{path.name}" for i, path in enumerate(paths, 1)], stem
    names = [f"{stem}.{i}{ending}" for i, ending in enumerate(endings, 1)]
    return names, " ".join(names)


class NewFolder:
    """A new folder. Everything that it is given is checked before anything is written."""

    def __init__(
        self,
        path: Path,
        locales: Sequence[str],
        sets: Mapping[str, Sequence[str]],
        encoding: str | None,
    ) -> None:
        """`sets` has the files for train, valid, test and extra. `locales` may have regions."""
        self._path, self._locales, self._encoding = path, locales, encoding
        self.languages = validate_language(locales[0]), validate_language(locales[1])
        self._refuse_existing("Makefile", "nightly", "corpus")
        self._links: dict[str, Path] = {}
        self._variables = {"base": ""}
        for role, files in sets.items():
            paths = list(map(Path, files))
            if missing := [file for file in list_corpus_files(paths) if not file.is_file()]:
                raise NmtkitError(f"cannot read {missing[0]}: it is neither a file nor a folder")
            check_apart(files, path)
            names, self._variables[role] = _links(role, paths, self.languages, encoding)
            self._links |= zip(names, paths, strict=True)

    def _refuse_existing(self, *names: str) -> None:
        for path in map(self._path.joinpath, names):
            if os.path.lexists(path):
                raise NmtkitError(f"{path} exists already; edit it, or choose another folder")

    def link_base(self, model: Path) -> None:
        decided_by(model, self.languages, "choose another --base")
        self._variables["base"] = name = f"corpus/{_BASE}"
        self._links[name] = model

    def store_base(self, model: PretrainedModel) -> None:
        self._refuse_existing(_BASE)
        self._path.mkdir(parents=True, exist_ok=True)
        model.save(self._path / _BASE)
        self._variables["base"] = _BASE

    def create(self, columns: str | None, markup: str) -> None:
        folder = self._path
        for name, path in self._links.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(path.absolute())
        (folder / CORRECTIONS_FOLDER).mkdir(parents=True, exist_ok=True)
        # -P, so that a folder called nmtkit beside the Makefile is not taken for the package.
        command = shlex.join([sys.executable, "-P", "-m", "nmtkit"])
        write_lines(folder / "nightly", [_WRAPPER.format(command=command)])
        (folder / "nightly").chmod(0o755)
        locales = _option("--langs", ",".join(self._locales))
        text = _MAKEFILE.format(
            source=self.languages[0],
            target=self.languages[1],
            arch=ARCH,
            markup=markup,
            pair_flags=_option("--encoding", self._encoding),
            table_flags=f"{locales} {_option('--columns', columns)}",
            command=_for_make(command),
            **self._variables,
        )
        write_lines(folder / "Makefile", [line.rstrip() for line in text.split("\n")])


def find_corpus_fault(
    files: Sequence[str], languages: Sequence[str], columns: str | None, encoding: str | None
) -> str | None:
    """What will stop make in a set's first pairs. make could name only the links to the files."""
    layout = TableLayout([column.strip() for column in columns.split(",")] if columns else None)
    try:
        if layout.columns and len(layout.columns) != 2:
            return "--columns takes two, as in 2,1"
        lines = read_pair_lines(files, CorpusOptions(languages, encoding=encoding, layout=layout))
        if not sum(map(bool, islice(lines, _TRIED))):
            return f"{files[0]} holds no pairs"
    except NmtkitError as error:
        return str(error)
    return None
