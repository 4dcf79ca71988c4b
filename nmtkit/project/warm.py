"""WARM=yes: a run that goes on from the published model.

Such a run works in a folder named after that model's checksum, which holds a copy of it.
Publishing the result would name another folder, and so start another run. A note therefore
keeps make with the finished run until there is new data, or another model is put in its place.
"""

import os
import shutil
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import atomic
from nmtkit.models.file import read_config
from nmtkit.project.checksum import sha256_of
from nmtkit.project.runs import Runs
from nmtkit.project.settings import Settings
from nmtkit.report import log

_COPY = "start.model"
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
        model = settings.folder / folder / _COPY
    config = read_config(model)[0]
    if config.codes is None or config.languages != (settings.src, settings.trg):
        raise NmtkitError(
            f"{settings.published} was not trained with codes for {settings.src}-{settings.trg}, "
            "so WARM=yes cannot go on from it; set PUBLISHED to another model, or WARM=no"
        )
    if settings.arch not in ("", config.shape.arch) and new_data:
        log.warning("WARM=yes keeps %s; WARM=no trains %s afresh", config.shape.arch, settings.arch)
    return {
        "START_DIR": f"{settings.data}/{folder or _folder_for(model)}",
        "ARCH": config.shape.arch,
        "MERGES": str(config.codes.count("\n")),
        "START_PADS": str(config.shape.start_pads),
    }


def copy_start(settings: Settings) -> None:
    """Copy the published model into the run's folder, and remove the earlier warm runs."""
    folder = Path(settings.start_dir).expanduser()
    with atomic(folder / _COPY) as target, Path(settings.published).open("rb") as file:
        shutil.copyfileobj(file, target)
    if _folder_for(folder / _COPY) != folder.name:
        (folder / _COPY).unlink()
        raise NmtkitError(f"{settings.published} changed while make read it; run make again")
    for earlier in settings.folder.glob("warm-*"):
        if earlier.name != folder.name:
            shutil.rmtree(earlier)


def remember_start(settings: Settings) -> None:
    """Note that this run has been through `publish`. An older model that stayed is upgraded."""
    if settings.warm != "yes":
        return
    if not read_config(settings.published)[0].profile.redacted:
        Runs(settings).nmtkit("upgrade", settings.published)
    with atomic(settings.folder / _NOTE) as file:
        file.write(os.fsencode(f"{_state(settings)}\n{Path(settings.start_dir).name}"))


def _published_run(settings: Settings) -> str | None:
    """The folder of the run in the note, if that still holds. It is empty for a fresh run."""
    try:
        state, _, folder = (settings.folder / _NOTE).read_text("utf-8").partition("\n")
        kept = not folder or (settings.folder / folder / _COPY).exists()
        return folder if kept and state == _state(settings) else None
    except FileNotFoundError:
        return None


def _state(settings: Settings) -> str:
    return f"{sha256_of(settings.folder / 'inputs')} {sha256_of(Path(settings.published))}"


def _folder_for(model: Path) -> str:
    return f"warm-{sha256_of(model)[:12]}"
