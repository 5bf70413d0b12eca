"""The GM's word: what can be done to anyone, at any time, in every game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from core.fight.contract import AnyRuleset, Move, Step
from core.fight.distance import REACH, USUAL, Metres, placing
from core.fight.events import Turn, Who
from core.fight.groups import Group
from core.fight.roster import ChangeSide, Remove
from core.fight.scene import AnyScene
from core.fight.state import SIDES, UNSEEN, UNSEEN_POWER, AnyCombatant, AnyFight
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.sheet.sheet import MAX_EFFECTS, Effect, Lasts, Rounds
from core.value import Modifier, Name

MAX_AMOUNT = 99
# The glossary's key for each.
LASTING = {Lasts.SCENE: "scene", Lasts.NIGHT: "for_the_night", Lasts.UNTIL_ENDED: "until_ended"}
_Durations = Mapping[str, tuple[int | None, Lasts | None]]
_IN_A_FIGHT: _Durations = {"until_removed": (None, None)} | {f"rounds_{n}": (n, None) for n in (1, 2, 3)}
_BETWEEN_FIGHTS: _Durations = {key: (None, lasts) for lasts, key in LASTING.items()}
Amount = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]


def _living(scene: AnyScene, name: str) -> AnyCombatant:
    who = scene.fight.named(name)
    require(scene.rules.alive(who.sheet), Why.TARGET_GONE, name=name)
    return who


class Damage(Step):
    do = "damage"
    who: str
    amount: Amount
    type: str

    def play(self, scene: AnyScene) -> None:
        require(self.type in scene.rules.damage_types, Why.BAD_OPTION, key=self.type)
        scene.rules.damage(scene, _living(scene, self.who), self.amount, self.type)


class Mend(Step):
    do = "mend"
    who: str
    amount: Amount

    def play(self, scene: AnyScene) -> None:
        scene.rules.mend(scene, _living(scene, self.who), self.amount)


class Afflict(Step):
    do = "effect"
    who: str
    name: Name
    rounds: Rounds | None = None
    modifier: Modifier = 0
    lasts: Lasts | None = None

    def play(self, scene: AnyScene) -> None:
        who = _living(scene, self.who)
        require(len(who.without(self.name).effects) < MAX_EFFECTS, Why.TOO_MANY_ITEMS, limit=MAX_EFFECTS)
        scene.afflict(who, Effect(self.name, self.rounds, self.modifier, lasts=self.lasts))


class Relieve(Step):
    do = "end_effect"
    who: str
    name: Name

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        require(who.has(self.name), Why.NOTHING_TO_CHANGE)
        scene.relieve(who, self.name)
        if who.sheet.hides(self.name):
            scene.notice(Turn.EFFECT_ENDED, who, key=UNSEEN)


class Flee(Step):
    do = "flee"
    who: str
    fled: bool = True

    def play(self, scene: AnyScene) -> None:
        who = _living(scene, self.who)
        require(who.fled != self.fled, Why.NOTHING_TO_CHANGE)
        scene.put(replace(who, fled=self.fled))
        scene.notice(Turn.FLED if self.fled else Turn.RETURNED, who)


class Away(Step):
    """The player is not at the table: their turns are skipped and their reactions are automatic."""

    do = "away"
    who: str
    away: bool = True

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        require(who.away != self.away and not who.npc, Why.NOTHING_TO_CHANGE)
        scene.put(replace(who, away=self.away, expected=self.away and who.expected))
        scene.notice(Turn.AWAY if self.away else Turn.BACK, who)


class Reorder(Step):
    """Put someone straight after another, or first."""

    do = "reorder"
    who: str
    after: str | None = None

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        require(fight.round, Why.NOT_STARTED)
        require(self.after != self.who, Why.NOTHING_TO_CHANGE)
        who = fight.named(self.who)
        others = [each for each in fight.combatants if each.id != who.id]
        slot = 0 if self.after is None else others.index(fight.named(self.after)) + 1
        require(slot != fight.combatants.index(who), Why.NOTHING_TO_CHANGE)
        # Taking the neighbour's initiative keeps the order sorted for late arrivals.
        moved = replace(who, initiative=others[max(slot - 1, 0)].initiative)
        scene.fight = replace(fight, combatants=(*others[:slot], moved, *others[slot:]))
        scene.notice(Turn.MOVED_AFTER if self.after else Turn.MOVED_FIRST, who, other=self.after or "")


def _effects(rules: AnyRuleset, who: AnyCombatant, durations: _Durations) -> Iterator[Move]:
    name = who.name
    for condition in rules.conditions:
        for lasting, (rounds, lasts) in durations.items():
            yield Move(("condition", condition, lasting), Afflict(name, condition, rounds, lasts=lasts))
    for effect, sign in ("bonus", 1), ("penalty", -1):
        for size in range(rules.modifier_step, 4 * rules.modifier_step, rules.modifier_step):
            for lasting, (rounds, lasts) in durations.items():
                # The table sees every choice in a menu but the last, so an NPC's number comes last.
                choices = (lasting, size) if who.npc else (size, lasting)
                yield Move(("condition", effect, *choices), Afflict(name, effect, rounds, sign * size, lasts))
    for held in who.without_unrevealed_effects().effects:
        if not held.secret:
            yield Move(("end_effect", held.name), Relieve(name, held.name))
    for number, held in enumerate((each for each in who.effects if each.secret or who.sheet.hides(each.name)), 1):
        yield Move(("end_effect", UNSEEN_POWER if held.secret else UNSEEN, number), Relieve(name, held.name))


def rulings_between_fights(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> Iterator[Move]:
    yield from (move for move in rules.rulings(fight, who) if not move.needs_turns)
    yield from _effects(rules, who, _BETWEEN_FIGHTS)


def _distances(rules: AnyRuleset, fight: AnyFight, name: str) -> Iterator[Move]:
    for way, sign in ((), 1), (("behind",), -1):
        for metres in REACH, *USUAL:
            with suppress(Refusal):
                yield Move(("distance", *way, Metres(metres)), placing(rules, fight, sign * metres, [name]))


def rulings(rules: AnyRuleset, fight: AnyFight, who: AnyCombatant) -> Iterator[Move]:
    name = who.name
    yield from rules.rulings(fight, who)
    yield from _effects(rules, who, _IN_A_FIGHT)
    yield from _distances(rules, fight, name)
    yield Move(("reorder", "first"), Reorder(name))
    for other in fight.combatants:
        yield Move(("reorder", "after", Who.of(other)), Reorder(name, other.name))
    for side in SIDES:
        yield Move(("side", side), ChangeSide(name, side))
    yield Move(("back",) if who.away else ("away",), Away(name, not who.away))
    yield Move(("return",) if who.fled else ("flee",), Flee(name, not who.fled))
    yield Move(("ungroup",), Group((name,)))
    yield Move(("remove",), Remove(name))


RULING_STEPS = (Damage, Mend, Afflict, Relieve, Flee, Away, Reorder)
