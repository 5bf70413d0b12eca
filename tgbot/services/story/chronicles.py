"""A forum's topics as tables of one chronicle: joining it, leaving it, and where its characters are."""

from core.refusal import require
from tgbot.i18n.language import Reason, phrase
from tgbot.services import tables
from tgbot.services.seating import seats
from tgbot.services.story import scenes
from tgbot.storage.models import Character, Entry, FightRow, Person, Seat, Table


class NoSeparation(Reason):
    PLAYED = phrase("This topic has been played in, so it stays in its chronicle.")


def beside(table: Table) -> list[Table]:
    """The chronicles in the group's other topics."""
    others = Table.select().where(Table.chat_id == table.chat_id, Table.id != table.id)
    return list(others.where(Table.had_gm, Table.chronicle_id.is_null()).order_by(Table.id))


def is_unused(table: Table) -> bool:
    held = (rows.select().where(rows.table == table) for rows in (Seat, Entry, FightRow))
    return not any(each.exists() for each in held)


def join(table: Table, chronicle: Table) -> None:
    for name in tables.SHARED:
        setattr(table, name, getattr(chronicle, name))
    table.chronicle_id, table.undecided = chronicle.id, False
    table.save()


def can_separate(table: Table) -> bool:
    return table.chronicle_id is not None and is_unused(table)


def separate(table: Table, gm: Person) -> None:
    """The new game starts with the old one's settings."""
    require(can_separate(table), NoSeparation.PLAYED)
    tables.configure(table, chronicle_id=None, night=1)
    seats.make_gm(table, gm)


def separate_for(table: Table, gm: Person, game: str) -> None:
    """Another game in a new topic is another chronicle, and no change to this one."""
    if game != table.ruleset and can_separate(table):
        separate(table, gm)


def table_of(character: Character, table: Table) -> Table | None:
    """The topic of this table's chronicle where the character is now: in a fight, or else in a scene."""
    place = character.fight.table if character.fight else None
    return place if place and place.first_id == table.first_id else scenes.table_of(character, table)
