"""Every power. A new one is a row here, its name in `vampire.toml` and its words in `vampire.powers.toml`."""

from typing import Any

from core.fight.state import MAX_COMBATANTS
from core.frozen import replace
from core.sheet.sheet import Lasts
from core.vampire.powers.rows import (
    BLOOD,
    SUCCESSES,
    WILLPOWER_LEFT,
    Against,
    Drain,
    HalveBlood,
    Hold,
    Ignite,
    Kill,
    Lay,
    Lower,
    Mark,
    PassFrenzy,
    Per,
    Power,
    PowerOutcome,
    Provoke,
    Reach,
    Reveal,
    Sap,
    Startle,
    Summon,
    Veil,
    Wear,
    Wound,
)
from core.vampire.sheet.gear import WEAPONS, Arms, Weapon
from core.vampire.sheet.health import Harm

TONGUE = Weapon("tongue", Arms.BRAWL, 0, Harm.AGGRAVATED)
COBRA_BITE = Weapon("cobra_bite", Arms.BRAWL, 1, Harm.AGGRAVATED)
_SPIKES = Weapon("spikes", Arms.BRAWL, 1, Harm.LETHAL)
_TENTACLE = Weapon("tentacle", Arms.BRAWL, 1, Harm.LETHAL)
BODY_WEAPONS = {weapon.id: weapon for weapon in (TONGUE, COBRA_BITE, _SPIKES, _TENTACLE)}

SCENE, NIGHT, ENDLESS = Lasts.SCENE, Lasts.NIGHT, Lasts.UNTIL_ENDED
_ANY = MAX_COMBATANTS
_WILL = ("willpower",)
_WP = Against((WILLPOWER_LEFT,))
_SENSES = Against(("perception", "self_control"))
_FIVE_TO_NINE = (7, 5, 6, 8, 9)
_HASTE: dict[str, Any] = {"blood": (1, 2, 3), "turns": (3, 2, 1)}
_INTANGIBLE = (Mark.SHAPE, Mark.INTANGIBLE)
_BEAST = (Mark.SHAPE, Mark.UNARMOURED)
_SWAYED = (Mark.PRESENCE,)
_DAZED = (Mark.DAZED,)
_HIDDEN = Lay("hidden", (ENDLESS,), marks=(Mark.HIDDEN,), on_user=True)
_NOISY: dict[str, Any] = {"pool": ("wits", "stealth"), "difficulty": _FIVE_TO_NINE}
_SPURNED = (Lay("immune_to_presence", (ENDLESS,)),)
_THAUMATURGY: dict[str, Any] = {"pool": _WILL, "blood": 1, "on_botch": (Sap(1, on_user=True),)}
_LIFTED: dict[str, Any] = {"targets": 1, "resisted_by": _WILL, "outcomes": (Hold("bound", endless_from=5),)}

# What a coating of Quietus does when a blow lands.
VENOM = Power(
    "scorpions_touch", _WILL, 6, resisted_by=("stamina", "fortitude"),
    outcomes=(Lay("poisoned", (1, SCENE, NIGHT, ENDLESS), bonuses={"stamina": Per("blood", -1)}),),
)  # fmt: skip
# Effects that the rules lay with no row of their own.
RESISTS_PRESENCE, SEES_UNSEEN, LASHED = "resists_presence", "sees_unseen", "lashed"


def _own(name: str, *span: Lasts, **rest: Any) -> tuple[Lay]:
    return (Lay(name, span or (SCENE,), on_user=True, **rest),)


def _shadow(**bonuses: int) -> tuple[Lay]:
    return _own("shadow_play", bonuses={"shot_at": -1, **bonuses})


def _flames(key: str, difficulty: int, levels: int, soak: int) -> Power:
    outcomes = (Ignite(levels, soak, least=2), Provoke("rotschreck", 7, least=2, only="vampires"))
    return Power(key, difficulty=difficulty, outcomes=outcomes, targets=1)


def _madness(check: str) -> dict[str, tuple[PowerOutcome, ...]]:
    hearers = (Provoke(check, 8, only="vampires"), Provoke(check, only="living"))
    return {"outcomes": (*hearers, Provoke(check, 5, on_user=True, only="vampires"))}


def _potency(generations: int | Per) -> dict[str, tuple[PowerOutcome, ...]]:
    return {"outcomes": (*_own("blood_of_potency", bonuses={"generation": generations}), *_own("potency_spent", NIGHT))}


def _all(*rows: Power, **shared: Any) -> tuple[Power, ...]:
    return tuple(replace(row, **shared) for row in rows)


