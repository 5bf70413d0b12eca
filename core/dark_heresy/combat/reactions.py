"""Answering a hit, and the other decisions that a fight waits for."""

from typing import Literal

from core.dark_heresy.checks.d100 import chance, roll_test, target_number
from core.dark_heresy.combat import free_attacks, grapple, movement
from core.dark_heresy.combat.damage import land
from core.dark_heresy.combat.decisions import Asks, Blow, Decision, Fight, Reaction
from core.dark_heresy.combat.turn import PARALYSED, Scene, asked, helpless, report_health, roll, spend_fate, target_of
from core.dark_heresy.combat.wounds import destroy_weapon
from core.dark_heresy.events import Deed, Hits
from core.dark_heresy.sheet.gear import Quality, Weapon
from core.dark_heresy.sheet.sheet import Fighter, Footing
from core.fight.contract import Choice, Step
from core.fight.events import Who
from core.fight.sums import Sum
from core.frozen import replace
from core.refusal import Why, require

_TALENTS = {Reaction.DODGE: "step_aside", Reaction.PARRY: "wall_of_steel"}
POWER_FIELD_CHANCE = 75


def _parrying_weapon(who: Fighter) -> Weapon | None:
    usable = (
        weapon
        for weapon in who.sheet.weapons
        if weapon.melee
        and weapon.id not in ("unarmed", *who.sheet.stance.dropped)
        and not (weapon.has(Quality.UNWIELDY) or weapon.has(Quality.NATURAL))
    )
    return max(usable, key=lambda weapon: (weapon.parry_bonus, weapon.has(Quality.POWER_FIELD)), default=None)


def _pays_with(who: Fighter, reaction: Reaction) -> str | None:
    """A talent's extra Dodge or Parry is spent before the Reaction."""
    talent, spent = _TALENTS.get(reaction), who.sheet.stance.reactions_spent
    if talent in who.sheet.talents and talent not in spent:
        return talent
    return None if "reaction" in spent else "reaction"


def _number(who: Fighter, reaction: Reaction) -> Sum:
    guarded = ("guarded", 10 * (who.sheet.stance.footing is Footing.GUARDED))
    if reaction is Reaction.AVOID:
        return target_number(who, "agility", *grapple.resisting(who))
    if reaction is Reaction.DODGE:
        return target_number(who, "dodge", guarded, (who.known_as("prone"), -20 * who.has("prone")))
    weapon = _parrying_weapon(who)
    balance = [(weapon.id, weapon.parry_bonus)] if weapon else []
    return target_number(who, "weapon_skill", guarded, *balance, also=("parry",))


def possible(who: Fighter, blow: Blow) -> list[Reaction]:
    open_to_it = who.has("surprised", "stunned", *PARALYSED) or who.sheet.stance.footing is Footing.ALL_OUT
    if blow.unavoidable or open_to_it or helpless(who) or who.sheet.dead or who.grappling:
        return []
    if blow.grab:
        return [Reaction.AVOID] if _pays_with(who, Reaction.AVOID) else []
    parries = blow.weapon.melee and not blow.weapon.has(Quality.FLEXIBLE) and _parrying_weapon(who)
    return [each for each in (Reaction.DODGE, *([Reaction.PARRY] if parries else [])) if _pays_with(who, each)]


def _land(scene: Scene, who: Fighter, blow: Blow) -> None:
    (grapple.take_hold if blow.grab else land)(scene, who, blow)


def _ask_first(scene: Scene, decision: Decision) -> None:
    scene.fight = replace(scene.fight, awaited=(decision, *scene.fight.awaited))


def _recall(scene: Scene, who: Fighter, blow: Blow) -> None:
    """After a group's volley, each blow is answered long after it was told."""
    leaving = any(each.asks is Asks.DEPARTURE for each in scene.fight.awaited)
    if scene.fight.turn != blow.by_id and not leaving:
        scene.notice(Deed.BLOW_RECALLED, who, other=blow.by.name)


def _try(scene: Scene, who: Fighter, blow: Blow, reaction: Reaction, *, may_ask_fate: bool) -> None:
    result = roll_test(scene, who, "reaction", reaction, _number(who, reaction))
    if not result.passed and may_ask_fate:
        return _ask_first(scene, Decision(who.id, Asks.FATE, blow, failed=reaction))
    if result.passed:
        cancelled = 1 + (result.degrees or 0) if reaction is Reaction.DODGE else len(blow.hits)
        blow = replace(blow, hits=blow.hits[: max(len(blow.hits) - cancelled, 0)])
        if blow.hits:
            scene.tell(Hits(Who.of(who), len(blow.hits)))
        if reaction is Reaction.PARRY:
            _shear(scene, who, blow)
    return _land(scene, who, blow)


def _shear(scene: Scene, who: Fighter, blow: Blow) -> None:
    parrying, attacker = _parrying_weapon(who), scene.fight.get(blow.by_id)
    powered = parrying and parrying.has(Quality.POWER_FIELD) and not blow.weapon.has(Quality.POWER_FIELD)
    at_risk = attacker and powered and blow.weapon.id != "unarmed" and not blow.weapon.has(Quality.NATURAL)
    if attacker and at_risk and roll(scene, "power_field", "power_field", 1, 100) <= POWER_FIELD_CHANCE:
        destroy_weapon(scene, attacker, blow.weapon.id)


