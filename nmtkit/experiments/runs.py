"""Runs make and nmtkit's own commands for the experiments and `make robustness`."""

import shlex
from dataclasses import asdict
from pathlib import Path

from nmtkit.models.registry import get_architecture
from nmtkit.project.settings import MakeSettings, run_command

_UNTAUGHT = dict.fromkeys(("TEACHER", "TEACHER_ENGINE", "TEACHER_FLAGS", "MONO"), "")
_FROM_SCRATCH = {"WARM": "no", "BASE": "", **_UNTAUGHT}
# These tell models apart.
_TRAINING_SETTINGS = ("src", "trg", "arch", "seed", "train_flags", "teacher", "mono")


class ExperimentRunner:
    """Runs make and nmtkit in a project folder. A method's `variables` are make variables."""

    def __init__(self, settings: MakeSettings) -> None:
        self.settings = settings
        self._checked: set[tuple[object, ...]] = set()

    def run_nmtkit(self, *arguments: object, stdin: str = "") -> str:
        """Run an nmtkit command and return its output."""
        return self.settings.run_nmtkit(*arguments, stdin=stdin)

    def run_make(self, *goals: str, **variables: object) -> str:
        """Make the goals with these variables, and return what make printed."""
        # All runs get the same MERGES, so that architectures are compared on the same subwords.
        variables = {"MERGES": self.settings.merges, **_FROM_SCRATCH, **variables}
        # A corpus is checksummed only in its first run.
        corpus = tuple(variables.get(name) for name in ("CORPUS", "SRC", "TRG"))
        variables["CHECKED"] = "yes" if corpus in self._checked else ""
        self._checked.add(corpus)
        words = [f"{name}={value}".replace("$", "$$") for name, value in variables.items()]
        command = [self.settings.make, "-s", *words, *goals]
        return run_command(command, shlex.join(command)).strip()

    def extend_train_flags(self, more: str) -> str:
        return f"{self.settings.train_flags} {more}"

    def score_run(self, **variables: object) -> str:
        """Return the test BLEU of the model that the variables describe, training it if needed."""
        return self.run_make("score", **variables)

    def train_model(self, **variables: object) -> Path:
        """Return the path of the model that the variables describe, training it if needed."""
        return Path(self.run_make("model", "print-MODEL", **variables)).expanduser()

    def prepare_test_set(self) -> tuple[Path, Path]:
        """Make the test set, and return the paths of its sources and its references."""
        names = ("test.source", "test.reference")
        self.run_make(*(f"{self.settings.data}/{name}" for name in names))
        return self.settings.folder / names[0], self.settings.folder / names[1]

    def score_text(self, translations: str, references: Path) -> str:
        """Return the BLEU of translations, one on each line, against a file of references."""
        flags = "--score-only", *shlex.split(self.settings.bleu_flags)
        return self.run_nmtkit("bleu", *flags, references, stdin=translations).strip()

    def score_by_length(self, table: str, **variables: object) -> None:
        """Write a run's BLEU by source length to the file `table`."""
        self.score_run(**variables)
        output, data = (self.run_make(f"print-{name}", **variables) for name in ("OUTPUT", "DATA"))
        folder = Path(data).expanduser()
        files = "-i", Path(f"{output}.txt").expanduser(), "-o", table, folder / "test.reference"
        flags = *shlex.split(self.settings.bleu_flags), "--by-length", folder / "test.source"
        self.run_nmtkit("bleu", *flags, *files)


class DryRunner(ExperimentRunner):
    """A runner that runs nothing, and collects the settings of each model that it would train."""

    def __init__(self, settings: MakeSettings) -> None:
        super().__init__(settings)
        self.models: set[tuple[str, ...]] = set()

    def run_nmtkit(self, *arguments: object, stdin: str = "") -> str:
        """Return, without running the command, an output that the experiments can parse."""
        return '{"AL": 0, "LAAL": 0}' if arguments[0] == "latency" else ""

    def run_make(self, *goals: str, **variables: object) -> str:
        """Record the settings of the model that these goals would train, and run nothing."""
        if "score" in goals or "model" in goals:
            given = (_UNTAUGHT | variables).items()
            run = asdict(self.settings) | {name.lower(): str(v).strip() for name, v in given}
            pads = run["start_pads"] if get_architecture(run["arch"]).writes_epsilon else ""
            self.models.add((pads, *(run[name] for name in _TRAINING_SETTINGS)))
        return ""
