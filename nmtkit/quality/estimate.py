"""The quality estimate: a translation's expected chrF against what the team would write.

It is a logistic function of a weighted sum of signals. There is a set of weights for each kind of
evidence. A model's own set, which `tune` fits, takes the place of the general one.
"""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from nmtkit.markup.segment import list_spans
from nmtkit.models.profile import Profile, QualityFit, WeightSets
from nmtkit.quality.concordance import Concordance, WordCounts
from nmtkit.quality.copies import CopyCheck
from nmtkit.quality.issues import LOW_QUALITY, Issue, Translation, has_issue, report_words
from nmtkit.quality.signals import Signals, TableSignals, measure_text, measure_wording
from nmtkit.segment.sentences import ParsedUnit
from nmtkit.text.patterns import LazyPattern
from nmtkit.text.sentence_ends import MASK
from nmtkit.text.words import split_expanded_words

GENERAL_WEIGHTS_FILE = "general_weights.json"
INTERCEPT = "intercept"

_FEWEST_PAIRS = 30  # a smaller memory says nothing about a draft's wording
_LOWEST_SCORE = -5.0
_COPIED_SHARE, _COPY_QUALITY = 0.6, 20
_DENSE_SCRIPT = LazyPattern(r"[\p{Han}\p{Hangul}\p{Hebrew}\p{Arabic}]")
_DENSE_SHORTENING = 0.6  # that much of the signal `shortened` is usual in those scripts


class Evidence(NamedTuple):
    """All that is measured of one translation."""

    # `table` for a model that has learned from its corpus alone, `score` for another that gives
    # log-probabilities, `text` for one that does not, and `compared` for a translation that is
    # compared with a model's own. `+memory` is added where the memory shows the team's wording,
    # and `+corpus` where the model's own counts do.
    kind: str
    signals: Signals
    copies: list[str]  # the ordinary words that it has copied


@cache
def load_general_weights() -> WeightSets:
    content = files(__package__).joinpath(GENERAL_WEIGHTS_FILE).read_bytes()
    return msgspec.json.decode(content, type=dict[str, dict[str, float]])


def predict_chrf(signals: Signals, weights: Mapping[str, float]) -> float:
    total = weights.get(INTERCEPT, 0) + sum([weights.get(k, 0) * v for k, v in signals.items()])
    return 50 + 50 * math.tanh(total / 2)  # the logistic function, in a form that cannot overflow


def is_settled(translation: Translation) -> bool:
    """Say whether a text is people's own for this very source, so that nothing is to estimate."""
    return translation.is_verbatim and not translation.issues


