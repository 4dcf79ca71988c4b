"""Measures a corpus's profile, by which `translate` makes new text look like the training text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from statistics import fmean, median
from sys import intern

from nmtkit.align.bitext import TokenPair
from nmtkit.markup.patterns import PROTECTED
from nmtkit.models.profile import PLAIN_TYPOGRAPHY, Profile, rank_words
from nmtkit.text.bpe import join
from nmtkit.text.lexicon import Conventions
from nmtkit.text.patterns import STOPS
from nmtkit.text.speech import learn_boundaries
from nmtkit.text.tokenizer import unescape
from nmtkit.training.profile.lexical_table import learn_lexical_tables, merge_lexical_tables
from nmtkit.training.profile.privacy import find_common_words, redact_profile
from nmtkit.training.profile.word_links import LinkedPair, count_matches, group_into_words

_MAX_WORDS = 60_000
_MAX_TRANSLATED = 20_000
_MIN_COPIES = 20
_OTHER_CASING = 0.15  # a second casing of a word counts with this share, or five uses


def measure_profile(pairs: Sequence[TokenPair], linked: Sequence[LinkedPair]) -> Profile:
    """Measure a corpus's words, casing, typography and lexical tables, and redact the result.

    `linked` is a word-aligned sample of the corpus.
    """
    sources = [list(map(intern, join(source).split(" "))) for source, _ in pairs]
    firsts = [source[0][0] for source in sources if source[0][:1].isalpha()]
    endings = Counter(source[-1] for source in sources if source[-1] in STOPS)
    capitalised = fmean([first.isupper() for first in firsts] or [0])
    words = _list_usual_forms(sources, capitalised > 0.5)
    # Sentence boundaries for speech input can be learned only from cased, punctuated text.
    prose = capitalised > 0.5 and endings.total() > 0.7 * len(sources)
    targets = (join(target).split(" ") for _, target in pairs)
    common = find_common_words(sources) | find_common_words(targets)
    share = len(linked) / len(pairs)
    source_table, target_table = learn_lexical_tables(linked, common, share)
    profile = Profile(
        words=words,
        ranks=rank_words(words),
        capitalised=round(capitalised, 3),
        names_copied=_measure_name_copying(linked, words),
        length_ratio=round(median(len(target) / len(source) for source, target in pairs), 3),
        translations=_count_translations(linked),
        source_counterparts=source_table,
        target_counterparts=target_table,
        boundaries=learn_boundaries(sources) if prose else {},
        copied=_find_copied_tokens(linked),
        typography=_choose_typography(sources),
        full_stop=max(endings, key=endings.__getitem__, default="."),
    )
    return redact_profile(profile, common)


def merge_profiles(old: Profile, new: Profile) -> Profile:
    """Add the profile of a fine-tuning corpus to the profile of the model's first corpus."""
    return replace(
        old,
        words=tuple(dict.fromkeys(old.words + new.words)),
        rare_words=dict(sorted((new.rare_words | old.rare_words).items())),
        rare_copied=dict(sorted((new.rare_copied | old.rare_copied).items())),
        translations=new.translations | old.translations,
        source_counterparts=merge_lexical_tables(old.source_counterparts, new.source_counterparts),
        target_counterparts=merge_lexical_tables(old.target_counterparts, new.target_counterparts),
        copied=tuple(text for text in old.copied if text in new.copied),
        conventions=old.conventions if new.conventions == Conventions() else new.conventions,
        reads_terms=old.reads_terms or new.reads_terms,
    )


def _list_usual_forms(sources: Sequence[list[str]], first_is_capitalised: bool) -> tuple[str, ...]:
    """List the commonest source words, each in every casing that it often has.

    A capitalised first word says nothing about case, so it counts only if it occurs nowhere else.
    """
    start = 1 if first_is_capitalised else 0
    counts = Counter(chain.from_iterable(source[start:] for source in sources))
    folded: Counter[str] = Counter()
    for word, n in counts.items():
        folded[word.lower()] += n
    usual = [w for w, n in counts.most_common() if n >= min(_OTHER_CASING * folded[w.lower()], 5)]
    openers = (source[0] for source in sources if source[0].lower() not in folded)
    found = dict.fromkeys([*usual, *openers])
    return tuple(word for word in found if word[:1].isalpha())[:_MAX_WORDS]


def _measure_name_copying(linked: Sequence[LinkedPair], words: Sequence[str]) -> float:
    """Return the share of rare capitalised source words that the translations copy unchanged.

    It is low where names are transliterated, or where every noun has a capital.
    """
    # An ordinary word in a heading is no name either.
    common = {*words[: len(words) // 4], *(word.title() for word in words if word.islower())}
    copied = []
    for pair in linked:
        if any(subword[0].isupper() for subword in pair.source[1:]):
            same = {source for source, target in pair.matches if source.text == target.text}
            names = [word for word in group_into_words(pair.source)[1:] if word.text.istitle()]
            copied += [word in same for word in names if word.text not in common]
    return round((sum(copied) + 5) / (len(copied) + 5), 3)  # with few examples, assume copying


def _find_copied_tokens(linked: Sequence[LinkedPair]) -> tuple[str, ...]:
    """Return the frequent one-subword numbers and format strings that are nearly always copied."""
    seen = Counter(subword for pair in linked for subword in pair.source if not subword.isalpha())
    same = Counter(a.text for pair in linked for a, b in pair.matches if a.text == b.text)
    often = (text for text, n in seen.items() if same[text] >= max(_MIN_COPIES, 0.8 * n))
    return tuple(text for text in map(unescape, often) if PROTECTED.fullmatch(text))


def _choose_typography(sources: Sequence[list[str]]) -> dict[str, str]:
    """Map each punctuation mark that the sources hardly use to a look-alike that they do use."""
    text = unescape(" ".join(map(" ".join, sources[:: len(sources) // 50_000 + 1])))
    look_alikes = PLAIN_TYPOGRAPHY | {"'": "’"}
    return {
        mark: like
        for mark, like in look_alikes.items()
        if text.count(mark) < (text.count(like) + (1 if mark in PLAIN_TYPOGRAPHY else 0)) / 10
    }


def _count_translations(linked: Sequence[LinkedPair]) -> dict[str, tuple[str, ...]]:
    """Map each common source word to its likeliest one-word translations, all in lower case."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (source, target), n in count_matches(linked).items():
        counts[source.lower()][target.lower()] += n
    commonest = sorted(counts, key=lambda word: -counts[word].total())[:_MAX_TRANSLATED]
    return {
        word: tuple(t for t, n in counts[word].most_common(6) if n >= 0.02 * counts[word].total())
        for word in commonest
    }
