"""The bot's own message of a Vampire sheet."""

import re

from core.rulesets import RULESETS
from core.vampire.sheet.gear import ARMOUR, WEAPONS
from core.vampire.sheet.sheet import UNNAMED_DERANGEMENT, Kind, Sheet
from core.vampire.sheet.traits import ATTRIBUTES, CLANS, TRAITS
from tgbot.games.vampire.health import MARKS
from tgbot.games.vampire.readers import gear
from tgbot.games.vampire.readers.details import VampireDetails
from tgbot.parsing.summary import DOT, SummaryReader, filled_in, items, rated

_HEALTH = re.compile(r"(?P<boxes>[*X/·]{7}) (?P<level>.*?)(?: 🩸(?P<blood>\d{1,2})/\d{1,2})?")
_FALLEN = ("⚰", "💀")
_RATED = ("disciplines", "abilities", "backgrounds", "virtues")
_PRICED = ("merits", "flaws", "bonds")


class VampireSummary(SummaryReader):
    rules = RULESETS["vampire"]
    details_type = VampireDetails

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._gear: list[str] = []

    def grid_row(self, row: int) -> re.Pattern[str]:
        cells = (rf"{self.words.menu(f'{key}_short')}(?P<{key}> ●+| \d\d?|)" for key in ATTRIBUTES[row::3])
        return re.compile(" ".join(cells))

    def rate(self, key: str, shown: str) -> None:
        self.found.put(key, shown.count("●") or int(shown or 0))

    def identity(self, parts: list[str]) -> list[str]:
        _ = self.words
        if len(parts) > 2 and (generation := filled_in(_("generation {n}", n="{n}"), parts[-1])):
            self.found.put("generation", int(generation["n"]))
            if parts[-2] != _.name(Kind.VAMPIRE):
                self.found.put("clan", self.key(parts[-2], CLANS) or parts[-2])
            return parts[:-2]
        if kind := self.key(parts[-1], Kind):
            self.found.put("kind", kind)
        return parts[:-1] if kind else parts

    def state(self, part: str) -> bool:
        _ = self.words
        if health := _HEALTH.fullmatch(part):
            for harm, mark in MARKS.items():
                self.found.put(harm, health["boxes"].count(mark))
            if health["blood"]:
                self.found.put("blood", int(health["blood"]))
            if health["level"].startswith(_FALLEN):
                self.found.skip(health["level"])
        elif willpower := filled_in(_.name("willpower") + " {left}/{whole}", part):
            self.found.put("willpower", int(willpower["whole"]))
            self.found.put("willpower_spent", int(willpower["whole"]) - int(willpower["left"]))
        elif (track := rated(part)) and self.key(track[0], ("humanity", "path")):
            self.found.put("humanity", track[1])
        else:
            return part in (_.name("hungry"), *(f"{mark} {_.name(harm)}" for harm, mark in MARKS.items()))
        return True

    def detail(self, line: str) -> bool:
        _ = self.words
        heading, _colon, text = line.partition(": ")
        key = self.details.labels.get(heading)
        if heading in map(_.menu, (*_RATED, "extras")) or key in _PRICED:
            for item in items(text):
                if not self._dots(key or heading, item):
                    self.found.skip(item)
        elif key == "derangements" or heading == _.title("belongings"):
            for item in items(text):
                self.found.entry(key or "belongings", self.key(item, [UNNAMED_DERANGEMENT]) or item)
        elif key == "path":
            self.found.put(key, text)
        elif key:
            return self.details.field(key, text)
        else:
            self._carried(line)
            return False
        return True

    def _dots(self, heading: str, item: str) -> bool:
        if not (entry := rated(item)):
            return False
        name, dots = entry
        if heading in _PRICED:
            self.found.entry(heading, name, dots, item)
        elif heading == self.words.menu("extras"):
            self.found.extra(name, dots)
        elif key := self.key(name, TRAITS):
            self.found.put(key, dots)
        else:
            return False
        return True

    def _carried(self, line: str) -> None:
        """Gear is named only beside the sums of combat."""
        if line.startswith("🎲"):
            names = (item.rpartition(" ")[0] for item in items(line.partition(": ")[2]))
            self._gear += filter(None, (self.key(name, WEAPONS) for name in names))
        elif line.startswith("🛡"):
            worn = {f"{self.words.name(key)} {each.close}/{each.ranged}": key for key, each in ARMOUR.items()}
            self._gear += filter(None, map(worn.get, line.split(DOT)))

    def finish(self, sheet: Sheet) -> Sheet:
        for key in self._gear:
            if key not in sheet.arsenal:
                sheet = gear.carry(self.found, sheet, gear.catalogued(key), key)
        return sheet
