"""Like NPCs who share one initiative roll, and can attack all at once."""

from contextlib import suppress

from core.fight import declaring
from core.fight.contract import AnyRuleset, Attack, Step
from core.fight.distance import NoWay
from core.fight.events import Turn
from core.fight.moving import run_up
from core.fight.revisions import Since
from core.fight.scene import AnyScene, on_turn
from core.fight.state import AnyCombatant, AnyFight, Phase
from core.fight.turns import begin_turn, end_turn, in_play, may_act
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.value import Modifier, Name

SMALLEST_GROUP = 4


def stem(name: str) -> str:
    """`Cultist`, of `Cultist 7`."""
    head, _, number = name.rpartition(" ")
    return head if head and number.isdecimal() else name


def possible_groups(fight: AnyFight) -> dict[str, list[AnyCombatant]]:
    """The NPCs of one name and side who are enough to be offered as a group."""
    alike: dict[tuple[str, str], list[AnyCombatant]] = {}
    for who in fight.combatants:
        if who.npc:
            alike.setdefault((stem(who.name), who.side), []).append(who)
    return {name: members for (name, _), members in alike.items() if len(members) >= SMALLEST_GROUP}


def still_to_act(rules: AnyRuleset, fight: AnyFight) -> list[AnyCombatant]:
    """Whoever's turn it is, then the rest of their group who have this round's turn before them and are free."""
    actor = fight.actor
    if not actor or not actor.group or not fight.round or fight.interrupted:
        return []
    rest = (who for who in fight.combatants if who.group == actor.group and who.phase is Phase.WAITING)
    allies = (who for who in rest if who.side == actor.side or fight.revision < Since.GROUPS_KEEP_TO_A_SIDE)
    return [actor, *(who for who in allies if in_play(rules, who) and not who.grappling)]


class Group(Step):
    """With no `name`, the members act alone again."""

    do = "group"
    members: tuple[str, ...]
    name: Name | None = None

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        named = [fight.named(name) for name in self.members]
        require(any(who.group != self.name for who in named), Why.NOTHING_TO_CHANGE)
        require(all(who.npc for who in named), Why.BAD_FIELD, field="members")
        for who in named:
            scene.put(replace(who, group=self.name))
        scene.notice(Turn.GROUPED if self.name else Turn.UNGROUPED, named[0], len(named), other=self.name or "")
        if self.name and fight.round:
            first, *rest = (who for who in scene.fight.combatants if who.group == self.name)
            others = [who for who in scene.fight.combatants if who not in rest]
            slot = others.index(first) + 1
            behind = (replace(who, initiative=first.initiative) for who in rest)
            scene.fight = replace(scene.fight, combatants=(*others[:slot], *behind, *others[slot:]))


class AllAttack(Step):
    """Each member who has yet to act attacks, taking the targets in turn. The reactions come after the last.

    With distances, whoever is too far runs at their target, and whoever can do neither keeps their own turn.
    """

    do = "all_attack"
    by: str
    targets: tuple[str, ...]
    weapon: str | None = None
    modifier: Modifier = 0

    def _targets_from(self, rules: AnyRuleset, fight: AnyFight, nth: int) -> list[str]:
        """Of several targets, the fallen are passed over while any other stands."""
        at = nth % len(self.targets)
        return sorted(self.targets[at:] + self.targets[:at], key=lambda name: not rules.standing(fight.named(name)))

    def _step_of(self, rules: AnyRuleset, fight: AnyFight, member: AnyCombatant, nth: int) -> Step | None:
        attack = self.attack_by(rules, fight, member, nth)
        if attack or not fight.has_distances:
            return attack
        return run_up(rules, fight, member, fight.named(self._targets_from(rules, fight, nth)[0]))

    def attack_by(self, rules: AnyRuleset, fight: AnyFight, member: AnyCombatant, nth: int) -> Attack | None:
        for target in self._targets_from(rules, fight, nth):
            for weapon in dict.fromkeys((self.weapon, None)):
                with suppress(Refusal):
                    attack = declaring.declare(rules, fight, member, target, weapon).set(modifier=self.modifier)
                    # A blast that would catch a friend is never thrown unasked.
                    if not attack.friends_caught(fight):
                        return attack
        return None

    def play(self, scene: AnyScene) -> None:
        leader = on_turn(scene.fight, self.by)
        members = still_to_act(scene.rules, scene.fight)
        require(members and self.targets, Why.BAD_OPTION, key="all_attack")
        if self._step_of(scene.rules, scene.fight, leader, 0) is None:
            declaring.declare(scene.rules, scene.fight, leader, self.targets[0])
            raise Refusal(NoWay.FRIENDS_IN_THE_BLAST)
        put_off = scene.fight.awaited
        for nth, member in enumerate(members):
            if not any(scene.rules.alive(scene.fight.named(name).sheet) for name in self.targets):
                break
            if nth:
                begin_turn(scene, scene.now(member))
            while True:
                scene.rules.review(scene)
                put_off += scene.fight.awaited
                scene.fight = replace(scene.fight, awaited=())
                member = scene.now(member)
                step = self._step_of(scene.rules, scene.fight, member, nth) if may_act(scene, member) else None
                if step is None:
                    break
                step.play(scene)
            if scene.fight.has_distances and not scene.fight.acted and may_act(scene, member):
                scene.fight = replace(scene.fight, turn=None)
            else:
                end_turn(scene, member)
        scene.fight = replace(scene.fight, awaited=put_off + scene.fight.awaited)
