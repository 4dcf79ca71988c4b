import shutil
import subprocess
from functools import partial

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmtkit.errors import NmtkitError
from nmtkit.quality.issues import Issue, Translation
from tests.formats.toy_models import translated, upper

POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
RUSSIAN = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);"
TEMPLATE = "nplurals=INTEGER; plural=EXPRESSION;"
FILES = '#, c-format\nmsgid "{}"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'


def header(language="fr", charset="UTF-8", plurals="nplurals=2; plural=(n > 1);"):
    return (
        f'# A comment.\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Content-Type: text/plain; charset={charset}\\n"\n'
        + (f'"Plural-Forms: {plurals}\\n"\n' if plurals else "")
        + "\n"
    )


def entry(message, flags=""):
    return (f"#, {flags}\n" if flags else "") + f'msgid "{polib.escape(message)}"\nmsgstr ""\n'


def filled(message, model=upper, flags=""):
    return polib.pofile(translated("po", header() + entry(message, flags), model).text)[0].msgstr


KEPT = """
#, fuzzy
msgid "guessed"
msgstr "dev"
"iné"

#, c-format
#~ msgid "gone"
#~ msgstr ""

"""
BEFORE = (
    r"""#  A translator's comment
#. extracted
#: b.c:2 a.c:1
msgctxt "menu"
msgid   "op"
  "en"
msgstr ""

#, c-format, no-wrap
msgid "say \"%s\"\t\\ \303\251\a"
msgstr ""
""
#: c.c:3
#| msgid "older"
msgid "old"
msgstr ""

#, fuzzy
msgid "marked"
msgstr ""
"""
    + KEPT
    + 'msgid "last"\nmsgstr ""'
)
AFTER = (
    r"""#  A translator's comment
#. extracted
#: b.c:2 a.c:1
#, fuzzy
msgctxt "menu"
msgid   "op"
  "en"
msgstr "OPEN"

#, fuzzy, c-format, no-wrap
msgid "say \"%s\"\t\\ \303\251\a"
msgstr "SAY \"%s\"\t\\ É\a"
#: c.c:3
#, fuzzy
#| msgid "older"
msgid "old"
msgstr "OLD"

#, fuzzy
msgid "marked"
msgstr "MARKED"
"""
    + KEPT
    + '#, fuzzy\nmsgid "last"\nmsgstr "LAST"'
)


@pytest.mark.parametrize(
    "start, newline, charset",
    [("", "\n", "UTF-8"), ("\ufeff", "\r\n", "UTF-8"), ("", "\n", "ISO-8859-15")],
)
def test_only_empty_entries_change(start, newline, charset):
    def saved(body, start=""):
        body = body if charset == "UTF-8" else body.replace(r"\303\251", r"\351")
        return (start + header(charset=charset) + body).replace("\n", newline).encode(charset)

    assert translated("po", saved(BEFORE, start)).data == saved(AFTER)
    again = translated("po", saved(AFTER))
    assert (again.data, again.asked) == (saved(AFTER), [])


@pytest.mark.parametrize("charset", ["ISO-8859-1", "ASCII", "CHARSET"])
def test_a_charset_that_lacks_a_letter_becomes_utf8(charset):
    kept = "# é\n" if charset == "ISO-8859-1" else ""
    source = (header(charset=charset) + kept + entry("egg")).encode("latin-1")
    expected = header() + kept + '#, fuzzy\nmsgid "egg"\nmsgstr "œuf"\n'
    assert translated("po", source, "œuf").text == expected


def test_escaped_bytes_become_utf8_with_their_file():
    kept = 'msgid "summer"\nmsgstr "\\351t\\351 \\\\351\\033"\n\n'
    result = translated("po", header(charset="ISO-8859-1") + kept + entry("egg"), "œuf")
    assert result.text.startswith(header() + kept.replace(r"\351t\351", r"\303\251t\303\251"))


