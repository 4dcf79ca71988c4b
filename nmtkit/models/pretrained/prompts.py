"""Checks that a pretrained model knows a language pair, and finds how to ask it for that pair."""

import re
from collections.abc import Iterable

import langcodes

from nmtkit.errors import NmtkitError
from nmtkit.models.pretrained.hub import ModelRepository
from nmtkit.text.languages import is_compatible_locale, to_base_code, to_locale_code


def choose_t5_prompt(repository: ModelRepository, languages: tuple[str, str]) -> str:
    """The prefix that its config gives for the pair, or else the usual wording."""
    source, target = map(to_base_code, languages)
    tasks = repository.json("config.json").get("task_specific_params") or {}
    prefixes = {
        (found[1], found[2]): str(task.get("prefix", ""))
        for name, task in tasks.items()
        if (found := re.fullmatch(r"translation_(\w+)_to_(\w+)", name))
    }
    if (source, target) in prefixes:
        return prefixes[source, target]
    if prefixes:
        raise _other_pair(repository, languages, map(",".join, prefixes))
    _check_card(repository, languages, (source, target))
    names = [langcodes.get(code).display_name() for code in (source, target)]
    return "translate {} to {}: ".format(*names)


def choose_marian_prompt(
    repository: ModelRepository, languages: tuple[str, str]
) -> tuple[str, ...]:
    """A model with several target languages is asked for one by a token such as `>>fra<<`."""
    settings = repository.json("tokenizer_config.json")
    stated = [str(settings.get(key) or "") for key in ("source_lang", "target_lang")]
    targets = [t for t in repository.json("vocab.json") if re.fullmatch(r">>[\w-]+<<", t)]
    # Where it names a group such as `roa`, only its card lists the languages.
    for wanted, code in zip(languages[:1] if targets else languages, stated, strict=False):
        if not _is_one_language(code):
            _check_card(repository, languages, [to_base_code(wanted)])
        elif to_base_code(code) != to_base_code(wanted):
            raise _other_pair(repository, languages, [",".join(stated)])
    if not targets:
        return ()
    wanted = to_locale_code(languages[1])
    codes = {token: to_locale_code(token[2:-2]) for token in targets}
    fitting = [token for token in targets if is_compatible_locale(codes[token], wanted)]
    if not fitting:
        raise _other_pair(repository, languages, [f"{stated[0]},{c}" for c in codes.values()])
    # Of >>fr<<, >>fr_CA<< and >>fr_FR<<, the nearest to what was asked for.
    return (min(fitting, key=lambda t: (_distance(wanted, codes[t]), len(codes[t]))),)


def _distance(wanted: str, code: str) -> int:
    return langcodes.tag_distance(wanted, code) if langcodes.tag_is_valid(code) else 1000


def _is_one_language(code: str) -> bool:
    if not (code.isalpha() and code.islower() and langcodes.tag_is_valid(code)):
        return False
    return len(to_base_code(code)) == 2 or langcodes.get(code).speaking_population() > 0


def _check_card(
    repository: ModelRepository, languages: tuple[str, str], wanted: Iterable[str]
) -> None:
    listed = repository.card().get("language") or []
    listed = [listed] if isinstance(listed, str) else list(map(str, listed))
    known = {to_base_code(code) for code in listed if _is_one_language(code)}
    # A card that names a group, such as `roa`, lists only some of the languages.
    groups = [code for code in listed if not _is_one_language(code) and code != "multilingual"]
    if known and not known.issuperset(wanted) and (len(known) > 1 or not groups):
        raise _other_pair(repository, languages, sorted(known))


def _other_pair(
    repository: ModelRepository, languages: tuple[str, str], known: Iterable[str]
) -> NmtkitError:
    return NmtkitError(
        f"{repository.name} does not translate {','.join(languages)}; it knows "
        f"{' '.join(known)[:300]}. Check the languages and their order, or choose another model"
    )
