"""A folder's memory: the index that `publish` keeps, its corrections, and honest scores with it.

Replaces the model in use only with one that is no worse.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nmtkit.backends.loading import load_backend
from nmtkit.corpus.files import scan_corpus_folder
from nmtkit.corpus.pairing import CorpusOptions, read_pair_lines
from nmtkit.corpus.preparation import hash_source
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Unit
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_atomic, write_lines
from nmtkit.markup.patterns import PROTECTED
from nmtkit.memory.index import CorpusSpec, read_corpus_spec
from nmtkit.memory.loader import CORRECTIONS_FOLDER
from nmtkit.memory.store import parse_corpus, update_index
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.models.kinds import load_any_model, read_any_config
from nmtkit.project.folder import hash_file
from nmtkit.project.settings import MakeSettings
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.translate.translator import Translator

_REPEATS = 2  # of a correction in training; a third would make its rare words readable in the model


def publish_memory(settings: MakeSettings, corpus: CorpusSpec) -> None:
    """The index lies beside the published model, and has its name."""
    model = Path(settings.published)
    path = model.with_suffix(".memory")
    old = read_corpus_spec(path)
    is_known = old and old.languages == corpus.languages
    if not is_known and model.exists() and load_backend(model).languages != corpus.languages:
        raise NmtkitError(f"{model} is for other languages; publish under another name")
    update_index(path, corpus, parse_corpus)


def apply_corrections(settings: MakeSettings, corpus: Path) -> Iterator[str]:
    """The lines of the corpus, with the corrections in place of the pairs that they supersede."""
    # The folder as a whole has its locales too. Its files come again, so that the last saved wins.
    files = sorted(
        scan_corpus_folder(Path(CORRECTIONS_FOLDER))[0], key=lambda path: path.stat().st_mtime
    )
    options = CorpusOptions((settings.src, settings.trg))
    lines = (
        line
        for path in [CORRECTIONS_FOLDER, *files]
        for line in read_pair_lines([str(path)], options)
    )
    latest = {split_pair(line)[0]: line for line in lines if line}
    superseded = set(map(_key, latest))
    yield from (line for line in Reader(corpus) if _key(line.partition("\t")[0]) not in superseded)
    yield from [*latest.values()] * _REPEATS


def _key(source: str) -> bytes:
    """Equal for sources that differ only in their placeholders, numbers, case or punctuation."""
    return hash_source(PROTECTED.sub("X", source))


def load_memory_without(
    translator: Translator, corpus: Path, held_out: Sequence[Sequence[str]]
) -> None:
    """Give the translator a file of pairs as its memory, less those that training leaves out."""
    hidden = {hash_source(source) for source, _ in held_out}
    units = (
        Unit("", source, target=target, state="approved")
        for source, target in Reader(corpus).parsed(split_pair)
        if hash_source(source) not in hidden
    )
    translator.options = translator.options.with_document(units)


Pairs = Sequence[Sequence[str]]

_COLUMNS = ("time", "candidate", "pairs", "steps", "candidate_bleu", "published_bleu", "decision")


def read_scoring_pairs(reader: Reader) -> Pairs:
    pairs = [pair for pair in reader.parsed(split_pair) if all(pair)]
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs to score a model on")
    return pairs


def publish(
    candidate: Path,
    published: Path,
    valid: Pairs,
    test: Pairs | None,
    history: Path | None,
    device: str | None,
    memory: Path | None = None,
    base: Path | None = None,
) -> None:
    """Both models are scored now, on the same raw pairs, so the comparison is always fair.

    The test pairs decide nothing. With them, the copy also records its test score and its date.
    The history also gets the score with the pairs in `memory`, of which those held out are hidden.
    `base`, which the candidate was fine-tuned from, takes its place if that gained nothing.
    """
    languages = read_any_config(candidate).languages
    if published.exists() and read_any_config(published).languages != languages:
        raise NmtkitError(f"{published} is for other languages; publish under another name")
    if base and read_any_config(base).languages != languages:
        raise NmtkitError(f"{base} is for other languages than {candidate}; check --base")
    translator = Translator(candidate, device=device)
    new = _bleu(translator, valid)
    if base and (untuned := _bleu(other := Translator(base, device=device), valid)) >= new:
        log.warning("keeping the base: its validation BLEU is %.2f, and %.2f tuned", untuned, new)
        candidate, translator, new = base, other, untuned
    stamp = (
        {"test_bleu": round(_bleu(translator, test), 2), "date": _date(candidate)} if test else {}
    )
    content = _stamped(candidate, stamp)
    checksum = hashlib.sha256(content).hexdigest()

    old, decision = None, "published"
    if published.exists() and hash_file(published) == checksum:
        old, decision = new, "unchanged"
    elif published.exists():
        old = _bleu(Translator(published, device=device), valid)
        decision = "published" if new >= old else "rejected"

    now, before = datetime.now(UTC), "-" if old is None else f"{old:.2f}"
    sizes = (read_any_config(candidate).training.get(name, "-") for name in ("pairs", "steps"))
    cells = f"{now:%Y-%m-%dT%H:%M:%SZ}", checksum[:12], *sizes, f"{new:.2f}", before, decision
    row = dict(zip(_COLUMNS, cells, strict=True)) | stamp
    if test and memory:
        load_memory_without(translator, memory, [*valid, *test])
        row["memory_test_bleu"] = remembered = round(_bleu(translator, test), 2)
        log.info("test BLEU %.2f, and %.2f with the memory", stamp["test_bleu"], remembered)
    if decision == "published":
        # The history is written before the rename, so that if it fails, nothing has changed.
        with open_atomic(published) as target:
            target.write(content)
            target.flush()
            _record(history, row)
    else:
        _record(history, row)
    rival = f"the first {published}" if old is None else f"against {before} for {published}"
    log.info("%s: validation BLEU %.2f, %s", decision, new, rival)


def _bleu(translator: Translator, pairs: Pairs) -> float:
    sources, references = zip(*pairs, strict=True)
    return float(
        build_bleu_metric(references).corpus_score(translator.translate(sources), None).score
    )


def _date(model: Path) -> str:
    return f"{datetime.fromtimestamp(model.stat().st_mtime, UTC):%Y-%m-%d}"


def _stamped(candidate: Path, stamp: Mapping[str, object]) -> bytes:
    """The model file, with `stamp` added to its training record."""
    if not stamp:
        return candidate.read_bytes()
    model: Any = load_any_model(candidate)
    config = replace(model.config, training={**model.config.training, **stamp})
    content: bytes = replace(model, config=config).encoded()
    return content


def _record(history: Path | None, row: Mapping[str, object]) -> None:
    """Add a row to the table. A new column goes at the end, with `-` in the earlier rows."""
    if history is None:
        return
    lines = [line for line in Reader(history) if line] if history.is_file() else []
    headed = bool(lines) and lines[0].startswith(f"{_COLUMNS[0]}\t")
    columns = list(dict.fromkeys([*(lines.pop(0).split("\t") if headed else ()), *row]))
    rows = [line + "\t-" * (len(columns) - 1 - line.count("\t")) for line in lines]
    cells = (str(row.get(name, "-")) for name in columns)
    write_lines(history, ["\t".join(columns), *rows, "\t".join(cells)])
