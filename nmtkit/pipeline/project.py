"""Sets up a folder in which `make` trains on the user's own corpus."""

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.text.writer import write_lines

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
    """`sets` has the files for train, valid and test."""
    for name in ("Makefile", "nightly", "corpus"):
        if os.path.lexists(folder / name):
            raise NmtkitError(f"{folder / name} exists already; edit it, or choose another folder")
    links: dict[str, dict[str, Path]] = {}
    for role, files in sets.items():
        links[role] = {}
        for language, file in zip(languages, map(Path, files), strict=False):
            if not file.is_file():
                raise NmtkitError(f"cannot read {file}: it is not a file")
            # make cannot name files with spaces, so it is given plain links to them.
            kind = re.search(r"(\.(tmx|po|csv|tsv))?(\.(gz|bz2|xz))?$", file.name.lower())
            side = f".{language}" if len(files) == 2 and len(set(languages)) == 2 else ""
            name = (
                f"corpus/{role}{side or '.' + str(len(links[role]) + 1)}{kind[0] if kind else ''}"
            )
            links[role][name] = file.absolute()
    (folder / "corpus").mkdir(parents=True)
    for named in links.values():
        for name, file in named.items():
            (folder / name).symlink_to(file)
    # -P, so that a folder called nmtkit beside the Makefile is not taken for the package.
    command = shlex.join([sys.executable, "-P", "-m", "nmtkit"])
    write_lines(folder / "nightly", [_WRAPPER.format(command=command)])
    (folder / "nightly").chmod(0o755)
    text = _MAKEFILE.format(
        source=languages[0],
        target=languages[1],
        pair_flags=_option("--encoding", encoding),
        table_flags=_option("--columns", columns),
        command=_for_make(command),
        **{role: " ".join(named) for role, named in links.items()},
    )
    write_lines(folder / "Makefile", [line.rstrip() for line in text.split("\n")])
