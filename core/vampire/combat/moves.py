"""The menus of actions and rulings, the commonest first. What is legal but could do nothing is left out."""

from collections.abc import Iterator

from core.chronicle.checks import Check
from core.chronicle.rolls import Roll
from core.fight.contract import Move
from core.fight.events import Who
from core.fight.rulings import Damage, Mend
from core.vampire.checks import beast, bonds
from core.vampire.checks.named_checks import DEFIANCE, ROTSCHRECK
from core.vampire.combat import actions, banes, blood, flight, grapple
from core.vampire.combat.cover import SetCover, TakeCover
from core.vampire.events import Health
from core.vampire.sheet.gear import PARTS_OF_THE_BODY
from core.vampire.sheet.health import BOXES, Harm
from core.vampire.sheet.sheet import MAX_COVER, Fight, Fighter, Status

HARMS = (Harm.LETHAL.value, Harm.BASHING.value, Harm.AGGRAVATED.value)


def _has_turns(who: Fighter) -> bool:
    out = who.sheet.status in (Status.DEAD, Status.TORPOR) or who.fled or who.away
    return not out and (who.sheet.vampire or who.sheet.status is Status.ACTIVE)


def moves(fight: Fight, who: Fighter) -> Iterator[Move]:
    name, sheet = who.name, who.sheet
    others = [other for other in fight.combatants if other is not who]
    risk = sheet.risk_of_spending

    yield from grapple.moves(fight, who)
    openly_ruled_by = beast.ruled_by(who.without_unrevealed_effects())
    yield Move(("take_control",), beast.TakeControl(name), telling=True, at_hand=bool(openly_ruled_by))
    yield Move(("ride_the_beast",), beast.TakeControl(name, instinct=True), telling=True, at_hand=bool(openly_ruled_by))
    if any(bonds.step(sheet, other.name) >= bonds.PROTECTIVE for other in others) and not who.has(bonds.DEFIANT):
        yield Move(("defy",), Roll(name, Check((DEFIANCE,), 0)), telling=True)
    affordable = range(1, sheet.limits.per_turn + 1)
    for levels in affordable:
        yield Move(("heal", levels), blood.Heal(name, levels), telling=True, risk=risk(levels))
    for dots in range(1, sheet["celerity"] + 1):
        yield Move(("quicken", dots), blood.Celerity(name, dots), telling=True, risk=risk(dots))
    for trait in blood.PHYSICAL:
        for dots in affordable:
            yield Move(("raise", trait, dots), blood.Raise(name, trait, dots), telling=True, risk=risk(dots))
    # Leaving Dodge out would tell that an NPC has no Defense to double.
    if (sheet.defense or who.npc) and not (sheet.stance.dodging or sheet.stance.all_out):
        yield Move(("evade",), actions.Dodge(name))
    if sheet.stance.aim < actions.MOST_AIM and any(weapon not in PARTS_OF_THE_BODY for weapon in sheet.arsenal):
        yield Move(("take_aim",), actions.Aim(name))
    for cover in range(1, MAX_COVER + 1):
        yield Move(("take_cover", cover), TakeCover(name, cover), telling=bool(sheet.cover))
    yield from grapple.grabs(fight, who)
    yield Move(("run_away",), flight.RunAway(name), at_hand=openly_ruled_by == ROTSCHRECK)
    for other in others:
        yield Move(("drive_stake", Who.of(other)), actions.Stake(name, other.name))
        yield Move(("pull_stake", Who.of(other)), actions.PullStake(name, other.name))
        if _has_turns(other):
            yield Move(("delay", "after", Who.of(other)), actions.Delay(name, other.name))
        for points in range(1, blood.MOST_IN_A_DRAUGHT + 1):
            yield Move(("feed", Who.of(other), points), blood.Feed(name, other.name, points), telling=True)
        # Whether an NPC has room for blood is a secret, unless they lie in torpor for want of it.
        if not other.npc or (other.sheet.vampire and other.sheet.blood == 0):
            yield Move(("give_blood", Who.of(other)), blood.GiveBlood(name, other.name), telling=True, risk=risk(1))
    yield Move(("other",), actions.Other(name))


def rulings(who: Fighter) -> Iterator[Move]:
    name, sheet = who.name, who.sheet
    if sheet.status is Status.DEAD:
        return
    for harm in HARMS:
        for levels in range(1, BOXES + 1):
            yield Move(("damage", harm, levels), Damage(name, levels, harm))
    if Health.of(sheet).looks != "unhurt":
        for levels in range(1, BOXES + 1):
            yield Move(("mend", levels), Mend(name, levels))
    for cover in range(MAX_COVER + 1):
        yield Move(("set_cover", cover), SetCover(name, cover), telling=bool(cover and sheet.cover), needs_turns=True)
    if sheet.can_rise:
        yield Move(("wake",), banes.Wake(name))
    for bane in banes.BANES:
        yield Move(("banes", bane, "put_out"), banes.Expose(name, bane, 0), needs_turns=True)
        if bane == "sunlight" and not (sheet.vampire or who.npc):
            continue
        for levels in range(1, banes.MOST_LEVELS + 1):
            for difficulty in banes.DIFFICULTIES:
                path = ("banes", bane, f"levels_{levels}", difficulty)
                yield Move(path, banes.Expose(name, bane, levels, difficulty), needs_turns=True)
