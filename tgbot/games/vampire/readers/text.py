"""A Vampire sheet written as text."""

import re
from dataclasses import replace

from core.refusal import Refusal
from core.rulesets import RULESETS
from core.value import MAX_NAME
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import Kind
from core.vampire.sheet.traits import ATTRIBUTES, CLANS, GENERATIONS, TRAITS, VIRTUES
from tgbot.games.vampire.readers import gear
from tgbot.games.vampire.readers.details import VampireDetails, take_asides
from tgbot.i18n.matching import fold, tokens
from tgbot.parsing.imported import Imported
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import labels
from tgbot.parsing.text.entries import ORDINAL, ListItem, is_dots, numbers
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.lists import EDGES
from tgbot.parsing.text.reader import SheetReader
from tgbot.parsing.unreadable import Unreadable

CLAN_NAMES = Lexicon(CLANS, "vampire")
FIELDS = Lexicon((*TRAITS, "generation", "blood", "willpower_spent", *Harm), "vampire", "abbreviations")
_TRAITS = Lexicon((*TRAITS, "generation", "blood"), "vampire")
_MORALITY = Lexicon(("humanity", "path"), "vampire")
_IDENTITY = Lexicon((*CLANS, *Kind, "clan"), "vampire")
_OTHER_KINDS = Lexicon(("werewolf", "mage", "changeling"), HEADINGS)
_GENERATION_WORD = Lexicon(["generation"], "vampire", HEADINGS).pattern("generation")
_GENERATION = re.compile(
    rf"\b(\d\d?)(?:{ORDINAL})?[ -]{_GENERATION_WORD}\b|\b{_GENERATION_WORD} (\d\d?)(?:{ORDINAL}|\b)"
)
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (n // 10) + _UNITS[n % 10]: n for n in GENERATIONS}
_ROMAN_GENERATION = re.compile(
    rf"\b(?i:{_GENERATION_WORD})[\s:|=–—-]+(?P<after>[IVXХ]+)\b(?! [a-zа-я])"
    rf"|\b(?P<before>[IVXХ]+)(?:{ORDINAL})? (?i:{_GENERATION_WORD})\b"
)
# What a rating may be written as "out of".
_SCALES = (5, 10)
_HIGHEST_BACKGROUND = 5


class VampireReader(SheetReader):
    rules = RULESETS["vampire"]
    fields = FIELDS
    gear = gear.KNOWN
    details_type = VampireDetails
    list_headings = ("weapons", "armour", "gear")
    core = (*ATTRIBUTES, "courage", "willpower")

    def __init__(self, lines: list[SheetLine]) -> None:
        self._other_kind = ""
        super().__init__([replace(line, text=_in_digits(line.text)) for line in lines])
        openings = {word for line in lines for cell in line.cells for word in tokens(cell)[:1]}
        signs = sorted(kind for word in openings if (kind := _OTHER_KINDS.get(word)))
        if "clan" not in self.found.values:
            self._other_kind = next((kind for kind in signs if signs.count(kind) > 1), self._other_kind)

    @property
    def score(self) -> int:
        ratings = (values[0] for key, values in self.found.values.items() if key in TRAITS)
        return sum(isinstance(rating, int) and rating <= max(_SCALES) for rating in ratings)

    def rate(self, key: str, entry: ListItem, section: str) -> None:
        values = entry.values + entry.bracketed
        read = [numbers(value) for value in values]
        if key in tuple(Harm) and section != "health":
            # Anywhere else these words head soak, armour or a weapon's damage.
            self.found.skip(entry.text)
        elif entry.odd or not read or not all(read):
            self.found.unclear(key, entry.text)
        elif key == "generation" and _is_background(values, section):
            self.found.extra(entry.label, *(each[0] for each in read))
            self.found.unclear(key, entry.text)
        elif key == "blood" and all(map(is_dots, values)) and read[0] == (0,):
            # Boxes that nobody has filled in yet do not mean torpor.
            self.found.unclear(key, entry.text)
        elif entry.left is not None:
            self._put_pool(key, entry.left, read, entry.text)
        else:
            for each in read:
                self._put(key, each, entry.text)
            take_asides(self.found, key, entry)

    def _put_pool(self, key: str, left: int, read: list[tuple[int, ...]], text: str) -> None:
        size = read[0][0]
        if key not in ("willpower", "blood") or set(read) != {(size,)} or left > size:
            self.found.unclear(key, text)
        elif key == "blood":
            self.found.put(key, left)
        else:
            self.found.put(key, size)
            self.found.put("willpower_spent", size - left)

    def _put(self, key: str, read: tuple[int, ...], text: str) -> None:
        now, whole = read[0], read[-1]
        if key == "willpower" and now != whole != max(_SCALES):
            # What is left and the rating, in either order.
            self.found.put(key, max(read))
            self.found.put("willpower_spent", abs(whole - now))
        elif now == whole or (now < whole and (key == "blood" or whole in _SCALES)):
            self.found.put(key, now)
        else:
            self.found.unclear(key, text)

    def rate_unknown(self, entry: ListItem, section: str) -> None:
        read = [numbers(value) for value in entry.values + entry.bracketed]
        ratings = [each[0] for each in read if len(each) == 1 or (each and each[1] in _SCALES)]
        mentioned = FIELDS.within(entry.label)
        if len(ratings) != len(read):
            self.found.skip(entry.text)
        elif len(set(ratings)) == 1 and (key := self._likely(entry, mentioned, section)):
            self.found.guess(key, ratings[0], entry.text)
        elif len(set(ratings)) == 1 and section != "notes" and (key := self.roughly(_TRAITS, entry.label)):
            self.near_miss(key, entry, ratings[0])
        elif section in labels.SECTIONS and section != "notes" and not (mentioned and _is_phrase(entry)):
            self.found.extra(" ".join((entry.label, *(f"({aside})" for aside in entry.asides))), *ratings)
        else:
            self.found.skip(entry.text)

    def _likely(self, entry: ListItem, mentioned: list[str], section: str) -> str | None:
        if "/" in entry.words:
            # Printed sheets offer "Conscience/Conviction", for one to be struck out.
            return mentioned[0] if mentioned and set(mentioned) <= set(VIRTUES) else None
        # Under Disciplines, a Path is one of Thaumaturgy's.
        if not section and _MORALITY.get(entry.words[0]):
            return "humanity"
        return None

    def describe(self, label: str, text: str) -> bool:
        if label == "kind" and (other := _OTHER_KINDS.get(text)):
            self._other_kind = other
        first, *others = re.split(r"[,;|(]|\s[-–—]\s", text)
        opening, rest = _identity(first), [_identity(part) for part in others]
        if opening is None and label == "clan":
            if clan := text.strip(EDGES)[:MAX_NAME]:
                self.found.put("clan", clan)
            return len(text) <= MAX_NAME
        if None in rest and label != "clan":
            return False
        if opening is None and (label or not any(rest) or not self.entitle(first)):
            return False
        facts = [fact for part in (opening, *rest) for fact in part or ()]
        for key, value in facts:
            self.found.put(key, value)
        return bool(facts) and None not in rest

    def finish(self) -> Imported:
        if self._other_kind:
            raise Refusal(Unreadable.OTHER_KIND, kind=self._other_kind)
        sheet = self.found.sheet()
        for rack in self.list_headings:
            sheet = gear.equip(self.found, sheet, rack, self.lists[rack])
        return self.found.imported(sheet)


def _is_background(values: list[str], section: str) -> bool:
    """Generation is also a Background, whose dots count down from the 13th."""
    if any(map(is_dots, values)):
        return True
    return bool(section) and all(value.isdecimal() and int(value) <= _HIGHEST_BACKGROUND for value in values)


def _in_digits(text: str) -> str:
    """A generation may be written in Roman numerals, and their X with the Cyrillic letter."""

    def digits(found: re.Match[str]) -> str:
        numeral = (found["after"] or found["before"]).replace("Х", "X")
        return found[0].replace(found["after"] or found["before"], str(_ROMAN.get(numeral, numeral)))

    return _ROMAN_GENERATION.sub(digits, text)


def _is_phrase(entry: ListItem) -> bool:
    """A merit may hold a trait's name, as «Железная воля» does; a sentence is longer."""
    return len(entry.words) > 2


def _identity(text: str) -> list[tuple[str, int | str]] | None:
    """What `12th generation Brujah` or `Ventrue ghoul` says; None if there are other words."""
    text = fold(text)
    facts: list[tuple[str, int | str]] = [("generation", int(a or b)) for a, b in _GENERATION.findall(text)]
    for key, _ in _IDENTITY.phrases(tokens(_GENERATION.sub(" ", text))):
        if key is None:
            return None
        if key != "clan":
            facts.append(("clan" if key in CLANS else "kind", key))
    return facts
