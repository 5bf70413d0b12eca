"""Which sheets a GM has approved."""

from tgbot.storage.models import Character, Seat, Table


def approved_at(character: Character) -> list[Table]:
    """Playing someone else for a while does not end an approval."""
    return list(Table.select().join(Seat).where(Seat.approved == character, ~Seat.gone).order_by(Seat.id))


def approve(table: Table, character: Character, approved: bool) -> None:
    seat = (Seat.table == table) & (Seat.character == character)
    Seat.update(approved=character if approved else None).where(seat).execute()
