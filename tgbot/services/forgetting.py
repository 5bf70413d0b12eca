"""Deleting all that is kept about a person."""

from tgbot.storage import outbox
from tgbot.storage.models import Person, Table


def forget(person: Person) -> None:
    """Sheets, seats and participants go with the person. A group's fight keeps its combatants, for the GM to run."""
    Table.delete().where(Table.chat_id == person.id).execute()
    outbox.forget_chat(person.id)
    person.delete_instance()
