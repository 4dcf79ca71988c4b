"""Sets up a folder in which `make` trains on the user's own corpus."""

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import write_lines
from nmtkit.text.languages import language

RULES = Path(__file__).parent / "make" / "rules.mk"

_MAKEFILE = """\
# `make` trains and scores a model. `make help` lists the other targets and the variables.
SRC = {source}
TRG = {target}

# Each is two text files or one table. Without VALID or TEST, a sample is held out for good.
TRAIN = {train}
VALID = {valid}
TEST = {test}
PAIR_FLAGS = {pair_flags}
TABLE_FLAGS = {table_flags}
TABLE_DIRECTION = {source}-{target}

ARCH = eager-window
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


def _ending(number: int, path: Path) -> str:
    """`pair` tells a format by its name."""
    kind = re.search(r"\.(tmx|po)(?=(\.(gz|bz2|xz))?$)", path.name.lower())
    return kind[1] if kind else str(number)


def rules_for_include() -> str:
    """The rules' path as make's `include` needs it."""
    return str(RULES).replace(" ", r"\ ")


def create(
    folder: Path,
    languages: Sequence[str],
    sets: Mapping[str, Sequence[str]],
    columns: str | None,
    encoding: str | None,
) -> None:
    """`sets` has the files for train, valid and test. `languages` may have regions."""
    for name in ("Makefile", "nightly", "corpus"):
        if os.path.lexists(folder / name):
            raise NmtkitError(f"{folder / name} exists already; edit it, or choose another folder")
    base = [language(code) for code in languages]
    links: dict[str, Path] = {}
    named: dict[str, str] = {}
    for role, files in sets.items():
        paths = list(map(Path, files))
        if missing := [path for path in paths if not path.is_file()]:
            raise NmtkitError(f"cannot read {missing[0]}: it is not a file")
        # make cannot name files with spaces, so it is given plain links to them.
        endings = written = [_ending(number, path) for number, path in enumerate(paths, 1)]
        if len(paths) == len(set(base)) == 2:  # then SRC and TRG can be swapped
            endings, written = base, ["$(SRC)", "$(TRG)"]
        links |= {f"{role}.{end}": path for end, path in zip(endings, paths, strict=True)}
        named[role] = " ".join(f"corpus/{role}.{end}" for end in written)
    (folder / "corpus").mkdir(parents=True)
    for name, path in links.items():
        (folder / "corpus" / name).symlink_to(path.absolute())
    # -P, so that a folder called nmtkit beside the Makefile is not taken for the package.
    command = shlex.join([sys.executable, "-P", "-m", "nmtkit"])
    write_lines(folder / "nightly", [_WRAPPER.format(command=command)])
    (folder / "nightly").chmod(0o755)
    text = _MAKEFILE.format(
        source=base[0],
        target=base[1],
        pair_flags=_option("--encoding", encoding),
        table_flags=f"{_option('--langs', ','.join(languages))} {_option('--columns', columns)}",
        command=_for_make(command),
        **named,
    )
    write_lines(folder / "Makefile", [line.rstrip() for line in text.split("\n")])
