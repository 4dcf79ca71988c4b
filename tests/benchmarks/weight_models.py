"""Trains the varied models on whose drafts the general weights of the quality estimate are fitted.

They range from gibberish to good, in several scripts. Their data has no test set of the manual.
"""

import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.inputs import NMTKIT
from tests.commands import ROOT

# Apps under the BSD licence, whose wheels have their translators' catalogues.
APPS = ["wagtail==6.3", "django==5.1.4", "django-oscar==3.2.5", "sphinx==8.1.3"]
HELD_OUT = 300
T5 = "google-t5/t5-small"


class System(NamedTuple):
    corpus: str  # an app, or a corpus of the checkout's Makefile
    target: str
    steps: int = 0  # without any, the base stays as it is
    pairs: int | None = None
    arch: str = "adaptive"  # or a base
    extra: tuple[str, ...] = ()
    also: str = ""  # another field's corpus, which it translates too

    @property
    def source(self):
        return "es" if self.corpus == "demo" else "en"

    @property
    def name(self):
        return (
            f"{self.corpus}-{self.target}-{Path(self.arch).name}-{self.pairs or 'all'}-{self.steps}"
        )


SYSTEMS = [
    System("wagtail", "ru", 300, 300),
    System("oscar", "fi", 1200, 300),
    System("oscar", "de", 600, 400),
    System("django", "uk", 800),
    System("oscar", "fr", 1000, also="pydocs"),
    System("wagtail", "de", 1500, extra=("django", "oscar", "sphinx"), also="multi30k"),
    System("oscar", "uk", 1500, extra=("django", "wagtail", "sphinx")),
    System("oscar", "ja", 1200, extra=("django", "wagtail", "sphinx")),
    System("pydocs", "fr", 3000, also="wagtail"),
    System("multi30k", "fr", 1500, arch="eager", also="oscar"),
    System("multi30k", "de", 1500, arch="attention"),
    System("demo", "en", 400),
    System("wagtail", "de", arch=T5, also="multi30k"),
    System("oscar", "de", arch=T5),
    System("oscar", "fr", arch=T5, also="multi30k"),
    System("wagtail", "ro", arch=T5),
    System("pydocs", "fr", arch=T5, also="wagtail"),
    System("wagtail", "fr", 150, arch=T5),
]


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, **options)


def read_pairs(path):
    lines = dict.fromkeys(path.read_text("utf-8").split("\n"))
    return [pair for line in lines if all(pair := line.partition("\t")[::2])]


def write_pairs(path, pairs):
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), "utf-8")
    return path


class Workshop:
    """A folder of corpora and models, each of which is made once."""

    def __init__(self, folder, mirror=""):
        self.folder, self.mirror = Path(folder).absolute(), mirror
        if not (self.folder / "apps").exists():
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile"]
            run(*pip, "--target", self.folder / "apps", *APPS)

    def load_corpus(self, name, source, target):
        """Return a corpus's training pairs, and the held-out ones that are to be drafted."""
        data = self.folder / name / f"{source}-{target}"
        if (app := self.folder / "apps" / name).exists():
            if not (data / "all.tsv").exists():
                data.mkdir(parents=True, exist_ok=True)
                files = sorted(app.glob(f"**/{target}/LC_MESSAGES/*.po"))
                run(*NMTKIT, "pair", "-q", "-l", f"en,{target}", *files, "-o", data / "all.tsv")
            pairs = sorted(dict(read_pairs(data / "all.tsv")).items())
            random.Random(0).shuffle(pairs)
            return pairs[HELD_OUT:], pairs[:HELD_OUT]
        settings = f"CORPUS={name}", f"SRC={source}", f"TRG={target}", f"WORK={self.folder}"
        goals = data / "all.tsv", data / "valid.tsv"
        run("make", "-s", "-C", ROOT, *settings, f"MIRROR={self.mirror}", *goals)
        return read_pairs(goals[0]), read_pairs(goals[1])[:HELD_OUT]

    def train(self, system):
        """Return the file of a system's model."""
        folder, languages = self.folder / "models" / system.name, (system.source, system.target)
        if (model := folder / "published.model").exists():
            return model
        folder.parent.mkdir(exist_ok=True)
        options = ["--base", T5] if system.arch == T5 else []
        if system.steps:
            pairs = self.load_corpus(system.corpus, *languages)[0][: system.pairs]
            options += "--corpus", write_pairs(folder.with_suffix(".tsv"), pairs)
        if system.extra:
            held = dict(self.load_corpus(system.corpus, *languages)[1])
            sets = (one for name in system.extra for one in self.load_corpus(name, *languages))
            extra = [pair for pairs in sets for pair in pairs if pair[0] not in held]
            options += "--extra", write_pairs(folder.with_suffix(".extra.tsv"), extra)
        if not (folder / "Makefile").exists():
            run(*NMTKIT, "init", "-q", folder, "-l", ",".join(languages), *options)
        settings = [] if system.arch == T5 else [f"ARCH={system.arch}"]
        settings += [f"MAX_STEPS={system.steps}"] if system.steps else []
        run("make", "-s", "-C", folder, "publish", "MEMORY=no", *settings)
        return model
