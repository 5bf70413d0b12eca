"""What a starting character has to spend, and what things cost."""

from typing import NamedTuple

from core.vampire.sheet import traits
from core.vampire.sheet.sheet import Kind


class Budget(NamedTuple):
    # The first, second and third priority.
    attributes: tuple[int, int, int]
    abilities: tuple[int, int, int]
    disciplines: int
    freebies: int
    discipline_price: int
    humanity_price: int


BUDGETS = {
    Kind.VAMPIRE: Budget((7, 5, 3), (13, 9, 5), 3, 15, 7, 2),
    Kind.GHOUL: Budget((6, 4, 3), (11, 7, 4), 1, 21, 10, 1),
}
BACKGROUND_DOTS, VIRTUE_DOTS, MOST_FOR_FLAWS = 5, 7, 7
HIGHEST, HIGHEST_TRACK, HIGHEST_ABILITY = 5, 10, 3
FIRST_GENERATION = 13

ATTRIBUTE_GROUPS = {
    "physical": traits.ATTRIBUTES[:3],
    "social": traits.ATTRIBUTES[3:6],
    "mental": traits.ATTRIBUTES[6:],
}
ABILITY_GROUPS = {"talents": traits.TALENTS, "skills": traits.SKILLS, "knowledges": traits.KNOWLEDGES}
BACKGROUNDS = ("generation", *traits.BACKGROUNDS)
# A Path's Virtue -> the one that it replaces.
REPLACES = {"conviction": "conscience", "instinct": "self_control"}

MERITS = {
    "acute_sense": 1, "ambidextrous": 1, "catlike_balance": 1, "common_sense": 1, "eat_food": 1,
    "blush_of_health": 2, "eidetic_memory": 2, "enchanting_voice": 2, "light_sleeper": 2,
    "calm_heart": 3, "iron_will": 3, "lucky": 3,
}  # fmt: skip
FLAWS = {
    "dark_secret": 1, "deep_sleeper": 1, "nightmares": 1, "prey_exclusion": 1, "shy": 1,
    "one_eye": 2, "short_fuse": 2, "vengeful": 2, "territorial": 2, "addiction": 3, "lame": 3, "being_hunted": 4,
}  # fmt: skip
# Merits and Flaws that mean nothing to the living.
UNDEAD_ONLY = ("eat_food", "blush_of_health", "prey_exclusion")

_PRICES = {
    **dict.fromkeys(traits.ATTRIBUTES, 5),
    **dict.fromkeys((*traits.TALENTS, *traits.SKILLS, *traits.KNOWLEDGES, *traits.VIRTUES), 2),
    **dict.fromkeys((*BACKGROUNDS, "willpower"), 1),
}


def freebie_price(kind: Kind, key: str) -> int:
    budget = BUDGETS[kind]
    return budget.humanity_price if key == "humanity" else _PRICES.get(key, budget.discipline_price)


def innate(kind: Kind, clan: str, key: str) -> int:
    """The dots that cost nothing."""
    if key == "appearance" and (kind, clan) == (Kind.VAMPIRE, "nosferatu"):
        return 0
    free = key in (*traits.ATTRIBUTES, "courage", *REPLACES.values()) or (kind, key) == (Kind.GHOUL, "potence")
    return int(free)


def first_disciplines(kind: Kind, clan: str) -> tuple[str, ...]:
    """The Disciplines that the starting dots can go to. A ghoul's clan is the master's."""
    own = traits.CLAN_DISCIPLINES.get(clan) or traits.DISCIPLINES
    return tuple(dict.fromkeys((*own, "potence"))) if kind is Kind.GHOUL else own
