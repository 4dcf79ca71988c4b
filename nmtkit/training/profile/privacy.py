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

MIN_USES = 3  # a model file does not spell out a rarer word


def _split_at_apostrophes(word: str) -> list[str]:
    """Return a word's lower-case parts, which are the same for `Ann &apos;s` and for `ann's`."""
    return unescape(word).lower().strip("'.").split("'")


def find_common_words(sentences: Iterable[Sequence[str]]) -> set[str]:
    """Return the words that a model file may spell out, being frequent enough and no secrets."""
    counts: Counter[str] = Counter()
    for word, uses in Counter(chain.from_iterable(sentences)).items():
        if not is_secret(word):
            counts.update(dict.fromkeys(_split_at_apostrophes(word), uses))
    return {part for part, uses in counts.items() if uses >= MIN_USES}


def redact_profile(profile: Profile, common: Collection[str]) -> Profile:
    """Return the profile with the words outside `common` hashed, and with all secrets removed.

    The lists are also sorted, since their order would show that of the text.
    """

    @cache
    def is_public(word: str) -> bool:
        return all(part in common for part in _split_at_apostrophes(word)) and not is_secret(word)

    rare, copied = dict(profile.rare_words), dict(profile.rare_copied)
    for word in profile.words:
        if is_public(word) or is_secret(word):
            continue
        key, capitals = hash_word(word), tuple(i for i, c in enumerate(word) if c.isupper())
        rare[key] = (*rare.get(key, ()), capitals)
        if capitals and (usual := profile.translations.get(word.lower())):
            copied[key] = usual[0] == word.lower()
    translations = {
        word: tuple(filter(is_public, targets))
        for word, targets in sorted(profile.translations.items())
        if targets and is_public(word) and is_public(targets[0])
    }
    return replace(
        profile,
        words=tuple(sorted(filter(is_public, profile.words), key=str.lower)),
        ranks={word: rank for word, rank in sorted(profile.ranks.items()) if is_public(word)},
        rare_words=dict(sorted(rare.items())),
        rare_copied=dict(sorted(copied.items())),
        redacted=True,
        translations=translations,
        boundaries={
            feature: weight
            for feature, weight in profile.boundaries.items()
            if all(map(is_public, list_feature_words(feature)))
        },
        copied=tuple(text for text in profile.copied if not is_secret(text)),
    )


def redact_config(config: ModelConfig) -> ModelConfig:
    """Remove the tokens and BPE merges that spell a secret, and redact an unredacted profile.

    The caller must then fit the weights to the smaller vocabulary.
    """
    vocabulary, profile = config.vocabulary, config.profile
    private = {token for token in vocabulary.tokens if is_secret(token.removesuffix(bpe.MARKER))}
    if config.codes and not profile.redacted:
        private |= _find_rare_names(profile) & vocabulary.ids.keys()
    vocabulary = vocabulary.drop_tokens(private)
    if not profile.redacted:
        # An older file has no counts, so it keeps the words that its vocabulary spells anyway.
        common = {part for token in vocabulary.tokens for part in _split_at_apostrophes(token)}
        profile = redact_profile(profile, common)
    return replace(
        config,
        vocabulary=vocabulary,
        codes=config.codes and bpe.prune_codes(config.codes, private, vocabulary.tokens),
        stand_ins=tuple(word for word in config.stand_ins if word not in private),
        profile=profile,
    )


def _find_rare_names(profile: Profile) -> set[str]:
    """Return the uncommon names and identifiers in a profile that translations copy unchanged."""
    rarer = profile.words[len(profile.words) // 4 :]
    marked = (word for word in rarer if len(word) > 3 and not (word.isalpha() and word.islower()))
    return {w for w in marked if profile.translations.get(w.lower(), ())[:1] == (w.lower(),)}