@pytest.mark.parametrize(
    "language, rule, singular, forms",
    [
        ("pl", POLISH, "%d file", ["%d FILE", "%d FILES", "%d FILES"]),
        ("pl", POLISH, "one file", ["ONE FILE", "%d FILES", "%d FILES"]),
        ("ru", RUSSIAN, "one file", ["%d FILE", "%d FILES", "%d FILES"]),
        ("sl", "nplurals=2; plural=(n==1);", "%d file", ["%d FILES", "%d FILE"]),
        ("fr", TEMPLATE, "%d file", ["%d FILE", "%d FILES"]),
        ("zh", TEMPLATE, "%d file", ["%d FILES"]),
        ("ar", None, "%d file", ["%d FILES", "%d FILE", *["%d FILES"] * 4]),
    ],
)
def test_every_plural_form_is_written(language, rule, singular, forms):
    source = header(language, plurals=rule) + FILES.format(singular)
    catalogue = polib.pofile(translated("po", source, languages=("en", language)).text)
    assert list(catalogue[0].msgstr_plural.values()) == forms
    assert catalogue.metadata["Plural-Forms"].startswith(f"nplurals={len(forms)};")


@pytest.mark.parametrize(
    "start", [header("", "CHARSET", TEMPLATE), "", 'msgid ""\nmsgstr "Language: pl"\n\n']
)
def test_a_template_gets_what_makes_it_valid(start):
    result = translated("po", start + FILES.format("%d file"), "%d żab", ("en", "pl"))
    catalogue = polib.pofile(result.text)
    assert catalogue.metadata["Content-Type"] == "text/plain; charset=UTF-8"
    assert catalogue.metadata["Plural-Forms"].startswith("nplurals=3;")
    assert catalogue.metadata["Language"] == "pl"
    assert catalogue[0].fuzzy and len(catalogue[0].msgstr_plural) == 3


def test_a_plural_gets_the_forms_that_it_lacks():
    half = '{}msgid "half"\nmsgid_plural "halves"\nmsgstr[0] "moi"\n  "tié"\nmsgstr[1] "{}"\n'
    result = translated("po", header() + half.format("", ""))
    assert result.text == header() + half.format("#, fuzzy\n", "HALVES")


def test_plurals_without_a_known_rule_stay_empty():
    source = header("", plurals=None) + FILES.format("%d file")
    result = translated("po", source, languages=("en", "und"))
    assert result.text == source and "Plural-Forms" in result.review[0]["reason"]


@pytest.mark.parametrize(
    "declared, target",
    [
        *((spelling, "fr") for spelling in ("fr_CA", "fr@euro", "fra", "French", "")),
        ("ko", "ko"),
        ("nb", "no"),
    ],
)
def test_a_language_may_be_spelled_in_many_ways(declared, target):
    source = header(declared) + entry("dog")
    assert '"DOG"' in translated("po", source, languages=("en", target)).text


@pytest.mark.parametrize("declared", ["de", "German"])
def test_another_languages_catalogue_is_refused(declared):
    with pytest.raises(NmtkitError, match=f"for '{declared}', but the model translates into fr"):
        translated("po", header(declared) + entry("dog"))


@pytest.mark.parametrize(
    "flags, message, target, valid",
    [
        ("c-format", "%s has %d", "%d de %s", False),
        ("c-format", "%1$s has %2$d", "%2$d de %1$s", True),
        ("qt-format", "%1 is full", "%1 à %2", False),
        ("c-format", "%<PRIu64> of %s", "%s de %<PRIu64>", False),
        ("", "open %s", "ouvrir", False),
        ("", "5% done", "5 % fait", True),
        ("no-c-format", "5%done", "5 % fait", True),
        ("python-format", "%(a)s has %(b)d", "%(b)d de %(a)s", True),
        ("python-format", "%(name)s left", "%(nom)s part", False),
        ("python-brace-format", "{a} has {b:>{c}}", "{b:>{c}} de {a}", True),
        ("sh-format", "$a left", "$a part $b", False),
        ("qt-format", "%1 has %2", "%2 de %1", True),
        ("", "use --delete-after", "utiliser --delete-après", False),
        ("", "read /etc/wgetrc", "lire /ann/wgetrc", False),
        ("", "dog", " ", False),
        ("", "dog", "?", False),
        ("", "dog", 'un "chien" \\n \\', True),
        ("", "translator-credits", "crédits", False),
    ],
)
def test_an_entry_that_would_be_invalid_stays_empty(flags, message, target, valid):
    result = translated("po", header() + entry(message, flags), target)
    found = polib.pofile(result.text)[0]
    assert (found.msgstr, found.fuzzy) == ((target, True) if valid else ("", False))
    listed = [(one["line"], one["source"], one["reason"][:17]) for one in result.review]
    assert listed == ([] if valid else [(8 + bool(flags), message, "left untranslated")])


