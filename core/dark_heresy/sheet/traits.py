"""Characteristics, skills, and the talents that the bot applies."""

from typing import NamedTuple

from core.dark_heresy.powers.rows import PSYCHIC_TALENTS

CHARACTERISTICS = (
    "weapon_skill", "ballistic_skill", "strength", "toughness", "agility",
    "intelligence", "perception", "willpower", "fellowship",
)  # fmt: skip
WHEN_ABSENT = 30

TALENTS = (
    "armour_of_contempt", "dark_soul", "fearless", "jaded", "resistance_fear", "unshakeable_faith",
    "berserk_charge", "crushing_blow", "deadeye_shot", "die_hard", "lightning_attack", "lightning_reflexes",
    "marksman", "mighty_shot", "paranoia", "rapid_reaction", "rapid_reload", "step_aside", "swift_attack",
    "true_grit", "two_weapon_wielder", "wall_of_steel", "wary",
    *PSYCHIC_TALENTS,
)  # fmt: skip

SIZES = {"minuscule": -30, "puny": -20, "scrawny": -10, "average": 0, "hulking": 10, "enormous": 20, "massive": 30}


class Skill(NamedTuple):
    characteristic: str
    basic: bool


# fmt: off
SKILLS = {
    "dodge": Skill("agility", True),
    "awareness": Skill("perception", True),
    "barter": Skill("fellowship", True),
    "carouse": Skill("toughness", True),
    "charm": Skill("fellowship", True),
    "climb": Skill("strength", True),
    "command": Skill("fellowship", True),
    "concealment": Skill("agility", True),
    "contortionist": Skill("agility", True),
    "deceive": Skill("fellowship", True),
    "disguise": Skill("fellowship", True),
    "evaluate": Skill("intelligence", True),
    "gamble": Skill("intelligence", True),
    "inquiry": Skill("fellowship", True),
    "intimidate": Skill("strength", True),
    "logic": Skill("intelligence", True),
    "scrutiny": Skill("perception", True),
    "search": Skill("perception", True),
    "silent_move": Skill("agility", True),
    "swim": Skill("strength", True),
    "medicae": Skill("intelligence", False),
    "acrobatics": Skill("agility", False),
    "chem_use": Skill("intelligence", False),
    "common_lore": Skill("intelligence", False),
    "demolition": Skill("intelligence", False),
    "drive": Skill("agility", False),
    "forbidden_lore": Skill("intelligence", False),
    "interrogation": Skill("willpower", False),
    "literacy": Skill("intelligence", False),
    "navigation": Skill("intelligence", False),
    "pilot": Skill("agility", False),
    "psyniscience": Skill("perception", False),
    "scholastic_lore": Skill("intelligence", False),
    "security": Skill("agility", False),
    "shadowing": Skill("agility", False),
    "sleight_of_hand": Skill("agility", False),
    "survival": Skill("intelligence", False),
    "tech_use": Skill("intelligence", False),
    "tracking": Skill("intelligence", False),
    "blather": Skill("fellowship", False),
    "ciphers": Skill("intelligence", False),
    "invocation": Skill("willpower", False),
    "lip_reading": Skill("perception", False),
    "performer": Skill("fellowship", False),
    "secret_tongue": Skill("intelligence", False),
    "speak_language": Skill("intelligence", False),
    "trade": Skill("intelligence", False),
    "wrangling": Skill("intelligence", False),
}
# fmt: on

# Each speciality of these is a skill of its own.
SKILL_GROUPS = (
    "ciphers", "common_lore", "drive", "forbidden_lore", "navigation", "performer", "pilot",
    "scholastic_lore", "secret_tongue", "speak_language", "trade",
)  # fmt: skip
# The trades that do not test Intelligence.
TRADES = {
    **dict.fromkeys(("agri", "armourer", "miner", "prospector", "smith", "tanner"), "strength"),
    **dict.fromkeys(("artist", "cartographer", "mason", "scrimshawer"), "agility"),
    **dict.fromkeys(("merchant", "soothsayer", "valet"), "fellowship"),
}
# Those that have a name in every language. Any other text is a speciality too.
SPECIALITIES = (
    *TRADES, "imperium", "imperial_creed", "war", "tech", "underworld", "machine_cult", "ecclesiarchy", "cults",
    "daemonology", "heresy", "inquisition", "mutants", "psykers", "warp", "xenos", "occult", "legend", "low_gothic",
    "high_gothic", "ground_vehicle", "spacecraft", "surface", "stellar",
)  # fmt: skip

GRADES = {"easy": 30, "routine": 20, "ordinary": 10, "challenging": 0, "difficult": -10, "hard": -20, "very_hard": -30}
