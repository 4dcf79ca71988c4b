"""The model that a run starts from: BASE, or with WARM=yes the published one.

Such a run works in a folder that is named after that model's checksum, and holds a copy of it.
Publishing a warm run's result would name another folder, and so start another run. A record
therefore keeps make with the finished run until there is new data, or another published model.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nmtkit.errors import NmtkitError, require_extra
from nmtkit.io.writer import open_atomic
from nmtkit.models.config import ModelConfig
from nmtkit.models.device import require_torch
from nmtkit.models.file import read_config
from nmtkit.models.pretrained.file import (
    PretrainedConfig,
    PretrainedModel,
    is_pretrained,
    load_pretrained,
    read_pretrained_config,
)
from nmtkit.project.folder import Project, hash_file
from nmtkit.project.settings import MakeSettings
from nmtkit.report import log
from nmtkit.text.languages import to_base_code

_PRETRAINED = {"ARCH": "pretrained", "TRAINS_ON": "masked"}


def read_any_config(path: str | Path) -> ModelConfig | PretrainedConfig:
    """Return the config of a native or a pretrained model, without reading its weights."""
    return read_pretrained_config(path) if is_pretrained(path) else read_config(path)[0]


def read_model_variables(model: Path, languages: tuple[str, str], advice: str) -> dict[str, str]:
    """Return the make variables, such as ARCH, that a run takes from the model it starts from.

    A model that cannot translate raw text for these languages is refused, with the `advice`.
    """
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
    raise NmtkitError(f"{model} cannot translate raw text for {'-'.join(languages)}; {advice}")


def is_model_file(base: str) -> bool:
    """Return whether BASE names a model file, and not a Hub model or a folder for `import`."""
    path = Path(base).expanduser()
    if not path.exists() and (path.is_symlink() or path.suffix == ".model"):
        raise NmtkitError(f"cannot read the base {base}: there is no such file")
    return path.is_file()


def import_pretrained(
    name: str, languages: Sequence[str], revision: str | None = None
) -> PretrainedModel:
    """Import a model from a folder or the Hub, if the extras are there, and log its licence."""
    require_extra("pretrained", "importing a model", "transformers", "ctranslate2", "sentencepiece")
    require_torch("importing a model")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "0" if os.isatty(2) else "1")
    from nmtkit.models.pretrained.importing import import_model

    model = import_model(name, (languages[0], languages[1]), revision)
    log.info("the licence of %s: %s", name, model.config.origin.licence)
    return model


def choose_base_variables(settings: MakeSettings) -> dict[str, str]:
    """Return the make variables of a run that starts from BASE, with its folder as START_DIR."""
    base = Path(settings.base).expanduser()
    if is_model_file(settings.base):
        variables = read_model_variables(base, settings.languages, "choose another BASE")
        run = _name_run("base", base)
    else:
        # A name on the Hub stays what it first was, so that later runs need no network.
        files = sorted(base.iterdir()) if base.is_dir() else []
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        digest = hashlib.sha256(os.fsencode(f"{settings.base} {stamps}")).hexdigest()
        variables, run = _PRETRAINED, f"base-{digest[:12]}"
    return variables | {"START_DIR": f"{settings.data}/{run}"}


def choose_warm_variables(settings: MakeSettings, new_data: bool) -> dict[str, str]:
    """Return the make variables of a run that goes on from the published model.

    There are none before a model has been published, or while the first run is still the current.
    """
    project = settings.project
    if not project.published_model.exists():
        return {}
    run = None if new_data else _find_published_run(project)
    if run == "":
        return {}
    model = project.locate_start_model(run) if run else project.published_model
    advice = "set PUBLISHED to another model, or WARM=no"
    variables = read_model_variables(model, settings.languages, advice)
    kept = variables["ARCH"]
    if new_data and settings.base and not is_pretrained(model):
        log.warning("WARM=yes goes on from %s; WARM=no starts from BASE", settings.published)
    elif new_data and not settings.base and settings.arch not in ("", kept):
        log.warning("WARM=yes keeps %s; WARM=no trains %s afresh", kept, settings.arch)
    return variables | {"START_DIR": f"{settings.data}/{run or _name_run('warm', model)}"}


def copy_start_model(settings: MakeSettings) -> None:
    """Copy or import a run's start model into its folder, and remove earlier warm runs."""
    project, run = settings.project, Path(settings.start_dir).name
    copy, kind = project.locate_start_model(run), run.partition("-")[0]
    model = Path(settings.base if kind == "base" else settings.published).expanduser()
    if kind == "base" and not model.is_file():
        locales = ",".join(_find_locales(settings))
        settings.run_nmtkit("import", "-l", locales, "-o", copy, "--", model)
    else:
        with open_atomic(copy) as target, model.open("rb") as file:
            shutil.copyfileobj(file, target)
        if _name_run(kind, copy) != run:
            copy.unlink()
            raise NmtkitError(f"{model} changed while make read it; run make again")
    shrink_work_models(settings, copy)
    for earlier in project.work.glob("warm-*") if kind == "warm" else ():
        if earlier.name != run:
            shutil.rmtree(earlier)


def shrink_work_models(settings: MakeSettings, new_model: Path) -> None:
    """Rewrite a new pretrained model without its int8 matrices, which the base store can give.

    Pretrained models and checkpoints of an older corpus are removed, since make would not use them.
    """
    if not is_pretrained(new_model):
        return
    model = load_pretrained(new_model)
    replace(model, weights=model.split_weights().ensure_base()).save(new_model, standalone=False)
    project, base = settings.project, Path(settings.base).expanduser().resolve()
    for path in list(project.work.glob("*/*/pretrained-*/[!.]*.model*")):
        is_stale = path.stat().st_mtime_ns < project.inputs_record.stat().st_mtime_ns
        if is_stale and path.resolve() != base:
            path.unlink()


def record_published_run(settings: MakeSettings) -> None:
    """Record that a warm run has been through `publish`, and upgrade an older model that stayed."""
    if settings.warm != "yes":
        return
    project, model = settings.project, settings.published
    if not (is_pretrained(model) or read_config(model)[0].profile.redacted):
        settings.run_nmtkit("upgrade", model)
    with open_atomic(project.published_run_record) as file:
        file.write(os.fsencode(f"{_hash_state(project)}\n{Path(settings.start_dir).name}"))


def _find_locales(settings: MakeSettings) -> list[str]:
    """Return SRC and TRG with the regions or scripts that `--langs` in TABLE_FLAGS gives them."""
    option = re.search(r"--langs[ ='\"]+([\w@.,-]+)", settings.table_flags)
    locales = option[1].split(",") if option else []
    for order in (locales, locales[::-1]):
        if tuple(map(to_base_code, order)) == settings.languages:
            return order
    return list(settings.languages)


def _name_run(kind: str, model: Path) -> str:
    """Return the folder name of a `base` or `warm` run that starts from this model file."""
    return f"{kind}-{hash_file(model)[:12]}"


def _find_published_run(project: Project) -> str | None:
    """Return the folder name of the run that was last published, or None if it is out of date.

    The name is empty for a run that started from no model.
    """
    try:
        state, _, run = project.published_run_record.read_text("utf-8").partition("\n")
        is_kept = not run or project.locate_start_model(run).exists()
        return run if is_kept and state == _hash_state(project) else None
    except FileNotFoundError:
        return None


def _hash_state(project: Project) -> str:
    """Return the checksums of the corpus's record, the published model and any teachers."""
    taught = sorted(project.work.glob("taught-*/inputs"))
    return " ".join(map(hash_file, (project.inputs_record, project.published_model, *taught)))