def test_java_gets_its_apostrophes_doubled():
    assert filled("the item {0}", "l'objet {0}", "java-format") == "l''objet {0}"


def test_issues_reach_the_review_and_the_entry():
    source = header() + "# Mine.\n# nmtkit: stale\n#: a.c:1\n" + entry("One.\nTwo.")
    result = translated("po", source, lambda _: Translation("c", (Issue("format", "unsure"),)))
    assert "\n# Mine.\n# nmtkit: unsure\n#: a.c:1\n#, fuzzy\nmsgid" in result.text
    assert [(one["line"], one["reason"], one["output"]) for one in result.review] == [
        (11, "unsure", "c\nc")
    ]
    assert "nmtkit" not in translated("po", source).text


@pytest.mark.parametrize(
    "comments, message, expected",
    [
        ("", "Call :func:`open` first.", "CALL :func:`open` FIRST."),
        ("#: a.rst:3\n", "Set *name* here.", "SET *name* HERE."),
        ("#: a.rst:3\n", "for a in b:\n    print(a)", "for a in b:\n    print(a)"),
        ("#, markdown-text\n", "See [it](doc.html).\n", "SEE [IT](doc.html).\n"),
        ("", "{n, select,\n x {a}\n other {b}}", "{n, select,\n x {A}\n other {B}}"),
        ("#, c-format\n", '_Open <a href="%s">it</a>', '_OPEN <a href="%s">IT</a>'),
        ("#, c-format\n", "<b>Stop</b>\n\n  Use %s.", "<b>STOP</b>\n\n  USE %s."),
        ("#. js-lingui-explicit-id\n", "menu.open", ""),
    ],
)  # fmt: skip
def test_an_entry_is_read_by_its_own_syntax(comments, message, expected):
    result = translated("po", header() + comments + entry(message), str.upper, masked=True)
    assert polib.pofile(result.text)[0].msgstr == expected


def test_kde_markup_stays_well_formed():
    assert filled("&Open %1", "Ouvrir < %1", "kde-kuit-format") == "&Ouvrir &lt; %1"


def test_a_plain_entry_has_the_syntax_of_its_catalogue():
    sphinx = header() + entry("plain") + "\n" + entry("``None``")
    assert polib.pofile(translated("po", sphinx, "un *mot*").text)[0].msgstr == r"un \*mot*"
    lingui = header().replace('"Lang', '"X-Generator: @lingui/cli\\n"\n"Lang') + entry("the {name}")
    assert "l''{name}" in translated("po", lingui, lambda line: line.replace("the ", "l'")).text


@pytest.mark.parametrize(
    "flag, count, serves",
    [
        *((flag, "%d", False) for flag in ("python", "ruby", "lua", "go")),
        ("qt", "%1", False),
        ("c", "%d", True),
        ("python", "%(n)d", True),
        ("python-brace", "{n}", True),
    ],
)
def test_a_singular_without_the_count_serves_where_gettext_lets_it(flag, count, serves):
    source = FILES.format("one file").replace("%d", count).replace("c-format", f"{flag}-format")
    result = translated(
        "po", header("de", plurals=None) + source, str.upper, ("en", "de"), masked=True
    )
    forms = polib.pofile(result.text)[0].msgstr_plural
    assert forms == {0: "ONE FILE" if serves else f"{count} FILE", 1: f"{count} FILES"}


