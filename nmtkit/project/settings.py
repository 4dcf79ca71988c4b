"""A folder's make variables, as the rules hand them to `nmtkit make`."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from nmtkit.errors import NmtkitError


@dataclass(frozen=True)
class Settings:
    """Each field is the make variable of that name in capitals. `make help` explains most."""

    nmtkit: str
    make: str
    makecmdgoals: str
    letters: str  # make's one-letter options
    given: str  # the names of the variables on the command line
    checked: str  # set for a sub-make whose corpus has just been checksummed
    corpus: str
    src: str
    trg: str
    train: str
    valid: str
    test: str
    extra: str
    pair_flags: str
    table_flags: str
    table_direction: str
    held_out: str
    held_out_dir: str
    max_length: str
    markup: str
    merges: str
    aligner: str
    fast_align: str
    start_pads: str
    arch: str
    preset: str
    max_seconds: str
    max_steps: str
    base: str
    warm: str
    start_dir: str  # the work folder of a run that starts from a model
    seed: str
    threads: str
    device: str
    tune: str
    beam: str
    train_flags: str
    decode_flags: str
    bleu_flags: str
    data: str  # the work folder of this corpus and direction
    published: str
    directions: str
    language_pairs: str
    pads: str
    pca_sentences: str

    @property
    def folder(self) -> Path:
        return Path(self.data).expanduser()

    @property
    def reading(self) -> str:
        """The options that decide which pairs a file gives."""
        return " ".join(f"{self.pair_flags} {self.table_flags}".split())

    @property
    def compute(self) -> list[str]:
        """The options that say where a model runs."""
        return ["--threads", self.threads, *(["--device", self.device] if self.device else [])]


def read_settings() -> Settings:
    if "NMTKIT_SETTINGS" not in os.environ:
        raise NmtkitError("`nmtkit make` is for the make rules; run `make help` in your folder")
    assignments = (word.split("=", 1) for word in shlex.split(os.environ["NMTKIT_SETTINGS"]))
    return Settings(**{name.lower(): value.strip() for name, value in assignments})
