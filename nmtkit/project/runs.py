"""Runs make and nmtkit's own commands for the experiments."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.project.settings import Settings

# -P, so that a folder called nmtkit beside the Makefile is not taken for the package.
PROGRAM = (sys.executable, "-P", "-m", "nmtkit")


def nmtkit(*arguments: object, stdin: str = "") -> str:
    """The output of one command."""
    return _output([*PROGRAM, *map(str, arguments)], f"nmtkit {arguments[0]}", stdin)


def _output(command: list[str], name: str, stdin: str = "") -> str:
    # A parent's job slots do not reach through this process.
    flags = re.sub(r" --jobserver-\S+", "", os.environ.get("MAKEFLAGS", ""))
    environment = os.environ | {"MAKEFLAGS": flags}
    done = subprocess.run(command, input=stdin.encode(), stdout=subprocess.PIPE, env=environment)
    if done.returncode:
        raise NmtkitError(f"`{name}` failed with status {done.returncode}")
    return done.stdout.decode(errors="surrogateescape")


class Runs:
    """Each method takes make variables, and builds the run that they describe."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._checked: set[tuple[object, ...]] = set()

    def make(self, *goals: str, **variables: object) -> str:
        # All runs get the same MERGES, so that architectures are compared on the same subwords.
        variables = {"MERGES": self.settings.merges, "WARM": "no", **variables}
        corpus = tuple(variables.get(name) for name in ("CORPUS", "SRC", "TRG"))
        variables["CHECKED"] = "yes" if corpus in self._checked else ""
        self._checked.add(corpus)
        words = [f"{name}={value}".replace("$", "$$") for name, value in variables.items()]
        command = [self.settings.make, "-s", *words, *goals]
        return _output(command, shlex.join(command)).strip()

    def train_flags(self, more: str) -> str:
        return f"{self.settings.train_flags} {more}"

    def bleu(self, **variables: object) -> str:
        return self.make("score", **variables)

    def model(self, **variables: object) -> Path:
        return Path(self.make("model", "print-MODEL", **variables)).expanduser()

    def test_set(self) -> tuple[Path, Path]:
        """The sources and the references."""
        names = ("test.source", "test.reference")
        self.make(*(f"{self.settings.data}/{name}" for name in names))
        return self.settings.folder / names[0], self.settings.folder / names[1]

    def measure(self, translations: str, references: Path) -> str:
        flags = shlex.split(self.settings.bleu_flags)
        return nmtkit("bleu", "--score-only", *flags, references, stdin=translations).strip()

    def by_length(self, table: str, **variables: object) -> None:
        """Write a run's BLEU by source length to the file `table`."""
        self.bleu(**variables)
        output, data = (self.make(f"print-{name}", **variables) for name in ("OUTPUT", "DATA"))
        folder = Path(data).expanduser()
        nmtkit(
            "bleu",
            *shlex.split(self.settings.bleu_flags),
            *("-i", Path(f"{output}.txt").expanduser(), "-o", table),
            *("--by-length", folder / "test.source", folder / "test.reference"),
        )
