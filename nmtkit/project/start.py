"""The model that a run starts from: BASE, or with WARM=yes the published one.

Such a run works in a folder named after that model, which holds a copy of it.

WARM=yes: a run that goes on from the published model.

Such a run's folder is named after that model's checksum.
Publishing the result would name another folder, and so start another run. A note therefore
keeps make with the finished run until there is new data, or another model is put in its place.
"""

import hashlib
import os
import shutil
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import open_atomic
from nmtkit.models.file import read_config
from nmtkit.models.kinds import read_any_config
from nmtkit.models.pretrained.file import PretrainedConfig, is_pretrained
from nmtkit.project.folder import hash_file
from nmtkit.project.runs import Runs
from nmtkit.project.settings import MakeSettings
from nmtkit.report import log

COPY = "start.model"
_PRETRAINED = {"ARCH": "pretrained", "TRAINS_ON": "masked"}


def decided_by(model: Path, languages: tuple[str, str], cure: str) -> dict[str, str]:
    """The make variables that a run takes from the model it starts from."""
    config = read_any_config(model)
    if config.languages == languages:
        if isinstance(config, PretrainedConfig):
            return dict(_PRETRAINED)
        if config.codes is not None:
            return {
                "ARCH": config.shape.arch,
                "TRAINS_ON": config.architecture.trains_on,
                "MERGES": str(config.codes.count("\n")),
                "START_PADS": str(config.shape.start_pads),
            }
    raise NmtkitError(f"{model} cannot translate raw text for {'-'.join(languages)}; {cure}")


def is_model_file(base: str) -> bool:
    """Or else it is a name or a folder for `import`."""
    path = Path(base).expanduser()
    if not path.exists() and (path.is_symlink() or path.suffix == ".model"):
        raise NmtkitError(f"cannot read the base {base}: there is no such file")
    return path.is_file()


def choose_base_variables(settings: MakeSettings) -> dict[str, str]:
    base = Path(settings.base).expanduser()
    if is_model_file(settings.base):
        variables = decided_by(base, (settings.src, settings.trg), "choose another BASE")
        folder = folder_for("base", base)
    else:
        # A name on the Hub stays what it first was, so that later runs need no network.
        files = sorted(base.iterdir()) if base.is_dir() else []
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        digest = hashlib.sha256(os.fsencode(f"{settings.base} {stamps}")).hexdigest()
        variables, folder = _PRETRAINED, f"base-{digest[:12]}"
    return variables | {"START_DIR": f"{settings.data}/{folder}"}


def folder_for(kind: str, model: Path) -> str:
    return f"{kind}-{hash_file(model)[:12]}"


def copy_start(settings: MakeSettings) -> None:
    """Copy or import the model into the run's folder. Earlier warm runs are removed."""
    folder = Path(settings.start_dir).expanduser()
    kind = folder.name.partition("-")[0]
    model = Path(settings.base if kind == "base" else settings.published).expanduser()
    if kind == "base" and not model.is_file():
        languages = f"{settings.src},{settings.trg}"
        Runs(settings).nmtkit("import", "-l", languages, "-o", folder / COPY, "--", model)
        return
    with open_atomic(folder / COPY) as target, model.open("rb") as file:
        shutil.copyfileobj(file, target)
    if folder_for(kind, folder / COPY) != folder.name:
        (folder / COPY).unlink()
        raise NmtkitError(f"{model} changed while make read it; run make again")
    for earlier in settings.folder.glob("warm-*") if kind == "warm" else ():
        if earlier.name != folder.name:
            shutil.rmtree(earlier)


_NOTE = "published-run"


def choose_warm_variables(settings: MakeSettings, new_data: bool) -> dict[str, str]:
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


def remember_start(settings: MakeSettings) -> None:
    """Note that this run has been through `publish`. An older model that stayed is upgraded."""
    if settings.warm != "yes":
        return
    if not (
        is_pretrained(settings.published) or read_config(settings.published)[0].profile.redacted
    ):
        Runs(settings).nmtkit("upgrade", settings.published)
    with open_atomic(settings.folder / _NOTE) as file:
        file.write(os.fsencode(f"{_state(settings)}\n{Path(settings.start_dir).name}"))


def _published_run(settings: MakeSettings) -> str | None:
    """The folder of the run in the note, if that still holds. It is empty for a fresh run."""
    try:
        state, _, folder = (settings.folder / _NOTE).read_text("utf-8").partition("\n")
        kept = not folder or (settings.folder / folder / COPY).exists()
        return folder if kept and state == _state(settings) else None
    except FileNotFoundError:
        return None


def _state(settings: MakeSettings) -> str:
    return f"{hash_file(settings.folder / 'inputs')} {hash_file(Path(settings.published))}"
