"""A Dark Heresy stat block or sheet written as text."""

from dataclasses import replace

from core.dark_heresy.sheet.traits import CHARACTERISTICS
from core.rulesets import RULESETS
from tgbot.games.dark_heresy.readers import creatures, gear, powers, training
from tgbot.games.dark_heresy.readers.details import CAREER_NAMES, DarkHeresyDetails
from tgbot.parsing.imported import Imported
from tgbot.parsing.lexicon import Lexicon
from tgbot.parsing.text.entries import ListItem, is_dots, numbers
from tgbot.parsing.text.grids import BONUSES, HIGHEST_BONUS
from tgbot.parsing.text.lines import SheetLine
from tgbot.parsing.text.reader import SheetReader

_VITALS = ("psy_rating", "wounds", "fate", "wounds_lost", "critical", "fatigue", "fate_spent", "insanity", "corruption")
# No characteristic is as low as a Vampire trait, bar the odd beast's.
_HIGHEST_DOTS = 10
# Each pool, and the field that counts what is gone from it.
_USED_UP = {"wounds": "wounds_lost", "fate": "fate_spent"}
_ADVANCES = (5, 10, 15, 20)


class DarkHeresyReader(SheetReader):
    rules = RULESETS["dark_heresy"]
    fields = Lexicon((*CHARACTERISTICS, *_VITALS), "dark_heresy")
    gear = gear.KNOWN
    callings = CAREER_NAMES
    details_type = DarkHeresyDetails
    list_headings = ("skills", "basic_skills", "talents", "traits", "psychic_powers", "weapons", "armour", "gear")
    core = (*CHARACTERISTICS, "wounds")
    profile = CHARACTERISTICS

    def __init__(self, lines: list[SheetLine]) -> None:
        self._bonuses: list[str] = []
        super().__init__(lines)

    @property
    def score(self) -> int:
        ratings = (values[0] for key, values in self.found.values.items() if key in CHARACTERISTICS)
        # A row of values that does not match its names still shows which game it is.
        named = self.found.unclear_values.keys() & {"weapon_skill", "ballistic_skill", "fellowship"}
        return len(named) + sum(isinstance(rating, int) and rating > _HIGHEST_DOTS for rating in ratings)

    def rate(self, key: str, entry: ListItem, section: str) -> None:
        values = _characteristic(entry) if key in CHARACTERISTICS else entry.values + entry.bracketed
        passed_over = [each for each in _large(entry) if each not in values]
        if any(map(str.isdecimal, "".join(entry.asides + passed_over))) and not entry.odd:
            self.found.note(entry.text)
        if entry.odd or not values or (entry.left is not None and key not in _USED_UP):
            self.found.unclear(key, entry.text)
            return
        for value in values:
            read = numbers(value)
            if not read or (key != "fate" and is_dots(value)) or (len(read) > 1 and key not in _USED_UP):
                self.found.unclear(key, entry.text)
                continue
            self.found.put(key, max(read))
            left = min(read) if entry.left is None else entry.left
            # "0/12" is what those who count their damage write for none.
            if left > max(read) or (key == "wounds" and entry.left is None and 0 == left < max(read)):
                self.found.unclear(_USED_UP[key], entry.text)
            elif left < max(read):
                self.found.put(_USED_UP[key], max(read) - left)

    def rate_unknown(self, entry: ListItem, section: str) -> None:
        if training.unusual(self.found, entry.text):
            return
        plain = len(entry.values) == 1 and entry.values[0].isdecimal()
        if plain and (key := self.roughly(self.fields, entry.label)):
            self.near_miss(key, entry, int(entry.values[0]))
        else:
            self.found.skip(entry.text)

    def describe(self, label: str, text: str) -> bool:
        if BONUSES.fullmatch(text):
            self._bonuses.append(text)
            return True
        # With no name above it, "Hive Scum" is the name.
        if (self.found.name or self._title) and self._world_and_career(text):
            return True
        if label:
            return False
        if self.found.values and (heading := training.heading_of(text)):
            self.lists[heading].append(text)
            return True
        # Above the characteristics, "Machine" is more likely a name.
        is_a_trait = bool(self.found.values) and creatures.trait(self.found, text)
        return is_a_trait or training.unusual(self.found, text)

    def _world_and_career(self, text: str) -> bool:
        """`Hive World Adept, Rank 1`. The rank follows from the XP spent, so it is left unread."""
        first, _comma, rest = text.partition(",")
        worlds, careers = (DarkHeresyDetails.worded[key] for key in ("home_world", "career"))
        world, _space, career = first.strip().rpartition(" ")
        if not (worlds.get(world) and careers.get(career)):
            return False
        self._details.field("home_world", world)
        self._details.field("career", career)
        if rest.strip():
            self.found.skip(rest.strip())
        return True

    def finish(self) -> Imported:
        talents = training.talents(self.found, self.lists)
        skills = training.skills(self.found, self.lists["skills"], self.lists["basic_skills"])
        sheet = replace(
            self.found.sheet(),
            powers=powers.listed(self.found, self.lists["psychic_powers"]),
            talents=talents,
            skills=skills,
        )
        # A row of bonuses only repeats what an Unnatural trait says, if there is one.
        for row in () if sheet.unnatural else self._bonuses:
            self.found.skip(row)
        sheet = gear.equip(self.found, sheet, self.lists)
        return self.found.imported(creatures.reconciled(sheet, self.lists["traits"] + self.lists["talents"]))


def _large(entry: ListItem) -> list[str]:
    return [each for each in entry.bracketed if each.isdecimal() and int(each) > HIGHEST_BONUS]


def _characteristic(entry: ListItem) -> list[str]:
    """A small number in brackets is the bonus. One that advances would give is the value with them: `35 (40)`."""
    large = _large(entry)
    match entry.values, large:
        case [], _:
            return entry.bracketed
        case [base], [advanced] if base.isdecimal() and int(advanced) - int(base) in _ADVANCES:
            return [advanced]
        case [value], [lower] if value.isdecimal() and int(lower) < int(value):
            # As first rolled, or while impaired: the rating is the higher either way.
            return [value]
    return entry.values + large
