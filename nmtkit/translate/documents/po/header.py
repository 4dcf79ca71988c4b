"""A catalogue's header: its language, its plural rule and its charset."""

import re

from weblate_language_data.aliases import ALIASES
from weblate_language_data.languages import LANGUAGES

from nmtkit.corpus.gettext.catalogue import header_line
from nmtkit.corpus.gettext.po import Entry
from nmtkit.translate.documents.editing import Edit
from nmtkit.translate.documents.po.writing import escaped, written

_CHARSET = re.compile(r"charset=\s*([^\s;]*)", re.IGNORECASE)
_NEW_HEADER = {"MIME-Version": "1.0", "Content-Transfer-Encoding": "8bit"}


def usual_plural_forms(language: str) -> str | None:
    """The Plural-Forms header that a language's catalogues have."""
    rules = {code: f"nplurals={count}; plural=({rule});" for code, _, count, rule in LANGUAGES}
    return rules.get(language) or rules.get(ALIASES.get(language, ""))


class Header:
    """The fields of the header entry, which may be missing."""

    def __init__(self, entry: Entry | None) -> None:
        self._entry = entry
        self.is_missing = entry is None
        self._value = entry.msgstrs[0].value if entry else ""
        self._changes: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        """A field's value. It is empty if it is missing or still a template's placeholder."""
        value = self._line(name).partition(":")[2].strip()
        return "" if re.search(r"=\s*(?:CHARSET|INTEGER)\b|^LANGUAGE$", value) else value

    def __setitem__(self, name: str, value: str) -> None:
        self._changes[name] = value

    def __contains__(self, name: str) -> bool:
        return bool(self._line(name))

    def _line(self, name: str) -> str:
        return header_line(self._value, name)

    @property
    def charset(self) -> str:
        return found[1] if (found := _CHARSET.search(self["Content-Type"])) else ""

    def edits(self, text: str, newline: str) -> list[Edit]:
        """The edits to the file's text that write the fields that were set."""
        if not self._changes:
            return []
        if self._entry is None:
            fields = {**_NEW_HEADER, **self._changes}
            value = "".join(f"{name}: {value}\n" for name, value in fields.items())
            lines = ['msgid ""', *written("msgstr", value), "", ""]
            return [Edit(0, 0, newline.join(lines))]
        start, end, value = self._entry.msgstrs[0]
        raw = text[start:end]
        in_place = value.endswith("\n")
        for name, content in self._changes.items():
            old, new = self._line(name), f"{name}: {content}"
            if old:
                in_place = in_place and f'"{escaped(old)}\\n' in raw
                raw = raw.replace(f'"{escaped(old)}\\n', f'"{escaped(new)}\\n', 1)
                value = f"\n{value}".replace(f"\n{old}", f"\n{new}", 1)[1:]
            else:
                raw += f'{newline}"{escaped(new)}\\n"'
                value = f"{value.rstrip()}\n{new}\n".lstrip()
        return [Edit(start, end, raw if in_place else newline.join(written("msgstr", value)))]
