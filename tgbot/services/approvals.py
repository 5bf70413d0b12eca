"""Which sheets a GM has approved, and where a character is seated."""

from typing import Any

from tgbot.storage.models import Character, Entry, EntrySheet, Seat, Table


def seated_at(character: Character) -> list[Table]:
    """The seat that was taken last comes first."""
    seats = Table.select().join(Seat).where(Seat.character == character, ~Seat.gone)
    return list(seats.where(Table.ruleset == character.ruleset).order_by(Seat.id.desc()))


def approved_at(character: Character) -> list[Table]:
    """Playing someone else for a while does not end an approval."""
    return list(Table.select().join(Seat).where(Seat.approved == character, ~Seat.gone).order_by(Seat.id))


def approve(table: Table, character: Character, approved: bool) -> None:
    seat = (Seat.table == table) & (Seat.character == character)
    Seat.update(approved=character if approved else None).where(seat).execute()


def note_edit(entry: Entry, character: Character, stored_before: Any) -> None:
    """Attach the sheet before and after to the entry, so that Undo can take back an edit made at the sheet."""
    EntrySheet.create(entry=entry, character=character, before=stored_before, after=character.sheet)
