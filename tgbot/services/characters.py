"""A person's sheets, wherever each of them lives now."""

from typing import Any

from core.dice.source import Dice
from core.fight import codec
from core.fight.roster import Edit, Remove
from core.fight.state import PARTY, AnyCombatant, Combatant
from core.frozen import replace
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from core.sheet import unrevealed
from core.sheet.sheet import Sheet
from core.value import MAX_NAME
from tgbot.services import tables
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage import sql
from tgbot.storage.models import Character as Character
from tgbot.storage.models import FightRow, Participant, Person, Table

MAX_SHEETS = 100


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    require(0 < len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    return name


def owned_by(person: Person) -> list[Character]:
    return sql.every(Character, 'SELECT * FROM "character" WHERE owner_id = ? ORDER BY id DESC', person.id)


def for_game(person: Person, ruleset: str, *, templates: bool = False) -> list[Character]:
    return [each for each in owned_by(person) if each.ruleset == ruleset and each.is_template == templates]


def fighting_at(table: Table, person: Person) -> list[Character]:
    in_its_chronicle = FightRow.table.in_(tables.ids_in(table.first_id))
    return list(Character.select().join(FightRow).where(Character.owner == person, in_its_chronicle))


def own(person: Person | int, character_id: int) -> Character:
    owner_id = person if isinstance(person, int) else person.id
    character = sql.first(Character, 'SELECT * FROM "character" WHERE id = ? AND owner_id = ?', character_id, owner_id)
    if character is None:
        raise Refusal(Denied.NO_SUCH_SHEET)
    return character


def by_id(character_id: int) -> Character | None:
    return Character.get_or_none(Character.id == character_id)


def create(person: Person, ruleset: str, name: str, sheet: Sheet) -> Character:
    count = Character.select().where(Character.owner == person).count()
    require(count < MAX_SHEETS, Denied.TOO_MANY_SHEETS, limit=MAX_SHEETS)
    # A copy belongs to no table whose GM could reveal anything on it.
    stored = codec.dump_sheet(replace(sheet, unrevealed=()))
    return Character.create(owner=person, ruleset=ruleset, name=clean_name(name), sheet=stored)


class OpenSheet:
    """A character's sheet, read from their fight while they are in one."""

    def __init__(self, character: Character, dice: Dice) -> None:
        self.character = character
        self.rules = RULESETS[character.ruleset]
        self.form = self.rules.form
        self.fight = StoredFight(character.fight, dice) if character.fight else None

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def combatant(self) -> AnyCombatant:
        """The character as a combatant: from their fight, or else as they would enter one."""
        if self.fight is None:
            return Combatant.entering(0, self.name, PARTY, False, codec.load_sheet(self.rules, self.character.sheet))
        cast = Participant.select(Participant.combatant).where(
            Participant.fight == self.fight.row, Participant.character == self.character
        )
        # Someone who left and came back has been cast twice.
        return next(who for id_ in cast.scalars() if (who := self.fight.state.get(id_)))

    @property
    def fighting(self) -> bool:
        """Whether the character is in a fight that has started."""
        return bool(self.fight and not self.fight.state.in_lobby)

    @property
    def sheet(self) -> Any:
        """The sheet. In a fight it holds no effects, which are then the combatant's."""
        return self.combatant.sheet if self.fight else codec.load_sheet(self.rules, self.character.sheet)

    @property
    def lasting_sheet(self) -> Any:
        """The sheet as it would be if its fight ended now."""
        return self.rules.after_fight(self.combatant.lasting_sheet())

    @property
    def with_effects(self) -> Any:
        """The sheet to show: with its lasting effects, in a fight or out of one, but not the secret ones."""
        return self.combatant.lasting_sheet().without_secret_effects()

    @property
    def as_known(self) -> Any:
        """The sheet to show in a group."""
        return unrevealed.as_known(self.form, self.with_effects)

    def rename(self, name: str) -> None:
        """A recurring NPC keeps the alias that the table knows."""
        self.character.name = clean_name(name)
        self.character.save()
        if self.fight and (who := self.combatant).name != self.character.name and not who.npc:
            self.fight.take([Edit(who.name, self.character.name, who.sheet)])

    def leave_fight(self) -> None:
        """The way out of a fight whose GM or whose chat has gone."""
        fight = self.fight
        if fight is None:
            raise Refusal(Denied.NOT_IN)
        who = self.combatant
        # The blow that they are being asked about lands first. Waiting for others' answers could trap them here.
        while (asked := fight.state.question) and asked.who == who.id and not asked.for_the_gm:
            fight.take([self.rules.choices(fight.state)[-1].step])
        fight.take([Remove(who.name)])

    def keep_as_template(self, is_template: bool) -> None:
        require(self.fight is None, Denied.SHEET_IN_FIGHT, name=self.name)
        self.character.is_template = is_template
        self.character.recurring &= is_template
        self.character.save()

    def keep_as_recurring(self, recurring: bool) -> None:
        require(self.fight is None, Denied.SHEET_IN_FIGHT, name=self.name)
        self.character.recurring = recurring and self.character.is_template
        self.character.save()

    def delete(self) -> None:
        require(self.fight is None, Denied.SHEET_IN_FIGHT, name=self.name)
        self.character.delete_instance()
