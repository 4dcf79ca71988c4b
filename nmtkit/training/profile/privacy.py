"""Keeps a corpus's rare words, addresses and keys out of the model file."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from nmtkit.models.config import ModelConfig
from nmtkit.models.profile import Profile, hash_word
from nmtkit.text import bpe
from nmtkit.text.bpe import is_secret
from nmtkit.text.speech import list_feature_words
from nmtkit.text.tokenizer import unescape

_FEWEST_USES = 3  # of a word that is spelled out


def _parts(word: str) -> list[str]:
    """The same for `Ann &apos;s`, as tokenised, and for `ann's`, as spoken."""
    return unescape(word).lower().strip("'.").split("'")


def find_common_words(sentences: Iterable[Sequence[str]]) -> set[str]:
    """The words of one language that may be spelled out."""
    counts: Counter[str] = Counter()
    for word, uses in Counter(chain.from_iterable(sentences)).items():
        if not is_secret(word):
            counts.update(dict.fromkeys(_parts(word), uses))
    return {part for part, uses in counts.items() if uses >= _FEWEST_USES}


def redact_profile(profile: Profile, common: Collection[str]) -> Profile:
    """Other words become digests, and secrets leave no trace. Sorting hides the text's order."""

    @cache
    def shown(word: str) -> bool:
        return all(part in common for part in _parts(word)) and not is_secret(word)

    rare, copied = dict(profile.rare_words), dict(profile.rare_copied)
    for word in profile.words:
        if shown(word) or is_secret(word):
            continue
        key, capitals = hash_word(word), tuple(i for i, c in enumerate(word) if c.isupper())
        rare[key] = (*rare.get(key, ()), capitals)
        if capitals and (usual := profile.translations.get(word.lower())):
            copied[key] = usual[0] == word.lower()
    translations = {
        word: tuple(filter(shown, theirs))
        for word, theirs in sorted(profile.translations.items())
        if theirs and shown(word) and shown(theirs[0])
    }
    return replace(
        profile,
        words=tuple(sorted(filter(shown, profile.words), key=str.lower)),
        ranks={word: rank for word, rank in sorted(profile.ranks.items()) if shown(word)},
        rare_words=dict(sorted(rare.items())),
        rare_copied=dict(sorted(copied.items())),
        redacted=True,
        translations=translations,
        boundaries={
            feature: weight
            for feature, weight in profile.boundaries.items()
            if all(map(shown, list_feature_words(feature)))
        },
        copied=tuple(text for text in profile.copied if not is_secret(text)),
    )


def redact_config(config: ModelConfig) -> ModelConfig:
    """Without the tokens and merges that spell a secret, and with an older profile redacted.

    The weights must then be fitted to the smaller vocabulary.
    """
    vocabulary, profile = config.vocabulary, config.profile
    private = {token for token in vocabulary.tokens if is_secret(token.removesuffix(bpe.MARKER))}
    if config.codes and not profile.redacted:
        private |= _rare_names(profile) & vocabulary.ids.keys()
    vocabulary = vocabulary.without(private)
    if not profile.redacted:
        # An older file has no counts, so it keeps the words that its vocabulary spells anyway.
        common = {part for token in vocabulary.tokens for part in _parts(token)}
        profile = redact_profile(profile, common)
    return replace(
        config,
        vocabulary=vocabulary,
        codes=config.codes and bpe.prune_codes(config.codes, private, vocabulary.tokens),
        stand_ins=tuple(word for word in config.stand_ins if word not in private),
        profile=profile,
    )


def _rare_names(profile: Profile) -> set[str]:
    """The names and codes that translations keep, but for those among the commonest words."""
    rarer = profile.words[len(profile.words) // 4 :]
    marked = (word for word in rarer if len(word) > 3 and not (word.isalpha() and word.islower()))
    return {w for w in marked if profile.translations.get(w.lower(), ())[:1] == (w.lower(),)}
