"""Publishing: the model in use is replaced only by one that is no worse.

This also keeps the translation memory beside that model, applies the folder's corrections to the
training pairs, and scores a model with a memory that lacks the held-out pairs.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from nmtkit.backends.loading import load_backend
from nmtkit.corpus.pairing import CorpusOptions, read_training_pairs
from nmtkit.corpus.preparation import hash_source
from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import compute_umask, open_atomic, restrict_new_files, write_lines
from nmtkit.markup.patterns import PROTECTED
from nmtkit.memory.context import UnitContext
from nmtkit.memory.index import CorpusSpec, read_corpus_spec, write_index
from nmtkit.memory.meaning import find_word_issues
from nmtkit.memory.store import update_index
from nmtkit.metrics.bleu import build_bleu_metric, compute_sentence_chrf
from nmtkit.metrics.correlation import compute_spearman
from nmtkit.models.file import load_model
from nmtkit.models.pretrained.file import is_pretrained, load_pretrained
from nmtkit.project.folder import Project, hash_file
from nmtkit.project.settings import MakeSettings
from nmtkit.project.start import read_any_config
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.training.tune.quality import Pairs, hide_held_out
from nmtkit.translate.translator import Translator

_COLUMNS = ("time", "candidate", "pairs", "steps", "candidate_bleu", "published_bleu", "decision")
_FEWEST_SCORED = 100  # pairs; on fewer, BLEU depends more on the sample than on the model
_REPEATS = 2  # of a correction in training; a third would make its rare words readable in the model


def publish_memory(settings: MakeSettings, corpus: CorpusSpec) -> None:
    """Bring the translation memory's index beside the published model up to date."""
    model, path = settings.project.published_model, settings.project.published_memory
    old = read_corpus_spec(path)
    is_known = old and old.languages == corpus.languages
    if not is_known and model.exists() and load_backend(model).languages != corpus.languages:
        raise NmtkitError(f"{model} is for other languages; publish under another name")
    update_index(path, corpus)


def apply_corrections(settings: MakeSettings, corpus: Path) -> Iterator[str]:
    """Yield the corpus's lines, with the corrections in place of the pairs that they supersede.

    Of several corrections of one text, the one that the translation memory would use is learned.
    """
    options = CorpusOptions(settings.languages)
    pairs = read_training_pairs([str(settings.project.corrections)], options)
    latest: dict[tuple[str, str, str], str] = {}
    for pair in sorted(pairs, key=lambda pair: pair.timestamp):
        source, _, target = (line := pair.to_line()).partition("\t")
        if source and target:
            form = UnitContext(pair.context, pair.key, pair.source).plural_form
            latest[source, pair.context, form] = line
    corrected = defaultdict(list)
    for source, context, _ in latest:
        if not context:  # the corpus's lines have lost theirs, and may be right for another one
            corrected[hash_loosely(source)].append(source)
    for line in Reader(corpus):
        source = line.partition("\t")[0]
        similar = corrected.get(hash_loosely(source), ())
        if all(find_word_issues((other,), (), (source,)) for other in similar):
            yield line
    yield from [*dict.fromkeys(latest.values())] * _REPEATS


def hash_loosely(source: str) -> bytes:
    """Return a hash of a source that ignores its placeholders, numbers, case and punctuation."""
    return hash_source(PROTECTED.sub("X", source))


def drop_variants(lines: Iterable[str], held_out: Iterable[str]) -> Iterator[str]:
    """Yield the lines of pairs whose sources have another loose hash than every held-out one."""
    hidden = {hash_loosely(line.partition("\t")[0]) for line in held_out}
    return (line for line in lines if hash_loosely(line.partition("\t")[0]) not in hidden)


def load_memory_without(translator: Translator, corpus: Path, held_out: Pairs) -> None:
    """Give the translator a file of pairs as its memory, less those with a held-out source."""
    units = hide_held_out(Reader(corpus).parse_lines(split_pair), held_out)
    translator.options = translator.options.add_to_memory(units)


def read_scoring_pairs(reader: Reader) -> Pairs:
    """Read the pairs that have both sides, and refuse a file without any."""
    pairs = [pair for pair in reader.parse_lines(split_pair) if all(pair)]
    if not pairs:
        raise NmtkitError(f"{reader.name} holds no pairs to score a model on")
    return pairs


