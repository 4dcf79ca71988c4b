"""Language codes. sacremoses applies English rules to any code it does not know."""

import re

from nmtkit.errors import NmtkitError

GENERIC = "und"  # ISO 639's code for an undetermined language
WITH_RULES = frozenset(
    "as bn ca cs de el en es et fi fr ga gu hi hu is it ja kn ko lt lv ml mni mr nl or pa pl pt "  # noqa: SIM905
    "ro ru sk sl sv ta tdt te yue zh".split()
)
_LONG_CODES = dict(
    pair.split(":")
    for pair in "asm:as ben:bn cat:ca ces:cs cze:cs deu:de ger:de ell:el gre:el eng:en spa:es "  # noqa: SIM905
    "est:et fin:fi fra:fr fre:fr gle:ga guj:gu hin:hi hun:hu isl:is ice:is ita:it jpn:ja kan:kn "
    "kor:ko lit:lt lav:lv mal:ml mar:mr nld:nl dut:nl ori:or pan:pa pol:pl por:pt ron:ro rum:ro "
    "rus:ru slk:sk slo:sk slv:sl swe:sv tam:ta tel:te zho:zh chi:zh cmn:zh".split()
)
# As a table's header may spell them.
NAMES = dict(
    pair.split(":")
    for pair in "english:en french:fr german:de spanish:es italian:it portuguese:pt dutch:nl "  # noqa: SIM905
    "russian:ru polish:pl czech:cs swedish:sv turkish:tr arabic:ar hindi:hi chinese:zh japanese:ja "
    "korean:ko anglais:en français:fr deutsch:de englisch:en español:es inglés:en".split()
)
# The other ISO 639-1 codes: real languages, for which the general rules are the best there is.
_WITHOUT_RULES = frozenset(
    "aa ab ae af ak am an ar av ay az ba be bg bi bm bo br bs ce ch co cr cu cv cy da dv dz ee "  # noqa: SIM905
    "eo eu fa ff fj fo fy gd gl gn gv ha he ho hr ht hy hz ia id ie ig ii ik io iu jv ka kg ki "
    "kj kk kl km kr ks ku kv kw ky la lb lg li ln lo lu mg mh mi mk mn ms mt my na nb nd ne ng "
    "nn no nr nv ny oc oj om os pi ps qu rm rn rw sa sc sd se sg si sm sn so sq sr ss st su sw "
    "tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zu".split()
)


def base_code(code: str) -> str:
    """`de` for `DE`, `deu` and `de-DE`."""
    base = re.split("[-_]", code.strip().lower())[0]
    return _LONG_CODES.get(base, base)


def language(code: str) -> str:
    base = base_code(code)
    if base in WITH_RULES or base in _WITHOUT_RULES or base == GENERIC:
        return base
    raise NmtkitError(
        f"unknown language {code!r}; give a two-letter ISO 639 code such as en or ko, "
        f"or {GENERIC} for the general rules"
    )
