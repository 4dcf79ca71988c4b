"""What each element and attribute of HTML means to a translator."""

from nmtkit.markup.html_tokens import Attribute, Token
from nmtkit.markup.segment import Kind


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
_ENDS_PARAGRAPH = _names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext "
    "pre search section summary table ul xmp"
)
BLOCKS = _ENDS_PARAGRAPH | _names(
    "audio base body canvas caption col colgroup datalist frame frameset head html iframe legend "
    "meta noembed noframes noscript object optgroup option script select style tbody td "
    "template textarea tfoot th thead title tr video"
)
_PHRASES = _names("a abbr b big cite em font i img q s small span strong sub sup u wbr")
_KEPT = _names(
    "code iframe kbd listing math noembed noframes plaintext pre samp script style svg textarea tt "
    "var xmp codeblock consoleblock terminalblock"  # the last three are common MDX components
)
# The elements whose end tag may be left out, and the start tags that then end them.
_ENDED_BY = {
    "p": _ENDS_PARAGRAPH | {"td", "th", "tr"},
    "li": {"li"},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd"},
    "td": {"td", "th", "tr", "tbody", "tfoot"},
    "th": {"td", "th", "tr", "tbody", "tfoot"},
    "tr": {"tr", "tbody", "tfoot"},
    "option": {"option", "optgroup"},
    "head": {"body"},
}
_TEXTS = _names("alt title placeholder label caption aria-label aria-description")
_META_TEXTS = _names("description og:title og:description twitter:title twitter:description")


def is_void(tag: Token) -> bool:
    """Whether it has no end tag. In messages, `<link>` and `<source>` are tags like any other."""
    return tag.name in _VOID and (bool(tag.attributes) or tag.name not in ("link", "source"))


def ends(open_element: str, start_tag: str) -> bool:
    return start_tag in _ENDED_BY.get(open_element, ())


def is_kept(tag: Token, inherited: bool, language: str) -> bool:
    """Whether an element is left as it is, in a text of that language."""
    if tag.value("translate") in ("yes", "no"):
        return tag.value("translate") == "no"
    if inherited or tag.name in _KEPT or "notranslate" in (tag.value("class") or "").split():
        return True
    return bool(language) and language_of(tag) not in ("", language)


def language_of(tag: Token) -> str:
    """The language that a tag names, without its region."""
    language = (tag.value("lang") or "").replace("_", "-").split("-")[0]
    return language if language.isalpha() else ""


def kind_alone(tag: Token) -> Kind:
    """What a tag without a partner is. One such as `<file>` or `<0/>` stands for a word."""
    if tag.name in BLOCKS or tag.name == "br":
        return "boundary"
    if tag.kind == "end" and tag.name.startswith("{"):  # {{/if}}
        return "boundary"
    return "void" if tag.kind == "end" or tag.name in _PHRASES else "code"


def texts_of(tag: Token) -> dict[str, Attribute]:
    """The attributes that people read."""
    names = _TEXTS
    if tag.name == "meta" and (tag.value("name") or tag.value("property")) in _META_TEXTS:
        names |= {"content"}
    if tag.name == "input" and tag.value("type") in ("button", "reset", "submit"):
        names |= {"value"}
    attributes = (tag.attributes or {}).items()
    return {name: attribute for name, attribute in attributes if name in names and attribute.value}
