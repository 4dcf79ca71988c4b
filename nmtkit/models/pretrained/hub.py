"""Finds a pretrained model's files in a folder, on the Hugging Face Hub or in the Hub's cache.

Downloads go through huggingface_hub, so its variables apply: HF_HOME, HF_TOKEN, HF_HUB_OFFLINE.
"""

import errno
import hashlib
import json
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import Any

import huggingface_hub as hub
import yaml
from huggingface_hub import errors

from nmtkit.errors import NmtkitError, NoSuchModel
from nmtkit.models.pretrained.file import Origin
from nmtkit.report import log

_CONFIG, _CARD = "config.json", "README.md"
_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")  # in order of preference
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR)


class ModelRepository:
    """A local folder with a model's files, as transformers saves them."""

    _MISSING_FILE_ADVICE = (
        "import takes a Marian or T5 model as transformers saves it, with its tokenizer"
    )

    def __init__(self, name: str, folder: Path, files: Collection[str] | None = None) -> None:
        self.name, self._folder = name, folder
        self._files = {path.name for path in folder.iterdir()} if files is None else files

    def __contains__(self, file: str) -> bool:
        return file in self._files

    def fetch(self, file: str) -> Path:
        """Return the local path of one of the model's files, or refuse a model that lacks it."""
        if file not in self:
            raise NmtkitError(f"{self.name} has no {file}; {self._MISSING_FILE_ADVICE}")
        return self._folder / file

    def read_json(self, file: str, *, optional: bool = False) -> dict[str, Any]:
        """Return the object in one of the model's JSON files. A missing optional file gives {}."""
        if optional and file not in self:
            return {}
        try:
            return dict(json.loads(self.fetch(file).read_bytes()))
        except (TypeError, ValueError):
            raise NmtkitError(f"{file} of {self.name} is damaged; download it again") from None

    def fetch_weights(self) -> list[Path]:
        """Return the path of the weights file, or the paths of all shards if there are several."""
        for file in _WEIGHT_FILES:
            if file in self:
                return [self.fetch(file)]
            if (index := f"{file}.index.json") in self:
                shards = set(self.read_json(index)["weight_map"].values())
                return [self.fetch(shard) for shard in sorted(shards)]
        raise NmtkitError(f"{self.name} has no {_WEIGHT_FILES[0]}; {self._MISSING_FILE_ADVICE}")

    @cached_property
    def card(self) -> dict[str, Any]:
        """The metadata at the head of the model card, which is empty if it cannot be read."""
        text = self.fetch(_CARD).read_text("utf-8", "replace") if _CARD in self else ""
        try:
            # BaseLoader reads every value as a string. Otherwise Norwegian's `no` would be False.
            metadata = next(yaml.load_all(text, yaml.BaseLoader)) if text.startswith("---") else {}
        except yaml.YAMLError:
            return {}
        return metadata if isinstance(metadata, dict) else {}

    @property
    def licence(self) -> str:
        licence = self.card.get("license") or "not stated"
        return ", ".join(map(str, licence)) if isinstance(licence, list) else str(licence)

    def describe_origin(self) -> Origin:
        """Return the folder's name, a SHA-256 digest of its weights, and the model's licence."""
        digest = hashlib.sha256()
        for path in self.fetch_weights():
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return Origin(self._folder.resolve().name, f"sha256:{digest.hexdigest()}", self.licence)


class _CachedSnapshot(ModelRepository):
    """The files of one commit that are already in the Hub's cache, in a folder named after it."""

    _MISSING_FILE_ADVICE = (
        "only the files in the Hugging Face cache could be read, so import it once with the "
        "network and without HF_HUB_OFFLINE"
    )

    def describe_origin(self) -> Origin:
        """Return the model's name on the Hub, its commit and its licence."""
        return Origin(self.name, self._folder.name, self.licence)


