"""Replaces the model in use only with one that is no worse."""

import hashlib
import shutil
from datetime import UTC, datetime
from pathlib import Path

from sacrebleu.metrics.bleu import BLEU

from nmtkit.errors import NmtkitError
from nmtkit.io.reader import Reader
from nmtkit.io.writer import atomic
from nmtkit.metrics.bleu import suitable_tokenizer
from nmtkit.models.file import read_card
from nmtkit.report import log
from nmtkit.text.records import split_pair
from nmtkit.translate.lines import Translator

_COLUMNS = ("time", "candidate", "pairs", "steps", "candidate_bleu", "published_bleu", "decision")


def publish(
    candidate: Path, published: Path, valid: Reader, history: Path | None, device: str | None
) -> None:
    """Both models are scored now, on the same raw pairs, so the comparison is always fair."""
    pairs = [pair for pair in valid.parsed(split_pair) if all(pair)]
    if not pairs:
        raise NmtkitError(f"{valid.name} holds no pairs to compare the models on")
    sources, references = zip(*pairs, strict=True)
    metric = BLEU(force=True, tokenize=suitable_tokenizer(references), references=[references])

    def quality(model: Path) -> float:
        texts = Translator(model, device=device).translate(sources)
        return float(metric.corpus_score(texts, None).score)

    card = read_card(candidate)[0]
    new, old, decision = quality(candidate), None, "published"
    if published.exists():
        if read_card(published)[0].languages != card.languages:
            raise NmtkitError(f"{published} is for other languages; publish under another name")
        same = _digest(published) == _digest(candidate)
        old = new if same else quality(published)
        decision = "unchanged" if same else "published" if new >= old else "rejected"
    if decision == "published":
        with atomic(published) as target, candidate.open("rb") as file:
            shutil.copyfileobj(file, target)
    before = "-" if old is None else f"{old:.2f}"
    log.info("%s: validation BLEU %.2f, against %s for %s", decision, new, before, published)
    if history:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        facts = (card.training.get(name, "-") for name in ("pairs", "steps"))
        row = (now, _digest(candidate)[:12], *facts, f"{new:.2f}", before, decision)
        with history.open("a") as table:
            rows = [row] if table.tell() else [_COLUMNS, row]
            table.write("".join("\t".join(map(str, cells)) + "\n" for cells in rows))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
