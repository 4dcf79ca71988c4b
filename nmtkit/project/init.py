"""`init`: sets up a project folder, in which `make` trains on the user's own corpus."""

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
from nmtkit.models.pretrained.file import PretrainedModel
from nmtkit.project.folder import Project
from nmtkit.project.inputs import check_outside_corpus
from nmtkit.project.start import read_model_variables
from nmtkit.report import log
from nmtkit.text.languages import validate_language

ARCH = "adaptive"  # for new folders; `train` and bare `make` have the registry's default

_MOST_NAMED = 1000  # files in one variable
_PAIRS_TRIED = 50_000  # pairs of a set, which take about a second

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


def _escape_for_make(text: str) -> str:
    """Escape the characters that are special in the value of a make variable."""
    return text.replace("$", "$$").replace("#", r"\#")


def _format_option(name: str, value: str | None) -> str:
    """Return an option and its value as a Makefile spells them, or nothing without a value."""
    return _escape_for_make(shlex.join([name, value])) if value else ""


def _choose_link_extension(path: Path) -> str:
    """Return the extension that a link to a corpus file needs, for `pair` to read it rightly.

    `.zst` is kept, since pzstd's output is known by its name alone.
    """
    if path.is_dir():
        return ""
    is_text = detect_corpus_format(path) == "text" and not is_parallel_format(path)
    kind = "" if is_text else get_extension(path)
    return f"{kind}.zst" if path.suffix == ".zst" else kind


def _name_links(
    role: str, paths: Sequence[Path], languages: Sequence[str], encoding: str | None
) -> tuple[list[str], str]:
    """Return the name of a link for each of a set's paths, and the value of the set's variable.

    make cannot name a file with a space, and `pair` tells a format by its ending.
    """
    stem = f"{Project().corpus_links}/{role}"
    endings = list(map(_choose_link_extension, paths))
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


def _refuse_existing(*paths: Path) -> None:
    """Raise an error if `init` would write over one of these paths."""
    for path in paths:
        if os.path.lexists(path):
            raise NmtkitError(f"{path} exists already; edit it, or choose another folder")


class NewFolder:
    """A project folder that `init` is making. All it is given is checked before it is written."""

    def __init__(
        self,
        path: Path,
        locales: Sequence[str],
        sets: Mapping[str, Sequence[str]],
        encoding: str | None,
    ) -> None:
        """Check the files in `sets`, which are for train, valid, test and extra."""
        self._project = project = Project(path)
        self._locales, self._encoding = locales, encoding
        self._languages = validate_language(locales[0]), validate_language(locales[1])
        _refuse_existing(project.makefile, project.nightly_script, project.corpus_links)
        self._links: dict[str, Path] = {}
        self._variables = {"base": ""}
        for role, files in sets.items():
            paths = list(map(Path, files))
            if missing := [file for file in list_corpus_files(paths) if not file.is_file()]:
                raise NmtkitError(f"cannot read {missing[0]}: it is neither a file nor a folder")
            check_outside_corpus(files, path)
            names, self._variables[role] = _name_links(role, paths, self._languages, encoding)
            self._links |= zip(names, paths, strict=True)

    def link_base(self, model: Path) -> None:
        """Make a model file the BASE through a link, if it is for the folder's languages."""
        read_model_variables(model, self._languages, "choose another --base")
        self._variables["base"] = name = str(Project().corpus_links / self._project.base_model.name)
        self._links[name] = model

    def store_base(self, model: PretrainedModel) -> None:
        """Save an imported model as the BASE. Its matrices go to the base store, not the folder."""
        path = self._project.base_model
        _refuse_existing(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        model.save(path, standalone=False)
        self._variables["base"] = path.name
        base = model.split_weights().base
        if not base.source and base.path.is_file():
            log.warning(
                "keep %s: its weights are only cached, in %s, and cannot be downloaded again",
                *(model.config.origin.name, base.path.parent),
            )

    def create(self, columns: str | None, markup: str) -> None:
        """Write the links to the corpus, the script for cron and the Makefile."""
        project = self._project
        for name, path in self._links.items():
            (project.root / name).parent.mkdir(parents=True, exist_ok=True)
            (project.root / name).symlink_to(path.absolute())
        project.corrections.mkdir(parents=True, exist_ok=True)
        # -P, so that a folder called nmtkit beside the Makefile is not taken for the package.
        command = shlex.join([sys.executable, "-P", "-m", "nmtkit"])
        write_lines(project.nightly_script, [_WRAPPER.format(command=command)])
        project.nightly_script.chmod(0o755)
        locales = _format_option("--langs", ",".join(self._locales))
        text = _MAKEFILE.format(
            source=self._languages[0],
            target=self._languages[1],
            arch=ARCH,
            markup=markup,
            pair_flags=_format_option("--encoding", self._encoding),
            table_flags=f"{locales} {_format_option('--columns', columns)}",
            command=_escape_for_make(command),
            **self._variables,
        )
        write_lines(project.makefile, [line.rstrip() for line in text.split("\n")])

    def publish_base(self) -> None:
        """Make the base the folder's model, for as long as there is no corpus to tune it on."""
        from nmtkit.project.publishing import publish_untuned

        publish_untuned(
            self._project.root / self._variables["base"], self._project.published_model_path
        )


def find_corpus_fault(
    files: Sequence[str], languages: Sequence[str], columns: str | None, encoding: str | None
) -> str | None:
    """Read a set's first pairs, and return the error that would stop make there, if any.

    This names the user's own files, where make could name only the links to them.
    """
    layout = TableLayout([column.strip() for column in columns.split(",")] if columns else None)
    try:
        if layout.columns and len(layout.columns) != 2:
            return "--columns takes two, as in 2,1"
        lines = read_pair_lines(files, CorpusOptions(languages, encoding=encoding, layout=layout))
        if not sum(map(bool, islice(lines, _PAIRS_TRIED))):
            return f"{files[0]} holds no pairs"
    except NmtkitError as error:
        return str(error)
    return None
