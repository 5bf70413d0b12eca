"""Who is in a fight, and the steps that change it."""

from collections.abc import Iterable
from typing import Any, Self

from core.fight.contract import AnyRuleset, Step
from core.fight.distance import UNSAID, Place, all_placed, arrival, require_on_the_line
from core.fight.events import SheetEdited, Turn, Who
from core.fight.initiative import slot_in
from core.fight.revisions import Since
from core.fight.scene import AnyScene
from core.fight.state import MAX_COMBATANTS, PARTY, AnyCombatant, AnyFight, Combatant, Setting
from core.frozen import replace
from core.refusal import Why, require
from core.sheet import unrevealed
from core.sheet.sheet import Effect, Sheet
from core.value import MAX_NAME, Name


def numbered(fight: AnyFight, name: str, count: int, lowest: int = 1) -> list[str]:
    """Numbers go on from the highest in use."""
    stem = f"{name[: MAX_NAME - 4]} "
    tails = [who.name.removeprefix(stem) for who in fight.combatants if who.name.startswith(stem)]
    first = max([lowest, *(int(tail) + 1 for tail in tails if tail.isdecimal())])
    return [f"{stem}{number}" for number in range(first, first + count)]


def free_name(fight: AnyFight, name: str) -> str:
    taken = any(who.name == name for who in fight.combatants)
    return numbered(fight, name, 1, lowest=2)[0] if taken else name


