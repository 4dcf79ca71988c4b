"""BLEU and chrF by sacreBLEU: for a corpus, by source length, and against another system.

The input is first checked for the mistakes that sacreBLEU would score silently.
"""

import json
import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import regex
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from nmtkit.corpus.sgml import read_text_or_sgml
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, zip_lines
from nmtkit.report import log
from nmtkit.text.patterns import SYLLABLE

_LEFTOVERS = {
    r"\S@@(?: |$)": "the subword marker @@; pass it through `nmtkit bpe undo`",
    r"&(?:apos|quot|#124|#91|#93);": "a Moses escape; pass it through `nmtkit detokenize`",
    r"<eps>|<start>": "an ε or a start pad; score the output of `decode` or `translate`",
}


@dataclass(frozen=True)
class ScoredTexts:
    """The sentences that the `bleu` stage scores, with equally many in each file."""

    output: Sequence[str]
    references: Sequence[Sequence[str]]  # (file, line)
    source: Sequence[str] | None
    other: Sequence[str] | None  # a second system's output


def read_texts(
    output: Reader,
    references: Sequence[Reader],
    source: Reader | None = None,
    other: Reader | None = None,
    force: bool = False,
) -> ScoredTexts:
    """Read the files to be scored, in NFC, and check them for common mistakes unless `force`.

    The readers must not compose accents themselves, so that this function can warn of it.
    """
    readers = [output, *references, *filter(None, (source, other))]
    translations = read_text_or_sgml(output)
    if (first := next(translations, None)) is None:
        raise NmtkitError(
            f"{output.name} has no lines to score; pipe the translations in, or name them with -i"
        )
    others = ((reader.name, read_text_or_sgml(reader)) for reader in readers[1:])
    columns = zip(*zip_lines((output.name, chain([first], translations)), *others), strict=True)
    lines = {
        reader: column if reader is source else _compose_accents(column, reader.name)
        for reader, column in zip(readers, columns, strict=True)
    }
    if not force:
        for reader in references:
            if all("\t" in line for line in lines[reader] if line) and any(lines[reader]):
                raise NmtkitError(f"{reader.name} holds pairs; `cut -f2` gives their targets")
        for reader in filter(None, (output, other)):
            _check_leftovers(reader.name, lines[reader], references[0].name, lines[references[0]])
    return ScoredTexts(
        lines[output],
        [lines[reader] for reader in references],
        lines[source] if source else None,
        lines[other] if other else None,
    )


def _compose_accents(lines: Sequence[str], name: str) -> Sequence[str]:
    """Return the lines in NFC, with a warning if that changes any."""
    composed = tuple(unicodedata.normalize("NFC", line) for line in lines)
    if changed := [i for i, line in enumerate(lines) if line != composed[i]]:
        log.warning(
            "%s: composed the accents (NFC) of %d line(s), first line %d; "
            "sacreBLEU does not, so its score for the same files may differ",
            *(name, len(changed), changed[0] + 1),
        )
    return composed


def _check_leftovers(
    name: str, lines: Sequence[str], reference_name: str, reference: Sequence[str]
) -> None:
    """Report subword markers, escapes, ε or tokenisation in only the output or the reference.

    On one side they show a forgotten stage, and on both they are the user's choice. Markers in the
    output raise an error, and the rest give a warning.
    """
    for pattern, advice in _LEFTOVERS.items():
        search = re.compile(pattern).search
        found, expected = ([i for i, s in enumerate(t, 1) if search(s)] for t in (lines, reference))
        if found and not expected:
            raise LineError(f"{advice}, or give --force").at(name, found[0])
        if not found and len(expected) > len(reference) / 20:
            log.warning("%s, line %d: %s", reference_name, expected[0], advice)
    tokenised = [
        sum(line.endswith(" .") for line in text) > len(text) / 2 for text in (lines, reference)
    ]
    if tokenised == [True, False]:
        log.warning("%s looks tokenised; pass it through `nmtkit detokenize`", name)