class React(Step):
    do = "react"
    by: str
    with_: Reaction

    def play(self, scene: Scene) -> None:
        who, decision = asked(scene, self.by, Asks.REACTION)
        assert decision.blow
        _recall(scene, who, decision.blow)
        # One answer serves for all the hits of a volley.
        if awaited := scene.fight.awaited:
            rest = (replace(each, answered=self.with_) if each.who == who.id else each for each in awaited)
            scene.fight = replace(scene.fight, awaited=tuple(rest))
        if self.with_ is Reaction.NONE:
            if not decision.blow.grab:
                scene.notice(Deed.TOOK_HIT, who)
            return _land(scene, who, decision.blow)
        require(self.with_ in possible(who, decision.blow), Why.BAD_OPTION, key=self.with_)
        spent = (*who.sheet.stance.reactions_spent, _pays_with(who, self.with_))
        who = scene.restance(who, reactions_spent=spent, aim=0)
        return _try(scene, who, decision.blow, self.with_, may_ask_fate=who.sheet.fate_left > 0)


class Decide(Step):
    """Whether to use Fate: on a failed reaction, or against death."""

    do = "decide"
    by: str
    answer: Literal["fate", "accept"]

    def play(self, scene: Scene) -> None:
        who, decision = asked(scene, self.by, Asks.FATE, Asks.BURN)
        if decision.blow and decision.failed and self.answer == "fate":
            _try(scene, spend_fate(scene, who), decision.blow, decision.failed, may_ask_fate=False)
        elif decision.blow:
            _land(scene, who, decision.blow)
        elif self.answer == "fate":
            scene.write(who, who.sheet.with_fate_burnt())
            scene.restance(who, knocked_out=True)
            scene.notice(Deed.BURNT_FATE, who)
            report_health(scene, who)
        else:
            scene.notice(Deed.SUCCUMBED, who)


class Catch(Step):
    """Tick or untick someone near a stray grenade. With no `who`, it goes off."""

    do = "catch"
    by: str
    who: str | None = None

    def play(self, scene: Scene) -> None:
        _, decision = asked(scene, self.by, Asks.STRAY)
        if self.who:
            caught = set(decision.caught) ^ {target_of(scene.fight, self.who).id}
            return _ask_first(scene, replace(decision, caught=tuple(sorted(caught))))
        for each in decision.caught:
            if scene.fight.get(each):
                scene.ask(Decision(each, Asks.REACTION, decision.blow))
        return None


def choices(fight: Fight) -> list[Choice]:
    decision = fight.awaited[0]
    who, blow = fight[decision.who], decision.blow
    if decision.asks is Asks.FREE_ATTACK:
        return free_attacks.choices(fight, decision)
    if decision.asks is Asks.STRAY:
        near = (each for each in fight.combatants if not each.sheet.dead and not each.fled)
        ticks = [
            Choice("", Catch(who.name, each.name), about=Who.of(each), ticked=each.id in decision.caught)
            for each in near
        ]
        return [*ticks, Choice("explode", Catch(who.name))]
    if blow is None:
        death = Choice("accept_death", Decide(who.name, "accept"), fatal=True)
        return [Choice("burn_fate", Decide(who.name, "fate")), death]
    if decision.failed:
        again = Choice("reroll", Decide(who.name, "fate"), chance(_number(who, decision.failed)))
        return [again, Choice("accept", Decide(who.name, "accept"))]
    tries = [Choice(each, React(who.name, each), chance(_number(who, each))) for each in possible(who, blow)]
    return [*tries, Choice("be_grabbed" if blow.grab else "take_the_hit", React(who.name, Reaction.NONE))]


def _is_a_choice(fight: Fight, decision: Decision) -> bool:
    who = fight[decision.who]
    match decision.asks:
        case Asks.REACTION:
            return bool(decision.blow and possible(who, decision.blow))
        case Asks.FATE:
            return bool(who.sheet.fate_left) and not who.sheet.dead
        case Asks.BURN:
            return who.sheet.dead and bool(who.sheet.fate)
        case Asks.FREE_ATTACK:
            return free_attacks.is_open(fight, decision)
    return decision.asks is Asks.STRAY


def review(scene: Scene) -> None:
    while (decision := scene.fight.question) and not _is_a_choice(scene.fight, decision):
        who, blow = scene.fight[decision.who], decision.blow
        scene.answered()
        if decision.asks is Asks.DEPARTURE:
            movement.resume(scene, decision)
        elif blow:
            if not who.sheet.dead:
                _recall(scene, who, blow)
            _land(scene, who, blow)


def likeliest(fight: Fight) -> React:
    """The reaction with the best chance."""
    decision = fight.awaited[0]
    assert decision.blow
    who = fight[decision.who]
    found = possible(who, decision.blow) or [Reaction.NONE]
    # A lone reaction's chance is not worked out: a forecast asks this at every hit.
    best = found[0] if len(found) == 1 else max(found, key=lambda each: chance(_number(who, each)))
    return React(who.name, best)


def automatic(fight: Fight) -> Step | None:
    """Burning Fate is for good, so that is never decided for anyone."""
    decision = fight.question
    if decision is None:
        return None
    who = fight[decision.who]
    if decision.asks is Asks.FATE and (who.npc or who.away):
        return Decide(who.name, "accept")
    if decision.asks is Asks.FREE_ATTACK and (who.npc or who.away or who.sheet.auto_react):
        return choices(fight)[0].step
    if decision.asks is Asks.REACTION and decision.answered is Reaction.NONE:
        return React(who.name, Reaction.NONE)
    if decision.asks is Asks.REACTION and (who.npc or who.away or who.sheet.auto_react or decision.answered):
        return likeliest(fight)
    return None
