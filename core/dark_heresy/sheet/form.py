"""The Dark Heresy sheet as the editor sees it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from core.dark_heresy.checks.insanity_scales import CORRUPTION, INSANITY
from core.dark_heresy.powers.rows import MAX_PSY_RATING, POWERS
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.careers import CAREERS, MAX_ADVANCES
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.gear import Arms
from core.dark_heresy.sheet.home_worlds import HOME_WORLDS
from core.dark_heresy.sheet.sheet import MAX_FATE, MAX_SKILLS, MAX_WOUNDS, Sheet
from core.dark_heresy.sheet.templates import READY_MADE, TEMPLATES
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SIZES, SKILL_GROUPS, SKILLS, TALENTS
from core.frozen import replace
from core.refusal import Why, require
from core.sheet.form import XP_FIELDS, Form, Rating
from core.sheet.sheet import MAX_XP

RANKS: dict[str, Literal[0, 10, 20] | None] = {"untrained": None, "trained": 0, "plus_10": 10, "plus_20": 20}
_UNNATURAL = {f"unnatural_{key}": key for key in CHARACTERISTICS[2:]}
_ADVANCES = {f"advances_{key}": key for key in CHARACTERISTICS}
_DAMAGE = {f"damage_{key}": key for key in CHARACTERISTICS}
# A bare "guardsman" is the id of a ready-made acolyte.
_CAREER = "career_"
# For a creature trait that has no rating.
_HAS = ("trait_absent", "trait_present")
_REACTIONS = ("asked", "automatic")
# These mean nothing without a speciality, so they are written in as skills of one's own: "Trade (Smith)".
_WRITTEN_IN = ("ciphers", "performer", "secret_tongue", "speak_language", "trade")
_LISTED = {key: skill for key, skill in SKILLS.items() if key not in _WRITTEN_IN}
_SECTIONS = {
    "identity": ("home_world", "career", "divination"),
    "characteristics": CHARACTERISTICS,
    "vitals": ("wounds", "fate", "wounds_lost", "critical", "fatigue", "fate_spent", "reactions", "medikit"),
    "mind": (INSANITY, CORRUPTION, *_DAMAGE),
    "basic_skills": tuple(key for key, skill in _LISTED.items() if skill.basic),
    "advanced_skills": tuple(key for key, skill in _LISTED.items() if not skill.basic),
    "psychic": ("psy_rating",),
    "unusual": ("size", *_UNNATURAL),
    "creature_traits": tuple(CREATURE_TRAITS),
    "experience": (*XP_FIELDS, *_ADVANCES),
}
_GROUPS = {
    "identity": ("identity", "experience"),
    "vitals": ("vitals", "mind"),
    "characteristics": ("characteristics", "unusual"),
    "skills": ("basic_skills", "advanced_skills"),
    "talents": ("talents", "creature_traits"),
    "psychic_powers": ("psychic_powers", "psychic"),
    "gear": ("weapons", "armour", "belongings"),
}
_LISTS = {"belongings": range(0)}
_SPENT = {"wounds": "wounds_lost", "fate": "fate_spent"}
_RACKS = {
    "talents": (*TALENTS, "psy_focus"),
    "psychic_powers": tuple(POWERS),
    "weapons": tuple(key for key in WEAPONS if key != "unarmed"),
    "armour": tuple(ARMOUR),
}


class DarkHeresyForm(Form[Sheet]):
    sections = _SECTIONS
    racks = _RACKS
    groups = _GROUPS
    stacking = (*(key for key, weapon in WEAPONS.items() if weapon.kind is Arms.THROWN), "power_well")
    kit = ("medikit",)
    unrated = ("weapons", "armour", "reactions", "medikit", "divination", "belongings")
    free_text = ("home_world", "divination")
    phrases = ("divination",)
    lists = _LISTS
    counters = (*XP_FIELDS, "wounds_lost", "critical", "fatigue", "fate_spent", INSANITY, CORRUPTION, *_DAMAGE)
    vitals = ("wounds_lost", "critical", "fatigue", "fate_spent", "dead")
    scars = ("malignancies", "mutation_tests")
    limiting = tuple(_SPENT)
    spent = _SPENT
    points = ("fate",)
    own_ranks = RANKS
    specialised = SKILL_GROUPS
    blank = Sheet()
    ready_made = READY_MADE
    templates = TEMPLATES

    def value(self, sheet: Sheet, key: str) -> Rating:
        if key in CHARACTERISTICS:
            return sheet.rating(key)
        if key in _DAMAGE:
            return sheet.characteristic_damage.get(_DAMAGE[key], 0)
        if key in SKILLS:
            return next(rank for rank, advance in RANKS.items() if advance == sheet.skills.get(key))
        if key in CREATURE_TRAITS:
            return self.choices(sheet, key)[sheet.creature_traits.get(key, 0)]
        if key in _UNNATURAL:
            return sheet.unnatural.get(_UNNATURAL[key], 1)
        if key in _ADVANCES:
            return sheet.advances.get(_ADVANCES[key], 0)
        if key == "career":
            return sheet.career and _CAREER + sheet.career
        value: Rating = _REACTIONS[sheet.auto_react] if key == "reactions" else getattr(sheet, key)
        return value

    def state(self, sheet: Sheet) -> str:
        return sheet.status.value

    def choices(self, sheet: Sheet, key: str) -> Sequence[Rating]:
        if key in (*CHARACTERISTICS, INSANITY, CORRUPTION, *_DAMAGE):
            return range(101)
        if key in SKILLS:
            return tuple(RANKS)
        if key in CREATURE_TRAITS:
            return range(highest + 1) if (highest := CREATURE_TRAITS[key].highest) > 1 else _HAS
        if key in _UNNATURAL:
            return range(1, 6)
        if key in _ADVANCES:
            return range(MAX_ADVANCES + 1)
        if key in XP_FIELDS:
            return range(MAX_XP + 1)
        if key == "career":
            return tuple(_CAREER + each for each in CAREERS)
        known: dict[str, Sequence[Rating]] = {
            "size": tuple(SIZES),
            "home_world": tuple(HOME_WORLDS),
            "divination": (),
            "reactions": _REACTIONS,
            "psy_rating": range(MAX_PSY_RATING + 1),
            "medikit": range(2),
            "wounds": range(1, MAX_WOUNDS + 1),
            "wounds_lost": range(sheet.wounds + 1),
            "fate": range(MAX_FATE + 1),
            "fate_spent": range(sheet.fate + 1),
        }
        return known.get(key, range(100))

    def usual(self, sheet: Sheet, key: str) -> Sequence[Rating]:
        if key in XP_FIELDS:
            return range(0, 1200, 50)
        if key in (INSANITY, CORRUPTION):
            lowest = max(int(self.value(sheet, key)) - 6, 0)
            return self.choices(sheet, key)[lowest : lowest + 24]
        return range(20, 60) if key in CHARACTERISTICS else self.choices(sheet, key)[:24]

    def implied(self, key: str) -> Rating | None:
        if key == "medikit":
            return 1
        if key in CREATURE_TRAITS:
            return self.choices(self.blank, key)[1]
        return "trained" if key in SKILLS else None

    def assign(self, sheet: Sheet, key: str, value: Any) -> Sheet:
        if key in CHARACTERISTICS:
            return replace(sheet, traits={**sheet.traits, key: value})
        if key in SKILLS:
            skills = {**sheet.skills, key: RANKS[value]}
            return replace(sheet, skills={skill: rank for skill, rank in skills.items() if rank is not None})
        if key in CREATURE_TRAITS:
            ratings = {**sheet.creature_traits, key: self.choices(sheet, key).index(value)}
            return replace(sheet, creature_traits={each: rating for each, rating in ratings.items() if rating})
        if key in _UNNATURAL:
            unnatural = {**sheet.unnatural, _UNNATURAL[key]: value}
            return replace(sheet, unnatural={each: times for each, times in unnatural.items() if times > 1})
        if key in _ADVANCES:
            advances = {**sheet.advances, _ADVANCES[key]: value}
            return replace(sheet, advances={each: bought for each, bought in advances.items() if bought})
        if key in _DAMAGE:
            damage = {**sheet.characteristic_damage, _DAMAGE[key]: value}
            return replace(sheet, characteristic_damage={each: lost for each, lost in damage.items() if lost})
        if key == "career":
            return replace(sheet, career=value.removeprefix(_CAREER))
        if key == "reactions":
            return replace(sheet, auto_react=value == "automatic")
        # Rubbing out the Critical Damage takes back a death.
        sheet = replace(sheet, **{key: value}, dead=sheet.dead and (key, value) != ("critical", 0))
        return replace(
            sheet, wounds_lost=min(sheet.wounds_lost, sheet.wounds), fate_spent=min(sheet.fate_spent, sheet.fate)
        )

    def own_traits(self, sheet: Sheet) -> Mapping[str, Rating]:
        ranks = {advance: rank for rank, advance in RANKS.items()}
        return {**sheet.extras, **{key: ranks[advance] for key, advance in sheet.skills.items() if key not in _LISTED}}

    def set_own_trait(self, sheet: Sheet, name: str, value: int | None) -> Sheet:
        """A skill that the list lacks, or a number that an import kept."""
        if name in sheet.extras and name not in sheet.skills:
            extras = {**sheet.extras, name: value}
            require(value is None or 0 <= value <= 100, Why.OUT_OF_RANGE, key=name, low=0, high=100)
            return replace(sheet, extras={each: number for each, number in extras.items() if number is not None})
        require(value in RANKS.values(), Why.BAD_OPTION, key=f"{name} +{value}")
        skills = {each: rank for each, rank in sheet.skills.items() if each != name}
        require(len(skills) < MAX_SKILLS, Why.TOO_MANY_ITEMS, limit=MAX_SKILLS)
        rank = next(each for each in RANKS.values() if each == value)
        return replace(sheet, skills=skills if rank is None else {**skills, name: rank})

    def held(self, sheet: Sheet, rack: str) -> tuple[str, ...]:
        if rack == "psychic_powers":
            return tuple(power.id for power in sheet.powers)
        return sheet.talents if rack == "talents" else tuple(item.id for item in getattr(sheet, rack))

    def add(self, sheet: Sheet, rack: str, key: str) -> Sheet:
        if key in self.held(sheet, rack) and key not in self.stacking:
            return sheet
        if rack == "talents":
            return replace(sheet, talents=(*sheet.talents, key))
        if rack == "psychic_powers":
            # Approval may give back a power of one's own, whose row is gone.
            require(key in POWERS, Why.BAD_OPTION, key=key)
            return replace(sheet, powers=(*sheet.powers, POWERS[key]))
        if rack == "armour":
            return replace(sheet, armour=(*sheet.armour, ARMOUR[key]))
        ammo = {each: left + (each == key) for each, left in sheet.ammo.items()}
        return replace(sheet, weapons=(*sheet.weapons, WEAPONS[key]), ammo=ammo)

    def drop(self, sheet: Sheet, rack: str, key: str) -> Sheet:
        if rack == "talents":
            at = sheet.talents.index(key) if key in sheet.talents else len(sheet.talents)
            return replace(sheet, talents=sheet.talents[:at] + sheet.talents[at + 1 :])
        if rack == "psychic_powers":
            return replace(sheet, powers=tuple(each for each in sheet.powers if each.id != key))
        if rack == "armour":
            return replace(sheet, armour=tuple(each for each in sheet.armour if each.id != key))
        return sheet.without_weapon(key)

    def hand_over(self, giver: Sheet, taker: Sheet, rack: str, key: str) -> tuple[Sheet, Sheet]:
        """A gun goes with its rounds and its jam. A thrown weapon is its own round."""
        left, received = super().hand_over(giver, taker, rack, key)
        if rack != "weapons":
            return left, received
        weapon = received.weapons[-1]
        rounds = giver.rounds(weapon)
        if weapon.kind is Arms.THROWN:
            require(rounds, Why.NONE_TO_GIVE, key=key)
            return left.loaded(weapon, rounds - 1), received.loaded(weapon, taker.rounds(weapon) + 1)
        jammed = (*received.jammed, key) if key in giver.jammed else received.jammed
        return left, replace(received.loaded(weapon, rounds), jammed=jammed)

    def check(self, sheet: Sheet) -> None:
        for part in "traits", "unnatural", "advances", "characteristic_damage", "mutation_tests":
            for key in getattr(sheet, part):
                require(key in CHARACTERISTICS, Why.BAD_FIELD, field=f"{part}.{key[:40]}")
        require(not sheet.career or sheet.career in CAREERS, Why.BAD_FIELD, field="career")
        for key, rating in sheet.creature_traits.items():
            require(key in CREATURE_TRAITS, Why.BAD_FIELD, field=f"creature_traits.{key[:40]}")
            highest = CREATURE_TRAITS[key].highest
            require(rating <= highest, Why.OUT_OF_RANGE, key=key, low=1, high=highest)
        require(sheet.size in SIZES, Why.BAD_FIELD, field="size")
        require(sheet.wounds_lost <= sheet.wounds, Why.OUT_OF_RANGE, key="wounds_lost", low=0, high=sheet.wounds)
        require(sheet.fate_spent <= sheet.fate, Why.OUT_OF_RANGE, key="fate_spent", low=0, high=sheet.fate)