class QualityEstimator:
    """Estimates the quality of one model's translations."""

    def __init__(self, profile: Profile, fit: QualityFit, knows_language: bool) -> None:
        """A model that `knows_language` has learned from more than the corpus of its `profile`."""
        self._fitted, self._copies = fit.weights, CopyCheck(profile, knows_language)
        self._corpus = Concordance([WordCounts.from_bytes(fit.corpus)])
        self._table = TableSignals(profile.translations) if profile.translations else None
        self._scored_kind = "table" if self._table and not knows_language else "score"

    def assess(
        self,
        unit: ParsedUnit,
        translation: Translation,
        memory: Concordance | None,
        draft: Translation | None = None,
    ) -> Translation:
        """Give a translation its quality, and the issues of copied words and of a low quality.

        One that is not this model's own is compared with the model's assessed `draft`.
        """
        if not translation.text:
            return translation
        evidence = (
            None if is_settled(translation) else self.measure(unit, translation, memory, draft)
        )
        if not evidence:
            return translation._replace(quality=100)
        weights = self._fitted.get(evidence.kind) or load_general_weights()[evidence.kind]
        issues = translation.issues
        if evidence.kind.startswith("text"):
            quality = _predict_for_engine(evidence, weights, translation.text)
        else:
            quality = round(predict_chrf(evidence.signals, weights))
        if translation.is_exact:  # people's own wording is doubted only for a reason
            return translation._replace(quality=max(quality, LOW_QUALITY))
        if not has_issue(issues, "other-language"):
            issues += tuple(report_words("copied-words", evidence.copies))
        if quality < LOW_QUALITY:
            issues += (Issue("low-quality"),)
        return translation._replace(quality=quality, issues=issues)

    def measure(
        self,
        unit: ParsedUnit,
        translation: Translation,
        memory: Concordance | None,
        draft: Translation | None = None,
    ) -> Evidence | None:
        """Measure a translation's signals, unless it is the copy of a text without words."""
        origin, team = self._choose_concordance(memory)
        source, target, code = _separate_prose(unit, translation.text)
        if translation.text == unit.source and not source:
            return None
        words = set(target)
        may_copy = self._copies.has_suspect(words.intersection(source), team)
        copies = self._copies.find_copies(unit.list_sentences(), words, team) if may_copy else []
        signals = measure_text(source, target, code)
        signals["untranslated"] = min(sum(map(len, copies)) / (sum(map(len, source)) or 1), 1)
        if source == target:
            signals["unchanged" if copies else "only_names"] = 1.0
        signals["unread"] = float(translation.origin == "source" and bool(copies))
        signals["other_language"] = float(has_issue(translation.issues, "other-language"))
        if self._table:
            signals |= self._table.measure(source, target)
        if team:
            signals |= measure_wording(source, target, team)
        if origin == "+memory":
            signals["similarity"] = max(translation.similarity - 50, 0) / 50
        if draft:
            kind = "compared"
            signals |= _compare(translation.text, draft)
        elif translation.score is None:
            kind = "text"
        else:
            kind = self._scored_kind
            signals |= _read_score(translation.score, signals["code"])
        return Evidence(kind + origin, signals, copies)

    def _choose_concordance(self, memory: Concordance | None) -> tuple[str, Concordance | None]:
        """Return what shows the team's wording, with its name in a kind of evidence."""
        if memory and memory.size >= max(_FEWEST_PAIRS, self._corpus.size / 2):
            return "+memory", memory
        if self._corpus.size < _FEWEST_PAIRS:
            return "", None
        if not memory:
            return "+corpus", self._corpus
        return "+corpus", Concordance([*self._corpus.corpora, *memory.corpora])


def _predict_for_engine(evidence: Evidence, weights: Mapping[str, float], text: str) -> int:
    """Predict the quality of an engine's draft, for which no weights are ever fitted.

    The general ones know no usual length for its language, and no translator that gives its source
    back. Two words in another order may be cognates.
    """
    signals = dict(evidence.signals)
    if _DENSE_SCRIPT.search(text):
        signals["shortened"] = max(signals["shortened"] - _DENSE_SHORTENING, 0)
    quality = round(predict_chrf(signals, weights))
    has_copies = len(evidence.copies) > (1 if "unchanged" in signals else 2)
    is_copy = has_copies and signals["untranslated"] >= _COPIED_SHARE
    return min(quality, _COPY_QUALITY) if is_copy else quality


def _separate_prose(unit: ParsedUnit, text: str) -> tuple[list[str], list[str], int]:
    """Return the words of a unit and of its translation that are not markup, code or a term.

    The third value counts the characters of what the source has besides those words.
    """
    words = [word for sentence in unit.list_sentences() for word in sentence.words]
    prose = " ".join([word.bare for word in words]).replace(MASK, " ")
    source, target = split_expanded_words(prose), split_expanded_words(text)
    code = len("".join(unit.source.split())) - len("".join(prose.split()))
    if code:
        parts = (part for word in words for part in word.parts)
        terms = [span.text for span in list_spans(parts) if span.kind == "term"]
        others = Counter(split_expanded_words(" ".join([unit.source, *terms])))
        others.subtract(source)
        target = [word for word in target if not _take(word, others)]
    return source, target, max(code, 0)


def _take(word: str, counts: Counter[str]) -> bool:
    counts[word] = counts.get(word, 0) - 1
    return counts[word] >= 0


def _read_score(score: float, code: float) -> Signals:
    """Return the signals of a mean log-probability, which says less of a text that is much code."""
    confidence = math.exp(min(max(score, _LOWEST_SCORE), 0))
    return {
        "confidence": confidence,
        "certainty": confidence**4,
        "code_confidence": code * confidence,
    }


def _compare(text: str, draft: Translation) -> Signals:
    """Return the signals of a text's likeness to a draft, which stands in for a reference."""
    from nmtkit.metrics.bleu import compute_sentence_chrf  # which translating does without

    agreement = compute_sentence_chrf(text, draft.text) / 100
    quality = (draft.quality or 0) / 100
    return {
        "agreement": agreement,
        "some_agreement": math.sqrt(agreement),
        "draft_quality": quality,
        "trusted_agreement": agreement * quality,
    }
