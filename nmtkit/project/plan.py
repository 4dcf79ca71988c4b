"""The plan: the make variables that Python works out before make runs any stage."""

import os
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

from nmtkit.corpus.files import list_corpus_files
from nmtkit.errors import NmtkitError
from nmtkit.io.writer import compute_umask, tighten_umask
from nmtkit.models.registry import ARCHITECTURES, DEFAULT_ARCHITECTURE
from nmtkit.project import inputs
from nmtkit.project.settings import MakeSettings, check_settings

Variables = dict[str, str]

_READS_NO_CORPUS = re.compile(r"print-.*|experiments|experiment-.*|clean|help")
_SPECIAL_TO_MAKE = re.compile(r"[\s$#%:;=|\\*?\[\]()]")
_ESCAPES = str.maketrans({"$": "$$", "#": "$(hash)", " ": "$(space)", "\t": "$(space)"})


def build_plan(settings: MakeSettings) -> str:
    """Check the settings, tidy the work folder, and return the assignments for stages.mk.

    Each assignment is one word.
    """
    check_settings(settings)
    goals = settings.makecmdgoals.split() or ["all"]
    building = not all(map(_READS_NO_CORPUS.fullmatch, goals))
    variables = _plan_corpus(settings) if building else {}
    variables |= {"ARCHITECTURES": " ".join(ARCHITECTURES), "READING": settings.reading}
    variables["TAUGHT"] = ""
    if settings.has_teacher:
        from nmtkit.project.teaching import plan_teaching

        variables |= plan_teaching(settings, building)
    elif settings.mono and building:  # an experiment brings its own teacher
        raise NmtkitError("MONO is untranslated text; set TEACHER to a model that translates it")
    variables |= _plan_model(settings, any(map(variables.get, ("NEW_DATA", "NEW_TEACHING"))))
    variables |= _plan_aligner(settings) | _plan_budget(settings)
    if building and not settings.is_dry_run:
        umask = _compute_work_umask(settings)
        variables["UMASK"] = f"{tighten_umask(umask):03o}" if umask else ""
        for folder in (settings.project.work, settings.project.held_out):
            _remove_abandoned_parts(folder)
            _restrict_permissions(folder, umask)
    return " ".join(f"{name}:={value.translate(_ESCAPES)}" for name, value in variables.items())


def _plan_corpus(settings: MakeSettings) -> Variables:
    """Return how each set is read, which files make may have to fetch, and whether they are new."""
    paths = inputs.list_all_set_paths(settings)
    for work in (settings.project.work, settings.project.held_out):
        inputs.check_outside_corpus(paths, work)
    paths += inputs.list_set_paths(settings, "MONO")
    return {
        **{f"{name}_PAIRING": inputs.build_pair_pipeline(settings, name) for name in inputs.SETS},
        "PLURAL_SETS": " ".join(inputs.list_sets_with_plurals(settings)),
        "INPUT_FILES": " ".join(path for path in paths if not _SPECIAL_TO_MAKE.search(path)),
        "CORRECTED": "yes" if inputs.list_correction_paths(settings.project) else "",
        "NEW_DATA": "FORCE" if not settings.checked and inputs.has_new_data(settings) else "",
    }


def _plan_model(settings: MakeSettings, new_data: bool) -> Variables:
    """Return the architecture, the data it trains on and its beam. A start model decides these."""
    name = settings.arch or DEFAULT_ARCHITECTURE
    arch = ARCHITECTURES[name]
    variables = {"ARCH": name, "TRAINS_ON": arch.trains_on, "START_DIR": ""}
    variables["MERGES"] = settings.merges or str(arch.merges)
    if settings.warm == "yes":
        from nmtkit.project.start import choose_warm_variables

        variables |= choose_warm_variables(settings, new_data)
    if settings.base and not variables["START_DIR"]:
        from nmtkit.project.start import choose_base_variables

        variables |= choose_base_variables(settings)
    beam = "2" if variables["ARCH"] == "pretrained" else "5"
    return variables | {
        "USUAL_BEAM": beam,
        "BEAM": settings.beam or beam,
        "MODEL_NAME": "tuned.model" if settings.tune == "yes" else "trained.model",
    }


def _plan_aligner(settings: MakeSettings) -> Variables:
    """Return which word aligner to run, and where. A folder keeps the one that it first used."""
    record = settings.project.aligner_record
    lines = os.fsdecode(record.read_bytes()).split("\n") if record.exists() else []
    first, recorded, *_ = [*lines, "", ""]
    program = settings.fast_align or recorded or shutil.which("fast_align")
    found = shutil.which(program) if program else None
    backend = settings.aligner
    if backend == "auto":
        backend = first or ("fast_align" if program else "builtin")
    return {
        "BACKEND": backend,
        "ALIGN_PROGRAM": shlex.quote(os.path.realpath(found)) if found else "",
        "ALIGN_ENVIRONMENT": f"FAST_ALIGN={shlex.quote(program)}" if program else "",
    }


def _plan_budget(settings: MakeSettings) -> Variables:
    """Return the training budget as a part of a path, and as options for `train`."""
    if steps := settings.max_steps:
        return {"BUDGET": f"{steps}steps", "BUDGET_FLAGS": f"--max-steps {steps}"}
    if seconds := settings.max_seconds:
        return {"BUDGET": f"{seconds}s", "BUDGET_FLAGS": f"--max-seconds {seconds}"}
    return {"BUDGET": "patience", "BUDGET_FLAGS": ""}


def _remove_abandoned_parts(folder: Path) -> None:
    """Remove the unfinished files of killed runs, which a recipe names NAME.PID.part."""
    for part in list(folder.rglob("*.part")):
        writer = re.fullmatch(r"[^.].*\.(\d{1,9})\.part", part.name)
        if writer and not _is_running(int(writer[1])):
            if part.is_dir():
                shutil.rmtree(part, ignore_errors=True)
            else:
                part.unlink(missing_ok=True)


def _compute_work_umask(settings: MakeSettings) -> int:
    """Return the mode bits that work files must lack, to be as private as what they derive from."""
    paths = inputs.list_all_set_paths(settings)
    paths += inputs.list_correction_paths(settings.project)
    with suppress(NmtkitError):  # `pair` will report a folder that it cannot use
        paths += map(str, list_corpus_files(paths))
    if settings.has_teacher:
        from nmtkit.project.teaching import list_teacher_files

        paths += *inputs.list_set_paths(settings, "MONO"), *map(str, list_teacher_files(settings))
    return compute_umask([*paths, settings.published, settings.base])


def _restrict_permissions(folder: Path, umask: int) -> None:
    """Clear these mode bits in a folder's files, which may date from a more readable corpus."""
    for path in folder.rglob("*") if umask else ():
        with suppress(OSError):  # another user's, or another make's part that has gone
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~umask)


def _is_running(process: int) -> bool:
    """Return whether a process with this id exists."""
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