def _require_free(fight: AnyFight, name: str) -> None:
    require(name.strip() and len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    require(all(who.name != name for who in fight.combatants), Why.NAME_TAKEN, name=name)


class Join(Step):
    """In a file, the sheet's fields stand beside `name` and `side`."""

    do = "join"
    name: Name
    sheet: Any
    side: Name
    npc: bool = False
    conditions: tuple[str, ...] = ()
    group: Name | None = None
    # If anybody has it, whoever has none stands at 0.
    at: int | None = None

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        _require_free(fight, self.name)
        require(len(fight.combatants) < MAX_COMBATANTS, Why.TOO_MANY_COMBATANTS, limit=MAX_COMBATANTS)
        for condition in self.conditions:
            require(condition in scene.rules.conditions, Why.BAD_FIELD, field=f"conditions: {condition}")
        require(self.npc or not self.group, Why.BAD_FIELD, field="group")
        effects = tuple(Effect(condition) for condition in dict.fromkeys(self.conditions))
        newcomer = Combatant.entering(fight.next_id, self.name, self.side, self.npc, self.sheet)
        newcomer = replace(newcomer, group=self.group, effects=(*newcomer.without(*self.conditions).effects, *effects))
        combatants = (*fight.combatants, newcomer)
        if fight.has_distances or self.at is not None:
            require_on_the_line(self.at or 0)
            newcomer = replace(newcomer, at=self.at or 0)
            combatants = (*all_placed(fight.combatants), newcomer)
        scene.fight = replace(fight, combatants=combatants, next_id=fight.next_id + 1)
        scene.notice(Turn.JOINED, newcomer)
        if fight.round:
            slot_in(scene, newcomer)


def with_arrivals_placed(rules: AnyRuleset, fight: AnyFight, steps: Iterable[Step]) -> list[Step]:
    """In a record, whoever joins without metres stands at 0. At a table they stand with their side.

    A join with metres begins distances, and those of its side who have none stand there too.
    """
    steps = list(steps)
    given = [(step.side, step.at) for step in steps if isinstance(step, Join) and step.at is not None]
    if not given and not fight.has_distances:
        return steps

    def place_of(side: str) -> int:
        if (late := arrival(rules, fight, side)) is not None:
            return late
        return 0 if side == PARTY else max((at for theirs, at in given if theirs == side), key=abs, default=UNSAID)

    unplaced = {who.name: place_of(who.side) for who in fight.combatants if who.at is None and who.side != PARTY}
    placed = (
        replace(step, at=place_of(step.side)) if isinstance(step, Join) and step.at is None else step for step in steps
    )
    return [Place(unplaced), *placed] if unplaced else list(placed)


class Remove(Step):
    do = "remove"
    who: str

    def play(self, scene: AnyScene) -> None:
        fight = scene.fight
        who = fight.named(self.who)
        scene.fight = replace(
            fight,
            combatants=tuple(each for each in fight.combatants if each.id != who.id),
            awaited=tuple(decision for decision in fight.awaited if decision.who != who.id),
            turn=None if fight.turn == who.id else fight.turn,
        )
        scene.notice(Turn.LEFT, who)


class Edit(Step):
    """A change by hand: of the sheet, and perhaps of the name."""

    do = "edit"
    who: str
    name: Name
    sheet: Any
    # With none, they stay as they are.
    effects: tuple[Effect, ...] | None = None

    @classmethod
    def to(cls, who: AnyCombatant, whole_sheet: Sheet) -> Self:
        """The edit that gives a combatant this sheet, with the effects on it."""
        effects = None if whole_sheet.effects == who.effects else whole_sheet.effects
        return cls(who.name, who.name, replace(whole_sheet, effects=()), effects)

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        if self.name != who.name:
            _require_free(scene.fight, self.name)
            scene.notice(Turn.RENAMED, who, other=self.name)
        sheet = replace(self.sheet, stance=who.sheet.stance, effects=())
        if sheet != who.sheet:
            form, known = scene.rules.form, None
            if who.sheet.unrevealed:
                sheet = unrevealed.after_an_edit(form, who.sheet, sheet)
                known = form.changes(unrevealed.as_known(form, who.sheet), unrevealed.as_known(form, sheet))
            scene.tell(SheetEdited(Who.of(who), form.changes(who.sheet, sheet), known))
        effects = who.effects if self.effects is None else self.effects
        scene.put(replace(who, name=self.name, sheet=sheet, effects=effects))
        if self.name != who.name and scene.fight.revision >= Since.TIES_FOLLOW_A_NEW_NAME:
            _follow_the_name(scene, who.name, self.name)


def _follow_the_name(scene: AnyScene, old: str, new: str) -> None:
    """Effects and bonds know their owner by name."""
    for who in scene.fight.combatants:
        effects = tuple(replace(each, source=new) if each.source == old else each for each in who.effects)
        scene.put(replace(who, sheet=who.sheet.with_other_renamed(old, new), effects=effects))


class ChangeSide(Step):
    """A group stays on its own side, so whoever changes sides leaves it."""

    do = "change_side"
    who: str
    side: Name

    def play(self, scene: AnyScene) -> None:
        who = scene.fight.named(self.who)
        require(who.side != self.side, Why.NOTHING_TO_CHANGE)
        group = who.group if scene.fight.revision < Since.GROUPS_KEEP_TO_A_SIDE else None
        scene.put(replace(who, side=self.side, group=group))
        scene.notice(Turn.CHANGED_SIDE, who, key=self.side)


class HouseRule(Step):
    do = "house_rule"
    rule: str
    value: Setting

    def play(self, scene: AnyScene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        allowed = scene.rules.house_rules.get(self.rule, ())
        require(self.value in allowed, Why.BAD_FIELD, field=f"house_rules.{self.rule}")
        scene.fight = replace(scene.fight, house_rules={**scene.fight.house_rules, self.rule: self.value})


class Unaware(Step):
    """Whoever is on this side at the start is caught unawares. With no `side`, nobody is."""

    do = "unaware"
    side: Name | None = None

    def play(self, scene: AnyScene) -> None:
        require(scene.fight.in_lobby, Why.ALREADY_STARTED)
        scene.fight = replace(scene.fight, unaware=self.side)


ROSTER_STEPS = (Join, Remove, Edit, ChangeSide, HouseRule, Unaware, Place)
