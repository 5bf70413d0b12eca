"""A person's sheets, wherever each of them lives now."""

from typing import Any

from core.dice.source import Dice
from core.fight import codec
from core.fight.roster import Edit, Remove
from core.fight.state import PARTY, AnyCombatant, Combatant, Sheet
from core.fight.value import MAX_NAME
from core.refusal import Refusal, Why, require
from core.rulesets import RULESETS
from tgbot.services.denials import Denied
from tgbot.services.fights import StoredFight
from tgbot.storage.models import Character, Participant, Person

MAX_SHEETS = 100


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    require(0 < len(name) <= MAX_NAME, Why.BAD_NAME, limit=MAX_NAME)
    return name


def owned_by(person: Person) -> list[Character]:
    return list(Character.select().where(Character.owner == person).order_by(Character.id.desc()))


def own(person: Person, character_id: int) -> Character:
    character = Character.get_or_none(Character.id == character_id, Character.owner == person)
    if character is None:
        raise Refusal(Denied.NO_SUCH_SHEET)
    return character


def create(person: Person, ruleset: str, name: str, sheet: Sheet) -> Character:
    count = Character.select().where(Character.owner == person).count()
    require(count < MAX_SHEETS, Denied.TOO_MANY_SHEETS, limit=MAX_SHEETS)
    return Character.create(owner=person, ruleset=ruleset, name=clean_name(name), sheet=codec.dump_sheet(sheet))


class OpenSheet:
    """A character's sheet, read from their fight while they are in one."""

    def __init__(self, character: Character, dice: Dice) -> None:
        self.character = character
        self.rules = RULESETS[character.ruleset]
        self.game = StoredFight(character.fight, dice) if character.fight else None

    @property
    def combatant(self) -> AnyCombatant:
        """As the fight has them, or else as they would enter one."""
        if self.game is None:
            return Combatant(0, self.character.name, PARTY, False, codec.load_sheet(self.rules, self.character.sheet))
        cast = Participant.select(Participant.combatant).where(
            Participant.fight == self.game.row, Participant.character == self.character
        )
        # Someone who left and came back has been cast twice.
        return next(who for id_ in cast.scalars() if (who := self.game.fight.get(id_)))

    @property
    def fighting(self) -> bool:
        """Not merely waiting in a lobby."""
        return bool(self.game and not self.game.fight.in_lobby)

    @property
    def sheet(self) -> Any:
        return self.combatant.sheet

    def write(self, sheet: Sheet) -> None:
        """In a fight, this is a step of that fight."""
        if sheet == self.sheet:
            return
        if self.game:
            name = self.combatant.name
            self.game.take([Edit(name, name, sheet)])
        else:
            self.character.sheet = codec.dump_sheet(sheet)
            self.character.save()

    def rename(self, name: str) -> None:
        self.character.name = clean_name(name)
        self.character.save()
        if self.game and (who := self.combatant).name != self.character.name:
            self.game.take([Edit(who.name, self.character.name, who.sheet)])

    def leave_fight(self) -> None:
        """The way out of a fight whose GM or whose chat has gone."""
        game = self.game
        if game is None:
            raise Refusal(Denied.NOT_IN)
        who = self.combatant
        # The blow that they are being asked about lands first. Waiting for others' answers could trap them here.
        while (asked := game.fight.question) and asked.who == who.id and not asked.for_the_gm:
            game.take([self.rules.choices(game.fight)[-1].step])
        game.take([Remove(who.name)])

    def keep_as_template(self, is_template: bool) -> None:
        require(self.game is None, Denied.SHEET_IN_FIGHT, name=self.character.name)
        self.character.is_template = is_template
        self.character.save()

    def delete(self) -> None:
        require(self.game is None, Denied.SHEET_IN_FIGHT, name=self.character.name)
        self.character.delete_instance()
