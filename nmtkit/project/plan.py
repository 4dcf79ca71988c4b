"""Takes the decisions that make needs before it starts."""

import os
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

from nmtkit.errors import NmtkitError
from nmtkit.io.writer import compute_umask, tighten_umask
from nmtkit.models.registry import ARCHITECTURES, DEFAULT_ARCHITECTURE
from nmtkit.project.settings import MakeSettings, check_settings

Variables = dict[str, str]

_READS_NO_CORPUS = re.compile(r"print-.*|experiments|experiment-.*|clean|help")
_SPECIAL_TO_MAKE = re.compile(r"[\s$#%:;=|\\*?\[\]()]")
_ESCAPES = str.maketrans({"$": "$$", "#": "$(hash)", " ": "$(space)", "\t": "$(space)"})


def build_plan(settings: MakeSettings) -> str:
    """The assignments that stages.mk evaluates, each one word."""
    check_settings(settings)
    goals = settings.makecmdgoals.split() or ["all"]
    building = not all(map(_READS_NO_CORPUS.fullmatch, goals))
    variables = _corpus(settings) if building else {}
    variables |= {"ARCHITECTURES": " ".join(ARCHITECTURES), "READING": settings.reading}
    variables |= _model(settings, bool(variables.get("NEW_DATA")))
    variables |= _aligner(settings) | _budget(settings)
    if building and "n" not in settings.letters:
        closed = _closed_bits(settings)
        variables["UMASK"] = f"{tighten_umask(closed):03o}" if closed else ""
        for folder in (settings.folder, Path(settings.held_out_dir)):
            _remove_abandoned(folder)
            _close(folder, closed)
    return " ".join(f"{name}:={value.translate(_ESCAPES)}" for name, value in variables.items())


def _corpus(settings: MakeSettings) -> Variables:
    """How each set is read, the files that make may have to fetch, and whether they are new."""
    from nmtkit.project import inputs

    paths = [path for variable in inputs.SETS for path in inputs.named(settings, variable)]
    for work in (settings.folder, Path(settings.held_out_dir)):
        inputs.check_apart(paths, work)
    return {
        **{f"{variable}_PAIRING": inputs.pairing(settings, variable) for variable in inputs.SETS},
        "INPUT_FILES": " ".join(path for path in paths if not _SPECIAL_TO_MAKE.search(path)),
        "CORRECTED": "yes" if inputs.corrections() else "",
        "NEW_DATA": "FORCE" if not settings.checked and inputs.has_new_data(settings) else "",
    }


def _model(settings: MakeSettings, new_data: bool) -> Variables:
    """The architecture and its data. A run that starts from a model takes them from that."""
    arch = ARCHITECTURES[settings.arch or DEFAULT_ARCHITECTURE]
    variables = {
        "ARCH": settings.arch or DEFAULT_ARCHITECTURE,
        "TRAINS_ON": arch.trains_on,
        "START_DIR": "",
    }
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


def _aligner(settings: MakeSettings) -> Variables:
    """A folder keeps the back end that it first used, and fast_align's path."""
    record = settings.folder / "aligner"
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


def _budget(settings: MakeSettings) -> Variables:
    """The budget as a part of a path, and as options for `train`."""
    if steps := settings.max_steps:
        return {"BUDGET": f"{steps}steps", "BUDGET_FLAGS": f"--max-steps {steps}"}
    if seconds := settings.max_seconds:
        return {"BUDGET": f"{seconds}s", "BUDGET_FLAGS": f"--max-seconds {seconds}"}
    return {"BUDGET": "patience", "BUDGET_FLAGS": ""}


def _remove_abandoned(folder: Path) -> None:
    """Clear what killed runs left. A recipe writes NAME.PID.part before it renames that."""
    for part in list(folder.rglob("*.part")):
        writer = re.fullmatch(r"[^.].*\.(\d{1,9})\.part", part.name)
        if writer and not _is_running(int(writer[1])):
            if part.is_dir():
                shutil.rmtree(part, ignore_errors=True)
            else:
                part.unlink(missing_ok=True)


def _closed_bits(settings: MakeSettings) -> int:
    """Work files are copies of the corpus and of the published model."""
    from nmtkit.corpus.files import list_corpus_files
    from nmtkit.project import inputs

    paths = [path for variable in inputs.SETS for path in inputs.named(settings, variable)]
    paths += inputs.corrections()
    with suppress(NmtkitError):  # `pair` will report a folder that it cannot use
        paths += map(str, list_corpus_files(paths))
    return compute_umask([*paths, settings.published, settings.base])


def _close(folder: Path, bits: int) -> None:
    """Files that were made while the corpus was more open follow it."""
    for path in folder.rglob("*") if bits else ():
        with suppress(OSError):  # another user's, or another make's part that has gone
            if not path.is_symlink():
                path.chmod(path.stat().st_mode & ~bits)


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
