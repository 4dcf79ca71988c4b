"""Measures how well the quality estimate foretells the chrF of a model's drafts.

    python -m tests.benchmarks.quality MODEL TEST [MEMORY]

TEST and MEMORY are corpus files, such as catalogues. If TEST is a table of MLQE-PE's direct
assessments, its own translations are estimated, and compared with people's scores.
"""

import csv
import sys
from pathlib import Path

import numpy as np

from nmtkit.corpus.pairing import CorpusOptions, read_unit_pairs
from nmtkit.formats.document import Unit
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import PLAIN
from nmtkit.metrics.bleu import compute_sentence_chrf
from nmtkit.metrics.correlation import compute_spearman
from nmtkit.quality.issues import MIN_QUALITY
from nmtkit.translate.translator import Translator

GIBBERISH = 20  # chrF


def draft(translator, path):
    """Return the drafts of a corpus's sources, and the chrF of each."""
    pairs = list(read_unit_pairs([path], CorpusOptions(translator.backend.languages)))
    units = [
        Unit(str(n), p.source, detect_syntax(p.source) if p.syntax == PLAIN else p.syntax)
        for n, p in enumerate(pairs)
    ]
    drafts = translator.translate_units(units, translator.options._replace(min_quality=0))
    made = [(one, pair) for one, pair in zip(drafts, pairs, strict=True) if one.text]
    return [one for one, _ in made], [compute_sentence_chrf(a.text, b.target) for a, b in made]


def summarise(drafts, chrf):
    quality, chrf = np.array([one.quality for one in drafts]), np.array(chrf)
    order, fifth = quality.argsort(kind="stable"), len(drafts) // 5
    worst = set(chrf.argsort(kind="stable")[:fifth])
    errors = [quality[tenth].mean() - chrf[tenth].mean() for tenth in np.array_split(order, 10)]
    withheld = np.array([not one.withhold_below(MIN_QUALITY).text for one in drafts])
    doubtful, bad = np.array([bool(one.issues) for one in drafts]), chrf < GIBBERISH
    return {
        "drafts": len(drafts),
        "mean chrF and quality": f"{chrf.mean():.1f} {quality.mean():.1f}",
        "Spearman": f"{compute_spearman(quality, chrf):.3f}",
        "of the log-probability": f"{compute_spearman([d.score for d in drafts], chrf):.3f}",
        "worst fifth found": f"{len(worst.intersection(order[:fifth])) / fifth:.1%}",
        "error by tenth": " ".join(f"{error:+.1f}" for error in errors),
        "doubtful": f"{doubtful.mean():.1%}",
        "withheld": f"{withheld.mean():.1%}",
        f"withheld under chrF {GIBBERISH}": f"{withheld[bad].sum()} of {bad.sum()}",
    }


def compare_with_people(translator, path):
    with Path(path).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    found = translator.estimate(*([row[k] for row in rows] for k in ("original", "translation")))
    quality, scores = [one["quality"] for one in found], [float(row["z_mean"]) for row in rows]
    return {
        "translations": len(rows),
        "Spearman": f"{compute_spearman(quality, scores):.3f}",
        "Pearson": f"{np.corrcoef(quality, scores)[0, 1]:.3f}",
    }


def main(model, path, memory=None):
    translator = Translator(model, memory=memory or False)
    with Path(path).open("rb") as file:
        is_judged = b"\tz_mean" in file.readline()
    found = (
        compare_with_people(translator, path) if is_judged else summarise(*draft(translator, path))
    )
    for name, value in found.items():
        print(name, value, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
