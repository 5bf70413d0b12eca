"""Sheets that try the picture's layout: blank, full, and with every name at its longest."""

from dataclasses import replace

from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet import armoury
from core.dark_heresy.sheet.sheet import Sheet as Acolyte
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SKILLS, TALENTS
from core.sheet.form import MAX_ITEMS
from core.sheet.sheet import MAX_NOTES
from core.value import MAX_NAME
from core.vampire.sheet import gear, traits
from core.vampire.sheet.health import Track
from core.vampire.sheet.sheet import Sheet as Vampire

LONG = "Щ" * MAX_NAME
LONGS = tuple(f"{n:02}{LONG[2:]}" for n in range(MAX_ITEMS))

ELDER = Vampire(
    clan="tremere",
    generation=5,
    sire="Мерлинда",
    concept="Keeper of the archive",
    traits={key: 1 + at * 5 % 8 for at, key in enumerate((*traits.ATTRIBUTES, *traits.TALENTS, *traits.KNOWLEDGES))}
    | {"auspex": 7, "dominate": 6, "thaumaturgy": 8, "movement_of_the_mind": 4, "resources": 5, "herd": 3}
    | {"conscience": 2, "self_control": 4, "courage": 3, "willpower": 9, "humanity": 4, "melee": 3},
    specialties={"occult": "rituals"},
    merits={"Eidetic memory": 2},
    flaws={"Nightmares": 1},
    blood=27,
    willpower_spent=2,
    damage=Track(1, 2, 1),
    weapons=(gear.WEAPONS["knife"],),
    belongings=("A ring of keys",),
    xp=12,
    xp_spent=340,
    notes="Owes the Prince a life.",
)
PSYKER = Acolyte(
    career="psyker",
    traits={key: 28 + at * 4 for at, key in enumerate(CHARACTERISTICS)},
    advances={"willpower": 4, "perception": 2},
    characteristic_damage={"strength": 5},
    unnatural={"willpower": 2},
    skills={"dodge": 10, "awareness": 20, "psyniscience": 20, "invocation": 10, "literacy": 0, "forbidden_lore": 0},
    talents=TALENTS[:5],
    psy_rating=4,
    powers=tuple(POWERS.values())[:8],
    weapons=tuple(armoury.WEAPONS.values())[3:20:8],
    armour=tuple(armoury.ARMOUR.values())[3:5],
    wounds=14,
    wounds_lost=5,
    fate=3,
    fate_spent=1,
    insanity=34,
    corruption=12,
    xp=150,
    xp_spent=6200,
)
_BOTH = {"extras": dict.fromkeys(LONGS, 100), "belongings": LONGS, "notes": "Щ" * MAX_NOTES}
LONGEST_VAMPIRE = replace(
    ELDER,
    **dict.fromkeys(("clan", "sire", "nature", "demeanor", "concept", "path"), LONG),
    **_BOTH,
    generation=4,
    traits=dict.fromkeys(traits.TRAITS, 9),
    merits=dict.fromkeys(LONGS, 7),
    bonds=dict.fromkeys(LONGS, 3),
)
LONGEST_ACOLYTE = replace(
    PSYKER,
    **_BOTH,
    home_world=LONG,
    traits=dict.fromkeys(CHARACTERISTICS, 100),
    unnatural=dict.fromkeys(CHARACTERISTICS, 5),
    skills=dict.fromkeys((*SKILLS, *LONGS), 20),
    talents=LONGS,
    weapons=tuple(replace(PSYKER.weapons[0], id=name) for name in LONGS),
    wounds=200,
)

SHEETS = {
    "blank-vampire": ("vampire", "Анна", Vampire()),
    "blank-acolyte": ("dark_heresy", "Kade", Acolyte()),
    "elder": ("vampire", "Аристарх фон Штерн", ELDER),
    "psyker": ("dark_heresy", "Orsa Vell", PSYKER),
    "longest-vampire": ("vampire", LONG, LONGEST_VAMPIRE),
    "longest-acolyte": ("dark_heresy", LONG, LONGEST_ACOLYTE),
}
