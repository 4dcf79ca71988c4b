"""Runs make and nmtkit's own commands for the experiments and `make robustness`."""

import os
import re
import shlex
import subprocess
from dataclasses import asdict
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.models.registry import get_architecture
from nmtkit.project.settings import MakeSettings

_TRAINING = ("src", "trg", "arch", "seed", "train_flags")


def _output(command: list[str], name: str, stdin: str = "") -> str:
    # A parent's job slots do not reach through this process.
    flags = re.sub(r" --jobserver-\S+", "", os.environ.get("MAKEFLAGS", ""))
    environment = os.environ | {"MAKEFLAGS": flags}
    done = subprocess.run(command, input=stdin.encode(), stdout=subprocess.PIPE, env=environment)
    if done.returncode:
        raise NmtkitError(f"`{name}` failed with status {done.returncode}")
    return done.stdout.decode(errors="surrogateescape")


class Runs:
    """A method that takes make variables builds the run that they describe."""

    def __init__(self, settings: MakeSettings) -> None:
        self.settings = settings
        self._checked: set[tuple[object, ...]] = set()

    def nmtkit(self, *arguments: object, stdin: str = "") -> str:
        """The output of one command. NMTKIT is read by the shell, as in a recipe."""
        command = ["bash", "-c", f'{self.settings.nmtkit} "$@"', "bash", *map(str, arguments)]
        return _output(command, f"nmtkit {arguments[0]}", stdin)

    def make(self, *goals: str, **variables: object) -> str:
        # All runs get the same MERGES, so that architectures are compared on the same subwords.
        variables = {"MERGES": self.settings.merges, "WARM": "no", "BASE": "", **variables}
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
        return self.nmtkit("bleu", "--score-only", *flags, references, stdin=translations).strip()

    def by_length(self, table: str, **variables: object) -> None:
        """Write a run's BLEU by source length to the file `table`."""
        self.bleu(**variables)
        output, data = (self.make(f"print-{name}", **variables) for name in ("OUTPUT", "DATA"))
        folder = Path(data).expanduser()
        self.nmtkit(
            "bleu",
            *shlex.split(self.settings.bleu_flags),
            *("-i", Path(f"{output}.txt").expanduser(), "-o", table),
            *("--by-length", folder / "test.source", folder / "test.reference"),
        )


class DryRuns(Runs):
    """Runs nothing, and gathers the settings that tell the trained models apart."""

    def __init__(self, settings: MakeSettings) -> None:
        super().__init__(settings)
        self.models: set[tuple[str, ...]] = set()

    def nmtkit(self, *arguments: object, stdin: str = "") -> str:
        return '{"AL": 0, "LAAL": 0}' if arguments[0] == "latency" else ""

    def make(self, *goals: str, **variables: object) -> str:
        if "score" in goals or "model" in goals:
            run = asdict(self.settings) | {n.lower(): str(v).strip() for n, v in variables.items()}
            pads = run["start_pads"] if get_architecture(run["arch"]).trains_on == "eager" else ""
            self.models.add((pads, *map(run.__getitem__, _TRAINING)))
        return ""
