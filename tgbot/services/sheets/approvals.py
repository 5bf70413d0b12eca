"""Which sheets a GM has approved."""

from tgbot.storage import sql
from tgbot.storage.models import Approval, Character, Table

_APPROVED_AT = """
    SELECT game_table.* FROM approval JOIN game_table ON game_table.id = approval.table_id
    JOIN seat ON seat.table_id = game_table.id
    WHERE approval.character_id = ? AND seat.person_id = ? AND NOT seat.gone ORDER BY approval.id"""


def approved_at(character: Character) -> list[Table]:
    """Playing someone else does not end an approval. It lapses while the owner is out of the group."""
    return sql.every(Table, _APPROVED_AT, character.id, character.owner_id)


def is_approved(table: Table, character: Character) -> bool:
    return any(each.id == table.first_id for each in approved_at(character))


def approve(table: Table, character: Character, approved: bool) -> None:
    Approval.delete().where(Approval.table == table.first_id, Approval.character == character).execute()
    if approved:
        Approval.create(table=table.first_id, character=character)
