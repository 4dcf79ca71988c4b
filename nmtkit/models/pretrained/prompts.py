"""Checks that a pretrained model knows a pair of locales, and chooses the prompt for that pair.

The prompt is the tokens before each source sentence. It is a language token such as `>>fra<<` for
a Marian model with several targets, `<2fr>` for MADLAD-400, and a phrase for any other T5 model.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import langcodes
from sentencepiece import SentencePieceProcessor

from nmtkit.errors import NmtkitError, NoSuchModel
from nmtkit.models.pretrained.hub import ModelRepository
from nmtkit.models.pretrained.tokenizer import SPACE
from nmtkit.report import log
from nmtkit.text.languages import to_base_code, to_locale_code

_MARIAN_TOKEN = re.compile(r">>([\w-]+)<<")
_MADLAD_TOKEN = re.compile(r"<2([a-z]{2,3}(?:_\w+)?)>")  # not <2RU>, which names a region
_TRANSLATION_TASK = re.compile(r"translation_(\w+)_to_([\w-]+)")

_OPUS_CODES = {"pob": "pt-BR"}  # not in ISO 639
_SERBO_CROATIAN = ("sh", "hbs")  # which `to_base_code` takes for Serbian
# The codes under which a model may know a language, the best first. `to_base_code` already joins
# a macrolanguage and its main member, such as zh and cmn. Other members (yue, nn, id) differ.
_EQUIVALENT_LANGUAGES = {
    "no": ("nb", "no"),
    "nb": ("nb", "no"),
    "sr": ("sr", "sh"),
    "hr": ("hr", "sh"),
    "bs": ("bs", "sh"),
    "sh": ("sh", "sr", "hr", "bs"),
    "ms": ("ms", "zlm"),
}


class _Locale(NamedTuple):
    """A locale code in its parts, whichever way a user or a model spells it."""

    language: str
    script: str | None  # as stated, or else the usual one for the language and the region
    states_script: bool
    region: str | None
    variants: frozenset[str]

    @property
    def tag(self) -> str:
        return "-".join(filter(None, (self.language, self.script, self.region)))

    @property
    def equivalent_languages(self) -> tuple[str, ...]:
        return _EQUIVALENT_LANGUAGES.get(self.language, (self.language,))


def choose_marian_prompt(repository: ModelRepository, locales: tuple[str, str]) -> tuple[str, ...]:
    """Return a Marian model's language token for the target, or () if it has only one target."""
    settings = repository.read_json("tokenizer_config.json")
    stated = [str(settings.get(key) or "") for key in ("source_lang", "target_lang")]
    tokens = _find_language_tokens(repository.read_json("vocab.json"), _MARIAN_TOKEN)
    for wanted, code in zip(locales[:1] if tokens else locales, stated, strict=False):
        if not _is_single_language(code):
            # Only the card lists the members of a group such as `roa`.
            _check_card(repository, locales, [wanted])
        elif not _is_language_among(wanted, [code]):
            raise _build_pair_error(repository, locales, [",".join(stated)])
    return (_choose_language_token(repository, locales, tokens, stated[0]),) if tokens else ()


def choose_t5_prompt(
    repository: ModelRepository, locales: tuple[str, str], processor: SentencePieceProcessor
) -> tuple[str, ...]:
    """Return the tokens that ask a T5 model to translate between the two locales.

    A prefix in the model's config comes first, and then a MADLAD-400 language token. Without
    either, the prompt is a guess, and the user is warned.
    """
    prefix = _find_configured_prefix(repository, locales)
    if prefix is None:
        pieces = map(processor.id_to_piece, range(len(processor)))
        if tokens := _find_language_tokens(pieces, _MADLAD_TOKEN):
            _check_card(repository, locales, locales[:1])
            source = to_base_code(locales[0])
            return SPACE, _choose_language_token(repository, locales, tokens, source)
        _check_card(repository, locales, locales)
        names = [langcodes.get(to_base_code(code)).display_name() for code in locales]
        prefix = "translate {} to {}: ".format(*names)
        log.warning(
            "%s does not say how to ask it for a translation, so nmtkit will ask with %r; if it "
            'was trained with another prompt, put that into its config.json as "prefix"',
            *(repository.name, prefix),
        )
    if processor.unk_id() in processor.encode(prefix):
        raise NmtkitError(
            f"the tokenizer of {repository.name} cannot read the prompt {prefix!r}; put the "
            'prompt that it was trained with into its config.json as "prefix"'
        )
    return tuple(processor.encode(prefix, out_type=str))


def _find_configured_prefix(repository: ModelRepository, locales: tuple[str, str]) -> str | None:
    """Return the prefix that a T5 config gives for the pair, or for all of its input.

    A config that lists translation tasks, but not this pair, is refused unless it has the latter.
    """
    config = repository.read_json("config.json")
    prefixes = {
        (match[1], match[2]): str(task.get("prefix", ""))
        for name, task in (config.get("task_specific_params") or {}).items()
        if (match := _TRANSLATION_TASK.fullmatch(name))
    }
    by_target = {
        target: prefix
        for (source, target), prefix in prefixes.items()
        if _is_language_among(locales[0], [source])
    }
    if target := find_closest_locale(locales[1], by_target):
        _warn_of_other_script(repository, locales[1], target)
        return by_target[target]
    if config.get("prefix") is not None:
        _check_card(repository, locales, locales)
        return str(config["prefix"])
    if prefixes:
        raise _build_pair_error(repository, locales, map(",".join, prefixes))
    return None


