"""The Vampire sheet as the editor sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import MAX_ITEMS, SPECIALTIES, XP_FIELDS, Form, Rating
from core.sheet.sheet import MAX_XP
from core.value import MAX_NAME
from core.vampire.checks.checks import NoCheck
from core.vampire.powers.table import POWERS
from core.vampire.sheet import traits
from core.vampire.sheet.gear import ARMOUR, WEAPONS
from core.vampire.sheet.health import BOXES, Harm, Track
from core.vampire.sheet.sheet import FULL_BOND, MAX_MERIT, UNNAMED_DERANGEMENT, Kind, Sheet, Status
from core.vampire.sheet.templates import READY_MADE, TEMPLATES

_IN_COMBAT = (
    "strength", "dexterity", "stamina", "wits", "courage", "brawl", "melee", "athletics", "firearms",
    "fortitude", "potence", "celerity",
)  # fmt: skip
_HARMS = tuple(harm.value for harm in Harm)
_SECTIONS = {
    "combat": _IN_COMBAT,
    "identity": ("clan", "generation", "nature", "demeanor", "concept", "sire", "path", "kind"),
    "nature": ("blood", "willpower_spent", *_HARMS),
    "attributes": traits.ATTRIBUTES,
    "talents": traits.TALENTS,
    "skills": traits.SKILLS,
    "knowledges": traits.KNOWLEDGES,
    "disciplines": (*traits.DISCIPLINES, *traits.PATHS),
    "backgrounds": (*traits.BACKGROUNDS, "generation"),
    "virtues": (*traits.VIRTUES, *traits.TRACKS),
    "experience": XP_FIELDS,
}
_GROUPS = {
    "identity": ("identity", "experience"),
    "nature": ("nature", "bonds", "derangements"),
    "attributes": ("attributes", SPECIALTIES),
    "abilities": ("talents", "skills", "knowledges", SPECIALTIES),
    "disciplines": ("disciplines", "powers"),
    "backgrounds": ("backgrounds", "merits", "flaws"),
    "combat": ("combat",),
    "gear": ("weapons", "armour", "belongings"),
    "virtues": ("virtues",),
}
_TEXTS = {
    "clan": traits.CLANS,
    "nature": traits.ARCHETYPES,
    "demeanor": traits.ARCHETYPES,
    "concept": (),
    "sire": (),
    "path": (),
}
_POINTS = range(1, MAX_MERIT + 1)
_LISTS = {
    "merits": _POINTS,
    "flaws": _POINTS,
    "bonds": range(1, FULL_BOND + 1),
    "derangements": range(0),
    "belongings": range(0),
}
_SPENT = {"willpower": "willpower_spent"}
_RACKS = {"weapons": tuple(key for key in WEAPONS if key != "unarmed"), "armour": tuple(ARMOUR), "powers": ()}


class VampireForm(Form[Sheet]):
    sections = _SECTIONS
    racks = _RACKS
    groups = _GROUPS
    unrated = (*_RACKS, "nature", "demeanor", "concept", "sire", "bonds", "derangements", "belongings")
    free_text = tuple(_TEXTS)
    phrases = ("concept",)
    counters = (*XP_FIELDS, "blood", "willpower_spent", *_HARMS)
    vitals = ("blood", "willpower_spent", "damage", "staked", "torpor", "dead")
    scars = ("derangements",)
    limiting = ("kind", "generation", "willpower")
    spent = _SPENT
    points = ("blood", "willpower")
    specialty_from = traits.SPECIALTY_FROM
    lists = _LISTS
    blank = Sheet()
    ready_made = READY_MADE
    templates = TEMPLATES

    def value(self, sheet: Sheet, key: str) -> Rating:
        if key in traits.TRAITS:
            return sheet.written(key)
        value: Rating = getattr(sheet.damage if key in _HARMS else sheet, key)
        return value

    def state(self, sheet: Sheet) -> str:
        return "final_death" if sheet.status is Status.DEAD and sheet.vampire else sheet.status.value

    def choices(self, sheet: Sheet, key: str) -> Sequence[Rating]:
        if key == "kind":
            return tuple(Kind)
        if key in XP_FIELDS:
            return range(MAX_XP + 1)
        if key in _TEXTS:
            return _TEXTS[key]
        if key == "willpower_spent":
            return range(sheet["willpower"] + 1)
        if key == "generation":
            return tuple(traits.GENERATIONS)
        if key == "blood":
            return range(sheet.limits.pool + 1)
        if key in _HARMS:
            harm = Harm(key)
            free = BOXES - sheet.damage.marked + sheet.damage[harm] if sheet.marks(harm) is harm else 0
            return range(free + 1)
        if key in traits.TRACKS:
            return range(11)
        highest = 5 if key in traits.VIRTUES else sheet.limits.highest_trait
        return range(highest + 1)

    def usual(self, sheet: Sheet, key: str) -> Sequence[Rating]:
        return range(32) if key in XP_FIELDS else self.choices(sheet, key)

    def assign(self, sheet: Sheet, key: str, value: Any) -> Sheet:
        if key in traits.TRAITS:
            extras = {name: dots for name, dots in sheet.extras.items() if name != sheet.aliases.get(key)}
            return replace(sheet, traits={**sheet.traits, key: value}, extras=extras)
        if key in ("blood", *_TEXTS, "willpower_spent", *XP_FIELDS):
            return replace(sheet, **{key: value})
        if key in _HARMS:
            damage = sheet.damage.plus(Harm(key), value - sheet.damage[Harm(key)])
            # Death and torpor from wounds need a full track, so rubbing out a box takes them back.
            return replace(sheet, damage=damage, dead=sheet.dead and damage.full, torpor=sheet.torpor and damage.full)
        return _refitted(sheet, replace(sheet, kind=Kind(value)) if key == "kind" else replace(sheet, generation=value))

    def own_traits(self, sheet: Sheet) -> Mapping[str, Rating]:
        return sheet.other_traits

    def specialties(self, sheet: Sheet) -> Mapping[str, str]:
        return sheet.specialties

    def set_specialty(self, sheet: Sheet, trait: str, name: str) -> Sheet:
        dots = traits.SPECIALTY_FROM[trait]
        require(not name or sheet.written(trait) >= dots, NoCheck.TOO_LOW, key=trait, dots=dots)
        require(len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
        named = {**sheet.specialties, trait: name}
        return replace(sheet, specialties={key: each for key, each in named.items() if each})

    def with_list(self, sheet: Sheet, key: str, entries: Mapping[str, int]) -> Sheet:
        """A new derangement is the name of one that had none."""
        if key != "derangements":
            return super().with_list(sheet, key, entries)
        names = [each for each in sheet.derangements if each in entries]
        added = [each for each in entries if each not in names]
        if added and UNNAMED_DERANGEMENT in names:
            names.remove(UNNAMED_DERANGEMENT)
        return replace(sheet, derangements=(*names, *added)[:MAX_ITEMS])

    def held(self, sheet: Sheet, rack: str) -> tuple[str, ...]:
        return tuple(item.id for item in getattr(sheet, rack))

    def add(self, sheet: Sheet, rack: str, key: str) -> Sheet:
        if rack == "armour":
            return replace(sheet, armour=(ARMOUR[key],))
        return sheet if key in self.held(sheet, rack) else replace(sheet, weapons=(*sheet.weapons, WEAPONS[key]))

    def drop(self, sheet: Sheet, rack: str, key: str) -> Sheet:
        kept: Any = tuple(item for item in getattr(sheet, rack) if item.id != key)
        return replace(sheet, **{rack: kept})

    def hand_over(self, giver: Sheet, taker: Sheet, rack: str, key: str) -> tuple[Sheet, Sheet]:
        require(rack != "armour" or not taker.armour, Why.HAS_ONE, key=rack)
        return super().hand_over(giver, taker, rack, key)

    def check(self, sheet: Sheet) -> None:
        for trait in sheet.traits:
            require(trait in traits.TRAITS, Why.BAD_FIELD, field=f"traits.{trait[:40]}")
        for power in sheet.powers:
            rollable = {*power.pool, *power.resisted_by} <= {*traits.TRAITS}
            require(rollable and power.id not in POWERS, Why.BAD_FIELD, field=f"powers.{power.id[:40]}")
        for trait in sheet.specialties:
            require(trait in traits.SPECIALTY_FROM, Why.BAD_FIELD, field=f"specialties.{trait[:40]}")
        require(sheet.damage.marked <= BOXES, Why.OUT_OF_RANGE, key="wounds", low=0, high=BOXES)
        require(sheet.vampire or not sheet.damage.aggravated, Why.BAD_FIELD, field="damage.aggravated")
        require(sheet.blood <= sheet.limits.pool, Why.OUT_OF_RANGE, key="blood", low=0, high=sheet.limits.pool)


def _refitted(before: Sheet, after: Sheet) -> Sheet:
    """A new kind or generation has its own blood pool; a full one stays full."""
    pool = after.limits.pool
    after = replace(after, blood=pool if before.blood == before.limits.pool else min(before.blood, pool))
    if after.vampire:
        return after
    damage = Track(after.damage.bashing, after.damage.lethal + after.damage.aggravated)
    return replace(after, damage=damage, staked=False, torpor=False)
