"""The bot's own message of a Dark Heresy sheet."""

import re
from dataclasses import replace

from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.careers import CAREERS
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Arms
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SIZES, SKILLS
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet.form import MAX_ITEMS
from core.value import MAX_NAME
from tgbot.games.dark_heresy.readers.details import DarkHeresyDetails
from tgbot.games.dark_heresy.sheet import profile
from tgbot.parsing.summary import DOT, SummaryReader, filled_in, items, rated

_CATALOGUES = {"psychic_powers": tuple(POWERS), "armour": tuple(ARMOUR)}
_SKILL = re.compile(r"(.+?)(?: \+([12]0))?")
_WEAPON = re.compile(r"⚔ (?P<name>.+?)(?: ×(?P<copies>\d\d?)| (?P<rounds>\d{1,4})/(?P<clip>\d{1,4}))?: (?P<profile>.+)")


class DarkHeresySummary(SummaryReader):
    rules = RULESETS["dark_heresy"]
    details_type = DarkHeresyDetails
    core = ("wounds",)

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._short = {self.words.menu(f"{key}_short"): key for key in CHARACTERISTICS}
        self._held: list[tuple[str, str]] = []
        self._skills: dict[str, int] = {}
        self._weapons: list[re.Match[str]] = []

    def grid_row(self, row: int) -> re.Pattern[str]:
        cells = [rf"{short} (?P<{key}>\d{{1,3}}(?: ×\d)?)" for short, key in self._short.items()]
        return re.compile(DOT.join(cells[row * 3 : row * 3 + 3]))

    def rate(self, key: str, shown: str) -> None:
        rating, _, times = shown.partition(" ×")
        self.found.put(key, int(rating))
        if times:
            self.found.put(f"unnatural_{key}", int(times))

    def identity(self, parts: list[str]) -> list[str]:
        _ = self.words
        size = self.key(parts[-1], SIZES)
        rest = parts[:-1] if size else parts
        ranked = len(rest) > 2 and filled_in(_("rank {n}", n="{n}"), rest[-1])
        career = self.key(rest[-2], (f"career_{key}" for key in CAREERS)) if ranked else None
        if not career and rest[-1] != _.menu("game"):
            return parts
        for key, value in (("size", size), ("career", career)):
            if value:
                self.found.put(key, value)
        return rest[: -2 if career else -1]

    def state(self, part: str) -> bool:
        _ = self.words
        for sign, key in (("❤", "wounds"), (f"✨ {_.name('fate')} ", "fate")):
            if pool := filled_in(sign + "{left}/{whole}", part):
                self.found.put(key, int(pool["whole"]))
                self.found.put(self.rules.form.spent[key], int(pool["whole"]) - int(pool["left"]))
                return True
        if critical := filled_in(_("critical {n}", n="{n}"), part):
            self.found.put("critical", int(critical["n"]))
        return bool(critical) or self._counter(part)

    def _counter(self, text: str) -> bool:
        entry = rated(re.sub(r"^\W+ ", "", text))
        key = self.key(entry[0], ("fatigue", "insanity", "corruption", "psy_rating")) if entry else None
        if entry and key:
            self.found.put(key, entry[1])
        return bool(key)

    def detail(self, line: str) -> bool:
        _ = self.words
        heading, _colon, text = line.partition(": ")
        damaged = _("Damaged, and counted above: {characteristics}", characteristics="").removesuffix(": ")
        lists = {_.menu(key): key for key in ("skills", "talents", "creature_traits", "psychic_powers", "extras")}
        lists |= {_("Advances"): "advances", _.title("belongings"): "belongings", damaged: "damage"}
        if line.startswith("🛡 "):
            key, text = "armour", line[2:]
        elif weapon := _WEAPON.fullmatch(line):
            self._weapons.append(weapon)
            return True
        elif line == f"🩹 {_.name('medikit')}":
            self.found.put("medikit", 1)
            return True
        elif field := self.details.labels.get(heading):
            return self.details.field(field, text)
        elif not (key := lists.get(heading, "")):
            return self._counter(line.partition(DOT)[0])
        for item in items(text):
            if not self._item(key, item):
                self.found.skip(item)
        return True

    def _item(self, heading: str, item: str) -> bool:
        name, number = rated(re.sub(r" [×−-](?=\d+$)", " ", item)) or (item, 0)
        if heading == "skills" and (skill := _SKILL.fullmatch(item)) and len(skill[1]) <= MAX_NAME:
            self._skills[self.key(skill[1], SKILLS) or skill[1]] = int(skill[2] or 0)
        elif heading == "talents" and len(item) <= MAX_NAME:
            self._held.append((heading, self.key(item, self.rules.form.racks[heading]) or item))
        elif heading in _CATALOGUES and (key := self.key(item, _CATALOGUES[heading])):
            self._held.append((heading, key))
        elif heading == "creature_traits" and (key := self.key(name, CREATURE_TRAITS)):
            self.found.put(key, number or "trait_present")
        elif heading in ("advances", "damage") and number and (key := self._short.get(name)):
            self.found.put(f"{heading}_{key}", number)
            if heading == "damage":
                self._undamaged(key, number, item)
        elif heading == "extras" and number:
            self.found.extra(name, number)
        elif heading == "belongings":
            self.found.entry(heading, item)
        else:
            return False
        return True

    def _undamaged(self, key: str, lost: int, item: str) -> None:
        """Damage stops at 0, so a 0 does not say what the rating was."""
        for shown in self.found.values.pop(key, []):
            if shown:
                self.found.put(key, int(shown) + lost)
            else:
                self.found.unclear(key, item)

    def finish(self, sheet: Sheet) -> Sheet:
        for name, advance in self._skills.items():
            try:
                sheet = self.rules.form.set_own_trait(sheet, name, advance)
            except Refusal:
                self.found.skip(name)
        for rack, key in self._held:
            try:
                sheet = self.rules.form.give(sheet, rack, key)
            except Refusal:
                self.found.skip(self.words.name(key))
        for line in self._weapons:
            sheet = self._armed(sheet, line)
        return sheet

    def _armed(self, sheet: Sheet, line: re.Match[str]) -> Sheet:
        """The message has too few of a weapon's numbers to make one that is not in the catalogue."""
        weapon = WEAPONS.get(self.key(line["name"], WEAPONS) or "")
        copies = int(line["copies"] or 1)
        if (
            weapon is None
            or line["profile"] != profile(self.words, weapon, weapon.melee * sheet.bonus("strength")).unescape()
            or (line["clip"] and not int(line["rounds"]) <= int(line["clip"]) == weapon.clip)
            or not 0 < copies <= (MAX_ITEMS - len(sheet.weapons) if weapon.kind is Arms.THROWN else 1)
            or len(sheet.weapons) >= MAX_ITEMS
        ):
            self.found.skip(line[0])
            return sheet
        if weapon.id not in sheet.arsenal:
            sheet = replace(sheet, weapons=sheet.weapons + (weapon,) * copies)
        return sheet.loaded(weapon, int(line["rounds"])) if line["rounds"] else sheet
