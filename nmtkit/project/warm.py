"""WARM=yes: a run that goes on from the published model.

Such a run's folder is named after that model's checksum.
Publishing the result would name another folder, and so start another run. A note therefore
keeps make with the finished run until there is new data, or another model is put in its place.
"""

import os
from pathlib import Path

from nmtkit.io.writer import atomic
from nmtkit.models.file import read_config
from nmtkit.models.pretrained.file import is_pretrained
from nmtkit.project.checksum import sha256_of
from nmtkit.project.runs import Runs
from nmtkit.project.settings import Settings
from nmtkit.project.start import COPY, decided_by, folder_for
from nmtkit.report import log

_NOTE = "published-run"


def start_variables(settings: Settings, new_data: bool) -> dict[str, str]:
    """What the starting model decides. There is none before a model has been published."""
    model = Path(settings.published)
    if not model.exists():
        return {}
    folder = None if new_data else _published_run(settings)
    if folder == "":
        return {}
    if folder:
        model = settings.folder / folder / COPY
    cure = "set PUBLISHED to another model, or WARM=no"
    variables = decided_by(model, (settings.src, settings.trg), cure)
    kept = variables["ARCH"]
    if new_data and settings.base and not is_pretrained(model):
        log.warning("WARM=yes goes on from %s; WARM=no starts from BASE", settings.published)
    elif new_data and not settings.base and settings.arch not in ("", kept):
        log.warning("WARM=yes keeps %s; WARM=no trains %s afresh", kept, settings.arch)
    return variables | {"START_DIR": f"{settings.data}/{folder or folder_for('warm', model)}"}


def remember_start(settings: Settings) -> None:
    """Note that this run has been through `publish`. An older model that stayed is upgraded."""
    if settings.warm != "yes":
        return
    if not (
        is_pretrained(settings.published) or read_config(settings.published)[0].profile.redacted
    ):
        Runs(settings).nmtkit("upgrade", settings.published)
    with atomic(settings.folder / _NOTE) as file:
        file.write(os.fsencode(f"{_state(settings)}\n{Path(settings.start_dir).name}"))


def _published_run(settings: Settings) -> str | None:
    """The folder of the run in the note, if that still holds. It is empty for a fresh run."""
    try:
        state, _, folder = (settings.folder / _NOTE).read_text("utf-8").partition("\n")
        kept = not folder or (settings.folder / folder / COPY).exists()
        return folder if kept and state == _state(settings) else None
    except FileNotFoundError:
        return None


def _state(settings: Settings) -> str:
    return f"{sha256_of(settings.folder / 'inputs')} {sha256_of(Path(settings.published))}"
