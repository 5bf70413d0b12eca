"""Dark Heresy, first edition."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from core.chronicle import listing as chronicle
from core.chronicle.checks import CheckResult
from core.dark_heresy.checks import fate, madness_events, named_checks
from core.dark_heresy.checks.checks import Checked, DarkHeresyChecks, initiative_sum
from core.dark_heresy.checks.madness import with_traumas
from core.dark_heresy.checks.scoring import DarkHeresyEfforts
from core.dark_heresy.combat import (
    actions,
    firearms,
    grapple,
    medicine,
    melee,
    movement,
    moves,
    ranges,
    reactions,
    upkeep,
)
from core.dark_heresy.combat.attack import Attack
from core.dark_heresy.combat.decisions import Decision, Fight
from core.dark_heresy.combat.free_attacks import FreeAttack
from core.dark_heresy.combat.options import OUTNUMBERING, Mode, Options, Range, rate
from core.dark_heresy.combat.tactic import DarkHeresyTactic
from core.dark_heresy.combat.turn import PARALYSED, NoAction, Scene, report_health, spend_fate
from core.dark_heresy.combat.wounds import inflict
from core.dark_heresy.creation.rules import DarkHeresyCreation
from core.dark_heresy.events import EVENTS, DeedNotice
from core.dark_heresy.powers import events as psychic_events
from core.dark_heresy.powers import sustaining
from core.dark_heresy.powers.powers import Invoke, PsychicPowers
from core.dark_heresy.sheet.downtime import DarkHeresyDowntime
from core.dark_heresy.sheet.experience import DarkHeresyExperience
from core.dark_heresy.sheet.form import DarkHeresyForm
from core.dark_heresy.sheet.gear import Harm, Location, Weapon
from core.dark_heresy.sheet.sheet import COVERS, Fighter, Sheet, Stance, Status
from core.fight import contract
from core.fight.contract import Choice, Move, Ruleset, Step
from core.fight.distance import REACH
from core.fight.events import Who
from core.fight.state import Setting
from core.fight.sums import Sum, open_terms
from core.frozen import replace

HOUSE_RULES: dict[str, tuple[Setting, ...]] = {"sudden_death": (False, True), "npc_fury": (False, True)}
_STEPS = (
    upkeep.Start, Attack, reactions.React, reactions.Decide, reactions.Catch, FreeAttack, fate.Retry,
    actions.Aim, actions.DefensiveStance, actions.Feint, actions.KnockDown, actions.Ready, actions.Extinguish,
    actions.Delay, actions.Interrupt, actions.Other, actions.AutoReact,
    grapple.Grapple, contract.Use, Invoke,
    movement.MoveAction, movement.Stand, movement.Brace, movement.TakeCover, movement.SetCover,
    named_checks.Frighten, named_checks.FateOnFear,
    firearms.Reload, firearms.ClearJam, medicine.FirstAid, medicine.Staunch, medicine.ExtendedCare,
    fate.SpendFate, fate.FateOnTest, fate.Recover, fate.FateInitiative, fate.RestoreFate, upkeep.Tire,
)  # fmt: skip


def _disabling(who: Fighter) -> tuple[str, ...]:
    """The conditions that would cost them their turns. A stunned player with a Fate point gets one to spend it in."""
    if named_checks.may_reroll(who):
        return ()
    always = ("helpless", "sobbing", "unresponsive")
    return (*always, "stunned") if who.npc or not who.sheet.fate_left else always


class DarkHeresy(Ruleset[Sheet, Decision]):
    id = "dark_heresy"
    form = DarkHeresyForm()
    checks = DarkHeresyChecks()
    efforts = DarkHeresyEfforts()
    downtime = DarkHeresyDowntime()
    experience = DarkHeresyExperience()
    creation = DarkHeresyCreation()
    tactic = DarkHeresyTactic()
    powers = PsychicPowers()
    fight_type = Fight
    start = upkeep.Start
    move = movement.MoveAction
    steps = (*_STEPS, *chronicle.STEPS)
    events = (*EVENTS, Checked, *madness_events.EVENTS, *psychic_events.EVENTS, *chronicle.EVENTS)
    notice = DeedNotice
    house_rules = HOUSE_RULES
    conditions = ("helpless", "stunned", "prone", "pinned", "blinded", "on_fire", "blood_loss", "surprised")
    damage_types = tuple(harm.value for harm in Harm)
    covers = COVERS
    has_reactions = True
    modifier_step = 10
    lasting_refusals = (firearms.NoShot.DROPPED, firearms.NoShot.EMPTY, firearms.NoShot.JAMMED, NoAction.NO_FATE)
    rare_options = ("called", "fate", "outnumbering", "into_melee", "light")

    begin_round = staticmethod(upkeep.begin_round)
    end_turn = staticmethod(upkeep.end_turn)
    choices = staticmethod(reactions.choices)
    automatic = staticmethod(reactions.automatic)
    paces = staticmethod(movement.paces)
    mend = staticmethod(medicine.heal)

    def catch_unawares(self, by: tuple[str, ...], caught: tuple[str, ...]) -> Step:
        return upkeep.Start(caught)

    def preparations(self, who: Fighter) -> Iterator[Choice]:
        yield Choice("fate_initiative", fate.FateInitiative(who.name))

    def initiative(self, scene: Scene, who: Fighter) -> tuple[Sum, int]:
        if who.sheet.stance.fated_initiative and who.sheet.fate_left:
            spend_fate(scene, who)
            die = ("fate", 10)
        else:
            die = ("d10", scene.dice.roll(f"initiative:{who.name}", 10))
        return open_terms(die) + initiative_sum(who.sheet), who.sheet["agility"]

    def standing(self, who: Fighter) -> bool:
        return who.sheet.status is Status.ACTIVE and not (who.effects and who.has_indefinitely(*_disabling(who)))

    def alive(self, sheet: Sheet) -> bool:
        return not sheet.dead

    def wounds(self, sheet: Sheet) -> int:
        return sheet.wounds_lost + sheet.critical

    def may_act(self, fight: Fight, who: Fighter) -> bool:
        stance = who.sheet.stance
        if stance.halves + stance.attacks_left <= 0 or (who.has(*PARALYSED) and not named_checks.may_reroll(who)):
            return False
        return not who.has("surprised", *_disabling(who))

    def begin_turn(self, scene: Scene, who: Fighter) -> None:
        upkeep.begin_turn(scene, who)
        if who.sheet.powers:
            sustaining.begin_turn(scene, scene.now(who))

    def review(self, scene: Scene) -> None:
        """It runs several times a step, so one quick pass first finds what there is to review."""
        if scene.fight.awaited:
            reactions.review(scene)
        sustained = held = engaged = False
        for who in scene.fight.combatants:
            for effect in who.effects:
                sustained = sustained or bool(effect.source or who.sheet.powers)
            if who.held or who.holding:
                held = True
            if who.at is not None or who.sheet.stance.melee:
                engaged = True
        if sustained:
            sustaining.review(scene)
        if held:
            grapple.review(scene)
        if engaged:
            melee.review(scene)

    def interjections(self, fight: Fight) -> Iterator[Choice]:
        yield from named_checks.interjections(fight)
        if fight.retry:
            who = fight[fight.retry.who]
            yield Choice("retry", fate.Retry(who.name), about=Who.of(who))
        for who in fight.combatants:
            if who.sheet.stance.delayed:
                yield Choice("interrupt", actions.Interrupt(who.name), about=Who.of(who))

    def fear_test(self, fight: Fight) -> named_checks.Frighten | None:
        return named_checks.worst_fright(fight)

    def pay_for_retry(self, scene: Scene, who: Fighter) -> None:
        spend_fate(scene, who)

    def second_chance(self, who: Fighter, result: CheckResult) -> Choice | None:
        if who.npc or who.sheet.dead or not who.sheet.fate_left or not isinstance(result, Checked):
            return None
        if result.named and not named_checks.stands(who, result.reprieve):
            return None
        return Choice("extra_degree" if result.passed else "retry", fate.FateOnTest(who.name, result))

    def treatments(self, medic: Fighter, patients: Sequence[Fighter]) -> Iterator[Choice]:
        for each in patients:
            yield Choice("staunch", medicine.Staunch(medic.name, each.name), about=Who.of(each))
            yield Choice("first_aid", medicine.FirstAid(medic.name, each.name), about=Who.of(each))
        in_need = tuple(each.name for each in patients if medicine.needs_care(each.sheet))
        yield Choice("extended_care", medicine.ExtendedCare(medic.name, in_need))

    def recovery(self, who: Fighter) -> Step | None:
        return fate.Recover(who.name) if who.sheet.can_be_healed and who.sheet.fate_left else None

    def weapons(self, who: Fighter) -> Sequence[str]:
        sheet = who.sheet

        def worth(weapon: Weapon) -> tuple[bool, float]:
            damage = weapon.mean_damage + weapon.melee * sheet.bonus("strength")
            return not weapon.scarce, damage * sheet["weapon_skill" if weapon.melee else "ballistic_skill"]

        return [weapon.id for weapon in sorted(sheet.arsenal.values(), key=worth, reverse=True)]

    def proposals(self, fight: Fight, by: Fighter, target: str, weapon: str) -> Iterator[Attack]:
        last = by.last_attack.options if by.last_attack else {}
        modes, band = [Mode(str(last.get("mode", Mode.STANDARD))), Mode.STANDARD], Range.NORMAL
        if held := by.sheet.arsenal.get(weapon):
            other = fight.named(target)
            band = ranges.preset(fight, by, other, held)
            modes += [mode for mode in (Mode.FULL_AUTO, Mode.SEMI_AUTO) if rate(held, mode)]
            if held.melee and movement.can_strike(fight, by, other, Mode.CHARGE):
                modes.append(Mode.CHARGE)
        for mode in modes:
            yield Attack(by.name, target, weapon, Options(mode, band, aim=True)).with_blast(fight)

    def known_apart(self, fight: Fight, attack: contract.Attack) -> int | None:
        by = fight.named(attack.by)
        chosen, weapon = by.sheet.stance.ranges.get(fight.named(attack.target).id), by.sheet.arsenal.get(attack.weapon)
        if chosen and weapon and weapon.melee and chosen.metres - REACH > movement.span(fight, by, movement.CHARGE):
            return chosen.metres
        return None

    def options(self, fight: Fight, attack: contract.Attack) -> Mapping[str, Sequence[Setting]]:
        assert isinstance(attack, Attack)
        by, shot, flag = fight.named(attack.by), attack.shot(fight), (False, True)
        if not shot.rolled:
            return {"mode": tuple(Mode), "called": (None, *Location)}
        offered: dict[str, Sequence[Setting]] = {
            "mode": tuple(Mode),
            "range": tuple(Range),
            "aim": flag if attack.has_spare_half(by, shot.closes) else (),
            "called": (None, *Location),
            "fate": () if by.npc else flag,
            "outnumbering": tuple(OUTNUMBERING),
            "into_melee": flag,
            "light": (None, "fog", "darkness"),
        }
        return {key: each for key, each in offered.items() if not (fight.has_distances and key in attack.worked_out)}

    def moves(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        return moves.moves(self, fight, who)

    def rulings(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        return moves.rulings(who)

    def damage(self, scene: Scene, who: Fighter, amount: int, kind: str) -> None:
        inflict(scene, who, amount, Harm(kind))
        report_health(scene, who)

    def after_fight(self, sheet: Sheet) -> Sheet:
        """Narrative time returns, and the unconscious come round."""
        sheet = with_traumas(sheet)
        return replace(sheet, cover=0, stance=Stance(), fatigue=min(sheet.fatigue, sheet.bonus("toughness")))

    def relations(self, fight: Fight, who: Fighter) -> dict[str, list[str]]:
        return {"melee": sorted(each.name for each in melee.opponents(fight, who))}

    def outcome(self, who: Fighter) -> dict[str, Any]:
        sheet = who.sheet
        return {
            "status": sheet.status.value,
            "wounds_lost": sheet.wounds_lost,
            "critical": sheet.critical,
            "fatigue": sheet.fatigue,
            "ammo": {weapon.id: sheet.rounds(weapon) for weapon in sheet.weapons if weapon.clip},
            "jammed": [key for key in sheet.arsenal if key in sheet.jammed],
            "fate_left": sheet.fate_left,
            "cover": sheet.cover,
            "metres": sheet.stance.metres,
            "weapons": [weapon.id for weapon in sheet.weapons],
            "injuries": [injury.kind for injury in sheet.injuries],
        }
