"""The layout of a project folder: where each of its files lies, and how files are told apart."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from nmtkit.memory.loader import CORRECTIONS_FOLDER, GLOSSARY_FILE, INDEX_FILE, MODEL_FILE

RULES_FILE = Path(__file__).parent / "make" / "rules.mk"


@dataclass(frozen=True)
class Project:
    """The paths of a folder that `init` has made, or of a checkout, in which make runs.

    make's variables can move the last three fields. The files of a single training run are named
    by make/stages.mk, after the settings that make them.
    """

    root: Path = Path()
    work: Path = Path("work")  # DATA: the work files of one corpus and direction
    held_out: Path = Path("held-out")  # HELD_OUT_DIR
    published_model: Path = Path(MODEL_FILE)  # PUBLISHED

    @property
    def makefile(self) -> Path:
        return self.root / "Makefile"

    @property
    def nightly_script(self) -> Path:
        return self.root / "nightly"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def corpus_links(self) -> Path:
        """The folder of links to the user's corpus files."""
        return self.root / "corpus"

    @property
    def corrections(self) -> Path:
        return self.root / CORRECTIONS_FOLDER

    @property
    def base_model(self) -> Path:
        """The model that `init --base` has imported."""
        return self.root / "base.model"

    @property
    def base_record(self) -> Path:
        """The name in nmtkit.toml of the base that was imported."""
        return self.root / "base.name"

    @property
    def sync_record(self) -> Path:
        """The checksum of a language's files and model, as `sync` last left them."""
        return self.root / "synced"

    @property
    def lesson_record(self) -> Path:
        """What `learn` has trained on, and the run that it has begun."""
        return self.root / "learned.json"

    @property
    def approved_pairs(self) -> Path:
        """The folder into which `learn` writes the pairs of an app's files."""
        return self.root / "approved"

    @property
    def history(self) -> Path:
        return self.root / "history.tsv"

    @property
    def published_model_path(self) -> Path:
        """The published model as seen from outside the folder, where make does not run."""
        return self.root / self.published_model

    @property
    def published_memory(self) -> Path:
        """The translation memory's index, which is named after the published model."""
        return self.published_model.with_suffix(".memory")

    @property
    def inputs_record(self) -> Path:
        """The names and checksums of the corpus files that the work files were made from."""
        return self.work / "inputs"

    @property
    def equivalent_inputs_record(self) -> Path:
        """The checksums of later corpus files that were found to give the very same pairs."""
        return self.work / "equivalent-inputs"

    @property
    def aligner_record(self) -> Path:
        """The word aligner that this folder first used, and fast_align's path."""
        return self.work / "aligner"

    @property
    def published_run_record(self) -> Path:
        """The name of the last run that has been through `publish` with WARM=yes."""
        return self.work / "published-run"

    def locate_pairs(self, variable: str) -> Path:
        """Return the work file that holds the pairs of TRAIN, VALID, TEST or EXTRA."""
        return self.work / ("all.tsv" if variable == "TRAIN" else f"{variable.lower()}.tsv")

    def locate_start_model(self, run: str) -> Path:
        """Return the copy of the model that a run starts from, given that run's folder name."""
        return self.work / run / "start.model"


def list_published_files(model: Path) -> list[Path]:
    """List what a translator loads for a model file, or for a folder from `init`."""
    names = MODEL_FILE, INDEX_FILE, GLOSSARY_FILE
    return [model / name for name in names] if model.is_dir() else [model]


def hash_file(path: Path) -> str:
    """Return the SHA-256 of a file's content, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
