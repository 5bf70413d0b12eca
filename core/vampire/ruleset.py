"""Vampire: The Masquerade, with old World of Darkness health and the new one's order of combat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from core.chronicle import listing as chronicle
from core.chronicle.checks import Settings
from core.fight import contract, moving
from core.fight.contract import Move, Ruleset, Step
from core.fight.events import Who
from core.fight.revisions import Since
from core.fight.state import Setting
from core.fight.sums import Sum, open_terms, total
from core.fight.turns import Start
from core.frozen import replace
from core.vampire.checks import beast, beast_events, bonds
from core.vampire.checks.checks import Checked, initiative_sum
from core.vampire.checks.consequences import VampireChecks
from core.vampire.checks.scoring import VampireEfforts
from core.vampire.combat import actions, banes, blood, flight, grapple, movement, moves
from core.vampire.combat.ambush import Ambush, can_be_made
from core.vampire.combat.attack import Attack, fitting, own_dice
from core.vampire.combat.cover import SetCover, TakeCover
from core.vampire.combat.tactic import VampireTactic
from core.vampire.combat.turn import NoAction, Scene, change_health, wound
from core.vampire.creation.steps import VampireCreation
from core.vampire.events import EVENTS, Deed, DeedNotice, Wounded
from core.vampire.house_rules import BY_THE_BOOK, HOUSE_RULES
from core.vampire.powers import events as power_events
from core.vampire.powers import states, upkeep
from core.vampire.powers.rows import Mark
from core.vampire.powers.using import VampirePowers
from core.vampire.sheet.downtime import VampireDowntime
from core.vampire.sheet.experience import VampireExperience
from core.vampire.sheet.form import VampireForm
from core.vampire.sheet.health import Harm
from core.vampire.sheet.sheet import MAX_COVER, Decision, Fight, Fighter, FreeAttack, Sheet, Stance, Status

_STEPS = (
    Start, Ambush, Attack, TakeCover, SetCover, banes.Expose, banes.Wake,
    contract.Use, upkeep.ShakeOff,
    grapple.Grapple, flight.RunAway, flight.Pursue, movement.MoveAction,
    blood.Heal, blood.Raise, blood.Celerity, blood.Feed, blood.GiveBlood, beast.TakeControl,
    actions.Dodge, actions.Aim, actions.Delay, actions.Stake, actions.PullStake, actions.Other,
)  # fmt: skip


def weapon_pools(sheet: Sheet, house_rules: Settings) -> dict[str, int]:
    """Each weapon's dice, before wounds and the target."""
    return {
        key: sum(own_dice(sheet, weapon, house_rules).values()) + weapon.rating for key, weapon in sheet.arsenal.items()
    }


