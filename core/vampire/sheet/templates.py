"""Ready-made characters and NPC templates."""

from core.vampire.sheet.gear import ARMOUR, WEAPONS
from core.vampire.sheet.sheet import Kind, Sheet


def _sheet(kind: Kind, gear: str, generation: int = 13, clan: str = "", **traits: int) -> Sheet:
    return Sheet(
        kind=kind,
        generation=generation,
        clan=clan,
        traits=traits,
        weapons=tuple(WEAPONS[key] for key in gear.split() if key not in ARMOUR),
        armour=tuple(ARMOUR[key] for key in gear.split() if key in ARMOUR),
    )


# fmt: off
READY_MADE = {
    "brawler": _sheet(
        Kind.VAMPIRE, "bat brass_knuckles thick_clothing", 11, "brujah",
        strength=4, dexterity=3, stamina=3, charisma=3, manipulation=2, appearance=2, perception=2,
        intelligence=1, wits=3, brawl=4, athletics=2, alertness=2, intimidation=3, streetwise=2, melee=1,
        potence=2, celerity=1, conscience=2, self_control=3, courage=5, willpower=5, humanity=5,
    ),
    "shooter": _sheet(
        Kind.VAMPIRE, "heavy_pistol knife light_vest", 10, "ventrue",
        strength=2, dexterity=4, stamina=2, charisma=2, manipulation=3, appearance=2, perception=4,
        intelligence=2, wits=3, firearms=3, athletics=2, alertness=3, investigation=3, brawl=1, melee=1,
        fortitude=1, dominate=2, conscience=3, self_control=4, courage=3, willpower=5, humanity=7,
    ),
    "duellist": _sheet(
        Kind.VAMPIRE, "rapier stake revolver", 9, "toreador",
        strength=3, dexterity=4, stamina=2, charisma=3, manipulation=2, appearance=4, perception=2,
        intelligence=2, wits=4, melee=4, athletics=3, etiquette=3, expression=2, firearms=1,
        celerity=2, presence=1, conscience=3, self_control=3, courage=4, willpower=6, humanity=6,
    ),
    "prowler": _sheet(
        Kind.VAMPIRE, "claws shotgun thick_clothing", 12, "gangrel",
        strength=3, dexterity=3, stamina=4, charisma=1, manipulation=2, appearance=2, perception=4,
        intelligence=2, wits=3, brawl=3, athletics=2, stealth=3, survival=3, animal_ken=2, firearms=1,
        fortitude=1, protean=2, conscience=3, self_control=3, courage=4, willpower=5, humanity=6,
    ),
}

TEMPLATES = {
    "thug": _sheet(
        Kind.MORTAL, "bat knife",
        strength=3, dexterity=2, stamina=2, wits=2, courage=2, brawl=2, melee=1, athletics=1, willpower=3,
    ),
    "cop": _sheet(
        Kind.MORTAL, "pistol baton light_vest",
        strength=2, dexterity=2, stamina=3, wits=2, courage=3, brawl=2, firearms=2, athletics=2, willpower=4,
    ),
    "hunter": _sheet(
        Kind.MORTAL, "shotgun stake medium_vest",
        strength=3, dexterity=3, stamina=3, wits=3, courage=4, brawl=2, melee=3, firearms=3, athletics=2,
        willpower=7,
    ),
    "ghoul": _sheet(
        Kind.GHOUL, "heavy_pistol brass_knuckles thick_clothing",
        strength=3, dexterity=3, stamina=3, wits=2, courage=3, brawl=3, firearms=2, athletics=2, potence=1,
        fortitude=1, self_control=2, willpower=4,
    ),
    "neonate": _sheet(
        Kind.VAMPIRE, "pistol knife",
        strength=3, dexterity=3, stamina=2, wits=2, courage=3, brawl=2, melee=2, firearms=1, athletics=2,
        celerity=1, self_control=3, willpower=4, humanity=6,
    ),
    "elder": _sheet(
        Kind.VAMPIRE, "sword claws", 7,
        strength=5, dexterity=4, stamina=5, wits=4, courage=5, brawl=4, melee=5, athletics=3, potence=3,
        celerity=2, fortitude=3, self_control=4, willpower=9, humanity=4,
    ),
}
# fmt: on
