"""A weapon as a stat block prints it: `Hellgun (110m; S/3/-; 1d10+4 E; Pen 3; Clip 40; Reload 2 Full; Reliable)`."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from core.dark_heresy.sheet.gear import FULL, HALF, MONO_PEN, Arms, Harm, Quality, Weapon
from core.value import adapter
from tgbot.i18n.matching import fold, tokens
from tgbot.parsing.lexicon import HEADINGS, TO_CYRILLIC, Lexicon
from tgbot.parsing.text import lists

_TERMS = Lexicon(("pen", "clip", "reload", "full", "half", "metres", "single", "sb", "blast"), "dark_heresy", HEADINGS)
_WORDS = Lexicon((*Arms, *Quality, *Harm, "mono", "damage"), "dark_heresy", HEADINGS)
_HARMS = Lexicon(Harm, "dark_heresy")
_term = _TERMS.pattern
_NOUNS = {"grenade": Arms.THROWN, "handgun": Arms.PISTOL, "rifle": Arms.BASIC, "sword": Arms.MELEE}
_NAMED = {kind: re.compile(rf"{Lexicon([noun], HEADINGS).pattern(noun)}\b") for noun, kind in _NOUNS.items()}
# A melee weapon is printed with a range if it can be thrown, or has a long reach.
_LONGEST_THROW = 5
_SHOTS = r"\d{1,2}|[-–—]"
_DICE = r"(?<![^\W\d])(?<!\d)(\d{0,2})[dкдk](\d{1,3})"
_DAMAGE = re.compile(rf"{_DICE}((?: ?[-+–] ?(?:\d{{1,3}}(?![\ddкдk])|{_term('sb')}\b))*)[†*]?(?: ?\(?([^\W\d_]+)\b)?")
_RATE = re.compile(rf"(?<!\w)({_term('single')}|[oc]|[-–—]) ?/ ?({_SHOTS}) ?/ ?({_SHOTS})?(?!\d)")
_NUMBERED = {
    "metres": re.compile(rf"\b(\d{{1,4}}) ?{_term('metres')}\b"),
    "pen": re.compile(rf"\b{_term('pen')}[.:]? ?(\d{{1,4}})\b"),
    "clip": re.compile(rf"\b{_term('clip')}[.:]? ?(\d{{1,4}})\b"),
}
_RELOAD = re.compile(rf"\b(?:{_term('reload')}[.:]? ?)?(?:(\d{{1,2}}) ?)?(?:({_term('half')})|{_term('full')})\b")
_RADIUS = re.compile(rf"(\b{_term('blast')}) ?[(\[]?(\d{{1,2}})(?![\ddкдk])(?: ?{_term('metres')}\b)?[)\]]?")
# The range of a thrown weapon. After a plus it would be part of the damage.
_THROW = re.compile(
    rf"(?<![\w+])(?<!\+ )(?:{_term('sb')} ?[xх×*] ?3|3 ?[xх×*] ?{_term('sb')})(?: ?{_term('metres')})?\b"
)


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub(" ; ", text, count=1)


@dataclass
class Printed:
    """The fields of `Weapon` that were given, and the words that were not understood."""

    given: dict[str, Any] = field(default_factory=dict)
    leftover: list[str] = field(default_factory=list)
    # The damage reads "1d10+SB", so the bonus is not in the number.
    adds_strength: bool = False
    mono: bool = False
    # The range reads "SBx3".
    thrown: bool = False

    def _read_damage(self, text: str) -> str:
        damage = _DAMAGE.search(text)
        if not damage:
            return text
        terms = re.findall(r"[-+]\d+", damage[3].replace(" ", "").replace("–", "-"))
        self.given |= {"dice": int(damage[1] or 1), "sides": int(damage[2]), "plus": sum(map(int, terms))}
        self.adds_strength = any(map(str.isalpha, damage[3]))
        word = damage[4] or ""
        # Here a Latin P or B can only be the Russian letter that it looks like.
        if harm := _HARMS.get(word) or _HARMS.get(word.translate(TO_CYRILLIC)):
            self.given["damage"], word = Harm(harm), ""
        return f"{text[: damage.start()]} ; {word}{text[damage.end() :]}"

    def _read_words(self, text: str) -> None:
        for key, phrase in _WORDS.phrases(tokens(text)):
            if key in tuple(Quality):
                self.given["qualities"] = tuple(dict.fromkeys((*self.given.get("qualities", ()), Quality(key))))
            elif key in tuple(Arms) and "kind" not in self.given:
                self.given["kind"] = Arms(key)
            elif {key, self.given.get("kind")} == {Arms.MELEE, Arms.THROWN}:
                # A weapon has one class here, and one that can be thrown is mostly kept in the hand.
                self.given["kind"] = Arms.MELEE
            elif key in tuple(Harm) and "damage" not in self.given:
                self.given["damage"] = Harm(key)
            elif key == "mono":
                self.mono = True
            elif key != "damage":
                self.leftover.append(phrase)

    def read(self, details: str) -> "Printed":
        throw, text = _take(_THROW, fold(details))
        self.thrown = bool(throw)
        if radius := _RADIUS.search(text):
            self.given["radius"] = int(radius[2])
        text = self._read_damage(_RADIUS.sub(r"\1 ", text))
        rate, text = _take(_RATE, text)
        if rate:
            bursts = (int(each) if each and each.isdecimal() else 0 for each in rate.groups()[1:])
            self.given["rate"] = (int(rate[1].isalnum()), *bursts)
        for key, pattern in _NUMBERED.items():
            number, text = _take(pattern, text)
            if number:
                self.given[key] = int(number[1])
        reload, text = _take(_RELOAD, text)
        if reload:
            self.given["reload"] = int(reload[1] or 1) * (HALF if reload[2] else FULL)
        self._read_words(text)
        return self

    def classes(self, name: str) -> list[Arms]:
        """Those that it may be of, the likeliest first."""
        if "kind" in self.given:
            return [self.given["kind"]]
        named = [kind for kind, noun in _NAMED.items() if noun.search(fold(name))]
        if self.thrown or Arms.THROWN in named:
            return [Arms.THROWN]
        fired = [Arms.BASIC, Arms.PISTOL, Arms.HEAVY]
        if self.given.keys() & {"rate", "clip", "reload"}:
            possible = fired
        elif self.given.get("metres", 0) > _LONGEST_THROW and Arms.MELEE not in named:
            possible = [*fired, Arms.THROWN]
        else:
            possible = [Arms.MELEE, *fired, Arms.THROWN]
        return [kind for kind in possible if kind in named] or possible

    def is_mono(self, name: str) -> bool:
        return self.mono or any(_WORDS.get(word) == "mono" for word in tokens(name))

    def weapon(self, name: str, strength_bonus: int = 0) -> Weapon | None:
        """None if a number is missing or impossible. `strength_bonus` is taken out of a melee weapon's damage."""
        kind = self.classes(name)[0]
        usual: dict[str, Any] = {}
        if kind is Arms.THROWN:
            usual = {"rate": (1, 0, 0), "clip": 1}
        elif kind is not Arms.MELEE:
            usual = {"rate": (1, 0, 0), "reload": FULL}
            if not (self.given.get("clip") and any(self.given.get("rate", usual["rate"]))):
                return None
        fields: dict[str, Any] = usual | self.given | {"id": name, "kind": kind}
        if kind is Arms.MELEE:
            fields.pop("metres", None)
        if kind is Arms.MELEE and "plus" in fields and not self.adds_strength:
            fields["plus"] -= strength_bonus
        if self.is_mono(name):
            # Books print the Pen with Mono counted in.
            fields["pen"] = max(fields.get("pen", 0), MONO_PEN)
            fields["qualities"] = tuple(each for each in fields.get("qualities", ()) if each is not Quality.PRIMITIVE)
        try:
            weapon: Weapon = adapter(Weapon).validate_python(fields)
        except ValidationError:
            return None
        return weapon

    def differs(self, known: Weapon, strength_bonus: int) -> bool:
        """Books print a melee weapon's damage with the Strength Bonus, and players often without."""
        given = dict(self.given)
        if known.melee and given.get("plus") == known.plus + strength_bonus:
            del given["plus"]
        if known.melee or known.kind is Arms.THROWN:
            given.pop("metres", None)
        given.pop("radius", None)
        qualities = set(given.pop("qualities", ()))
        return not qualities <= set(known.qualities) or any(getattr(known, key) != given[key] for key in given)


def parse(text: str) -> tuple[str, Printed]:
    """The name, which may hold a number but no dice, and what is printed after it."""
    marks = (re.compile(r"[(\[:,;|]|\s[-–—]\s"), re.compile(_DICE), _RATE, _THROW, _NUMBERED["metres"])
    lowered = "".join(letter.lower()[0] for letter in text)
    at = min((found.start() for mark in marks if (found := mark.search(lowered))), default=len(text))
    return text[:at].strip(lists.EDGES), Printed().read(text[at:])


def at_fault(text: str) -> list[str]:
    """The words that are not understood, or else dice that the game does not have."""
    printed = parse(text)[1]
    dice = _DAMAGE.search(fold(text))
    if printed.leftover or not dice or int(dice[2]) in (5, 10):
        return printed.leftover
    return [dice.string[dice.start() : dice.end(2)]]


def is_detail(text: str) -> bool:
    return not Printed().read(text).leftover