@pytest.mark.parametrize(
    "message, asked, target, expected",
    [
        ("_File", "File", "Fichier", "_Fichier"),
        ("E&xit", "Exit", "Quitter", "&Quitter"),
        ("Save _As...", "Save As...", "Sauver l'autre…", "Sauver l'_autre…"),
        ("Save in _folder:", "Save in folder:", "Écrire :", "É_crire :"),
        ("_Show <b>%s</b>", "Show <b>%s</b>", "<b>%s</b> vu", "<b>%s</b> _vu"),
        ("_Open...", "Open...", "開く...", "開く(_O)..."),
        ("_Open", "Open", "Открыть", "_Открыть"),
        ("_Open", "Open", "Ou_vrir", "_Ouvrir"),
        ("Cut && &Paste", "Cut && Paste", "Couper && coller", "Cou&per && coller"),
        ("&Paste", "Paste", "Couper & coller", ""),
        *((same, same, "x", "x") for same in ("Bad file_name", "R&D", "A &amp; B", "no _start")),
    ],
)
def test_accelerators(message, asked, target, expected):
    assert filled(message, {asked: target}) == expected


HELP = """
Copy each of the files that are named on the command line to
the folder.

Options:
  -a, --all=WHEN  copy every file, and the hidden
                    ones too
      --no-clobber-anything keep old files
  -q              say less\x20
  list            show them

"""


def test_help_keeps_its_shape():
    table = {
        "Copy each of the files that are named on the command line to the folder.": "mot " * 25,
        "Options:": "Choix :",
        "copy every file, and the hidden ones too": "tout copier",
        "keep old files": "garder " * 9,
        "say less": "se taire",
        "show them": "les montrer",
    }
    assert filled(HELP, table).split("\n") == [
        "",
        " ".join(["mot"] * 20),
        " ".join(["mot"] * 5),
        "",
        "Choix :",
        "  -a, --all=WHEN  tout copier",
        "      --no-clobber-anything " + " ".join(["garder"] * 7),
        " " * 28 + "garder garder",
        "  -q              se taire ",
        "  list            les montrer",
        "",
        "",
    ]


@pytest.mark.parametrize(
    "message",
    ["\n\n  one \n", "Name: a\nSize: b", "a\r\nb\tc", "Usage: cp [-a] from to and so on and on\nx"],
)
def test_lines_that_were_not_wrapped_stay_lines(message):
    assert filled(message) == "\n".join(map(upper, message.split("\n")))


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@given(st.lists(st.sampled_from([*'%"\\{}$\n a', "%s", "%d", "{0}", "$x", "é" * 90]), max_size=4))
def test_msgfmt_accepts_whatever_the_model_writes(scraps):
    messages = {"c": "a %s\n", "python": "\nb %d", "python-brace": "c {0}", "sh": "d $x", "x": "e"}
    entries = [entry(message, f"{kind}-format") for kind, message in messages.items()]
    entries += [entry("control"), FILES.format("a file")]
    source = header("", "CHARSET", TEMPLATE) + "\n".join(entries)
    for model in (lambda line: "".join(scraps), lambda line: line + "".join(scraps)):
        text = translated("po", source, partial(_but_for_control, model), ("en", "pl")).text
        assert 'msgstr "témoin"' in text
        check = ["msgfmt", "-c", "--use-fuzzy", "-o", "/dev/null", "-"]
        result = subprocess.run(check, input=text.encode(), capture_output=True, check=False)
        assert result.returncode == 0, result.stderr


def _but_for_control(model, line):
    return "témoin" if line == "control" else model(line)


@pytest.mark.parametrize(
    "body, message",
    [
        ('msgid "a"\nmsgstr "b', "line 9: a string is not closed"),
        pytest.param('msgid "' + '\\"' * 100_000, "line 8: a string is not closed", id="long"),
        ('msgid "a"\n', "line 8: a message has no msgstr"),
        ('msgid "a"\nmsgid "b"\nmsgstr ""\n', "line 9: expected msgstr"),
        ('msgstr "a"\n', "line 8: expected msgid"),
        ('msgid "a"\nmsgid_plural "b"\nmsgstr[1] ""\n', r"line 10: expected msgstr\[0\]"),
        ('msgid "say "a""\nmsgstr ""\n', "line 8: a quote inside"),
        ('msgid "C:\\dos"\nmsgstr ""\n', r"line 8: \\d is no escape"),
        ("<<<<<<< HEAD\n", "line 8: not valid PO"),
        ('msgid\xa0"a"\nmsgstr ""\n', "line 8: not valid PO"),
    ],
)
def test_a_damaged_catalogue_is_refused(body, message):
    with pytest.raises(NmtkitError, match=f"document.po, {message}"):
        translated("po", header() + body)
