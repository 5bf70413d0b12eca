"""The catalogue. A new weapon or armour is a row here and its names in `locales`."""

from typing import Any

from core.dark_heresy.sheet.gear import FULL, HALF, Armour, Arms, Harm, Quality, Weapon

MELEE, PISTOL, BASIC, HEAVY, THROWN = Arms
IMPACT, ENERGY, RENDING, EXPLOSIVE = Harm


def _weapon(key: str, kind: Arms, roll: str, harm: Harm, pen: int, qualities: str = "", *shooting: Any) -> Weapon:
    """`shooting` is the range, the rate of fire, the clip and the reload."""
    dice, sides, *plus = roll.replace("d", " ").replace("+", " ").replace("-", " -").split()
    has = tuple(map(Quality, qualities.split()))
    return Weapon(key, kind, int(dice), 5 if sides == "5" else 10, sum(map(int, plus)), harm, pen, has, *shooting)


# fmt: off
_WEAPONS = (
    _weapon("laspistol",      PISTOL, "1d10+2",  ENERGY,    0,  "reliable",           30,  (1, 0, 0),  30,  FULL),
    _weapon("las_carbine",    BASIC,  "1d10+2",  ENERGY,    0,  "reliable",           60,  (1, 2, 0),  40,  FULL),
    _weapon("lasgun",         BASIC,  "1d10+3",  ENERGY,    0,  "reliable",           100, (1, 3, 0),  60,  FULL),
    _weapon("long_las",       BASIC,  "1d10+3",  ENERGY,    1,  "accurate reliable",  150, (1, 0, 0),  40,  FULL),
    _weapon("lascannon",      HEAVY,  "5d10+10", ENERGY,    10, "",                   300, (1, 0, 0),  5,   2 * FULL),
    _weapon("autopistol",     PISTOL, "1d10+2",  IMPACT,    0,  "",                   30,  (1, 0, 6),  18,  FULL),
    _weapon("stub_revolver",  PISTOL, "1d10+3",  IMPACT,    0,  "reliable",           30,  (1, 0, 0),  6,   2 * FULL),
    _weapon("stub_automatic", PISTOL, "1d10+3",  IMPACT,    0,  "",                   30,  (1, 3, 0),  9,   FULL),
    _weapon("hand_cannon",    PISTOL, "1d10+4",  IMPACT,    2,  "",                   35,  (1, 0, 0),  5,   2 * FULL),
    _weapon("autogun",        BASIC,  "1d10+3",  IMPACT,    0,  "",                   90,  (1, 3, 10), 30,  FULL),
    _weapon("hunting_rifle",  BASIC,  "1d10+3",  IMPACT,    0,  "accurate",           150, (1, 0, 0),  5,   FULL),
    _weapon("shotgun",        BASIC,  "1d10+4",  IMPACT,    0,  "scatter reliable",   30,  (1, 0, 0),  2,   2 * FULL),
    _weapon("pump_shotgun",   BASIC,  "1d10+4",  IMPACT,    0,  "scatter",            30,  (1, 0, 0),  8,   2 * FULL),
    _weapon("combat_shotgun", BASIC,  "1d10+4",  IMPACT,    0,  "scatter",            30,  (1, 3, 0),  18,  FULL),
    _weapon("heavy_stubber",  HEAVY,  "1d10+4",  IMPACT,    3,  "",                   120, (0, 0, 10), 200, 2 * FULL),
    _weapon("bolt_pistol",    PISTOL, "1d10+5",  EXPLOSIVE, 4,  "tearing",            30,  (1, 2, 0),  8,   FULL),
    _weapon("boltgun",        BASIC,  "1d10+5",  EXPLOSIVE, 4,  "tearing",            90,  (1, 2, 0),  24,  FULL),
    _weapon("heavy_bolter",   HEAVY,  "2d10",    EXPLOSIVE, 5,  "tearing",            120, (0, 0, 10), 60,  2 * FULL),
    _weapon("inferno_pistol", PISTOL, "2d10+4",  ENERGY,    12, "",                   10,  (1, 0, 0),  3,   FULL),
    _weapon("meltagun",       BASIC,  "2d10+4",  ENERGY,    12, "",                   20,  (1, 0, 0),  5,   2 * FULL),
    _weapon("plasma_pistol",  PISTOL, "1d10+6",  ENERGY,    6,  "recharge overheats", 30,  (1, 0, 0),  10,  4 * FULL),
    _weapon("plasma_gun",     BASIC,  "1d10+6",  ENERGY,    6,  "recharge overheats", 90,  (1, 2, 0),  20,  8 * FULL),
    _weapon("hand_flamer",    PISTOL, "1d10+4",  ENERGY,    2,  "flame",              10,  (1, 0, 0),  2,   2 * FULL),
    _weapon("flamer",         BASIC,  "1d10+4",  ENERGY,    3,  "flame",              20,  (1, 0, 0),  3,   2 * FULL),
    _weapon("needle_pistol",  PISTOL, "1d10",    RENDING,   0,  "accurate toxic",     30,  (1, 0, 0),  6,   FULL),
    _weapon("needle_rifle",   BASIC,  "1d10",    RENDING,   0,  "accurate toxic",     180, (1, 0, 0),  6,   2 * FULL),
    _weapon("bow",            BASIC,  "1d10",    RENDING,   0,  "primitive reliable", 30,  (1, 0, 0),  1,   HALF),
    _weapon("crossbow",       BASIC,  "1d10",    RENDING,   0,  "primitive",          30,  (1, 0, 0),  1,   2 * FULL),
    _weapon("musket",         BASIC,  "1d10+2",  IMPACT,    0,  "primitive unreliable inaccurate",
                                                                                      30,  (1, 0, 0),  1,   5 * FULL),
    _weapon("frag_grenade",   THROWN, "2d10",    EXPLOSIVE, 0,  "blast",              0,   (1, 0, 0),  1),
    _weapon("krak_grenade",   THROWN, "2d10+4",  EXPLOSIVE, 6,  "",                   0,   (1, 0, 0),  1),

    _weapon("unarmed",        MELEE,  "1d5-3",   IMPACT,    0,  "primitive"),
    _weapon("knife",          MELEE,  "1d5",     RENDING,   0,  "primitive"),
    _weapon("sword",          MELEE,  "1d10",    RENDING,   0,  "primitive balanced"),
    _weapon("axe",            MELEE,  "1d10+1",  RENDING,   0,  "primitive unbalanced"),
    _weapon("hammer",         MELEE,  "1d10+1",  IMPACT,    0,  "primitive unbalanced"),
    _weapon("club",           MELEE,  "1d10",    IMPACT,    0,  "primitive"),
    _weapon("spear",          MELEE,  "1d10",    RENDING,   0,  "primitive"),
    _weapon("staff",          MELEE,  "1d10",    IMPACT,    0,  "primitive balanced"),
    _weapon("flail",          MELEE,  "1d10+2",  IMPACT,    0,  "primitive flexible"),
    _weapon("great_weapon",   MELEE,  "2d10",    RENDING,   2,  "primitive unwieldy"),
    _weapon("brass_knuckles", MELEE,  "1d5-1",   IMPACT,    0,  "primitive"),
    _weapon("improvised",     MELEE,  "1d10-2",  IMPACT,    0,  "primitive unbalanced"),
    _weapon("shield",         MELEE,  "1d5",     IMPACT,    0,  "primitive defensive"),
    _weapon("chainsword",     MELEE,  "1d10+2",  RENDING,   2,  "balanced tearing"),
    _weapon("chain_axe",      MELEE,  "1d10+4",  RENDING,   2,  "tearing"),
    _weapon("power_blade",    MELEE,  "1d10+3",  ENERGY,    6,  "power_field"),
    _weapon("power_sword",    MELEE,  "1d10+5",  ENERGY,    6,  "power_field balanced"),
    _weapon("shock_maul",     MELEE,  "1d10",    IMPACT,    0,  "shocking"),
    _weapon("electro_flail",  MELEE,  "1d10+2",  IMPACT,    0,  "shocking flexible"),
)
# fmt: on