def choose_tokenizer(references: Sequence[str]) -> str | None:
    """Return sacreBLEU's `char` for a script without spaces, and otherwise None, its default."""
    text = "".join(references[:: 1 + len(references) // 1000])
    # One such character says as much as three letters, and software's text mixes the two.
    return "char" if len(SYLLABLE.findall(text)) > len(regex.findall(r"\p{L}", text)) / 5 else None


def build_bleu_metric(references: Sequence[str]) -> BLEU:
    """Return a BLEU metric that holds these references, with the tokeniser that suits them.

    Score translations with its `corpus_score(translations, None)`.
    """
    return BLEU(force=True, tokenize=choose_tokenizer(references), references=[references])


def compute_sentence_chrf(translation: str, reference: str) -> float:
    return float(CHRF().sentence_score(translation, [reference]).score)


class BleuScorer:
    """The scores that the `bleu` stage reports, as text or as JSON."""

    def __init__(self, texts: ScoredTexts, tokenize: str | None, lowercase: bool = False) -> None:
        if tokenize is None and (tokenize := choose_tokenizer(texts.references[0])):
            log.info(
                "spaces do not set off the words of this script, so BLEU counts characters; "
                "--tokenize chooses otherwise, such as zh, ja-mecab or ko-mecab"
            )
        logging.getLogger("sacrebleu").setLevel(logging.ERROR)
        try:
            self._bleu = BLEU(lowercase, True, tokenize, references=texts.references)
        except (ImportError, RuntimeError):
            extra = str(tokenize)[:2]
            raise NmtkitError(
                f"the tokeniser {tokenize} needs `pip install 'sacrebleu[{extra}]'`"
            ) from None
        self._texts = texts

    def _list_metrics(self, chrf: bool) -> list[Any]:
        return [self._bleu, CHRF(references=self._texts.references)] if chrf else [self._bleu]

    def _compute_scores(self, chrf: bool) -> list[tuple[Any, str]]:
        """Return sacreBLEU's score object and signature for BLEU, and for chrF if wanted."""
        return [
            (metric.corpus_score(self._texts.output, None), metric.get_signature().format())
            for metric in self._list_metrics(chrf)
        ]

    def _score_by_length(self, edges: Sequence[int]) -> Iterator[dict[str, Any]]:
        """Yield BLEU for each bucket of source lengths. `edges` are the upper bounds in words."""
        assert self._texts.source is not None
        statistics = self._bleu._extract_corpus_statistics(self._texts.output, None)
        lengths = [len(line.split()) for line in self._texts.source]
        for low, high in pairwise([-1, *edges, max(lengths)]):
            chosen = [s for s, n in zip(statistics, lengths, strict=True) if low < n <= high]
            if chosen:
                bleu = round(self._bleu._aggregate_and_compute(chosen).score, 2)
                yield {"words": f"{low + 1}-{high}", "sentences": len(chosen), "bleu": bleu}

    def _compare(self, chrf: bool) -> Iterator[dict[str, Any]]:
        """Compare the output with the other system by paired bootstrap, for each metric."""
        from sacrebleu.significance import PairedTest

        assert self._texts.other is not None
        systems = [("other", self._texts.other), ("output", self._texts.output)]
        metrics = {type(metric).__name__: metric for metric in self._list_metrics(chrf)}
        signatures, results = PairedTest(systems, metrics, None, test_type="bs")()
        # sacreBLEU's formula gives its smallest p-value for identical systems.
        same = self._texts.other == self._texts.output
        for name, signature in signatures.items():
            baseline: Any = results[name][0]
            result: Any = results[name][1]
            yield {
                "name": name,
                "score": round(float(result.score), 2),
                "other": round(float(baseline.score), 2),
                "ci": round(float(result.ci), 2),
                "p_value": 1.0 if same else round(float(result.p_value), 4),
                "signature": signature.format(),
            }

    def format_json(self, edges: Sequence[int]) -> str:
        """Return sacreBLEU's JSON for BLEU, with keys added for chrF, lengths and comparison."""
        scores = self._compute_scores(chrf=True)
        bleu, chrf = (json.loads(score.format(2, False, sign, True)) for score, sign in scores)
        bleu["chrf"] = chrf
        if self._texts.source is not None:
            bleu["by_length"] = list(self._score_by_length(edges))
        if self._texts.other is not None:
            bleu["comparison"] = list(self._compare(chrf=True))
        return json.dumps(bleu)

    def format_text(self, edges: Sequence[int], chrf: bool, score_only: bool) -> Iterator[str]:
        """Yield the report's lines: the scores, any comparison, and any table by length."""
        for score, signature in self._compute_scores(chrf):
            yield score.format(1, score_only, signature)
        if self._texts.other is not None:
            for row in self._compare(chrf):
                yield (
                    "{name} {score:.2f} ± {ci:.2f} against {other:.2f}: p = {p_value:.4f} "
                    "(paired bootstrap, {signature})".format(**row)
                )
        if self._texts.source is not None:
            yield "words\tsentences\tbleu"
            for row in self._score_by_length(edges):
                yield "{words}\t{sentences}\t{bleu:.1f}".format(**row)
