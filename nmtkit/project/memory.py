"""A folder's memory: the index that `publish` keeps, its corrections, and honest scores with it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from nmtkit.corpus.cleaning import source_key
from nmtkit.corpus.files import folder_files
from nmtkit.corpus.pairing import Options, pair_lines
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.reader import Reader
from nmtkit.markup.patterns import PROTECTED
from nmtkit.memory.file import Corpus, corpus_of
from nmtkit.memory.store import update_index
from nmtkit.project.settings import Settings
from nmtkit.text.records import split_pair
from nmtkit.translate.loading import load_backend
from nmtkit.translate.remembering.indexing import parse_corpus
from nmtkit.translate.remembering.memories import CORRECTIONS
from nmtkit.translate.translator import Translator

_REPEATS = 2  # of a correction in training; a third would make its rare words readable in the model


def publish_memory(settings: Settings, corpus: Corpus) -> None:
    """The index lies beside the published model, and has its name."""
    model = Path(settings.published)
    path = model.with_suffix(".memory")
    old = corpus_of(path)
    is_known = old and old.languages == corpus.languages
    if not is_known and model.exists() and load_backend(model).languages != corpus.languages:
        raise NmtkitError(f"{model} is for other languages; publish under another name")
    update_index(path, corpus, parse_corpus)


def corrected(settings: Settings, corpus: Path) -> Iterator[str]:
    """The lines of the corpus, with the corrections in place of the pairs that they supersede."""
    # The folder as a whole has its locales too. Its files come again, so that the last saved wins.
    files = sorted(folder_files(Path(CORRECTIONS))[0], key=lambda path: path.stat().st_mtime)
    options = Options((settings.src, settings.trg))
    lines = (line for path in [CORRECTIONS, *files] for line in pair_lines([str(path)], options))
    latest = {split_pair(line)[0]: line for line in lines if line}
    superseded = set(map(_key, latest))
    yield from (line for line in Reader(corpus) if _key(line.partition("\t")[0]) not in superseded)
    yield from [*latest.values()] * _REPEATS


def _key(source: str) -> bytes:
    """Equal for sources that differ only in their placeholders, numbers, case or punctuation."""
    return source_key(PROTECTED.sub("X", source))


def remember_all_but(
    translator: Translator, corpus: Path, held_out: Sequence[Sequence[str]]
) -> None:
    """Give the translator a file of pairs as its memory, less those that training leaves out."""
    hidden = {source_key(source) for source, _ in held_out}
    units = (
        Unit("", source, target=target, state="approved")
        for source, target in Reader(corpus).parsed(split_pair)
        if source_key(source) not in hidden
    )
    translator.options = translator.options.with_document(units)
