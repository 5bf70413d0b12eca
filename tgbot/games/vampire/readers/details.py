"""A vampire's Nature, Path, Merits, Flaws and the like."""

import re

from core.vampire.sheet.sheet import MAX_MERIT, UNNAMED_DERANGEMENT, Kind
from core.vampire.sheet.traits import ARCHETYPES, PATHS, PATHS_OF, SPECIALTY_FROM, TRAITS
from tgbot.parsing.findings import Findings
from tgbot.parsing.lexicon import HEADINGS, Lexicon
from tgbot.parsing.text import labels, lists
from tgbot.parsing.text.details import Details
from tgbot.parsing.text.entries import ListItem, entries, numbers

_WORDED = dict.fromkeys(("nature", "demeanor"), Lexicon(ARCHETYPES, "vampire"))
_PRICED = ("merits", "flaws")
_TRAITS = Lexicon((*TRAITS, "generation", "blood", UNNAMED_DERANGEMENT), "vampire", "abbreviations")
_KINDS = Lexicon((*Kind, "werewolf", "mage", "changeling"), "vampire", HEADINGS)
_PRICE_WORDS = Lexicon((*_PRICED, "dots", "and"), "vampire", HEADINGS)
_NO_SPECIALTY = Lexicon(("not_own", "bookkeeping", "column_total", "column_part", "none"), HEADINGS)
_PRICE = re.compile(r"(?P<name>.+?)[\s:|(\[–—-]+\+?(?P<points>\d|●+)○*(?P<words>(?:[\s|-]*[^\W\d]+\.?){0,2})[)\]]?")
_SPECIALTY = re.compile(r"(?P<trait>[^(:]+?) ?(?:\((?P<inside>.+)\)|(?::|\s[-–—]) (?P<after>.+))")


class VampireDetails(Details):
    labels = Lexicon(
        (*_WORDED, "concept", "sire", "path", *_PRICED, "bonds", "derangements", "specialties"), "vampire", HEADINGS
    )
    worded = _WORDED
    xp_left_first = True

    def field(self, key: str, text: str) -> bool:
        if key in (*_PRICED, "bonds", "derangements", "specialties"):
            return self._items(key, text)
        if key == "path":
            return self._path(text)
        return not (key == "nature" and _KINDS.get(text.partition("(")[0])) and super().field(key, text)

    def take(self, line: str) -> str | None:
        label, _, text = line.partition(":")
        if _TRAITS.get(label) == "status" and _KINDS.within(text) and not re.search(r"[\d●○]", text):
            # `Status: Ghoul` is not the Background.
            return f"Type:{text}"
        return "" if text and self.take_under(label, text.strip()) else super().take(line)

    def take_under(self, heading: str, line: str) -> bool:
        key = self.labels.get(heading)
        both = "|" not in heading and set(_PRICE_WORDS.within(heading)) >= set(_PRICED)
        if not both and key not in (*_PRICED, "derangements"):
            return False
        first = entries(line)[0]
        # The list has ended without a gap.
        if labels.opening(line)[0] or (first.rated and _TRAITS.get(first.label)) or self.labels.get(first.label):
            return False
        if key == "derangements" and not lists.is_name(line) and line.endswith("."):
            return False
        # Under `Merits and Flaws`, each has to say which it is.
        return self.field(key, line) if key else self._items("", line)

    def _items(self, key: str, text: str) -> bool:
        for item in lists.manageable(self.found, [text]):
            if not self._item(key, item):
                self.found.skip(item)
        return True

    def _item(self, key: str, item: str) -> bool:
        if key == "specialties":
            parts = _SPECIALTY.fullmatch(item)
            trait = _TRAITS.get(parts["trait"]) if parts else None
            if parts and trait and trait in SPECIALTY_FROM:
                self.found.specialty(trait, parts["inside"] or parts["after"], item)
            return trait in SPECIALTY_FROM
        if key != "derangements":
            return self._priced(key, item)
        unnamed = _TRAITS.get(item) == UNNAMED_DERANGEMENT
        self.found.entry(key, UNNAMED_DERANGEMENT if unnamed else item)
        return True

    def _priced(self, key: str, item: str) -> bool:
        """`Iron Will 3`, `Nightmares (1 pt flaw)`, `Eat Food ●`."""
        parts = _PRICE.fullmatch(item)
        if not parts or re.search(r"[|●]|\d[\s/–-]*$|\b\d\b", parts["name"]):
            return False
        words = [word for word, _ in _PRICE_WORDS.phrases(re.findall(r"\w+", parts["words"]))]
        keys = {word for word in (key, *words) if word in (*_PRICED, "bonds")}
        (points,) = numbers(parts["points"])
        if None in words or len(keys) != 1 or not 0 < points <= MAX_MERIT:
            return False
        self.found.entry(str(keys.pop()), parts["name"].strip(lists.EDGES), points, item)
        return True

    def _path(self, text: str) -> bool:
        """Its rating may follow its name. Thaumaturgy has paths too."""
        entry, *others = entries(text)
        ratings = {numbers(value) for value in entry.values + entry.bracketed}
        known = _TRAITS.get(entry.label)
        if others or entry.odd or len(ratings) > 1 or any(len(each) != 1 for each in ratings):
            return False
        if known in PATHS and not ratings:
            return False
        schools = [rating for school in PATHS_OF for rating in self.found.values.get(school, ())]
        if not known and any(each[0] <= int(rating) for each in ratings for rating in schools):
            # It may as well be a path of blood magic.
            return False
        if known not in ("humanity", *PATHS) and not super().field("path", entry.label if ratings else text):
            return False
        for (rating,) in ratings:
            self.found.put(known if known and known in PATHS else "humanity", rating)
        return True


def _paths(found: Findings, school: str, entry: ListItem, aside: str) -> bool:
    """`Thaumaturgy 3 (Path of Blood 3, Lure of Flames 1)`. A path that is named alone has the Discipline's rating."""
    listed = entries(aside)
    for each in listed:
        values = each.values or (entry.values if len(listed) == 1 else [])
        if _TRAITS.get(each.label) not in PATHS_OF[school] or each.odd or len(values) != 1 or not numbers(values[0]):
            return False
    for each in listed:
        found.put(str(_TRAITS.get(each.label)), numbers((each.values or entry.values)[0])[0])
    return True


def take_asides(found: Findings, key: str, entry: ListItem) -> None:
    """What stands in brackets beside a trait: its specialty, its paths, or a remark."""
    for aside in entry.asides:
        text = f"{entry.label}: {aside}"
        if not aside or _TRAITS.get(aside) == key or (key in PATHS_OF and _paths(found, key, entry, aside)):
            continue
        remark = re.search(r"[\d●?]", aside) or _NO_SPECIALTY.phrases(aside.split())[0][0] or _TRAITS.get(aside)
        if key in SPECIALTY_FROM and not remark:
            found.specialty(key, aside, text)
        else:
            found.note(text)
