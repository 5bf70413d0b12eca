"""Ready-made acolytes and NPC templates."""

from collections.abc import Sequence

from core.dark_heresy.powers.rows import POWERS
from core.dark_heresy.sheet.armoury import ARMOUR, WEAPONS
from core.dark_heresy.sheet.careers import STARTING_XP
from core.dark_heresy.sheet.creatures import CREATURE_TRAITS
from core.dark_heresy.sheet.sheet import Sheet
from core.dark_heresy.sheet.traits import CHARACTERISTICS, SKILLS, TALENTS
from core.frozen import replace


def equipped(sheet: Sheet, kit: Sequence[str]) -> Sheet:
    return replace(
        sheet,
        skills={key: 0 for key in kit if key in SKILLS},
        talents=tuple(key for key in kit if key in TALENTS),
        weapons=tuple(WEAPONS[key] for key in kit if key not in (*ARMOUR, *SKILLS, *TALENTS)),
        armour=tuple(ARMOUR[key] for key in kit if key in ARMOUR),
    )


def _sheet(scores: str, wounds: int, kit: str, fate: int = 0) -> Sheet:
    """`scores` are in the order of a stat block: WS, BS, S, T, Ag, Int, Per, WP, Fel."""
    traits = dict(zip(CHARACTERISTICS, map(int, scores.split()), strict=True))
    return equipped(Sheet(traits=traits, wounds=wounds, fate=fate), kit.split())


def _creature(sheet: Sheet, traits: str, **rated: int) -> Sheet:
    ratings = dict.fromkeys(traits.split(), 1) | rated
    return replace(sheet, creature_traits={key: ratings[key] for key in CREATURE_TRAITS if key in ratings})


def _psyker(sheet: Sheet, rating: int, powers: str) -> Sheet:
    return replace(sheet, psy_rating=rating, powers=tuple(POWERS[key] for key in powers.split()))


_ACOLYTES = {
    "guardsman": _sheet(
        "33 42 36 38 32 27 31 30 28",
        14,
        "autogun knife frag_grenade frag_grenade guard_flak dodge rapid_reload",
        fate=2,
    ),
    "assassin": _sheet(
        "43 36 33 30 42 30 35 29 25",
        11,
        "mono_sword hunting_rifle light_flak_coat dodge silent_move swift_attack",
        fate=3,
    ),
    "arbitrator": _sheet(
        "36 39 34 40 30 35 33 32 31", 13, "pump_shotgun shock_maul flak_jacket flak_helmet inquiry true_grit", fate=2
    ),
    "cleric": _sheet(
        "35 34 32 33 31 38 30 41 40", 12, "laspistol hand_flamer hammer flak_vest medicae charm literacy", fate=3
    ),
}

READY_MADE = {career: replace(sheet, career=career, xp_spent=STARTING_XP) for career, sheet in _ACOLYTES.items()}
READY_MADE["sanctioned_psyker"] = _psyker(
    replace(
        _sheet("27 30 26 31 32 36 35 44 27", 11, "laspistol staff flak_vest invocation psyniscience", fate=2),
        career="psyker",
        xp_spent=STARTING_XP,
    ),
    3,
    "fire_bolt healer precognition sense_presence spasm",
)
TEMPLATES = {
    "citizen": _sheet("20 20 28 30 28 25 25 25 30", 8, "improvised"),
    "cultist": _sheet("28 25 30 30 30 25 28 32 25", 9, "knife stub_revolver"),
    "ganger": _sheet("30 30 30 30 33 25 30 25 28", 10, "autopistol knife gang_leathers"),
    "soldier": _sheet("33 35 33 33 30 28 30 30 28", 11, "lasgun knife guard_flak dodge"),
    "enforcer": _sheet("35 35 35 35 30 30 33 30 28", 12, "pump_shotgun shock_maul enforcer_carapace"),
    "mutant": _sheet("32 20 42 42 25 18 28 25 12", 14, "axe hide"),
    "rogue_psyker": _psyker(
        _sheet("26 27 28 32 33 34 36 46 24", 12, "knife stub_revolver invocation"),
        3,
        "bio_lightning distort_vision inflict_pain terrify",
    ),
    "beast": _creature(
        _sheet("36 1 40 36 38 12 42 28 5", 14, "awareness"), "brutal_charge natural_weapons sturdy", natural_armour=1
    ),
    "lesser_daemon": _creature(
        _sheet("38 15 42 34 40 28 36 40 10", 16, "dodge"),
        "daemonic dark_sight from_beyond natural_weapons warp_instability",
        fear=2,
        natural_armour=1,
    ),
    "cult_leader": _sheet("40 35 35 38 36 38 36 45 42", 15, "chainsword bolt_pistol mesh_vest dodge swift_attack"),
}