class _HubSnapshot(_CachedSnapshot):
    """One commit of a model on the Hub, whose files are downloaded into the cache when needed."""

    _MISSING_FILE_ADVICE = ModelRepository._MISSING_FILE_ADVICE

    def fetch(self, file: str) -> Path:
        """Return the path of one of the model's files, after downloading it if it is not cached."""
        path = super().fetch(file)
        if path.exists():
            return path
        if path.suffix in (".safetensors", ".bin"):
            log.info("downloading the weights of %s (%s)", self.name, file)
        return _download(self.name, file, self._folder.name)


def open_repository(name: str, revision: str | None) -> ModelRepository:
    """Return the files of the model in the folder `name`, or else of that name on the Hub.

    If the Hub does not answer, or offline mode is on, a copy in the Hub's cache is used.
    """
    if Path(name).is_dir():
        if revision:
            raise NmtkitError(f"{name} is a folder, which has no revisions; leave out --revision")
        return ModelRepository(name, Path(name))
    if Path(name).exists():
        raise NmtkitError(f"{name} is a file; give the folder that holds a model's config.json")
    try:
        listing = hub.model_info(name, revision=revision, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    except (errors.HFValidationError, errors.RevisionNotFoundError) as error:
        raise _explain_failure(name, error) from None
    except Exception as error:  # its HTTP library's errors have no common class with its own
        config = hub.try_to_load_from_cache(name, _CONFIG, revision=revision)
        if not isinstance(config, str):
            raise _explain_failure(name, error) from None
        log.info("the Hugging Face Hub is not available, so %s is read from its cache", name)
        snapshot = _CachedSnapshot(name, Path(config).parent)
        if _CARD not in snapshot:
            log.warning("the cache has no model card of %s; look up its licence on the Hub", name)
        return snapshot
    files = {file.rfilename for file in listing.siblings or ()}
    if _CONFIG not in files:
        raise NmtkitError(f"{name} has no {_CONFIG}; {ModelRepository._MISSING_FILE_ADVICE}")
    # A download by the branch's name makes the cache record its commit, which offline mode needs.
    return _HubSnapshot(name, _download(name, _CONFIG, revision).parent, files)


def _download(name: str, file: str, revision: str | None) -> Path:
    """Download one file of a model into the Hub's cache, and return its path there."""
    try:
        return Path(hub.hf_hub_download(name, file, revision=revision))
    except Exception as error:
        raise _explain_failure(name, error) from None


def _explain_failure(name: str, error: Exception) -> NmtkitError:
    """Return an error that tells the user what to do about a failed request to the Hub."""
    if isinstance(error, errors.RevisionNotFoundError):
        return NmtkitError(f"{name} has no such revision; check --revision")
    if isinstance(error, errors.GatedRepoError):
        return NmtkitError(
            f"{name} is a gated model; accept its terms at {hub.constants.ENDPOINT}/{name}, "
            "and then run `hf auth login` or set HF_TOKEN to a token of that account"
        )
    if isinstance(error, errors.OfflineModeIsEnabled):
        return NoSuchModel(
            f"{name} is no folder and is not in the Hugging Face cache, and offline mode is on; "
            "unset HF_HUB_OFFLINE to download it"
        )
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404) or isinstance(error, errors.HFValidationError):
        return NoSuchModel(
            f"{name} is no folder, and the Hugging Face Hub gives no model of that name; check "
            "the spelling, as in Helsinki-NLP/opus-mt-en-fr, or set HF_TOKEN if it is private"
        )
    if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        return NmtkitError(
            f"cannot write {name} into {hub.constants.HF_HUB_CACHE} ({error.strerror}); "
            "set HF_HUB_CACHE to a writable folder with enough room"
        )
    cause = shorten(str(error).partition("\n")[0], 300) or type(error).__name__
    return NmtkitError(
        f"cannot download {name} ({cause}); check the network and try again, "
        "or import a folder that holds its files"
    )
