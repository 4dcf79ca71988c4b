"""Which files of a folder are sources, and where the translation of each belongs."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import langcodes

from nmtkit.formats.locales import (
    SUBJECT_CODES,
    LocaleLayout,
    Mention,
    find_mentions,
    is_same_language,
    replace_locale,
    strip_locale,
)
from nmtkit.formats.record import locate_record
from nmtkit.formats.registry import FORMATS, identify_format
from nmtkit.text.languages import is_compatible_locale, to_base_code, to_locale_code
from nmtkit.update.catalogues import CATALOGUES, is_ahead_of_template, read_target_language

_ANDROID_UNTRANSLATED = re.compile(r"(?<![^/])donottranslate[^/]*\.xml$")
_IN_EVERY_FOLDER = ("index", "_index", "readme")  # so two of them need not translate each other


@dataclass
class TreePlan:
    """What a run does with the files of a source folder, which are given by relative paths."""

    targets: dict[str, str] = field(default_factory=dict)  # each source with its translation
    # The files that are left out, though they may be sources. One reason can cover several.
    skipped: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)  # each source with its error


class Planner:
    """The planner for the `paths` of known formats in a source folder."""

    def __init__(self, folder: Path, paths: Sequence[str], source: str, target: str) -> None:
        self._folder, self._paths, self._known = folder, paths, set(paths)
        self._source, self._target = source, target
        self._layout = LocaleLayout([p for p in paths if not self._is_override(p)], source)
        self._templates = Counter(posixpath.dirname(p) for p in paths if p.endswith(".pot"))
        self._codes: dict[str, set[str]] = defaultdict(set)  # by their place, as `res/values-*/`
        self._patterns: set[tuple[str, str]] = set()  # what stands before and after a locale
        for path in paths:
            for mention in find_mentions(path):
                self._get_neighbours(path, mention).add(path[mention.start : mention.end])
                self._patterns.add((path[: mention.start], path[mention.end :]))

    def plan_elsewhere(self, existing: Set[str], is_one_language: bool) -> TreePlan:
        """Plan for a separate target folder, which has the files `existing`.

        A target has its source's path, unless there is already `app.fr.yml` for `app.en.yml`.
        `is_one_language` says that the source folder is named for the source language.
        """
        plan = TreePlan()
        if is_one_language:
            plan.skipped = {p: self._explain_guess(p, tag) for p, tag in self._find_suffixed()}
            sources = [path for path in self._paths if path not in plan.skipped]
        else:
            plan.skipped = dict(self._find_doubtful_translations())
            sources = self._list_sources()
            templates = (p for p in sources if p.endswith(".pot") or find_mentions(p, self._source))
            if not any(map(_is_bilingual, templates)):
                sources = sorted({*sources, *filter(self._is_own_catalogue, self._paths)})
        for path in sources:
            own = re.sub(r"\.pot$", ".po", path)
            if own != path and own in self._known:
                plan.skipped[path] = f"{self._folder / path} is left out, and {own} is used instead"
            else:
                renamed = replace_locale(own, self._source, self._target)
                plan.targets[path] = renamed if renamed in existing else own
        return plan

    def plan_beside(self) -> TreePlan:
        """Plan for translations in the same folder. A bilingual file can be its own target."""
        plan = TreePlan(skipped=dict(self._find_doubtful_translations()))
        sources = self._list_sources()
        from_templates: set[str] = set()
        for path in sorted(sources, key=lambda path: not path.endswith(".pot")):
            names = self._name_targets(path)
            if len(names) > 1:
                plan.refused[path] = self._explain_ambiguity(names)
            elif not names:
                found = self._find_main_mention(path)
                if not (_is_bilingual(path) or (found and self._is_surely_locale(path, found))):
                    plan.skipped[path] = (
                        f"{self._folder / path} is left out, since no name shows where its "
                        "translation belongs; name another folder with -o"
                    )
            elif path.endswith(".pot"):
                plan.targets[path] = names[0]
                from_templates.add(names[0])
            elif names[0] not in from_templates:  # a template outranks `en.po`
                is_ahead = is_ahead_of_template(self._folder / names[0], self._folder / path)
                plan.targets[names[0] if is_ahead else path] = names[0]
        planned = {*plan.targets, *plan.targets.values(), *plan.refused}
        for path in self._paths:
            if path not in planned and not path.endswith(".pot") and self._is_own_catalogue(path):
                names = self._list_rivals(path)
                if len(names) > 1:
                    plan.refused[path] = self._explain_ambiguity(names)
                else:
                    plan.targets[path] = path
        return plan

    def is_in_target_locale(self, path: str) -> bool:
        """Tell whether a path names the locale that this run fills, as `fr/` and not `fr_CA/`."""
        found = self._find_main_mention(path)
        return bool(found and path[found.start : found.end] in self._choose_codes(path, found))

    def _is_override(self, path: str) -> bool:
        """Tell whether a file such as `values-en/a.xml` is far smaller than `values/a.xml`."""
        default = strip_locale(path, self._source)
        if default == path or default not in self._known or _is_bilingual(path):
            return False
        with suppress(OSError):
            own, full = ((self._folder / name).stat().st_size for name in (path, default))
            return 2 * own < full
        return False

    def _list_sources(self) -> list[str]:
        """Return the layout's sources, without the catalogues that are translations themselves."""
        region = langcodes.get(to_base_code(self._source)).maximize().territory
        usual = {to_locale_code(self._source), to_locale_code(f"{self._source}-{region}")}

        def is_source(path: str) -> bool:
            found = self._find_main_mention(path)
            if not _is_bilingual(path) or path.endswith(".pot"):
                return not _ANDROID_UNTRANSLATED.search(path)
            if not found:
                declared = read_target_language(self._folder / path) or self._source
                return any(is_same_language(declared, t) for t in (self._source, self._target))
            if identify_format(path) in CATALOGUES:  # `en_GB.po` is no template
                return to_locale_code(found.tag) in usual
            return is_same_language(found.tag, self._source)

        return list(filter(is_source, self._layout.sources))

    def _get_neighbours(self, path: str, mention: Mention) -> set[str]:
        """Return the locale codes that the folder's paths have where this path has `mention`."""
        ending = "/" if "/" in path[mention.end :] else identify_format(path)
        return self._codes[f"{path[: mention.start]}*{ending}"]

    def _find_main_mention(self, path: str) -> Mention | None:
        """Return the locale that a file is filed under: `fr`, and not `hr`, in `fr/hr/a.po`."""

        def rank(mention: Mention) -> tuple[int, bool]:
            is_wanted = any(is_same_language(mention.tag, t) for t in (self._source, self._target))
            return len(self._get_neighbours(path, mention)), is_wanted

        return max(find_mentions(path), key=rank, default=None)

    def _is_among_locales(self, path: str) -> bool:
        """Tell whether a path has another language where others have the source language."""
        found = self._find_main_mention(path)
        codes = self._get_neighbours(path, found) if found else ()
        return any(find_mentions(code, self._source) for code in codes)

    def _choose_codes(self, path: str, mention: Mention) -> list[str]:
        """Return how the target locale is spelled in a mention's place, or else its variants."""
        wanted, variants = to_locale_code(self._target), defaultdict(list)
        for code in sorted(self._get_neighbours(path, mention)):
            for found in find_mentions(code, wanted):
                locale = to_locale_code(found.tag)
                if is_compatible_locale(locale, wanted) or "-" not in wanted:  # `no` serves `nb`
                    variants[locale == wanted].append(code)
        return variants[True] or variants[False] or [self._target]

    def _list_rivals(self, path: str) -> list[str]:
        """Return a path in each of the locales that could serve, as `pt_BR.po` and `pt_PT.po`."""
        found = self._find_main_mention(path)
        codes = self._choose_codes(path, found) if found else ()
        return [path[: found.start] + code + path[found.end :] for code in codes if found]

    def _name_targets(self, source: str) -> list[str]:
        """Return the path of a source's translation. There can be several candidates, or none."""
        if source.endswith(".pot"):
            return self._name_catalogues(source)
        depth = source.count("/") + (0 if find_mentions(source, self._source) else 1)
        found = self._layout.find_translations(source, self._target)
        # For Italian, `it/it/a.md` translates `en/it/a.md`, and not `en/a.md`.
        if found := [p for p in found if p.count("/") <= depth and self.is_in_target_locale(p)]:
            return found
        name = self._layout.name_translation(source, self._target)
        mentions = find_mentions(name, self._target)
        codes = self._choose_codes(name, mentions[0]) if mentions else [self._target]
        return [self._layout.name_translation(source, code) for code in codes if name]

    def _name_catalogues(self, template: str) -> list[str]:
        """Return a POT template's catalogue: an existing one, or one named like the others."""
        stem = PurePosixPath(template).stem
        folder = template.removesuffix(f"{stem}.pot")
        patterns = [(folder, f"/LC_MESSAGES/{stem}.po"), (folder, f"/{stem}.po")]
        patterns += [(f"{folder}{stem}{mark}", ".po") for mark in "-_."]
        if self._templates[posixpath.dirname(template)] == 1:
            patterns.append((folder, ".po"))  # only one template can own a bare `fr.po`
        spans = [found.span(1) for found in re.finditer("(?:^|/)(templates?|pot)/", template)]
        spans += [(found.start, found.end) for found in find_mentions(template, self._source)]
        parallel = [(template[:start], template[end:-1]) for start, end in spans]

        def spell(before: str, after: str) -> list[str]:
            mention = Mention(self._target, len(before), len(before) + len(self._target))
            codes = self._choose_codes(before + self._target + after, mention)
            return [before + code + after for code in codes]

        used = [spell(*pattern) for pattern in patterns + parallel if pattern in self._patterns]
        existing = [names for names in used if not self._known.isdisjoint(names)]
        return [*existing, *used, spell(*patterns[-1])][0]

    def _is_own_catalogue(self, path: str) -> bool:
        """Tell whether a file is bilingual, and is to be filled with the target language."""
        if not _is_bilingual(path):
            return False
        found = self._find_main_mention(path)
        if found and is_same_language(found.tag, self._target):
            return self.is_in_target_locale(path)
        if found and len(self._get_neighbours(path, found)) > 1:
            return False
        declared = read_target_language(self._folder / path)  # its name does not settle it
        return is_same_language(declared, self._target) if declared else not found

    def _find_suffixed(self) -> Iterator[tuple[str, str]]:
        """Yield each file such as `a.de.md` that lies beside `a.md`, with its locale."""
        for path in self._paths:
            for tag, start, end in find_mentions(path):
                is_suffix = path[start - 1 : start] == "." and "/" not in path[end:]
                is_other = not is_same_language(tag, self._source)
                if is_suffix and is_other and path[: start - 1] + path[end:] in self._known:
                    yield path, tag

    def _find_doubtful_translations(self) -> Iterator[tuple[str, str]]:
        """Yield the files that the layout takes for no sources on weak evidence, with a message."""
        sources = {strip_locale(path, self._source): path for path in self._layout.sources}
        groups = defaultdict(list)
        for path in sorted(self._known.difference(sources.values())):
            found = self._find_main_mention(path)
            if not found:
                yield (
                    path,
                    f"{self._folder / path} is left out, and {sources[path]} is used instead",
                )
            elif not self._is_surely_locale(path, found):
                name = path[: found.end] if path[found.end] == "/" else path
                groups[name, found.tag].append(path)
        for (name, tag), paths in groups.items():
            twins = [path for path in paths if strip_locale(path, tag) in sources]
            telling = [p for p in twins if PurePosixPath(p).stem.lower() not in _IN_EVERY_FOLDER]
            is_mirror = len(telling) > 1 and len(twins) >= 0.8 * len(paths)
            is_sure = is_mirror and not self._is_subject(paths[0])
            if not is_sure and not any(locate_record(self._folder / p).exists() for p in paths):
                yield from ((path, self._explain_guess(name, tag)) for path in paths)

    def _is_surely_locale(self, path: str, mention: Mention) -> bool:
        """Tell whether a path's code cannot be a word, as it can in `hr/` or `user_id.json`."""
        return (
            len(mention.tag) > 3
            or (path[mention.start - 1 : mention.start] == "." and not self._is_subject(path))
            or identify_format(path) in ("android", "properties", "strings")
            or _is_bilingual(path)
            or is_same_language(mention.tag, self._target)
            or self._is_among_locales(path)
        )

    def _is_subject(self, path: str) -> bool:
        """Tell whether a path's code, and every other in its place, is one such as `ts` or `io`."""
        found = self._find_main_mention(path)
        return bool(found and self._get_neighbours(path, found) <= {*SUBJECT_CODES})

    def _explain_guess(self, name: str, tag: str) -> str:
        return (
            f"{self._folder / name} is left out, since it seems to be a translation into {tag}; "
            "if it is a source, translate it by itself"
        )

    def _explain_ambiguity(self, names: Sequence[str]) -> str:
        # Only the folders are named if they differ, so that all their files share one error.
        depth = posixpath.commonprefix(list(names)).count("/") + 1
        names = ["/".join(name.split("/")[:depth]) for name in names]
        return (
            f"{self._folder} has the translations {' and '.join(names)}; "
            "translate the one that you mean by itself, and name it with -o"
        )


def _is_bilingual(path: str) -> bool:
    return FORMATS[identify_format(path)].bilingual
