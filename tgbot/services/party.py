"""Everyone that a step can be about at one table, wherever their sheet lives now, and playing steps on them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from core.dice.source import Dice, ExtremeDice
from core.fight import codec
from core.fight.contract import AnyRuleset, Step, Use
from core.fight.engine import Played, new_fight, play
from core.fight.events import Event
from core.fight.roster import free_name
from core.fight.state import ENEMIES, PARTY, AnyCombatant, AnyFight, Combatant
from core.refusal import Refusal
from core.rulesets import RULESETS
from core.sheet.sheet import Sheet
from tgbot.services import characters, fights, tables
from tgbot.services.by_post import attendance
from tgbot.services.characters import Character, OpenSheet
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.services.seating import parties, seats
from tgbot.services.story import scenes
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
    template: str = ""

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def sheet(self) -> Any:
        return self.who.sheet

    @property
    def someone(self) -> "Someone":
        return Someone(self.name, self.character.id if self.character else 0, self.template)

    @property
    def fights_elsewhere(self) -> bool:
        return bool(self.character and self.character.fight_id and not self.fighting)

    def belongs_to(self, person: Person) -> bool:
        return bool(self.character and self.character.owner_id == person.id)


@dataclass(frozen=True)
class Someone:
    """How a draft names a member, for `Party.find`: by their sheet, by their template, or else by their name."""

    name: str
    character: int = 0
    template: str = ""
    # For an NPC whom a card must outlast: what stands in for them once their fight is over.
    sheet: dict[str, Any] | None = None


@dataclass
class Happening:
    """Steps that have been played. Nothing is stored until `chronicle.keep` takes them."""

    events: list[Event]
    played: list[Played] = field(default_factory=list)
    # Those of `played` that changed the table's fight.
    in_fight: list[Played] = field(default_factory=list)
    # Everyone who was changed, as they are afterwards.
    changed: list[tuple[Member, AnyCombatant]] = field(default_factory=list)
    # Everyone whom the steps were about.
    cast: list[Member] = field(default_factory=list)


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
        for character in parties.players(self.table) if self.rules.id == self.table.ruleset else ():
            seated.append(self._member(character, [*self.fighters, *seated], npc=False))
        return [*seated, *(each for each in self.fighters if not each.who.npc and each not in seated)]

    @cached_property
    def in_scene(self) -> list[Member]:
        """The players in the table's newest scene, or all of them if it has none."""
        scene = scenes.newest(self.table)
        if scene is None:
            return self.players
        whereabouts = scenes.whereabouts(self.table)
        return [each for each in self.players if whereabouts.get(each.someone.character) == scene]

    @cached_property
    def _away(self) -> set[int]:
        return attendance.away_ids(self.table)

    def is_away(self, member: Member) -> bool:
        return member.someone.character in self._away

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

    def from_template(self, key: str, name: str) -> Member:
        return replace(self.stand_in(name, self.rules.form.templates[key], npc=True), template=key)

    def find(self, someone: Someone) -> Member:
        """The member as they are now, under whatever name. Refuses one who is no longer at the table."""
        if someone.template:
            return self.from_template(someone.template, someone.name)
        for each in (*self.players, *self.npcs):
            if each.someone.character == someone.character and (someone.character or each.name == someone.name):
                return each
        character = characters.by_id(someone.character)
        if character and tables.is_gm(self.table, character.owner):
            own = self.of(character, npc=character.is_template or not self.table.private)
            # The table may know one of the GM's own sheets by an alias.
            is_aliased = own.who.npc and not own.fighting and not self.table.private
            return replace(own, who=replace(own.who, name=someone.name)) if is_aliased else own
        if someone.sheet:
            return self.stand_in(someone.name, codec.load_sheet(self.rules, someone.sheet), npc=True)
        if character and parties.plays_unseated(self.table, character.owner):
            return self.of(character)
        raise Refusal(Denied.NOT_AT_THE_TABLE, name=someone.name)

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
        involved = list({each.name: each for each in (*(member for member, _ in steps), *others)}.values())
        outside = [each for each in involved if not each.fighting]
        lobby = gathered = self._gathered(outside)
        fight = begun = self.fight.state if outside != involved and self.fight else lobby
        happening = Happening(list(heading), cast=involved)
        for member, step in steps:
            played = play(self.rules, fight if member.fighting else lobby, [step], self.dice)
            if member.fighting:
                fight = played[-1].fight
                happening.in_fight += played
            else:
                lobby = played[-1].fight
            happening.played += played
            happening.events += (event for each in played for event in each.events)
        for member in involved:
            was, now = (begun, fight) if member.fighting else (gathered, lobby)
            before = was.named(member.name)
            if now[before.id] != before and self._keeps(member, steps):
                happening.changed.append((member, now[before.id]))
        if (fight.combatants, fight.awaited) == (begun.combatants, begun.awaited):
            # A roll that costs nothing is no step of the fight, and leaves its buttons alone.
            happening.in_fight = []
        return happening

    def _keeps(self, member: Member, steps: Sequence[tuple[Member, Step]]) -> bool:
        """A template that uses a power, and a GM's sheet that is only a target, are read and never changed."""
        own = [step for each, step in steps if each.name == member.name]
        if not own:
            return member in (*self.players, *self.npcs)
        return not (member.template and isinstance(own[0], Use))

    def around(self, member: Member, others: Sequence[Member] = ()) -> AnyFight:
        """The fight in which a step about them would be played."""
        cast = {each.name: each for each in (member, *others)}
        return self.fight.state if member.fighting and self.fight else self._gathered(list(cast.values()))

    def could_kill(self, member: Member, step: Step) -> bool:
        """Whether the step could kill the member. It is tried with the highest and lowest dice, and no real ones."""
        trials = (play(self.rules, self.around(member), [step], ExtremeDice(highest=each)) for each in (False, True))
        return any(not self.rules.alive(played[-1].fight.named(member.name).sheet) for played in trials)

    def require_players(self) -> list[Member]:
        self.require_anyone(self.players)
        return self.players

    def require_anyone(self, found: object) -> None:
        """A private chat may have nobody only because the bot is out of its owner's group."""
        if not found:
            is_out = self.table.private and seats.has_a_suspended_seat(self.table.chat_id)
            raise Refusal(Denied.BOT_IS_OUT if is_out else Denied.NO_PARTY)
