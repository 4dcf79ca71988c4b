"""A pretrained model's files, from a folder or the Hugging Face Hub. Only this uses the network."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten
from typing import Any

import huggingface_hub as hub
import yaml
from huggingface_hub import errors

from nmtkit.errors import NmtkitError
from nmtkit.models.pretrained.file import Origin
from nmtkit.report import log

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # the first that it has


class ModelRepository:
    """A folder as transformers saves it. Its files are fetched when they are first asked for."""

    def __init__(self, name: str, folder: Path, files: set[str], commit: str | None) -> None:
        self.name = name
        self._folder, self._files, self._commit = folder, files, commit

    def __contains__(self, file: str) -> bool:
        return file in self._files

    def path(self, file: str) -> Path:
        if file not in self:
            raise NmtkitError(
                f"{self.name} has no {file}; import takes a Marian or T5 model "
                "as transformers saves it, with its tokenizer"
            )
        if self._commit and not (self._folder / file).exists():
            with _download_errors(self.name):
                hub.hf_hub_download(self.name, file, revision=self._commit, local_dir=self._folder)
        return self._folder / file

    def json(self, file: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.path(file).read_bytes()))
        except (TypeError, ValueError):
            raise NmtkitError(f"{file} of {self.name} is damaged; download it again") from None

    def weights(self) -> Path:
        file = next((file for file in _WEIGHTS if file in self), _WEIGHTS[0])
        if self._commit and not (self._folder / file).exists():
            log.info("downloading the weights of %s", self.name)
        return self.path(file)

    def card(self) -> dict[str, Any]:
        """The facts at the head of its README."""
        text = self.path("README.md").read_text("utf-8", "replace") if "README.md" in self else ""
        try:
            # Every value as a string, or Norwegian's `no` would be False.
            facts = next(yaml.load_all(text, yaml.BaseLoader)) if text.startswith("---") else {}
        except yaml.YAMLError:
            return {}
        return facts if isinstance(facts, dict) else {}

    def origin(self) -> Origin:
        licence = self.card().get("license") or "not stated"
        licence = ", ".join(map(str, licence)) if isinstance(licence, list) else str(licence)
        if self._commit:
            return Origin(self.name, self._commit, licence)
        with self.weights().open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return Origin(self._folder.resolve().name, f"sha256:{digest}", licence)


@contextmanager
def open_repository(name: str, revision: str | None) -> Iterator[ModelRepository]:
    """Downloads go to a temporary folder, so that a failed one leaves nothing."""
    if Path(name).is_dir():
        if revision:
            raise NmtkitError(f"{name} is a folder, which has no revisions; leave out --revision")
        yield ModelRepository(name, Path(name), {path.name for path in Path(name).iterdir()}, None)
        return
    if Path(name).exists():
        raise NmtkitError(f"{name} is a file; give the folder that holds a model's config.json")
    with _download_errors(name):
        facts = hub.model_info(name, revision=revision, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    files = {file.rfilename for file in facts.siblings or ()}
    with TemporaryDirectory(prefix="nmtkit-") as folder:
        yield ModelRepository(name, Path(folder), files, facts.sha)


@contextmanager
def _download_errors(name: str) -> Iterator[None]:
    try:
        yield
    except errors.RevisionNotFoundError:
        raise NmtkitError(f"{name} has no such revision; check --revision") from None
    except Exception as error:  # its HTTP library's errors have no common class with its own
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404) or isinstance(error, errors.HFValidationError):
            raise NmtkitError(
                f"{name} is no folder, and the Hugging Face Hub gives no model of that name; check "
                "the spelling, as in Helsinki-NLP/opus-mt-en-fr, or set HF_TOKEN if it is private"
            ) from None
        cause = shorten(str(error).partition("\n")[0], 300) or type(error).__name__
        raise NmtkitError(
            f"cannot download {name} ({cause}); check the network and try again, "
            "or import a folder that holds its files"
        ) from None
