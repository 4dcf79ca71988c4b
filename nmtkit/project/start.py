"""The model that a run starts from: BASE, or with WARM=yes the published one.

Such a run works in a folder named after that model, which holds a copy of it.
"""

import hashlib
import os
import shutil
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import atomic
from nmtkit.models.kinds import any_config
from nmtkit.models.pretrained.file import PretrainedConfig
from nmtkit.project.checksum import sha256_of
from nmtkit.project.runs import Runs
from nmtkit.project.settings import Settings

COPY = "start.model"
_PRETRAINED = {"ARCH": "pretrained", "TRAINS_ON": "masked"}


def decided_by(model: Path, languages: tuple[str, str], cure: str) -> dict[str, str]:
    """The make variables that a run takes from the model it starts from."""
    config = any_config(model)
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


def base_variables(settings: Settings) -> dict[str, str]:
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
    return f"{kind}-{sha256_of(model)[:12]}"


def copy_start(settings: Settings) -> None:
    """Copy or import the model into the run's folder. Earlier warm runs are removed."""
    folder = Path(settings.start_dir).expanduser()
    kind = folder.name.partition("-")[0]
    model = Path(settings.base if kind == "base" else settings.published).expanduser()
    if kind == "base" and not model.is_file():
        languages = f"{settings.src},{settings.trg}"
        Runs(settings).nmtkit("import", "-l", languages, "-o", folder / COPY, "--", model)
        return
    with atomic(folder / COPY) as target, model.open("rb") as file:
        shutil.copyfileobj(file, target)
    if folder_for(kind, folder / COPY) != folder.name:
        (folder / COPY).unlink()
        raise NmtkitError(f"{model} changed while make read it; run make again")
    for earlier in settings.folder.glob("warm-*") if kind == "warm" else ():
        if earlier.name != folder.name:
            shutil.rmtree(earlier)
