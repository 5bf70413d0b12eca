"""The menus of actions and rulings: what is urgent first, then what is common, the rest folded away.

What is legal but could do nothing is left out.
"""

from collections.abc import Iterator

from core.dark_heresy.checks.fate import RestoreFate, SpendFate
from core.dark_heresy.combat import actions, grapple, melee, movement
from core.dark_heresy.combat.attack import FULL_AIM, HALF_AIM
from core.dark_heresy.combat.decisions import Fight
from core.dark_heresy.combat.firearms import ClearJam, Reload
from core.dark_heresy.combat.medicine import FirstAid, Staunch
from core.dark_heresy.combat.turn import helpless
from core.dark_heresy.combat.upkeep import Tire
from core.dark_heresy.events import Health
from core.dark_heresy.powers import powers
from core.dark_heresy.sheet.gear import Harm
from core.dark_heresy.sheet.sheet import COVERS, Fighter
from core.fight import moving
from core.fight.contract import AnyRuleset, Move
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.rulings import Damage, Mend

_AMOUNTS = range(1, 17)


def _paces(name: str) -> Iterator[Move]:
    yield Move(("move", "half"), movement.MoveAction(name, "half"))
    yield Move(("move", "full_action"), movement.MoveAction(name, "full"))
    yield Move(("move", "run"), movement.MoveAction(name, "run"))
    yield Move(("move", "disengage"), movement.MoveAction(name, "disengage"))


def _along_the_line(rules: AnyRuleset, fight: Fight, who: Fighter) -> Iterator[Move]:
    for other in {each.at: each for each in melee.opponents(fight, who)}.values():
        step = movement.MoveAction(who.name, "disengage", away_from=other.name)
        yield Move(("move", "disengage", Who.of(other)), step, at_hand=True)
    yield from moving.moves(rules, fight, who)


def moves(rules: AnyRuleset, fight: Fight, who: Fighter) -> Iterator[Move]:
    name = who.name
    yield Move(("spend_fate", "end_stun"), SpendFate(name, "stun"), telling=True)
    yield from grapple.moves(who)
    yield Move(("extinguish",), actions.Extinguish(name))
    yield Move(("stand",), movement.Stand(name))
    for weapon in who.sheet.arsenal:
        yield Move(("pick_up", weapon), actions.Ready(name, weapon))
        yield Move(("clear_jam", weapon), ClearJam(name, weapon))
        yield Move(("reload", weapon), Reload(name, weapon))
    yield from powers.moves(who)
    yield Move(("brace",), movement.Brace(name))
    if who.sheet.stance.aim < HALF_AIM:
        yield Move(("take_aim", "half_aim"), actions.Aim(name))
    if who.sheet.stance.aim < FULL_AIM:
        yield Move(("take_aim", "full_aim"), actions.Aim(name, full=True))
    yield from _along_the_line(rules, fight, who) if fight.has_distances else _paces(name)
    for cover in COVERS:
        yield Move(("take_cover", cover), movement.TakeCover(name, cover), telling=bool(who.sheet.cover))
    untrained = "medicae" not in who.sheet.skills
    # The label would tell of an NPC's skills.
    labelled = untrained and not who.npc and fight.revision >= Since.TRAINING_REQUIRED
    medicine = "untrained_medicine" if labelled else "medicine"
    for other in fight.combatants:
        if other.side == who.side:
            yield Move((medicine, "staunch", Who.of(other)), Staunch(name, other.name, untrained))
            yield Move((medicine, "first_aid", Who.of(other)), FirstAid(name, other.name, untrained))
        elif not helpless(other):
            if who.sheet.stance.feinted != other.id:
                yield Move(("tactics", "feint", Who.of(other)), actions.Feint(name, other.name))
            yield Move(("tactics", "knock_down", Who.of(other)), actions.KnockDown(name, other.name))
    yield from grapple.grabs(fight, who)
    yield Move(("tactics", "defensive_stance"), actions.DefensiveStance(name))
    yield Move(("tactics", "delay"), actions.Delay(name))
    yield Move(("spend_fate", "recover"), SpendFate(name, "wounds"), telling=True)
    yield Move(("other", "ready"), actions.Ready(name))
    yield Move(("other", "half"), actions.Other(name))
    yield Move(("other", "full_action"), actions.Other(name, full=True))
    yield Move(("other", "auto_react_on"), actions.AutoReact(name))
    yield Move(("other", "auto_react_off"), actions.AutoReact(name, on=False))


def rulings(who: Fighter) -> Iterator[Move]:
    name, sheet = who.name, who.sheet
    if sheet.dead:
        return
    for harm in Harm:
        for amount in _AMOUNTS:
            yield Move(("damage", harm, amount), Damage(name, amount, harm))
    if Health.of(sheet).looks != "unhurt":
        for amount in _AMOUNTS:
            yield Move(("mend", amount), Mend(name, amount))
    for cover in (0, *COVERS):
        step = movement.SetCover(name, cover)
        yield Move(("set_cover", cover), step, telling=bool(cover and sheet.cover), needs_turns=True)
    yield Move(("fatigue", "one_more"), Tire(name, 1))
    # Leaving it out would tell that an NPC has no Fatigue.
    if sheet.fatigue or who.npc:
        yield Move(("fatigue", "one_less"), Tire(name, -1))
    yield Move(("restore_fate",), RestoreFate(name), telling=True)