class Vampire(Ruleset[Sheet, Decision]):
    id = "vampire"
    form = VampireForm()
    checks = VampireChecks()
    efforts = VampireEfforts()
    fight_type = Fight
    powers = VampirePowers()
    downtime = VampireDowntime()
    experience = VampireExperience()
    creation = VampireCreation()
    tactic = VampireTactic()
    start = Start
    move = movement.MoveAction
    steps = (*_STEPS, *chronicle.STEPS)
    events = (
        *EVENTS,
        *beast_events.EVENTS,
        flight.Sprinted,
        grapple.KissResisted,
        Checked,
        *power_events.EVENTS,
        *chronicle.EVENTS,
    )
    notice = DeedNotice
    house_rules = HOUSE_RULES
    conditions = ("stunned", "bound", "immobilised", "frenzy")
    damage_types = moves.HARMS
    covers = tuple(range(1, MAX_COVER + 1))
    modifier_step = 1
    telling_options = ("willpower",)
    lasting_refusals = (NoAction.NO_WILLPOWER, blood.NoBlood.NOT_ENOUGH)

    end_turn = staticmethod(upkeep.end_turn)
    paces = staticmethod(movement.paces)
    choices = staticmethod(flight.choices)

    def catch_unawares(self, by: tuple[str, ...], caught: tuple[str, ...]) -> Step:
        return Ambush(by, caught)

    def suggested_rules(self, fight: Fight) -> Iterator[str]:
        # An NPC's Disciplines are a secret that the offer would give away.
        if any(not who.npc and (who.sheet["potence"] or who.sheet["celerity"]) for who in fight.combatants):
            yield "physical_disciplines"

    def initiative(self, scene: Scene, who: Fighter) -> tuple[Sum, int]:
        own = initiative_sum(who.sheet, scene.fight.house_rules)
        return open_terms(("d10", scene.dice.roll(f"initiative:{who.name}", 10))) + own, total(own)

    def standing(self, who: Fighter) -> bool:
        sheet = who.sheet
        awake = sheet.status is Status.ACTIVE or (sheet.status is Status.INCAPACITATED and sheet.vampire)
        return awake and not who.has_indefinitely("stunned")

    def alive(self, sheet: Sheet) -> bool:
        return sheet.status is not Status.DEAD

    def wounds(self, sheet: Sheet) -> int:
        """On a full track a wound makes a box worse, so worse boxes count for more."""
        return sheet.damage.bashing + 2 * sheet.damage.lethal + 3 * sheet.damage.aggravated

    def spends_the_last(self, before: Sheet, after: Sheet) -> bool:
        return before.blood > 0 and after.blood == 0

    def may_act(self, fight: Fight, who: Fighter) -> bool:
        if who.sheet.stance.actions <= 0:
            return False
        return not (who.has("stunned") or states.marked(who, Mark.DAZED) or grapple.enraptured(who))

    def begin_round(self, scene: Scene) -> None:
        for who in scene.fight.combatants:
            if who.sheet.stance.attacked_by:
                scene.restance(who, attacked_by=())

    def begin_turn(self, scene: Scene, who: Fighter) -> None:
        scene.restance(
            who,
            actions=1 + states.bonus(who, "actions"),
            blood_spent=0,
            celerity_spent=0,
            willed=False,
            dodging=False,
            all_out=False,
            walked=0,
            ran=False,
        )
        banes.burn(scene, who)
        if scene.fight.revision >= Since.BEAST_AND_BONDS:
            beast.begin_turn(scene, who)

    def permit(self, fight: Fight, step: Step) -> None:
        who = fight.actor
        if fight.revision < Since.BEAST_AND_BONDS or who is None or getattr(step, "by", None) != who.name:
            return
        beast.require_allowed(who, step.move if isinstance(step, grapple.Grapple) else step.do)
        if isinstance(step, actions.Stake) or (isinstance(step, grapple.Grapple) and step.move is grapple.Grip.HURT):
            bonds.require_free_to_harm(who, step.target)

    def review(self, scene: Scene) -> None:
        grapple.review(scene)
        flight.review(scene)
        for decision in scene.fight.awaited:
            if not isinstance(decision, FreeAttack) or can_be_made(scene.fight, decision):
                break
            scene.answered()

    def automatic(self, fight: Fight) -> Step | None:
        ambush_over = fight.opened and fight.round == 0 and not fight.awaited
        return Start() if ambush_over and fight.combatants else None

    def weapons(self, who: Fighter) -> Sequence[str]:
        pools = weapon_pools(replace(who.sheet, weapons=tuple(states.arsenal(who).values())), BY_THE_BOOK)
        return sorted(pools, key=lambda key: -pools[key])

    def proposals(self, fight: Fight, by: Fighter, target: str, weapon: str) -> Iterator[Attack]:
        yield Attack(by.name, target, weapon)

    def options(self, fight: Fight, attack: contract.Attack) -> Mapping[str, Sequence[Setting]]:
        offered = fitting(states.arsenal(fight.named(attack.by))[attack.weapon], attack.options)
        return {each: (False, True) for each in offered if not (fight.has_distances and each in attack.worked_out)}

    def idle_options(self, target: Fighter) -> Sequence[str]:
        return () if target.sheet.vampire else ("heart",)

    def moves(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        yield from upkeep.defiance(fight, who)
        yield from moving.moves(self, fight, who)
        yield from moves.moves(fight, who)

    def rulings(self, fight: Fight, who: Fighter) -> Iterator[Move]:
        yield from moves.rulings(who)
        yield from upkeep.defiance(fight, who)

    def damage(self, scene: Scene, who: Fighter, amount: int, kind: str) -> None:
        scene.tell(Wounded(Who.of(who), amount, who.sheet.marks(Harm(kind))))
        wound(scene, who, Harm(kind), amount)

    def mend(self, scene: Scene, who: Fighter, amount: int) -> None:
        scene.notice(Deed.MENDED, who, amount)
        change_health(scene, who, replace(who.sheet, damage=who.sheet.damage.healed(amount)))

    def after_fight(self, sheet: Sheet) -> Sheet:
        return replace(sheet, cover=0, stance=Stance())

    def outcome(self, who: Fighter) -> dict[str, Any]:
        return {
            "status": who.sheet.status.value,
            "damage": asdict(who.sheet.damage),
            "blood": who.sheet.blood,
            "willpower_left": who.sheet.willpower_left,
            "cover": who.sheet.cover,
        }