def _find_language_tokens(vocabulary: Iterable[str], pattern: re.Pattern[str]) -> dict[str, str]:
    """Return the vocabulary's language tokens, each under the code that it contains."""
    return {match[1]: token for token in vocabulary if (match := pattern.fullmatch(token))}


def _choose_language_token(
    repository: ModelRepository, locales: tuple[str, str], tokens: Mapping[str, str], source: str
) -> str:
    """Return the language token that is closest to the target locale, or refuse the pair.

    `source` is the model's source language, which the refusal names.
    """
    code = find_closest_locale(locales[1], tokens)
    if code is None:
        known = (f"{source},{to_locale_code(code)}" for code in tokens)
        raise _build_pair_error(repository, locales, known)
    log.info("%s will be asked for %s with %s", repository.name, locales[1], tokens[code])
    _warn_of_other_script(repository, locales[1], code)
    return tokens[code]


def find_closest_locale(wanted: str, codes: Iterable[str]) -> str | None:
    """Return the code among a model's that is closest to the wanted locale, if any can serve.

    A code can serve if it has the wanted language and does not state another script. The script
    matters most, and then the region. Of equal codes the first wins, because an OPUS-MT vocabulary
    lists its commonest tokens first.
    """
    locale = _parse_locale(wanted)
    ranks = {}
    for code in codes:
        offered = _parse_locale(code)
        has_other_script = offered.script != locale.script
        if offered.language not in locale.equivalent_languages:
            continue
        if has_other_script and offered.states_script:
            continue
        ranks[code] = (
            has_other_script,
            locale.equivalent_languages.index(offered.language),
            len(offered.variants - locale.variants),
            locale.region is None or offered.region != locale.region,
            _measure_region_distance(locale, offered),
            offered.region is not None,
            not offered.states_script,  # >>cmn<< has learned a mixture of both scripts
            -len(offered.variants),
        )
    return min(ranks, key=ranks.__getitem__, default=None)


def _measure_region_distance(wanted: _Locale, offered: _Locale) -> int:
    """Return CLDR's distance between two locales, or 0 if the user asked for no region."""
    if wanted.region and langcodes.tag_is_valid(wanted.tag) and langcodes.tag_is_valid(offered.tag):
        return langcodes.tag_distance(wanted.tag, offered.tag)
    return 0


def _parse_locale(code: str) -> _Locale:
    """Split a code such as `pt_BR`, `cmn_Hant` or `sr@latin` into language, script and region."""
    code = _OPUS_CODES.get(code, code)
    language, *subtags = to_locale_code(code).split("-")
    spelling = re.split("[-_@.]", code.strip().lower())[0]
    if not (spelling.isascii() and langcodes.tag_is_valid(spelling)):
        return _Locale(language, None, False, None, frozenset(subtags))
    implied = langcodes.get(spelling)  # prs implies Afghanistan, and hbs the Latin script
    scripts = [subtag for subtag in subtags if re.fullmatch("[a-z]{4}", subtag)]
    regions = [subtag for subtag in subtags if re.fullmatch("[a-z]{2}|[0-9]{3}", subtag)]
    region = regions[0].upper() if regions else implied.territory
    usual = langcodes.Language.make(language, script=implied.script, territory=region).maximize()
    script = scripts[0].title() if scripts else usual.script
    return _Locale(
        language="sh" if spelling in _SERBO_CROATIAN else language,
        script="Kore" if script == "Hang" else script,  # OPUS-MT's kor_Hang is ordinary Korean
        states_script=bool(scripts),
        region=region,
        variants=frozenset(subtags) - {*scripts, *regions},
    )


def _warn_of_other_script(repository: ModelRepository, wanted: str, code: str) -> None:
    """Warn if the model's code for the target is usually written in another script than wanted."""
    if _parse_locale(code).script != _parse_locale(wanted).script:
        log.warning(
            "%s knows %s, but not %s, so it may write another script until it is fine-tuned",
            *(repository.name, code, wanted),
        )


def _is_language_among(wanted: str, codes: Iterable[str]) -> bool:
    """Tell whether one of a model's codes names the wanted language, in any script or region."""
    languages = _parse_locale(wanted).equivalent_languages
    return any(_parse_locale(code).language in languages for code in codes)


def _is_single_language(code: str) -> bool:
    """Tell whether a code names one language, and not a group such as `roa` or `ROMANCE`."""
    if not (code.isalpha() and code.islower() and langcodes.tag_is_valid(code)):
        return False
    return len(to_base_code(code)) == 2 or langcodes.get(code).speaking_population() > 0


def _check_card(
    repository: ModelRepository, locales: tuple[str, str], wanted: Iterable[str]
) -> None:
    """Refuse the pair if the model card lists the model's languages, and omits a wanted one."""
    listed = repository.card.get("language") or []
    listed = [listed] if isinstance(listed, str) else list(map(str, listed))
    codes = list(filter(_is_single_language, listed))
    known = set(map(to_base_code, codes))
    has_group = any(code not in codes and code != "multilingual" for code in listed)
    # A card that has one language and a group, as in `en` and `roa`, omits the group's members.
    is_complete = len(known) > 1 or not has_group
    if known and is_complete and not all(_is_language_among(code, codes) for code in wanted):
        raise _build_pair_error(repository, locales, sorted(known))


def _build_pair_error(
    repository: ModelRepository, locales: tuple[str, str], known: Iterable[str]
) -> NmtkitError:
    """Return the error for a pair that the model does not translate, with what it does know."""
    return NoSuchModel(
        f"{repository.name} does not translate {','.join(locales)}; it knows "
        f"{' '.join(known)[:300]}. Check the languages and their order, or choose another model"
    )