_EDGED = (each for each in _WEAPONS if each.melee and each.damage is RENDING and each.has(Quality.PRIMITIVE))
WEAPONS = {weapon.id: weapon for weapon in (*_WEAPONS, *map(Weapon.mono, _EDGED))}

ARMOUR = {
    armour.id: armour
    for armour in (
        Armour("gang_leathers", 1, ("arm", "body", "leg"), primitive=True),
        Armour("heavy_leathers", 2, ("arm", "body", "leg"), primitive=True),
        Armour("chain_coat", 3, ("arm", "body", "leg"), primitive=True),
        Armour("feudal_plate", 5, ("head", "arm", "body", "leg"), primitive=True),
        Armour("flak_helmet", 2, ("head",)),
        Armour("carapace_helm", 4, ("head",)),
        Armour("flak_vest", 3, ("body",)),
        Armour("mesh_vest", 4, ("body",)),
        Armour("carapace_chest_plate", 6, ("body",)),
        Armour("light_flak_coat", 2, ("arm", "body", "leg")),
        Armour("flak_jacket", 3, ("arm", "body", "leg")),
        Armour("xeno_mesh", 4, ("arm", "body", "leg")),
        Armour("enforcer_carapace", 5, ("arm", "body", "leg")),
        Armour("guard_flak", 4, ("head", "arm", "body", "leg")),
        Armour("storm_trooper_carapace", 6, ("head", "arm", "body", "leg")),
        Armour("light_power_armour", 7, ("head", "arm", "body", "leg")),
        Armour("power_armour", 8, ("head", "arm", "body", "leg")),
        Armour("hide", 1, ("head", "arm", "body", "leg")),
    )
}
