"""Writes the demo corpus: synthetic Spanish and English from a seeded grammar.

Usage: python3 generate.py [FOLDER]
"""

import random
import sys
from pathlib import Path

SIZES = {"test": 200, "valid": 200, "train": 6000}

Phrase = tuple[str, str]  # Spanish, English


def _entries(text: str) -> list[list[str]]:
    return [entry.replace("_", " ").split(":") for entry in text.split()]


# Spanish singular, English singular, gender, and the English plural where it is irregular.
BEINGS = _entries("""
perro:dog:m gato:cat:m caballo:horse:m pájaro:bird:m conejo:rabbit:m zorro:fox:m:foxes
lobo:wolf:m:wolves oso:bear:m mono:monkey:m pato:duck:m niño:boy:m hombre:man:m:men
médico:doctor:m abuelo:grandfather:m cocinero:cook:m granjero:farmer:m marinero:sailor:m
vecino:neighbour:m soldado:soldier:m rey:king:m niña:girl:f mujer:woman:f:women vaca:cow:f
oveja:sheep:f:sheep cabra:goat:f gallina:hen:f tortuga:turtle:f maestra:teacher:f reina:queen:f
abuela:grandmother:f enfermera:nurse:f pintora:painter:f hermana:sister:f rana:frog:f
""")
THINGS = _entries("""
libro:book:m coche:car:m sombrero:hat:m barco:boat:m zapato:shoe:m plato:plate:m
vaso:glass:m:glasses
reloj:clock:m espejo:mirror:m queso:cheese:m abrigo:coat:m cuchillo:knife:m:knives regalo:gift:m
mesa:table:f silla:chair:f carta:letter:f manzana:apple:f pelota:ball:f llave:key:f caja:box:f:boxes
camisa:shirt:f botella:bottle:f flor:flower:f lámpara:lamp:f piedra:stone:f bicicleta:bicycle:f
""")
PLACES = _entries("""
parque:park:m bosque:forest:m mercado:market:m pueblo:village:m castillo:castle:m puerto:harbour:m
museo:museum:m patio:yard:m casa:house:f cocina:kitchen:f escuela:school:f ciudad:city:f:cities
tienda:shop:f plaza:square:f iglesia:church:f:churches biblioteca:library:f:libraries
""")
QUALITIES = _entries("""
blanco:white negro:black rojo:red amarillo:yellow verde:green azul:blue gris:grey pequeño:small
grande:big viejo:old bonito:pretty sucio:dirty limpio:clean extraño:strange famoso:famous
""")
MOODS = _entries("""
cansado:tired triste:sad contento:happy tranquilo:calm rápido:fast lento:slow fuerte:strong
hambriento:hungry valiente:brave curioso:curious enfermo:ill alto:tall
""")
# Spanish third person singular, English base form.
ACTIONS = _entries("""
mira:watch busca:seek encuentra:find lleva:carry dibuja:draw esconde:hide quiere:want toca:touch
lava:wash empuja:push pinta:paint necesita:need vende:sell compra:buy recuerda:remember
""")
DOINGS = _entries("""
corre:run duerme:sleep canta:sing baila:dance come:eat salta:jump trabaja:work espera:wait
juega:play camina:walk descansa:rest llora:cry nada:swim habla:talk
""")
TIMES = _entries("hoy:today ahora:now a_veces:sometimes por_la_noche:at_night cada_día:every_day")
JOINS = _entries("y:and pero:but porque:because mientras:while cuando:when")
NUMBERS = _entries("dos:two tres:three cuatro:four cinco:five")


def _plural(word: str) -> str:
    return word + ("s" if word[-1] in "aeo" else "es")


def _third_person(verb: str) -> str:
    if verb.endswith("ry"):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("ch", "sh")) else "s")


class Grammar:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _pick(self, entries: list[list[str]]) -> list[str]:
        # Only random() is guaranteed to repeat across Python versions.
        return entries[int(self._random.random() * len(entries))]

    def noun_phrase(self, nouns: list[list[str]], many: bool, owned: bool = False) -> Phrase:
        spanish, english, gender, *irregular = self._pick(nouns)
        if many:
            spanish, english = _plural(spanish), irregular[0] if irregular else english + "s"
        if self._chance(0.55):
            quality, in_english = self._pick(QUALITIES + MOODS if nouns is BEINGS else QUALITIES)
            if gender == "f" and quality.endswith("o"):
                quality = quality[:-1] + "a"
            spanish += " " + (_plural(quality) if many else quality)
            english = f"{in_english} {english}"
        article = {"m": ("el", "los"), "f": ("la", "las")}[gender][many]
        if owned:  # the owner changes sides: el libro de la niña, the girl's book
            owner = self.noun_phrase(BEINGS, many=False)
            return f"{article} {spanish} de {owner[0]}", f"{owner[1]}'s {english}"
        if self._chance(0.6):
            return f"{article} {spanish}", f"the {english}"
        if many:
            number = self._pick(NUMBERS)
            return f"{number[0]} {spanish}", f"{number[1]} {english}"
        indefinite = "an" if english[0] in "aeiou" else "a"
        return f"{'un' if gender == 'm' else 'una'} {spanish}", f"{indefinite} {english}"

    def clause(self, short: bool) -> Phrase:
        many, transitive = self._chance(0.3), self._chance(0.6)
        parts = [self.noun_phrase(BEINGS, many)]
        verb, base = self._pick(ACTIONS if transitive else DOINGS)
        verb += "n" * many
        if self._chance(0.15):
            parts.append((f"no {verb}", f"{'do' if many else 'does'} not {base}"))
        else:
            parts.append((verb, base if many else _third_person(base)))
        if transitive and self._chance(0.3):
            being = self.noun_phrase(BEINGS, self._chance(0.3))
            parts.append((f"a {being[0]}", being[1]))
        elif transitive:
            parts.append(self.noun_phrase(THINGS, self._chance(0.3), self._chance(0.1)))
        if not short and self._chance(0.4):
            place = self.noun_phrase(PLACES, many=False)
            parts.append((f"en {place[0]}", f"in {place[1]}"))
        if not short and self._chance(0.2):
            time = self._pick(TIMES)
            parts.append((time[0], time[1]))
        return " ".join(part[0] for part in parts), " ".join(part[1] for part in parts)

    def sentence(self) -> Phrase:
        joined = self._chance(0.2)
        spanish, english = self.clause(joined)
        if joined:
            join, second = self._pick(JOINS), self.clause(short=True)
            spanish, english = (
                f"{spanish} {join[0]} {second[0]}",
                f"{english} {join[1]} {second[1]}",
            )
        spanish = spanish.replace(" a el ", " al ").replace(" de el ", " del ")
        return spanish.capitalize() + ".", english.capitalize() + "."


def main(folder: Path) -> None:
    grammar = Grammar(seed=1)
    seen: set[str] = set()
    for name, size in SIZES.items():
        pairs: list[Phrase] = []
        while len(pairs) < size:
            pair = grammar.sentence()
            if pair[0] not in seen:
                seen.add(pair[0])
                pairs.append(pair)
        for side, language in enumerate(("es", "en")):
            text = "".join(pair[side] + "\n" for pair in pairs)
            (folder / f"{name}.{language}").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
