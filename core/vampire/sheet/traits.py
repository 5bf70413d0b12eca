"""The traits of a sheet, and what a generation allows."""

from typing import NamedTuple

ATTRIBUTES = (
    "strength", "dexterity", "stamina", "charisma", "manipulation", "appearance",
    "perception", "intelligence", "wits",
)  # fmt: skip
TALENTS = (
    "alertness", "athletics", "awareness", "brawl", "dodge", "empathy", "expression",
    "intimidation", "leadership", "streetwise", "subterfuge",
)  # fmt: skip
SKILLS = (
    "animal_ken", "crafts", "drive", "etiquette", "firearms", "larceny", "melee",
    "performance", "security", "stealth", "survival",
)  # fmt: skip
KNOWLEDGES = (
    "academics", "computer", "finance", "investigation", "law", "linguistics", "medicine",
    "occult", "politics", "science", "technology",
)  # fmt: skip
DISCIPLINES = (
    "animalism", "auspex", "celerity", "chimerstry", "dementation", "dominate", "fortitude",
    "necromancy", "obfuscate", "obtenebration", "potence", "presence", "protean", "quietus",
    "serpentis", "thaumaturgy", "vicissitude",
)  # fmt: skip
PATHS_OF = {
    "thaumaturgy": ("path_of_blood", "lure_of_flames", "movement_of_the_mind"),
    "necromancy": ("sepulchre_path",),
}
PATHS = tuple(path for paths in PATHS_OF.values() for path in paths)
# Sheets of release 0.1 could hold a path only as an own trait, under one of these names.
PATHS_AS_TEXT = {
    "path of blood": "path_of_blood", "путь крови": "path_of_blood",
    "lure of flames": "lure_of_flames", "игра с огнем": "lure_of_flames",
    "movement of the mind": "movement_of_the_mind", "мановение мысли": "movement_of_the_mind",
    "sepulchre path": "sepulchre_path", "путь склепа": "sepulchre_path",
}  # fmt: skip
# A sheet with none of a Discipline's paths has its first, at the Discipline's rating.
FIRST_PATHS = {paths[0]: school for school, paths in PATHS_OF.items()}
VIRTUES = ("conscience", "self_control", "courage", "conviction", "instinct")
TRACKS = ("willpower", "humanity")
# The fourteenth, Generation, is the sheet's `generation`: each dot is one below the 13th.
BACKGROUNDS = (
    "allies", "alternate_identity", "black_hand_membership", "contacts", "domain", "fame", "herd", "influence",
    "mentor", "resources", "retainers", "rituals", "status",
)  # fmt: skip
TRAITS = (*ATTRIBUTES, *TALENTS, *SKILLS, *KNOWLEDGES, *DISCIPLINES, *PATHS, *VIRTUES, *TRACKS, *BACKGROUNDS)
# Release 0.1 kept Backgrounds as free-named traits, and its sheets still hold them under these names.
FREE_NAMED_BACKGROUNDS = {key.replace("_", " "): key for key in BACKGROUNDS} | {
    "союзники": "allies", "альтер эго": "alternate_identity", "членство в чёрной руке": "black_hand_membership",
    "информаторы": "contacts", "контакты": "contacts", "связи": "contacts", "домен": "domain", "слава": "fame",
    "известность": "fame", "стадо": "herd", "влияние": "influence", "ментор": "mentor", "наставник": "mentor",
    "богатство": "resources", "ресурсы": "resources", "подручные": "retainers", "слуги": "retainers",
    "обряды": "rituals", "статус": "status",
}  # fmt: skip

ARCHETYPES = (
    "architect", "autocrat", "bon_vivant", "bravo", "capitalist", "caregiver", "celebrant", "chameleon", "child",
    "competitor", "conformist", "conniver", "creep_show", "curmudgeon", "dabbler", "deviant", "director", "enigma",
    "eye_of_the_storm", "fanatic", "gallant", "guru", "idealist", "judge", "loner", "martyr", "masochist",
    "monster", "pedagogue", "penitent", "perfectionist", "rebel", "rogue", "sadist", "scientist", "sociopath",
    "soldier", "survivor", "thrill_seeker", "traditionalist", "trickster", "visionary",
)  # fmt: skip

# The dots that a specialty needs. The broad Abilities take one from their first.
SPECIALTY_FROM = dict.fromkeys((*ATTRIBUTES, *TALENTS, *SKILLS, *KNOWLEDGES), 4) | dict.fromkeys(
    ("academics", "crafts", "expression", "law", "performance", "science", "technology"), 1
)

CLAN_DISCIPLINES = {
    "assamite": ("celerity", "obfuscate", "quietus"),
    "brujah": ("celerity", "potence", "presence"),
    "gangrel": ("animalism", "fortitude", "protean"),
    "giovanni": ("dominate", "necromancy", "potence"),
    "lasombra": ("dominate", "obtenebration", "potence"),
    "malkavian": ("auspex", "dementation", "obfuscate"),
    "nosferatu": ("animalism", "obfuscate", "potence"),
    "ravnos": ("animalism", "chimerstry", "fortitude"),
    "setite": ("obfuscate", "presence", "serpentis"),
    "toreador": ("auspex", "celerity", "presence"),
    "tremere": ("auspex", "dominate", "thaumaturgy"),
    "tzimisce": ("animalism", "auspex", "vicissitude"),
    "ventrue": ("dominate", "fortitude", "presence"),
    "caitiff": (),
}
CLANS = tuple(CLAN_DISCIPLINES)

# What a trait is on a sheet that does not give it; any other is 0.
WHEN_ABSENT = dict.fromkeys((*ATTRIBUTES, "courage"), 1)


def trait_named(text: str) -> str | None:
    """The Background or path that a free-named trait stands for."""
    text = text.casefold()
    return FREE_NAMED_BACKGROUNDS.get(text) or PATHS_AS_TEXT.get(text.replace("ё", "е").removeprefix("the "))


class Generation(NamedTuple):
    pool: int
    per_turn: int
    highest_trait: int


GENERATIONS = {
    4: Generation(50, 10, 9),
    5: Generation(40, 8, 8),
    6: Generation(30, 6, 7),
    7: Generation(20, 4, 6),
    8: Generation(15, 3, 5),
    9: Generation(14, 2, 5),
    10: Generation(13, 1, 5),
    11: Generation(12, 1, 5),
    12: Generation(11, 1, 5),
    13: Generation(10, 1, 5),
    14: Generation(10, 1, 5),
    15: Generation(10, 1, 5),
}
# How long a torpor of wounds usually lasts, by Humanity from 0 to 10: a number and its unit.
TORPOR = (
    (1000, "years"), (500, "years"), (100, "years"), (50, "years"), (10, "years"), (1, "years"),
    (1, "months"), (2, "weeks"), (1, "weeks"), (3, "days"), (1, "days"),
)  # fmt: skip

GHOUL = Generation(2, 1, 5)
MORTAL = Generation(0, 0, 5)
