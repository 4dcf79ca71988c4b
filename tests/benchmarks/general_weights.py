"""Fits the general weights of the quality estimate, and writes them into the package.

    python -m tests.benchmarks.general_weights FOLDER [MIRROR]

FOLDER takes the corpora and the models, which a second run finds there. MIRROR is as for make.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from nmtkit.formats.document import Unit
from nmtkit.metrics.bleu import compute_sentence_chrf
from nmtkit.models.profile import Profile, QualityFit
from nmtkit.quality import estimate
from nmtkit.quality.estimate import QualityEstimator
from nmtkit.quality.issues import Translation
from nmtkit.training.tune.quality import ScoredDraft, fit_weights, redact_counts
from nmtkit.translate.translator import Translator
from tests.benchmarks.weight_models import SYSTEMS, Workshop

SMALL_MEMORY = 150  # pairs
BREAKDOWNS = 40  # drafts, for each of which there is one loop and one echo
STRENGTH = 40  # drafts, for which weights of zero count


class Trial(NamedTuple):
    """One model's drafts of one corpus's held-out pairs, with one memory."""

    name: str
    languages: tuple
    fit: QualityFit  # without weights, so that the general ones count
    estimator: QualityEstimator
    memory: object
    pairs: list
    lines: list
    drafts: list


def run_trials(workshop, system):
    translator, languages = Translator(workshop.train(system)), (system.source, system.target)
    known, held_out = workshop.load_corpus(system.corpus, *languages)
    known = [Unit("", s, target=t, state="approved") for s, t in known[: system.pairs]]
    backend, plain = translator.backend, translator.options
    whole, small = plain.add_to_memory(known), plain.add_to_memory(known[:SMALL_MEMORY])
    cases = [(held_out, whole), (held_out[::2], small), (held_out, plain)]
    if system.also:
        foreign = workshop.load_corpus(system.also, *languages)[1][::3]
        cases += (foreign, whole), (foreign, plain)
    for pairs, options in cases:
        lines = [translator.parse_line(source, options) for source, _ in pairs]
        drafts = translator.translate_lines(lines, options)
        memory = options.load_concordance()
        # Without a memory, a model is judged both with and without its own counts.
        for counts in [b""] if memory else [b"", redact_counts(whole.load_concordance())]:
            fit = QualityFit(corpus=counts)
            estimator = QualityEstimator(backend.profile, fit, backend.knows_language)
            yield Trial(system.name, languages, fit, estimator, memory, pairs, lines, drafts)


def list_drafts(trial):
    for (_, reference), line, draft in zip(trial.pairs, trial.lines, trial.drafts, strict=True):
        if draft.quality is not None and not estimate.is_settled(draft):
            yield line, draft, reference


def add_breakdowns(drafts):
    """Also yield a few drafts that loop or echo their source, and keep their score.

    Any model may break down so, and be sure of it, but the good ones here do it too seldom to show.
    """
    for number, (line, draft, reference) in enumerate(drafts):
        yield line, draft, reference
        words = draft.text.split()
        if number % BREAKDOWNS == 0:
            loop = words[:2] * (len(words) // 2 + 2 + number % 3)
            yield line, draft._replace(text=" ".join(loop)), reference
        elif number % BREAKDOWNS == 1:
            yield line, draft._replace(text=line.source), reference


def score_own(trial):
    """Yield each draft as it is, and as an engine would give it: with no score and no table."""
    general, outside = trial.estimator, QualityEstimator(Profile(), trial.fit, True)
    for line, draft, reference in add_breakdowns(list_drafts(trial)):
        chrf = compute_sentence_chrf(draft.text, reference)
        if evidence := general.measure(line, draft, trial.memory):
            if evidence.kind.startswith("score"):  # only a tuned base has a table
                signals = {k: v for k, v in evidence.signals.items() if "table" not in k}
                evidence = evidence._replace(signals=signals)
            yield ScoredDraft(evidence, chrf)
            bare = draft._replace(score=None, issues=())
            yield ScoredDraft(outside.measure(line, bare, trial.memory), chrf)


def score_others(trial, translations, rng):
    """Yield other models' drafts, and some of a corpus's usual noise, as `estimate` sees them."""
    general = trial.estimator
    for line, draft, reference in list_drafts(trial):
        others = sorted(translations[trial.languages, line.source] - {draft.text})
        if not others:
            continue
        words = rng.choice(others).split()
        noise = [rng.choice(trial.pairs)[1], line.source, " ".join(words[: len(words) // 2 + 1])]
        draft = general.assess(line, draft._replace(issues=()), trial.memory)
        for text in others + [rng.choice(noise)] * (rng.random() < 0.5):
            other = Translation(text, origin="person")
            if evidence := general.measure(line, other, trial.memory, draft):
                yield ScoredDraft(evidence, compute_sentence_chrf(text, reference))


def fit_each_kind(drafts):
    by_kind = defaultdict(list)
    for draft in drafts:
        by_kind[draft.evidence.kind].append(draft)
    for kind, own in sorted(by_kind.items()):
        print(f"{kind}: {len(own):,} drafts")
        yield kind, fit_weights(own, {}, STRENGTH)


def main(folder, mirror=""):
    workshop = Workshop(folder, mirror)
    trials = [trial for system in SYSTEMS for trial in run_trials(workshop, system)]
    weights = estimate.load_general_weights()  # cached, so the comparisons get the new ones
    weights.update(fit_each_kind(draft for trial in trials for draft in score_own(trial)))
    translations, rng = defaultdict(set), random.Random(0)
    for trial in trials:
        for line, draft, _ in list_drafts(trial):
            translations[trial.languages, line.source].add(draft.text)
    weights.update(fit_each_kind(d for one in trials for d in score_others(one, translations, rng)))
    path = Path(estimate.__file__).with_name(estimate.GENERAL_WEIGHTS_FILE)
    path.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