# fmt: off
# By the trait whose dots give them, the weakest first.
LADDERS: dict[str, tuple[Power, ...]] = {
    "animalism": (
        Power("feral_whispers", ("manipulation", "animal_ken"), (6, 7, 8)),
        Power("beckoning", ("charisma", "survival"), 6),
        Power("quell_the_beast", ("manipulation", "intimidation"), 7,
              (Wear("willpower", Lay("passive"), only="living"),), targets=1,
              ways={"by_fear": {}, "by_soothing": {"pool": ("manipulation", "empathy")}}),
        Power("subsume_the_spirit", ("manipulation", "animal_ken"), 8, subtle=True),
        Power("drawing_out_the_beast", ("manipulation", "self_control"), 8,
              (PassFrenzy(chosen_from=2), Lay("dazed", (1,), marks=_DAZED, on_user=True, least=2, most=2)),
              targets=1, on_failure=(Provoke("frenzy", on_user=True),)),
    ),
    "auspex": _all(
        Power("heightened_senses", ways={
            "sharpen": {"outcomes": _own("heightened_senses", bonuses={"senses_difficulty": Per("auspex", -1)})},
            "pierce": {"pool": ("perception", "awareness"), "difficulty": Veil(7), "targets": 1,
                       "resisted_by": ("manipulation", "subterfuge"), "outcomes": (Reveal(),)},
        }),
        Power("aura_perception", ("perception", "empathy"), 8, targets=1),
        Power("spirits_touch", ("perception", "empathy"), (6, 4, 5, 7, 8, 9)),
        Power("telepathy", ("intelligence", "subterfuge"), _WP, targets=1, on_supernaturals={"willpower": 1}),
        Power("psychic_projection", ("perception", "awareness"), (7, 5, 9), willpower=1),
        subtle=True,
    ),
    "chimerstry": _all(
        Power("ignis_fatuus", willpower=1),
        Power("fata_morgana", willpower=1, blood=1),
        Power("apparition", blood=1),
        Power("permanency", blood=1),
        Power("horrid_reality", ("manipulation", "subterfuge"), _SENSES,
              (Wound(Harm.LETHAL, soaked=False, spares=True),), willpower=2, targets=1),
        subtle=True,
    ),
    "dementation": (
        Power("passion", ("charisma", "empathy"), Against(("humanity",)),
              (Lay("passion", (1, SCENE, NIGHT, ENDLESS)),), targets=1, subtle=True),
        Power("haunting", ("manipulation", "subterfuge"), _SENSES, (Lay("haunting", (NIGHT, ENDLESS)),),
              blood=1, targets=1, subtle=True),
        Power("eyes_of_chaos", ("perception", "occult"), (9, 8, 7, 6), targets=1, subtle=True),
        Power("voice_of_madness", ("manipulation", "empathy"), 7, blood=1, targets=_ANY,
              crowd=tuple(range(1, _ANY)), ways={"rage": _madness("frenzy"), "terror": _madness("rotschreck")}),
        Power("total_insanity", ("manipulation", "intimidation"), _WP,
              (Lay("total_insanity", (1, NIGHT, ENDLESS)),), blood=1, targets=1),
    ),
    "dominate": _all(
        Power("command", ("manipulation", "intimidation"), _WP, (Lay("obeying", (1, 1, 2), marks=_DAZED),)),
        Power("mesmerize", ("manipulation", "leadership"), _WP),
        Power("forgetful_mind", ("wits", "subterfuge"), _WP),
        Power("conditioning", ("charisma", "leadership"), _WP,
              (Wear("self_control", Lay("conditioned", (ENDLESS,)), times=(5, 6, 7, 8, 9, 10)),)),
        Power("possession", ("charisma", "intimidation"), 7,
              (Sap(then=Lay("possessed", (ENDLESS,)), only="living"),), resisted_by=_WILL, willpower=1),
        targets=1, gaze=True, mind_control=True, wards=("immune_to_dominate",),
        on_botch=(Lay("immune_to_dominate", (ENDLESS,)),),
    ),
    "obfuscate": _all(
        Power("cloak_of_shadows", outcomes=_own("cloak_of_shadows")),
        Power("unseen_presence", outcomes=(_HIDDEN,), ways={"quietly": {}, "noisily": _NOISY}),
        Power("mask_of_a_thousand_faces", ("manipulation", "performance"), 7, blood=(0, 1, 2, 3, 4, 5)),
        Power("vanish", ("charisma", "stealth"), Against(("wits", "alertness")), (
            *_own("blurred", bonuses={"attacked": -2}, most=3), replace(_HIDDEN, least=4),
            Startle(9, 5, Lay("dazed", (2,), marks=_DAZED), least=4),
        ), targets=_ANY, reach=Reach.WITNESSES),
        Power("cloak_the_gathering", outcomes=(_HIDDEN, replace(_HIDDEN, on_user=False)), targets="stealth",
              reach=Reach.COMPANIONS, ways={
                  "quietly": {}, "noisily": _NOISY,
                  "masked": {"pool": ("manipulation", "performance"), "difficulty": 7, "outcomes": ()},
              }),
        subtle=True,
    ),
    "obtenebration": (
        Power("shadow_play", blood=1, ways={
            "lurk": {"outcomes": _shadow(stealth=1)},
            "loom": {"outcomes": _shadow(intimidation=1)},
            "smother": {"targets": 1, "outcomes": (*_shadow(), Lay("smothered", bonuses={"soak": -1}))},
        }),
        Power("shroud_of_night", ("manipulation", "occult"), 7,
              (Lay("shrouded", bonuses={"attack": -2, "soak": -2}),), targets=_ANY),
        Power("arms_of_the_abyss", ("manipulation", "occult"), 7,
              (Summon("🐙", "obtenebration", 4, _TENTACLE, on_user=True),), blood=1),
        Power("black_metamorphosis", ("manipulation", "courage"), 7,
              _own("black_metamorphosis", bonuses={"actions": 1, "victims_soak": -2, "intimidation": 3},
                   marks=(Mark.SHAPE,)),
              blood=2, on_botch=(Wound(Harm.LETHAL, 2, soaked=False, on_user=True),)),
        Power("tenebrous_form", outcomes=_own("tenebrous_form", marks=_INTANGIBLE), blood=3),
    ),
    "presence": _all(
        Power("awe", ("charisma", "performance"), 7, (Lay("awed", marks=_SWAYED),), blood=1, targets=_ANY,
              crowd=(1, 2, 6, 20, _ANY)),
        Power("dread_gaze", ("charisma", "intimidation"), Against(("wits", "courage")), (
            Lay("cowed", (1,), Per("successes", -1), marks=_SWAYED),
            Lay("terrified", (1,), marks=(Mark.PRESENCE, Mark.FLEEING), least=3),
        ), targets=1, on_botch=_SPURNED),
        Power("entrancement", ("appearance", "empathy"), _WP, (Lay("entranced", (SCENE, ENDLESS), marks=_SWAYED),),
              blood=1, targets=1, on_botch=_SPURNED),
        Power("summon", ("charisma", "subterfuge"), (5, 4, 7, 8), (Lay("summoned", (NIGHT,), marks=_SWAYED),),
              blood=1, targets=1, on_botch=_SPURNED, subtle=True),
        Power("majesty", outcomes=_own("majesty", marks=(Mark.MAJESTIC,)), willpower=1),
        mind_control=True, wards=("immune_to_presence", RESISTS_PRESENCE),
    ),
    "protean": (
        Power("eyes_of_the_beast", outcomes=_own("eyes_of_the_beast")),
        Power("feral_claws", outcomes=_own("feral_claws", weapon=WEAPONS["claws"]), blood=1),
        Power("earth_meld", outcomes=_own("earth_meld", ENDLESS), blood=1),
        Power("shape_of_the_beast", **_HASTE, ways={
            "wolf_form": {"outcomes": _own("wolf_form", NIGHT, marks=_BEAST, weapon=WEAPONS["claws"])},
            "bat_form": {"outcomes": _own("bat_form", NIGHT, marks=_BEAST, bonuses={"attacked": -2},
                                          ratings={"strength": 1})},
        }),
        Power("mist_form", outcomes=_own("mist_form", marks=_INTANGIBLE), **_HASTE),
    ),
    "quietus": (
        Power("silence_of_death", outcomes=_own("silence_of_death"), blood=1),
        Power("scorpions_touch", outcomes=_own("scorpions_touch", bonuses={"venom": BLOOD}),
              blood=tuple(range(1, 11)), blood_up_to="stamina"),
        Power("dagons_call", ("stamina",), Against(_WILL), (Wound(Harm.LETHAL),), resisted_by=("stamina",),
              willpower=1, targets=1, subtle=True),
        Power("baals_caress", outcomes=_own("baals_caress", bonuses={"burning_hits": BLOOD}), blood=(1, 2, 3, 4, 5)),
        Power("taste_of_death", ("stamina", "athletics"), outcomes=(Wound(Harm.AGGRAVATED),), blood=(1, 2, 3, 4, 5),
              targets=1, reach=Reach.SPIT, rating=Per("blood", 2)),
    ),
    "serpentis": (
        Power("eyes_of_the_serpent", outcomes=(Hold("stunned"),), targets=1,
              on_supernaturals={"pool": _WILL, "difficulty": 9}),
        Power("tongue_of_the_asp", outcomes=_own("tongue_of_the_asp", weapon=TONGUE)),
        Power("skin_of_the_adder", outcomes=_own("skin_of_the_adder", marks=(Mark.ADDER_SKIN,)), blood=1, willpower=1),
        Power("form_of_the_cobra", outcomes=_own("form_of_the_cobra", marks=(Mark.SHAPE,), weapon=COBRA_BITE),
              blood=1, turns=(3,)),
        Power("heart_of_darkness", subtle=True,
              outcomes=_own("heart_of_darkness", ENDLESS, bonuses={"frenzy_difficulty": -2}, marks=(Mark.HEARTLESS,))),
    ),
    "vicissitude": (
        Power("malleable_visage", ("intelligence", "medicine"), 6, blood=(1, 2, 3, 4, 5),
              ways={"new_looks": {}, "likeness": {"pool": ("perception", "medicine"), "difficulty": 8}}),
        Power("fleshcraft", ("dexterity", "medicine"), _FIVE_TO_NINE, (Lower("appearance"),), blood=1, targets=1,
              reach=Reach.TOUCH),
        Power("bonecraft", ("strength", "medicine"), 7, blood=1, ways={
            "maim": {"targets": 1, "reach": Reach.TOUCH,
                     "outcomes": (Wound(Harm.LETHAL), HalveBlood(least=5, only="vampires"))},
            "spikes": {"outcomes": (*_own("spikes", weapon=_SPIKES),
                                    Wound(Harm.LETHAL, 1, soaked=False, on_user=True))},
        }),
        Power("horrid_form", blood=2, outcomes=_own(
            "horrid_form", marks=(Mark.SHAPE,),
            bonuses={"strength": 3, "dexterity": 3, "stamina": 3, "brawl_damage": 1},
            ratings={"charisma": 0, "manipulation": 0, "appearance": 0},
        )),
        Power("bloodform", outcomes=_own("bloodform", marks=_INTANGIBLE)),
    ),
    "path_of_blood": _all(
        Power("taste_for_blood", difficulty=4, targets=1, subtle=True),
        Power("blood_rage", difficulty=5, targets=1, reach=Reach.TOUCH, outcomes=(
            Drain(only="vampires"), Lay("blood_rage", bonuses={"frenzy_difficulty": SUCCESSES}, only="vampires"),
        )),
        Power("blood_of_potency", difficulty=6, spent_by="potency_spent", subtle=True,
              ways={"longer": _potency(-1), "deeper": _potency(Per("successes", -1))}),
        Power("theft_of_vitae", difficulty=7, outcomes=(Drain(drunk=True),), targets=1),
        Power("cauldron_of_blood", difficulty=8, targets=1, reach=Reach.TOUCH, outcomes=(
            Kill(only="living"), Drain(only="vampires"), Wound(Harm.AGGRAVATED, only="vampires"),
        )),
        **_THAUMATURGY,
    ),
    "lure_of_flames": _all(
        _flames("candle", 4, levels=1, soak=3),
        _flames("palm_of_flame", 5, levels=1, soak=4),
        _flames("campfire", 6, levels=2, soak=5),
        _flames("great_bonfire", 7, levels=2, soak=7),
        _flames("inferno", 8, levels=3, soak=9),
        **_THAUMATURGY,
    ),
    "movement_of_the_mind": _all(
        Power("telekinesis_1", difficulty=4),
        Power("telekinesis_2", difficulty=5),
        *(Power(f"telekinesis_{level}", difficulty=level + 3, ways={"a_thing": {}, "a_creature": _LIFTED})
          for level in (3, 4, 5)),
        **_THAUMATURGY,
    ),
    "sepulchre_path": _all(
        Power("witness_of_death", ("perception", "awareness"), 5, subtle=True,
              ways={"see_ghosts": {}, "last_sight": {"pool": ("perception", "occult"), "difficulty": (8, 10)}}),
        Power("summon_soul", ("manipulation", "occult"), Against(_WILL, least=7), blood=1, targets=1),
        Power("compel_soul", ("manipulation", "occult"), 6, resisted_by=_WILL, blood=1, targets=1,
              on_failure=(Sap(on_user=True),)),
        Power("bind_ghost", ("manipulation", "occult"), Against((WILLPOWER_LEFT,), least=4), blood=1, targets=1),
        Power("torment", ("stamina", "empathy"), _WP, (Wound(Harm.LETHAL),), targets=1),
        keepsake=True,
    ),
}
# fmt: on

POWERS = {row.id: row for rows in LADDERS.values() for row in rows}
EFFECTS = {laid.name: laid for row in POWERS.values() for laid in row.lays()}
