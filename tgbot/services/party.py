"""Everyone that a step can be about at one table, wherever their sheet lives now, and playing steps on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from core.dice.source import Dice, ExtremeDice
from core.fight.contract import AnyRuleset, Step
from core.fight.engine import Played, new_fight, play
from core.fight.events import Event
from core.fight.roster import free_name
from core.fight.state import ENEMIES, PARTY, AnyCombatant, AnyFight, Combatant
from core.refusal import require
from core.rulesets import RULESETS
from core.sheet.sheet import Sheet
from tgbot.services import fights, tables
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Person
from tgbot.storage.models import Table as Table


@dataclass(frozen=True)
class Member:
    """A character as they are now, under a name that is unique at this table."""

    who: AnyCombatant
    # An NPC of the fight has none, and nor has a template.
    character: Character | None = None
    # They are in this table's fight.
    fighting: bool = False

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def sheet(self) -> Any:
        return self.who.sheet

    @property
    def fights_elsewhere(self) -> bool:
        return bool(self.character and self.character.fight_id and not self.fighting)

    def belongs_to(self, person: Person) -> bool:
        return bool(self.character and self.character.owner_id == person.id)


@dataclass
class Happening:
    """Steps that have been played. Nothing is stored until `chronicle.keep` takes them."""

    events: list[Event]
    played: list[Played] = field(default_factory=list)
    # Those of `played` that changed the table's fight.
    in_fight: list[Played] = field(default_factory=list)
    # Everyone who was changed, as they are afterwards.
    changed: list[tuple[Member, AnyCombatant]] = field(default_factory=list)


class Party:
    def __init__(self, table: Table, dice: Dice, game: str | None = None) -> None:
        """`game` is for a private chat, where a sheet of any game may be open."""
        self.table = table
        self.dice = dice
        self.rules: AnyRuleset = RULESETS[game or table.ruleset]

    @cached_property
    def fight(self) -> StoredFight | None:
        running = fights.running(self.table, self.dice)
        return running if running and running.rules is self.rules else None

    @cached_property
    def fighters(self) -> list[Member]:
        if self.fight is None:
            return []
        cast = self.fight.characters()
        return [Member(who, cast.get(who.id), fighting=True) for who in self.fight.state.combatants]

    @cached_property
    def players(self) -> list[Member]:
        """The seated characters, and any others that players have in the fight."""
        seated: list[Member] = []
        for character in tables.players(self.table) if self.rules.id == self.table.ruleset else ():
            seated.append(self._member(character, [*self.fighters, *seated], npc=False))
        return [*seated, *(each for each in self.fighters if not each.who.npc and each not in seated)]

    @property
    def npcs(self) -> list[Member]:
        return [each for each in self.fighters if each.who.npc]

    @cached_property
    def house_rules(self) -> dict[str, Any]:
        return dict(self.table.house_rules.get(self.rules.id, {}))

    def of(self, character: Character, *, npc: bool = False) -> Member:
        """`npc` counts only for someone who is not one of the players."""
        seated = next((each for each in self.players if each.character == character), None)
        return seated or self._member(character, [*self.players, *self.npcs], npc=npc)

    def _member(self, character: Character, others: Sequence[Member], *, npc: bool) -> Member:
        if fighter := next((each for each in self.fighters if each.character == character), None):
            return fighter
        if self.fight and character.fight_id == self.fight.row.id:
            # A recurring NPC. Like any other of the fight, it has no `character` that a card could later name.
            return Member(OpenSheet(character, self.dice).combatant, fighting=True)
        name = free_name(self._gathered(others), character.name)
        return Member(replace(OpenSheet(character, self.dice).combatant, name=name, npc=npc), character)

    def stand_in(self, name: str, sheet: Sheet | None = None, *, npc: bool = False) -> Member:
        """Someone who can roll, and of whom nothing is kept: a template, or a person with no character."""
        return Member(Combatant.entering(0, name, ENEMIES if npc else PARTY, npc, sheet or self.rules.form.blank))

    def _gathered(self, cast: Sequence[Member]) -> AnyFight:
        """A temporary lobby of these members, so that the rules of a fight apply."""
        combatants = tuple(replace(each.who, id=number) for number, each in enumerate(cast, 1))
        return replace(new_fight(self.rules, self.house_rules), combatants=combatants, next_id=len(cast) + 1)

    def play(self, steps: Iterable[tuple[Member, Step]], *heading: Event, others: Sequence[Member] = ()) -> Happening:
        """Each step is played where its member is: in the table's fight, or outside it with the `others`."""
        steps = list(steps)
        cast = list({each.name: each for each in (*(member for member, _ in steps), *others)}.values())
        outside = [each for each in cast if not each.fighting]
        begun = {False: self._gathered(outside)} | ({True: self.fight.state} if outside != cast and self.fight else {})
        now, happening = dict(begun), Happening(list(heading))
        for member, step in steps:
            played = play(self.rules, now[member.fighting], [step], self.dice)
            now[member.fighting] = played[-1].fight
            happening.played += played
            happening.in_fight += played if member.fighting else []
            happening.events += (event for each in played for event in each.events)
        for member in cast:
            before, after = (each[member.fighting].named(member.name) for each in (begun, now))
            happening.changed += [(member, after)] if after != before else []
        if True in now and (now[True].combatants, now[True].awaited) == (begun[True].combatants, begun[True].awaited):
            # A roll that costs nothing is no step of the fight, and leaves its buttons and its Undo alone.
            happening.in_fight = []
        return happening

    def around(self, member: Member, others: Sequence[Member] = ()) -> AnyFight:
        """The fight in which a step about them would be played."""
        cast = {each.name: each for each in (member, *others)}
        return self.fight.state if member.fighting and self.fight else self._gathered(list(cast.values()))

    def could_kill(self, member: Member, step: Step) -> bool:
        """Whether the step could kill the member. It is tried with the highest and lowest dice, and no real ones."""
        trials = (play(self.rules, self.around(member), [step], ExtremeDice(highest=each)) for each in (False, True))
        return any(not self.rules.alive(played[-1].fight.named(member.name).sheet) for played in trials)

    def require_players(self) -> list[Member]:
        require(self.players, Denied.NO_PARTY)
        return self.players