def warn_if_too_few(pairs: Pairs, role: str) -> bool:
    """Warn if the validation or test set is too small to score a model, and return whether so."""
    is_too_small = len(pairs) < _FEWEST_SCORED
    if is_too_small:
        log.warning(
            "the corpus is too small to measure a model: BLEU on %d %s pairs is mostly chance, and "
            "needs %d or more. Have a person review the translations. For a better model, start "
            "from a pretrained one (BASE), or add other projects' pairs (EXTRA). For a score that "
            "means something, name larger sets as VALID and TEST, or remove held-out/ once the "
            "corpus has %s pairs",
            *(len(pairs), role, _FEWEST_SCORED, f"{20 * _FEWEST_SCORED:,}"),
        )
    return is_too_small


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
    """Copy the candidate over the published model unless it scores lower, and record the decision.

    Both models are scored now, on the same raw pairs, so the comparison is always fair.
    The test pairs decide nothing. With them, the copy also records its date, its test score and
    how well its quality estimate ranks them.
    The history also gets the score with the pairs in `memory`, of which those held out are hidden.
    `base`, which the candidate was fine-tuned from, takes its place if that gained nothing.
    """
    languages = read_any_config(candidate).languages
    if published.exists() and read_any_config(published).languages != languages:
        raise NmtkitError(f"{published} is for other languages; publish under another name")
    if base and read_any_config(base).languages != languages:
        raise NmtkitError(f"{base} is for other languages than {candidate}; check --base")
    translator = Translator(candidate, device=device)
    new = _score_bleu(translator, valid)
    is_unreliable = warn_if_too_few(valid, "validation")
    if base:
        base_translator = Translator(base, device=device)
        if (untuned := _score_bleu(base_translator, valid)) >= new:
            scores = f"its validation BLEU is {untuned:.2f}, and {new:.2f} tuned"
            reason = "tuning gained nothing" if is_unreliable else scores
            log.warning("keeping the base: %s", reason)
            candidate, translator, new = base, base_translator, untuned
    stamp: dict[str, object] = {}
    if test:
        stamp["test_bleu"], correlation = _score_test(translator, test)
        stamp["date"] = f"{datetime.fromtimestamp(candidate.stat().st_mtime, UTC):%Y-%m-%d}"
        stamp["quality_correlation"] = correlation
    notes = dict(stamp)
    if test and len(test) < _FEWEST_SCORED:
        notes["test_bleu_note"] = f"from only {len(test)} pairs, so it is mostly chance"
    content = _export_model(candidate, notes)
    checksum = hashlib.sha256(content).hexdigest()

    old, decision = None, "published"
    if published.exists() and hash_file(published) == checksum:
        old, decision = new, "unchanged"
    elif published.exists():
        old = _score_bleu(Translator(published, device=device), valid)
        decision = "published" if new >= old else "rejected"

    now, before = datetime.now(UTC), "-" if old is None else f"{old:.2f}"
    sizes = (read_any_config(candidate).training.get(name, "-") for name in ("pairs", "steps"))
    cells = f"{now:%Y-%m-%dT%H:%M:%SZ}", checksum[:12], *sizes, f"{new:.2f}", before, decision
    row = dict(zip(_COLUMNS, cells, strict=True)) | stamp
    if test and memory:
        load_memory_without(translator, memory, [*valid, *test])
        row["memory_test_bleu"], row["memory_quality_correlation"] = _score_test(translator, test)
    if test and len(test) >= _FEWEST_SCORED:
        _report_test_scores(row)
    if decision == "published":
        # The history is written before the rename, so that if it fails, nothing has changed.
        with open_atomic(published) as target:
            target.write(content)
            target.flush()
            _append_to_history(history, row)
    else:
        _append_to_history(history, row)
    if is_unreliable:
        log.info("%s: judged by only %d pairs, so its quality is unknown", decision, len(valid))
    else:
        against = "the first" if old is None else f"against {before} for"
        log.info("%s: validation BLEU %.2f, %s %s", decision, new, against, published)


def publish_untuned(base: Path, published: Path) -> None:
    """Publish a base with an empty memory, unless a model has been published."""
    if not published.exists():
        with restrict_new_files(compute_umask([base])), open_atomic(published) as target:
            target.write(_export_model(base, {}))
    if not (index := Project(published_model=published).published_memory).exists():
        corpus = CorpusSpec((), CorpusOptions(read_any_config(published).languages or ()))
        write_index(index, (), corpus, "")


def _score_bleu(translator: Translator, pairs: Pairs) -> float:
    """Translate the pairs' sources, and return the corpus BLEU against their targets."""
    sources, references = zip(*pairs, strict=True)
    return _compute_bleu(translator.translate(sources), references)


def _score_test(translator: Translator, pairs: Pairs) -> tuple[float, float | str]:
    """Return the BLEU on test pairs, and the rank correlation of the drafts' quality and chrF."""
    sources, references = zip(*pairs, strict=True)
    drafts = translator.draft(sources)
    texts = [draft["output"] for draft in drafts]
    scores = list(map(compute_sentence_chrf, texts, references))
    correlation = compute_spearman([draft["quality"] or 0 for draft in drafts], scores)
    bleu = round(_compute_bleu(texts, references), 2)
    return bleu, "-" if correlation is None else round(correlation, 2)


def _compute_bleu(texts: Sequence[str], references: Sequence[str]) -> float:
    return float(build_bleu_metric(references).corpus_score(texts, None).score)


def _report_test_scores(row: Mapping[str, object]) -> None:
    bleu, correlation = f"{row['test_bleu']:.2f}", str(row["quality_correlation"])
    if "memory_test_bleu" in row:
        bleu += f", and {row['memory_test_bleu']:.2f} with the memory"
        correlation += f", and {row['memory_quality_correlation']} with the memory"
    log.info("test BLEU %s", bleu)
    log.info("the quality estimate's correlation with chrF on the test set is %s", correlation)


def _export_model(path: Path, notes: Mapping[str, object]) -> bytes:
    """Return the content of a standalone copy of a model, with `notes` in its training record."""
    if is_pretrained(path):
        pretrained = load_pretrained(path)
        config = replace(pretrained.config, training={**pretrained.config.training, **notes})
        return replace(pretrained, config=config).to_bytes()
    if not notes:
        return path.read_bytes()
    model = load_model(path)
    training = {**model.config.training, **notes}
    return replace(model, config=replace(model.config, training=training)).to_bytes()


def _append_to_history(history: Path | None, row: Mapping[str, object]) -> None:
    """Add a row to the history. A new column goes at the end, with `-` in the earlier rows."""
    if history is None:
        return
    lines = [line for line in Reader(history) if line] if history.is_file() else []
    has_heading = bool(lines) and lines[0].startswith(f"{_COLUMNS[0]}\t")
    columns = list(dict.fromkeys([*(lines.pop(0).split("\t") if has_heading else ()), *row]))
    rows = [line + "\t-" * (len(columns) - 1 - line.count("\t")) for line in lines]
    cells = (str(row.get(name, "-")) for name in columns)
    write_lines(history, ["\t".join(columns), *rows, "\t".join(cells)])
